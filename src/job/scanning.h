/* Makes a job's lexer and runs it. */
#pragma once

#include "job/facts.h"

/* Each is read once, even for two parsers, since it may be standard input. It starts zeroed. */
struct Texts {
    Source *flex_file;
    Source *input;
};

void texts_clear(Texts *texts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Texts, texts_clear)

/* Fills in the lexer, and the tokens if the job has an input. */
bool scanning_run(Facts *facts, const Job *job, Texts *texts, Notes *notes, GError **error);
