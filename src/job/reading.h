/* Finds and reads a job's grammar. */
#pragma once

#include "grammar/read.h"
#include "job/job.h"

/* The file that the setting names, or else the shipped grammar. */
Source *reading_load(const Setting *setting, GError **error);

ReadOptions reading_options(const Job *job);
Grammar *reading_grammar(const Job *job, Notes *notes, GError **error);
