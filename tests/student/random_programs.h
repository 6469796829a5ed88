/* Random STUDENT programs that end without an error, each with its translation into C. */
#pragma once

#include <glib.h>

/* What every translation needs before it. */
extern const char C_PRELUDE[];

/* Returns the program, for the caller to free. The translation, whose entry is `void runN(void)`
 * for N = `number`, is appended to `c`. It needs -fwrapv and GNU C's statement expressions, which
 * fix the order of evaluation. */
char *random_program(GRand *random, int number, GString *c);
