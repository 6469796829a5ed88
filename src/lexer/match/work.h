/* What matching may cost. One allowance pays for a whole scan, so that no pattern can make it take
 * more than linear time. The unit is one step of a finite automaton. */
#pragma once

#include <stdint.h>

enum { NO_MATCH = -1, RUNAWAY = -2 };

/* The bytes past its match that a pattern may always read. */
enum { FREE_LOOKAHEAD = 16 };

/* Takes off what is not covered by `free`, and returns the length or RUNAWAY. */
static inline int64_t pay_for_match(int64_t *allowance, int64_t cost, int64_t free, int64_t length)
{
    if (cost > free)
        *allowance -= cost - free;
    return *allowance < 0 ? RUNAWAY : length;
}
