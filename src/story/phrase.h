/* Running text in several fonts and colours, made from the theme's wording. */
#pragma once

#include "story/canvas.h"

typedef struct {
    char *text;
    Font font;
    Color color;
} TextRun;

typedef GArray Phrase; /* of TextRun */

Phrase *phrase_new(void);
void phrase_free(Phrase *phrase);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Phrase, phrase_free)

void phrase_add(Phrase *phrase, const char *text, Font font, Color color);

void phrase_append(Phrase *phrase, const Phrase *other);

/* A phrase of one run. */
Phrase *phrase_of(const char *text, Font font, Color color);

/* What stands for a {placeholder}. */
typedef struct {
    const char *name;
    const char *text;
    const Phrase *phrase; /* stands instead of `text`, in its own style */
    int number;           /* stands if neither is given */
    const Font *font;     /* NULL for that of the sentence */
    const Color *color;   /* likewise */
} Filler;

/* Appends the wording under `key`. `fillers` may be NULL, or ends with a NULL name. */
void phrase_add_wording(Phrase *phrase, const Theme *theme, const char *key, Font font, Color color,
                        const Filler *fillers);

/* The same as a new phrase; and in muted prose, as for a remark. */
Phrase *phrase_worded(const Theme *theme, const char *key, Font font, Color color,
                      const Filler *fillers);
Phrase *phrase_muted(const Theme *theme, const char *key, const Filler *fillers);

/* "… 12 more" */
Phrase *phrase_more(const Theme *theme, int count);

/* A remark that only so many of `count` things are shown; empty if all are. */
Phrase *phrase_shown(const Theme *theme, const char *key, int shown, int count);

/* Appends a sentence of a caption's reason, with a space after any earlier one. */
void phrase_add_sentence(Phrase *reason, const Theme *theme, const char *key,
                         const Filler *fillers);

/* The caller frees it. */
char *phrase_plain(const Phrase *phrase);

/* The wording under `key` as plain text. The caller frees it. */
char *wording_plain(const Theme *theme, const char *key, const Filler *fillers);

/* In ems. */
double phrase_measure(const Canvas *canvas, const Phrase *phrase);

/* Breaks a phrase into an array of lines, each a Phrase. The last of `most_lines` takes the rest.
 */
GPtrArray *phrase_wrap(const Canvas *canvas, const Phrase *phrase, double ems, int most_lines);

/* Draws one line, ending it in an ellipsis at `width`. Between two phrases drawn under one id, the
 * runs that they start with in common stay on screen. */
void phrase_draw(const Canvas *canvas, ShapeId id, const Phrase *phrase, Point at, Align align,
                 double size, double width);

/* A panel's heading, followed by a remark if there is room for it. Returns the room below. */
Rect heading_draw(const Canvas *canvas, const char *key, const Phrase *remark, Rect area);
