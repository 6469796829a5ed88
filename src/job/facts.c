#include "job/facts.h"

#include "job/comparing.h"
#include "job/compiling.h"
#include "job/parsing.h"
#include "job/reading.h"
#include "job/replaying.h"
#include "job/scanning.h"
#include "parse/parse.h"
#include "trace/log.h"
#include "translate/built_tree.h"
#include "translate/melt/melt.h"

static void translate(Facts *facts, const Job *job, TranslationOptions actions, Notes *notes)
{
    /* A real parser has run the actions itself, and its log says what they gave. */
    bool is_logged =
        trace_is_foreign(facts->trace) || (facts->trace->log && facts->trace->log->values);
    if (job->values == VALUES_OFF || is_logged || command_has(job->command, TRAIT_PAIR))
        return;
    facts->translation = translation_new(facts->tree, actions);
    if (job->values != VALUES_ON || job->latest[OPTION_VALUES]->shared)
        return;
    Value value = facts->translation ? value_unwrap(facts->translation->value) : (Value){0};
    if (!facts->translation)
        note(notes, "%s has no actions that could give values", facts->grammar->source->name);
    else if (value.sort == SORT_UNKNOWN && value.cause.length)
        warn_at(notes, facts->grammar->source, value.cause,
                "the value is unknown, since this cannot be evaluated");
}

static bool make_abstract_tree(Facts *facts, GError **error)
{
    if (facts->translation && !built_tree_find(facts->translation, &facts->abstract_tree, error))
        return false;
    facts->was_built_by_actions = facts->abstract_tree != NULL;
    if (!facts->abstract_tree)
        facts->abstract_tree = melt_fully(facts->tree);
    return true;
}

static bool trace_input(Facts *facts, const Job *job, Texts *texts, Notes *notes, GError **error)
{
    g_autoptr(Replay) replay = NULL;
    if (command_has(job->command, TRAIT_LOG)) {
        replay = replaying_open(facts, job, error);
        if (!replay)
            return false;
    }
    if (!scanning_run(facts, job, texts, notes, error))
        return false;
    TranslationOptions actions = {texts->flex_file, facts->lexer};
    if (replay ? !replaying_run(facts, replay, job, notes, error)
               : !parsing_run(facts, job, actions, notes, error))
        return false;
    translate(facts, job, actions, notes);
    return !command_has(job->command, TRAIT_ABSTRACT) || !job->flags[OPTION_AST] ||
           make_abstract_tree(facts, error);
}

static bool gather(Facts *facts, const Job *job, Texts *texts, Notes *notes, GError **error)
{
    const Grammar *grammar = facts->grammar;
    switch (job->command->id) {
    case COMMAND_TOKENS:
        return scanning_run(facts, job, texts, notes, error);
    case COMMAND_SETS:
        return true;
    case COMMAND_AUTOMATON:
    case COMMAND_TABLE:
        facts->analysis = analysis_new(grammar, job->method, notes, error);
        return facts->analysis != NULL;
    case COMMAND_TRANSFORM:
        facts->transformation = transformation_new(
            grammar, job->method == METHOD_CYK ? GOAL_CHOMSKY : GOAL_TOP_DOWN, error);
        return facts->transformation != NULL;
    case COMMAND_CHECK: {
        ReadOptions options = reading_options(job);
        options.method = analysis_table_method(grammar, options.method);
        facts->check = check_new(grammar, options, error);
        return facts->check != NULL;
    }
    default:
        return trace_input(facts, job, texts, notes, error);
    }
}

Facts *facts_of_one_parser(const Job *job, const Grammar *grammar, Texts *texts, Notes *notes,
                           GError **error)
{
    g_autoptr(Facts) facts = g_new0(Facts, 1);
    facts->grammar = grammar;
    return gather(facts, job, texts, notes, error) ? g_steal_pointer(&facts) : NULL;
}

static bool can_recover(const Facts *facts)
{
    return facts && facts->analysis && !facts->trace->ancestry &&
           parse_can_recover(facts->analysis);
}

static bool check_recovery(const Facts *facts, const Job *job, GError **error)
{
    const Setting *wish = job->latest[OPTION_RECOVER];
    if (!facts->trace || !job->flags[OPTION_RECOVER] || wish->shared)
        return true;
    if (facts->trace->graph)
        return setting_fail(
            error, wish, "GLR stops at the first error; -a lalr1 recovers by Yacc's `error` rules");
    return facts->log_grammar || can_recover(facts) || can_recover(facts->second) ||
           setting_fail(error, wish,
                        "%s cannot recover here: panic mode needs -a ll1, and the LR methods need "
                        "rules with Yacc's `error`",
                        method_title(facts->trace->method));
}

Facts *facts_of_grammar(const Job *job, const Grammar *grammar, Notes *notes, GError **error)
{
    g_auto(Texts) texts = {0};
    g_autoptr(Facts) facts = command_has(job->command, TRAIT_PAIR)
                                 ? comparing_facts(job, grammar, &texts, notes, error)
                                 : facts_of_one_parser(job, grammar, &texts, notes, error);
    return facts && check_recovery(facts, job, error) ? g_steal_pointer(&facts) : NULL;
}

Facts *facts_new(const Job *job, ProgramStreams streams, Notes *notes, GError **error)
{
    if (command_has(job->command, TRAIT_PROGRAM))
        return compiling_facts(job, streams, error);
    g_autoptr(Grammar) grammar = reading_grammar(job, notes, error);
    Facts *facts = grammar ? facts_of_grammar(job, grammar, notes, error) : NULL;
    if (facts)
        facts->own_grammar = g_steal_pointer(&grammar);
    return facts;
}

void facts_free(Facts *facts)
{
    if (!facts)
        return;
    vm_free(facts->vm);
    compilation_free(facts->compilation);
    comparison_free(facts->comparison);
    facts_free(facts->second);
    grammar_free(facts->second_grammar);
    transformation_free(facts->transformation);
    g_clear_pointer(&facts->check, check_free);
    abstract_tree_free(facts->abstract_tree);
    translation_free(facts->translation);
    g_clear_pointer(&facts->trace, trace_free);
    g_clear_pointer(&facts->analysis, analysis_free);
    g_clear_pointer(&facts->tokens, tokens_free);
    g_clear_pointer(&facts->lexer, lexer_free);
    analysis_free(facts->log_analysis);
    grammar_free(facts->log_grammar);
    grammar_free(facts->own_grammar);
    g_free(facts);
}
