/* A grammar as a reader collects it, before it is checked, numbered and named.
 *
 * A draft keeps the first fault reported to it and ignores later ones, so readers need to ask
 * draft_ok() only to end their loops. */
#pragma once

#include "grammar/read.h"

/* How a symbol was written. The same text in two spellings gives two symbols. */
typedef enum {
    SPELLED_NAME,
    SPELLED_CHARACTER, /* in single quotes */
    SPELLED_STRING,    /* in double quotes */
    SPELLING_COUNT,
} Spelling;

typedef enum { KIND_UNKNOWN, KIND_TERMINAL, KIND_NONTERMINAL } SymbolKind;

typedef struct DraftSymbol DraftSymbol;
struct DraftSymbol {
    char *text; /* unquoted and unescaped */
    Spelling spelling;
    SymbolKind kind;
    int order;            /* sorts the symbols of a kind; at first, when its kind became known */
    DraftSymbol *alias;   /* the string that also stands for this token */
    DraftSymbol *same_as; /* the symbol that this one is another spelling of */
    DraftSymbol *fallback;
    int precedence;
    Associativity associativity;
    Span span;
    Signature signature;
    bool is_helper; /* made by a reader, so not worth a warning */
    bool has_rules;
    bool is_declared; /* by Yacc's %token or %nterm */

    /* Filled in by draft_finish(). */
    bool productive;
    bool useful;
    SymbolId id;
};

typedef struct {
    DraftSymbol *lhs;
    guint first; /* index in Draft.rhs_symbols */
    guint length;
    DraftSymbol *precedence_symbol; /* from %prec and the like, or NULL */
    Span span;
    bool useful; /* filled in by draft_finish() */
    Span action;
    int dynamic_precedence;
    Span merger;
    guint first_annotation; /* index in Draft.annotations */
    int annotation_count;
    DraftSymbol *written_lhs; /* or NULL */
} DraftRule;

/* Which terminal of a rule gives it a precedence where none is named. */
typedef enum {
    PRECEDENCE_OF_LAST,         /* Yacc and CUP */
    PRECEDENCE_OF_FIRST_RANKED, /* lemon */
    PRECEDENCE_OF_NONE,         /* %no-default-prec */
} DefaultPrecedence;

typedef struct {
    Source *source;
    ReadOptions options;
    Notes *notes;
    GError *error;

    GPtrArray *symbols; /* of DraftSymbol, by first mention */
    GHashTable *by_text[SPELLING_COUNT];
    int next_order;
    GArray *rules;          /* of DraftRule */
    GPtrArray *rhs_symbols; /* of DraftSymbol */

    DraftSymbol *end_marker;
    DraftSymbol *wildcard;
    DraftSymbol *error_token;    /* or NULL */
    DraftSymbol *invalid_token;  /* or NULL */
    DraftSymbol *start;          /* NULL for the left side of the first rule */
    DraftSymbol *added_start;    /* the file's own name for the added start symbol, or NULL */
    bool terminals_are_declared; /* else every symbol without rules is a terminal */
    DefaultPrecedence default_precedence;

    GArray *annotations; /* of Annotation */
    Semantics semantics;

    GArray *token_rules; /* of TokenRule */
    Method declared_method;
    bool declares_glr;
    int expected_shift_reduce;
    int expected_reduce_reduce;
    DefaultReductions default_reductions;
    bool corrects_lookahead;
    bool keep_unreachable_states;
    bool ranks_reductions;
    bool names_start;
    bool depends_on_method;
} Draft;

Draft *draft_new(Source *source, ReadOptions options, Notes *notes);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

/* Returns false. */
bool draft_fail(Draft *draft, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);

static inline bool draft_ok(const Draft *draft)
{
    return draft->error == NULL;
}

/* Fails unless the span is UTF-8. */
bool draft_require_utf8(Draft *draft, Span span);

/* Fails if `size`, a count of symbols in right sides, is past the limit. */
bool draft_check_size(Draft *draft, gsize size, Span span);

/* Fails if `depth` is past the limit on nesting. */
bool draft_check_depth(Draft *draft, int depth, Span span);

void draft_check_length(Draft *draft, const char *symbol, Span span);

/* NULL if the symbol has not been mentioned. */
DraftSymbol *draft_find(const Draft *draft, Spelling spelling, const char *text);

/* Finds or makes a symbol. Never NULL, even past the limit. */
DraftSymbol *draft_symbol(Draft *draft, Spelling spelling, const char *text, Span span);

/* A quoted terminal of a notation in which the kind of quote does not matter. */
static inline DraftSymbol *draft_literal(Draft *draft, const char *text, Span span)
{
    return draft_symbol(draft, SPELLED_STRING, text, span);
}

/* Fails at `span` if the symbol is known to be of the other kind. */
void draft_declare(Draft *draft, DraftSymbol *symbol, SymbolKind kind, Span span);

void draft_set_precedence(Draft *draft, DraftSymbol *terminal, int precedence,
                          Associativity associativity, Span span);

/* For "left", "right" and "nonassoc"; else ASSOC_NONE. */
Associativity associativity_named(const char *name);

/* Makes `other` a second spelling of `symbol`. */
void draft_merge(DraftSymbol *symbol, DraftSymbol *other);

/* `rhs` holds DraftSymbols, and is copied. `precedence_symbol` may be NULL. */
void draft_add_rule(Draft *draft, DraftSymbol *lhs, const GPtrArray *rhs,
                    DraftSymbol *precedence_symbol, Span span);

/* Gives the rule that was added last the action that ends it. */
void draft_set_action(Draft *draft, Span action);

/* Adds to the rule that was added last, unless the span is an empty label. */
void draft_annotate(Draft *draft, Annotation annotation);

/* Keeps program text from around the rules. */
void draft_add_code(Draft *draft, Span code);

/* `terminal` is NULL for a skip. The result lasts until the next call. */
TokenRule *draft_add_token_rule(Draft *draft, DraftSymbol *terminal, const char *pattern,
                                Span span);

static inline DraftSymbol *draft_resolve(DraftSymbol *symbol)
{
    while (symbol->same_as)
        symbol = symbol->same_as;
    return symbol;
}

static inline DraftRule *draft_rule(const Draft *draft, guint index)
{
    return &g_array_index(draft->rules, DraftRule, index);
}

static inline DraftSymbol *draft_rhs(const Draft *draft, const DraftRule *rule, guint index)
{
    return draft_resolve(g_ptr_array_index(draft->rhs_symbols, rule->first + index));
}

/* The finished grammar, or NULL with the first fault. */
Grammar *draft_finish(Draft *draft, Numbering numbering, GError **error);
