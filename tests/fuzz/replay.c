/* The readers of logs, and all that is made of a trace that they accept. The seeds are logs of the
 * grammar below. With the variant "story", the pictures are made too. */
#include "fuzz/fuzz.h"

#include "replay/replay.h"
#include "report/report.h"
#include "scene/theme.h"
#include "story/glr/story.h"
#include "trace/trees.h"

static const char GRAMMAR[] = "%token NUM\n%%\n"
                              "list: | list item;\n"
                              "item: sum ';' | error ';' | '{' {} list '}';\n"
                              "sum: sum '+' sum %dprec 1 | term %dprec 2;\n"
                              "term: NUM;\n";

static void draw_all(const Trace *trace, const Analysis *analysis)
{
    const int most_steps = 40;
    if (trace->step_count > most_steps || trace->chart)
        return;
    g_autoptr(Theme) theme = theme_load("light", NULL);
    Direction direction = direction_defaults(theme);
    g_autoptr(Story) story = (trace->graph ? glr_story_new : parse_story_new)(
        trace, trace_follows_table(trace) ? analysis : NULL, &direction, (ParseView){0}, NULL);
    for (int step = 0; story && step <= story_range(story).last; step++)
        tween_free(story_still(story, step));
}

static void report_all(const Trace *trace)
{
    FILE *nowhere = fopen("/dev/null", "w");
    report_parse((Report){.stream = nowhere, .format = REPORT_JSON}, trace);
    report_parse((Report){.stream = nowhere, .format = REPORT_TEXT}, trace);
    report_tree((Report){.stream = nowhere, .format = REPORT_TEXT}, trace_tree(trace));
    g_assert_cmpint(fclose(nowhere), ==, 0);
}

void fuzz_source(Source *source, const char *variant)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Replay) replay = replay_open(source, (ReplayOptions){0}, &error);
    if (!replay)
        return;
    g_autoptr(Source) text = source_new("grammar", GRAMMAR);
    g_autoptr(Grammar) grammar =
        grammar_read(text, replay_read_options(replay, (ReadOptions){0}), NULL, NULL);
    g_autoptr(Analysis) analysis = replay_analyse(replay, grammar, NULL);
    g_autoptr(Tokens) tokens = NULL;
    g_autoptr(Trace) trace = replay_run(replay, analysis, NULL, &tokens, NULL, &error);
    if (!trace) {
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        return;
    }
    if (trace->graph)
        trace->tree = trees_pick(trace, NULL, 1, NULL);
    report_all(trace);
    if (variant)
        draw_all(trace, analysis);
}
