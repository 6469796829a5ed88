/* What a job finds out about its grammar and input, before any of it is shown. */
#pragma once

#include "job/job.h"
#include "lexer/lexer.h"
#include "student/compilation.h"

/* What the job's command does not need is NULL. */
typedef struct Facts {
    const Grammar *grammar;
    Grammar *own_grammar; /* the one that they read themselves */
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

/* What a running program is connected to. */
typedef struct {
    FILE *input;   /* unless the job gives the input */
    FILE *output;  /* gets the output as it comes, which a text report there then leaves out */
    FILE *prompts; /* does so instead, if the program may wait for `input`; both may be NULL */
} ProgramStreams;

/* A rejected input still gives facts; text that is no token does not. */
Facts *facts_new(const Job *job, ProgramStreams streams, Notes *notes, GError **error);

/* The same for a grammar that has been read, and must outlive the facts. */
Facts *facts_of_grammar(const Job *job, const Grammar *grammar, Notes *notes, GError **error);

/* The same for one side of a comparison. */
typedef struct Texts Texts;
Facts *facts_of_one_parser(const Job *job, const Grammar *grammar, Texts *texts, Notes *notes,
                           GError **error);

void facts_free(Facts *facts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Facts, facts_free)
