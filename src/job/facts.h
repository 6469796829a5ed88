/* What a job finds out about its grammar and input, before any of it is shown. */
#pragma once

#include "job/job.h"
#include "lexer/lexer.h"
#include "student/compilation.h"

/* What the job's command does not need is NULL. */
typedef struct Facts {
    const Grammar *grammar; /* must outlive the facts */
    Lexer *lexer;
    Tokens *tokens;
    Analysis *analysis;
    Trace *trace;
    const Trace *tree;        /* trace_tree() of the trace */
    Translation *translation; /* of the tree; NULL if the grammar has no actions */
    AbstractTree *abstract_tree;
    bool was_built_by_actions;
    Transformation *transformation;
    Check *check;

    /* Of a replay. */
    Grammar *log_grammar;   /* which is `grammar`, read as the log numbers it */
    Analysis *log_analysis; /* in place of `analysis`, where the log does not follow it */

    /* Of `compile`, which has no others. */
    Compilation *compilation;
    Vm *vm; /* after its run */

    /* Of a comparison. */
    Grammar *second_grammar; /* NULL if both parsers use the first */
    struct Facts *second;
    Comparison *comparison;
} Facts;

Grammar *facts_read_grammar(const Job *job, Notes *notes, GError **error);

/* A rejected input still gives facts; text that is no token does not. */
Facts *facts_new(const Job *job, const Grammar *grammar, Notes *notes, GError **error);
void facts_free(Facts *facts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Facts, facts_free)

/* The caller flushes the stream and checks it for errors. */
void facts_report(const Facts *facts, const Job *job, ReportFormat format, FILE *stream);
