#include "story/construction/automaton_desk.h"

#include "story/construction/automaton_wording.h"
#include "story/construction/card.h"
#include "story/window.h"

enum { MOST_STATES_MEASURED = 120, CARD_GAP = 14, ARROW_CLEARANCE = 8 };

/* In ems: a heading's width, and the height of a card with one line. */
static const double NARROWEST_CARD = 10;
static const double LOWEST_CARD = 3.45;

/* In ems; a longer grammar turns pages rather than make the type small. */
static const double TALLEST_GRAMMAR = 12.5;

/* Items set out one after another within STAGGER of a step's motion, and each takes FLIGHT. */
static const double STAGGER = 0.18;
static const double FLIGHT = 0.36;

/* It leaves time for the dot to hop. */
static const Phase CROSSING = {0.44, 0.74};

/* A card with what its lines point into. */
typedef struct {
    Card card;
    ItemSet *items;
    BitWord *lookaheads; /* a row for each item */
} StateCard;

static void state_card_clear(StateCard *self)
{
    card_clear(&self->card);
    item_set_free(self->items);
    g_free(self->lookaheads);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StateCard, state_card_clear)

static int words_in_a_set(const Desk *desk)
{
    return bitset_words(desk->lesson->grammar->terminal_count);
}

/* It has no lines yet. */
static StateCard state_card_start(const Desk *desk, const Analysis *analysis, StateId state,
                                  const char *key, ShapeId frame_id, ShapeId id)
{
    Filler fillers[] = {
        {"state", .number = state}, {"method", .text = method_title(analysis->method)}, {0}};
    StateCard self = {card_start(desk->lesson, frame_id, id, desk->size,
                                 lesson_label(desk->lesson, key, fillers)),
                      automaton_items(analysis->automaton, state), NULL};
    self.lookaheads = bitset_new_rows(self.items->count, words_in_a_set(desk));
    return self;
}

static void set_accent(Card *card, Color outline, Color ink)
{
    card->outline = outline;
    for (guint i = 0; i < card->heading->len; i++)
        g_array_index(card->heading, TextRun, i).color = ink;
}

static SymbolId symbol_after_dot(const Grammar *grammar, Item item)
{
    const Rule *rule = &grammar->rules[item.rule];
    return item.dot < rule->length ? rule->rhs[item.dot] : NO_SYMBOL;
}

static void replay(const Desk *desk, StateCard *self, const BuildEvent *event, StateId state,
                   bool is_now)
{
    const Grammar *grammar = desk->lesson->grammar;
    int words = words_in_a_set(desk);
    for (int i = 0; i < self->items->count; i++) {
        Item item = self->items->items[i];
        bool is_its_rule =
            i >= self->items->kernel_count && grammar->rules[item.rule].lhs == event->symbol;
        BitWord *lookaheads = bitset_row(self->lookaheads, i, words);
        if (event->kind == BUILD_TRANSITION && symbol_after_dot(grammar, item) == event->symbol) {
            CardLine *line = card_line(&self->card, i);
            line->target = desk->has_targets ? automaton_goto(desk->script->analysis->automaton,
                                                              state, event->symbol)
                                             : NO_STATE;
            line->lit = is_now;
            line->cause = is_now ? item.dot : NO_PLACE;
        } else if (event->kind == BUILD_CLOSURE && is_its_rule) {
            card_add(&self->card, (Item){item.rule, 0, lookaheads})->travels = is_now;
        } else if (event->added && is_its_rule) {
            bitset_union(lookaheads, event->added, words);
            card_line(&self->card, i)->gains = is_now;
        }
    }
    if (!is_now || event->kind == BUILD_TRANSITION || card_line(&self->card, event->item)->travels)
        return;
    CardLine *cause = card_line(&self->card, event->item);
    cause->lit = true;
    cause->subject = event->added ? cause->item.dot : NO_PLACE;
    cause->cause = event->kind == BUILD_HANDOVER ? THE_LOOKAHEADS
                                                 : cause->item.dot + (event->kind == BUILD_FIRST);
}

/* The state as the events up to the step's end have made it. */
static StateCard card_in_hand(const Desk *desk, const GrowStep *step)
{
    const AutomatonScript *script = desk->script;
    const Colors *colors = &desk->lesson->story.direction.theme->colors;
    StateCard self =
        state_card_start(desk, script->analysis, step->state, "figure-state",
                         shape_id("in-hand", 0, 0), shape_id("in-hand", step->state, 1));
    set_accent(&self.card, colors->text, colors->text);
    self.card.has_targets = desk->has_targets;
    self.card.shaded_from = self.items->kernel_count;
    card_add_items(&self.card, self.items, self.items->kernel_count);
    for (int i = script->states[step->state].first_event; i < step->end; i++)
        replay(desk, &self, automaton_script_event(script, i), step->state, i >= step->first);
    return self;
}

