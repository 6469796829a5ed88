/* Each state is a card: its kernel, then on a shaded ground what closing adds, then its conflicts.
 * Where arrows for all transitions would be a tangle, only those that first reach a state are
 * drawn, and each of the others is a number beside its item. */
#include "story/construction/automaton_figure.h"

#include "base/limits.h"
#include "layout/graph_layout.h"
#include "story/figure.h"
#include "story/productions.h"

enum { MOST_ARROWS = 32, MOST_CONFLICTS_LISTED = 4, MOST_LINES_IN_AN_ITEM = 20 };

/* In pixels. */
enum { TYPE = 28, PITCH = 38, PADDING = 16, INSET = 6, RADIUS = 12, INDENT = 40, TARGET_GAP = 30 };

/* In ems. */
static const double WIDEST_ITEM = 30;
static const double WIDEST_LABEL = 14;

typedef enum { PART_HEADING, PART_KERNEL, PART_CLOSURE, PART_CONFLICTS } Part;

typedef struct {
    Part part;
    Phrase *phrase;
    double indent;
    StateId target; /* of a transition that has no arrow; else NO_STATE */
} Line;

typedef struct {
    Figure figure;
    const Analysis *analysis;
    Color *rule_colors;
    bool all_arrows;
    StateId *parents;    /* the state from which each is first reached */
    GPtrArray *cards;    /* an array of Line for each state */
    double target_width; /* of the box round a state's number */
    Graph *graph;        /* box i is the card of state i */
} AutomatonFigure;

static void line_clear(gpointer line)
{
    phrase_free(((Line *)line)->phrase);
}

static void add_lines(GArray *card, const Canvas *gauge, Part part, const Phrase *phrase,
                      StateId target)
{
    g_autoptr(GPtrArray) wrapped = phrase_wrap(gauge, phrase, WIDEST_ITEM, MOST_LINES_IN_AN_ITEM);
    for (guint i = 0; i < wrapped->len; i++) {
        Line line = {part, g_array_ref(wrapped->pdata[i]), i ? INDENT : 0, i ? NO_STATE : target};
        g_array_append_val(card, line);
    }
}

static void add_words(GArray *card, const Canvas *gauge, Part part, const char *key, Color color,
                      const Filler *fillers)
{
    g_autoptr(Phrase) phrase = phrase_new();
    phrase_add_wording(phrase, gauge->theme, key, PROSE_BOLD, color, fillers);
    add_lines(card, gauge, part, phrase, NO_STATE);
}

static bool accepts(const Analysis *analysis, StateId state)
{
    return table_action(analysis->table, state, END_MARKER).kind == ACTION_ACCEPT;
}

static bool has_arrow(const AutomatonFigure *figure, StateId from, StateId to)
{
    return figure->all_arrows || figure->parents[to] == from;
}

static void add_items(GArray *card, const AutomatonFigure *figure, const Canvas *gauge,
                      StateId state)
{
    const Analysis *analysis = figure->analysis;
    g_autoptr(ItemSet) set = automaton_items(analysis->automaton, state);
    for (int i = 0; i < set->count; i++) {
        Item item = set->items[i];
        const Rule *rule = &analysis->grammar->rules[item.rule];
        StateId target = item.dot < rule->length
                             ? automaton_goto(analysis->automaton, state, rule->rhs[item.dot])
                             : NO_STATE;
        g_autoptr(Phrase) phrase =
            item_phrase(gauge->theme, analysis->grammar, figure->rule_colors, item);
        add_lines(card, gauge, i < set->kernel_count ? PART_KERNEL : PART_CLOSURE, phrase,
                  target == NO_STATE || has_arrow(figure, state, target) ? NO_STATE : target);
    }
}

