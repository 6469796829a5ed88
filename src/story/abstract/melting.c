#include "story/abstract/melting.h"

#include "base/limits.h"
#include "story/abstract/tree_panel.h"
#include "story/productions.h"

enum { PLACES_TRIED = 24, MOST_EXAMPLES = 4, EXAMPLE_EMS = 9 };

/* The tree after a rule. */
typedef struct {
    AbstractTree *tree;
    const char *key;        /* of the rule's wording; NULL for the parse tree */
    ShapeId *shapes;        /* equal for a node and its successor */
    AbstractId *successors; /* in the next stage, or NO_ABSTRACT; NULL in the last */
    Glimpse *arrived;       /* the view as the rule leaves it */
    Glimpse *marked;        /* the view in which the next rule marks it, if that is another */
} Stage;

struct Melting {
    const Trace *trace;
    Canvas gauge;
    Color *rule_colors;
    Melt *melt;
    GArray *stages;
    Rect area;
};

static Stage *stage_at(const Melting *melting, int index)
{
    return &g_array_index(melting->stages, Stage, index);
}

static Stage *last_stage(const Melting *melting)
{
    return stage_at(melting, (int)melting->stages->len - 1);
}

static void stage_clear(Stage *stage)
{
    abstract_tree_free(stage->tree);
    g_free(stage->shapes);
    g_free(stage->successors);
    glimpse_free(stage->arrived);
    glimpse_free(stage->marked);
}

/* Nodes are known by their origins; those that share one, by their order. */
static ShapeId *name_shapes(const AbstractTree *tree, int parse_nodes)
{
    ShapeId *shapes = g_new(ShapeId, (gsize)tree->count);
    g_autofree int *uses = g_new0(int, 2 * ((gsize)parse_nodes + 1));
    for (AbstractId id = 0; id < tree->count; id++) {
        const AbstractNode *node = &tree->nodes[id];
        int key = 2 * (node->origin + 1) + abstract_is_epsilon(node);
        shapes[id] = shape_id("melt", key, uses[key]++);
    }
    return shapes;
}

static AbstractId *find_successors(const Stage *stage, const Stage *next)
{
    g_autoptr(GHashTable) index = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (AbstractId id = 0; id < next->tree->count; id++)
        g_hash_table_insert(index, &next->shapes[id], GINT_TO_POINTER(id + 1));
    AbstractId *successors = g_new0(AbstractId, (gsize)stage->tree->count);
    for (AbstractId id = 0; id < stage->tree->count; id++)
        successors[id] = GPOINTER_TO_INT(g_hash_table_lookup(index, &stage->shapes[id])) - 1;
    return successors;
}

/* What the next rule does to a node: it goes, it changes, or neither. */
static Standing fate_of(const Stage *stage, AbstractId id)
{
    if (stage->successors[id] == NO_ABSTRACT)
        return STANDING_DOOMED;
    const AbstractNode *node = &stage->tree->nodes[id];
    const AbstractNode *next = &stage[1].tree->nodes[stage->successors[id]];
    return node->form == next->form && g_str_equal(node->label, next->label) ? STANDING_PLAIN
                                                                             : STANDING_LIT;
}

static int count_changed(const Stage *stage)
{
    int count = 0;
    for (AbstractId id = 0; id < stage->tree->count; id++)
        count += fate_of(stage, id) != STANDING_PLAIN;
    return count;
}

/* Takes the tree. A stage that changes nothing is left out. */
static void add_stage(Melting *melting, AbstractTree *tree, const char *key)
{
    Stage added = {tree, key, .shapes = name_shapes(tree, melting->trace->node_count)};
    g_array_append_val(melting->stages, added);
    if (!key)
        return;
    Stage *before = last_stage(melting) - 1;
    before->successors = find_successors(before, &added);
    if (tree->count == before->tree->count && count_changed(before) == 0) {
        g_clear_pointer(&before->successors, g_free);
        g_array_set_size(melting->stages, melting->stages->len - 1);
    }
}

