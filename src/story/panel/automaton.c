/* The state on top of the stack, the transition that led to it, and those that leave it. */
#include "story/panel/panel.h"

enum { TYPE = 26, STATE_HEIGHT = 46, PITCH = 56, ARROWHEAD = 13, LEAST_BEND = 40 };

typedef struct {
    const Canvas *canvas;
    const Narration *narration;
    const Moment *moment;
    double state_width;
} Neighbourhood;

static Needs needs(G_GNUC_UNUSED const Narration *narration, G_GNUC_UNUSED double width)
{
    return (Needs){{420, HEADING_HEIGHT + 8 + 3 * PITCH}, {520, HEADING_HEIGHT + 8 + 6 * PITCH}};
}

static void draw_state(const Neighbourhood *near, const Canvas *canvas, ShapeId id, StateId state,
                       Point center, Paint paint)
{
    Canvas about = canvas_about(canvas, topic_of(TOPIC_STATE, state, 0));
    paint.radius = STATE_HEIGHT;
    canvas_box(&about, id, rect_around(center, near->state_width, STATE_HEIGHT), paint);
    canvas_number(&about, id + 1, state, center, ALIGN_CENTER,
                  (TextStyle){SYMBOL_BOLD, TYPE, canvas->theme->colors.text});
}

/* Bends within `bend` of its start, then runs level under its label. */
static void draw_transition(const Neighbourhood *near, ShapeId id, SymbolId symbol, Point from,
                            Point to, double bend, Color color)
{
    Canvas canvas =
        canvas_with(near->canvas, LAYER_LINE, motion_in(moment_phase(near->moment, 0.7, 1)));
    from.x += near->state_width / 2;
    to.x -= near->state_width / 2 + 3;
    Point level = {from.x + bend, to.y};
    Point neck = {to.x - ARROWHEAD * 0.8, to.y};
    Point curve[] = {
        from, {from.x + bend * 0.6, from.y}, {from.x + bend * 0.3, to.y}, level, level, neck, neck};
    canvas_curve(&canvas, id, curve, 7, paint_line(color, canvas.theme->lines.outline));
    canvas_arrowhead(&canvas, id + 1, level, to, ARROWHEAD, color);
    canvas_label(&canvas, id + 2, grammar_label(near->narration->grammar, symbol),
                 (Rect){level.x + 2, to.y - 36, neck.x - level.x - 8, 32},
                 (TextStyle){SYMBOL, TYPE_FLOOR, color});
}

static ShapeId successor_shape(EntryId top, StateId target)
{
    return shape_id("successor", top, target);
}

static void draw_successors(const Neighbourhood *near, Point center, Rect area)
{
    const Narration *narration = near->narration;
    const Theme *theme = near->canvas->theme;
    EntryId top = near->moment->after;
    int count = 0;
    const Transition *transitions = automaton_transitions(
        narration->analysis->automaton, narration_entry(narration, top)->state, &count);
    int room = (int)(area.height / PITCH);
    int shown = count <= room ? count : room - 1;

    /* A list that is cut short still holds the transition on the next token. */
    const Trace *trace = narration->trace;
    StepId next = MIN(near->moment->last + 1, trace->step_count - 1);
    int first = 0;
    for (int i = shown; i < count; i++) {
        if (transitions[i].symbol == trace->tokens->items[trace->steps[next].lookahead].symbol)
            first = i - shown + 1;
    }
    Canvas late =
        canvas_with(near->canvas, LAYER_MAIN, motion_in(moment_phase(near->moment, 0.7, 1)));
    Point at = {rect_right(area) - near->state_width / 2 - 2,
                center.y - (MIN(count, room) - 1) * PITCH / 2.0};
    for (int i = first; i < first + shown; i++, at.y += PITCH) {
        ShapeId id = successor_shape(top, transitions[i].target);
        draw_state(near, &late, id, transitions[i].target, at,
                   (Paint){.fill = theme->colors.surface});
        draw_transition(near, id + 2, transitions[i].symbol, center, at, LEAST_BEND,
                        theme->colors.muted);
    }
    if (shown == count)
        return;
    g_autoptr(Phrase) more = phrase_more(theme, count - shown);
    phrase_draw(&late, shape_id("successors-more", top, 0), more, (Point){rect_right(area), at.y},
                ALIGN_RIGHT, TYPE_FLOOR, area.width / 2);
}

static void draw(G_GNUC_UNUSED const void *plan, const Canvas *canvas, const Narration *narration,
                 const Moment *moment, Rect whole)
{
    const Theme *theme = canvas->theme;
    Rect area = canvas_heading(canvas, "automaton", whole);
    area.width = fmin(area.width, 900);
    area.y += 8;
    area.height -= 7.5;
    double digits =
        canvas_digits_width(canvas, automaton_state_count(narration->analysis->automaton));
    Neighbourhood near = {canvas, narration, moment, fmax(digits * TYPE + 22, STATE_HEIGHT)};
    const StackEntry *top = narration_entry(narration, moment->after);
    Point center = {area.x + (area.width - LEAST_BEND) / 2, rect_center(area).y};

    Canvas moving = canvas_with(canvas, LAYER_MAIN, motion_in(moment_phase(moment, 0.3, 0.75)));
    moving.motion.enter = moment_phase(moment, 0.55, 0.8);
    if (top->below != NO_ENTRY) {
        Point behind = {area.x + near.state_width / 2 + 2, center.y};
        draw_state(&near, &moving, shape_id("visited", top->below, 0),
                   narration_entry(narration, top->below)->state, behind,
                   (Paint){.fill = theme->colors.surface});
        draw_transition(&near, shape_id("taken", moment->after, 0), top->symbol, behind, center, 2,
                        narration_node_color(narration, top->node, moment->last));
    }
    if (moment->action == ACTION_SHIFT) {
        moving.motion.origin = successor_shape(moment->before, top->state);
        moving.motion.enter = moment_phase(moment, 0.18, 0.3);
    }
    draw_state(&near, &moving, shape_id("visited", moment->after, 0), top->state, center,
               moment_paint(moment, theme));
    draw_successors(&near, center, area);
}

const PanelClass AUTOMATON_PANEL = {.needs = needs, .draw = draw};
