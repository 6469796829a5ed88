/* Sets of small numbers, as runs of words that the caller allocates. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef uint64_t BitWord;
enum { WORD_BITS = 64 };

static inline int bitset_words(int bits)
{
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

/* `rows` empty sets, one after another. The caller frees them. */
static inline BitWord *bitset_new_rows(int rows, int words)
{
    return g_new0(BitWord, (size_t)rows * (size_t)words);
}

static inline BitWord *bitset_row(BitWord *rows, int row, int words)
{
    return rows + (size_t)row * (size_t)words;
}

static inline void bitset_clear(BitWord *set, int words)
{
    memset(set, 0, (size_t)words * sizeof *set);
}

static inline void bitset_copy(BitWord *set, const BitWord *other, int words)
{
    memcpy(set, other, (size_t)words * sizeof *set);
}

static inline bool bitset_has(const BitWord *set, int bit)
{
    return (set[(unsigned)bit / WORD_BITS] >> ((unsigned)bit % WORD_BITS)) & 1U;
}

static inline void bitset_add(BitWord *set, int bit)
{
    set[(unsigned)bit / WORD_BITS] |= (BitWord)1 << ((unsigned)bit % WORD_BITS);
}

static inline void bitset_remove(BitWord *set, int bit)
{
    set[(unsigned)bit / WORD_BITS] &= ~((BitWord)1 << ((unsigned)bit % WORD_BITS));
}

/* Returns whether `set` grew. */
static inline bool bitset_union(BitWord *set, const BitWord *other, int words)
{
    BitWord added = 0;
    for (int i = 0; i < words; i++) {
        added |= other[i] & ~set[i];
        set[i] |= other[i];
    }
    return added != 0;
}

/* Returns whether anything is left in `set`. */
static inline bool bitset_subtract(BitWord *set, const BitWord *other, int words)
{
    BitWord left = 0;
    for (int i = 0; i < words; i++) {
        set[i] &= ~other[i];
        left |= set[i];
    }
    return left != 0;
}

static inline int bitset_count(const BitWord *set, int words)
{
    int count = 0;
    for (int i = 0; i < words; i++)
        count += __builtin_popcountll(set[i]);
    return count;
}

/* The least member that is at least `from`, or -1. */
static inline int bitset_next(const BitWord *set, int words, int from)
{
    BitWord mask = ~(BitWord)0 << ((unsigned)from % WORD_BITS);
    for (int i = from / WORD_BITS; i < words; i++, mask = ~(BitWord)0) {
        if (set[i] & mask)
            return i * WORD_BITS + __builtin_ctzll(set[i] & mask);
    }
    return -1;
}

/* Declares `member` and runs through the set in rising order. */
#define BITSET_FOR_EACH(member, set, words)                                                        \
    for (int member = bitset_next(set, words, 0); member >= 0;                                     \
         member = bitset_next(set, words, member + 1))
