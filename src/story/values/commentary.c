#include "story/values/commentary.h"

#include "base/limits.h"
#include "story/values/descent_record.h"
#include "story/values/worth.h"
#include "trace/log.h"

static const double LONGEST_TAG = 7;

typedef struct {
    Narration *narration;
    Commentary *commentary;
    const Trace *trace;
    bool *hidden; /* for each node: it is inside a collapsed chain */
    bool has_arrows;
} Planner;

static Tag *tag_at(const Commentary *commentary, int index)
{
    return index < 0 ? NULL : &g_array_index(commentary->tags, Tag, index);
}

const Tag *commentary_tag(const Commentary *commentary, NodeId node, TagSide side, int beat)
{
    const Tag *tag = commentary && node != NO_NODE
                         ? tag_at(commentary, commentary->nodes[node].latest[side])
                         : NULL;
    while (tag && tag->beat > beat)
        tag = tag_at(commentary, tag->earlier);
    return tag;
}

const Evaluation *commentary_evaluation(const Commentary *commentary, int beat)
{
    const int *before = commentary ? commentary->evaluations_before + beat : NULL;
    if (!before || before[0] == before[1])
        return NULL;
    return &g_array_index(commentary->translation->evaluations, Evaluation, before[0]);
}

bool commentary_is_fault(const Commentary *commentary, const Evaluation *evaluation)
{
    const Translation *translation = commentary->translation;
    return translation && translation->fault.kind != FAULT_NONE &&
           evaluation == &g_array_index(translation->evaluations, Evaluation,
                                        translation->evaluations->len - 1);
}

/* A term loses its inner parts first, and a record its braces. */
char *short_value_text(const Canvas *gauge, Value value, double ems)
{
    enum { MOST_BYTES = 48, MOST_DIGITS = 8 };
    value = value_unwrap(value);
    g_autofree char *text = value_text(value, MOST_BYTES);
    if (sort_is_real(value.sort) && strlen(text) > MOST_DIGITS) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        return g_strconcat("≈", g_ascii_formatd(digits, sizeof digits, "%.5g", value.real), NULL);
    }
    if (value.sort == SORT_RECORD) {
        text[strlen(text) - 1] = '\0';
        return canvas_shorten(gauge, text + 1, SYMBOL_BOLD, 2 * ems, CUT_END);
    }
    for (gsize bytes = MIN(strlen(text), MOST_BYTES) * 2 / 3;
         value.sort == SORT_TERM && bytes > 1 && canvas_measure(gauge, text, SYMBOL_BOLD) > ems;
         bytes = bytes * 2 / 3) {
        g_free(text);
        text = value_text(value, bytes);
    }
    return canvas_shorten(gauge, text, SYMBOL_BOLD, sort_is_number(value.sort) ? 2 * ems : ems,
                          CUT_END);
}

static int add_tag(Planner *planner, Tag tag)
{
    Commentary *commentary = planner->commentary;
    NodeTags *node = &commentary->nodes[tag.node];
    tag.text = g_string_chunk_insert_const(commentary->texts, tag.text);
    tag.ems = canvas_measure(&planner->narration->gauge, tag.text, SYMBOL_BOLD);
    tag.earlier = node->latest[tag.side];
    tag.flies_into = -1;
    node->ems[tag.side] = fmaxf(node->ems[tag.side], nextafterf((float)tag.ems, INFINITY));
    node->latest[tag.side] = (int)commentary->tags->len;
    g_array_append_val(commentary->tags, tag);
    return node->latest[tag.side];
}

static NodeId visible(const Planner *planner, NodeId node)
{
    while (planner->hidden[node])
        node = trace_children(planner->trace, node)[0];
    return node;
}

/* The tag that stood for a node's value before a beat. */
static const Tag *source_tag(const Planner *planner, NodeId node, int beat)
{
    const Tag *result = commentary_tag(planner->commentary, node, SIDE_RESULT, beat - 1);
    return result ? result : commentary_tag(planner->commentary, node, SIDE_INHERITED, beat - 1);
}

static const char *without_arrow(const Planner *planner, const Tag *tag)
{
    return planner->has_arrows && tag->kind != TAG_FAULT ? g_utf8_next_char(tag->text) : tag->text;
}

