#include "output/text_pieces.h"

static bool is_backward(const GlyphRun *run)
{
    return run->cluster_flags & CAIRO_TEXT_CLUSTER_FLAG_BACKWARD;
}

/* Pango also ends a run where the script changes, which is no reason for a new element. */
static bool continues(const GlyphRun *run, const GlyphRun *next)
{
    return run->file_face == next->file_face && run->string + run->length == next->string &&
           !is_backward(run) && !is_backward(next);
}

/* Where the pen stands before a run, at type size 1: at the next glyph that is no accent. */
static double run_start(const Text *text, int index)
{
    if (index == 0)
        return 0;
    for (; index < text->run_count; index++) {
        const GlyphRun *run = &text->runs[index];
        hb_font_t *font = hb_font_create(run->file_face);
        int i = 0;
        while (i < run->glyph_count &&
               hb_font_get_glyph_h_advance(font, (hb_codepoint_t)run->glyphs[i].index) == 0)
            i++;
        hb_font_destroy(font);
        if (i < run->glyph_count)
            return run->glyphs[i].x;
    }
    return text->advance;
}

/* The runs from `first` up to `end`. */
static TextPiece piece_of(const Text *text, int first, int end)
{
    const GlyphRun *run = &text->runs[first];
    const GlyphRun *last = &text->runs[end - 1];
    char *string = g_strndup(run->string, (gsize)(last->string + last->length - run->string));
    double left = run_start(text, first);
    double right = run_start(text, end);
    return (TextPiece){.string = string,
                       .run = run,
                       .start = is_backward(run) ? right : left,
                       .width = g_utf8_strlen(string, -1) > 1 ? right - left : 0,
                       .backward = is_backward(run)};
}

static void piece_clear(void *piece)
{
    g_free(((TextPiece *)piece)->string);
}

GArray *text_pieces(const Text *text)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(TextPiece));
    g_array_set_clear_func(pieces, piece_clear);
    for (int first = 0, end = 1; first < text->run_count; end++) {
        if (end < text->run_count && continues(&text->runs[end - 1], &text->runs[end]))
            continue;
        TextPiece piece = piece_of(text, first, end);
        g_array_append_val(pieces, piece);
        first = end;
    }
    return pieces;
}