static Card grammar_card(const Desk *desk)
{
    return card_of_grammar(desk->lesson, desk->size, lesson_label(desk->lesson, "grammar", NULL));
}

static void send_lookaheads(const Desk *desk, Card *card, const BuildEvent *event)
{
    const CardLine *cause = card_line(card, event->item);
    BITSET_FOR_EACH (terminal, event->added, words_in_a_set(desk)) {
        Point from = event->kind == BUILD_HANDOVER ? card_lookahead_point(card, cause, terminal)
                                                   : card_point(card, cause, cause->cause);
        for (int i = 0; i < (int)card->lines->len; i++) {
            if (card_line(card, i)->gains)
                card_send(card, card_line(card, i), terminal, from);
        }
    }
}

/* New items come one by one from their rules. */
static void draw_closure(const Desk *desk, const Canvas *canvas, Card *card)
{
    g_auto(Card) grammar = grammar_card(desk);
    int first = (int)card->lines->len;
    while (card_line(card, first - 1)->travels)
        first--;
    int count = (int)card->lines->len - first;
    for (int i = 0; i < count; i++)
        card_find(&grammar, card_line(card, first + i)->item.rule, -1)->lit = true;
    card_arrange(&grammar, canvas, desk->second);
    for (int i = 0; i < count; i++) {
        CardLine *line = card_line(card, first + i);
        const CardLine *rule = card_find(&grammar, line->item.rule, -1);
        double start = TRAVEL.start + STAGGER * i / MAX(count - 1, 1);
        line->phase = (Phase){start, start + FLIGHT};
        line->from =
            rule->words ? rule->start : (Point){line->start.x + 2 * desk->size, line->start.y};
    }
    card_draw(&grammar, canvas);
}

/* The second card's room, moved up to the first if it is below that. */
static Rect room_after(const Desk *desk, Rect first)
{
    Rect room = desk->second;
    if (room.y > desk->first.y) {
        room.y = rect_bottom(first) + ARROW_GAP;
        room.height = rect_bottom(desk->second) - room.y;
    }
    return room;
}

static void draw_arrow(const Desk *desk, const Canvas *canvas, Rect from, const Card *to)
{
    double middle = to->box.y + desk->size;
    Point ends[] = {{rect_right(from) + ARROW_CLEARANCE, middle},
                    {to->box.x - ARROW_CLEARANCE, middle}};
    if (to->box.y > desk->first.y) {
        ends[0] = (Point){rect_center(from).x, rect_bottom(from) + ARROW_CLEARANCE};
        ends[1] = (Point){ends[0].x, to->box.y - ARROW_CLEARANCE};
    }
    Canvas paged = canvas_with(canvas, LAYER_LIGHT, window_motion());
    ShapeId id = shape_id("desk-arrow", 0, 0);
    canvas_arrowhead(&paged, id, ends[0], ends[1], 18, to->outline);
    ends[1] =
        point_lerp(ends[1], ends[0], 10 / hypot(ends[1].x - ends[0].x, ends[1].y - ends[0].y));
    canvas_lines(&paged, id + 1, ends, 2, paint_line(to->outline, canvas->theme->lines.edge));
}

/* The items cross over as they are, and then their dots hop. */
static void draw_transition(const Desk *desk, const Canvas *canvas, const Card *from, int number)
{
    const GrowStep *step = automaton_script_step(desk->script, number);
    bool is_new = step->kind == GROW_NEW;
    g_auto(StateCard) to = state_card_start(
        desk, desk->script->analysis, step->target, is_new ? "build-new" : "build-known",
        shape_id("reached", 0, 0), shape_id("reached", number, 1));
    Accent accent = is_new ? canvas->theme->colors.success : canvas->theme->colors.lookahead;
    set_accent(&to.card, accent.line, accent.text);
    card_add_items(&to.card, to.items, to.items->kernel_count);
    card_arrange(&to.card, canvas, room_after(desk, from->box));
    for (int i = 0; i < to.items->kernel_count; i++) {
        CardLine *line = card_line(&to.card, i);
        const CardLine *source = card_find(from, line->item.rule, line->item.dot - 1);
        line->travels = true;
        line->phase = CROSSING;
        line->from = source->words ? source->start : line->start;
        line->old_dot = card_dot(from, source);
    }
    card_draw(&to.card, canvas);
    draw_arrow(desk, canvas, from->box, &to.card);
}

/* The items whose lookaheads matter: the kernel, and the complete ones that closing adds. */
static StateCard merging_card(const Desk *desk, const Analysis *analysis, StateId state, int place)
{
    StateCard self =
        state_card_start(desk, analysis, state, "build-named", shape_id("merging", place, 0),
                         shape_id("merging", place, state + 1));
    for (int i = 0; i < self.items->count; i++) {
        Item item = self.items->items[i];
        if (i < self.items->kernel_count ||
            symbol_after_dot(desk->lesson->grammar, item) == NO_SYMBOL)
            card_add(&self.card, item);
    }
    return self;
}

