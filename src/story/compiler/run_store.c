#include "story/compiler/run_panels.h"
#include "story/phrase.h"

#include <stdlib.h>

enum {
    TYPE_SIZE = 28,
    CELL_HEIGHT = 44,
    CELL_GAP = 4,
    NARROWEST_CELL = 52,
    PADDING = 10,
    GLOBAL_PITCH = CELL_HEIGHT + 8,
    MOST_GLOBAL_LINES = 2,
    GLOBAL_GAP = 28,
    WIDEST_NAME = 240,
    PANEL_GAP = 12,
    INDEX_HEIGHT = 34,
    ARRAY_HEIGHT = CELL_HEIGHT + INDEX_HEIGHT + 4,
    HEAP_HEIGHT = HEADING_HEIGHT + ARRAY_HEIGHT,
    ARRAY_LABEL_WIDTH = 190,
    ELLIPSIS_WIDTH = 30,
};

static double cell_width(double ems)
{
    return fmax(ems * TYPE_SIZE + 2 * PADDING, NARROWEST_CELL);
}

static char *global_name(const Canvas *gauge, const Declaration *global)
{
    return canvas_shorten(gauge, global->name, CODE, (double)WIDEST_NAME / TYPE_SIZE, CUT_END);
}

/* Each global's cell is as wide as the widest value that it is seen to have. */
static void measure_globals(const RunScript *script, const Canvas *gauge, GlobalPlace *places)
{
    for (int step = 0; step < (int)script->steps->len; step++) {
        const Strip *globals = &run_step(script, step)->globals;
        for (int slot = globals->first; slot < strip_end(globals); slot++) {
            g_autofree char *text = word_text(strip_at(globals, slot)->word);
            places[slot].width =
                fmax(places[slot].width, cell_width(canvas_measure(gauge, text, SYMBOL_BOLD)));
        }
    }
}

/* Sets them in lines, as words are, and returns how many lines that takes. */
static int place_globals(const RunScript *script, const Canvas *gauge, double width,
                         GlobalPlace *places)
{
    const SymbolTable *symbols = script->compilation->symbols;
    measure_globals(script, gauge, places);
    int lines = 0;
    int in_line = 0;
    double x = HUGE_VAL;
    for (DeclarationId id = 0; id < (DeclarationId)symbols->declarations->len; id++) {
        const Declaration *global = symbol_table_at(symbols, id);
        if (global->kind != DECLARED_GLOBAL)
            continue;
        GlobalPlace *place = &places[global->slot];
        g_autofree char *name = global_name(gauge, global);
        double label = canvas_measure(gauge, name, CODE) * TYPE_SIZE + PADDING;
        if (x + label + place->width > width || in_line == STRIP_REACH / MOST_GLOBAL_LINES) {
            lines++;
            x = in_line = 0;
        }
        *place = (GlobalPlace){lines - 1, x + label, place->width};
        x += label + place->width + GLOBAL_GAP;
        in_line++;
    }
    return lines;
}

static double globals_height(int lines)
{
    return lines > 0 ? HEADING_HEIGHT + lines * GLOBAL_PITCH + PANEL_GAP : 0;
}

StorePanel store_panel_plan(const RunScript *script, const Canvas *gauge, Rect room)
{
    const SymbolTable *symbols = script->compilation->symbols;
    StorePanel panel = {.globals = g_new0(GlobalPlace, (gsize)symbols->global_count)};
    int lines = place_globals(script, gauge, room.width, panel.globals);
    panel.global_lines = MIN(lines, MOST_GLOBAL_LINES);
    while (panel.global_lines > 0 &&
           globals_height(panel.global_lines) + (panel.global_lines > 1) * HEAP_HEIGHT >
               room.height)
        panel.global_lines--;
    double index_width = 0;
    for (int step = 0; step < (int)script->steps->len; step++) {
        const GArray *arrays = run_step(script, step)->arrays;
        panel.array_rows = MAX(panel.array_rows, (int)MIN(arrays->len, MOST_ARRAYS));
        for (guint i = 0; i < MIN(arrays->len, MOST_ARRAYS); i++) {
            const Strip *elements = &g_array_index(arrays, ArrayShot, i).elements;
            int last = strip_end(elements) - 1;
            index_width =
                fmax(index_width, canvas_digits_width(gauge, last) * TYPE_FLOOR + PADDING);
        }
    }
    double height = globals_height(panel.global_lines);
    int fitting = (int)floor((room.height - height - HEADING_HEIGHT) / ARRAY_HEIGHT);
    panel.array_rows = CLAMP(fitting, 0, panel.array_rows);
    height += panel.array_rows > 0 ? HEADING_HEIGHT + panel.array_rows * ARRAY_HEIGHT
                                   : -(panel.global_lines > 0) * PANEL_GAP;
    panel.area = (Rect){room.x, rect_bottom(room) - height, room.width, height};
    panel.element_width = fmax(cell_width(widest_value(script, gauge, true)), index_width);
    return panel;
}

static void draw_heading(const Canvas *canvas, const char *key, int shown, int total, Rect area)
{
    g_autoptr(Phrase) remark = phrase_shown(canvas->theme, "run-some", shown, total);
    heading_draw(canvas, key, remark, area);
}

static void draw_globals(const StorePanel *panel, const RunScript *script, const Canvas *canvas,
                         const Strip *globals, GArray *spots)
{
    int top = panel->globals[globals->focus].line / panel->global_lines * panel->global_lines;
    int shown = 0;
    for (int slot = globals->first; slot < strip_end(globals); slot++) {
        GlobalPlace place = panel->globals[slot];
        if (place.line < top || place.line >= top + panel->global_lines)
            continue;
        const Held *held = strip_at(globals, slot);
        Rect cell = {panel->area.x + place.x,
                     panel->area.y + HEADING_HEIGHT + (place.line - top) * GLOBAL_PITCH,
                     place.width, CELL_HEIGHT};
        g_autofree char *name =
            global_name(canvas, symbol_table_at(script->compilation->symbols, held->variable));
        Canvas about = canvas_about(canvas, topic_of(TOPIC_VARIABLE, held->variable, 0));
        canvas_text(&about, shape_id("global", slot, 0), name,
                    (Point){cell.x - PADDING, rect_center(cell).y}, ALIGN_RIGHT,
                    (TextStyle){CODE, TYPE_SIZE, canvas->theme->colors.text});
        g_array_append_vals(spots, &(Spot){*held, cell, TYPE_SIZE}, 1);
        shown++;
    }
    draw_heading(canvas, "run-globals", shown, globals->total, panel->area);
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
    if (panel->global_lines > 0) {
        draw_globals(panel, script, canvas, &shot->globals, spots);
        area.y += globals_height(panel->global_lines);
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
