/* What a job's outputs ask for, settled before any file is read. */
#pragma once

#include "job/job.h"
#include "output/output.h"

typedef enum {
    PRODUCT_REPORT,
    PRODUCT_STORY,
    PRODUCT_FIGURE,
} Product;

typedef struct {
    const Setting *setting; /* its text is the path */
    Product product;
    ReportFormat format; /* of a report */
} Target;

/* Returns an array of Target, one for each output. Fails if the command cannot make one of them. */
GArray *plan_outputs(const Job *job, GError **error);

/* In lower case and without the dot; empty if there is none. The caller frees it. */
char *extension_of(const char *path);

/* The paths of one product, NULL-terminated. The caller frees the array but not the strings. */
const char **plan_paths(const GArray *targets, Product product);

/* Whether a report goes to standard output. */
bool plan_prints(const Job *job);

OutputSettings plan_output_settings(const Job *job);

/* Whether one of the outputs is made on all cores. */
bool plan_fills_cores(const Job *job);

/* By the name "-", or as a program does that is given no input. */
bool plan_may_read_standard_input(const Job *job);

/* Fails if two outputs of the jobs are one file, or if standard input would be read twice, as it
 * is when the jobs are `repeated`. */
bool plan_check_together(const GPtrArray *jobs, bool repeated, GError **error);
