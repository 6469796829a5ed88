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

static Story *construction_story(const Job *job, const Facts *facts, const Direction *direction,
                                 GError **error)
{
    if (job->command->id == COMMAND_AUTOMATON)
        return automaton_story_new(facts->analysis, direction, error);
    if (job->command->id == COMMAND_TABLE)
        return table_story_new(facts->analysis, direction, error);
    return sets_story_new(facts->grammar, direction, error);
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
    if (facts->compilation) {
        pictures->story = compiling_story(facts, job, &direction, error);
        return pictures->story != NULL;
    }
    if (job->command->id == COMMAND_TOKENS) {
        pictures->story = tokens_story_new(facts->lexer, facts->grammar, facts->tokens->source,
                                           &direction, error);
        return pictures->story != NULL;
    }
    if (facts->comparison) {
        pictures->story = compare_story_new(facts->comparison, &direction,
                                            job->flags[OPTION_COLLAPSE_UNITS], error);
        return pictures->story != NULL;
    }
    if (facts->abstract_tree) {
        const AbstractTree *built = facts->was_built_by_actions ? facts->abstract_tree : NULL;
        pictures->story = melt_story_new(facts->tree, built, &direction, error);
        return pictures->story != NULL;
    }
    if (facts->check) {
        pictures->story = check_story_new(facts->check, &direction, error);
        return pictures->story != NULL;
    }
    if (facts->transformation) {
        pictures->story = transform_story_new(facts->transformation, &direction, error);
        return pictures->story != NULL;
    }
    if (command_has(job->command, TRAIT_CONSTRUCTION)) {
        pictures->story = construction_story(job, facts, &direction, error);
        return pictures->story != NULL;
    }
    ParseView view = view_of_parse(job, facts);
    if (!view.panels && job->command->id == COMMAND_TREE)
        view.panels = "tree";
    if (facts->trace->graph) {
        pictures->story = glr_story_new(facts->trace, facts->analysis, &direction, view, error);
        return pictures->story != NULL;
    }
    if (facts->trace->chart) {
        pictures->story = cyk_story_new(facts->trace, &direction, view, error);
        return pictures->story != NULL;
    }
    pictures->story = parse_story_new(facts->trace->ancestry ? facts->trace : facts->tree,
                                      facts->analysis, &direction, view, error);
    return pictures->story != NULL;
}

bool pictures_add_figure(Pictures *pictures, const Job *job, const Facts *facts, GError **error)
{
    if (!load_theme(pictures, job, error))
        return false;
    Direction direction = direction_of(job, pictures->theme);
    if (job->command->id == COMMAND_AUTOMATON)
        pictures->figure = automaton_figure_new(facts->analysis, &direction, error);
    else if (job->command->id == COMMAND_SETS)
        pictures->figure =
            sets_figure_new(facts->grammar, &direction, job->flags[OPTION_BLANK], error);
    else if (job->command->id == COMMAND_TABLE)
        pictures->figure =
            table_figure_new(facts->analysis, &direction, job->flags[OPTION_BLANK], error);
    else if (facts->comparison)
        pictures->figure = compare_figure_new(facts->comparison, &direction, error);
    else if (facts->compilation)
        pictures->figure = compiling_figure(facts, job, &direction, error);
    else if (facts->abstract_tree)
        pictures->figure =
            abstract_figure_new(facts->abstract_tree, facts->grammar, &direction, error);
    else if (facts->check)
        pictures->figure = check_figure_new(facts->check, &direction, error);
    else if (facts->transformation)
        pictures->figure = transform_figure_new(facts->transformation, &direction, error);
    else if (facts->trace->graph && job->command->id != COMMAND_TREE && !job->latest[OPTION_NTH] &&
             trees_count_value(facts->trace->trees) > 1)
        pictures->figure = forest_figure_new(facts->trace, &direction, error);
    else if (facts->trace->chart && job->command->id != COMMAND_TREE)
        pictures->figure = cyk_figure_new(facts->trace, &direction, error);
    else
        pictures->figure = tree_figure_new(facts->tree, facts->analysis, &direction,
                                           view_of_parse(job, facts), error);
    return pictures->figure != NULL;
}

void pictures_finish(Pictures *pictures)
{
    g_clear_pointer(&pictures->story, story_free);
    g_clear_pointer(&pictures->figure, story_free);
    g_clear_pointer(&pictures->theme, theme_free);
}
