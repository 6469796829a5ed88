#include "story/transform/listing.h"

/* In ems. */
static const double PITCH = 1.65;
static const double INSET = 0.45;

enum { PART_BAND = 1, STACKED_GUTTER = 24 };

static const Definition *const *definitions_of(const GPtrArray *definitions)
{
    return (const Definition *const *)definitions->pdata;
}

static SheetSpec spec_for(const Listing *listing, Size room)
{
    double width = room.width / listing->size - 2 * INSET;
    int rows = (int)fmax((room.height - HEADING_HEIGHT + 0.5) / (PITCH * listing->size), 1);
    return (SheetSpec){listing->transformation,
                       definitions_of(listing->definitions),
                       (int)listing->definitions->len,
                       width,
                       fmin(listing->lhs_width, width * 0.42),
                       .most_rows = rows,
                       .most_rows_each = rows};
}

/* Small type may be packed, if it would not fit otherwise. */
static Sheet lay_out_whole(const Canvas *gauge, const Listing *listing, SheetSpec spec)
{
    Sheet sheet = sheet_lay_out(gauge, spec);
    if (sheet.is_cut && listing->size <= TYPE_BODY) {
        sheet_clear(&sheet);
        spec.packs = true;
        sheet = sheet_lay_out(gauge, spec);
    }
    return sheet;
}

Size listing_extent(const Canvas *gauge, const Listing *listing, double width, double most_height)
{
    g_auto(Sheet) sheet =
        lay_out_whole(gauge, listing, spec_for(listing, (Size){width, most_height}));
    return (Size){(sheet.width + 2 * INSET) * listing->size,
                  sheet.is_cut ? INFINITY
                               : HEADING_HEIGHT + sheet.row_count * PITCH * listing->size};
}

/* Smaller type is worth it if no alternative is then broken over rows. */
double listing_fitting_type(const Canvas *gauge, Listing listing, Rect area, int largest)
{
    int fitting = TYPE_FLOOR;
    for (int size = largest; size > TYPE_FLOOR; size -= 2) {
        listing.size = size;
        g_auto(Sheet) sheet =
            lay_out_whole(gauge, &listing, spec_for(&listing, (Size){area.width, area.height}));
        if (!sheet.is_cut && !sheet.is_broken)
            return size;
        if (!sheet.is_cut && size <= TYPE_BODY)
            fitting = MAX(fitting, size);
    }
    return fitting;
}

void listings_divide(Rect body, bool is_wide, double share, Rect *first, Rect *second)
{
    *first = *second = body;
    if (is_wide) {
        first->width = (body.width - LISTING_GUTTER) * share;
        second->x += first->width + LISTING_GUTTER;
        second->width -= first->width + LISTING_GUTTER;
    } else {
        first->height = (body.height - STACKED_GUTTER) * share;
        second->y += first->height + STACKED_GUTTER;
        second->height -= first->height + STACKED_GUTTER;
    }
}

static bool is_lit(const Listing *listing, const Definition *definition)
{
    return listing->lit && g_hash_table_contains(listing->lit, definition);
}

/* From the top if that shows the first lit definition and the one after it, else from just before
 * those. */
static Sheet lay_out_window(const Canvas *gauge, const Listing *listing, Rect area)
{
    SheetSpec spec = spec_for(listing, (Size){area.width, area.height});
    Sheet sheet = lay_out_whole(gauge, listing, spec);
    if (!sheet.is_cut)
        return sheet;
    sheet_clear(&sheet);
    spec.packs = true;
    spec.most_rows_each = MAX(spec.most_rows / 3, 1);
    sheet = sheet_lay_out(gauge, spec);
    int focus = 0;
    while (focus < spec.count && !is_lit(listing, spec.definitions[focus]))
        focus++;
    if (focus == spec.count || MIN(focus + 2, spec.count) <= sheet.shown)
        return sheet;
    sheet_clear(&sheet);
    int first = MAX(focus - 1, 0);
    spec.definitions += first;
    spec.count -= first;
    return sheet_lay_out(gauge, spec);
}

static void draw_band(const Canvas *canvas, const Listing *listing, const Sheet *sheet, guint first,
                      Rect area)
{
    const Glyph *lhs = sheet_glyph(sheet, first);
    guint last = first;
    while (last + 1 < sheet->glyphs->len && sheet_glyph(sheet, last + 1)->kind != GLYPH_LHS)
        last++;
    double pitch = PITCH * listing->size;
    Rect band = {area.x, area.y + lhs->row * pitch, area.width,
                 (sheet_glyph(sheet, last)->row - lhs->row + 1) * pitch};
    Canvas behind = canvas_with(canvas, LAYER_BAND, canvas->motion);
    canvas_box(&behind, glyph_shape(lhs, listing->place) + PART_BAND, rect_grow(band, 0, -2),
               (Paint){.fill = canvas->theme->colors.surface,
                       .radius = corner_radius(canvas->theme->terminal_corners, pitch)});
}

void listing_draw(const Canvas *canvas, const Listing *listing, Rect area)
{
    g_auto(Sheet) sheet = lay_out_window(canvas, listing, area);
    g_autoptr(Phrase) remark = phrase_shown(canvas->theme, "nonterminals-shown", sheet.shown,
                                            (int)listing->definitions->len);
    area = heading_draw(canvas, listing->heading, remark, area);
    for (guint i = 0; i < sheet.glyphs->len; i++) {
        const Glyph *glyph = sheet_glyph(&sheet, i);
        if (glyph->kind == GLYPH_LHS && is_lit(listing, glyph->definition))
            draw_band(canvas, listing, &sheet, i, area);
        Point at = {area.x + (INSET + glyph->x) * listing->size,
                    area.y + (glyph->row + 0.5) * PITCH * listing->size};
        canvas_text(canvas, glyph_shape(glyph, listing->place), glyph->text, at, ALIGN_LEFT,
                    (TextStyle){glyph_font(glyph, listing->transformation), listing->size,
                                glyph_color(glyph, canvas->theme, listing->transformation)});
    }
}

GHashTable *definitions_not_in(const GPtrArray *own, const GPtrArray *other)
{
    GHashTable *lit = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < own->len; i++)
        g_hash_table_add(lit, own->pdata[i]);
    for (guint i = 0; i < other->len; i++)
        g_hash_table_remove(lit, other->pdata[i]);
    return lit;
}

Listing listing_at_end(const Canvas *gauge, const Transformation *transformation, bool is_result)
{
    const GPtrArray *own = is_result ? transformation->last : transformation->first;
    const GPtrArray *other = is_result ? transformation->first : transformation->last;
    return (Listing){transformation,
                     own,
                     definitions_not_in(own, other),
                     is_result ? "grammar-after" : "grammar-before",
                     shape_id("listing", is_result, 0),
                     TYPE_BODY,
                     sheet_lhs_width(gauge, transformation, definitions_of(own), (int)own->len)};
}

void listing_clear(Listing *listing)
{
    g_clear_pointer(&listing->lit, g_hash_table_unref);
}
