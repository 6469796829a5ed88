#include "story/construction/card.h"

#include "story/window.h"

/* In ems. */
static const double PITCH = 1.5;
static const double PADDING = 0.55;
static const double INSET = 0.2;
static const double TARGET = 2.7;
static const double RADIUS = 0.3;

static const Phase HOP = {0.8, 1};
static const double HANDOVER = 0.1;

static void line_clear(gpointer data)
{
    CardLine *line = data;
    g_clear_pointer(&line->words, g_array_unref);
    g_free(line->senders);
}

Card card_start(const Lesson *lesson, ShapeId frame_id, ShapeId id, double size, Phrase *heading)
{
    Card card = {lesson,
                 frame_id,
                 id,
                 size,
                 heading,
                 lesson->story.direction.theme->colors.muted,
                 .lines = g_array_new(FALSE, FALSE, sizeof(CardLine))};
    g_array_set_clear_func(card.lines, line_clear);
    return card;
}

void card_clear(Card *card)
{
    g_clear_pointer(&card->heading, phrase_free);
    g_clear_pointer(&card->lines, g_array_unref);
}

Card card_of_grammar(const Lesson *lesson, double size, Phrase *heading)
{
    ShapeId id = shape_id("grammar", 0, 0);
    Card card = card_start(lesson, id, id, size, heading);
    card.outline.alpha = 0;
    for (RuleId rule = START_RULE + 1; rule < lesson->grammar->rule_count; rule++) {
        if (!lesson->grammar->rules[rule].useless)
            card_add(&card, (Item){rule, -1, NULL});
    }
    return card;
}

CardLine *card_add(Card *card, Item item)
{
    CardLine line = {item, .cause = NO_PLACE, .subject = NO_PLACE, .target = NO_STATE,
                     .phase = TRAVEL};
    g_array_append_val(card->lines, line);
    return card_line(card, (int)card->lines->len - 1);
}

void card_add_items(Card *card, const ItemSet *items, int count)
{
    for (int i = 0; i < count; i++) {
        CardLine *line = card_add(card, items->items[i]);
        if (card->lesson->analysis->method != METHOD_LR1)
            line->item.lookaheads = NULL;
    }
}

void card_send(const Card *card, CardLine *line, SymbolId terminal, Point from)
{
    int count = card->lesson->grammar->terminal_count;
    if (!line->senders) {
        line->senders = g_new(Point, (size_t)count);
        for (int i = 0; i < count; i++)
            line->senders[i] = (Point){NAN, NAN};
    }
    line->senders[terminal] = from;
}

CardLine *card_find(const Card *card, RuleId rule, int dot)
{
    for (int i = 0; i < (int)card->lines->len; i++) {
        if (card_line(card, i)->item.rule == rule && card_line(card, i)->item.dot == dot)
            return card_line(card, i);
    }
    return NULL;
}

static bool is_numbered(const Card *card)
{
    return card->outline.alpha <= 0;
}

/* In ems, as is the next. */
static double left_margin(const Card *card, const Canvas *gauge)
{
    double digits = canvas_digits_width(gauge, card->lesson->grammar->rule_count - 1);
    return PADDING + (is_numbered(card) ? digits + PADDING : 0);
}

static double margins(const Card *card, const Canvas *gauge)
{
    return left_margin(card, gauge) + PADDING + (card->has_targets ? TARGET : 0);
}

Size card_measure(const Card *card, const Canvas *gauge)
{
    double widest = 0;
    for (int i = 0; i < (int)card->lines->len; i++) {
        g_autoptr(Words) words =
            words_new(gauge, card->lesson->grammar, card_line(card, i)->item, 0, INFINITY);
        widest = fmax(widest, words_width(words));
    }
    return (Size){widest + margins(card, gauge) + 0.01,
                  (card->lines->len + 1) * PITCH + 2 * INSET + 0.01};
}

/* Lit lines come first, then those that change, then the page on which the first of these is. A
 * short kernel heads every page, since it tells which state this is. */
