#pragma GCC visibility push(default)
#include "yacv/yacv.h"
#pragma GCC visibility pop

#include "job/delivery.h"
#include "parse/parse.h"

#include <string.h>

struct YacvGrammar {
    Job *job;
    Grammar *grammar;
};

struct YacvParse {
    Job *job;
    Facts *facts;
    char *rejection;
};

static void hand_over(const GError *failure, char **error)
{
    if (error && failure)
        *error = strdup(failure->message);
}

typedef enum { CALL_LOAD, CALL_PARSE, CALL_RENDER } Call;

static const struct {
    const char *name;
    OptionId argument;
} CALLS[] = {
    {"yacv_grammar_load", OPTION_GRAMMAR},
    {"yacv_parse", OPTION_INPUT},
    {"yacv_render", OPTION_OUTPUT},
};

/* After this call an option would come too late. */
static Call last_call_for(OptionId id)
{
    if (id == OPTION_GRAMMAR || id == OPTION_NOTATION || id == OPTION_NUMBERING)
        return CALL_LOAD;
    return id == OPTION_ALGORITHM || (option_get(id)->trait & TRAIT_INPUT) ? CALL_PARSE
                                                                           : CALL_RENDER;
}

static bool set_option(Job *job, OptionId id, const char *value, GError **error)
{
    g_autofree char *text = g_strconcat(option_get(id)->name, ": ", value, NULL);
    g_autoptr(Source) source = source_new("<options>", text);
    return job_set(job, setting_new(id, NULL, value, source, source_whole(source)), error);
}

static bool set_options(Job *job, Call call, const char *const *options, GError **error)
{
    for (; options && *options; options += 2) {
        OptionId id = option_find(options[0]);
        if (id == OPTION_COUNT)
            return fail(error, "unknown option '%s'", options[0]);
        if (!options[1])
            return fail(error, "'%s' needs a value", options[0]);
        if (last_call_for(id) < call)
            return fail(error, "'%s' is an option of %s()", options[0],
                        CALLS[last_call_for(id)].name);
        if (!set_option(job, id, options[1], error))
            return false;
    }
    return true;
}

/* The job of the call before, if there was one, with this call's argument and options. */
static Job *extend_job(const Job *base, Call call, const char *argument, const char *const *options,
                       GError **error)
{
    g_autoptr(Job) job = job_new();
    if (base && !job_set_all(job, base->settings, true, error))
        return NULL;
    if (!set_options(job, call, options, error) ||
        !set_option(job, CALLS[call].argument, argument, error))
        return NULL;
    return g_steal_pointer(&job);
}

YacvGrammar *yacv_grammar_load(const char *path, const char *const *options, char **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(Job) job = extend_job(NULL, CALL_LOAD, path, options, &failure);
    Grammar *read = job ? facts_read_grammar(job, NULL, &failure) : NULL;
    hand_over(failure, error);
    if (!read)
        return NULL;
    YacvGrammar *grammar = g_new(YacvGrammar, 1);
    *grammar = (YacvGrammar){g_steal_pointer(&job), read};
    return grammar;
}

void yacv_grammar_free(YacvGrammar *grammar)
{
    if (!grammar)
        return;
    grammar_free(grammar->grammar);
    job_free(grammar->job);
    g_free(grammar);
}

YacvParse *yacv_parse(const YacvGrammar *grammar, const char *input, const char *const *options,
                      char **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(Job) job = extend_job(grammar->job, CALL_PARSE, input, options, &failure);
    Facts *facts = NULL;
    if (job) {
        job->command = command_get(COMMAND_PARSE);
        facts = facts_new(job, grammar->grammar, NULL, &failure);
    }
    hand_over(failure, error);
    if (!facts)
        return NULL;
    YacvParse *parse = g_new(YacvParse, 1);
    *parse = (YacvParse){.job = g_steal_pointer(&job), .facts = facts};
    if (trace_is_rejection(facts->trace))
        parse->rejection = parse_explain_rejection(facts->trace);
    else if (facts->translation && !translation_check(facts->translation, &failure))
        parse->rejection = g_strdup(failure->message);
    return parse;
}

void yacv_parse_free(YacvParse *parse)
{
    if (!parse)
        return;
    g_free(parse->rejection);
    facts_free(parse->facts);
    job_free(parse->job);
    g_free(parse);
}

const char *yacv_parse_rejection(const YacvParse *parse)
{
    return parse->rejection;
}

int yacv_parse_step_count(const YacvParse *parse)
{
    return parse->facts->trace->step_count;
}

YacvStep yacv_parse_step(const YacvParse *parse, int step)
{
    const Trace *trace = parse->facts->trace;
    if (step < 0 || step >= trace->step_count)
        return (YacvStep){0};
    const Step *taken = &trace->steps[step];
    NodeId node = trace_node_in_tree(trace, step);
    return (YacvStep){action_key(taken->action), taken->rule, node, taken->lookahead};
}

int yacv_parse_root(const YacvParse *parse)
{
    return parse->facts->tree->root;
}

YacvNode yacv_parse_node(const YacvParse *parse, int node)
{
    const Trace *trace = parse->facts->tree;
    if (node < 0 || node >= trace->node_count)
        return (YacvNode){0};
    const Node *found = &trace->nodes[node];
    return (YacvNode){
        .symbol = trace->grammar->symbols[found->symbol].name,
        .rule = found->rule,
        .token = found->token,
        .children = found->child_count > 0 ? trace_children(trace, node) : NULL,
        .child_count = found->child_count,
    };
}

YacvToken yacv_parse_token(const YacvParse *parse, int token)
{
    const Tokens *tokens = parse->facts->tokens;
    if (token < 0 || token > tokens->count)
        return (YacvToken){0};
    Token found = tokens->items[token];
    return (YacvToken){
        .symbol = parse->facts->grammar->symbols[found.symbol].name,
        .text = tokens->source->text + found.span.offset,
        .length = (int)found.span.length,
    };
}

static bool render(const Job *job, const Facts *facts, GError **error)
{
    g_autoptr(GHashTable) inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    job_list_inputs(job, inputs);
    g_autoptr(Staging) staging = staging_new();
    protect_inputs(staging, inputs);
    g_autoptr(Delivery) delivery = delivery_new(job, staging, NULL, error);
    return delivery && delivery_prepare(delivery, facts, NULL, error) &&
           delivery_write(delivery, NULL, NULL, error) && staging_commit(staging, error);
}

bool yacv_render(const YacvParse *parse, const char *path, const char *const *options, char **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(Job) job = extend_job(parse->job, CALL_RENDER, path, options, &failure);
    bool rendered = job && render(job, parse->facts, &failure);
    hand_over(failure, error);
    return rendered;
}
