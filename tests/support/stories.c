#include "support/stories.h"

#include "parse/descent.h"
#include "parse/glr.h"
#include "story/glr/story.h"
#include "support/runs.h"
#include "support/texts.h"
#include "trace/trees.h"

const Size FRAME_SHAPES[] = {{1920, 1080}, {1440, 1080}, {1080, 1080}, {1080, 1920}};

const char *theme_in_turn(int turn)
{
    return theme_names()[turn % (int)g_strv_length((GStrv)theme_names())];
}

Direction direction_in(const char *theme_name)
{
    Theme *theme = theme_load(theme_name, NULL);
    g_assert_nonnull(theme);
    g_test_queue_destroy((GDestroyNotify)theme_free, theme);
    return direction_defaults(theme);
}

Telling *telling_new(const Grammar *grammar, Commission commission)
{
    g_autoptr(GError) error = NULL;
    Telling *telling = g_new0(Telling, 1);
    telling->analysis = analysis_new(grammar, commission.method, NULL, &error);
    g_assert_no_error(error);
    telling->tokens = tokens_from_text(grammar, commission.input);
    bool is_general = commission.method == METHOD_GLR;
    telling->trace =
        is_general ? glr_run(telling->analysis, telling->tokens, &error)
        : commission.method == METHOD_RD
            ? descent_run(telling->analysis, telling->tokens, &error)
            : parse_run_with(telling->analysis, telling->tokens, commission.recovery, NULL, &error);
    g_assert_no_error(error);
    if (is_general)
        telling->trace->tree = trees_pick(telling->trace, telling->analysis->automaton, 1, NULL);
    if (commission.translates)
        commission.view.values.translation = telling->translation =
            translation_new(trace_tree(telling->trace), (TranslationOptions){0});
    telling->theme = theme_load(commission.theme ? commission.theme : "light", &error);
    g_assert_no_error(error);

    telling->direction = direction_defaults(telling->theme);
    telling->direction.title = commission.title;
    if (commission.size.width > 0)
        telling->direction.size = commission.size;
    telling->story = (is_general ? glr_story_new : parse_story_new)(
        telling->trace, telling->analysis, &telling->direction, commission.view, &error);
    g_assert_no_error(error);
    return telling;
}

void telling_free(Telling *telling)
{
    if (!telling)
        return;
    story_free(telling->story);
    theme_free(telling->theme);
    translation_free(telling->translation);
    trace_free(telling->trace);
    tokens_free(telling->tokens);
    analysis_free(telling->analysis);
    g_free(telling);
}

char *story_texts(Story *story, int step)
{
    g_autoptr(Tween) still = story_still(story, step);
    Frame frame = tween_frame(still, 1);
    GString *texts = g_string_new("\n");
    for (int i = 0; i < frame.count; i++) {
        if (frame.marks[i].kind == MARK_TEXT)
            g_string_append_printf(texts, "%s\n", frame.marks[i].text.shaped->string);
    }
    return g_string_free(texts, FALSE);
}

bool story_shows(Story *story, int step, const char *lines)
{
    return strstr(keep(story_texts(story, step)), text_of("\n%s\n", lines)) != NULL;
}

void assert_shows(Story *story, int step, const char *part_of_texts)
{
    assert_contains(keep(story_texts(story, step)), part_of_texts);
}

void assert_caption(Story *story, int step, const char *headline, const char *part_of_reason)
{
    g_auto(Caption) caption = story_caption(story, step);
    g_assert_cmpstr(caption.headline, ==, headline);
    assert_contains(caption.reason, part_of_reason);
}

void assert_headlines(Story *story, const char *const *headlines, int count)
{
    g_assert_cmpint(story_range(story).last + 1, ==, count);
    for (int step = 0; step < count; step++)
        assert_caption(story, step, headlines[step], "");
}

int find_step(Story *story, const char *headline)
{
    for (int step = 0; step <= story_range(story).last; step++) {
        g_auto(Caption) caption = story_caption(story, step);
        if (g_str_equal(caption.headline, headline))
            return step;
    }
    g_error("no step says %s", headline);
}
