#include "story/source_listing.h"

#include "story/scroll.h"
#include "story/window.h"

static const double GUTTER_GAP = 0.8; /* in ems */

struct SourceListing {
    SourceListingSpec spec;
    SourceRows rows;
    double size;
    double gutter;
    int visible;
    int *tops; /* by step */
};

static double gutter_ems(const Source *source, const Canvas *gauge)
{
    return canvas_digits_width(gauge, (int)source->line_starts->len) + GUTTER_GAP;
}

Size source_listing_extent(ListedText text, const Canvas *gauge, double most_ems)
{
    const double for_the_light = 0.3;
    double beside = gutter_ems(text.source, gauge) + for_the_light;
    g_auto(SourceRows) rows = source_rows_wrap(text, gauge, most_ems - beside);
    return (Size){beside + rows.widest, rows.rows->len * LISTING_PITCH};
}

static int row_start(const SourceListing *listing, int row)
{
    return g_array_index(listing->rows.starts, int, row);
}

static const SourceRow *row_at(const SourceListing *listing, int row)
{
    return &g_array_index(listing->rows.rows, SourceRow, row);
}

static RowRange rows_of(const SourceListing *listing, Span span)
{
    if (span.offset == NO_SPAN.offset)
        return (RowRange){0, -1};
    const int *starts = &g_array_index(listing->rows.starts, int, 0);
    int count = (int)listing->rows.starts->len;
    return (RowRange){last_at_most(starts, count, (int)span.offset),
                      last_at_most(starts, count, (int)(span.offset + MAX(span.length, 1) - 1))};
}

static RowRange lit_rows(const void *data, int step)
{
    const SourceListing *listing = data;
    return rows_of(listing, listing->spec.lit(listing->spec.data, step));
}

SourceListing *source_listing_new(SourceListingSpec spec, const Canvas *gauge)
{
    double height = spec.area.height - HEADING_HEIGHT + 0.5;
    Size whole = source_listing_extent(spec.text, gauge, HUGE_VAL);
    double size = floor(fmin(spec.area.width / whole.width, height / whole.height));
    SourceListing *listing = g_new(SourceListing, 1);
    listing->spec = spec;
    listing->size = CLAMP(size, TYPE_FLOOR, fmax(spec.largest_type, TYPE_FLOOR));
    listing->gutter = gutter_ems(spec.text.source, gauge) * listing->size;
    listing->visible = MAX((int)(height / (LISTING_PITCH * listing->size)), 1);
    listing->rows =
        source_rows_wrap(spec.text, gauge, (spec.area.width - listing->gutter) / listing->size);
    listing->tops = scroll_plan((int)listing->rows.rows->len, listing->visible, spec.step_count,
                                lit_rows, listing);
    return listing;
}

void source_listing_free(SourceListing *listing)
{
    if (!listing)
        return;
    source_rows_clear(&listing->rows);
    g_free(listing->tops);
    g_free(listing);
}

/* From the left end of the row's text to the panel's edge. */
static Rect row_rect(const SourceListing *listing, int step, int row)
{
    Rect area = listing->spec.area;
    double pitch = LISTING_PITCH * listing->size;
    double left = listing->gutter + row_at(listing, row)->indent * listing->size;
    return (Rect){area.x + left, area.y + HEADING_HEIGHT + (row - listing->tops[step]) * pitch,
                  area.width - left, pitch};
}

static bool shows(const SourceListing *listing, int step, int row)
{
    return row >= listing->tops[step] && row < listing->tops[step] + listing->visible;
}

/* The part of a span that is on a row, without white space at its ends. */
static Rect place_on_row(const SourceListing *listing, const Canvas *gauge, int step, int row,
                         Span span)
{
    const Source *source = listing->spec.text.source;
    int start = row_start(listing, row);
    int from = CLAMP((int)span.offset, start, row_at(listing, row)->end);
    int to = CLAMP((int)(span.offset + span.length), from, row_at(listing, row)->end);
    while (from < to && g_ascii_isspace(source->text[from]))
        from++;
    while (from < to && g_ascii_isspace(source->text[to - 1]))
        to--;
    Rect rect = row_rect(listing, step, row);
    double right = rect_right(rect);
    rect.x +=
        (source_rows_measure(source, gauge, start, from) + (from == to) * 0.15) * listing->size;
    rect.x = fmin(rect.x, right - 0.2 * listing->size);
    rect.width = fmax(source_rows_measure(source, gauge, from, to), 0.2) * listing->size;
    rect.width = fmin(rect.width, right - rect.x);
    return rect;
}

