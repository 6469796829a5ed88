/* Chooses what a plot shows. */
#include "story/glr/plot.h"

#include "base/order.h"
#include "story/token_boxes.h"
#include "story/tree/shot.h"

typedef struct {
    int readings; /* of one node */
    int context;  /* entries under the top whose nodes are shown */
    int ahead;    /* tokens past the lookahead */
    int children; /* of one reading: the last ones */
    double label_ems;
} Allowance;

static const Allowance ALLOWANCES[THRIFT_LEVELS] = {
    {G_MAXINT, 0, 4, G_MAXINT, 18},
    {4, 4, 4, 40, 14},
    {3, 2, 2, 12, 10},
    {2, 1, 1, 8, 7},
    {2, 0, 0, 4, 5},
    {1, 0, 0, 3, 4},
    {1, 0, 0, 1, 3},
};

typedef struct {
    NodeId node;
    ReadingId reading;
} Choice;

typedef struct {
    const Narration *narration;
    const Trace *trace;
    const PackedForest *forest;
    const Lives *lives;
    Allowance allowance;
    int most_spots;
    Plot *plot;
    GArray *choices; /* of Choice */
    GArray *nodes;   /* of NodeId: all in view, tokens too */
} Builder;

static void show_node(Builder *builder, NodeId node)
{
    for (guint i = 0; i < builder->nodes->len; i++) {
        if (g_array_index(builder->nodes, NodeId, i) == node)
            return;
    }
    if (node != NO_NODE)
        g_array_append_val(builder->nodes, node);
}

static int first_child_shown(const Builder *builder, ReadingId reading)
{
    return MAX(builder->forest->readings[reading].child_count - builder->allowance.children, 0);
}

/* Returns false if the node has no room for it. */
static bool show_reading(Builder *builder, NodeId node, ReadingId reading)
{
    int shown = 0;
    for (guint i = 0; i < builder->choices->len; i++) {
        Choice choice = g_array_index(builder->choices, Choice, i);
        if (choice.reading == reading)
            return true;
        shown += choice.node == node;
    }
    if (shown == builder->allowance.readings)
        return false;
    g_array_append_vals(builder->choices, &(Choice){node, reading}, 1);
    show_node(builder, node);
    int first = first_child_shown(builder, reading);
    int count = builder->forest->readings[reading].child_count;
    for (int i = first; i < MIN(count, first + builder->most_spots + 1); i++)
        show_node(builder, reading_children(builder->forest, reading)[i]);
    return true;
}

static void show_rivals(Builder *builder, StepId step)
{
    NodeId node = builder->trace->steps[step].node;
    for (ReadingId id = builder->forest->nodes[node].readings; id != NO_READING;
         id = builder->forest->readings[id].next) {
        const Reading *reading = &builder->forest->readings[id];
        if (reading_stands(reading, step) && !show_reading(builder, node, id))
            return;
    }
}

/* The latest steps come first, since those of the stretch itself must be shown. */
static bool show_steps(Builder *builder)
{
    Stretch stretch = builder->plot->stretch;
    for (StepId id = stretch.last; id >= stretch.horizon; id--) {
        const Step *step = &builder->trace->steps[id];
        ReadingId reading = builder->trace->graph->steps[id].reading;
        NodeId node = step->node != NO_NODE ? step->node : builder->trace->entries[step->top].node;
        if (node == NO_NODE || builder->lives->nodes[node].last < stretch.first)
            continue;
        if (reading == NO_READING)
            show_node(builder, node);
        else if (builder->forest->readings[reading].died >= stretch.first &&
                 !show_reading(builder, node, reading) && id >= stretch.first)
            return false;
        if ((int)MAX(builder->nodes->len, builder->choices->len) > builder->most_spots)
            return false;
    }
    for (StepId id = stretch.first; id <= stretch.last; id++) {
        if (builder->trace->graph->steps[id].reading != NO_READING)
            show_rivals(builder, id);
    }
    return true;
}

static void show_context(Builder *builder)
{
    const Trace *trace = builder->trace;
    StepId step = builder->plot->stretch.first;
    EntryId entry = trace->steps[step].top;
    for (int i = 0; i <= builder->allowance.context && entry != NO_ENTRY; i++) {
        NodeId node = trace->entries[entry].node;
        if (node != NO_NODE && builder->lives->nodes[node].last >= step)
            show_node(builder, node);
        entry = trace->entries[entry].below;
    }
}

