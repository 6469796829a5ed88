/* The input as a hypergraph: its edges read, next or unread, and those of a reduction lit. */
#include "story/panel/panel.h"

#include "story/hypergraph/lens.h"
#include "story/token_boxes.h"
#include "story/topics.h"

enum {
    LEAST_WIDTH = 460,
    LEAST_HEIGHT = 300,
    LARGEST_TYPE = 44,
    KEY_HEIGHT = 34,
    KEY_GAP = 10,
    SLACK = 18
};

typedef enum { EDGE_UNREAD, EDGE_READ, EDGE_REDUCED, EDGE_NEXT } EdgeState; /* by prominence */

typedef struct {
    const Theme *theme;
    const Moment *moment;
    Lens lens;
    double size;
    TokenId reduced_from; /* the lookahead if the step is no reduction */
} Look;

typedef struct {
    Paint box;
    Paint line;
    Color text;
} Livery;

static Needs needs(const Narration *narration, G_GNUC_UNUSED double width)
{
    const Plate *first = plates_find(narration->plates, 0);
    Rect bounds = first->graph->bounds;
    Size whole = {fmax(bounds.width + SLACK, LEAST_WIDTH), HEADING_HEIGHT + bounds.height + SLACK};
    if (first->end < narration->trace->tokens->count)
        whole.height = fmax(whole.height, LEAST_HEIGHT);
    return (Needs){{LEAST_WIDTH, fmin(whole.height, LEAST_HEIGHT)}, whole};
}

/* For each node that a reduction made, its first token. */
static void *plan(const Narration *narration, G_GNUC_UNUSED Rect area)
{
    const Trace *trace = narration->trace;
    TokenId *firsts = g_new0(TokenId, (gsize)trace->node_count + 1);
    for (const Step *step = trace->steps;
         !narration->top_down && step < trace->steps + trace->step_count; step++) {
        if (step->node != NO_NODE && trace->nodes[step->node].born == step - trace->steps)
            firsts[step->node] = trace->nodes[step->node].child_count > 0
                                     ? firsts[trace_children(trace, step->node)[0]]
                                     : step->lookahead;
    }
    return firsts;
}

static EdgeState state_of(const Look *look, int edge)
{
    TokenId token = look->lens.plate->first + edge;
    if (token >= look->moment->token)
        return token == look->moment->token ? EDGE_NEXT : EDGE_UNREAD;
    return token >= look->reduced_from ? EDGE_REDUCED : EDGE_READ;
}

/* An unread edge's tentacles are dashed, so that colour alone does not have to tell. */
static Livery livery_of(const Look *look, EdgeState state)
{
    const Theme *theme = look->theme;
    const Colors *colors = &theme->colors;
    Accent accent = moment_accent(look->moment, theme);
    Color color = look->moment->color;
    switch (state) {
    case EDGE_UNREAD:
        return (Livery){
            {colors->surface, color_fade(colors->muted, 0), .line_width = theme->lines.outline},
            {.stroke = colors->muted, .line_width = theme->lines.outline * 0.8, .dash = 5},
            colors->muted};
    case EDGE_READ:
        return (Livery){{colors->surface, colors->text, .line_width = theme->lines.outline},
                        paint_line(colors->text, theme->lines.outline),
                        colors->text};
    case EDGE_REDUCED:
        return (Livery){paint_lit(theme, color, 0), paint_line(color, theme->lines.edge * 1.3),
                        color};
    default:
        return (Livery){paint_accent(theme, accent, 0),
                        paint_line(accent.line, theme->lines.active_edge), colors->text};
    }
}

static void draw_box(const Canvas *canvas, ShapeId id, Rect rect, const char *label, Paint paint,
                     TextStyle style)
{
    canvas_box(canvas, id, rect, paint);
    canvas_text(canvas, id + 1, label, rect_center(rect), ALIGN_CENTER, style);
}

/* A node looks like the most prominent of its edges. */
static EdgeState state_of_node(const Look *look, int box)
{
    const GArray *tentacles = look->lens.plate->graph->edges;
    EdgeState state = EDGE_UNREAD;
    for (guint i = 0; i < tentacles->len; i++) {
        const GraphEdge *tentacle = &g_array_index(tentacles, GraphEdge, i);
        if (tentacle->from == box || tentacle->to == box)
            state = MAX(state, state_of(look, tentacle_owner(tentacle)));
    }
    return state;
}

/* Returns whether it is in view. */
static bool draw_member(const Look *look, const Canvas *canvas, int box)
{
    const Plate *plate = look->lens.plate;
    Rect rect = g_array_index(plate->graph->boxes, Rect, box);
    if (!lens_shows(&look->lens, rect))
        return false;
    rect = lens_place(&look->lens, rect);
    bool is_node = box >= plate_edge_count(plate);
    Livery livery = livery_of(look, is_node ? state_of_node(look, box) : state_of(look, box));
    livery.box.radius =
        is_node ? rect.height / 2 : corner_radius(look->theme->terminal_corners, rect.height);
    if (is_node) {
        livery.box.fill = theme_matte(look->theme);
        livery.box.stroke = livery.line.stroke;
    }
    Canvas own =
        canvas_about(canvas, is_node ? NO_TOPIC : topic_of(TOPIC_TOKEN, plate->first + box, 0));
    draw_box(&own, shape_id("hypergraph", plate->first, box), rect, plate->labels->pdata[box],
             livery.box, (TextStyle){is_node ? SYMBOL : SYMBOL_BOLD, look->size, livery.text});
    return true;
}

