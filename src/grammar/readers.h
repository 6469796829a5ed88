/* One reader for each notation. Each fills the draft from the draft's source. */
#pragma once

#include "grammar/draft.h"

void read_yacc(Draft *draft);
void read_lemon(Draft *draft);
void read_cup(Draft *draft);
void read_antlr(Draft *draft);
void read_jflap(Draft *draft);

/* See grammar_list_imports(). */
void list_antlr_imports(Source *source, GHashTable *paths);

/* One rule a line, split at blanks and nowhere else. */
void read_plain(Draft *draft);

/* Arrow rules with blanks between symbols and C's quotes; see exact.h. */
void read_exact(Draft *draft);

/* The notations of slides and books. The first works out which of the others a file is in. */
void read_textbook(Draft *draft);
void read_bnf(Draft *draft);
void read_compact(Draft *draft);
void read_ebnf(Draft *draft);
void read_w3c(Draft *draft);
