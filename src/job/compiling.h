/* The facts and the pictures of `yacv compile`. */
#pragma once

#include "job/facts.h"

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
