/* A context-free grammar, numbered and immutable, whatever notation it was written in. */
#pragma once

#include "base/source.h"
#include "grammar/method.h"
#include "grammar/semantics.h"

typedef int32_t SymbolId;
typedef int32_t RuleId;

enum {
    NO_SYMBOL = -1,
    NO_RULE = -1,
    END_MARKER = 0, /* the first terminal */
    START_RULE = 0, /* the added rule */
};

typedef enum {
    NUMBERING_DEFAULT, /* the notation's own; never found in a Grammar */
    NUMBERING_BISON,   /* the start rule is $accept → S $, and useless rules come last */
    NUMBERING_DRAGON,  /* the start rule is S' → S, and rules keep the file's order */
} Numbering;

typedef enum { ASSOC_NONE, ASSOC_LEFT, ASSOC_RIGHT, ASSOC_NONASSOC } Associativity;

/* The states that get a default reduction, as in Bison's lr.default-reduction. */
typedef enum {
    DEFAULTS_BY_METHOD, /* none under canonical LR(1), and else most */
    DEFAULTS_MOST,
    DEFAULTS_CONSISTENT, /* those whose one action is a reduction */
    DEFAULTS_NOWHERE,
} DefaultReductions;

typedef struct {
    char *name;     /* as in data; unique in the grammar */
    char *label;    /* as in pictures: the alias if there is one; printable and never empty */
    char *literal;  /* the text of a character literal, string or alias, unescaped; else NULL */
    char *text;     /* as the file writes it, without quotes or escapes */
    char quote;     /* around that text: ', " or 0 */
    bool has_alias; /* which is the literal */
    int precedence; /* 0 for none; higher binds tighter */
    Associativity associativity;
    SymbolId fallback; /* lemon: what it is taken as where it does not fit; else END_MARKER */
    bool useless;      /* in no useful rule */
    bool is_helper;    /* made by a reader, for an EBNF operator or a mid-rule action */
    Span span;         /* its declaration, or else its first mention */
    Signature signature;
} Symbol;

/* Frees its strings. */
void symbol_clear(Symbol *symbol);

typedef struct {
    SymbolId lhs;
    const SymbolId *rhs;
    int length;
    SymbolId precedence_symbol; /* the terminal that gives it a precedence, or NO_SYMBOL */
    int dynamic_precedence;     /* from %dprec; 0 for none */
    Span merger;                /* from %merge: the function, in its angle brackets; or empty */
    bool useless;               /* unreachable or unproductive: left out of all analysis */
    Span span;
    Span action; /* the code that ends it, with its braces, in Grammar.source; empty for none */
    const Annotation *annotations; /* in the order of their positions */
    int annotation_count;
    SymbolId
        written_lhs; /* of the EBNF rule that it was made from; NO_SYMBOL if it is as written */
} Rule;

typedef enum {
    PATTERN_TOKEN,
    PATTERN_SKIP,
    PATTERN_MORE, /* its text is the start of the next rule's */
} PatternRole;

/* A lexical rule written in a grammar file, a job file or an option. */
typedef struct {
    PatternRole role;
    char *terminal;  /* a terminal's name, label or literal; else NULL */
    char *pattern;   /* in PCRE2's syntax */
    char *mode;      /* the mode in which it applies; NULL for the first */
    char *next_mode; /* the mode it switches to, or NULL */
    bool pushes;     /* it keeps the mode that it leaves, on a stack */
    bool pops;       /* it switches to the mode that was kept last */
    Source *source;  /* referenced; with `span`, where a fault in the rule is reported */
    Span span;
} TokenRule;

typedef struct {
    Source *source;
    Numbering numbering;

    /* Terminals come first, then the added start symbol, then the other nonterminals. Under
     * Bison's numbering the order is Bison's, from which the state numbers follow. */
    Symbol *symbols;
    int symbol_count;
    int terminal_count;
    SymbolId start;         /* the user's start symbol */
    SymbolId wildcard;      /* lemon: what any token is taken as at last; else END_MARKER */
    SymbolId error_token;   /* Yacc's `error`, or NO_SYMBOL */
    SymbolId invalid_token; /* see ReadOptions; else NO_SYMBOL */

    /* The symbols that a table has columns for, in the order of textbooks: the useful terminals
     * with the end marker last, then the useful nonterminals without the added one. */
    SymbolId *columns;
    int column_count;
    int terminal_column_count;

    /* A rule's index is its number. */
    Rule *rules;
    int rule_count;

    GArray *token_rules; /* of TokenRule, in the file's order; often empty */
    Semantics semantics;

    Method declared_method;     /* what a parser generator would use; else METHOD_NONE */
    int expected_shift_reduce;  /* from %expect; -1 if not given */
    int expected_reduce_reduce; /* from %expect-rr; -1 if not given */
    DefaultReductions default_reductions;
    bool corrects_lookahead;      /* from %define parse.lac full */
    bool declares_glr;            /* from %glr-parser; the table is still the declared one */
    bool keep_unreachable_states; /* from %define lr.keep-unreachable-state */
    bool ranks_reductions;        /* as in lemon: of two reductions, the higher precedence wins */
    bool names_start;             /* a CUP file has `start with` */
    bool depends_on_method;       /* it was EBNF, so reading it for LL(1) gives other rules */

    /* Storage behind the rules and the functions below. */
    SymbolId *rhs_symbols;
    GArray *annotations;
    RuleId *rules_by_lhs;
    int *rules_by_lhs_start; /* for each symbol, and one past the last */
    GHashTable *spellings;   /* to SymbolId */
} Grammar;

void grammar_free(Grammar *grammar);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grammar, grammar_free)

static inline bool grammar_is_terminal(const Grammar *grammar, SymbolId symbol)
{
    return symbol < grammar->terminal_count;
}

static inline const char *grammar_label(const Grammar *grammar, SymbolId symbol)
{
    return grammar->symbols[symbol].label;
}

/* Whether a useful rule has Yacc's `error` in it. */
static inline bool grammar_uses_error(const Grammar *grammar)
{
    return grammar->error_token != NO_SYMBOL && !grammar->symbols[grammar->error_token].useless;
}

/* The useful rules of a nonterminal, in order. The array belongs to the grammar. */
const RuleId *grammar_rules_of(const Grammar *grammar, SymbolId nonterminal, int *count);

/* Looks a symbol up by name, then by label, then by literal; NO_SYMBOL if there is none.
 * The name that a Yacc file gives to token 0 finds the end marker. */
SymbolId grammar_find_symbol(const Grammar *grammar, const char *spelling);

/* Whether lemon's %fallback or %wildcard lets a token be taken as another. */
bool grammar_has_fallbacks(const Grammar *grammar);

/* "E → E + T" or "A → ε", in labels, with a "•" before symbol `dot` unless `dot` is -1.
 * The caller frees it. */
char *grammar_rule_text(const Grammar *grammar, RuleId rule, int dot);

/* An empty array of TokenRule that frees what its rules own. */
GArray *token_rules_new(void);