static int add_spot(Builder *builder, SpotKind kind, NodeId node, TokenId first, TokenId end)
{
    Spot spot = {.kind = kind, .node = node, .first = first, .end = end};
    g_array_append_val(builder->plot->spots, spot);
    return (int)builder->plot->spots->len - 1;
}

/* The row is cut wherever a node begins or ends, and at each token that the stretch looks at. */
static void add_input_row(Builder *builder)
{
    const Trace *trace = builder->trace;
    Stretch stretch = builder->plot->stretch;
    TokenId count = trace->tokens->count;
    TokenId last = MIN(trace->steps[stretch.last].lookahead + builder->allowance.ahead, count);
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(TokenId));
    for (TokenId cut = trace->steps[stretch.first].lookahead; cut <= last + 1; cut++)
        g_array_append_val(cuts, cut);
    for (guint i = 0; i < builder->nodes->len; i++) {
        const PackedNode *node = &builder->forest->nodes[g_array_index(builder->nodes, NodeId, i)];
        g_array_append_vals(cuts, (TokenId[]){node->first, node->end}, 2);
    }
    g_array_sort(cuts, compare_ints);

    const TokenId *at = &g_array_index(cuts, TokenId, 0);
    if (at[0] > 0)
        add_spot(builder, SPOT_ELISION, NO_NODE, 0, at[0]);
    for (guint i = 1; i < cuts->len; i++) {
        if (at[i] > at[i - 1])
            add_spot(builder, at[i] - at[i - 1] > 1 ? SPOT_TOKENS : SPOT_TOKEN, NO_NODE, at[i - 1],
                     at[i]);
    }
    if (at[cuts->len - 1] <= count)
        add_spot(builder, SPOT_ELISION, NO_NODE, at[cuts->len - 1], count + 1);
    builder->plot->row_count = (int)builder->plot->spots->len;
}

static int spot_of(const Builder *builder, NodeId id)
{
    const PackedNode *node = &builder->forest->nodes[id];
    for (int i = 0;; i++) {
        const Spot *spot = plot_spot(builder->plot, i);
        if (node->readings == NO_READING ? spot->kind == SPOT_TOKEN && spot->first == node->first
                                         : spot->node == id)
            return i;
    }
}

/* Only spots over the same tokens can lead back to one another. */
static bool reaches(const Plot *plot, int from, int to)
{
    const Spot *start = plot_spot(plot, from), *goal = plot_spot(plot, to);
    if (start->first != goal->first || start->end != goal->end || start->kind != SPOT_NODE)
        return false;
    g_autofree bool *reached = g_new0(bool, plot->spots->len);
    reached[from] = true;
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = (int)plot->arcs->len - 1; i >= 0; i--) {
            const Arc *arc = plot_arc(plot, i);
            if (reached[arc->parent] && !reached[arc->child])
                grew = reached[arc->child] = true;
        }
    }
    return reached[to];
}

static void add_arcs(Builder *builder, Choice choice)
{
    const PackedNode *node = &builder->forest->nodes[choice.node];
    int count = builder->forest->readings[choice.reading].child_count;
    Arc arc = {.reading = choice.reading, .parent = spot_of(builder, choice.node)};
    plot_spot(builder->plot, arc.parent)->reading_count++;
    if (count == 0) {
        arc.child = add_spot(builder, SPOT_EMPTY, choice.node, node->first, node->end);
        g_array_append_val(builder->plot->arcs, arc);
    }
    for (arc.index = first_child_shown(builder, choice.reading); arc.index < count; arc.index++) {
        NodeId child = reading_children(builder->forest, choice.reading)[arc.index];
        arc.child = spot_of(builder, child);
        if (reaches(builder->plot, arc.child, arc.parent))
            arc.child = add_spot(builder, SPOT_LOOP, child, node->first, node->end);
        g_array_append_val(builder->plot->arcs, arc);
    }
}

char *spot_text(const Narration *narration, const Plot *plot, const Spot *spot)
{
    double ems = ALLOWANCES[plot->stretch.thrift].label_ems;
    if (spot->kind == SPOT_ELISION || spot->kind == SPOT_EMPTY)
        return g_strdup(spot->kind == SPOT_EMPTY ? "ε" : "…");
    if (spot->kind == SPOT_TOKENS)
        return tokens_fold_text(narration, spot->first, spot->end, fmin(ems, LONGEST_FOLD));
    if (spot->kind == SPOT_TOKEN)
        return tokens_label(narration->trace->tokens, narration->grammar, spot->first);
    SymbolId symbol = narration->trace->packed->nodes[spot->node].symbol;
    char *label = canvas_shorten(&narration->gauge, grammar_label(narration->grammar, symbol),
                                 SYMBOL_BOLD, ems, CUT_MIDDLE);
    if (spot->kind == SPOT_NODE)
        return label;
    g_autofree char *name = label;
    return wording_plain(narration->gauge.theme, "glr-loop",
                         (Filler[]){{"symbol", .text = name}, {0}});
}

