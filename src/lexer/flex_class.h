/* Flex's escapes and character classes, which are sets of bytes. */
#pragma once

#include "grammar/cursor.h"
#include "lexer/match/nfa.h"
#include "lexer/rule.h"

typedef struct {
    BitWord bits[BYTE_VALUES / WORD_BITS];
} ByteSet;

/* Reads one byte, or an escape for one. */
int flex_read_byte(Cursor *cursor);

/* At a "[": reads a class, and any that {-} and {+} combine it with. */
ByteSet flex_read_class(Cursor *cursor, bool any_case);

void byte_set_add(ByteSet *set, int byte, bool any_case);
void byte_set_invert(ByteSet *set);

/* For automata whose sets are copies of ByteSets. */
extern const Alphabet BYTE_SETS;