/* A value that is only handed on travels whole. Otherwise those that were read fly into it. */
static void link_sources(Planner *planner, const Evaluation *evaluation, int index)
{
    Commentary *commentary = planner->commentary;
    for (int i = 0; i < evaluation->source_count; i++) {
        Tag *tag = tag_at(commentary, index);
        NodeId node = visible(planner, evaluation->sources[i]);
        const Tag *source = source_tag(planner, node, tag->beat);
        bool is_token = planner->trace->nodes[node].rule == NO_RULE;
        if (!is_token && (!source || (node == tag->node && source->side == tag->side)))
            continue;
        if (evaluation->source_count == 1 &&
            (is_token ||
             g_str_equal(without_arrow(planner, source), without_arrow(planner, tag)))) {
            tag->copied = node;
        } else if (!is_token &&
                   source == tag_at(commentary, commentary->nodes[node].latest[source->side])) {
            Tag remnant = *source;
            remnant.beat = tag->beat;
            remnant.is_remnant = true;
            tag_at(commentary, commentary->nodes[node].latest[source->side])->flies_into = index;
            add_tag(planner, remnant);
        }
    }
}

/* NULL if the evaluation changes no tag. The caller frees it. */
static char *tag_text(const Planner *planner, const Evaluation *evaluation, TagSide side)
{
    const Commentary *commentary = planner->commentary;
    Value value = value_unwrap(evaluation->result);
    if (commentary_is_fault(commentary, evaluation))
        return g_strdup("!");
    if (value.sort == SORT_NONE || (value.sort == SORT_UNKNOWN && !commentary->shows_unknowns) ||
        (evaluation->keeps_first && (value.sort == SORT_TOKEN || !evaluation->is_copy)))
        return NULL;
    g_autofree char *text = short_value_text(&planner->narration->gauge, value, LONGEST_TAG);
    return g_strconcat(!planner->has_arrows ? "" : side == SIDE_INHERITED ? "↓" : "↑", text, NULL);
}

static bool tag_evaluation(Planner *planner, const Evaluation *evaluation, int beat)
{
    TagSide side = evaluation->target == evaluation->node ? SIDE_RESULT : SIDE_INHERITED;
    g_autofree char *text =
        planner->hidden[evaluation->target] ? NULL : tag_text(planner, evaluation, side);
    const Tag *old = commentary_tag(planner->commentary, evaluation->target, side, beat);
    if (!text || (old && g_str_equal(old->text, text)))
        return false;
    TagKind kind = commentary_is_fault(planner->commentary, evaluation) ? TAG_FAULT
                   : value_is_known(value_unwrap(evaluation->result))   ? TAG_PLAIN
                                                                        : TAG_UNKNOWN;
    link_sources(planner, evaluation,
                 add_tag(planner, (Tag){evaluation->target, side, kind, text, .beat = beat,
                                        .copied = NO_NODE}));
    return true;
}

/* The values of a log, and those of the tokens on a bottom-up stack. */
static void tag_steps(Planner *planner, Beat steps, int beat)
{
    const Translation *translation = planner->commentary->translation;
    const Canvas *gauge = &planner->narration->gauge;
    for (StepId step = steps.first; step <= steps.last; step++) {
        NodeId node = planner->trace->steps[step].node;
        if (node == NO_NODE || planner->trace->nodes[node].settled != step)
            continue;
        const char *logged = translation ? NULL : planner->trace->log->values[node];
        bool is_read = translation && planner->trace->steps[step].action == ACTION_SHIFT &&
                       value_is_known(translation->values[node]) &&
                       translation->values[node].sort != SORT_TOKEN;
        g_autofree char *text =
            logged && *logged
                ? short_value_text(gauge, (Value){SORT_NAME, .text = logged}, LONGEST_TAG)
            : is_read ? short_value_text(gauge, translation->values[node], LONGEST_TAG)
                      : NULL;
        if (text)
            add_tag(planner,
                    (Tag){node, SIDE_RESULT, TAG_PLAIN, text, .beat = beat, .copied = NO_NODE});
    }
}

/* A bottom-up parser runs the action that ends a rule as it reduces. */
static bool is_part_of_step(const Planner *planner, const Evaluation *evaluation)
{
    const Step *step = &planner->trace->steps[evaluation->step];
    return step->action == ACTION_REDUCE && step->node == evaluation->node &&
           evaluation->target == evaluation->node &&
           !commentary_is_fault(planner->commentary, evaluation);
}

/* Adds the evaluations that follow the last beat, from `next` on. Returns the first that is left.
 */