static bool *choose_lines(const Card *card, int room)
{
    int count = (int)card->lines->len;
    bool *shown = g_new0(bool, (size_t)count + 1);
    int kept = card->shaded_from <= room / 3 ? MAX(card->shaded_from, 0) : 0;
    int page = -1;
    int left = room;
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < count && left > 0; i++) {
            const CardLine *line = card_line(card, i);
            if (shown[i] || !(round == 0 ? line->lit : line->travels || line->gains))
                continue;
            page = page < 0 && i >= kept ? i - (i - kept) % (room - kept) : page;
            shown[i] = true;
            left--;
        }
    }
    page = MIN(page, count - room + kept);
    for (int i = 0; i < count && left > 0; i++) {
        if (i >= kept && i < page)
            continue;
        left -= !shown[i];
        shown[i] = true;
    }
    return shown;
}

void card_arrange(Card *card, const Canvas *gauge, Rect area)
{
    double size = card->size;
    int count = (int)card->lines->len;
    int room = MAX((int)((area.height / size - 2 * INSET) / PITCH) - 1, 1);
    g_autofree bool *shown = choose_lines(card, room);
    int row = 1;
    for (int i = 0; i < count; i++) {
        CardLine *line = card_line(card, i);
        if (!shown[i])
            continue;
        int focus = line->item.dot >= 0 ? line->item.dot : MAX(line->cause, line->subject);
        line->words = words_new(gauge, card->lesson->grammar, line->item, focus,
                                area.width / size - margins(card, gauge));
        line->start = (Point){area.x + left_margin(card, gauge) * size,
                              area.y + (INSET + (row++ + 0.5) * PITCH) * size};
    }
    card->left_out = count + 1 - row;
    card->box = (Rect){area.x, area.y, area.width, (row * PITCH + 2 * INSET) * size};
}

static Rect word_rect(const Card *card, const CardLine *line, const Word *word)
{
    return (Rect){line->start.x + word->left * card->size, line->start.y - 0.58 * card->size,
                  word->width * card->size, 1.16 * card->size};
}

/* Empty if the place is not shown. */
static Rect place_rect(const Card *card, const CardLine *line, int place)
{
    Rect rect = {0};
    for (guint i = 0; line->words && i < line->words->len; i++) {
        const Word *word = &g_array_index(line->words, Word, i);
        if (place == THE_LOOKAHEADS ? word->kind == WORD_LOOKAHEAD
                                    : word->kind == WORD_SYMBOL && word->index == place)
            rect = rect_union(rect, word_rect(card, line, word));
    }
    return rect;
}

Point card_point(const Card *card, const CardLine *line, int place)
{
    Rect rect = place_rect(card, line, place);
    return !rect_is_empty(rect) ? rect_center(rect)
           : line->words        ? line->start
                                : rect_center(card->box);
}

Point card_lookahead_point(const Card *card, const CardLine *line, SymbolId terminal)
{
    const Word *word = line->words ? words_find(line->words, WORD_LOOKAHEAD, terminal) : NULL;
    return word ? rect_center(word_rect(card, line, word)) : card_point(card, line, THE_LOOKAHEADS);
}

static ShapeId line_id(const Card *card, const CardLine *line)
{
    return shape_id("line", (int64_t)card->id,
                    (int64_t)line->item.rule << 32 | (line->item.dot + 1));
}

static ShapeId word_id(const Card *card, const CardLine *line, WordKind kind, int index)
{
    return shape_id("word", (int64_t)(line_id(card, line) + kind), index);
}

ShapeId card_dot(const Card *card, const CardLine *line)
{
    return line->words ? word_id(card, line, WORD_DOT, 0) : NO_SHAPE;
}