Melting *melting_new(const Trace *trace, Canvas gauge, GError **error)
{
    if (trace->node_count > LIMIT_MELT_NODES) {
        fail(error, "the parse tree has %d nodes, more than the limit of %d for this story",
             trace->node_count, LIMIT_MELT_NODES);
        return NULL;
    }
    Melting *melting = g_new(Melting, 1);
    *melting = (Melting){trace, gauge, production_colors(gauge.theme, trace->grammar),
                         melt_new(trace), .stages = g_array_new(FALSE, FALSE, sizeof(Stage))};
    g_array_set_clear_func(melting->stages, (GDestroyNotify)stage_clear);
    add_stage(melting, melt_tree(melting->melt), NULL);
    return melting;
}

void melting_free(Melting *melting)
{
    if (!melting)
        return;
    g_array_unref(melting->stages);
    melt_free(melting->melt);
    g_free(melting->rule_colors);
    g_free(melting);
}

void melting_add_rule(Melting *melting, MeltRule rule)
{
    static const char *const KEYS[MELT_RULE_COUNT] = {"melt-empty",  "melt-tails",
                                                      "melt-lists",  "melt-punctuation",
                                                      "melt-chains", "melt-operators"};
    melt_apply(melting->melt, rule);
    add_stage(melting, melt_tree(melting->melt), KEYS[rule]);
}

void melting_add_built(Melting *melting, const AbstractTree *built)
{
    g_autofree bool *is_origin = g_new0(bool, (gsize)melting->trace->node_count);
    for (AbstractId id = 0; id < built->count; id++)
        is_origin[built->nodes[id].origin] = true;
    const AbstractTree *tree = last_stage(melting)->tree;
    g_autofree bool *kept = g_new0(bool, (gsize)MAX(tree->count, built->count));
    for (AbstractId id = tree->count - 1; id >= 0; id--) {
        const AbstractNode *node = &tree->nodes[id];
        kept[id] |= is_origin[node->origin] && !abstract_is_epsilon(node);
        if (node->parent != NO_ABSTRACT)
            kept[node->parent] |= kept[id];
    }
    add_stage(melting, abstract_tree_filter(tree, kept), "melt-unused");
    tree = last_stage(melting)->tree;
    for (AbstractId id = 0; id < tree->count; id++)
        kept[id] = is_origin[tree->nodes[id].origin] || tree->nodes[id].child_count != 1;
    add_stage(melting, abstract_tree_filter(tree, kept), "melt-passed");
    add_stage(melting, abstract_tree_filter(built, NULL), "melt-built");
}

static Glimpse *view_around(const Melting *melting, const Stage *stage, AbstractId focus)
{
    GlimpseSubject subject = {stage->tree, .gauge = melting->gauge};
    Glimpse *whole = glimpse_if_whole(&subject, melting->area);
    return whole ? whole
                 : glimpse_around(&subject,
                                  (GlimpseAim){focus, .room = glimpse_room_in(melting->area)});
}

/* How much of the next rule's work a view shows; what is folded or left out counts against it. */
static int merit_of(const Stage *stage, const Glimpse *view)
{
    int merit = 0;
    for (int i = 0; i < (int)view->sights->len; i++) {
        const Sight *sight = glimpse_sight(view, i);
        merit += sight->hidden || sight->is_folded               ? -1
                 : fate_of(stage, sight->node) != STANDING_PLAIN ? 4
                                                                 : 0;
    }
    return merit;
}

/* Stays with the view that there is, unless another shows the next rule far better. */
static void choose_marked_view(const Melting *melting, Stage *stage)
{
    if (stage->arrived->focus == NO_ABSTRACT)
        return;
    int best = MAX(2 * merit_of(stage, stage->arrived), 0);
    int stride = count_changed(stage) / PLACES_TRIED + 1;
    for (AbstractId id = 0, seen = 0; id < stage->tree->count; id++) {
        if (fate_of(stage, id) == STANDING_PLAIN || seen++ % stride != 0)
            continue;
        AbstractId parent = stage->tree->nodes[id].parent;
        g_autoptr(Glimpse) view = view_around(melting, stage, parent == NO_ABSTRACT ? id : parent);
        int merit = merit_of(stage, view);
        if (merit > best || (best == 0 && !stage->marked)) {
            best = MAX(merit, 0);
            glimpse_free(stage->marked);
            stage->marked = g_steal_pointer(&view);
        }
    }
}

