#include "story/tree/shot.h"

#include "story/token_boxes.h"
#include "story/values/tags.h"

#include <limits.h>

static const double GAP = 0.42;
static const double ELLIPSIS_WIDTH = 1.2;

enum { MOST_TOKENS_SPELLED = 7, LEAST_TOKENS_SKIPPED = 2 };

/* A node, or a stand-in for its siblings, that waits to be added. */
typedef struct {
    NodeId node;
    int parent;
    PieceKind kind; /* PIECE_NODE for the node itself, whether or not it is a terminal */
} Pending;

typedef struct {
    const Forest *forest;
    const Trace *trace;
    Shot *shot;
    GArray *pending; /* of Pending; the next is last */
    TokenId first_token, end_token;
    StepId version;     /* the step after which the tree is taken */
    NodeId choice;      /* that the last step goes back to, until it is added; else NO_NODE */
    TokenId next_token; /* where the row goes on, unless tokens were thrown away */
} Builder;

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

char *tokens_fold_text(const Narration *narration, TokenId from, TokenId end, double ems)
{
    g_autoptr(GString) spelled = g_string_new(NULL);
    for (TokenId token = from; token < MIN(end, from + MOST_TOKENS_SPELLED); token++) {
        g_autofree char *text = tokens_label(narration->trace->tokens, narration->grammar, token);
        g_string_append_printf(spelled, "%s%s", spelled->len ? " " : "", text);
    }
    if (end - from <= MOST_TOKENS_SPELLED &&
        canvas_measure(&narration->gauge, spelled->str, SYMBOL_BOLD) <= ems)
        return g_strdup(spelled->str);
    g_autofree char *first = tokens_label(narration->trace->tokens, narration->grammar, from);
    g_autofree char *last = tokens_label(narration->trace->tokens, narration->grammar, end - 1);
    g_autofree char *ends = g_strconcat(first, " … ", last, NULL);
    if (canvas_measure(&narration->gauge, ends, SYMBOL_BOLD) <= ems)
        return g_steal_pointer(&ends);
    g_autofree char *start = g_strconcat(first, " …", NULL);
    return canvas_shorten(&narration->gauge, start, SYMBOL_BOLD, ems, CUT_END);
}

char *fold_text(const Forest *forest, const Piece *piece, double ems)
{
    return tokens_fold_text(forest->narration, piece->first, piece->end, fmin(ems, LONGEST_FOLD));
}

static NodeFacts facts_of(const Builder *builder, NodeId node)
{
    return forest_facts_at(builder->forest, node, builder->version);
}

static NodeId child_of(const Builder *builder, NodeId node, int index)
{
    return forest_node_at(builder->forest, forest_child(builder->forest, node, index),
                          builder->version);
}

static Piece piece_of(const Builder *builder, PieceKind kind, NodeId node, TokenId token)
{
    if (node == NO_NODE)
        return (Piece){kind, NO_NODE, token, NO_NODE, 0, 0};
    NodeFacts facts = facts_of(builder, node);
    return (Piece){kind, node, token, facts.place, facts.first, facts.end};
}

static int add_piece(Builder *builder, Piece piece, Place place)
{
    g_array_append_val(builder->shot->pieces, piece);
    g_array_append_val(builder->shot->places, place);
    return (int)builder->shot->places->len - 1;
}

static double label_width(const Builder *builder, NodeId node)
{
    const char *label = grammar_label(builder->trace->grammar, builder->trace->nodes[node].symbol);
    return fmin(canvas_measure(&builder->forest->narration->gauge, label, SYMBOL_BOLD),
                builder->shot->framing.label_ems);
}

static double token_width(const Builder *builder, TokenId token)
{
    double limit = builder->shot->framing.label_ems;
    return token_box_width(fmin(builder->forest->token_ems[token], limit > 0 ? limit : 4));
}

static void cover_tokens(Builder *builder, TokenId first, TokenId end)
{
    builder->first_token = MIN(builder->first_token, first);
    builder->end_token = MAX(builder->end_token, end);
    builder->next_token = end;
}

