/* The fonts of one SVG file or web page, and their style sheet. */
#pragma once

#include "scene/text.h"

typedef struct SvgFonts SvgFonts;

SvgFonts *svg_fonts_new(void);
void svg_fonts_free(SvgFonts *fonts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SvgFonts, svg_fonts_free)

void svg_fonts_add(SvgFonts *fonts, const Text *text);
int svg_fonts_count(const SvgFonts *fonts);

/* The number of the font of one of a text's runs, or -1. */
int svg_fonts_find(const SvgFonts *fonts, const Text *text, const GlyphRun *run);

/* Cuts each font down to what its texts use. The functions below need this done. */
bool svg_fonts_embed(SvgFonts *fonts, GError **error);

/* The rules of the style sheet. */
void svg_fonts_append_style(const SvgFonts *fonts, GString *out);

/* The class that sets text in a font. */
const char *svg_fonts_class(const SvgFonts *fonts, int font);
