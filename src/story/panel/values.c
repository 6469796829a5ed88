/* Three short lists: the latest evaluations with their values put in, the lasting variables, and
 * what has been printed. Each is cut into lines once, and a beat shows the latest of them. */
#include "story/panel/panel.h"
#include "story/topics.h"
#include "story/values/commentary.h"
#include "story/values/wording.h"
#include "story/window.h"

enum {
    LEAST_WIDTH = 300,
    WIDEST = 640,
    MOST_MEASURED = 300,
    LONGEST_LINE = 300,
    LARGEST_TYPE = 32
};

static const double INDENT = 0.35; /* in ems */

static const Translation *translation_of(const Narration *narration)
{
    return narration->commentary->translation;
}

static const Evaluation *evaluation_at(const Narration *narration, int index)
{
    return &g_array_index(translation_of(narration)->evaluations, Evaluation, index);
}

/* How many have run by the end of a beat. */
static int evaluations_by(const Narration *narration, int beat)
{
    return narration->commentary->evaluations_before[beat + 1];
}

static Needs needs_for(double ems, int least_lines, int lines)
{
    const double pitch = TYPE_FLOOR * LINE_PITCH;
    double width = CLAMP((ems + 2 * INDENT) * TYPE_FLOOR + 1, LEAST_WIDTH, WIDEST);
    return (Needs){{fmin(width, LEAST_WIDTH + 100), HEADING_HEIGHT + least_lines * pitch},
                   {width, HEADING_HEIGHT + lines * pitch}};
}

typedef struct {
    double size;
    int lines;
    GArray *items; /* of int, for the panel to interpret */
} ListPlan;

static ListPlan *plan_list(const Narration *narration, Rect area, double ems, int lines)
{
    double height = area.height - HEADING_HEIGHT + 0.5;
    double size = floor(fmin(area.width / (ems + 2 * INDENT), height / (lines * LINE_PITCH)));
    size = CLAMP(size, TYPE_FLOOR, fmax(narration->largest_type, LARGEST_TYPE));
    ListPlan plan = {size, (int)(height / (size * LINE_PITCH)),
                     g_array_new(FALSE, FALSE, sizeof(int))};
    return g_memdup2(&plan, sizeof plan);
}

static void plan_free(gpointer plan)
{
    g_array_unref(((ListPlan *)plan)->items);
    g_free(plan);
}

static Rect line_at(const ListPlan *plan, Rect below, int line)
{
    double pitch = plan->size * LINE_PITCH;
    return (Rect){below.x, below.y + line * pitch, below.width, pitch};
}

static void draw_line(const ListPlan *plan, const Canvas *canvas, ShapeId id, const Phrase *phrase,
                      Rect line)
{
    phrase_draw(canvas, id, phrase, (Point){line.x + INDENT * plan->size, rect_center(line).y},
                ALIGN_LEFT, plan->size, line.width - 2 * INDENT * plan->size + 0.01);
}

static void draw_light(const ListPlan *plan, const Canvas *canvas, const Moment *moment, ShapeId id,
                       Rect rect, Color color)
{
    Canvas light = canvas_with(canvas, LAYER_LIGHT, motion_in(moment_phase(moment, 0.5, 0.85)));
    canvas_box(&light, id, rect_grow(rect, 0, -1),
               paint_lit(canvas->theme, color, 0.3 * plan->size));
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static double widest_working(const Narration *narration, int *most_lines)
{
    double widest = 0;
    guint count = translation_of(narration)->evaluations->len;
    for (guint i = 0; i < count; i += count / MOST_MEASURED + 1) {
        int lines = 0;
        for (const char *line = evaluation_at(narration, (int)i)->working; *line;
             line = next_line(line)) {
            g_autoptr(Phrase) phrase = phrase_new();
            phrase_add_working(phrase, line, (Color){0}, (Color){0});
            widest = fmax(widest, phrase_measure(&narration->gauge, phrase));
            lines++;
        }
        *most_lines = MAX(*most_lines, lines);
    }
    return widest;
}

static Needs evaluation_needs(const Narration *narration, G_GNUC_UNUSED double width)
{
    int lines = 1;
    double ems = widest_working(narration, &lines);
    return needs_for(ems, MIN(lines, 2), CLAMP(lines + 1, 2, 4));
}

/* The items are the evaluations that have any working. */
static void *evaluation_plan(const Narration *narration, Rect area)
{
    int lines = 1;
    double ems = widest_working(narration, &lines);
    ListPlan *plan = plan_list(narration, area, ems, CLAMP(lines, 2, 4));
    g_array_append_val(plan->items, (int){-1});
    for (int i = 0; i < (int)translation_of(narration)->evaluations->len; i++) {
        if (*evaluation_at(narration, i)->working)
            g_array_append_val(plan->items, i);
    }
    return plan;
}

typedef struct {
    int evaluation;
    const char *text;
} Line;

static GArray *latest_working(const ListPlan *plan, const Narration *narration, int beat)
{
    const int *items = (const int *)plan->items->data;
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));
    int last = last_at_most(items, (int)plan->items->len, evaluations_by(narration, beat) - 1);
    for (int i = MAX(last - plan->lines + 1, 1); i <= last; i++) {
        for (const char *text = evaluation_at(narration, items[i])->working; *text;
             text = next_line(text))
            g_array_append_val(lines, ((Line){items[i], text}));
    }
    return g_array_remove_range(lines, 0, (guint)MAX((int)lines->len - plan->lines, 0));
}

