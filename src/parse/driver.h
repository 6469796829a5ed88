/* Runs a machine over tokens and, where its table has no move, recovers: bottom-up by Yacc's
 * `error` token, step for step as Bison's parsers do, and top-down in panic mode. */
#pragma once

#include "parse/machine.h"
#include "parse/steering.h"

typedef struct Driver Driver;

/* The machine must outlive the driver. Unless it `recovers`, the first error ends the parse.
 * `steersman` may be NULL. */
Driver *driver_new(const Analysis *analysis, Machine *machine, bool recovers, Steersman *steersman);
void driver_free(Driver *driver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Driver, driver_free)

Move driver_move(Driver *driver, SymbolId lookahead);

/* Whether the move that it has just made is its last. */
bool driver_ends_on(const Driver *driver, Move move);
