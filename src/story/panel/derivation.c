/* The latest sentential forms: a leftmost derivation top-down, a rightmost one in reverse
 * bottom-up. A form is the tokens on one side of the stack and the stack itself. */
#include "story/panel/panel.h"
#include "story/window.h"

/* No line has room for more symbols than this on either side of the change. */
enum { REACH = 40 };

/* A stretch of a form around the symbols that its step put in. */
typedef struct {
    GPtrArray *before; /* labels, nearest first */
    GString *changed;
    GPtrArray *after;
    bool past_end; /* a rule has taken the end marker */
} Form;

/* The beats that make a new form, the opening first. */
static void *plan(const Narration *narration, G_GNUC_UNUSED Rect area)
{
    GArray *beats = g_array_new(FALSE, FALSE, sizeof(int));
    for (int beat = 0; beat < narration->beat_count; beat++) {
        if (beat == 0 || narration_moment(narration, beat).rule != NO_RULE)
            g_array_append_val(beats, beat);
    }
    return beats;
}

static void gather_form(const Narration *narration, const Moment *moment, Form *form)
{
    const Grammar *grammar = narration->grammar;
    const Tokens *tokens = narration->trace->tokens;
    const StackEntry *entry = narration_entry(narration, moment->after);
    int changed = moment->is_opening ? 0 : 1;
    if (narration->top_down && !moment->is_opening)
        changed = entry->depth - narration_entry(narration, moment->before)->depth + 1;
    GPtrArray *stack_side = narration->top_down ? form->after : form->before;
    for (int i = 0; entry->depth > 0 && i < changed + REACH; i++) {
        const char *label = grammar_label(grammar, entry->symbol);
        if (i < changed)
            g_string_append_printf(form->changed, "%s ", label);
        else
            g_ptr_array_add(stack_side, (gpointer)label);
        entry = narration_entry(narration, entry->below);
    }
    GPtrArray *token_side = narration->top_down ? form->before : form->after;
    TokenId end = tokens->count + (narration->end_taken != NEVER && !form->past_end);
    if (narration->top_down && form->past_end)
        g_ptr_array_add(token_side, (gpointer)grammar_label(grammar, END_MARKER));
    int stride = narration->top_down ? -1 : 1;
    for (TokenId token = moment->token - narration->top_down;
         token >= 0 && token < end && token_side->len < REACH; token += stride) {
        if (trace_thrown_at(narration->trace, token) > moment->last)
            g_ptr_array_add(token_side,
                            (gpointer)grammar_label(grammar, tokens->items[token].symbol));
    }
}

/* Takes symbols from each side in turn while they fit in `ems`. */
static void add_form(const Canvas *canvas, const Form *form, Color color, double ems, Phrase *line)
{
    const GPtrArray *sides[] = {form->before, form->after};
    guint taken[] = {0, 0};
    double space = canvas_measure(canvas, " ", SYMBOL);
    ems -= canvas_measure(canvas, form->changed->str, SYMBOL_BOLD) +
           2 * canvas_measure(canvas, "… ", SYMBOL);
    for (int side = 0, misses = 0; misses < 2; side = !side) {
        double width = taken[side] < sides[side]->len
                           ? canvas_measure(canvas, sides[side]->pdata[taken[side]], SYMBOL) + space
                           : HUGE_VAL;
        misses = width > ems ? misses + 1 : 0;
        if (width <= ems) {
            ems -= width;
            taken[side]++;
        }
    }
    g_autoptr(GString) before = g_string_new(taken[0] < form->before->len ? "… " : "");
    for (guint i = taken[0]; i > 0; i--)
        g_string_append_printf(before, "%s ", (const char *)form->before->pdata[i - 1]);
    g_autoptr(GString) after = g_string_new(NULL);
    for (guint i = 0; i < taken[1]; i++)
        g_string_append_printf(after, "%s ", (const char *)form->after->pdata[i]);
    if (taken[1] < form->after->len)
        g_string_append(after, "…");
    if (before->len + form->changed->len + after->len == 0)
        g_string_append(after, "ε");
    phrase_add(line, before->str, SYMBOL, canvas->theme->colors.text);
    phrase_add(line, form->changed->str, SYMBOL_BOLD, color);
    phrase_add(line, after->str, SYMBOL, canvas->theme->colors.text);
}

static void draw_form(const Canvas *canvas, const Narration *narration, int beat, Point at,
                      double size, double width)
{
    const char *const arrows[2][2] = {{"⇐", "⇐*"}, {"⇒", "⇒*"}};
    const double indent = 1.8 * size;
    Moment moment = narration_moment(narration, beat);
    g_autoptr(GPtrArray) before = g_ptr_array_new();
    g_autoptr(GString) changed = g_string_new(NULL);
    g_autoptr(GPtrArray) after = g_ptr_array_new();
    Form form = {before, changed, after, moment.last >= narration->end_taken};
    gather_form(narration, &moment, &form);
    g_autoptr(Phrase) line = phrase_new();
    add_form(canvas, &form, moment.color, (width - indent) / size, line);
    ShapeId id = shape_id("form", beat, 0);
    if (beat > 0)
        canvas_text(canvas, id, arrows[narration->top_down][moment.last > moment.first], at,
                    ALIGN_LEFT, (TextStyle){SYMBOL, size, canvas->theme->colors.muted});
    phrase_draw(canvas, id, line, (Point){at.x + indent, at.y}, ALIGN_LEFT, size, width - indent);
}

static void draw(const void *data, const Canvas *canvas, const Narration *narration,
                 const Moment *moment, Rect area)
{
    const GArray *beats = data;
    Rect below = canvas_heading(canvas, narration->top_down ? "derivation-ll" : "derivation", area);
    int last = last_at_most(&g_array_index(beats, int, 0), (int)beats->len, moment->beat);
    int first = MAX(last - list_lines(narration, area) + 1, 0);
    double size = list_type_size(narration, area);
    Canvas list = canvas_with(canvas, LAYER_MAIN, list_motion());
    for (int i = first; i <= last; i++)
        draw_form(&list, narration, g_array_index(beats, int, i),
                  (Point){below.x, below.y + (i - first + 0.5) * LINE_PITCH * size}, size,
                  area.width);
}

const PanelClass DERIVATION_PANEL = {
    .needs = list_needs, .plan = plan, .draw = draw, .free_plan = (GDestroyNotify)g_array_unref};
