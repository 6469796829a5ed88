/* The order in which actions run. */
#pragma once

#include "translate/run/machine.h"

/* An empty translation, and a machine that is ready to fill it and owns its program. NULL if the
 * grammar has no actions. */
Translation *translation_prepare(const Trace *trace, TranslationOptions options, Machine *machine);

/* Runs the actions of the machine's trace, until it ends or the machine stops. */
void machine_drive(Machine *machine);
