#include "story/glr/wording.h"

#include "story/glr/gallery.h"
#include "story/parse/writer.h"
#include "story/tree/shot.h"
#include "trace/log.h"

enum { MOST_ACTIONS_NAMED = 5, LONGEST_TEXT_EMS = 12 };

static void add_action(Phrase *phrase, const Narration *narration, Action action)
{
    const Theme *theme = narration->gauge.theme;
    g_autofree char *text = action.target == NO_STATE && action.kind == ACTION_SHIFT
                                ? wording_plain(theme, "glr-a-shift", NULL)
                                : cell_text((Cell){.action = action});
    phrase_add(phrase, text, SYMBOL_BOLD, action_color(theme, narration->rule_colors, action));
}

/* "r1 and s4", in the order in which the top takes them. */
static Phrase *actions_phrase(const Writer *writer, const Lives *lives, StepId first)
{
    const Narration *narration = writer->narration;
    Phrase *phrase = phrase_new();
    int count = 0;
    for (StepId step = first; step != NO_STEP; step = lives->next_action[step], count++) {
        if (count == MOST_ACTIONS_NAMED) {
            phrase_add_wording(phrase, writer->theme, "glr-and-more", PROSE,
                               writer->theme->colors.muted, NULL);
            break;
        }
        if (count > 0)
            phrase_add_wording(phrase, writer->theme,
                               lives->next_action[step] == NO_STEP ? "glr-and" : "comma", PROSE,
                               writer->theme->colors.muted, NULL);
        add_action(phrase, narration, gss_action(narration->trace, step));
    }
    return phrase;
}

/* Adds a sentence that may name the top that acts, as "State 7" or, in a log without states, by its
 * symbol. */
static void say_of_top(Writer *writer, const char *key, Filler own)
{
    StateId state = narration_entry(writer->narration, writer->moment->before)->state;
    g_autoptr(Phrase) top = phrase_muted(
        writer->theme, state == NO_STATE ? "glr-top" : "glr-top-state",
        (Filler[]){{"state", .number = state}, writer_symbol(writer, "top", writer->top), {0}});
    writer_reason(writer, key, (Filler[]){{"stack", .phrase = top}, own, {0}});
}

/* Adds a sentence that may name the step's node by its symbol and its text. */
static void say_of_node(Writer *writer, const char *key, Filler own)
{
    const Narration *narration = writer->narration;
    const PackedNode *node = &narration->trace->packed->nodes[writer->moment->node];
    g_autofree char *text =
        node->first == node->end
            ? g_strdup("ε")
            : tokens_fold_text(narration, node->first, node->end, LONGEST_TEXT_EMS);
    writer_reason(
        writer, key,
        (Filler[]){writer_symbol(writer, "symbol", grammar_label(narration->grammar, node->symbol)),
                   writer_symbol(writer, "text", text),
                   own,
                   {0}});
}

static void lead_headline(Writer *writer, const char *key)
{
    g_autoptr(Phrase) move = writer->wording.headline;
    writer->wording.headline = phrase_new();
    writer_headline(writer, key, writer->theme->colors.lookahead.text,
                    (Filler[]){{"move", .phrase = move}, {0}});
}

static void explain_split(Writer *writer, const Lives *lives, Events events)
{
    g_autoptr(Phrase) actions = actions_phrase(writer, lives, events.split);
    if (writer->moment->by_log) {
        writer_reason(
            writer, events.split == writer->moment->last ? "log-split-reason" : "log-branch-reason",
            (Filler[]){{"actions", .phrase = actions}, {0}});
        return;
    }
    phrase_free(writer->wording.reason);
    writer->wording.reason = phrase_new();
    say_of_top(writer,
               events.split == writer->moment->last ? "glr-split-reason"
               : events.repeats                     ? "glr-split-again-reason"
                                                    : "glr-split-later-reason",
               (Filler){"actions", .phrase = actions});
}

