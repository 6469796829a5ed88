/* What the story and the figure of a check share. */
#pragma once

#include "explain/check.h"
#include "story/header.h"
#include "story/productions.h"
#include "story/tree/pair.h"

typedef enum {
    SLIDE_OPENING,
    SLIDE_VERDICTS,
    SLIDE_USELESS,
    SLIDE_CYCLES,
    SLIDE_LEFT_RECURSION,
    SLIDE_CONFLICT,
    SLIDE_FINDING,
    SLIDE_FIRST_TREE,
    SLIDE_SECOND_TREE, /* only where the two are too large to be read side by side */
    SLIDE_BOTH_TREES,
    SLIDE_CONCLUSION,
} SlideKind;

typedef struct {
    SlideKind kind;
    const Cause *cause; /* from SLIDE_CONFLICT to SLIDE_BOTH_TREES */
    const TreePair *trees;
    bool is_part;  /* the trees are only the subtrees that differ */
    bool is_alone; /* its one tree has all the room */
} Slide;

/* A check as it is shown. */
typedef struct {
    const Check *check;
    const Theme *theme;
    Color *rule_colors;
    Color *top_down_colors; /* of the grammar that LL(1) is judged on */
} Showing;

/* Fails if no installed font can draw a symbol; it must be finished even so. */
bool showing_init(Showing *showing, const Check *check, const Canvas *gauge, GError **error);
void showing_finish(Showing *showing);

static inline const Color *showing_colors(const Showing *showing, const Grammar *grammar)
{
    return grammar == showing->check->grammar ? showing->rule_colors : showing->top_down_colors;
}

/* wording.c */

Wording slide_wording(const Showing *showing, Slide slide);

/* The rules that a slide on the grammar's structure is about, as an array of RuleId. */
GArray *slide_rules(const Check *check, Slide slide);

/* panels.c */

enum { VERDICTS_HEIGHT = 136, PANEL_GAP = 36 };

/* A tile for each method; on a cause's slides, they tell which methods have it. */
void verdicts_draw(const Showing *showing, const Canvas *canvas, Slide slide, Rect area);

/* The grammar, with the slide's rules lit; only those, if it does not fit. */
void rules_draw(const Showing *showing, const Canvas *canvas, Slide slide, Rect area);

/* conflict.c */

/* The height that conflict_draw() is best given; it can do with less. */
double conflict_height(const Cause *cause);

/* The input that reaches a cause, and a card for each of its actions. */
void conflict_draw(const Showing *showing, const Canvas *canvas, Slide slide, Rect area);

/* A slide of both trees: whole if they are legible in the room, else the subtrees that differ.
 * The caller frees `*trees`. */
Slide trees_slide_new(const Cause *cause, Canvas gauge, Size room, bool is_alone, TreePair **trees);
void trees_draw(const Showing *showing, const Canvas *canvas, Slide slide, Rect area);
