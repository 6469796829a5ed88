#include "story/rule_list.h"

#include "story/topics.h"

#include <string.h>

/* In ems. */
static const double PITCH = 1.5;
static const double PADDING = 0.35;
static const double COLUMN_GAP = 0.5;
static const double NOTE_GAP = 0.9;
static const double SHORTEST_NOTE = 4;
static const double LONGEST_NOTE = 25;

enum { MOST_COLUMNS = 3, LEAST_LINES = 3 };

struct RuleList {
    const Grammar *grammar;
    const Color *colors;
    int topic_kind;
    GArray *rules; /* of RuleId: the useful ones */
    int *index_of; /* a rule's place in `rules` */
    double number_ems;
    double column_ems;
    const GPtrArray *notes; /* or NULL */
    double note_ems;        /* their part of a column, with the gap before them */

    Rect area;
    double size;
    int columns, lines;
    Window *window;
};

RuleList *rule_list_new(const Canvas *gauge, const Grammar *grammar, const Color *colors,
                        int topic_kind, double widest)
{
    RuleList *list = g_new(RuleList, 1);
    *list = (RuleList){grammar,
                       colors,
                       topic_kind,
                       g_array_new(FALSE, FALSE, sizeof(RuleId)),
                       g_new0(int, (gsize)grammar->rule_count),
                       .number_ems = canvas_digits_width(gauge, grammar->rule_count - 1)};
    for (RuleId rule = 1; rule < grammar->rule_count; rule++) {
        if (grammar->rules[rule].useless)
            continue;
        list->index_of[rule] = (int)list->rules->len;
        g_array_append_val(list->rules, rule);
    }
    list->column_ems = list->number_ems + widest + 4 * PADDING;
    return list;
}

void rule_list_add_notes(RuleList *list, const Canvas *gauge, const GPtrArray *notes)
{
    double widest = 0;
    for (guint rule = 0; rule < notes->len && widest < LONGEST_NOTE; rule++) {
        if (notes->pdata[rule])
            widest = fmax(widest, canvas_measure(gauge, notes->pdata[rule], SYMBOL));
    }
    list->notes = notes;
    list->note_ems = CLAMP(widest, SHORTEST_NOTE, LONGEST_NOTE) + NOTE_GAP + 1e-6;
    list->column_ems += list->note_ems;
}

void rule_list_free(RuleList *list)
{
    if (!list)
        return;
    g_array_unref(list->rules);
    g_free(list->index_of);
    window_free(list->window);
    g_free(list);
}

static int columns_in(const RuleList *list, double ems)
{
    int columns = (int)((ems + COLUMN_GAP) / (list->column_ems + COLUMN_GAP));
    return CLAMP(columns, 1, MOST_COLUMNS);
}

static int lines_for(const RuleList *list, int columns)
{
    return (int)ceil((double)list->rules->len / columns);
}

double rule_list_width(const RuleList *list, int columns, double size)
{
    const double least = 300; /* for the heading */
    return fmax((columns * (list->column_ems + COLUMN_GAP) - COLUMN_GAP) * size + 1e-6, least);
}

Size rule_list_whole(const RuleList *list, double width)
{
    /* A short grammar asks for the lines that it needs in larger type, with fewer columns. */
    bool is_short = list->rules->len <= 2 * LEAST_LINES;
    int lines = lines_for(list, columns_in(list, width / (is_short ? TYPE_BODY - 4 : TYPE_FLOOR)));
    if (is_short)
        lines = MAX(lines, MIN((int)list->rules->len, LEAST_LINES));
    return (Size){rule_list_width(list, 1, TYPE_FLOOR),
                  HEADING_HEIGHT + lines * PITCH * TYPE_FLOOR};
}

Size rule_list_least(const RuleList *list, double width)
{
    Size whole = rule_list_whole(list, width);
    return (Size){fmin(whole.width, 400 + fmin(list->note_ems * TYPE_FLOOR, 340)),
                  fmin(whole.height, HEADING_HEIGHT + LEAST_LINES * PITCH * TYPE_FLOOR)};
}

typedef struct {
    const RuleList *list;
    NeedsFunc needs;
    const void *data;
} Demand;

static int places_needed(const void *data, int step, int needed[WINDOW_MOST_NEEDED])
{
    const Demand *demand = data;
    const RuleList *list = demand->list;
    int count = demand->needs ? demand->needs(demand->data, step, needed) : 0;
    count = MIN(count, list->lines * list->columns);
    for (int i = 0; i < count; i++)
        needed[i] = list->index_of[needed[i]];
    return count;
}

