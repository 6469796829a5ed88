/* Reads a job's log in place of running a parser. */
#pragma once

#include "job/facts.h"
#include "replay/replay.h"

/* Opens the log, and gives the facts the grammar as that log numbers it. */
Replay *replaying_open(Facts *facts, const Job *job, GError **error);

/* Fills in the tokens, the trace and the tree; and the analysis if the log follows it. The facts
 * may have the tokens of the input already. */
bool replaying_run(Facts *facts, const Replay *replay, const Job *job, Notes *notes,
                   GError **error);