static void add_conflicts(GArray *card, const Analysis *analysis, const Canvas *gauge,
                          StateId state)
{
    const Grammar *grammar = analysis->grammar;
    Color color = gauge->theme->colors.error.text;
    int count = 0;
    for (int i = 0; i < grammar->terminal_column_count; i++) {
        Cell cell = table_cell(analysis->table, state, grammar->columns[i]);
        if (cell.settlement != SETTLED_BY_DEFAULT || ++count > MOST_CONFLICTS_LISTED)
            continue;
        g_autofree char *actions = cell_text(cell);
        const char *lookahead = grammar_label(grammar, grammar->columns[i]);
        add_words(card, gauge, PART_CONFLICTS, "figure-conflict", color,
                  (Filler[]){{"lookahead", .text = lookahead, .font = &SYMBOL_BOLD},
                             {"cell", .text = actions},
                             {0}});
    }
    if (count > MOST_CONFLICTS_LISTED)
        add_words(card, gauge, PART_CONFLICTS, "more", color,
                  (Filler[]){{"count", .number = count - MOST_CONFLICTS_LISTED}, {0}});
}

static GArray *write_card(const AutomatonFigure *figure, const Canvas *gauge, StateId state)
{
    const Colors *colors = &gauge->theme->colors;
    bool accepting = accepts(figure->analysis, state);
    GArray *card = g_array_new(FALSE, FALSE, sizeof(Line));
    g_array_set_clear_func(card, line_clear);
    add_words(card, gauge, PART_HEADING, accepting ? "figure-accepting-state" : "figure-state",
              accepting ? colors->success.text : colors->text,
              (Filler[]){{"state", .number = state}, {0}});
    add_items(card, figure, gauge, state);
    add_conflicts(card, figure->analysis, gauge, state);
    return card;
}

static Size measure_card(const AutomatonFigure *figure, const Canvas *gauge, const GArray *card)
{
    double width = 0;
    for (guint i = 0; i < card->len; i++) {
        const Line *line = &g_array_index(card, Line, i);
        double ems = fmin(phrase_measure(gauge, line->phrase), 1.5 * WIDEST_ITEM);
        double target = line->target == NO_STATE ? 0 : TARGET_GAP + figure->target_width;
        width = fmax(width, line->indent + ems * TYPE + target);
    }
    return (Size){ceil(width) + 2 * PADDING, card->len * PITCH + 2 * INSET};
}

/* Every transition into a state is on the same symbol. */
static const char *entry_label(const Analysis *analysis, const GraphEdge *edge)
{
    int count = 0;
    const Transition *transition = automaton_transitions(analysis->automaton, edge->from, &count);
    while (transition->target != edge->to)
        transition++;
    return grammar_label(analysis->grammar, transition->symbol);
}

static void add_arrows(AutomatonFigure *figure, const Canvas *gauge, StateId state)
{
    int count = 0;
    const Transition *transitions =
        automaton_transitions(figure->analysis->automaton, state, &count);
    for (int i = 0; i < count; i++) {
        StateId target = transitions[i].target;
        if (!has_arrow(figure, state, target))
            continue;
        const char *label = grammar_label(figure->analysis->grammar, transitions[i].symbol);
        double ems = fmin(canvas_measure(gauge, label, SYMBOL_BOLD), WIDEST_LABEL);
        graph_add_edge(figure->graph, state, target, (Size){ems * TYPE + 2 * INSET, TYPE + INSET},
                       figure->parents[target] == state);
    }
}

/* Breadth first, since a state's number need not be greater than its parent's. */
static void find_parents(AutomatonFigure *figure)
{
    const Automaton *automaton = figure->analysis->automaton;
    int state_count = automaton_state_count(automaton);
    g_autofree StateId *queue = g_new0(StateId, (size_t)state_count);
    figure->parents = g_new0(StateId, (size_t)state_count);
    for (StateId state = 0; state < state_count; state++)
        figure->parents[state] = NO_STATE;

    for (int next = 0, length = 1; next < length; next++) {
        int count = 0;
        const Transition *transitions = automaton_transitions(automaton, queue[next], &count);

        for (int i = 0; i < count; i++) {
            if (figure->parents[transitions[i].target] != NO_STATE)
                continue;
            figure->parents[transitions[i].target] = queue[next];
            queue[length++] = transitions[i].target;
        }
    }
}

