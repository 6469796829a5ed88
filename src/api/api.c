#pragma GCC visibility push(default)
#include "yacv/yacv.h"
#pragma GCC visibility pop

#include "base/foreign.h"
#include "job/delivery.h"
#include "job/findings.h"
#include "job/reading.h"

#include <locale.h>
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

/* Graphviz and FFmpeg read and write by the thread's locale, which the host may have set. */
typedef locale_t HostLocale;

static HostLocale leave_host_locale(void)
{
    return uselocale(allocated(newlocale(LC_ALL_MASK, "C", NULL)));
}

static void restore_host_locale(HostLocale host)
{
    freelocale(uselocale(host));
}
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(HostLocale, restore_host_locale, NULL)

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
    const Option *option = option_get(id);
    if (id == OPTION_GRAMMAR || id == OPTION_NOTATION || id == OPTION_NUMBERING)
        return CALL_LOAD;
    bool shapes_parse = (option->trait & (TRAIT_INPUT | TRAIT_TRACE)) && !option->pictures_only;
    return id == OPTION_ALGORITHM || shapes_parse ? CALL_PARSE : CALL_RENDER;
}

static bool is_for_console(OptionId id)
{
    return id == OPTION_FORMAT || id == OPTION_VERDICT || id == OPTION_WATCH;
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
        if (is_for_console(id))
            return fail(error, "'%s' is an option of the program only", options[0]);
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
    g_auto(HostLocale) host = leave_host_locale();
    g_autoptr(GError) failure = NULL;
    g_autoptr(Job) job = extend_job(NULL, CALL_LOAD, path, options, &failure);
    Grammar *read = job ? reading_grammar(job, NULL, &failure) : NULL;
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

/* NULL if nothing was rejected. */
static char *explain_rejection(const Facts *facts)
{
    g_autoptr(GPtrArray) reasons = notes_new();
    findings_explain_rejection(facts, reasons);
    g_ptr_array_add(reasons, NULL);
    return reasons->len > 1 ? g_strjoinv("\n", (GStrv)reasons->pdata) : NULL;
}

YacvParse *yacv_parse(const YacvGrammar *grammar, const char *input, const char *const *options,
                      char **error)
{
    g_auto(HostLocale) host = leave_host_locale();
    g_autoptr(GError) failure = NULL;
    g_autoptr(Job) job = extend_job(grammar->job, CALL_PARSE, input, options, &failure);
    Facts *facts = NULL;
    if (job) {
        job->command = command_get(COMMAND_PARSE);
        facts = facts_of_grammar(job, grammar->grammar, NULL, &failure);
    }
    hand_over(failure, error);
    if (!facts)
        return NULL;
    YacvParse *parse = g_new(YacvParse, 1);
    *parse = (YacvParse){g_steal_pointer(&job), facts, explain_rejection(facts)};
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

static Staging *staging_for(const Job *job)
{
    g_autoptr(GHashTable) inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    job_list_inputs(job, inputs);
    Staging *staging = staging_new();
    protect_inputs(staging, inputs);
    return staging;
}

/* `known` serve if they are not NULL; else the job's facts are found, and left in `found`. */
static bool deliver(const Job *job, const Facts *known, Facts **found, GError **error)
{
    if (job_shortfall(job))
        return fail(error, "%s", job_shortfall(job));
    g_autoptr(Staging) staging = staging_for(job);
    g_autoptr(Delivery) delivery = delivery_new(job, staging, NULL, error);
    if (delivery && !known)
        known = *found = facts_new(job, (ProgramStreams){0}, NULL, error);
    return delivery && known && delivery_prepare(delivery, known, NULL, error) &&
           delivery_write(delivery, NULL, NULL, error) && staging_commit(staging, error);
}

/* Whether the facts of a parse are all that the job shows. */
static bool shows_parse(const Job *job)
{
    CommandId id = job->command->id;
    return id == COMMAND_PARSE || id == COMMAND_TOKENS || id == COMMAND_SETS ||
           (id == COMMAND_TREE && !job->flags[OPTION_AST]);
}

bool yacv_render(const YacvParse *parse, const char *path, const char *const *options, char **error)
{
    g_auto(HostLocale) host = leave_host_locale();
    g_autoptr(GError) failure = NULL;
    g_autoptr(Job) job = extend_job(parse->job, CALL_RENDER, path, options, &failure);
    g_autoptr(Facts) found = NULL;
    bool rendered = job && deliver(job, shows_parse(job) ? parse->facts : NULL, &found, &failure);
    hand_over(failure, error);
    return rendered;
}

YacvStatus yacv_run(const char *const *options, char **message)
{
    g_auto(HostLocale) host = leave_host_locale();
    g_autoptr(GError) failure = NULL;
    g_autoptr(Job) job = job_new();
    g_autoptr(Facts) facts = NULL;
    if (!set_options(job, CALL_LOAD, options, &failure) || !deliver(job, NULL, &facts, &failure)) {
        hand_over(failure, message);
        return YACV_FAILED;
    }
    g_autofree char *rejection = job->flags[OPTION_EXPECT_ERROR] ? NULL : explain_rejection(facts);
    if (rejection && message)
        *message = strdup(rejection);
    return rejection ? YACV_REJECTED : YACV_DONE;
}
