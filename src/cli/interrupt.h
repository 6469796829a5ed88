/* Ctrl-C and its like end the program at once, whatever it is doing, but leave no temporary file.
 */
#pragma once

#include "base/staging.h"
#include "cli/console.h"

typedef struct InterruptGuard InterruptGuard;

/* To be made before any other thread. Both arguments must outlive it. */
InterruptGuard *interrupt_guard_new(Staging *staging, Console *console);
void interrupt_guard_free(InterruptGuard *guard);

/* For a signal handler, which cannot clean up itself: asks the guard to, and to end the program by
 * this signal. Returns if that does not happen soon. */
void interrupt_after_crash(int number);