/* A copy of the old dot travels with the line and fades as the new one sets out from under it. */
static Motion hop_dot(const Card *card, const Canvas *canvas, const CardLine *line, Point to,
                      TextStyle style)
{
    Rect symbol = place_rect(card, line, line->item.dot - 1);
    Point from = {rect_is_empty(symbol) ? to.x : symbol.x - WORD_GAP / 2 * card->size, to.y};
    Canvas copy = *canvas;
    copy.motion.origin = line->old_dot;
    copy.motion.tint = (Phase){HOP.start, HOP.start + HANDOVER};
    style.color.alpha = 0;
    canvas_text(&copy, word_id(card, line, WORD_DOT, 1), "•", from, ALIGN_CENTER, style);
    Motion motion = motion_travelling(from, to, HOP);
    motion.enter = (Phase){HOP.start - HANDOVER, HOP.start};
    return motion;
}

static void draw_word(const Card *card, const Canvas *canvas, const CardLine *line,
                      const Word *word)
{
    const Colors *colors = &canvas->theme->colors;
    Point at = rect_center(word_rect(card, line, word));
    TextStyle style = {word->font, card->size, card->lesson->rule_colors[line->item.rule]};
    ShapeId id = word_id(card, line, word->kind, word->index);
    Canvas own = *canvas;
    if (word->kind == WORD_THEN || word->kind == WORD_ELLIPSIS)
        style.color = colors->muted;
    else if (word->kind == WORD_LOOKAHEAD)
        style.color = colors->lookahead.text;
    else if (word->kind == WORD_DOT)
        style.color = colors->text;

    if (word->kind == WORD_LOOKAHEAD && line->senders && !isnan(line->senders[word->index].x)) {
        own = canvas_with(canvas, LAYER_FLYING,
                          motion_travelling(line->senders[word->index], at, TRAVEL));
        canvas_box(&own, id + 1, rect_grow(word_rect(card, line, word), 0.14 * card->size, 0),
                   (Paint){.fill = colors->lookahead.fill, .radius = 0.2 * card->size});
    } else if (word->kind == WORD_DOT && line->old_dot != NO_SHAPE) {
        own.motion = hop_dot(card, canvas, line, at, style);
    }
    canvas_text(&own, id, word->text, at, ALIGN_CENTER, style);
}

static Rect line_rect(const Card *card, const CardLine *line)
{
    return rect_around((Point){rect_center(card->box).x, line->start.y},
                       card->box.width - 2 * INSET * card->size, PITCH * card->size);
}

static void draw_lights(const Card *card, const Canvas *canvas, const CardLine *line)
{
    const Theme *theme = canvas->theme;
    double size = card->size;
    ShapeId id = line_id(card, line);
    Color color = card->lesson->rule_colors[line->item.rule];
    Canvas light = canvas_with(canvas, LAYER_LIGHT, canvas->motion);
    if (line->lit)
        canvas_box(&light, id, rect_grow(line_rect(card, line), 0, -1.5),
                   paint_lit(theme, color, RADIUS * size));
    light.layer = LAYER_LIGHT + 1;
    Rect cause = place_rect(card, line, line->cause);
    if (!rect_is_empty(cause))
        canvas_box(&light, shape_id("cause", (int64_t)id, line->cause),
                   rect_grow(cause, 0.2 * size, 0),
                   paint_accent(theme, theme->colors.lookahead, 0.2 * size));
    Rect subject = place_rect(card, line, line->subject);
    if (!rect_is_empty(subject))
        canvas_box(
            &light, shape_id("subject", (int64_t)id, line->subject),
            (Rect){subject.x, rect_bottom(subject) - 0.08 * size, subject.width, 0.09 * size},
            (Paint){.fill = color, .radius = 2});
}

static void draw_target(const Card *card, const Canvas *canvas, const CardLine *line,
                        TextStyle style)
{
    ShapeId id = line_id(card, line);
    double width = (TARGET - PADDING) * card->size;
    Rect box = rect_around(
        (Point){rect_right(card->box) - PADDING * card->size - width / 2, line->start.y}, width,
        1.12 * card->size);
    Canvas own = canvas_with(canvas, LAYER_LIGHT + 1, canvas->motion);
    if (line->lit)
        own.motion.enter = HOP;
    canvas_box(&own, id + 2, box,
               (Paint){.stroke = style.color, .line_width = 1.5, .radius = RADIUS * card->size});
    canvas_number(&own, id + 3, line->target, rect_center(box), ALIGN_CENTER, style);
}

