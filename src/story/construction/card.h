/* A list of rules or items under a heading, as one step shows it. If they do not all fit, it keeps
 * those that the step is about. */
#pragma once

#include "story/construction/lesson.h"
#include "story/construction/words.h"

/* Beside the places in a rule. */
enum { NO_PLACE = -2, THE_LOOKAHEADS = -3 };

typedef struct {
    Item item;
    bool lit;
    int cause;      /* the place that is boxed */
    int subject;    /* the place that is underlined */
    StateId target; /* is shown at the right, unless it is NO_STATE */

    /* How it arrives. */
    bool travels;
    Point from; /* where its left end sets out */
    Phase phase;
    ShapeId old_dot; /* if given, that dot travels along, and then hops over a symbol */
    bool gains;      /* lookaheads, which travel alone */
    Point *senders;  /* by terminal; set by card_send */

    /* Set by card_arrange; NULL if the line is not shown. */
    Words *words;
    Point start;
} CardLine;

typedef struct {
    const Lesson *lesson;
    ShapeId frame_id; /* its outline stays on screen from one card to the next with this id */
    ShapeId id;       /* and its lines from one with this */
    double size;
    Phrase *heading; /* belongs to the card */
    Color outline;   /* a card with none is a list of numbered rules */
    int shaded_from; /* the first line that closing added, if that is above 0 */
    bool has_targets;
    GArray *lines; /* of CardLine */

    /* Set by card_arrange. */
    Rect box;
    int left_out;
} Card;

Card card_start(const Lesson *lesson, ShapeId frame_id, ShapeId id, double size, Phrase *heading);
void card_clear(Card *card);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Card, card_clear)

/* A card of all the useful rules. */
Card card_of_grammar(const Lesson *lesson, double size, Phrase *heading);

/* The line is valid until the next is added. */
CardLine *card_add(Card *card, Item item);

/* The first items of a state. Only under LR(1) are lookaheads a part of them. */
void card_add_items(Card *card, const ItemSet *items, int count);

/* Makes one of a line's lookaheads travel to it. */
void card_send(const Card *card, CardLine *line, SymbolId terminal, Point from);

/* The first line with that rule and dot, or NULL. */
CardLine *card_find(const Card *card, RuleId rule, int dot);

static inline CardLine *card_line(const Card *card, int index)
{
    return &g_array_index(card->lines, CardLine, index);
}

/* From the top of a card. */
double card_heading_middle(double size);

/* The size at which nothing is left out, in ems. */
Size card_measure(const Card *card, const Canvas *gauge);

/* Places the card at the top of `area`. */
void card_arrange(Card *card, const Canvas *gauge, Rect area);

/* The middle of a place in a line, or the nearest thing that is shown. */
Point card_point(const Card *card, const CardLine *line, int place);
Point card_lookahead_point(const Card *card, const CardLine *line, SymbolId terminal);
ShapeId card_dot(const Card *card, const CardLine *line);

void card_draw(const Card *card, const Canvas *canvas);