static guint add_evaluations(Planner *planner, GArray *beats, GArray *before, guint next)
{
    const Translation *translation = planner->commentary->translation;
    guint own_beat = beats->len - 1;
    StepId last = g_array_index(beats, Beat, own_beat).last;
    for (; translation && next < translation->evaluations->len; next++) {
        const Evaluation *evaluation = &g_array_index(translation->evaluations, Evaluation, next);
        if (evaluation->step > last)
            break;
        bool is_merged = last + 1 == planner->trace->step_count ||
                         (beats->len - 1 == own_beat && is_part_of_step(planner, evaluation));
        bool changes = tag_evaluation(planner, evaluation, (int)beats->len - is_merged);
        bool is_told = changes || (*evaluation->working && !planner->hidden[evaluation->node]);
        if (is_merged || !is_told)
            continue;
        g_array_append_val(
            beats,
            ((Beat){last + 1, last,
                    evaluation->is_copy && !commentary_is_fault(planner->commentary, evaluation)}));
        g_array_append_val(before, next);
    }
    return next;
}

static bool *find_hidden(const Narration *narration)
{
    bool *hidden = g_new0(bool, (gsize)narration->trace->node_count + 1);
    for (int i = 1; i < narration->beat_count; i++) {
        for (StepId step = narration->beats[i].first; step < narration->beats[i].last; step++)
            hidden[narration_hidden_node(narration, step)] = true;
    }
    return hidden;
}

/* The story ends on a fault. */
static void plan_beats(Planner *planner)
{
    Narration *narration = planner->narration;
    const Translation *translation = planner->commentary->translation;
    GArray *beats = g_array_new(FALSE, FALSE, sizeof(Beat));
    GArray *before = g_array_new(FALSE, FALSE, sizeof(int));
    guint next = 0;
    for (int i = 0; i < narration->beat_count; i++) {
        g_array_append_val(beats, narration->beats[i]);
        g_array_append_val(before, next);
        tag_steps(planner, narration->beats[i], (int)beats->len - 1);
        next = add_evaluations(planner, beats, before, next);
        if (translation && translation->fault.kind != FAULT_NONE &&
            next == translation->evaluations->len)
            break;
    }
    g_array_append_val(before, next);
    g_free(narration->beats);
    narration->beat_count = (int)beats->len;
    narration->beats = (void *)g_array_free(beats, FALSE);
    planner->commentary->evaluations_before = (void *)g_array_free(before, FALSE);
}

static bool inherits_anything(const Translation *translation)
{
    for (guint i = 0; translation && i < translation->evaluations->len; i++) {
        const Evaluation *evaluation = &g_array_index(translation->evaluations, Evaluation, i);
        if (evaluation->target != evaluation->node)
            return true;
    }
    return false;
}

void narration_add_values(Narration *narration, ValueView view)
{
    const Trace *trace = narration->trace;
    bool is_logged =
        !view.translation && view.choice != VALUES_OFF && trace->log && trace->log->values;
    if ((!view.translation && !is_logged) || narration->beat_count > LIMIT_STORY_STEPS + 1)
        return;
    g_autoptr(Translation) translation =
        is_logged ? NULL : translation_with_record(view.translation);
    bool is_wanted =
        is_logged || view.choice == VALUES_ON || translation_is_worth_showing(translation);
    if (!is_wanted && translation->fault.kind == FAULT_NONE)
        return;
    if (translation && narration->descends)
        move_record_to_descent(translation, trace);
    bool has_arrows = inherits_anything(translation);
    Commentary *commentary = narration->commentary = g_new(Commentary, 1);
    *commentary = (Commentary){.translation = g_steal_pointer(&translation),
                               .tags = g_array_new(FALSE, FALSE, sizeof(Tag)),
                               .nodes = g_new(NodeTags, (gsize)trace->node_count + 1),
                               .texts = g_string_chunk_new(4096),
                               .actions = is_logged ? NULL : action_texts(trace->grammar),
                               .shows_unknowns = is_wanted};
    for (NodeId node = 0; node < trace->node_count; node++)
        commentary->nodes[node] = (NodeTags){.latest = {-1, -1}};
    g_autofree bool *hidden = find_hidden(narration);
    plan_beats(&(Planner){narration, commentary, trace, hidden, has_arrows});
}

void commentary_free(Commentary *commentary)
{
    if (!commentary)
        return;
    translation_free(commentary->translation);
    g_array_unref(commentary->tags);
    g_free(commentary->nodes);
    g_string_chunk_free(commentary->texts);
    g_free(commentary->evaluations_before);
    g_clear_pointer(&commentary->actions, g_ptr_array_unref);
    g_free(commentary);
}
