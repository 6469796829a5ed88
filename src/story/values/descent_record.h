/* Actions run on the tree that recursive descent keeps, and its story shows all its attempts. */
#pragma once

#include "translate/translation.h"

/* Makes the evaluations name the nodes and steps of `descent`, whose tree was translated. */
void move_record_to_descent(Translation *translation, const Trace *descent);
