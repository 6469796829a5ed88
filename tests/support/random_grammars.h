/* Random grammars and inputs, for seeded property tests. The caller frees each result. */
#pragma once

#include "lexer/tokens.h"

#define PICK(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

/* A small Yacc file whose start symbol derives a sentence. Its terminals are 'a', 'b' and so on.
 * It may have ε rules, useless rules, cycles and conflicts. */
char *random_grammar_text(GRand *random, bool with_precedence);

/* The same with rules that have Yacc's `error`, and with actions that call yyerrok and yyclearin.
 */
char *random_recovering_grammar_text(GRand *random);

/* A sentence with several faults in it, and without `error`. */
GArray *random_faulty_sentence(GRand *random, const Grammar *grammar, int size);

/* A sentence of the grammar, as an array of SymbolId. After `size` expansions it takes the
 * quickest way to finish. */
GArray *random_sentence(GRand *random, const Grammar *grammar, int size);

/* Inserts, removes or replaces one terminal. The result may still be a sentence. */
void damage_sentence(GRand *random, const Grammar *grammar, GArray *sentence);

/* Tokens whose source is the terminals' names with spaces between them. */
Tokens *sentence_tokens(const Grammar *grammar, const GArray *sentence);
