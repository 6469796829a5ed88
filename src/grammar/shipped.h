/* The grammars that are built into the program, by their files' names without the extension. */
#pragma once

#include "base/source.h"

/* In order. The caller frees the list. */
GStrv shipped_grammar_names(void);

/* Named as its file is; NULL if there is no such grammar. */
Source *shipped_grammar(const char *name);

/* The shipped grammar that a name is, or with a slip was meant to be; else NULL. The caller frees
 * it. */
char *shipped_grammar_nearest(const char *name);

/* The first sentence of its opening comment. The caller frees it. */
char *shipped_grammar_summary(const Source *source);

/* The input after "Try:" in that comment. The caller frees it. */
char *shipped_grammar_sample(const Source *source);

/* The options that follow that input after "with", each after a space. The caller frees them. */
char *shipped_grammar_options(const Source *source);
