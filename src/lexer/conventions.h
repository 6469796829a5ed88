/* What the usual names of terminals mean. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A name without the prefix or suffix that marks it as a token's: "IF" for "T_IF", "tIF", "<IF>"
 * and "IF_KW". The caller frees it. */
char *name_stem(const char *name);

/* The stem in capitals with only its letters and digits, as the lists below hold names. */
char *name_key(const char *name);

/* The place of `word` in a list of words parted by spaces, or -1. */
int word_rank(const char *list, const char *word);

typedef struct {
    const char *keys;
    const char *spellings; /* parted by spaces, the likeliest first */
} Convention;

/* Of two that claim one spelling equally, the earlier gets it. Ends with NULL keys. */
extern const Convention CONVENTIONS[];

/* The usual name of a sign, in small letters: "plus" for "+". NULL if it has none; the caller frees
 * it. */
char *sign_name(const char *sign);

/* Pairs of a typeset sign and what is typed for it. Ends with NULLs. */
extern const char *const LOOKALIKES[][2];
