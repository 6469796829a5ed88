/* Chooses a job's parser and runs it. */
#pragma once

#include "job/facts.h"

/* From the grammar and the tokens, fills in the analysis, the trace and the tree. */
bool parsing_run(Facts *facts, const Job *job, TranslationOptions actions, Notes *notes,
                 GError **error);

/* Fills in the tree: number `number` of the trace's forest, if it has one. */
bool parsing_pick_tree(Facts *facts, const Job *job, uint64_t number, GError **error);