/* The lookaheads that are new to the merged state travel from the member, or else from `elsewhere`.
 */
static void gather(const Desk *desk, StateCard *merged, const Card *member, const Point *elsewhere)
{
    int words = words_in_a_set(desk);
    for (int i = 0; i < (int)member->lines->len; i++) {
        const CardLine *source = card_line(member, i);
        CardLine *line = card_line(&merged->card, i);
        BitWord *lookaheads = bitset_row(merged->lookaheads, i, words);
        if (!source->item.lookaheads)
            continue;
        BITSET_FOR_EACH (terminal, source->item.lookaheads, words) {
            if (!bitset_has(lookaheads, terminal))
                card_send(&merged->card, line, terminal,
                          elsewhere ? *elsewhere : card_lookahead_point(member, source, terminal));
        }
        bitset_union(lookaheads, source->item.lookaheads, words);
        if (!line->item.lookaheads)
            line->item.lookaheads = lookaheads;
    }
}

static void draw_merge(const Desk *desk, const Canvas *canvas, const GrowStep *step)
{
    const AutomatonScript *script = desk->script;
    const GArray *members = script->states[step->state].members;
    g_auto(StateCard) merged = merging_card(desk, script->analysis, step->state, -1);
    Accent accent = merging_makes_conflict(script, step) ? canvas->theme->colors.error
                                                         : canvas->theme->colors.success;
    set_accent(&merged.card, accent.line, accent.text);

    Rect room = desk->first;
    int fitting = (int)((room.height + CARD_GAP) / (LOWEST_CARD * desk->size + CARD_GAP));
    int shown = CLAMP(fitting, 1, (int)members->len);
    room.height = (room.height + CARD_GAP) / shown - CARD_GAP;
    Rect last = {0};
    for (int i = 0; i < (int)members->len; i++) {
        g_auto(StateCard) member =
            merging_card(desk, script->canonical, g_array_index(members, StateId, i), i);
        Point below = {rect_center(last).x, rect_bottom(last)};
        if (i < shown) {
            card_arrange(&member.card, canvas, room);
            card_draw(&member.card, canvas);
            last = member.card.box;
            room.y = rect_bottom(last) + CARD_GAP;
        }
        gather(desk, &merged, &member.card, i < shown ? NULL : &below);
    }
    card_arrange(&merged.card, canvas, room_after(desk, last));
    card_draw(&merged.card, canvas);
    draw_arrow(desk, canvas, last, &merged.card);
}

void desk_draw(const Desk *desk, const Canvas *canvas, int step)
{
    const GrowStep *now = automaton_script_step(desk->script, step);
    if (now->kind == GROW_MERGE || now->kind == GROW_ALONE) {
        draw_merge(desk, canvas, now);
        return;
    }
    g_auto(StateCard) in_hand = card_in_hand(desk, now);
    card_arrange(&in_hand.card, canvas, desk->first);
    if (now->kind == GROW_FIRST || now->kind == GROW_HANDOVER)
        send_lookaheads(desk, &in_hand.card, automaton_script_event(desk->script, now->first));
    if (now->target != NO_STATE)
        draw_transition(desk, canvas, &in_hand.card, step);
    else if (now->kind != GROW_ALL_KNOWN)
        draw_closure(desk, canvas, &in_hand.card);
    card_draw(&in_hand.card, canvas);
}

static void cover(Size *size, Size other)
{
    *size = (Size){fmax(size->width, other.width), fmax(size->height, other.height)};
}

void desk_measure(const Desk *desk, const Canvas *gauge, Size *first, Size *second)
{
    const AutomatonScript *script = desk->script;
    g_auto(Card) grammar = grammar_card(desk);
    *first = *second = (Size){NARROWEST_CARD, LOWEST_CARD};
    cover(second, card_measure(&grammar, gauge));
    second->height = fmin(second->height, TALLEST_GRAMMAR);
    for (StateId state = 0; state < MIN(script->state_count, MOST_STATES_MEASURED); state++) {
        int end = script->states[state].end_event;
        g_auto(StateCard) whole = card_in_hand(desk, &(GrowStep){.state = state, end, end});
        cover(first, card_measure(&whole.card, gauge));
        g_auto(StateCard) kernel = merging_card(desk, script->analysis, state, -1);
        const GArray *members = script->states[state].members;
        for (guint i = 0; i < members->len; i++) {
            g_auto(StateCard) member =
                merging_card(desk, script->canonical, g_array_index(members, StateId, i), 0);
            gather(desk, &kernel, &member.card, &(Point){0, 0});
        }
        Size own = card_measure(&kernel.card, gauge);
        cover(second, own);
        cover(first, (Size){members->len > 0 ? own.width : 0,
                            members->len * (own.height + (double)CARD_GAP / TYPE_FLOOR)});
    }
}