char *readings_badge(const Theme *theme, int count)
{
    return wording_plain(theme, "glr-readings", (Filler[]){{"count", .number = count}, {0}});
}

static void measure_spot(const Builder *builder, Spot *spot)
{
    const Canvas *gauge = &builder->narration->gauge;
    g_autofree char *text = spot_text(builder->narration, builder->plot, spot);
    double ems = canvas_measure(gauge, text, SYMBOL_BOLD);
    if (spot->kind == SPOT_TOKEN || spot->kind == SPOT_TOKENS)
        spot->width = token_box_width(fmin(ems, fmin(builder->allowance.label_ems, LONGEST_TOKEN)));
    else if (spot->kind == SPOT_ELISION || spot->kind == SPOT_EMPTY)
        spot->width = ems + NODE_PADDING;
    else
        spot->width = pill_width(ems);
    spot->left = spot->right = spot->width / 2;
    if (spot->kind != SPOT_NODE)
        return;

    int count = 0;
    for (ReadingId id = builder->forest->nodes[spot->node].readings; id != NO_READING;
         id = builder->forest->readings[id].next)
        count += builder->forest->readings[id].born <= builder->plot->stretch.last;
    if (count < 2)
        return;
    g_autofree char *badge = readings_badge(gauge->theme, count);
    double dots = MAX(spot->reading_count - 1, 0) * READING_PITCH / 2 + RING;
    spot->left = fmax(spot->left + RING, dots);
    spot->right = fmax(spot->right + 2 * RING + canvas_measure(gauge, badge, PROSE_BOLD), dots);
}

static int compare_choices(const void *a, const void *b)
{
    return ((const Choice *)a)->reading - ((const Choice *)b)->reading;
}

static int count_shared_edges(const Plot *plot)
{
    g_autofree bool *has_parent = g_new0(bool, plot->spots->len);
    int count = 0;
    for (int i = 0; i < (int)plot->arcs->len; i++) {
        count += has_parent[plot_arc(plot, i)->child];
        has_parent[plot_arc(plot, i)->child] = true;
    }
    return count;
}

Plot *plot_new(const Narration *narration, const Lives *lives, Stretch stretch, int most_spots)
{
    g_autoptr(Plot) plot = g_new(Plot, 1);
    *plot = (Plot){
        .stretch = stretch,
        .spots = g_array_new(FALSE, FALSE, sizeof(Spot)),
        .arcs = g_array_new(FALSE, FALSE, sizeof(Arc)),
    };
    g_autoptr(GArray) choices = g_array_new(FALSE, FALSE, sizeof(Choice));
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(NodeId));
    const Trace *trace = narration->trace;
    Builder builder = {narration,  trace, trace->packed, lives, ALLOWANCES[stretch.thrift],
                       most_spots, plot,  choices,       nodes};
    if (!show_steps(&builder))
        return NULL;
    show_context(&builder);
    add_input_row(&builder);
    g_array_sort(nodes, compare_ints);
    for (guint i = 0; i < nodes->len; i++) {
        const PackedNode *node = &trace->packed->nodes[g_array_index(nodes, NodeId, i)];
        if (node->readings != NO_READING)
            add_spot(&builder, SPOT_NODE, g_array_index(nodes, NodeId, i), node->first, node->end);
    }
    g_array_sort(choices, compare_choices);
    for (guint i = 0; i < choices->len; i++)
        add_arcs(&builder, g_array_index(choices, Choice, i));
    if (count_shared_edges(plot) > most_spots / SPOTS_FOR_EACH_SHARED_EDGE)
        return NULL;
    for (int i = 0; i < (int)plot->spots->len; i++)
        measure_spot(&builder, plot_spot(plot, i));
    plot_measure(plot);
    return g_steal_pointer(&plot);
}

void plot_free(Plot *plot)
{
    if (!plot)
        return;
    g_array_unref(plot->spots);
    g_array_unref(plot->arcs);
    g_free(plot->has_dots);
    g_free(plot);
}
