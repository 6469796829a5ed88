#include "job/checks.h"

#include "job/plan.h"
#include "output/numbered.h"

/* Whether the option changes what goes into one output. */
static bool affects(OptionId id, const Target *target)
{
    const char *path = target->setting->text;
    g_autofree char *extension = extension_of(path);
    if (id == OPTION_FRAMES)
        return g_str_equal(extension, "png") && path_is_numbered(path);
    if (id == OPTION_STILLS)
        return g_str_equal(extension, "pptx");
    return option_get(id)->trait == TRAIT_STORY ? target->product == PRODUCT_STORY
                                                : target->product != PRODUCT_REPORT;
}

static bool tells_story(const GArray *targets)
{
    bool found = false;
    for (guint i = 0; i < targets->len; i++)
        found |= g_array_index(targets, Target, i).product == PRODUCT_STORY;
    return found;
}

static void note_idle_option(const Job *job, const Setting *setting, const GArray *targets,
                             Notes *notes)
{
    if (setting->option == OPTION_ALGORITHM && job->command->id == COMMAND_TRANSFORM &&
        (job->method == METHOD_CYK || method_is_top_down(job->method)))
        return;
    const Option *option = option_get(setting->option);
    bool affects_output = !option->pictures_only;
    for (guint i = 0; i < targets->len && !affects_output; i++)
        affects_output = affects(setting->option, &g_array_index(targets, Target, i));
    bool has_own_panels = setting->option == OPTION_PANELS && command_has(job->command, TRAIT_PAIR);
    if (has_own_panels || (option->trait && !command_has(job->command, option->trait)))
        warn_at(notes, setting->source, setting->span, "'%s' has no effect on '%s'", option->name,
                job->command->name);
    else if (job->flags[OPTION_AST] && command_has(job->command, TRAIT_ABSTRACT) &&
             (setting->option == OPTION_PANELS || setting->option == OPTION_COLLAPSE_UNITS))
        warn_at(notes, setting->source, setting->span, "'%s' has no effect on an abstract tree",
                option->name);
    else if (setting->option == OPTION_COLLAPSE_UNITS && job->method == METHOD_RD &&
             tells_story(targets))
        warn_at(notes, setting->source, setting->span,
                "'%s' leaves the story of recursive descent as it is, with a step for each call",
                option->name);
    else if (!affects_output)
        warn_at(notes, setting->source, setting->span, "'%s' has no effect on these outputs",
                option->name);
}

static bool check_method(const Job *job, GError **error)
{
    const Setting *given = job->latest[OPTION_ALGORITHM];
    bool has_two = job->second_method != METHOD_NONE;
    bool compares = command_has(job->command, TRAIT_PAIR);
    if (has_two && !compares && command_has(job->command, TRAIT_METHOD))
        return setting_fail(error, given, "'%s' takes one method; 'compare' takes two",
                            job->command->name);
    if (compares && !has_two && !job->latest[OPTION_SECOND_GRAMMAR])
        return setting_fail(error, given ? given : job->latest[OPTION_GRAMMAR],
                            "'compare' needs two methods, as in -a ll1,lalr1, or two grammars "
                            "and an input");
    if (compares && (job->method == METHOD_GLR || job->second_method == METHOD_GLR))
        return setting_fail(error, given,
                            "'compare' shows parsers with one stack, and GLR has many");
    if (compares && (job->method == METHOD_CYK || job->second_method == METHOD_CYK))
        return setting_fail(error, given,
                            "'compare' shows parsers with one stack, and CYK has none");
    if (job->method == METHOD_CYK && command_has(job->command, TRAIT_METHOD) &&
        !command_has(job->command, TRAIT_TRACE))
        return setting_fail(error, given,
                            "CYK fits every grammar, with no table or automaton; 'transform -a "
                            "cyk' shows the normal form that it uses");
    if (job->method == METHOD_RD && command_has(job->command, TRAIT_METHOD) &&
        !command_has(job->command, TRAIT_TRACE))
        return setting_fail(error, given,
                            "recursive descent has no table or automaton of its own; it backtracks "
                            "where -a ll1 has conflicts");
    return job->command->id != COMMAND_AUTOMATON || job->method != METHOD_LL1 ||
           setting_fail(error, job->latest[OPTION_ALGORITHM],
                        "LL(1) has no automaton; choose an LR method");
}

static bool check_verdict(const Job *job, GError **error)
{
    if (!job->flags[OPTION_VERDICT])
        return true;
    if (!command_has(job->command, TRAIT_TRACE))
        return setting_fail(error, job->latest[OPTION_VERDICT], "'%s' has no verdict to print",
                            job->command->name);
    return !job->latest[OPTION_FORMAT] ||
           setting_fail(error, job->latest[OPTION_FORMAT],
                        "--verdict prints one word and no report; -o writes one to a file");
}

bool check_options(const Job *job, const GArray *targets, Notes *notes, GError **error)
{
    if (!check_method(job, error) || !check_verdict(job, error))
        return false;
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Setting *setting = job->latest[id];
        if (setting && !setting->shared && (job->flags[id] || option_get(id)->kind != VALUE_FLAG))
            note_idle_option(job, setting, targets, notes);
    }
    return true;
}
