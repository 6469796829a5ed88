/* The procedures of recursive descent, or those in play, with the running statement lit and the
 * calls that wait for it outlined. */
#include "story/panel/panel.h"
#include "story/parse/pseudocode.h"
#include "story/topics.h"
#include "story/window.h"

/* In ems. */
static const double PITCH = 1.42;
static const double PADDING = 0.45;
static const double COLUMN_GAP = 1;

static const double PROCEDURE_GAP = 0.4; /* lines */

enum {
    LEAST_WIDTH = 400,
    WIDEST = 680,
    LEAST_WIDTH_FOR_COLUMNS = 950,
    LEAST_LINES = 5,
    MOST_LINES_AT_EASE = 22,
    MOST_LINES = 40,
    MOST_CALLS_MARKED = 40
};

typedef struct {
    const Narration *narration;
    GArray *procedures; /* of SymbolId: the main one, then those that are called */
    int *index_of;      /* a procedure's place among them */
    GPtrArray *codes;   /* of Pseudocode, likewise */
    bool is_compact;
    double size;
    int columns;
    double column_width;
    double lines;   /* in a column */
    Window *window; /* NULL if all fit */
} CodePlan;

/* Where a procedure is set. One that is taller than a column shows its heading and a part. */
typedef struct {
    int index;
    int column;
    double top; /* in lines */
} Berth;

/* A small grammar shows all of its procedures. */
static GArray *list_procedures(const Narration *narration)
{
    const Grammar *grammar = narration->grammar;
    g_autofree bool *is_called = g_new0(bool, (gsize)grammar->symbol_count);
    for (EntryId entry = 0; entry < narration->trace->entry_count; entry++)
        is_called[narration_entry(narration, entry)->symbol] = true;
    GArray *procedures = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    g_array_append_vals(procedures, &(SymbolId){END_MARKER}, 1);
    for (int i = grammar->terminal_column_count; i < grammar->column_count; i++) {
        if (is_called[grammar->columns[i]] || grammar->rule_count < MOST_LINES / 2)
            g_array_append_val(procedures, grammar->columns[i]);
    }
    return procedures;
}

/* In lines and ems, as far as any frame could show. */
static Size measure(const Narration *narration, const GArray *procedures, double ems,
                    bool is_compact)
{
    Size extent = {0, -PROCEDURE_GAP};
    for (guint i = 0; i < procedures->len && extent.height < MOST_LINES; i++) {
        g_autoptr(Pseudocode) code = pseudocode_new(
            narration, g_array_index(procedures, SymbolId, i), ems - 2 * PADDING, is_compact);
        extent.width = fmax(extent.width, code->width + 2 * PADDING);
        extent.height += code->line_count + PROCEDURE_GAP;
    }
    return extent;
}

/* Beside the tree it is one column, in type as large as that allows. */
static int columns_in(double width, double whole_width, double size)
{
    if (width < LEAST_WIDTH_FOR_COLUMNS)
        return 1;
    return MAX(
        (int)((width + COLUMN_GAP * size) / ((whole_width / TYPE_FLOOR + COLUMN_GAP) * size)), 1);
}

/* The width that the code would like, with a line for each statement if it is short enough. */
static double whole_width(const Narration *narration, const GArray *procedures, bool *is_compact)
{
    const double ems = (double)WIDEST / TYPE_FLOOR;
    *is_compact = measure(narration, procedures, ems, false).height > MOST_LINES_AT_EASE;
    return fmax(ceil(measure(narration, procedures, ems, *is_compact).width * TYPE_FLOOR) + 1,
                LEAST_WIDTH);
}

static Needs needs(const Narration *narration, double width)
{
    const double pitch = PITCH * TYPE_FLOOR;
    g_autoptr(GArray) procedures = list_procedures(narration);
    bool is_compact = false;
    double whole = whole_width(narration, procedures, &is_compact);
    /* Short code asks for one column, which leaves the frame better balanced. */
    int columns = is_compact ? columns_in(width, whole, TYPE_FLOOR) : 1;
    double lines =
        measure(narration, procedures, fmax(width / columns, LEAST_WIDTH) / TYPE_FLOOR, is_compact)
            .height;
    /* Procedures are not split, so columns come out uneven. */
    lines = columns > 1 ? lines / columns + 2 : lines;
    return (Needs){{LEAST_WIDTH, HEADING_HEIGHT + LEAST_LINES * pitch},
                   {whole, HEADING_HEIGHT + fmax(lines, LEAST_LINES) * pitch + 1}};
}

static const Pseudocode *code_at(const CodePlan *plan, int index)
{
    return plan->codes->pdata[index];
}

static double lines_of(const CodePlan *plan, int index)
{
    return fmin(code_at(plan, index)->line_count, floor(plan->lines));
}

