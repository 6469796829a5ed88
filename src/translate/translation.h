/* The grammar's actions, evaluated over one parse. */
#pragma once

#include "trace/trace.h"
#include "translate/value.h"

/* In an evaluation's working, these enclose each value that was put in. */
enum { WORKING_VALUE_START = '\x01', WORKING_VALUE_END = '\x02' };

enum { MOST_SOURCES = 6 };

/* One run of one action. */
typedef struct {
    StepId step;                  /* the step of the parse with which, or after which, it runs */
    NodeId node;                  /* whose rule holds the action */
    NodeId target;                /* that node, or the child that inherits from the action */
    bool is_copy;                 /* the file has no action here; the value is only handed on */
    bool keeps_first;             /* the value is that of the first child, by default */
    Value result;                 /* the target's afterwards */
    NodeId sources[MOST_SOURCES]; /* the nodes that it read */
    int source_count;
    const char *working; /* a line for each statement that ran, with the values put in */
    gsize output_length; /* afterwards */
} Evaluation;

/* What a lasting variable, or one element of it, holds. */
typedef struct {
    const char *name; /* "total" or "table[3]" */
    Value value;
    int evaluation; /* after which it holds that */
} Holding;

typedef enum {
    FAULT_NONE,
    FAULT_DIVISION_BY_ZERO,
    FAULT_OVERFLOW,
    FAULT_DOMAIN, /* as in sqrt(-1) */
    FAULT_INDEX,
    FAULT_RAISED, /* by yyerror, YYERROR and the like */
} FaultKind;

/* An error of the input. Nothing is evaluated after it. */
typedef struct {
    FaultKind kind;
    NodeId node;
    TokenId first, end;  /* the tokens under the node */
    const char *message; /* that the action raised, or NULL */
} Fault;

typedef struct Lexer Lexer;

typedef struct {
    Source *flex_file; /* or NULL; its actions give the tokens their values */
    Lexer *lexer;      /* that was made from it; it must outlive the translation */
} TranslationOptions;

typedef struct {
    const Trace *trace; /* must outlive the translation */
    Value *values;      /* for each node; a token has one only if an action read it */
    Value *inherited;   /* for each node, a record or SORT_NONE; NULL if nothing is inherited */
    Value value;        /* of the root */
    bool names_values;  /* some action names the value of a symbol; else they are only handed on */

    GString *output;      /* what was printed, with ? for what is unknown */
    bool output_has_gaps; /* some of it is unknown */
    GArray *variables;    /* of Holding: those that were set, as they are at the end */
    Fault fault;

    /* The record. Both are empty unless it is from translation_with_record(). */
    GArray *evaluations; /* of Evaluation */
    GArray *changes;     /* of Holding, in order */

    TranslationOptions options;
    Store *store;
} Translation;

/* NULL if the grammar has no actions. */
Translation *translation_new(const Trace *trace, TranslationOptions options);

/* The same once more, with the record that a story needs. */
Translation *translation_with_record(const Translation *translation);
void translation_free(Translation *translation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Translation, translation_free)

/* As in JSON, such as "division_by_zero". */
const char *fault_key(FaultKind kind);

/* The caller frees it. */
char *fault_message(const Fault *fault);

/* Appends program text on one line. */
void append_code(GString *text, const Source *source, Span span, gsize most_bytes);

/* Fails with the fault, at its place in the input, if there is one. */
bool translation_check(const Translation *translation, GError **error);
