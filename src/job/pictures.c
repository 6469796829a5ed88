#include "job/pictures.h"

#include "job/compiling.h"
#include "scene/theme.h"
#include "story/abstract/stories.h"
#include "story/check/story.h"
#include "story/compare/story.h"
#include "story/construction/automaton_figure.h"
#include "story/construction/stories.h"
#include "story/construction/table_figure.h"
#include "story/cyk/story.h"
#include "story/glr/story.h"
#include "story/parse/story.h"
#include "story/parse/tree_figure.h"
#include "story/tokens/story.h"
#include "story/transform/story.h"
#include "trace/trees.h"

static bool load_theme(Pictures *pictures, const Job *job, GError **error)
{
    if (pictures->theme)
        return true;
    const Setting *name = job->latest[OPTION_THEME];
    pictures->theme = theme_load(name ? name->text : "light", error);
    if (!pictures->theme)
        return setting_blame(error, name);
    if (job->colors->len > 0)
        theme_set_palette(pictures->theme, &g_array_index(job->colors, Color, 0),
                          (int)job->colors->len);
    return true;
}

/* What a figure shares with a story. */
static Direction direction_of(const Job *job, const Theme *theme)
{
    double shorter = MIN(job->width, job->height);
    Direction direction = direction_defaults(theme);
    direction.size =
        (Size){job->width * FRAME_UNITS / shorter, job->height * FRAME_UNITS / shorter};
    direction.title = job_text(job, OPTION_TITLE);
    return direction;
}

static ParseView view_of_parse(const Job *job, const Facts *facts)
{
    return (ParseView){job_text(job, OPTION_PANELS),
                       job->flags[OPTION_COLLAPSE_UNITS],
                       {facts->translation, job->values}};
}

static Story *parse_story(const Job *job, const Facts *facts, const Direction *direction,
                          GError **error)
{
    const Trace *trace = facts->trace;
    if (facts->abstract_tree)
        return melt_story_new(facts->tree,
                              facts->was_built_by_actions ? facts->abstract_tree : NULL, direction,
                              error);
    ParseView view = view_of_parse(job, facts);
    if (!view.panels && job->command->id == COMMAND_TREE)
        view.panels = "tree";
    if (trace->graph)
        return glr_story_new(trace, facts->analysis, direction, view, error);
    if (trace->chart)
        return cyk_story_new(trace, direction, view, error);
    return parse_story_new(trace->ancestry ? trace : facts->tree, facts->analysis, direction, view,
                           error);
}

static Story *story_of(const Job *job, const Facts *facts, const Direction *direction,
                       GError **error)
{
    switch (job->command->id) {
    case COMMAND_TOKENS:
        return tokens_story_new(facts->lexer, facts->grammar, facts->tokens->source, direction,
                                error);
    case COMMAND_SETS:
        return sets_story_new(facts->grammar, direction, error);
    case COMMAND_AUTOMATON:
        return automaton_story_new(facts->analysis, direction, error);
    case COMMAND_TABLE:
        return table_story_new(facts->analysis, direction, error);
    case COMMAND_CHECK:
        return check_story_new(facts->check, direction, error);
    case COMMAND_TRANSFORM:
        return transform_story_new(facts->transformation, direction, error);
    case COMMAND_COMPARE:
        return compare_story_new(facts->comparison, direction, job->flags[OPTION_COLLAPSE_UNITS],
                                 error);
    case COMMAND_COMPILE:
        return compiling_story(facts, job, direction, error);
    default:
        return parse_story(job, facts, direction, error);
    }
}

bool pictures_add_story(Pictures *pictures, const Job *job, const Facts *facts, GError **error)
{
    if (!load_theme(pictures, job, error))
        return false;
    Direction direction = direction_of(job, pictures->theme);
    direction.steps = job->steps;
    direction.speed = job->speed;
    direction.hold = job->hold;
    direction.edits = (const void *)job->edits->data;
    direction.edit_count = (int)job->edits->len;
    pictures->story = story_of(job, facts, &direction, error);
    return pictures->story != NULL;
}

static Story *parse_figure(const Job *job, const Facts *facts, const Direction *direction,
                           GError **error)
{
    const Trace *trace = facts->trace;
    bool wants_tree = job->command->id == COMMAND_TREE;
    if (facts->abstract_tree)
        return abstract_figure_new(facts->abstract_tree, facts->grammar, direction, error);
    if (trace->graph && !wants_tree && !job->latest[OPTION_NTH] &&
        trees_count_value(trace->trees) > 1)
        return forest_figure_new(trace, direction, error);
    if (trace->chart && !wants_tree)
        return cyk_figure_new(trace, direction, error);
    return tree_figure_new(facts->tree, facts->analysis, direction, view_of_parse(job, facts),
                           error);
}

static Story *figure_of(const Job *job, const Facts *facts, const Direction *direction,
                        GError **error)
{
    switch (job->command->id) {
    case COMMAND_SETS:
        return sets_figure_new(facts->grammar, direction, job->flags[OPTION_BLANK], error);
    case COMMAND_AUTOMATON:
        return automaton_figure_new(facts->analysis, direction, error);
    case COMMAND_TABLE:
        return table_figure_new(facts->analysis, direction, job->flags[OPTION_BLANK], error);
    case COMMAND_CHECK:
        return check_figure_new(facts->check, direction, error);
    case COMMAND_TRANSFORM:
        return transform_figure_new(facts->transformation, direction, error);
    case COMMAND_COMPARE:
        return compare_figure_new(facts->comparison, direction, error);
    case COMMAND_COMPILE:
        return compiling_figure(facts, job, direction, error);
    default:
        return parse_figure(job, facts, direction, error);
    }
}

bool pictures_add_figure(Pictures *pictures, const Job *job, const Facts *facts, GError **error)
{
    if (!load_theme(pictures, job, error))
        return false;
    Direction direction = direction_of(job, pictures->theme);
    pictures->figure = figure_of(job, facts, &direction, error);
    return pictures->figure != NULL;
}

void pictures_finish(Pictures *pictures)
{
    g_clear_pointer(&pictures->story, story_free);
    g_clear_pointer(&pictures->figure, story_free);
    g_clear_pointer(&pictures->theme, theme_free);
}