static void explain_packing(Writer *writer)
{
    const Trace *trace = writer->narration->trace;
    const Moment *moment = writer->moment;
    int count = packed_reading_count(trace->packed, moment->node, moment->last);
    say_of_node(writer, "glr-pack-reason", (Filler){"count", .number = count});
    Span merger = trace->grammar->rules[moment->rule].merger;
    if (merger.length == 0)
        return;
    g_autofree char *function = source_slice(trace->grammar->source, merger);
    writer_reason(writer, "glr-merger", (Filler[]){{"function", .text = function}, {0}});
}

static void write_move(Writer *writer, const Lives *lives)
{
    const Trace *trace = writer->narration->trace;
    const Moment *moment = writer->moment;
    Events events = lives_events(lives, trace, moment->last);
    if (events.split != NO_STEP)
        explain_split(writer, lives, events);
    if (events.packs)
        explain_packing(writer);
    else if (events.merges)
        writer_reason(writer, "glr-merge-reason", NULL);
    else if (events.shares)
        say_of_node(writer, "glr-share-reason", (Filler){0});
    else if (events.repeats && events.split == NO_STEP)
        writer_reason(writer, "glr-path-reason", NULL);

    if (events.packs || events.merges || events.split == moment->last)
        lead_headline(writer, events.packs    ? "glr-pack"
                              : events.merges ? "glr-merge"
                                              : "glr-split");
}

static void write_preference(Writer *writer)
{
    const Narration *narration = writer->narration;
    RuleId rule = narration->trace->steps[writer->moment->last].rule;
    writer_rule_headline(writer, "glr-prefer");
    say_of_node(writer, "glr-prefer-reason",
                (Filler){"rank", .number = narration->grammar->rules[rule].dynamic_precedence});
}

static void write_death(Writer *writer)
{
    writer_headline(writer, "glr-die", writer->theme->colors.error.text, NULL);
    bool is_barred =
        writer->narration->trace->steps[writer->moment->last].settlement != SETTLED_NOTHING;
    say_of_top(writer, writer->moment->by_log ? "log-die-reason" : "glr-die-reason", (Filler){0});
    if (is_barred)
        writer_reason(writer, "non-associative", NULL);
}

static void write_count(Writer *writer)
{
    const char *trees = writer->narration->trace->trees;
    g_autofree char *count = tree_count_text(writer->theme, trees);
    writer_reason(writer, g_str_equal(trees, "1") ? "glr-one-tree" : "glr-trees",
                  (Filler[]){writer_symbol(writer, "count", count), {0}});
}

Wording glr_wording(const Narration *narration, const Lives *lives, const Moment *moment)
{
    /* No conflict is settled here, so the cell is told as if it held only the action taken. */
    Moment plain = *moment;
    if (!moment->is_opening && moment->cell.settlement == SETTLED_BY_DEFAULT)
        plain.cell = (Cell){0};
    bool is_move = moment->action == ACTION_SHIFT || moment->action == ACTION_REDUCE;
    if (is_move || moment->action == ACTION_ACCEPT)
        plain.cell.action = gss_action(narration->trace, moment->last);
    g_autofree char *cell = cell_text((Cell){.action = plain.cell.action});
    Writer writer = writer_start(narration, &plain, cell);
    if (moment->is_opening && !trace_is_foreign(narration->trace)) {
        writer_headline(&writer, "glr-opening", writer.theme->colors.text, NULL);
        writer_reason(&writer, "glr-opening-reason", NULL);
    } else if (moment->action == ACTION_DIE) {
        write_death(&writer);
    } else if (moment->action == ACTION_PREFER) {
        write_preference(&writer);
    } else {
        wording_clear(&writer.wording);
        writer.wording = parse_wording(narration, &plain);
    }
    if (is_move)
        write_move(&writer, lives);
    else if (moment->action == ACTION_ACCEPT)
        write_count(&writer);
    return writer.wording;
}
