/* The facts of an analysis or a parse, as text and data. */
#pragma once

#include "analysis/analysis.h"
#include "explain/check.h"
#include "trace/comparison.h"
#include "transform/transformation.h"
#include "translate/abstract_tree.h"
#include "translate/translation.h"

#include <stdio.h>

typedef enum {
    REPORT_TEXT,
    REPORT_JSON,
    REPORT_CSV,
    REPORT_MD,
    REPORT_TEX, /* a fragment: a tabular, or a forest for a tree */
    REPORT_DOT,
    REPORT_XML,
    REPORT_FORMAT_COUNT,
} ReportFormat;

typedef enum {
    SUBJECT_PARSE,
    SUBJECT_TREE,
    SUBJECT_TOKENS,
    SUBJECT_SETS,
    SUBJECT_AUTOMATON,
    SUBJECT_TABLE,
    SUBJECT_CHECK,
    SUBJECT_TRANSFORM,
    SUBJECT_COMPARE,
    SUBJECT_SYMBOLS,
    SUBJECT_CODE,
    SUBJECT_RUN,
} ReportSubject;

/* "text", "json", "csv", "md", "tex", "dot" or "xml", as in options. */
const char *report_format_key(ReportFormat format);

/* Takes a key or a file's extension ("txt", "gv"), without the dot and in any case. */
bool report_format_from_name(const char *name, ReportFormat *format);

/* Every subject has text and JSON. */
bool report_supports(ReportSubject subject, ReportFormat format);

/* The step table, the sets and the parse table can be left blank, in any format but JSON. */
bool report_supports_blank(ReportSubject subject, ReportFormat format);

typedef struct {
    FILE *stream;                   /* the caller flushes it and checks it for errors */
    ReportFormat format;            /* one that the subject supports */
    bool blank;                     /* leave the answers out, as an exercise */
    const Translation *translation; /* of a parse; or NULL */
} Report;

/* The step table; as DOT, the packed forest, or the tree of a method that has none. */
void report_parse(Report report, const Trace *trace);

/* For a rejected input, what was built of it. */
void report_tree(Report report, const Trace *trace);

/* It has the formats of SUBJECT_TREE. */
void report_abstract_tree(Report report, const AbstractTree *tree);

void report_tokens(Report report, const Grammar *grammar, const Tokens *tokens);
void report_sets(Report report, const Grammar *grammar, const Sets *sets);

/* The analysis must be of an LR method. */
void report_automaton(Report report, const Analysis *analysis);

void report_table(Report report, const Analysis *analysis);

/* The table of scores; text and JSON have the steps too. */
void report_compare(Report report, const Comparison *comparison);

/* As text, a grammar file. */
void report_transform(Report report, const Transformation *transformation);

void report_check(Report report, const Check *check);
