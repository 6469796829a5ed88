#include "story/transform/sheet.h"

/* In ems. */
static const double SYMBOL_GAP = 0.32;
static const double SIGN_GAP = 0.5;
static const double PART_GAP = 0.8; /* leaves room for the boxes around two parts */
static const double LEAST_PART_WIDTH = 0.7;

typedef struct {
    const Canvas *gauge;
    SheetSpec spec;
    GHashTable *marks; /* an alternative → its first mark */
    Sheet sheet;
    double bar_x, body_x; /* where a row that goes on with a rule has its bar and its symbols */
    double x;
    int row;
} Setter;

static void glyph_clear(gpointer glyph)
{
    g_free(((Glyph *)glyph)->text);
}

void sheet_clear(Sheet *sheet)
{
    g_clear_pointer(&sheet->glyphs, g_array_unref);
}

double sheet_lhs_width(const Canvas *gauge, const Transformation *transformation,
                       const Definition *const *definitions, int count)
{
    double width = 0;
    for (int i = 0; i < count; i++) {
        const char *label = transformation_symbol(transformation, definitions[i]->lhs)->label;
        width = fmax(width, canvas_measure(gauge, label, SYMBOL_BOLD));
    }
    return width;
}

ShapeId glyph_shape(const Glyph *glyph, ShapeId place)
{
    int owner = glyph->alternative ? glyph->alternative->id : glyph->definition->lhs;
    return shape_id("glyph", (int64_t)shape_id("", (int64_t)place, glyph->kind),
                    (int64_t)owner << 32 | glyph->position);
}

Font glyph_font(const Glyph *glyph, const Transformation *transformation)
{
    if (glyph->kind == GLYPH_MORE)
        return PROSE;
    bool is_nonterminal = glyph->symbol >= transformation->original->terminal_count;
    return is_nonterminal ? SYMBOL_BOLD : SYMBOL;
}

Color role_color(const Theme *theme, Role role)
{
    if (role == ROLE_CULPRIT || role == ROLE_KEPT)
        return role == ROLE_KEPT ? theme->colors.text : theme->colors.error.text;
    guint index = role == ROLE_NEW ? 3 : role == ROLE_BETA || role == ROLE_DELTA;
    return g_array_index(theme->palette, Color, index % theme->palette->len);
}

Color symbol_color(const Theme *theme, const Transformation *transformation, SymbolId symbol)
{
    return role_color(theme,
                      symbol >= transformation->original->symbol_count ? ROLE_NEW : ROLE_KEPT);
}

Color glyph_color(const Glyph *glyph, const Theme *theme, const Transformation *transformation)
{
    if (glyph->part && glyph->part->role != ROLE_KEPT)
        return role_color(theme, glyph->part->role);
    if (glyph->symbol == NO_SYMBOL && glyph->kind != GLYPH_EMPTY)
        return theme->colors.muted;
    return symbol_color(theme, transformation, glyph->symbol);
}

static bool is_touched(const Setter *setter, const Alternative *alternative)
{
    const SheetSpec *spec = &setter->spec;
    if (!spec->is_after)
        return g_hash_table_contains(setter->marks, alternative);
    return alternative->born != NO_REWRITE &&
           transformation_rewrite(spec->transformation, alternative->born) == spec->rewrite;
}

static void find_part(const Setter *setter, Glyph *glyph)
{
    const Alternative *alternative = glyph->alternative;
    if (!setter->spec.rewrite || !is_touched(setter, alternative))
        return;
    bool is_after = setter->spec.is_after;
    const GArray *marks = setter->spec.rewrite->marks;
    const Part *part =
        is_after ? alternative->parts : g_hash_table_lookup(setter->marks, alternative);
    const Part *end =
        is_after ? part + alternative->part_count : (const Part *)marks->data + marks->len;
    for (int start = 0; part < end && (is_after || part->source == alternative); part++) {
        glyph->within = glyph->position - (is_after ? start : part->start);
        start += part->length;
        if (glyph->kind == GLYPH_EMPTY ? part->length == 0
                                       : glyph->within >= 0 && glyph->within < part->length) {
            glyph->part = part;
            return;
        }
    }
}

static bool is_boxed(const Glyph *glyph)
{
    return glyph->part && glyph->part->role != ROLE_KEPT;
}

