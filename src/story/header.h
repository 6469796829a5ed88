/* The top of every frame: title, step counter, headline and reason. */
#pragma once

#include "story/phrase.h"

typedef struct {
    Phrase *headline;
    Phrase *reason;
} Wording;

/* A reason's key is by custom the headline's with "-reason", which NULL stands for. */
Wording wording_new(const Theme *theme, const char *headline, Color color, const char *reason,
                    const Filler *fillers);
void wording_clear(Wording *wording);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wording, wording_clear)

/* Frees the wording and returns it as plain text. */
Caption wording_to_caption(Wording wording);

typedef Wording (*WordingFunc)(Story *story, int step);

typedef struct {
    const char *subject; /* leads the counter, such as "LALR(1)" */
    int counted_steps;   /* later steps show no number */
    WordingFunc wording;
    bool has_top_line; /* for the title, and for the counter in a narrow frame */
    int reason_lines;
    Rect body; /* what is left for the panels */
} Header;

/* Reserves as many lines as the captions of steps 0 to `counted_steps` need. */
Header header_plan(Story *story, const char *subject, int counted_steps, WordingFunc wording);

/* A long story's captions are only sampled, so one that is unlike the rest must be named. */
void header_make_room(Header *header, Story *story, int step);

/* Fails if no installed font can draw the title, the wording or a step's own caption. */
bool header_require_glyphs(const Story *story, GError **error);

void header_draw(const Header *header, Story *story, int step, Scene *scene);
