/* The order in which actions run. */
#pragma once

#include "translate/run/machine.h"

/* Runs the actions of the machine's trace, until it ends or the machine stops. */
void machine_drive(Machine *machine);