static void draw_light(const SourceListing *listing, const Canvas *canvas, int step, Accent accent)
{
    Span span = listing->spec.lit(listing->spec.data, step);
    RowRange rows = rows_of(listing, span);
    Canvas light = canvas_with(canvas, LAYER_LIGHT, canvas->motion);
    Paint paint = paint_accent(canvas->theme, accent, 5);
    paint.line_width = 1.5;
    for (int row = rows.first; row <= rows.last && shows(listing, step, row); row++) {
        if (row == rows.first || row_at(listing, row)->end > row_start(listing, row))
            canvas_box(&light, shape_id("source-light", row - rows.first, 0),
                       rect_grow(place_on_row(listing, canvas, step, row, span), 2, -1), paint);
    }
}

static void draw_piece(const SourceListing *listing, const Canvas *canvas, int step, int row,
                       Span piece, TextStyle style)
{
    const Source *source = listing->spec.text.source;
    int from = (int)piece.offset;
    g_autofree char *whole = source_rows_text(source, from, from + (int)piece.length);
    if (!*g_strchomp(whole))
        return;
    Rect rect = row_rect(listing, step, row);
    double x =
        rect.x + source_rows_measure(source, canvas, row_start(listing, row), from) * style.size;
    double room = (rect_right(rect) - x) / style.size + 0.05;
    g_autofree char *text = canvas_shorten(canvas, whole, style.font, room, CUT_END);
    if (canvas_measure(canvas, text, style.font) <= room + 1e-3)
        canvas_text(canvas, shape_id("source", from, 0), text, (Point){x, rect_center(rect).y},
                    ALIGN_LEFT, style);
}

/* What lies between tokens is muted, and keywords are bold. */
static void draw_tokens(const SourceListing *listing, const Canvas *canvas, int step, int row)
{
    const Colors *colors = &canvas->theme->colors;
    const Tokens *tokens = listing->spec.text.tokens;
    uint32_t at = (uint32_t)row_start(listing, row);
    uint32_t end = (uint32_t)row_at(listing, row)->end;
    for (TokenId token = source_rows_token_from(tokens, (int)at); at < end; token++) {
        const Token *item = &tokens->items[token];
        bool is_rest = token == tokens->count;
        uint32_t from = CLAMP(item->span.offset, at, end);
        uint32_t to = is_rest ? end : CLAMP(item->span.offset + item->span.length, from, end);
        const char *literal = listing->spec.text.grammar->symbols[item->symbol].literal;
        Font font = {FONT_CODE, literal && g_ascii_isalpha(literal[0])};
        Canvas about = canvas_about(canvas, is_rest ? NO_TOPIC : topic_of(TOPIC_TOKEN, token, 0));
        draw_piece(listing, canvas, step, row, (Span){at, from - at},
                   (TextStyle){CODE, listing->size, colors->muted});
        draw_piece(listing, &about, step, row, (Span){from, to - from},
                   (TextStyle){font, listing->size, colors->text});
        at = to;
    }
}

void source_listing_draw(const SourceListing *listing, const Canvas *canvas, int step,
                         Accent accent)
{
    Rect area = listing->spec.area;
    Canvas paged = canvas_with(canvas, LAYER_MAIN, window_motion());
    paged.topic = NO_TOPIC;
    canvas_heading(&paged, "source", area);
    draw_light(listing, canvas, step, accent);
    int end = MIN(listing->tops[step] + listing->visible, (int)listing->rows.rows->len);
    for (int row = listing->tops[step]; row < end; row++) {
        Point at = {area.x + listing->gutter - GUTTER_GAP * listing->size,
                    rect_center(row_rect(listing, step, row)).y};
        if (row_at(listing, row)->indent == 0)
            canvas_number(&paged, shape_id("source-line", row, 0), row_at(listing, row)->line, at,
                          ALIGN_RIGHT,
                          (TextStyle){SYMBOL, TYPE_FLOOR, canvas->theme->colors.muted});
        draw_tokens(listing, &paged, step, row);
    }
}
