#include "story/compiler/run_panels.h"
#include "story/phrase.h"

#include <stdlib.h>

enum {
    TYPE_SIZE = 28,
    CELL_HEIGHT = 44,
    CELL_GAP = 4,
    NARROWEST_CELL = 52,
    PADDING = 10,
    GLOBALS_HEIGHT = HEADING_HEIGHT + CELL_HEIGHT,
    GLOBAL_GAP = 28,
    WIDEST_NAME = 240,
    PANEL_GAP = 20,
    INDEX_HEIGHT = 34,
    ARRAY_HEIGHT = CELL_HEIGHT + INDEX_HEIGHT + 4,
    ARRAY_LABEL_WIDTH = 190,
    ELLIPSIS_WIDTH = 30,
};

static double cell_width(double ems)
{
    return fmax(ems * TYPE_SIZE + 2 * PADDING, NARROWEST_CELL);
}

static double widest_name(const SymbolTable *symbols, const Canvas *gauge)
{
    double widest = 0;
    for (DeclarationId id = 0; id < (DeclarationId)symbols->declarations->len; id++) {
        const Declaration *declaration = symbol_table_at(symbols, id);
        if (declaration->kind == DECLARED_GLOBAL)
            widest = fmax(widest, canvas_measure(gauge, declaration->name, CODE));
    }
    return fmin(widest * TYPE_SIZE + 1, WIDEST_NAME);
}

StorePanel store_panel_plan(const RunScript *script, const Canvas *gauge, Rect room)
{
    const SymbolTable *symbols = script->compilation->symbols;
    StorePanel panel = {.has_globals = symbols->global_count > 0 && room.height >= GLOBALS_HEIGHT};
    double index_width = 0;
    for (int step = 0; step < (int)script->steps->len; step++) {
        const GArray *arrays = run_step(script, step)->arrays;
        panel.array_rows = MAX(panel.array_rows, (int)MIN(arrays->len, MOST_ARRAYS));
        for (guint i = 0; i < MIN(arrays->len, MOST_ARRAYS); i++) {
            const Strip *elements = &g_array_index(arrays, ArrayShot, i).elements;
            int last = MIN(elements->focus + STRIP_REACH, elements->total - 1);
            index_width =
                fmax(index_width, canvas_digits_width(gauge, last) * TYPE_FLOOR + PADDING);
        }
    }
    double height = panel.has_globals ? GLOBALS_HEIGHT + PANEL_GAP : 0;
    int fitting = (int)floor((room.height - height - HEADING_HEIGHT) / ARRAY_HEIGHT);
    panel.array_rows = CLAMP(fitting, 0, panel.array_rows);
    height += panel.array_rows > 0 ? HEADING_HEIGHT + panel.array_rows * ARRAY_HEIGHT
                                   : -panel.has_globals * PANEL_GAP;
    panel.area = (Rect){room.x, rect_bottom(room) - height, room.width, height};
    panel.name_width = widest_name(symbols, gauge);
    panel.global_width = cell_width(widest_value(script, gauge, false));
    panel.element_width = fmax(cell_width(widest_value(script, gauge, true)), index_width);
    return panel;
}

static void draw_heading(const Canvas *canvas, const char *key, int shown, int total, Rect area)
{
    g_autoptr(Phrase) remark = phrase_new();
    if (shown < total)
        phrase_add_wording(remark, canvas->theme, "run-some", PROSE, canvas->theme->colors.muted,
                           (Filler[]){{"shown", .number = shown}, {"count", .number = total}, {0}});
    heading_draw(canvas, key, remark, area);
}

static void draw_globals(const StorePanel *panel, const RunScript *script, const Canvas *canvas,
                         const Strip *globals, GArray *spots)
{
    double pitch = panel->name_width + PADDING + panel->global_width + GLOBAL_GAP;
    int room = CLAMP((int)((panel->area.width + GLOBAL_GAP) / pitch), 1, STRIP_REACH);
    int first = strip_page(globals, room);
    draw_heading(canvas, "run-globals", room, globals->total, panel->area);
    Rect cell = {panel->area.x, panel->area.y + HEADING_HEIGHT, panel->global_width, CELL_HEIGHT};
    for (int i = first; i < MIN(first + room, globals->total); i++) {
        const Held *held = strip_at(globals, i);
        g_autofree char *name = canvas_shorten(
            canvas, symbol_table_at(script->compilation->symbols, held->variable)->name, CODE,
            panel->name_width / TYPE_SIZE, CUT_END);
        Canvas about = canvas_about(canvas, topic_of(TOPIC_VARIABLE, held->variable, 0));
        canvas_text(&about, shape_id("global", i, 0), name, (Point){cell.x, rect_center(cell).y},
                    ALIGN_LEFT, (TextStyle){CODE, TYPE_SIZE, canvas->theme->colors.text});
        cell.x += canvas_measure(canvas, name, CODE) * TYPE_SIZE + PADDING;
        g_array_append_vals(spots, &(Spot){*held, cell, TYPE_SIZE}, 1);
        cell.x += cell.width + GLOBAL_GAP;
    }
}