static bool arrange(AutomatonFigure *figure, const Canvas *gauge, bool all_arrows, GError **error)
{
    figure->all_arrows = all_arrows;
    g_ptr_array_set_size(figure->cards, 0);
    graph_free(figure->graph);
    figure->graph = graph_new();
    for (StateId state = 0; state < automaton_state_count(figure->analysis->automaton); state++) {
        g_ptr_array_add(figure->cards, write_card(figure, gauge, state));
        graph_add_box(figure->graph, measure_card(figure, gauge, figure->cards->pdata[state]));
        add_arrows(figure, gauge, state);
    }
    return graph_lay_out(figure->graph, error);
}

/* The line under the graph that explains the numbers beside items. */
static Rect key_rect(const AutomatonFigure *figure, const Canvas *gauge)
{
    Rect graph = figure->graph->bounds;
    double ems = canvas_measure(gauge, theme_word(gauge->theme, "figure-targets"), PROSE);
    return (Rect){graph.x, rect_bottom(graph) + PADDING, ems * TYPE + 1, PITCH};
}

static void draw_target(const AutomatonFigure *figure, const Canvas *canvas, ShapeId id,
                        StateId target, Point right)
{
    const Colors *colors = &canvas->theme->colors;
    Rect box = rect_around((Point){right.x - figure->target_width / 2, right.y},
                           figure->target_width, PITCH - INSET);
    canvas_box(canvas, id, box, (Paint){.stroke = colors->muted, .line_width = 1.5, .radius = 8});
    canvas_number(canvas, id + 1, target, rect_center(box), ALIGN_CENTER,
                  (TextStyle){SYMBOL, TYPE_FLOOR, colors->text});
    canvas_arrowhead(canvas, id + 2, (Point){box.x - 1, right.y}, (Point){box.x, right.y}, 12,
                     colors->muted);
}

static void draw_ground(const Canvas *canvas, StateId state, Rect box, const GArray *card,
                        Part part, Color fill)
{
    Rect ground = {0};
    for (guint i = 0; i < card->len; i++) {
        if (g_array_index(card, Line, i).part == part)
            ground = rect_union(ground, (Rect){box.x + INSET, box.y + INSET + i * PITCH,
                                               box.width - 2 * INSET, PITCH});
    }
    Canvas behind = canvas_with(canvas, LAYER_LIGHT, canvas->motion);
    if (!rect_is_empty(ground))
        canvas_box(&behind, shape_id("card-ground", state, part), ground,
                   (Paint){.fill = fill, .radius = RADIUS - INSET});
}

static void draw_card(const AutomatonFigure *figure, const Canvas *canvas, StateId state)
{
    const Colors *colors = &canvas->theme->colors;
    const GArray *card = figure->cards->pdata[state];
    Rect box = g_array_index(figure->graph->boxes, Rect, state);
    Paint outline = {.stroke = colors->muted, .line_width = 2, .radius = RADIUS};
    bool conflicted = analysis_row_has_conflict(figure->analysis, state);
    if (conflicted || accepts(figure->analysis, state)) {
        outline.stroke = conflicted ? colors->error.line : colors->success.line;
        outline.line_width = 4;
    }
    Canvas behind = canvas_with(canvas, LAYER_BAND, canvas->motion);
    canvas_box(&behind, shape_id("card", state, 0), box, outline);
    draw_ground(canvas, state, box, card, PART_CLOSURE, colors->surface);
    draw_ground(canvas, state, box, card, PART_CONFLICTS, colors->error.fill);

    for (guint i = 0; i < card->len; i++) {
        const Line *line = &g_array_index(card, Line, i);
        Point start = {box.x + PADDING + line->indent, box.y + INSET + (i + 0.5) * PITCH};
        phrase_draw(canvas, shape_id("card-line", state, i), line->phrase, start, ALIGN_LEFT, TYPE,
                    1.5 * WIDEST_ITEM * TYPE);
        if (line->target != NO_STATE)
            draw_target(figure, canvas, shape_id("card-target", state, i), line->target,
                        (Point){rect_right(box) - PADDING + INSET, start.y});
    }
}