static void evaluation_draw(const void *data, const Canvas *canvas, const Narration *narration,
                            const Moment *moment, Rect area)
{
    const ListPlan *plan = data;
    const Colors *colors = &canvas->theme->colors;
    Rect below = canvas_heading(canvas, "value-evaluation", area);
    g_autoptr(GArray) lines = latest_working(plan, narration, moment->beat);
    Canvas list = canvas_with(canvas, LAYER_MAIN, list_motion());
    Rect lit = {0};
    for (guint i = 0; i < lines->len; i++) {
        Line line = g_array_index(lines, Line, i);
        const Evaluation *evaluation = evaluation_at(narration, line.evaluation);
        bool is_new = line.evaluation >= evaluations_by(narration, moment->beat - 1);
        g_autoptr(Phrase) phrase = phrase_new();
        phrase_add_working(phrase, line.text, is_new ? colors->text : colors->muted,
                           is_new ? colors->text : colors->muted);
        list.topic = topic_of(TOPIC_NODE, evaluation->node, 0);
        draw_line(plan, &list,
                  shape_id("working", line.evaluation, line.text - evaluation->working), phrase,
                  line_at(plan, below, (int)i));
        lit = is_new ? rect_union(lit, line_at(plan, below, (int)i)) : lit;
    }
    if (!rect_is_empty(lit))
        draw_light(plan, canvas, moment, shape_id("working-light", moment->beat, 0), lit,
                   commentary_is_fault(narration->commentary, moment->evaluation)
                       ? colors->error.line
                       : moment->color);
}

static const Holding *change_at(const Narration *narration, int index)
{
    return &g_array_index(translation_of(narration)->changes, Holding, index);
}

static Phrase *holding_phrase(const Narration *narration, const Holding *holding)
{
    const double longest_value = 14;
    const Colors *colors = &narration->gauge.theme->colors;
    g_autofree char *name = g_strconcat(holding->name, " = ", NULL);
    g_autofree char *value = short_value_text(&narration->gauge, holding->value, longest_value);
    Phrase *phrase = phrase_of(name, SYMBOL, colors->text);
    phrase_add(phrase, value, SYMBOL_BOLD,
               value_is_known(holding->value) ? colors->text : colors->muted);
    return phrase;
}

static double widest_holding(const Narration *narration)
{
    double widest = 0;
    guint count = translation_of(narration)->changes->len;
    for (guint i = 0; i < count; i += count / MOST_MEASURED + 1) {
        g_autoptr(Phrase) phrase = holding_phrase(narration, change_at(narration, (int)i));
        widest = fmax(widest, phrase_measure(&narration->gauge, phrase));
    }
    return widest;
}

static int variable_lines(const Narration *narration)
{
    return CLAMP((int)translation_of(narration)->variables->len, 1, 5);
}

static Needs variables_needs(const Narration *narration, G_GNUC_UNUSED double width)
{
    return needs_for(widest_holding(narration), MIN(variable_lines(narration), 2),
                     variable_lines(narration));
}

/* For each beat and line, the items hold the change on show there, or -1. A variable keeps its line
 * until a new one needs it, which takes that of the one that changed longest ago. */
static void *variables_plan(const Narration *narration, Rect area)
{
    ListPlan *plan =
        plan_list(narration, area, widest_holding(narration), variable_lines(narration));
    g_autofree int *shown = g_new(int, (gsize)plan->lines);
    for (int line = 0; line < plan->lines; line++)
        shown[line] = -1;
    int count = (int)translation_of(narration)->changes->len;
    for (int beat = 0, next = 0; beat < narration->beat_count; beat++) {
        for (; next < count &&
               change_at(narration, next)->evaluation < evaluations_by(narration, beat);
             next++) {
            int place = 0;
            for (int line = 0; line < plan->lines; line++) {
                bool is_own = shown[line] >= 0 && change_at(narration, shown[line])->name ==
                                                      change_at(narration, next)->name;
                place = is_own || shown[line] < shown[place] ? line : place;
                if (is_own)
                    break;
            }
            shown[place] = next;
        }
        g_array_append_vals(plan->items, shown, (guint)plan->lines);
    }
    return plan;
}

