#include "story/tree/shot.h"

#include "base/gallop.h"
#include "story/token_boxes.h"
#include "story/tree/builder.h"
#include "story/values/tags.h"

#include <limits.h>

Framing framing_whole(const Forest *forest)
{
    const Trace *trace = forest->narration->trace;
    StepId last = trace->step_count - 1;
    StepId first = 0;
    /* Of recursive descent, it is the attempt that succeeded or came furthest. */
    if (forest->narration->descends) {
        first = last = trace->error_count > 0 ? trace->errors[0].step : last;
        while (first > 0 && trace->steps[first - 1].action != ACTION_BACKTRACK)
            first--;
    }
    return (Framing){
        .first = first,
        .last = last,
        .context = INT_MAX,
        .ahead = trace->tokens->count,
        .most_children = INT_MAX,
        .label_ems = LONGEST_NODE_LABEL,
    };
}

static NodeId child_of(const Builder *builder, NodeId node, int index)
{
    return forest_node_at(builder->forest, forest_child(builder->forest, node, index),
                          builder->version);
}

static double label_width(const Builder *builder, NodeId node)
{
    const char *label = grammar_label(builder->trace->grammar, builder->trace->nodes[node].symbol);
    return fmin(canvas_measure(&builder->forest->narration->gauge, label, SYMBOL_BOLD),
                builder->shot->framing.label_ems);
}

static void add_terminal(Builder *builder, NodeId id, int parent)
{
    const Node *node = &builder->trace->nodes[id];
    double predicted = token_box_width(label_width(builder, id));
    if (node->settled > builder->shot->framing.last) {
        builder_add(builder, builder_piece(builder, PIECE_PREDICTED, id, NO_TOKEN),
                    (Place){PLACE_ABOVE, parent, .width = predicted});
        return;
    }
    Place place = {PLACE_TOKEN, parent, .width = row_token_width(builder, node->token)};
    bool is_unmatched_again = builder->forest->nodes[id].successor != NO_NODE &&
                              node->died <= builder->shot->framing.last;
    if (builder->forest->has_predictions &&
        (node->settled >= builder->shot->framing.first || is_unmatched_again)) {
        place.width = fmax(place.width, predicted);
        place.clearance = 1;
    }
    builder_add(builder, builder_piece(builder, PIECE_TOKEN, id, node->token), place);
    row_cover(builder, node->token, node->token + 1);
}

static void add_fold(Builder *builder, NodeId node, int parent)
{
    NodeFacts facts = builder_facts(builder, node);
    Piece piece = builder_piece(builder, PIECE_FOLD, node,
                                facts.end - facts.first == 1 ? facts.first : NO_TOKEN);
    builder_add(
        builder, piece,
        (Place){PLACE_TOKEN, parent, row_span_width(builder, &piece), .clearance = INT_MAX});
    row_cover(builder, facts.first, facts.end);
}

typedef struct {
    const Builder *builder;
    NodeId node;
} Family;

static bool child_is_past(int index, void *data)
{
    const Family *family = data;
    const Builder *builder = family->builder;
    return builder_facts(builder, child_of(builder, family->node, index)).done <
           builder->shot->framing.first;
}

/* Of too many children, those around the first unfinished one are shown. */
static void push_children(Builder *builder, NodeId id, int parent)
{
    Framing framing = builder->shot->framing;
    int count = builder->trace->nodes[id].child_count;
    int first =
        gallop(0, MAX(count - framing.most_children, 0), 1, child_is_past, &(Family){builder, id});
    int end = first + MIN(count - first, framing.most_children);
    if (end < count) {
        NodeId next = child_of(builder, id, end);
        builder->shot->misses_steps |= builder->trace->nodes[next].settled <= framing.last;
        builder_push(builder, (Pending){id, parent, PIECE_LATER});
    }
    for (int i = end - 1; i >= first; i--)
        builder_push(builder, (Pending){child_of(builder, id, i), parent, PIECE_NODE});
    if (first > 0)
        builder_push(builder, (Pending){id, parent, PIECE_EARLIER});
}