static void draw_arrow(const AutomatonFigure *figure, const Canvas *canvas, guint number)
{
    const Colors *colors = &canvas->theme->colors;
    const GraphEdge *edge = &g_array_index(figure->graph->edges, GraphEdge, number);
    const Point *points = &g_array_index(edge->curve, Point, 0);
    int last = (int)edge->curve->len - 1;
    Canvas lines = canvas_with(canvas, LAYER_LIGHT, canvas->motion);
    for (int first = 0; first < last; first += PATH_MAX_POINTS - 1)
        canvas_curve(&lines, shape_id("transition", number, first), points + first,
                     MIN(PATH_MAX_POINTS, last - first + 1), paint_line(colors->muted, 2.25));

    ShapeId id = shape_id("transition-end", number, 0);
    double length = hypot(edge->tip.x - points[last].x, edge->tip.y - points[last].y);
    canvas_arrowhead(&lines, id, points[last], edge->tip, length * 1.15, colors->muted);
    canvas_label(canvas, id + 1, entry_label(figure->analysis, edge),
                 rect_grow(edge->label, 0.1 - INSET, 0),
                 (TextStyle){SYMBOL_BOLD, TYPE, colors->text});
}

static void draw(Story *story, G_GNUC_UNUSED int step, Scene *scene)
{
    const AutomatonFigure *figure = (AutomatonFigure *)story;
    Canvas canvas = canvas_for(story, scene);
    for (StateId state = 0; state < (StateId)figure->cards->len; state++) {
        Canvas about = canvas_about(&canvas, topic_of(TOPIC_STATE, state, 0));
        draw_card(figure, &about, state);
    }
    for (guint i = 0; i < figure->graph->edges->len; i++)
        draw_arrow(figure, &canvas, i);
    if (!figure->all_arrows)
        canvas_label(&canvas, shape_id("key", 0, 0), theme_word(canvas.theme, "figure-targets"),
                     key_rect(figure, &canvas),
                     (TextStyle){PROSE, TYPE, canvas.theme->colors.muted});
    figure_place(&figure->figure, scene);
}

static void finish(Story *story)
{
    AutomatonFigure *figure = (AutomatonFigure *)story;
    g_free(figure->rule_colors);
    g_free(figure->parents);
    g_ptr_array_unref(figure->cards);
    graph_free(figure->graph);
}

static const StoryClass AUTOMATON_FIGURE = {draw, figure_caption, NULL, finish};

bool automaton_fits_a_picture(const Automaton *automaton, GError **error)
{
    int state_count = automaton_state_count(automaton);
    int items = 0;
    for (StateId state = 0; state < state_count && items <= LIMIT_FIGURE_ITEMS; state++) {
        g_autoptr(ItemSet) set = automaton_items(automaton, state);
        items += set->count;
    }
    return (state_count <= LIMIT_FIGURE_STATES && items <= LIMIT_FIGURE_ITEMS) ||
           fail(error,
                "the automaton has %d states and is past the limit of %d states or %d items for a "
                "picture; -f text and -f dot have no such limit",
                state_count, LIMIT_FIGURE_STATES, LIMIT_FIGURE_ITEMS);
}

Story *automaton_figure_new(const Analysis *analysis, const Direction *direction, GError **error)
{
    if (!automaton_fits_a_picture(analysis->automaton, error))
        return NULL;
    AutomatonFigure *figure = story_new(&AUTOMATON_FIGURE, sizeof *figure, direction,
                                        theme_word(direction->theme, "automaton"));
    g_autoptr(Story) story = &figure->figure.story;
    int state_count = automaton_state_count(analysis->automaton);
    figure->analysis = analysis;
    figure->rule_colors = production_colors(direction->theme, analysis->grammar);
    figure->cards = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Canvas gauge = canvas_for(story, NULL);
    figure->target_width = (canvas_digits_width(&gauge, state_count) + 0.6) * TYPE_FLOOR;
    if (!story_set_length(story, 0, error) ||
        !grammar_require_glyphs(&gauge, analysis->grammar, error))
        return NULL;

    find_parents(figure);
    bool all_drawn = automaton_transition_count(analysis->automaton) <= MOST_ARROWS &&
                     arrange(figure, &gauge, true, NULL) && !figure->graph->tangled;
    if (!all_drawn && !arrange(figure, &gauge, false, error))
        return NULL;

    Rect content = figure->graph->bounds;
    if (!figure->all_arrows)
        content = rect_union(content, key_rect(figure, &gauge));
    figure_crop(&figure->figure, content);
    return g_steal_pointer(&story);
}
