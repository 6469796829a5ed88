#include "story/transform/bench.h"

#include "story/transform/wording.h"

#include <limits.h>

enum {
    LARGEST_TYPE = 80,
    LARGEST_PACKED = 40,
    SMALLEST_TYPE = 28,
    TYPE_STEP = 4,
    SECTION_GAP = 16,
    LOOSEST_GAP = 56,
    PATTERN_TYPE = 56,
    PART_BOX = 1,
    PART_LETTER,
};

/* In ems. */
static const double BOX_HEIGHT = 1.4;
static const double BOX_PADDING = 0.28;

typedef struct {
    const Canvas *canvas;
    const Transformation *transformation;
    const Rewrite *rewrite;
    int index;
    Rect area;
    ShapeId grammar_place;
    double size;
    Sheet before, after;
} Bench;

static double letter_size(const Bench *bench)
{
    return fmax(floor(bench->size * 0.56), TYPE_FLOOR);
}

static double pitch(const Bench *bench)
{
    return (BOX_HEIGHT + 0.2) * bench->size + 1.35 * letter_size(bench);
}

static int room_in_rows(const Bench *bench)
{
    return (int)((bench->area.height - 2 * HEADING_HEIGHT - SECTION_GAP) / pitch(bench));
}

/* A nonterminal that is removed has no rules to show. */
static int count_written(const Rewrite *rewrite)
{
    return definition_count(rewrite_written(rewrite, 0)) > 0 ? (int)rewrite->after->len : 0;
}

static void lay_out(Bench *bench, bool packs, bool hides_untouched, int rows_each)
{
    const Rewrite *rewrite = bench->rewrite;
    SheetSpec spec = {bench->transformation,
                      rewrite->before,
                      rewrite->before[1] ? 2 : 1,
                      .width = bench->area.width / bench->size - BOX_PADDING - 0.2,
                      .most_rows = INT_MAX,
                      .most_rows_each = rows_each,
                      .packs = packs,
                      .rewrite = rewrite,
                      .hides_untouched = hides_untouched};
    const Definition *const *after = (const Definition **)rewrite->after->pdata;
    int after_count = count_written(rewrite);
    spec.lhs_width = fmin(
        fmax(sheet_lhs_width(bench->canvas, bench->transformation, rewrite->before, spec.count),
             sheet_lhs_width(bench->canvas, bench->transformation, after, after_count)),
        spec.width * 0.4);
    sheet_clear(&bench->before);
    sheet_clear(&bench->after);
    bench->before = sheet_lay_out(bench->canvas, spec);
    spec.definitions = after;
    if (after_count > 2)
        spec.most_rows = MAX(room_in_rows(bench) - bench->before.row_count, 1);
    spec.count = after_count;
    spec.is_after = true;
    bench->after = sheet_lay_out(bench->canvas, spec);
}

static int rows_used(const Bench *bench)
{
    return bench->before.row_count + MAX(bench->after.row_count, 1);
}

static bool fits_whole(Bench *bench, bool packs)
{
    lay_out(bench, packs, false, MAX(room_in_rows(bench), 1));
    return rows_used(bench) <= room_in_rows(bench) && !bench->before.is_cut &&
           !bench->after.is_cut && (packs || !(bench->before.is_broken || bench->after.is_broken));
}

/* Gives up size, then the alternatives that stay as they are, then the last of the others. */
static void fit(Bench *bench)
{
    for (int size = LARGEST_TYPE; size >= SMALLEST_TYPE; size -= TYPE_STEP) {
        bench->size = size;
        if (fits_whole(bench, false) || (size <= LARGEST_PACKED && fits_whole(bench, true)))
            return;
    }
    int rows_each = MAX(room_in_rows(bench), 1);
    do
        lay_out(bench, true, bench->rewrite->marks->len > 0, rows_each);
    while (rows_used(bench) > room_in_rows(bench) && --rows_each > 0);
}

