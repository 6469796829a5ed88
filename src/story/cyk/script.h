/* A CYK parse as it is told: the conversion, the cells from short spans to long, and the trees. */
#pragma once

#include "story/topics.h"
#include "trace/chart.h"

enum {
    TOPIC_SEGMENT = TOPIC_OWN, /* start, end: a cell */
    TOPIC_FINDING,             /* finding */
    TOPIC_NORMAL_RULE,         /* rule of a converted grammar */
};

typedef enum {
    CYK_GRAMMAR,  /* the user's grammar, which has to be converted */
    CYK_CONVERT,  /* one stage of that */
    CYK_CHART,    /* the empty triangle */
    CYK_TOKEN,    /* the rules A → a of one token */
    CYK_PAIR,     /* the rules A → B C of one pair at one split */
    CYK_NOTHING,  /* a cell stays empty */
    CYK_VERDICT,  /* the top cell decides */
    CYK_BRANCHES, /* the splits of the tree are followed down from it */
    CYK_TREE,
    CYK_GALLERY, /* two more trees of an ambiguous sentence */
} CykAct;

/* Part of an array. */
typedef struct {
    int first, count;
} Extent;

typedef struct {
    CykAct act;
    Segment cell;    /* the last that has been worked on; empty before any */
    TokenId split;   /* of a pair */
    Extent rules;    /* in the script's; those that add an entry come first */
    int fresh;       /* how many of them do */
    int passed;      /* the empty cells just before it that have no step of their own */
    Extent rewrites; /* of a stage of the conversion */
} CykStep;

/* An entry of a cell. */
typedef struct {
    SymbolId symbol;
    Segment cell;
    Reason reason;
    int step; /* that shows it */
} Finding;

typedef struct {
    const Trace *trace;
    const Chart *chart;
    bool is_thorough; /* the input is short, so there are steps that add no entry */
    GArray *steps;    /* of CykStep */
    GArray *rules;    /* of RuleId */
    GArray *findings; /* of Finding, cell by cell in the order of the steps */
    GArray *branches; /* of Finding: the tree in normal form, each before those under it */
    int chart_step, verdict_step;
} CykScript;

/* Up to the verdict. Fails past the limit on a story's steps. */
CykScript *cyk_script_new(const Trace *trace, GError **error);
void cyk_script_free(CykScript *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CykScript, cyk_script_free)

/* Adds a step after the verdict. */
void cyk_script_add(CykScript *script, CykAct act);

/* The findings of one cell. */
Extent cyk_script_cell(const CykScript *script, Segment cell);

/* Orders cells as they are filled. */
static inline int segment_compare(Segment one, Segment other)
{
    int longer = (one.end - one.start) - (other.end - other.start);
    return longer != 0 ? longer : one.start - other.start;
}

static inline const CykStep *cyk_step(const CykScript *script, int step)
{
    return &g_array_index(script->steps, CykStep, step);
}

static inline const Finding *cyk_finding(const CykScript *script, int index)
{
    return &g_array_index(script->findings, Finding, index);
}

static inline const RuleId *cyk_step_rules(const CykScript *script, const CykStep *step)
{
    return &g_array_index(script->rules, RuleId, step->rules.first);
}

static inline int cyk_rule_topic_kind(const CykScript *script)
{
    return normal_form_is_converted(script->chart->form) ? TOPIC_NORMAL_RULE : TOPIC_RULE;
}