static const Glimpse *marked_view(const Stage *stage)
{
    return stage->marked ? stage->marked : stage->arrived;
}

/* The first node under the view's focus, or else above it, that the next stage still has. */
static AbstractId following_focus(const Stage *stage)
{
    AbstractId focus = marked_view(stage)->focus;
    if (focus == NO_ABSTRACT)
        return 0;
    AbstractId found = stage[1].tree->count;
    for (AbstractId id = focus; id < stage->tree->nodes[focus].end; id++) {
        if (stage->successors[id] != NO_ABSTRACT)
            found = MIN(found, stage->successors[id]);
    }
    if (found < stage[1].tree->count)
        return found;
    while (focus != NO_ABSTRACT && stage->successors[focus] == NO_ABSTRACT)
        focus = stage->tree->nodes[focus].parent;
    return focus == NO_ABSTRACT ? 0 : stage->successors[focus];
}

void melting_plan(Melting *melting, Rect area)
{
    melting->area = area;
    g_clear_pointer(&melting->melt, melt_free);
    Stage *stage = stage_at(melting, 0);
    stage->arrived = view_around(melting, stage, 0);
    for (; stage->successors; stage++) {
        choose_marked_view(melting, stage);
        stage[1].arrived = view_around(melting, stage + 1, following_focus(stage));
    }
}

int melting_last_step(const Melting *melting)
{
    return 2 * ((int)melting->stages->len - 1);
}

const AbstractTree *melting_tree(const Melting *melting, int step)
{
    return stage_at(melting, step / 2)->tree;
}

static const Glimpse *view_at(const Melting *melting, int step)
{
    const Stage *stage = stage_at(melting, step / 2);
    return step % 2 ? marked_view(stage) : stage->arrived;
}

Span melting_span(const Melting *melting, int step)
{
    const Glimpse *view = view_at(melting, step);
    Span span = {0};
    for (int i = 0; i < (int)view->sights->len; i++) {
        const Sight *sight = glimpse_sight(view, i);
        const AbstractNode *node = &view->tree->nodes[sight->node];
        if (!sight->hidden && (node->child_count == 0 || view->focus == NO_ABSTRACT))
            span = span_union(span, node->span);
    }
    return view->focus == NO_ABSTRACT ? span
                                      : span_union(span, view->tree->nodes[view->focus].span);
}

Span melting_focus(const Melting *melting, int step)
{
    const Glimpse *view = view_at(melting, step);
    return view->focus > 0 ? view->tree->nodes[view->focus].span : (Span){0};
}

bool melting_hides_some(const Melting *melting)
{
    return last_stage(melting)->arrived->focus != NO_ABSTRACT;
}

/* The labels of the first few nodes that the next rule takes or, if it changes some, of those. */
static Phrase *name_examples(const Melting *melting, const Stage *stage, Standing fate)
{
    const Theme *theme = melting->gauge.theme;
    const Glimpse *view = stage->arrived ? marked_view(stage) : NULL;
    Phrase *examples = phrase_new();
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    int count = view ? (int)view->sights->len : stage->tree->count;
    for (int i = 0; i < count && g_hash_table_size(named) < MOST_EXAMPLES; i++) {
        AbstractId id = view ? glimpse_sight(view, i)->node : i;
        const char *label = stage->tree->nodes[id].label;
        if (fate_of(stage, id) != fate || !g_hash_table_add(named, (char *)label))
            continue;
        g_autofree char *shown =
            canvas_shorten(&melting->gauge, label, SYMBOL_BOLD, EXAMPLE_EMS, CUT_MIDDLE);
        phrase_add(examples, examples->len > 0 ? "  " : "", PROSE, theme->colors.muted);
        phrase_add(examples, shown, SYMBOL_BOLD,
                   fate == STANDING_DOOMED ? theme->colors.error.text
                                           : theme->colors.lookahead.text);
    }
    return examples;
}