/* "α₂", or "α" where there is only one. NULL for a role without a letter. */
static char *letter_of(const Bench *bench, const Part *part)
{
    static const char *const KEYS[] = {"part-alpha", "part-beta", "part-gamma", "part-delta"};
    if (part->role >= G_N_ELEMENTS(KEYS))
        return NULL;
    GString *letter = g_string_new(theme_word(bench->canvas->theme, KEYS[part->role]));
    bool has_fellows = part->number > 1;
    for (guint i = 0; i < bench->rewrite->marks->len && !has_fellows; i++) {
        const Part *mark = &g_array_index(bench->rewrite->marks, Part, i);
        has_fellows = mark->role == part->role && mark->number > 1;
    }
    g_autofree char *digits = g_strdup_printf("%d", part->number);
    for (const char *digit = digits; has_fellows && *digit; digit++)
        g_string_append_unichar(letter, g_utf8_get_char("₀") + (gunichar)(*digit - '0'));
    return g_string_free(letter, FALSE);
}

static ShapeId place_of(const Bench *bench, bool is_after)
{
    return shape_id("bench", bench->index, is_after);
}

/* The glyph among the old rules that a new one is a copy of. */
static ShapeId source_shape(const Bench *bench, const Glyph *glyph)
{
    Glyph source = *glyph;
    if (glyph->part) {
        if (!glyph->part->source)
            return NO_SHAPE;
        source.alternative = glyph->part->source;
        source.position = glyph->part->start + glyph->within;
    }
    ShapeId shape = glyph_shape(&source, place_of(bench, false));
    for (guint i = 0; i < bench->before.glyphs->len; i++) {
        if (glyph_shape(sheet_glyph(&bench->before, i), place_of(bench, false)) == shape)
            return shape;
    }
    return NO_SHAPE;
}

static Motion travel(ShapeId origin, Phase phase)
{
    Motion motion = motion_in(phase);
    motion.origin = origin;
    motion.enter = (Phase){phase.start + 0.02, phase.start + 0.12};
    return motion;
}

/* What stays with the old nonterminal goes first, then what moves on; what is new comes last. */
static Motion arrival(const Bench *bench, const Glyph *glyph, Point center)
{
    bool is_second = glyph->definition != rewrite_written(bench->rewrite, 0) ||
                     (glyph->part && glyph->part->role == ROLE_DELTA);
    Phase phase = is_second ? (Phase){0.34, 0.74} : (Phase){0.06, 0.46};
    if (!glyph->alternative || glyph->kind == GLYPH_BAR)
        return motion_in((Phase){phase.end - 0.14, phase.end});
    ShapeId source = source_shape(bench, glyph);
    if (source != NO_SHAPE)
        return travel(source, phase);
    Motion motion = motion_in((Phase){0.7, 0.88});
    motion.from = transform_between(center, center, 0.5);
    return motion;
}

/* The box around the glyphs of one part on one row, from `first` on, and the part's letter. */
static void draw_part(const Bench *bench, const Sheet *sheet, guint first, Point center,
                      Motion motion)
{
    const Glyph *glyph = sheet_glyph(sheet, first);
    const Glyph *last = glyph;
    const Glyph *end = sheet_glyph(sheet, 0) + sheet->glyphs->len;
    while (last + 1 < end && last[1].part == glyph->part && last[1].row == glyph->row)
        last++;
    double size = bench->size;
    Rect box = {center.x - (glyph->width / 2 + BOX_PADDING) * size,
                center.y - BOX_HEIGHT * size / 2,
                (last->x + last->width - glyph->x + 2 * BOX_PADDING) * size, BOX_HEIGHT * size};
    const Theme *theme = bench->canvas->theme;
    Color color = role_color(theme, glyph->part->role);
    ShapeId shape = glyph_shape(glyph, place_of(bench, sheet == &bench->after));
    Canvas canvas = canvas_with(bench->canvas, LAYER_LIGHT, motion);
    canvas_box(&canvas, shape + PART_BOX, box,
               paint_lit(theme, color, corner_radius(theme->terminal_corners, box.height)));
    g_autofree char *letter = letter_of(bench, glyph->part);
    if (letter)
        canvas_text(&canvas, shape + PART_LETTER, letter,
                    (Point){rect_center(box).x, rect_bottom(box) + 0.66 * letter_size(bench)},
                    ALIGN_CENTER, (TextStyle){SYMBOL, letter_size(bench), color});
}