static void add_nonterminal(Builder *builder, NodeId id, int parent)
{
    const Node *node = &builder->trace->nodes[id];
    NodeFacts facts = builder_facts(builder, id);
    Framing framing = builder->shot->framing;
    double width = pill_width(label_width(builder, id));
    width += tags_widest_room(builder->forest->narration->commentary, id, framing.label_ems);
    int index = builder_add(builder, builder_piece(builder, PIECE_NODE, id, NO_TOKEN),
                            (Place){PLACE_BRANCH, parent, .width = width});
    if (node->settled > framing.last) {
        if (parent >= 0)
            builder_add(builder, builder_piece(builder, PIECE_SPACE, id, NO_TOKEN),
                        (Place){PLACE_BELOW, index, .width = 0});
        return;
    }
    bool over_one_token =
        node->child_count == 1 && builder->trace->nodes[child_of(builder, id, 0)].rule == NO_RULE;
    bool is_view_root = parent < 0 && builder->forest->narration->top_down;
    const Evaluation *opening = framing.opens_with;
    bool awaits_value = opening && facts.done >= opening->step &&
                        node->born <= builder->trace->nodes[opening->node].born;
    bool folds = facts.done < framing.horizon && !awaits_value && !over_one_token &&
                 !is_view_root && !(facts.is_flawed && facts.first == facts.end);
    if (node->child_count == 0 || (folds && facts.first == facts.end))
        builder_add(builder, builder_piece(builder, PIECE_EMPTY, id, NO_TOKEN),
                    (Place){PLACE_BELOW, index, .width = ELLIPSIS_WIDTH});
    else if (folds)
        add_fold(builder, id, index);
    else
        push_children(builder, id, index);
}

static void add_error(Builder *builder, NodeId id, int parent)
{
    const Trace *trace = builder->trace;
    Piece piece = builder_piece(builder, PIECE_ERROR, id, NO_TOKEN);
    double label =
        canvas_measure(&builder->forest->narration->gauge,
                       grammar_label(trace->grammar, trace->nodes[id].symbol), SYMBOL_BOLD);
    int index =
        builder_add(builder, piece, (Place){PLACE_BRANCH, parent, .width = token_box_width(label)});
    builder->next_token = piece.first;
    builder_push(builder, (Pending){id, index, PIECE_SKIPPED});
    StepId born = trace->nodes[piece.place].born;
    if (!builder->shot->framing.is_told || born <= builder->shot->framing.first)
        return;
    for (StepId step = builder_first_ghost_step(builder, born); step < born; step++) {
        if (trace->steps[step].action == ACTION_POP)
            builder_push(builder, (Pending){trace->steps[step].node, index, PIECE_NODE});
    }
}

static void add_subtree(Builder *builder, NodeId id, int parent)
{
    const Node *node = &builder->trace->nodes[id];
    if (MIN(node->settled, node->died) <= builder->shot->framing.last)
        row_add_thrown(builder, builder->forest->nodes[id].first, parent);
    if (id == builder->choice)
        builder->choice = NO_NODE;
    if (forest_is_error(builder->forest, id))
        add_error(builder, id, parent);
    else if (grammar_is_terminal(builder->trace->grammar, node->symbol))
        add_terminal(builder, id, parent);
    else
        add_nonterminal(builder, id, parent);
}

static void add_pending(Builder *builder)
{
    while (builder->pending->len > 0) {
        Pending next = g_array_index(builder->pending, Pending, builder->pending->len - 1);
        g_array_set_size(builder->pending, builder->pending->len - 1);
        if (next.kind == PIECE_NODE)
            add_subtree(builder, next.node, next.parent);
        else if (next.kind == PIECE_SKIPPED)
            row_add_thrown(builder, builder->forest->nodes[next.node].end, next.parent);
        else
            builder_add(builder, builder_piece(builder, next.kind, next.node, NO_TOKEN),
                        (Place){next.kind == PIECE_EARLIER ? PLACE_TOKEN : PLACE_BELOW, next.parent,
                                .width = ELLIPSIS_WIDTH});
    }
}

Shot *shot_new(const Forest *forest, Framing framing, Placer placer, bool with_input)
{
    const Narration *narration = forest->narration;
    Shot *shot = g_new0(Shot, 1);
    shot->framing = framing;
    shot->pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    shot->places = g_array_new(FALSE, FALSE, sizeof(Place));
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Pending));
    Builder builder = {forest,
                       narration->trace,
                       shot,
                       pending,
                       .first_token = INT32_MAX,
                       .version = framing.last,
                       .choice = NO_NODE,
                       .next_token = narration->trace->steps[framing.first].lookahead};
    builder_push_roots(&builder);
    add_pending(&builder);
    shot->misses_steps |= builder.choice != NO_NODE;
    tree_lay_out(&(TreeLayout){(Place *)shot->places->data, (int)shot->places->len, PIECE_GAP,
                               1 + forest->has_predictions, narration->top_down && !framing.stands},
                 placer);
    if (with_input)
        row_add_input(&builder);
    shot_measure_extent(shot, false);
    return shot;
}

void shot_free(Shot *shot)
{
    if (!shot)
        return;
    g_array_unref(shot->pieces);
    g_array_unref(shot->places);
    g_free(shot);
}