static void draw_line(const Card *card, const Canvas *canvas, const CardLine *line)
{
    ShapeId id = line_id(card, line);
    TextStyle small = {SYMBOL, fmax(card->size * 0.85, TYPE_FLOOR), canvas->theme->colors.muted};
    draw_lights(card, canvas, line);
    if (is_numbered(card))
        canvas_number(canvas, id + 1, line->item.rule,
                      (Point){line->start.x - PADDING * card->size, line->start.y}, ALIGN_RIGHT,
                      small);
    if (line->target != NO_STATE)
        draw_target(card, canvas, line, small);
    Canvas own = canvas_about(canvas, topic_of(TOPIC_RULE, line->item.rule, 0));
    if (line->travels) {
        own = canvas_with(&own, LAYER_FLYING,
                          motion_travelling(line->from, line->start, line->phase));
        /* A plate keeps it legible on its way over other lines, and then marks it as new. */
        Rect plate = {line->start.x, line_rect(card, line).y, words_width(line->words) * card->size,
                      PITCH * card->size};
        Paint paint = paint_lit(canvas->theme, card->lesson->rule_colors[line->item.rule],
                                RADIUS * card->size);
        paint.line_width = 1;
        canvas_box(&own, id + 4, rect_grow(plate, INSET * card->size, -0.08 * card->size), paint);
    }
    for (guint i = 0; i < line->words->len; i++)
        draw_word(card, &own, line, &g_array_index(line->words, Word, i));
}

double card_heading_middle(double size)
{
    return (INSET + PITCH / 2) * size;
}

static void draw_heading(const Card *card, const Canvas *canvas)
{
    double size = fmax(card->size * 0.85, TYPE_FLOOR);
    Rect inside = rect_grow(card->box, -PADDING * card->size, 0);
    double y = inside.y + card_heading_middle(card->size);
    if (card->left_out > 0) {
        g_autoptr(Phrase) note = phrase_more(canvas->theme, card->left_out);
        phrase_draw(canvas, shape_id("left-out", (int64_t)card->frame_id, card->left_out), note,
                    (Point){rect_right(inside), y}, ALIGN_RIGHT, TYPE_FLOOR, inside.width / 2);
        inside.width -= fmin(phrase_measure(canvas, note) * TYPE_FLOOR, inside.width / 2) + 12;
    }
    size = CLAMP(inside.width / phrase_measure(canvas, card->heading), TYPE_FLOOR, size);
    phrase_draw(canvas, card->frame_id, card->heading, (Point){inside.x, y}, ALIGN_LEFT, size,
                inside.width);
}

void card_draw(const Card *card, const Canvas *canvas)
{
    Canvas paged = canvas_with(canvas, LAYER_MAIN, window_motion());
    Canvas behind = canvas_with(canvas, LAYER_BAND, paged.motion);
    if (!is_numbered(card))
        canvas_box(&behind, card->frame_id, card->box,
                   (Paint){.stroke = card->outline,
                           .line_width = canvas->theme->lines.outline,
                           .radius = (RADIUS + INSET) * card->size});
    draw_heading(card, &paged);
    Rect shade = {0};
    for (int i = 0; i < (int)card->lines->len; i++) {
        const CardLine *line = card_line(card, i);
        if (!line->words)
            continue;
        draw_line(card, &paged, line);
        if (card->shaded_from > 0 && i >= card->shaded_from)
            shade = rect_union(shade, line_rect(card, line));
    }
    if (!rect_is_empty(shade))
        canvas_box(&behind, card->id + 1, shade,
                   (Paint){.fill = canvas->theme->colors.surface, .radius = RADIUS * card->size});
}