static double span_width(const Builder *builder, const Piece *piece)
{
    if (piece->token != NO_TOKEN)
        return token_width(builder, piece->token);
    g_autofree char *text = fold_text(builder->forest, piece, builder->shot->framing.label_ems);
    return token_box_width(canvas_measure(&builder->forest->narration->gauge, text, SYMBOL_BOLD));
}

/* Takes the next piece of the tokens before `end` that were thrown away and are under no tree on
 * show. Those from before the horizon share one. */
static bool take_thrown(Builder *builder, TokenId end, Piece *piece)
{
    TokenId first = builder->next_token;
    if (first >= end || trace_thrown_at(builder->trace, first) == NEVER)
        return false;
    TokenId old_end = MIN(end, builder->trace->steps[builder->shot->framing.horizon].lookahead);
    bool are_many = old_end - first >= LEAST_TOKENS_SKIPPED;
    *piece = are_many ? (Piece){PIECE_SKIPPED, NO_NODE, NO_TOKEN, NO_NODE, first, old_end}
                      : piece_of(builder, PIECE_TOKEN, NO_NODE, first);
    cover_tokens(builder, first, are_many ? old_end : first + 1);
    return true;
}

static void add_thrown(Builder *builder, TokenId end, int parent)
{
    for (Piece piece; take_thrown(builder, end, &piece);)
        add_piece(builder, piece,
                  (Place){PLACE_TOKEN, parent, .width = span_width(builder, &piece)});
}

static void add_terminal(Builder *builder, NodeId id, int parent)
{
    const Node *node = &builder->trace->nodes[id];
    double predicted = token_box_width(label_width(builder, id));
    if (node->settled > builder->shot->framing.last) {
        add_piece(builder, piece_of(builder, PIECE_PREDICTED, id, NO_TOKEN),
                  (Place){PLACE_ABOVE, parent, .width = predicted});
        return;
    }
    Place place = {PLACE_TOKEN, parent, .width = token_width(builder, node->token)};
    bool is_unmatched_again = builder->forest->nodes[id].successor != NO_NODE &&
                              node->died <= builder->shot->framing.last;
    if (builder->forest->has_predictions &&
        (node->settled >= builder->shot->framing.first || is_unmatched_again)) {
        place.width = fmax(place.width, predicted);
        place.clearance = 1;
    }
    add_piece(builder, piece_of(builder, PIECE_TOKEN, id, node->token), place);
    cover_tokens(builder, node->token, node->token + 1);
}

static void add_fold(Builder *builder, NodeId node, int parent)
{
    NodeFacts facts = facts_of(builder, node);
    Piece piece =
        piece_of(builder, PIECE_FOLD, node, facts.end - facts.first == 1 ? facts.first : NO_TOKEN);
    add_piece(builder, piece,
              (Place){PLACE_TOKEN, parent, span_width(builder, &piece), .clearance = INT_MAX});
    cover_tokens(builder, facts.first, facts.end);
}

static void push(Builder *builder, Pending pending)
{
    g_array_append_val(builder->pending, pending);
}

/* Of too many children, those around the first unfinished one are shown. */
static void push_children(Builder *builder, NodeId id, int parent)
{
    Framing framing = builder->shot->framing;
    int count = builder->trace->nodes[id].child_count;
    int first = 0;
    while (count - first > framing.most_children &&
           facts_of(builder, child_of(builder, id, first + 1)).done < framing.first)
        first++;
    int end = first + MIN(count - first, framing.most_children);
    if (end < count) {
        NodeId next = child_of(builder, id, end);
        builder->shot->misses_steps |= builder->trace->nodes[next].settled <= framing.last;
        push(builder, (Pending){id, parent, PIECE_LATER});
    }
    for (int i = end - 1; i >= first; i--)
        push(builder, (Pending){child_of(builder, id, i), parent, PIECE_NODE});
    if (first > 0)
        push(builder, (Pending){id, parent, PIECE_EARLIER});
}

