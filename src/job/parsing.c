#include "job/parsing.h"

#include "parse/cyk.h"
#include "parse/descent.h"
#include "parse/glr.h"
#include "report/forest.h"
#include "trace/trees.h"
#include "translate/steered_parse.h"

static Recovery recovery_of(const Job *job)
{
    return !job->latest[OPTION_RECOVER] ? RECOVER_BY_ERROR_RULES
           : job->flags[OPTION_RECOVER] ? RECOVER_ALWAYS
                                        : RECOVER_NEVER;
}

/* A comparison is between parsers with one stack. */
static bool is_free_to_choose(const Job *job)
{
    return job->method == METHOD_NONE && !command_has(job->command, TRAIT_PAIR);
}

static Method choose_method(const Grammar *grammar, const Job *job, Notes *notes)
{
    if (!is_free_to_choose(job))
        return job->method;
    if (grammar->declares_glr)
        note(notes, "using GLR, as %%glr-parser asks");
    else if (job->nth > 1)
        note(notes, "using GLR, which finds every tree for --nth to choose from");
    else
        return METHOD_NONE;
    return METHOD_GLR;
}

/* A file for a parser generator is parsed as that generator would, right or wrong. */
static bool rescue_with_glr(Facts *facts, const Job *job, Notes *notes)
{
    if (!is_free_to_choose(job) || facts->grammar->declared_method != METHOD_NONE ||
        facts->trace->graph || facts->trace->outcome == OUTCOME_ACCEPTED ||
        facts->trace->loss.kind == LOSS_NO_SENTENCE ||
        table_conflicts(facts->analysis->table).cells == 0)
        return false;
    g_autoptr(Trace) general = glr_run(facts->analysis, facts->tokens, NULL);
    if (!general || general->outcome != OUTCOME_ACCEPTED)
        return false;
    note(notes, "using GLR, because %s settles a conflict in a way that would reject this sentence",
         method_title(facts->analysis->method));
    trace_free(facts->trace);
    facts->trace = g_steal_pointer(&general);
    return true;
}

/* Whether a second stack could have avoided any error after the first. */
static bool settles_between_errors(const Trace *trace)
{
    bool has_settled = false;
    for (StepId id = trace->errors[0].step; id < trace->step_count; id++) {
        const Step *step = &trace->steps[id];
        if (has_settled && (step->action == ACTION_ERROR || step->action == ACTION_DISCARD))
            return true;
        has_settled |= step->settlement == SETTLED_BY_DEFAULT;
    }
    return false;
}

/* Bison's GLR parsers recover on a single stack. The table's own parser stands in for that where
 * it fails at the same token, and owes no later error to a conflict. */
static void recover_on_one_stack(Facts *facts, const Job *job, TranslationOptions actions,
                                 Notes *notes)
{
    const Trace *general = facts->trace;
    if (!is_free_to_choose(job) || !general->graph || general->error_count == 0 ||
        !grammar_uses_error(facts->grammar) || recovery_of(job) == RECOVER_NEVER)
        return;
    g_autoptr(Trace) single =
        steered_parse(facts->analysis, facts->tokens, RECOVER_BY_ERROR_RULES, actions, notes, NULL);
    if (!single || single->error_count == 0 ||
        single->errors[0].token != general->errors[0].token || settles_between_errors(single))
        return;
    note(notes, "no stack gets past the first error, so %s recovers on one; -a glr stops there",
         method_title(single->method));
    trace_free(facts->trace);
    facts->trace = g_steal_pointer(&single);
}

static void announce_early_accept(const Trace *trace, Notes *notes)
{
    const Step *last = &trace->steps[trace->step_count - 1];
    if (last->remark == REMARK_ACCEPTED)
        note(notes, "an action calls YYACCEPT, which ends the parse after %d of %d tokens",
             last->lookahead, trace->tokens->count);
}

bool parsing_pick_tree(Facts *facts, const Job *job, uint64_t number, GError **error)
{
    Trace *trace = facts->trace;
    const Setting *nth = job->latest[OPTION_NTH];
    if (trace->packed) {
        trace->tree =
            trees_pick(trace, facts->analysis ? facts->analysis->automaton : NULL, number, error);
        if (!trace->tree)
            return setting_blame(error, nth);
    } else if (job->nth > 1) {
        return setting_fail(error, nth, "%s finds one tree only; -a glr finds them all",
                            method_title(trace->method));
    }
    facts->tree = trace_tree(trace);
    return true;
}

static void announce_ambiguity(const Trace *trace, const Job *job, Notes *notes)
{
    if (!trace->trees || trees_count_value(trace->trees) < 2 || job->command->id != COMMAND_TREE)
        return;
    g_autoptr(GString) count = g_string_new(NULL);
    append_tree_count(count, trace->trees);
    note(notes, "the input has %s; this is tree %" G_GUINT64_FORMAT ", and --nth picks another",
         count->str, trace_tree(trace)->nth);
}

/* CYK has no table, so there is no analysis. */
static bool run_cyk(Facts *facts, const Job *job, Notes *notes, GError **error)
{
    facts->tree = facts->trace = cyk_run(facts->grammar, facts->tokens, job->nth, error);
    if (facts->trace)
        cyk_announce(facts->trace, notes);
    return facts->trace != NULL;
}

bool parsing_run(Facts *facts, const Job *job, TranslationOptions actions, Notes *notes,
                 GError **error)
{
    if (job->method == METHOD_CYK)
        return run_cyk(facts, job, notes, error);
    Method method = choose_method(facts->grammar, job, notes);
    g_autoptr(GPtrArray) table_notes = notes_new();
    facts->analysis = analysis_new(facts->grammar, method, table_notes, error);
    if (facts->analysis) {
        parse_apply_fallbacks(facts->analysis, facts->tokens);
        facts->trace = method == METHOD_RD ? descent_run(facts->analysis, facts->tokens, error)
                       : method == METHOD_GLR
                           ? glr_run(facts->analysis, facts->tokens, error)
                           : steered_parse(facts->analysis, facts->tokens, recovery_of(job),
                                           actions, notes, error);
    }
    if (!facts->analysis || !facts->trace || !rescue_with_glr(facts, job, notes)) {
        for (guint i = 0; i < table_notes->len; i++)
            note(notes, "%s", (const char *)table_notes->pdata[i]);
    }
    if (!facts->trace)
        return false;
    if (job->nth <= 1)
        recover_on_one_stack(facts, job, actions, notes);
    if (!parsing_pick_tree(facts, job, job->nth, error))
        return false;
    announce_early_accept(facts->trace, notes);
    announce_ambiguity(facts->trace, job, notes);
    return true;
}