static const Glyph *last_glyph(const Setter *setter)
{
    return sheet_glyph(&setter->sheet, setter->sheet.glyphs->len - 1);
}

static double gap_before(const Setter *setter, const Glyph *glyph)
{
    const Glyph *previous = last_glyph(setter);
    bool is_inside = glyph->kind == GLYPH_SYMBOL && previous->kind == GLYPH_SYMBOL;
    if (is_inside && (glyph->part == previous->part || !(is_boxed(glyph) || is_boxed(previous))))
        return SYMBOL_GAP;
    return setter->spec.rewrite ? PART_GAP : SIGN_GAP;
}

/* Gives the glyph its text, shortened to `room`, and its width. */
static Glyph spell(Setter *setter, Glyph glyph, const char *text, double room)
{
    Font font = glyph_font(&glyph, setter->spec.transformation);
    glyph.text = canvas_shorten(setter->gauge, text, font, room, CUT_MIDDLE);
    setter->sheet.is_cut |= !g_str_equal(glyph.text, text);
    glyph.width = canvas_measure(setter->gauge, glyph.text, font);
    if (glyph.part && glyph.part->role != ROLE_KEPT && glyph.part->length <= 1)
        glyph.width = fmax(glyph.width, LEAST_PART_WIDTH);
    return glyph;
}

static void put(Setter *setter, Glyph glyph, double x)
{
    glyph.x = x;
    glyph.row = setter->row;
    setter->x = x + glyph.width;
    g_array_append_val(setter->sheet.glyphs, glyph);
}

static void take_back(Setter *setter, guint length)
{
    g_array_set_size(setter->sheet.glyphs, length);
    setter->x = last_glyph(setter)->x + last_glyph(setter)->width;
    setter->row = last_glyph(setter)->row;
}

/* An alternative that is all prefix shows the empty ending that factoring will take from it. */
static bool ends_in_epsilon(const Setter *setter, const Alternative *alternative)
{
    const Part *prefix = g_hash_table_lookup(setter->marks, alternative);
    return alternative->length == 0 || (prefix && setter->spec.rewrite->kind == REWRITE_FACTOR &&
                                        prefix->length == alternative->length);
}

/* Returns false if it would go past `last_row`, or with `may_wrap` unset past its row. */
static bool put_symbols(Setter *setter, Glyph glyph, int last_row, bool may_wrap)
{
    const Alternative *alternative = glyph.alternative;
    for (int at = 0; at < alternative->length + ends_in_epsilon(setter, alternative); at++) {
        Glyph next = glyph;
        next.kind = at < alternative->length ? GLYPH_SYMBOL : GLYPH_EMPTY;
        next.position = at;
        next.symbol = at < alternative->length ? alternative->symbols[at] : NO_SYMBOL;
        find_part(setter, &next);
        next = spell(setter, next,
                     next.kind == GLYPH_EMPTY
                         ? "ε"
                         : transformation_symbol(setter->spec.transformation, next.symbol)->label,
                     setter->spec.width - setter->body_x - 2);
        double x = setter->x + gap_before(setter, &next);
        if (x + next.width > setter->spec.width) {
            if (!may_wrap || setter->row == last_row) {
                glyph_clear(&next);
                return false;
            }
            setter->sheet.is_broken = true;
            setter->row++;
            x = setter->body_x + 1;
        }
        put(setter, next, x);
    }
    return true;
}

/* Beside the one before if it may and fits there, and otherwise on a new row. */
static bool put_alternative(Setter *setter, Glyph glyph, int last_row, bool may_share)
{
    guint length = setter->sheet.glyphs->len;
    if (last_glyph(setter)->kind == GLYPH_ARROW)
        return put_symbols(setter, glyph, last_row, true);
    put(setter, spell(setter, glyph, "|", 1), setter->x + gap_before(setter, &glyph));
    if (may_share && put_symbols(setter, glyph, last_row, false))
        return true;
    take_back(setter, length);
    if (setter->row == last_row)
        return false;
    setter->row++;
    Glyph bar = spell(setter, glyph, "|", 1);
    put(setter, bar, setter->bar_x - bar.width / 2);
    setter->x = setter->body_x - gap_before(setter, &glyph);
    return put_symbols(setter, glyph, last_row, true);
}

