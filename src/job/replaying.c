#include "job/replaying.h"

#include "base/limits.h"
#include "job/parsing.h"
#include "job/reading.h"

Replay *replaying_open(Facts *facts, const Job *job, GError **error)
{
    const Setting *path = job->latest[OPTION_LOG];
    g_autoptr(Source) log = source_load_output(path->text, LIMIT_LOG_BYTES, error);
    ReplayOptions wishes = {job->parse, job->latest[OPTION_NTH] ? job->nth : 0, job_has_input(job)};
    g_autoptr(Replay) replay = log ? replay_open(log, wishes, error) : NULL;
    if (!log)
        setting_blame(error, path);
    if (!replay)
        return NULL;
    ReadOptions options = replay_read_options(replay, reading_options(job));
    facts->log_grammar = grammar_read(facts->grammar->source, options, NULL, error);
    facts->grammar = facts->log_grammar;
    return facts->grammar ? g_steal_pointer(&replay) : NULL;
}

/* The logged parser has settled these. */
static void warn_of_idle_options(const Facts *facts, const Job *job, Notes *notes)
{
    const Setting *idle[] = {
        job->latest[OPTION_RECOVER],
        job->numbering != facts->grammar->numbering ? job->latest[OPTION_NUMBERING] : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(idle); i++) {
        if (idle[i] && !idle[i]->shared)
            warn_at(notes, idle[i]->source, idle[i]->span, "'%s' has no effect on this log",
                    option_get(idle[i]->option)->name);
    }
}

bool replaying_run(Facts *facts, const Replay *replay, const Job *job, Notes *notes, GError **error)
{
    warn_of_idle_options(facts, job, notes);
    g_autoptr(Tokens) scanned = g_steal_pointer(&facts->tokens);
    facts->log_analysis = replay_analyse(replay, facts->grammar, error);
    if (facts->log_analysis)
        facts->trace =
            replay_run(replay, facts->log_analysis, scanned, &facts->tokens, notes, error);
    if (!facts->trace)
        return false;
    facts->tree = facts->trace;
    if (facts->trace->chart)
        return true;
    if (trace_follows_table(facts->trace))
        facts->analysis = g_steal_pointer(&facts->log_analysis);
    return parsing_pick_tree(facts, job, replay_nth(replay), error);
}
