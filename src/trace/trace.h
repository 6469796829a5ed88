/* The record of one parse. It is immutable, and any step can be read without the others. */
#pragma once

#include "analysis/table.h"
#include "lexer/tokens.h"

typedef int32_t NodeId;
typedef int32_t EntryId;
typedef int32_t StepId;
typedef int32_t GroupId;

typedef struct Chart Chart;               /* see chart.h */
typedef struct Ancestry Ancestry;         /* see descent.h */
typedef struct PackedForest PackedForest; /* see packed.h */
typedef struct StackGraph StackGraph;     /* see gss.h */
typedef struct TraceLog TraceLog;         /* see log.h */

enum { NO_NODE = -1, NO_ENTRY = -1, NO_STEP = -1, NO_GROUP = -1, NEVER = INT32_MAX };

/* A node of the tree or forest. An ε rule gives a node with no children. */
typedef struct {
    SymbolId symbol;
    RuleId rule;         /* NO_RULE for a terminal, and for a nonterminal that was never expanded */
    TokenId token;       /* a terminal's token; NO_TOKEN for `error`, and if it was never matched */
    int32_t first_child; /* see trace_children() */
    int32_t child_count;
    StepId born;    /* the step that made it; NO_STEP for the root of a top-down parse */
    StepId settled; /* the step that gave it its rule or token, or NEVER */
    StepId died;    /* the step that threw it or a tree above it away, or NEVER */
} Node;

/* One entry of a stack. Stacks share their tails, so a snapshot is the id of its top. */
typedef struct {
    EntryId below; /* NO_ENTRY under the bottom, which holds the end marker */
    SymbolId symbol;
    StateId state; /* NO_STATE top-down */
    NodeId node;   /* NO_NODE for the end marker */
    int32_t depth; /* 0 at the bottom */
} StackEntry;

/* After `error` is shifted, so many tokens must follow before an error is reported again. */
enum { QUIET_TOKENS = 3 };

/* What sets a step apart from others with its action. */
typedef enum {
    REMARK_NONE,
    REMARK_DEFAULT,  /* a reduction where the cell is empty: the state's default reduction */
    REMARK_QUIET,    /* an error so soon after the last that it is not reported */
    REMARK_CLEARED,  /* a discard that `yyclearin` asked for */
    REMARK_RAISED,   /* an error that its rule's action raised, or a pop of that rule's handle */
    REMARK_UNLOGGED, /* a reduction that the logged parser skipped */
    REMARK_CHOICE,   /* a prediction by recursive descent, which has other rules left to try */
    REMARK_ABORTED,  /* a stop because its rule's action called YYABORT */
    REMARK_ACCEPTED, /* likewise for YYACCEPT */
    REMARK_COUNT,
} Remark;

/* As in JSON; NULL for none. */
const char *remark_key(Remark remark);

/* Under Bison's numbering the end marker is shifted, without a node, before the accept. */
typedef struct {
    ActionKind action;
    RuleId rule;               /* reduced or predicted; else NO_RULE */
    TokenId lookahead;         /* when the step began */
    NodeId node;               /* shifted, reduced to, expanded, matched or popped; else NO_NODE */
    EntryId top;               /* the stack after the step */
    Settlement settlement : 8; /* of the cell that decided */
    Remark remark : 8;
} Step;

typedef enum {
    OUTCOME_ACCEPTED,
    OUTCOME_RECOVERED,    /* it ends on ACTION_ACCEPT, but after errors: a rejection with a tree */
    OUTCOME_SYNTAX_ERROR, /* it ends on ACTION_ERROR, or on ACTION_GIVE_UP if it tried to recover */
    OUTCOME_LEFT_RECURSION,     /* the top of the stack came back with no token matched */
    OUTCOME_ENDLESS_REDUCTIONS, /* the reductions repeat with no token shifted */
    OUTCOME_ENDLESS_RECOVERY,   /* an error comes back with no token taken or discarded */
    OUTCOME_STOPPED,            /* it ends on ACTION_STOP, with or without errors before that */
    OUTCOME_COUNT,
} Outcome;

/* As in JSON; NULL unless the outcome is a loop. */
const char *loop_key(Outcome outcome);

/* Steps that a log puts under one name. */
typedef struct {
    const char *name;
    StepId first, last;
    GroupId parent;
} Group;

/* An error that the parser reported. The last one of a parse that loops is the loop. */
typedef struct {
    StepId step;
    TokenId token;
    Position position;
    bool nonassociative; /* it is in a cell that %nonassoc emptied */

    /* The terminals that this parser would have gone on to shift or match, in the order of the
     * table's columns. */
    SymbolId *expected;
    int expected_count;
} ParseError;

/* What the cells that had a choice did to a parse that failed, up to its first error. */
typedef enum {
    LOSS_UNASKED,     /* it met no such cell, or %nonassoc meant it to fail */
    LOSS_NO_SENTENCE, /* no choice would have helped */
    LOSS_CERTAIN,     /* the grammar derives the input */
    LOSS_POSSIBLE,    /* it settled a conflict, and the input is too large to tell more */
} LossKind;

typedef struct {
    LossKind kind;
    /* If certain, the first step after which no moves could accept: the error itself where a loop
     * stopped a parse that was still on its way. If possible, the last conflict. */
    StepId step;
} Loss;