/* Fills the columns in order, and returns how many of the procedures found room. */
static int pack(const CodePlan *plan, const int *indices, int count, Berth *berths)
{
    Berth next = {0};
    for (int i = 0; i < count; i++) {
        next.index = indices ? indices[i] : i;
        if (next.top + lines_of(plan, next.index) > plan->lines)
            next = (Berth){next.index, next.column + 1, 0};
        if (next.column == plan->columns)
            return i;
        berths[i] = next;
        next.top += lines_of(plan, next.index) + PROCEDURE_GAP;
    }
    return count;
}

/* Returns whether every procedure is then in sight, whole. */
static bool set_type(CodePlan *plan, Rect area, double size, int columns)
{
    plan->size = size;
    plan->columns = columns;
    plan->column_width = (area.width - (columns - 1) * COLUMN_GAP * size) / columns;
    plan->lines = (area.height - HEADING_HEIGHT) / (PITCH * size);
    g_ptr_array_set_size(plan->codes, 0);
    int count = (int)plan->procedures->len;
    bool is_whole = true;
    for (int i = 0; i < count; i++) {
        g_ptr_array_add(plan->codes,
                        pseudocode_new(plan->narration,
                                       g_array_index(plan->procedures, SymbolId, i),
                                       plan->column_width / size - 2 * PADDING, plan->is_compact));
        is_whole &= code_at(plan, i)->line_count <= plan->lines;
    }
    g_autofree Berth *berths = g_new0(Berth, (guint)count);
    return is_whole && pack(plan, NULL, count, berths) == count;
}

static int procedure_needed(const void *data, int beat, int needed[WINDOW_MOST_NEEDED])
{
    const CodePlan *plan = data;
    Moment moment = narration_moment(plan->narration, beat);
    needed[0] = plan->index_of[running_address(plan->narration, &moment).procedure];
    return 1;
}

static void plan_window(CodePlan *plan)
{
    int count = (int)plan->procedures->len;
    g_autofree double *sizes = g_new0(double, (gsize)count);
    for (int i = 0; i < count; i++)
        sizes[i] = lines_of(plan, i) + PROCEDURE_GAP;
    double room = (plan->lines + PROCEDURE_GAP) * (1 + 0.8 * (plan->columns - 1));
    plan->window = window_plan(
        (WindowSpec){count, sizes, room, plan->narration->beat_count, procedure_needed, plan});
}

/* Takes the largest type in which all is in sight, or else the floor, and returns whether it is. */
static bool fit_all(CodePlan *plan, Rect area, double whole)
{
    const Narration *narration = plan->narration;
    double largest = narration->grammar->rule_count < MOST_LINES
                         ? fmin(narration->largest_type, area.width / LEAST_WIDTH * TYPE_FLOOR)
                         : TYPE_FLOOR;
    bool fits = false;
    for (int size = MAX((int)largest, TYPE_FLOOR); size >= TYPE_FLOOR && !fits; size--)
        fits = set_type(plan, area, size, columns_in(area.width, whole, size));
    return fits;
}

static void *plan_code(const Narration *narration, Rect area)
{
    CodePlan *plan = g_new0(CodePlan, 1);
    plan->narration = narration;
    plan->procedures = list_procedures(narration);
    plan->codes = g_ptr_array_new_with_free_func((GDestroyNotify)pseudocode_free);
    plan->index_of = g_new0(int, (gsize)narration->grammar->symbol_count);
    for (guint i = 0; i < plan->procedures->len; i++)
        plan->index_of[g_array_index(plan->procedures, SymbolId, i)] = (int)i;

    double whole = whole_width(narration, plan->procedures, &plan->is_compact);
    if (!plan->is_compact && fit_all(plan, area, whole))
        return plan;
    plan->is_compact = true;
    if (!fit_all(plan, area, whole))
        plan_window(plan);
    return plan;
}

static void plan_free(gpointer data)
{
    CodePlan *plan = data;
    g_array_unref(plan->procedures);
    g_ptr_array_unref(plan->codes);
    g_free(plan->index_of);
    window_free(plan->window);
    g_free(plan);
}

/* Returns how many berths there are; one is the running procedure's. */
static int find_berths(const CodePlan *plan, const Moment *moment, int running, Berth *berths)
{
    if (!plan->window)
        return pack(plan, NULL, (int)plan->procedures->len, berths);
    Page page = window_page(plan->window, moment->beat);
    for (int first = 0;; first++) {
        int count = pack(plan, page.items + first, page.count - first, berths);
        if (first + count > page_find(page, running))
            return count;
    }
}

typedef struct {
    const CodePlan *plan;
    const Canvas *canvas;
    const Moment *moment;
    Address running;
    GArray *waiting; /* of Address: the calls on the stack, the latest first */
} Sheet;

