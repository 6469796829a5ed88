/* Text, shaped once and drawn at any size. */
#pragma once

#include "scene/geometry.h"

#include <cairo.h>
#include <glib.h>
#include <hb.h>
#include <stdint.h>

typedef enum { FONT_PROSE, FONT_SYMBOL, FONT_CODE, FONT_ROLE_COUNT } FontRole;

typedef struct {
    FontRole role;
    bool bold;
} Font;

/* The glyphs of a text that come from one font file. */
typedef struct {
    cairo_font_face_t *face;
    hb_face_t *file_face; /* the same face, for embedding */
    const char *string;   /* points into the text's string */
    int length;
    cairo_glyph_t *glyphs; /* placed for type size 1, from the text's origin */
    int glyph_count;
    cairo_text_cluster_t *clusters;
    int cluster_count;
    cairo_text_cluster_flags_t cluster_flags;
} GlyphRun;

/* One line in one font, measured at type size 1 from the left end of its baseline. It is immutable
 * and reference counted, so threads may share it. */
typedef struct {
    uint64_t key; /* equal for equal strings in the same font */
    char *string;
    Font font;
    double advance;
    Rect ink;
    GlyphRun *runs;
    int run_count;
    bool complete; /* false if no installed font has one of its characters */
} Text;

uint64_t text_hash(uint64_t seed, const char *string);

const Text *text_ref(const Text *text);
void text_unref(const Text *text);

/* Shapes and caches texts. It serves one thread at a time. */
typedef struct Typesetter Typesetter;

Typesetter *typesetter_new(char *const families[FONT_ROLE_COUNT]);
void typesetter_free(Typesetter *typesetter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Typesetter, typesetter_free)

/* The family that stands in if none of a role's families is installed; else NULL. The caller frees
 * it. */
char *typesetter_stand_in(Typesetter *typesetter, FontRole role);

/* The text is borrowed until the next call. */
const Text *typesetter_shape(Typesetter *typesetter, const char *string, Font font);