static void draw_array_label(const RunScript *script, const Canvas *canvas, const ArrayShot *array,
                             int64_t key, Rect room)
{
    g_autofree char *number = word_text((Word){array->number, TYPE_INT_ARRAY});
    g_autoptr(Phrase) label =
        phrase_of(number, SYMBOL_BOLD, array_color(canvas->theme, array->number));
    if (array->variable != NO_DECLARATION) {
        const char *name = symbol_table_at(script->compilation->symbols, array->variable)->name;
        g_autofree char *spaced = g_strconcat("  ", name, NULL);
        phrase_add(label, spaced, PROSE, canvas->theme->colors.text);
    }
    phrase_draw(canvas, shape_id("array", key, 0), label,
                (Point){room.x, room.y + CELL_HEIGHT / 2.0}, ALIGN_LEFT, TYPE_HEADING, room.width);
    remark_draw(canvas, shape_id("array-length", key, 0), "run-length", array->elements.total,
                (Rect){room.x, room.y + CELL_HEIGHT, room.width, INDEX_HEIGHT}, ALIGN_LEFT);
}

static void draw_array(const StorePanel *panel, const RunScript *script, const Canvas *canvas,
                       const ArrayShot *array, double top, GArray *spots)
{
    const Strip *elements = &array->elements;
    int64_t key = (int64_t)array->born << 32 | array->number;
    double label = fmin(ARRAY_LABEL_WIDTH, panel->area.width * 0.3);
    draw_array_label(script, canvas, array, key, (Rect){panel->area.x, top, label - PADDING, 0});

    double pitch = panel->element_width + CELL_GAP;
    double width = panel->area.width - label + CELL_GAP;
    bool is_whole = elements->total * pitch <= width && elements->total <= STRIP_REACH;
    int room = CLAMP((int)((width - 2 * !is_whole * ELLIPSIS_WIDTH) / pitch), 1, STRIP_REACH);
    int first = strip_page(elements, room);
    int end = MIN(first + room, elements->total);
    TextStyle muted = {SYMBOL, TYPE_FLOOR, canvas->theme->colors.muted};
    Rect cell = {panel->area.x + label + !is_whole * ELLIPSIS_WIDTH, top, panel->element_width,
                 CELL_HEIGHT};
    if (first > 0)
        canvas_text(canvas, shape_id("elements-before", key, 0), "…",
                    (Point){cell.x - CELL_GAP, rect_center(cell).y}, ALIGN_RIGHT, muted);
    for (int i = first; i < end; i++, cell.x += pitch) {
        g_array_append_vals(spots, &(Spot){*strip_at(elements, i), cell, TYPE_SIZE}, 1);
        canvas_number(canvas, shape_id("index", key, i), i,
                      (Point){rect_center(cell).x, top + CELL_HEIGHT + INDEX_HEIGHT / 2.0},
                      ALIGN_CENTER, muted);
    }
    if (end < elements->total)
        canvas_text(canvas, shape_id("elements-after", key, 0), "…",
                    (Point){cell.x, rect_center(cell).y}, ALIGN_LEFT, muted);
}

static int by_number(const void *one, const void *other)
{
    return ((const ArrayShot *)one)->number - ((const ArrayShot *)other)->number;
}

void store_panel_draw(const StorePanel *panel, const RunScript *script, const Canvas *canvas,
                      int step, GArray *spots)
{
    const RunStep *shot = run_step(script, step);
    Rect area = panel->area;
    if (panel->has_globals) {
        draw_globals(panel, script, canvas, &shot->globals, spots);
        area.y += GLOBALS_HEIGHT + PANEL_GAP;
    }
    if (panel->array_rows == 0)
        return;
    int count = MIN((int)shot->arrays->len, panel->array_rows);
    draw_heading(canvas, "run-heap", count, (int)shot->arrays->len, area);
    ArrayShot shown[MOST_ARRAYS];
    for (int i = 0; i < count; i++)
        shown[i] = g_array_index(shot->arrays, ArrayShot, i);
    qsort(shown, (size_t)count, sizeof *shown, by_number);
    for (int i = 0; i < count; i++)
        draw_array(panel, script, canvas, &shown[i], area.y + HEADING_HEIGHT + i * ARRAY_HEIGHT,
                   spots);
}