static void draw_tentacle(const Look *look, const Canvas *canvas, guint index)
{
    const Lens *lens = &look->lens;
    const Graph *graph = lens->plate->graph;
    const GraphEdge *tentacle = &g_array_index(graph->edges, GraphEdge, index);
    bool shows_head = lens_shows(lens, g_array_index(graph->boxes, Rect, tentacle->to));
    bool shows_tail = lens_shows(lens, g_array_index(graph->boxes, Rect, tentacle->from));
    if (tentacle->curve->len == 0 || !(shows_head || shows_tail))
        return;
    EdgeState state = state_of(look, tentacle_owner(tentacle));
    Livery livery = livery_of(look, state);
    Canvas behind = canvas_with(canvas, LAYER_LIGHT, canvas->motion);
    ShapeId id = shape_id("tentacle", lens->plate->first, index);
    const Point *curve = &g_array_index(tentacle->curve, Point, 0);
    for (guint at = 0; at + 3 < tentacle->curve->len; at += 3) {
        Point shown[4];
        if (lens_cut(lens, curve + at, shown))
            canvas_curve(&behind, shape_id("tentacle-part", (int64_t)id, at), shown, 4,
                         livery.line);
    }
    if (!tentacle->is_plain && shows_head &&
        lens_shows(lens, rect_around(curve[tentacle->curve->len - 1], KEY_GAP, KEY_GAP)))
        canvas_arrowhead(
            &behind, id, transform_point(lens->placing, curve[tentacle->curve->len - 1]),
            transform_point(lens->placing, tentacle->tip), look->size * 0.75, livery.line.stroke);
    if (!rect_is_empty(tentacle->label) && lens_shows(lens, tentacle->label))
        canvas_number(canvas, id + 1, g_array_index(lens->plate->places, int, index),
                      rect_center(lens_place(lens, tentacle->label)), ALIGN_CENTER,
                      (TextStyle){SYMBOL, fmax(look->size * 0.8, TYPE_FLOOR),
                                  state == EDGE_NEXT ? livery.text : look->theme->colors.muted});
}

/* At the right of the heading, if there is room. Returns what is left for the heading. */
static Rect draw_key(const Look *look, const Canvas *canvas, Rect area)
{
    static const struct {
        EdgeState state;
        const char *word;
    } KEYS[] = {{EDGE_UNREAD, "hypergraph-unread"},
                {EDGE_NEXT, "hypergraph-next"},
                {EDGE_READ, "hypergraph-read"}};
    double heading =
        canvas_measure(canvas, theme_word(look->theme, "input"), PROSE_BOLD) * TYPE_HEADING;
    for (int i = 0; i < (int)G_N_ELEMENTS(KEYS); i++) {
        const char *word = theme_word(look->theme, KEYS[i].word);
        double width = canvas_measure(canvas, word, PROSE) * TYPE_FLOOR + 2 * KEY_GAP;
        if (heading + width + KEY_GAP > area.width)
            break;
        Livery livery = livery_of(look, KEYS[i].state);
        livery.box.radius = corner_radius(look->theme->terminal_corners, KEY_HEIGHT);
        draw_box(canvas, shape_id("hypergraph-key", i, 0),
                 (Rect){rect_right(area) - width, area.y, width, KEY_HEIGHT}, word, livery.box,
                 (TextStyle){PROSE, TYPE_FLOOR, livery.text});
        area.width -= width + KEY_GAP;
    }
    return area;
}

static void draw(const void *firsts, const Canvas *canvas, const Narration *narration,
                 const Moment *moment, Rect area)
{
    const Plate *plate = plates_find(narration->plates, moment->token);
    Rect below = {area.x, area.y + HEADING_HEIGHT, area.width, area.height - HEADING_HEIGHT};
    Look look = {canvas->theme, moment, lens_at(plate, below, LARGEST_TYPE, moment->token),
                 .reduced_from = moment->action == ACTION_REDUCE
                                     ? ((const TokenId *)firsts)[moment->node]
                                     : moment->token};
    look.size = look.lens.placing.scale * TYPE_FLOOR;
    Motion motion = motion_default();
    motion.leave = (Phase){0, 0.14};
    motion.move = (Phase){0.1, 0.7};
    motion.enter = (Phase){0.66, 0.9};
    motion.tint = moment_cause(moment).tint;
    Canvas moving = canvas_with(canvas, LAYER_MAIN, motion);
    int shown = 0;
    for (int box = 0; box < (int)plate->graph->boxes->len; box++)
        shown += draw_member(&look, &moving, box) && box < plate_edge_count(plate);
    for (guint i = 0; i < plate->graph->edges->len; i++)
        draw_tentacle(&look, &moving, i);

    g_autoptr(Phrase) remark =
        phrase_shown(canvas->theme, "hypergraph-shown", shown, narration->trace->tokens->count);
    heading_draw(canvas, "input", remark, draw_key(&look, &moving, area));
}

const PanelClass HYPERGRAPH_PANEL = {
    .needs = needs, .plan = plan, .draw = draw, .free_plan = g_free};
