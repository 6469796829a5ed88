/* What the stories of a construction share. The struct of each starts with a Lesson. */
#pragma once

#include "story/guide/grammar_guide.h"
#include "story/header.h"
#include "story/productions.h"
#include "story/window.h"

typedef struct {
    Story story;
    Header header;
    const Grammar *grammar;
    const Analysis *analysis; /* or NULL */
    Color *rule_colors;
} Lesson;

enum { LESSON_GAP = 48, LARGEST_TYPE = 52 };

/* A step first turns its pages and lights its cause. Then the effect travels from there. */
static const double LESSON_MOTION = 2;
static const Phase TRAVEL = {0.46, 1};

void *lesson_new(const StoryClass *class, size_t size, const Grammar *grammar,
                 const Direction *direction);

/* Sets the length and plans the header. Fails as story_set_length does, or for want of a font. */
bool lesson_open(Lesson *lesson, const char *subject, int last_step, WordingFunc wording,
                 GError **error);
void lesson_finish(Lesson *lesson);

/* For the StoryClass. */
Caption lesson_caption(Story *story, int step);

/* For the GuideClass. */
Gloss *lesson_gloss(Story *story, Topic topic);
GPtrArray *lesson_appendices(Story *story);

/* One outline, with a section for each run of steps that have the same title. A step with the title
 * NULL is in none. */
GPtrArray *lesson_outlines(Story *story, char *(*title)(Story *story, int step));

/* Whether panels go above each other, and not side by side. */
bool lesson_is_upright(const Lesson *lesson);

/* Counts one more step of a kind, and returns whether enough like it have been told at leisure. */
bool is_repetition(int *told, int at_leisure);

/* The motion of a new thing that sets out from `from` and comes to rest at `to`. */
Motion motion_travelling(Point from, Point to, Phase phase);

/* The line before a place on a page of `count` items in all. It is dotted where some are left out.
 */
void divider_draw(const Canvas *canvas, const char *kind, Page page, int place, int count,
                  const Point ends[2], bool strong);

/* Pieces of captions. The caller frees each. */
Wording lesson_wording(const Lesson *lesson, const char *headline, const char *reason,
                       const Filler *fillers);
Phrase *lesson_label(const Lesson *lesson, const char *key, const Filler *fillers);
Phrase *lesson_rule(const Lesson *lesson, RuleId rule, int dot);

/* A space between each two; a long run ends in an ellipsis, and an empty one is ε. */
Phrase *lesson_symbols(const Lesson *lesson, const SymbolId *symbols, int count);

/* With commas, so that a list of nonterminals does not read as a right-hand side. */
Phrase *lesson_names(const Lesson *lesson, const SymbolId *nonterminals, int count);