static void variables_draw(const void *data, const Canvas *canvas, const Narration *narration,
                           const Moment *moment, Rect area)
{
    const ListPlan *plan = data;
    Rect below = canvas_heading(canvas, "value-variables", area);
    Canvas list = canvas_with(canvas, LAYER_MAIN, list_motion());
    for (int line = 0; line < plan->lines; line++) {
        int change = g_array_index(plan->items, int, moment->beat * plan->lines + line);
        if (change < 0)
            continue;
        g_autoptr(Phrase) phrase = holding_phrase(narration, change_at(narration, change));
        draw_line(plan, &list, shape_id("variable", line, 0), phrase, line_at(plan, below, line));
        if (change_at(narration, change)->evaluation >= evaluations_by(narration, moment->beat - 1))
            draw_light(plan, canvas, moment, shape_id("variable-light", moment->beat, line),
                       line_at(plan, below, line), moment->color);
    }
}

/* Where each line starts, if a line holds so many characters. */
static void break_output(const GString *output, int columns, GArray *starts)
{
    for (int at = 0, column = 0; at < (int)output->len; at++) {
        if (continues_character(output->str[at]) && at > 0)
            continue;
        if (at == 0 || output->str[at - 1] == '\n' ||
            (column == columns && output->str[at] != '\n')) {
            g_array_append_val(starts, at);
            column = 0;
        }
        column++;
    }
}

enum { USUAL_COLUMNS = 32 };

static int output_lines(const Narration *narration)
{
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(int));
    break_output(translation_of(narration)->output, USUAL_COLUMNS, starts);
    return CLAMP((int)starts->len, 1, 4);
}

static Needs output_needs(const Narration *narration, G_GNUC_UNUSED double width)
{
    return needs_for(0, 1, output_lines(narration));
}

/* The items are where the lines start. */
static void *output_plan(const Narration *narration, Rect area)
{
    double column = canvas_measure(&narration->gauge, "0", CODE);
    ListPlan *plan =
        plan_list(narration, area, USUAL_COLUMNS * column * 0.75, output_lines(narration));
    break_output(translation_of(narration)->output,
                 (int)((area.width / plan->size - 2 * INDENT) / column), plan->items);
    return plan;
}

static int printed_by(const Narration *narration, int beat)
{
    int count = evaluations_by(narration, beat);
    return count > 0 ? (int)evaluation_at(narration, count - 1)->output_length : 0;
}

static void output_draw(const void *data, const Canvas *canvas, const Narration *narration,
                        const Moment *moment, Rect area)
{
    const ListPlan *plan = data;
    const int *starts = (const int *)plan->items->data;
    Rect below = canvas_heading(canvas, "value-output", area);
    int printed = printed_by(narration, moment->beat);
    int last = printed > 0 ? last_at_most(starts, (int)plan->items->len, printed - 1) : -1;
    int first = MAX(last - plan->lines + 1, 0);
    Canvas list = canvas_with(canvas, LAYER_MAIN, list_motion());
    Rect lit = {0};
    for (int i = first; i <= last; i++) {
        int end = i < last ? starts[i + 1] : printed;
        g_autofree char *text = g_utf8_make_valid(
            translation_of(narration)->output->str + starts[i], MIN(end - starts[i], LONGEST_LINE));
        for (char *at = text; *at; at++)
            *at = g_ascii_iscntrl(*at) ? ' ' : *at;
        g_autoptr(Phrase) phrase = phrase_of(g_strchomp(text), CODE, canvas->theme->colors.text);
        draw_line(plan, &list, shape_id("printed", i, 0), phrase, line_at(plan, below, i - first));
        if (end > printed_by(narration, moment->beat - 1))
            lit = rect_union(lit, line_at(plan, below, i - first));
    }
    if (!rect_is_empty(lit))
        draw_light(plan, canvas, moment, shape_id("printed-light", moment->beat, 0), lit,
                   moment->color);
}

const PanelClass EVALUATION_PANEL = {.needs = evaluation_needs,
                                     .plan = evaluation_plan,
                                     .draw = evaluation_draw,
                                     .free_plan = plan_free};
const PanelClass VARIABLES_PANEL = {.needs = variables_needs,
                                    .plan = variables_plan,
                                    .draw = variables_draw,
                                    .free_plan = plan_free};
const PanelClass OUTPUT_PANEL = {
    .needs = output_needs, .plan = output_plan, .draw = output_draw, .free_plan = plan_free};
