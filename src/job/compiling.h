/* The facts and the pictures of `yacv compile`. */
#pragma once

#include "job/facts.h"

/* What a running program is connected to. */
typedef struct {
    FILE *input;   /* unless the job gives the input */
    FILE *output;  /* gets the output as it comes, which a text report there then leaves out */
    FILE *prompts; /* does so instead, if the program may wait for `input`; both may be NULL */
} ProgramStreams;

/* An error in the program still gives facts. */
Facts *compiling_facts(const Job *job, ProgramStreams streams, GError **error);

void compiling_report(const Facts *facts, const Job *job, Report report);
Story *compiling_story(const Facts *facts, const Job *job, const Direction *direction,
                       GError **error);

/* The abstract tree; for a program that has none, the story that ends on its error. */
Story *compiling_figure(const Facts *facts, const Job *job, const Direction *direction,
                        GError **error);

/* The program's error as a diagnostic, for the caller to free; or NULL. */
char *compiling_explain(const Facts *facts);