Wording melting_wording(const Melting *melting, int step)
{
    const Theme *theme = melting->gauge.theme;
    const Stage *stage = stage_at(melting, step / 2);
    const char *key = step % 2 ? stage[1].key : stage->key ? stage->key : "melt-opening";
    g_autofree char *done = step > 0 && step % 2 == 0 ? g_strconcat(key, "-done", NULL) : NULL;
    Wording wording = wording_new(theme, key, theme->colors.text, done,
                                  (Filler[]){{"count", .number = stage->tree->count}, {0}});
    if (step % 2 == 0 && step > 0)
        phrase_add_sentence(wording.reason, theme, "melt-count",
                            (Filler[]){{"before", .number = stage[-1].tree->count},
                                       {"count", .number = stage->tree->count},
                                       {0}});
    for (int lit = 0; lit < 2 && step % 2; lit++) {
        g_autoptr(Phrase) examples =
            name_examples(melting, stage, lit ? STANDING_LIT : STANDING_DOOMED);
        if (examples->len > 0)
            phrase_add_sentence(wording.reason, theme, lit ? "melt-moving" : "melt-going",
                                (Filler[]){{"nodes", .phrase = examples}, {0}});
    }
    return wording;
}

StepPace melting_pace(const Melting *melting, int step)
{
    return (StepPace){step % 2 == 0 || stage_at(melting, step / 2)->marked ? 2 : 1, false};
}

typedef struct {
    const Melting *melting;
    int step;
} Showing;

static NodeLook look_at(const void *data, AbstractId id)
{
    const Showing *showing = data;
    const Melting *melting = showing->melting;
    const Stage *stage = stage_at(melting, showing->step / 2);
    RuleId rule = stage->tree->nodes[id].tag;
    return (NodeLook){stage->shapes[id], topic_of(TOPIC_ABSTRACT, id, showing->step / 2 + 1),
                      rule == NO_RULE ? melting->gauge.theme->colors.muted
                                      : melting->rule_colors[rule],
                      .standing = showing->step % 2 ? fate_of(stage, id) : STANDING_PLAIN};
}

NodeLook melting_last_look(const void *melting, AbstractId node)
{
    return look_at(&(Showing){melting, melting_last_step(melting)}, node);
}

void melting_draw(const Melting *melting, const Canvas *canvas, int step)
{
    const Glimpse *view = view_at(melting, step);
    bool moves = melting_pace(melting, step).motion > 1;
    Canvas flowing = *canvas;
    /* What is marked fades as the rest sets out, so that no edge hangs from nothing for long. */
    flowing.motion.leave = (Phase){0, step % 2 ? 0.45 : 0.22};
    flowing.motion.move = (Phase){0.18, 0.8};
    flowing.motion.enter = (Phase){0.7, 0.95};
    Phase action = !moves ? (Phase){0, 1} : step % 2 ? (Phase){0.7, 1} : (Phase){0.3, 1};
    glimpse_draw(&(GlimpseView){view, melting->area, glimpse_size_in(view, melting->area), action,
                                look_at, &(Showing){melting, step}},
                 &flowing);
}

void melting_outline(const Melting *melting, Outline *outline)
{
    for (int i = 1; i < (int)melting->stages->len; i++)
        outline_add(outline, g_strdup(theme_word(melting->gauge.theme, stage_at(melting, i)->key)),
                    0, (StepRange){2 * i - 1, 2 * i});
}

Gloss *melting_gloss(const Melting *melting, Topic topic)
{
    return abstract_gloss(stage_at(melting, topic_second(topic) - 1)->tree, melting->gauge.theme,
                          topic);
}
