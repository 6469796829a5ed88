/* Which methods fit a grammar, and why the others do not. */
#pragma once

#include "explain/ambiguity.h"
#include "explain/structure.h"
#include "grammar/read.h"

typedef enum {
    CAUSE_OPERATORS,     /* a rule that ends in A meets one that starts with A, both of A */
    CAUSE_OPTIONAL_TAIL, /* a rule is complete and a longer one goes on, as with the else */
    CAUSE_SHIFT_REDUCE,
    CAUSE_ACCEPT_REDUCE, /* what would be shifted is the end marker */
    CAUSE_REDUCE_REDUCE,
    CAUSE_LEFT_RECURSION, /* this and the rest are of LL(1) */
    CAUSE_COMMON_PREFIX,
    CAUSE_FIRST_FIRST,
    CAUSE_FIRST_FOLLOW,
    CAUSE_FOLLOW_FOLLOW,
} CauseKind;

typedef enum {
    FINDING_AMBIGUOUS,
    FINDING_BEYOND_LR1, /* neither is known, though LR(1) is known to have the conflict too */
    FINDING_UNKNOWN,    /* neither is known */
    FINDING_REMOVED,    /* by a stronger method */
} Finding;

/* One of the actions in a conflict. */
typedef struct {
    Action action;
    Item item;        /* that calls for it; under LL(1) its dot is -1 */
    Example *example; /* a shortest sentence in which it is right, or NULL */
} Choice;

enum { MOST_CHOICES = 4 };

/* The cells that different LR methods have for one set of LR(0) items and one lookahead; or a cell
 * of LL(1). */
typedef struct {
    SymbolId lookahead;
    int rows[TABLE_METHODS_END]; /* the first in conflict under each method, or NO_STATE */
} Site;

/* The conflicts, under all methods, between the same actions. */
typedef struct Cause {
    CauseKind kind;
    Method strongest;             /* of the methods that have it */
    int cells[TABLE_METHODS_END]; /* how many each has */
    GArray *sites;                /* of Site */

    Finding finding;
    Method remedy;              /* the weakest method that removes it, or METHOD_NONE */
    bool remedy_has_precedence; /* under LL(1): that method fits only thanks to precedence */
    Ambiguity *ambiguity;       /* of an LR cause, or NULL */
    const struct Cause *shares; /* under LL(1), the LR cause whose two trees part here, or NULL */
    Site site;                  /* at which the trees part, or that is easiest to reach */

    /* The rest is set only for a cause that is explained, and tells of that site. */
    int number; /* from 1 */
    const Analysis *analysis;
    CellPlace cell;
    Choice choices[MOST_CHOICES];
    int choice_count;
    int more_choices;
    Example *input; /* a shortest that reaches the cell, with the lookahead last; or NULL */
} Cause;

typedef struct {
    const Grammar *grammar;
    Method method; /* METHOD_NONE if all were asked for */

    /* Stronger methods than the one asked for are analysed if it has conflicts. One that is past a
     * limit has a refusal. */
    Analysis *analyses[TABLE_METHODS_END];
    GError *refusals[TABLE_METHODS_END];
    Grammar *top_down; /* EBNF read again for LL(1), or NULL */

    Structure *structure;
    Structure *top_down_structure; /* the same, unless there is such a grammar */
    GPtrArray *causes; /* of Cause: the explained, the gravest first, and then the others */
    int explained;     /* how many */
    int omitted[TABLE_METHODS_END]; /* of the others, how many each method that was asked for has */
} Check;

/* `options` are those that the grammar was read with, and name the method to check, if only one.
 * Fails if that is past a limit. The grammar must outlive the result. */
Check *check_new(const Grammar *grammar, ReadOptions options, GError **error);
void check_free(Check *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Check, check_free)

static inline bool check_covers(const Check *check, Method method)
{
    return check->method == METHOD_NONE || check->method == method;
}

static inline const Grammar *check_top_down_grammar(const Check *check)
{
    return check->top_down ? check->top_down : check->grammar;
}

static inline const Cause *check_cause(const Check *check, int index)
{
    return check->causes->pdata[index];
}

typedef enum {
    CONCLUSION_AMBIGUOUS,
    CONCLUSION_UNAMBIGUOUS,   /* a table has no conflicts, and needed no precedence */
    CONCLUSION_BY_PRECEDENCE, /* a table has no conflicts once precedence has settled some */
    CONCLUSION_UNKNOWN,
} Conclusion;

/* Gives the first method that shows it, for the two in the middle. */
Conclusion check_conclude(const Check *check, Method *method);

/* "ambiguous", "unambiguous", "precedence" or "unknown", as in JSON and the theme's wording. */
const char *conclusion_key(Conclusion conclusion);

/* How many causes go unexplained. */
int check_omitted_count(const Check *check);

/* That of the first cause to have one, or NULL. */
const Ambiguity *check_ambiguity(const Check *check);

/* The line of the grammar's file on which a rule starts. */
int rule_line(const Grammar *grammar, RuleId rule);

/* Of SymbolId: those on which the method that it is shown in has it, its cell's first. */
GArray *cause_lookaheads(const Cause *cause);

/* The cause's own two trees, or those that it shares; else NULL. */
const Ambiguity *cause_ambiguity(const Cause *cause);

/* What each of those trees does in the cause's cell. */
void cause_tree_actions(const Cause *cause, Action actions[2]);

/* The nonterminal of the cause's first reduction or prediction. */
SymbolId cause_nonterminal(const Cause *cause);

/* Whether it has two trees that no cause before it has shown. */
bool cause_shows_trees(const Cause *cause);

/* Whether its choices' examples tell more than its input and its two trees do. */
bool cause_shows_examples(const Cause *cause);

/* Left recursion and a common prefix explain a conflict, whether or not it is an ambiguity. */
bool cause_is_mended_by_transform(const Cause *cause);

/* "operators", "first-follow" and so on, as in JSON and the theme's wording. */
const char *cause_kind_key(CauseKind kind);
