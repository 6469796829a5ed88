#include "replay/replays.h"

#include "report/report.h"
#include "scene/guide.h"
#include "scene/theme.h"
#include "story/glr/story.h"
#include "story/parse/story.h"
#include "support/floors.h"
#include "support/program.h"
#include "support/runs.h"
#include "support/stories.h"
#include "trace/trees.h"

Replayed *replayed_try(Order order)
{
    Replayed *self = g_new0(Replayed, 1);
    self->notes = notes_new();
    g_autoptr(Source) log = source_new("log", order.log);
    g_autoptr(Replay) replay =
        replay_open(log, (ReplayOptions){order.parse, 0, order.input != NULL}, &self->error);
    if (!replay)
        return self;
    g_autoptr(Source) source = source_new("grammar", order.grammar);
    self->grammar =
        grammar_read(source, replay_read_options(replay, (ReadOptions){0}), NULL, &self->error);
    g_assert_no_error(self->error);
    self->analysis = replay_analyse(replay, self->grammar, &self->error);
    g_assert_no_error(self->error);
    g_autoptr(Tokens) scanned = order.input ? tokens_from_text(self->grammar, order.input) : NULL;
    Trace *trace = self->trace =
        replay_run(replay, self->analysis, scanned, &self->tokens, self->notes, &self->error);
    if (trace && trace->graph)
        trace->tree = trees_pick(trace, NULL, replay_nth(replay), NULL);
    return self;
}

Replayed *replayed_new(Order order)
{
    Replayed *self = replayed_try(order);
    g_assert_no_error(self->error);
    return self;
}

void replayed_free(Replayed *replayed)
{
    trace_free(replayed->trace);
    tokens_free(replayed->tokens);
    analysis_free(replayed->analysis);
    grammar_free(replayed->grammar);
    g_clear_error(&replayed->error);
    g_ptr_array_unref(replayed->notes);
    g_free(replayed);
}

void assert_log_refused(Order order, const char *words)
{
    g_autoptr(Replayed) replayed = replayed_try(order);
    g_assert_null(replayed->trace);
    assert_contains(replayed->error->message, words);
}

const char *tree_text(const Trace *trace)
{
    trace = trace_tree(trace);
    g_assert_cmpint(trace->root, !=, NO_NODE);
    GString *text = g_string_new(NULL);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(NodeId));
    g_array_append_val(pending, trace->root);
    while (pending->len > 0) {
        NodeId id = g_array_index(pending, NodeId, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        if (id == NO_NODE) {
            g_string_append_c(text, ']');
            continue;
        }
        const Node *node = &trace->nodes[id];
        g_string_append_printf(text, "%s%s%s", text->len ? " " : "",
                               node->rule == NO_RULE ? "" : "[",
                               trace->grammar->symbols[node->symbol].name);
        if (node->rule != NO_RULE)
            g_array_append_vals(pending, &(NodeId){NO_NODE}, 1);
        for (int i = node->child_count - 1; i >= 0; i--)
            g_array_append_vals(pending, trace_children(trace, id) + i, 1);
    }
    return keep_string(text);
}

const char *moves_text(const Trace *trace)
{
    GString *text = g_string_new(NULL);
    for (const Step *step = trace->steps; step < trace->steps + trace->step_count; step++)
        g_string_append_printf(
            text, "%s%s", text->len ? " " : "",
            step->action == ACTION_REDUCE
                ? grammar_label(trace->grammar, trace->grammar->rules[step->rule].lhs)
                : action_key(step->action));
    return keep_string(text);
}

const char *trace_json(const Trace *trace)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    report_parse((Report){.stream = stream, .format = REPORT_JSON}, trace);
    g_assert_cmpint(fclose(stream), ==, 0);
    g_test_queue_free(text);
    return text;
}

void assert_round_trip(const char *grammar, const Trace *trace)
{
    const char *written = trace_json(trace);
    g_autoptr(Replayed) again = replayed_new((Order){grammar, .log = written});
    g_assert_cmpstr(trace_json(again->trace), ==, written);
    g_assert_cmpint(trace_follows_table(again->trace), ==, trace_follows_table(trace));
    g_assert_cmpint(trace_is_foreign(again->trace), ==, trace_is_foreign(trace));
}

static Story *story_of(const Replayed *replayed)
{
    g_autoptr(GError) error = NULL;
    Direction direction = direction_in("light");
    const Trace *trace = replayed->trace;
    const Analysis *analysis = trace_follows_table(trace) ? replayed->analysis : NULL;
    Story *story = (trace->graph ? glr_story_new : parse_story_new)(trace, analysis, &direction,
                                                                    (ParseView){0}, &error);
    g_assert_no_error(error);
    return story;
}

const char *outline_text(const Replayed *replayed)
{
    g_autoptr(Story) story = story_of(replayed);
    g_autoptr(GPtrArray) outlines = story_outlines(story);
    const Outline *outline = outlines->pdata[0];
    GString *text = g_string_new(outline->name);
    for (guint i = 0; i < outline->sections->len; i++) {
        const Section *section = &g_array_index(outline->sections, Section, i);
        g_string_append_printf(text, "\n%*s%s %d-%d", section->depth, "", section->title,
                               section->steps.first, section->steps.last);
    }
    return keep_string(text);
}

const char *checked_captions(const Replayed *replayed)
{
    g_autoptr(Story) story = story_of(replayed);
    GString *captions = g_string_new(NULL);
    for (int step = 0; step <= replayed->trace->step_count; step++) {
        g_assert_cmpstr((replayed->trace->graph ? graph_fault : resting_fault)(story, step, true),
                        ==, NULL);
        if (step > 0 && (g_test_slow() || step % 8 == 0))
            g_assert_cmpstr(motion_fault(story, step), ==, NULL);
        g_auto(Caption) caption = story_caption(story, step);
        g_string_append_printf(captions, "%s: %s\n", caption.headline, caption.reason);
    }
    assert_lacks(captions->str, "-1");
    return keep_string(captions);
}
