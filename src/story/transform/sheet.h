/* Rules set as in a book, "A → α | β", symbol by symbol so that each can travel. */
#pragma once

#include "story/phrase.h"
#include "transform/transformation.h"

typedef enum {
    GLYPH_LHS,
    GLYPH_ARROW,
    GLYPH_BAR, /* before its alternative */
    GLYPH_SYMBOL,
    GLYPH_EMPTY,
    GLYPH_MORE, /* stands for what is left out */
} GlyphKind;

typedef struct {
    GlyphKind kind;
    const Definition *definition;
    const Alternative *alternative; /* of a bar, a symbol or an ε */
    int position;
    SymbolId symbol; /* or NO_SYMBOL */
    char *text;
    const Part *part; /* what it is to the sheet's rewriting, or NULL */
    int within;       /* its place in that part */
    double x, width;  /* in ems */
    int row;
} Glyph;

typedef struct {
    const Transformation *transformation;
    const Definition *const *definitions;
    int count;
    double width, lhs_width; /* in ems */
    int most_rows;           /* later definitions are left out */
    int most_rows_each;
    bool packs; /* else a definition too long for one row gives each alternative its own */

    /* To divide the rules into parts, as a rewriting read them or as it wrote them. */
    const Rewrite *rewrite;
    bool is_after;
    bool hides_untouched;
} SheetSpec;

typedef struct {
    GArray *glyphs;
    int row_count;
    int shown;      /* definitions */
    double width;   /* in ems */
    bool is_cut;    /* something is left out or shortened */
    bool is_broken; /* an alternative takes several rows */
} Sheet;

Sheet sheet_lay_out(const Canvas *gauge, SheetSpec spec);
void sheet_clear(Sheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

static inline const Glyph *sheet_glyph(const Sheet *sheet, guint index)
{
    return &g_array_index(sheet->glyphs, Glyph, index);
}

/* The width of the widest left side, in ems. */
double sheet_lhs_width(const Canvas *gauge, const Transformation *transformation,
                       const Definition *const *definitions, int count);

/* `place` tells apart the sheets that show the same rules. */
ShapeId glyph_shape(const Glyph *glyph, ShapeId place);

Font glyph_font(const Glyph *glyph, const Transformation *transformation);

/* The colour of the parts in a role, and of every new nonterminal. */
Color role_color(const Theme *theme, Role role);
Color symbol_color(const Theme *theme, const Transformation *transformation, SymbolId symbol);
Color glyph_color(const Glyph *glyph, const Theme *theme, const Transformation *transformation);
