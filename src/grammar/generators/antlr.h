/* What the parts of the ANTLR reader share: its files, their right sides and their tokens. */
#pragma once

#include "grammar/ebnf/expression.h"
#include "grammar/generators/scanner.h"

typedef struct {
    Definition *definition;
    DraftSymbol *token; /* what it gives, if its role is a token's */
    TokenRule form;     /* all but the terminal and the pattern; the reader owns the strings */
    bool ignores_case;
    bool is_unread; /* it changes mode in a way that no token rule can */
} LexerRule;

/* A "." or "~" in a parser rule. */
typedef struct {
    Expression *choice;   /* empty until all tokens are known */
    Expression *excluded; /* or NULL */
} Wildcard;

/* A grammar that another one names. */
typedef struct {
    const char *name;
    Span span;          /* in the first file, of the name that leads to it */
    bool is_vocabulary; /* named by tokenVocab, so it may be a lexer written by hand */
} Import;

typedef struct {
    Ebnf *ebnf;
    GStringChunk *names;
    GArray *lexer_rules;           /* of LexerRule */
    GArray *wildcards;             /* of Wildcard */
    GHashTable *right_associative; /* the alternatives marked <assoc=right> */
    Span predicate;                /* the first semantic predicate, if any */
    bool ignores_case;             /* in the first file's literals */

    GArray *imports;   /* of Import: those yet to be read, the next one last */
    GHashTable *paths; /* unless NULL, the files are only listed here, and no rules are read */

    /* Of the current file. */
    Scanner *scanner;
    const Import *import; /* NULL for the first */
    bool file_ignores_case;

    /* Of the current rule. */
    bool in_lexer_rule;
    LexerRule rule;
    Span opening_action; /* @init */
} AntlrReader;

/* Reads the draft's source, and the grammars that it names, whose files go to `sources`. */
void antlr_read_files(AntlrReader *reader, GPtrArray *sources);

/* Reads alternatives up to a ")" or ";". */
Expression *antlr_read_choice(AntlrReader *reader, int depth);

/* Takes a name, which stands for the end marker if it is EOF. */
DraftSymbol *antlr_expect_name(AntlrReader *reader);

/* Takes the name of a mode or a grammar, which lasts as long as the reader. */
char *antlr_expect_word(AntlrReader *reader);

static inline bool antlr_is_token_name(const DraftSymbol *symbol)
{
    return g_unichar_isupper(g_utf8_get_char(symbol->text));
}