static void add_nonterminal(Builder *builder, NodeId id, int parent)
{
    const Node *node = &builder->trace->nodes[id];
    NodeFacts facts = facts_of(builder, id);
    Framing framing = builder->shot->framing;
    double width = pill_width(label_width(builder, id));
    width += tags_widest_room(builder->forest->narration->commentary, id, framing.label_ems);
    int index = add_piece(builder, piece_of(builder, PIECE_NODE, id, NO_TOKEN),
                          (Place){PLACE_BRANCH, parent, .width = width});
    if (node->settled > framing.last) {
        if (parent >= 0)
            add_piece(builder, piece_of(builder, PIECE_SPACE, id, NO_TOKEN),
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
        add_piece(builder, piece_of(builder, PIECE_EMPTY, id, NO_TOKEN),
                  (Place){PLACE_BELOW, index, .width = ELLIPSIS_WIDTH});
    else if (folds)
        add_fold(builder, id, index);
    else
        push_children(builder, id, index);
}

/* Ghosts from before the stretch are context, like any other. */
static StepId first_ghost_step(const Builder *builder, StepId step)
{
    Framing framing = builder->shot->framing;
    return forest_recovery_start(builder->forest, step, framing.first - framing.context);
}

static void add_error(Builder *builder, NodeId id, int parent)
{
    const Trace *trace = builder->trace;
    Piece piece = piece_of(builder, PIECE_ERROR, id, NO_TOKEN);
    double label =
        canvas_measure(&builder->forest->narration->gauge,
                       grammar_label(trace->grammar, trace->nodes[id].symbol), SYMBOL_BOLD);
    int index =
        add_piece(builder, piece, (Place){PLACE_BRANCH, parent, .width = token_box_width(label)});
    builder->next_token = piece.first;
    push(builder, (Pending){id, index, PIECE_SKIPPED});
    StepId born = trace->nodes[piece.place].born;
    if (!builder->shot->framing.is_told || born <= builder->shot->framing.first)
        return;
    for (StepId step = first_ghost_step(builder, born); step < born; step++) {
        if (trace->steps[step].action == ACTION_POP)
            push(builder, (Pending){trace->steps[step].node, index, PIECE_NODE});
    }
}

static void add_subtree(Builder *builder, NodeId id, int parent)
{
    const Node *node = &builder->trace->nodes[id];
    if (MIN(node->settled, node->died) <= builder->shot->framing.last)
        add_thrown(builder, builder->forest->nodes[id].first, parent);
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
            add_thrown(builder, builder->forest->nodes[next.node].end, next.parent);
        else
            add_piece(builder, piece_of(builder, next.kind, next.node, NO_TOKEN),
                      (Place){next.kind == PIECE_EARLIER ? PLACE_TOKEN : PLACE_BELOW, next.parent,
                              .width = ELLIPSIS_WIDTH});
    }
}

/* Bottom-up, the roots are the stack and what has just been popped off it: all that the stretch
 * pushed or popped, and some context below. */
static void push_stack_roots(Builder *builder)
{
    const Trace *trace = builder->trace;
    Framing framing = builder->shot->framing;
    int context = framing.context;
    for (EntryId id = trace_top_before(trace, first_ghost_step(builder, framing.last + 1));
         id != NO_ENTRY; id = trace->entries[id].below) {
        NodeId node = trace->entries[id].node;
        if (node == NO_NODE)
            continue;
        if (trace->nodes[node].born < framing.first && trace->nodes[node].died > framing.last &&
            context-- == 0)
            break;
        push(builder, (Pending){node, -1, PIECE_NODE});
    }
}

static NodeId active_node(const Builder *builder, StepId step)
{
    const Forest *forest = builder->forest;
    NodeId node = forest_active_node(forest, step);
    while (forest->nodes[node].hidden && step > builder->shot->framing.first)
        node = forest_active_node(forest, builder->trace->nodes[node].born);
    return forest_node_at(forest, node, builder->version);
}

/* Moves `root` up until it is over `other`, and returns how far. Of two places, the one that was
 * made later cannot be above the other. */
static int climb_over(const Builder *builder, NodeId *root, NodeId other)
{
    const NodeFacts *facts = builder->forest->nodes;
    const Node *nodes = builder->trace->nodes;
    int climbed = 0;
    while (other != *root) {
        if (nodes[facts[other].place].born > nodes[facts[*root].place].born) {
            other = facts[other].parent;
        } else {
            *root = facts[*root].parent;
            climbed++;
        }
    }
    return climbed;
}

/* Top-down, the root is the lowest node over all that the stretch works on, or one above that. */
static void push_common_ancestor(Builder *builder)
{
    const NodeFacts *nodes = builder->forest->nodes;
    Framing framing = builder->shot->framing;
    NodeId root =
        framing.opens_with ? framing.opens_with->node : active_node(builder, framing.first);
    bool is_leaf = grammar_is_terminal(builder->trace->grammar, builder->trace->nodes[root].symbol);
    int context = MAX(framing.context, is_leaf);
    if (builder->forest->narration->descends)
        context -= climb_over(builder, &root, active_node(builder, builder->version));
    context -= climb_over(builder, &root,
                          framing.ends_with ? framing.ends_with->node
                                            : active_node(builder, framing.last));
    for (; context > 0 && nodes[root].parent != NO_NODE; context--)
        root = nodes[root].parent;
    builder->shot->cut_above = nodes[root].parent != NO_NODE;
    push(builder, (Pending){root, -1, PIECE_NODE});
}

/* A stretch that ends in backtracking shows the tree that is given up, all open from the choice. */
static void hold_last_attempt(Builder *builder)
{
    Framing *framing = &builder->shot->framing;
    const Step *last = &builder->trace->steps[framing->last];
    if (last->action != ACTION_BACKTRACK || framing->first == framing->last)
        return;
    builder->version--;
    builder->choice = last->node;
    framing->horizon = MIN(framing->horizon, builder->trace->nodes[last->node].settled);
}

static void measure_extent(Shot *shot, bool token_row_only)
{
    shot->left = HUGE_VAL;
    shot->right = -HUGE_VAL;
    for (int i = 0; i < (int)shot->places->len; i++) {
        const Place *place = shot_place(shot, i);
        shot->top_rank = MAX(shot->top_rank, place->rank);
        if (place->rank == 0 || !token_row_only) {
            shot->left = fmin(shot->left, place->x - place->width / 2);
            shot->right = fmax(shot->right, place->x + place->width / 2);
        }
    }
}

static void add_to_row(Builder *builder, Piece piece, double width, double left)
{
    add_piece(builder, piece, (Place){PLACE_TOKEN, -1, width, .x = left + width / 2});
}

/* Continues the token row with the input that the forest does not reach. */
static void add_input(Builder *builder)
{
    Shot *shot = builder->shot;
    const Trace *trace = builder->trace;
    measure_extent(shot, false);
    double start = shot->places->len ? shot->left : 0;
    measure_extent(shot, true);
    bool row_is_empty = shot->left > shot->right;
    double x = row_is_empty ? start : shot->right + GAP;
    TokenId lookahead = trace->steps[builder->version].lookahead;
    for (Piece piece; take_thrown(builder, lookahead, &piece);
         x += span_width(builder, &piece) + GAP)
        add_to_row(builder, piece, span_width(builder, &piece), x);
    TokenId next = MAX(builder->end_token, lookahead);
    if (MIN(builder->first_token, next) > 0)
        add_to_row(builder, piece_of(builder, PIECE_EARLIER, NO_NODE, NO_TOKEN), ELLIPSIS_WIDTH,
                   (row_is_empty ? start : shot->left) - GAP - ELLIPSIS_WIDTH);
    TokenId last = lookahead + shot->framing.ahead;
    if (last >= trace->tokens->count - 1)
        last = trace->tokens->count;
    for (; next <= last; next++) {
        add_to_row(builder, piece_of(builder, PIECE_TOKEN, NO_NODE, next),
                   token_width(builder, next), x);
        x += token_width(builder, next) + GAP;
    }
    if (last < trace->tokens->count)
        add_to_row(builder, piece_of(builder, PIECE_LATER, NO_NODE, NO_TOKEN), ELLIPSIS_WIDTH, x);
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
    hold_last_attempt(&builder);
    if (narration->top_down)
        push_common_ancestor(&builder);
    else
        push_stack_roots(&builder);
    add_pending(&builder);
    shot->misses_steps |= builder.choice != NO_NODE;
    tree_lay_out(&(TreeLayout){(Place *)shot->places->data, (int)shot->places->len, GAP,
                               1 + forest->has_predictions, narration->top_down && !framing.stands},
                 placer);
    if (with_input)
        add_input(&builder);
    measure_extent(shot, false);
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