static void draw_sheet(const Bench *bench, const Sheet *sheet, double top)
{
    bool is_after = sheet == &bench->after;
    for (guint i = 0; i < sheet->glyphs->len; i++) {
        const Glyph *glyph = sheet_glyph(sheet, i);
        Point center = {bench->area.x + (glyph->x + glyph->width / 2) * bench->size,
                        top + glyph->row * pitch(bench) + BOX_HEIGHT * bench->size / 2};
        Motion motion = is_after
                            ? arrival(bench, glyph, center)
                            : travel(glyph_shape(glyph, bench->grammar_place), (Phase){0.3, 0.78});
        Canvas canvas = canvas_with(bench->canvas, LAYER_FLYING, motion);
        canvas_text(&canvas, glyph_shape(glyph, place_of(bench, is_after)), glyph->text, center,
                    ALIGN_CENTER,
                    (TextStyle){glyph_font(glyph, bench->transformation), bench->size,
                                glyph_color(glyph, canvas.theme, bench->transformation)});
        bool starts_part = glyph->part && glyph->part->role != ROLE_KEPT &&
                           (glyph[-1].part != glyph->part || glyph[-1].row != glyph->row);
        if (starts_part)
            draw_part(bench, sheet, i, center, is_after ? motion : motion_in((Phase){0.74, 1}));
    }
}

/* The rewriting in the textbook's letters, where the new rules are about to go. */
static void draw_pattern(const Bench *bench, Rect area)
{
    const double line_pitch = 1.6;
    if (bench->rewrite->kind == REWRITE_UNUSED)
        return;
    Canvas canvas = canvas_with(bench->canvas, LAYER_MAIN, motion_in((Phase){0.8, 1}));
    canvas.motion.leave = (Phase){0, 0.08};
    g_autoptr(Phrase) from = pattern_phrase(canvas.theme, bench->rewrite->kind, false);
    g_autoptr(Phrase) to = pattern_phrase(canvas.theme, bench->rewrite->kind, true);
    double ems = fmax(phrase_measure(&canvas, from), phrase_measure(&canvas, to));
    double size = fmin(area.width / fmax(ems, 1), (area.height - HEADING_HEIGHT) / 2 / line_pitch);
    size = floor(fmin(size, fmin(bench->size, PATTERN_TYPE)));
    if (size < TYPE_FLOOR)
        return;
    area = canvas_heading(&canvas, "pattern", area);
    for (int i = 0; i < 2; i++)
        phrase_draw(&canvas, shape_id("pattern", bench->index, i), i == 0 ? from : to,
                    (Point){area.x, area.y + (i + 0.5) * line_pitch * size}, ALIGN_LEFT, size,
                    area.width);
}

void bench_draw(const Canvas *canvas, const Transformation *transformation, int rewrite,
                bool is_done, Rect area, ShapeId grammar_place)
{
    Bench bench = {canvas,  transformation, transformation_rewrite(transformation, rewrite),
                   rewrite, area,           .grammar_place = grammar_place};
    fit(&bench);
    double spare = area.height - 2 * HEADING_HEIGHT - rows_used(&bench) * pitch(&bench);
    double gap = fmin(spare / 3, LOOSEST_GAP);
    Canvas late = canvas_with(canvas, LAYER_MAIN, motion_in((Phase){0.4, 0.6}));
    double top = canvas_heading(&late, "before", area).y + gap / 3;
    draw_sheet(&bench, &bench.before, top);
    area.y = top + bench.before.row_count * pitch(&bench) + gap;
    area.height = rect_bottom(bench.area) - area.y;
    if (is_done) {
        g_autoptr(Phrase) remark = phrase_shown(canvas->theme, "nonterminals-shown",
                                                bench.after.shown, count_written(bench.rewrite));
        top = heading_draw(canvas, "after", remark, area).y + gap / 3;
        draw_sheet(&bench, &bench.after, top);
    } else {
        draw_pattern(&bench, area);
    }
    if (is_done && bench.after.row_count == 0)
        canvas_text(canvas, place_of(&bench, true), theme_word(canvas->theme, "no-rules"),
                    (Point){area.x, top + TYPE_BODY}, ALIGN_LEFT,
                    (TextStyle){PROSE, TYPE_BODY, canvas->theme->colors.muted});
    sheet_clear(&bench.before);
    sheet_clear(&bench.after);
}