void rule_list_place(RuleList *list, Rect area, double largest_type, int step_count,
                     NeedsFunc needs, const void *data)
{
    list->area = area;
    for (int size = (int)largest_type; size >= TYPE_FLOOR; size--) {
        list->size = size;
        list->columns = columns_in(list, area.width / size);
        list->lines = (int)((area.height - HEADING_HEIGHT + 0.5) / (PITCH * size));
        if (list->column_ems * size <= area.width && lines_for(list, list->columns) <= list->lines)
            break;
    }
    while (list->columns > 1 && lines_for(list, list->columns - 1) <= list->lines)
        list->columns--;
    list->lines = MIN(list->lines, lines_for(list, list->columns));
    list->window =
        window_plan((WindowSpec){(int)list->rules->len, NULL, list->lines * list->columns,
                                 step_count, places_needed, &(Demand){list, needs, data}});
}

Rect rule_list_bounds(const RuleList *list)
{
    Rect bounds = list->area;
    bounds.height = HEADING_HEIGHT + list->lines * PITCH * list->size;
    return bounds;
}

/* Rules of one nonterminal differ on the right, so a long left-hand side gives way first. */
static char *shortened_rule(const Canvas *gauge, const Grammar *grammar, RuleId rule, double ems)
{
    g_autofree char *whole = grammar_rule_text(grammar, rule, -1);
    const char *name = grammar_label(grammar, grammar->rules[rule].lhs);
    const char *body = whole + strlen(name);
    if (canvas_measure(gauge, whole, SYMBOL) <= ems + 1e-6)
        return g_steal_pointer(&whole);
    double room = fmax(ems - canvas_measure(gauge, body, SYMBOL) - 0.1, ems * 0.4);
    g_autofree char *head = canvas_shorten(gauge, name, SYMBOL, room, CUT_MIDDLE);
    g_autofree char *tail = canvas_shorten(
        gauge, body, SYMBOL, ems - canvas_measure(gauge, head, SYMBOL) - 0.05, CUT_MIDDLE);
    return g_strconcat(head, tail, NULL);
}

static bool is_lit(LitRules lit, RuleId rule)
{
    for (int i = 0; i < lit.count; i++) {
        if (lit.rules[i] == rule)
            return true;
    }
    return false;
}

static void draw_rule(const RuleList *list, const Canvas *panel, RuleId rule, Rect line,
                      LitRules lit)
{
    Canvas canvas = canvas_about(panel, topic_of(list->topic_kind, rule, 0));
    double size = list->size;
    Color color = list->colors[rule];
    ShapeId id = shape_id("rule", rule, (int64_t)line.x);
    Point at = {line.x + (PADDING + list->number_ems) * size, rect_center(line).y};
    canvas_number(&canvas, id, rule, at, ALIGN_RIGHT,
                  (TextStyle){SYMBOL, fmax(size * 0.88, TYPE_FLOOR), canvas.theme->colors.muted});
    at.x += 2 * PADDING * size;
    g_autofree char *text =
        shortened_rule(&canvas, list->grammar, rule, (rect_right(line) - at.x) / size - PADDING);
    canvas_text(&canvas, id + 1, text, at, ALIGN_LEFT, (TextStyle){SYMBOL, size, color});
    at.x = line.x + (list->column_ems - list->note_ems - PADDING + NOTE_GAP) * size;
    double note_room = (rect_right(line) - at.x) / size - PADDING + 1e-6;
    if (list->notes && list->notes->pdata[rule] && note_room >= SHORTEST_NOTE) {
        g_autofree char *note =
            canvas_shorten(&canvas, list->notes->pdata[rule], SYMBOL, note_room, CUT_END);
        const Colors *colors = &canvas.theme->colors;
        canvas_text(&canvas, id + 3, note, at, ALIGN_LEFT,
                    (TextStyle){SYMBOL, size, is_lit(lit, rule) ? colors->text : colors->muted});
    }
    if (is_lit(lit, rule)) {
        Canvas light = canvas_with(&canvas, LAYER_LIGHT, lit.motion);
        canvas_box(&light, id + 2, line, paint_lit(canvas.theme, color, 0.3 * size));
    }
}

void rule_list_draw(const RuleList *list, const Canvas *canvas, const char *heading, int step,
                    LitRules lit)
{
    Page page = window_page(list->window, step);
    g_autoptr(Phrase) note =
        phrase_shown(canvas->theme, "rules-shown", page.count, (int)list->rules->len);
    Rect below = heading_draw(canvas, heading, note, list->area);
    double stride = (below.width + COLUMN_GAP * list->size) / list->columns;
    stride = fmin(stride, (list->column_ems + 3 * COLUMN_GAP) * list->size);
    double width = fmin(stride - COLUMN_GAP * list->size, list->column_ems * list->size);
    Canvas paged = canvas_with(canvas, LAYER_MAIN, window_motion());
    for (int i = 0; i < page.count; i++) {
        int column = i / list->lines;
        Rect line = {below.x + column * stride, below.y + (i % list->lines) * PITCH * list->size,
                     width, PITCH * list->size};
        draw_rule(list, &paged, g_array_index(list->rules, RuleId, page.items[i]), line, lit);
    }
}