typedef struct Trace {
    const Grammar *grammar; /* both must outlive the trace */
    const Tokens *tokens;
    Method method;

    Step *steps;
    int step_count;
    Node *nodes;
    int node_count;
    NodeId *children;
    StackEntry *entries;
    int entry_count;
    EntryId first_top; /* the stack before the first step */
    bool is_borrowed;  /* of a picked tree: its steps, children and entries are its parse's */

    Outcome outcome;
    NodeId root; /* NO_NODE for a bottom-up parse that failed */

    StepId *thrown_at;  /* see trace_thrown_at() */
    ParseError *errors; /* in the order of their steps; at least one for a rejection */
    int error_count;
    Loss loss;
    GArray *steered; /* of Steered, by step; NULL if no action had to be evaluated for the parse */

    /* The steps from this one up to the error would repeat for ever; else NO_STEP. */
    StepId repeats_from;

    Ancestry *ancestry; /* for each node of recursive descent, which has a `tree` too; else NULL */

    /* Of the methods that find every tree; else NULL. */
    StackGraph *graph;
    Chart *chart; /* of CYK, whose steps and nodes are those of the picked tree */
    PackedForest *packed;
    char *trees;        /* how many, as trees_count() gives it; a picked tree has it too */
    struct Trace *tree; /* the one that was picked to be shown; see trace_tree() */
    uint64_t nth;       /* of a picked tree, its number; else 0 */

    TraceLog *log; /* NULL unless it was read from one */
    Group *groups; /* in the order in which they begin; their names belong to the log */
    int group_count;
} Trace;

/* What a parser did in one step. */
typedef struct {
    ActionKind action : 8;
    Settlement settlement : 8;
    Remark remark : 8;
    RuleId rule;   /* reduced or predicted; else NO_RULE */
    StateId state; /* pushed by a shift, of `error` too, or a reduction; else NO_STATE */
} Move;

static inline Move plain_move(ActionKind action)
{
    return (Move){action, SETTLED_NOTHING, REMARK_NONE, NO_RULE, NO_STATE};
}

/* Plays a parser's moves into steps, stacks, a tree and a list of errors. The last move accepts,
 * is an error, gives up or stops. The caller fills in what each error expected. */
Trace *trace_new(const Grammar *grammar, const Tokens *tokens, Method method, const Move *moves,
                 int count);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)

/* Lists the error steps that are not quiet, with nothing expected. trace_new() calls it. */
void trace_list_errors(Trace *trace);

/* The step at which recovery discarded a token or popped a tree over it; else NEVER. */
static inline StepId trace_thrown_at(const Trace *trace, TokenId token)
{
    return trace->thrown_at ? trace->thrown_at[token] : NEVER;
}

/* Those of the errors that are not a loop. */
static inline int trace_syntax_error_count(const Trace *trace)
{
    return trace->error_count - (trace->repeats_from != NO_STEP);
}

/* Whether the parser tried to go on after an error, or threw a token away. */
bool trace_has_recovery(const Trace *trace);

/* Of a parser that gave up: it had shifted `error`, and found nothing to go on with. */
bool trace_ran_out_of_input(const Trace *trace);

/* How many errors were reported up to and at a step. */
int trace_errors_until(const Trace *trace, StepId step);
/* The innermost group that has the step, or NO_GROUP. */
GroupId trace_group_at(const Trace *trace, StepId step);

/* Whether the parser found fault with its input. */
static inline bool trace_is_rejection(const Trace *trace)
{
    return trace->outcome != OUTCOME_ACCEPTED &&
           (trace->outcome != OUTCOME_STOPPED || trace->error_count > 0);
}

/* Whether an action of a logged parser gave the parse up. */
static inline bool trace_is_aborted(const Trace *trace)
{
    return trace->outcome == OUTCOME_STOPPED &&
           trace->steps[trace->step_count - 1].remark == REMARK_ABORTED;
}

/* The error reported at a step, or NULL. */
const ParseError *trace_error_at(const Trace *trace, StepId step);

/* The trace whose nodes are the parse tree: the one picked from the forest, or else this one. */
static inline const Trace *trace_tree(const Trace *trace)
{
    return trace->tree ? trace->tree : trace;
}

/* The node of trace_tree() that a step works on, or NO_NODE. */
NodeId trace_node_in_tree(const Trace *trace, StepId step);

static inline const NodeId *trace_children(const Trace *trace, NodeId node)
{
    return trace->children + trace->nodes[node].first_child;
}

/* The root, or the trees that a failed bottom-up parse left on its stack, from the left. It is an
 * array of NodeId, which the caller frees. */
GArray *trace_roots(const Trace *trace);

/* The top that takes a step: of several stacks, not always the one that the step before left. */
EntryId trace_acting_top(const Trace *trace, StepId step);

/* The entry on which a shift or a reduction pushes. */
EntryId trace_uncovered(const Trace *trace, StepId step);

/* The top of the stack before a step; `step_count` gives the last stack. */
static inline EntryId trace_top_before(const Trace *trace, StepId step)
{
    return step > 0 ? trace->steps[step - 1].top : trace->first_top;
}