/* Ends a definition with the count of its alternatives that are not shown at all, and takes back
 * as many symbols as it needs room for. */
static void put_more(Setter *setter, const Definition *definition, int shown, int last_row)
{
    setter->sheet.is_cut = true;
    while (true) {
        int count = definition_count(definition) - shown;
        g_autoptr(Phrase) words = phrase_more(setter->gauge->theme, count);
        g_autofree char *text = count > 0 ? phrase_plain(words) : g_strdup("…");
        Glyph more = spell(setter, (Glyph){GLYPH_MORE, definition, .symbol = NO_SYMBOL}, text,
                           setter->spec.width - setter->body_x - 0.01);
        double x = setter->x + gap_before(setter, &more);
        if (x + more.width > setter->spec.width && setter->row < last_row) {
            setter->row++;
            x = setter->body_x;
        }
        const Glyph *last = last_glyph(setter);
        if (last->kind != GLYPH_BAR && x + more.width <= setter->spec.width) {
            put(setter, more, x);
            return;
        }
        glyph_clear(&more);
        shown -= last->kind != GLYPH_BAR && last->position == 0;
        take_back(setter, setter->sheet.glyphs->len - 1);
    }
}

static bool put_alternatives(Setter *setter, const Definition *definition, int last_row,
                             bool may_share, int *shown)
{
    bool fits = true;
    *shown = 0;
    for (int i = 0; i < definition_count(definition) && fits; i++) {
        const Alternative *alternative = definition_at(definition, i);
        if (setter->spec.hides_untouched && !is_touched(setter, alternative))
            continue;
        Glyph bar = {GLYPH_BAR, definition, alternative, .symbol = NO_SYMBOL};
        fits = put_alternative(setter, bar, last_row, may_share);
        *shown +=
            last_glyph(setter)->alternative == alternative && last_glyph(setter)->kind != GLYPH_BAR;
    }
    return fits;
}

static void put_definition(Setter *setter, const Definition *definition)
{
    const SheetSpec *spec = &setter->spec;
    int last_row = setter->row + MIN(spec->most_rows_each, spec->most_rows - setter->row) - 1;
    Glyph lhs =
        spell(setter, (Glyph){GLYPH_LHS, definition, .symbol = definition->lhs},
              transformation_symbol(spec->transformation, definition->lhs)->label, spec->lhs_width);
    put(setter, lhs, 0);
    Glyph arrow = spell(setter, (Glyph){GLYPH_ARROW, definition, .symbol = NO_SYMBOL}, "→", 2);
    put(setter, arrow, spec->lhs_width + SIGN_GAP);
    setter->bar_x = setter->x - arrow.width / 2;
    setter->body_x = setter->x + gap_before(setter, &arrow);

    guint length = setter->sheet.glyphs->len;
    int shown = 0;
    bool fits = put_alternatives(setter, definition, setter->row, true, &shown);
    if (!fits) {
        take_back(setter, length);
        fits = put_alternatives(setter, definition, last_row, spec->packs, &shown);
    }
    if (!fits || shown < definition_count(definition))
        put_more(setter, definition, shown, last_row);
    setter->row++;
}

Sheet sheet_lay_out(const Canvas *gauge, SheetSpec spec)
{
    g_autoptr(GHashTable) marks = g_hash_table_new(NULL, NULL);
    for (guint i = spec.rewrite ? spec.rewrite->marks->len : 0; i-- > 0;) {
        Part *mark = &g_array_index(spec.rewrite->marks, Part, i);
        g_hash_table_insert(marks, (void *)mark->source, mark);
    }
    Setter setter = {gauge, spec, marks, .sheet = {g_array_new(FALSE, FALSE, sizeof(Glyph))}};
    Sheet *sheet = &setter.sheet;
    g_array_set_clear_func(sheet->glyphs, glyph_clear);
    while (sheet->shown < spec.count && setter.row < spec.most_rows)
        put_definition(&setter, spec.definitions[sheet->shown++]);
    sheet->is_cut |= sheet->shown < spec.count;
    sheet->row_count = setter.row;
    for (guint i = 0; i < sheet->glyphs->len; i++)
        sheet->width = fmax(sheet->width, sheet_glyph(sheet, i)->x + sheet_glyph(sheet, i)->width);
    return *sheet;
}
