#include "support/stories.h"

#include "lexer/lexer.h"
#include "parse/descent.h"
#include "parse/glr.h"
#include "story/glr/story.h"
#include "trace/trees.h"

Telling *telling_new(const Grammar *grammar, Commission commission)
{
    g_autoptr(GError) error = NULL;
    Telling *telling = g_new0(Telling, 1);
    telling->analysis = analysis_new(grammar, commission.method, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(Lexer) lexer = lexer_new(grammar, (LexerOptions){0}, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(Source) input = source_new("input", commission.input);
    telling->tokens = lexer_scan(lexer, input, &error);
    g_assert_no_error(error);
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