static bool is_waiting(const Sheet *sheet, Address address)
{
    bool found = false;
    for (guint i = 0; i < sheet->waiting->len; i++)
        found |= address_equal(g_array_index(sheet->waiting, Address, i), address);
    return found;
}

/* How many lines after the heading are left out: whole pages, up to the one that is running. */
static int lines_scrolled(const Sheet *sheet, int index)
{
    const Pseudocode *code = code_at(sheet->plan, index);
    int page = (int)lines_of(sheet->plan, index) - 1;
    for (guint i = 0; i < code->statements->len; i++) {
        const Statement *statement = &g_array_index(code->statements, Statement, i);
        if (address_equal(statement->address, sheet->running))
            return MIN((statement->line - 1) / page * page, code->line_count - 1 - page);
    }
    return 0;
}

static void draw_statement(const Sheet *sheet, const Statement *statement, Rect line)
{
    const Theme *theme = sheet->canvas->theme;
    double size = sheet->plan->size;
    Address address = statement->address;
    ShapeId id =
        shape_id("statement", address.rule == NO_RULE ? -1 - address.procedure : address.rule,
                 address.position);
    Rect rect = {line.x + (PADDING + statement->x) * size, line.y, statement->width * size,
                 line.height};
    Canvas text =
        canvas_about(sheet->canvas,
                     topic_of(TOPIC_RULE, address.rule == START_RULE ? NO_RULE : address.rule, 0));
    phrase_draw(&text, id, statement->text, (Point){rect.x, rect_center(rect).y}, ALIGN_LEFT, size,
                rect.width + 0.01);

    rect = rect_grow(rect, 0.28 * size, -1);
    Canvas light = canvas_with(sheet->canvas, LAYER_LIGHT, motion_in((Phase){0.1, 0.62}));
    if (address_equal(address, sheet->running)) {
        canvas_box(&light, shape_id("running-statement", 0, 0), rect,
                   paint_accent(theme, moment_accent(sheet->moment, theme), 0.3 * size));
        light.layer = LAYER_BAND;
        canvas_box(&light, shape_id("running-line", 0, 0), line,
                   (Paint){.fill = theme->colors.surface, .radius = 0.3 * size});
    } else if (is_waiting(sheet, address)) {
        light.motion = sheet->canvas->motion;
        canvas_box(&light, id, rect,
                   (Paint){.stroke = theme->colors.muted, .line_width = 1.5, .radius = 0.3 * size});
    }
}

static void draw_procedure(const Sheet *sheet, Berth berth, Rect area)
{
    const CodePlan *plan = sheet->plan;
    const Pseudocode *code = code_at(plan, berth.index);
    int scrolled = lines_scrolled(sheet, berth.index);
    double pitch = PITCH * plan->size;
    Rect line = {area.x + berth.column * (plan->column_width + COLUMN_GAP * plan->size), 0,
                 plan->column_width, pitch};
    for (guint i = 0; i < code->statements->len; i++) {
        const Statement *statement = &g_array_index(code->statements, Statement, i);
        int row = i == 0 ? 0 : statement->line - scrolled;
        line.y = area.y + (berth.top + row) * pitch;
        if (i == 0 || (row > 0 && row < lines_of(plan, berth.index)))
            draw_statement(sheet, statement, line);
    }
}

static void draw(const void *data, const Canvas *canvas, const Narration *narration,
                 const Moment *moment, Rect area)
{
    const CodePlan *plan = data;
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(Address));
    for (const StackEntry *entry = narration_entry(narration, moment->after);
         entry->depth > 0 && waiting->len < MOST_CALLS_MARKED;
         entry = narration_entry(narration, entry->below)) {
        Address address = address_of_node(narration->trace, entry->node);
        g_array_append_val(waiting, address);
    }
    Canvas paged = canvas_with(canvas, LAYER_MAIN, window_motion());
    Sheet sheet = {plan, &paged, moment, running_address(narration, moment), waiting};
    g_autofree Berth *berths = g_new0(Berth, plan->procedures->len);
    int count = find_berths(plan, moment, plan->index_of[sheet.running.procedure], berths);

    bool is_whole =
        !plan->window && (int)plan->procedures->len > analysis_row_count(narration->analysis);
    g_autoptr(Phrase) note = phrase_of(is_whole ? "" : theme_word(canvas->theme, "excerpt"), PROSE,
                                       canvas->theme->colors.muted);
    Rect below = heading_draw(canvas, "rd-procedures", note, area);
    for (int i = 0; i < count; i++)
        draw_procedure(&sheet, berths[i], below);
}

const PanelClass PROCEDURES_PANEL = {
    .needs = needs, .plan = plan_code, .draw = draw, .free_plan = plan_free, .reflows = true};
