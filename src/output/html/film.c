#include "output/html/film.h"

#include "base/limits.h"
#include "output/text_pieces.h"
#include "output/xml.h"

/* A film is a row of whole numbers, and these are the parts into which it divides each unit. */
enum {
    PLACE_PARTS = 16,
    SHRUNK_PLACE_PARTS = 1024, /* in a figure that was shrunk to fit the largest page */
    SIZE_PARTS_PER_PLACE = 16, /* type sizes and line widths are this much finer */
    EM_PARTS = 256,
    SHARE_PARTS = 65536,
    COLOR_PARTS = 255,
};

/* What the next tracks do. Those from STAY to LEAVE name a shape of the picture before. */
typedef enum { END, STAY, CHANGE, LEAVE, ENTER, ENTER_FROM } Operation;

/* A row is the numbers of a style, a text and a topic, and then the geometry. */
enum {
    ROW_STYLE,
    ROW_TEXT,
    ROW_TOPIC,
    ROW_GEOMETRY,
    ROW_MOST = ROW_GEOMETRY + 2 * PATH_MAX_POINTS
};

typedef struct {
    int count;
    int values[ROW_MOST];
} Row;

typedef struct {
    const Stock *stock;
    int parts; /* of a unit of length */
    GByteArray *tracks;
    GHashTable *shared; /* a Row that is a style or a motion → its number */
    json_t *shared_list;
    GHashTable *text_numbers; /* a Text's key → its number */
    json_t *texts;
    Row latest[MARK_PATH + 1]; /* the last shape of each kind to enter */

    GArray *rows;       /* of Row: the picture before, back to front */
    GHashTable *places; /* its Shapes → their places there */
    int next_place;     /* the one after the last that was named */
    int staying;        /* how many up to there stay as they are, and have yet to be written */
} Packer;

/* Seven bits a byte, the lowest first, with the sign in the lowest of all. */
static void put(Packer *packer, int64_t value)
{
    uint64_t bits = value < 0 ? (uint64_t)-value * 2 - 1 : (uint64_t)value * 2;
    do {
        guint8 byte = (guint8)((bits & 0x7F) | (bits > 0x7F ? 0x80 : 0));
        g_byte_array_append(packer->tracks, &byte, 1);
        bits >>= 7;
    } while (bits);
}

static int rounded(double value, int parts)
{
    return (int)lround(CLAMP(value * parts, G_MININT / 2, G_MAXINT / 2));
}

static void add(Row *row, double value, int parts)
{
    row->values[row->count++] = rounded(value, parts);
}

static void add_rect(Row *row, Rect rect, int parts)
{
    add(row, rect.x, parts);
    add(row, rect.y, parts);
    add(row, rect.width, parts);
    add(row, rect.height, parts);
}

static void add_color(Row *row, Color color)
{
    row->values[row->count++] = color.alpha > 0 ? (int)color_rgb(color) : 0;
    add(row, color.alpha, COLOR_PARTS);
}

static void add_phase(Row *row, Phase phase)
{
    add(row, phase.start, SHARE_PARTS);
    add(row, phase.end, SHARE_PARTS);
}

static guint row_hash(gconstpointer data)
{
    const Row *row = data;
    guint hash = 0;
    for (int i = 0; i < row->count; i++)
        hash = hash * 31 + (guint)row->values[i];
    return hash;
}

static gboolean row_equal(gconstpointer first, gconstpointer second)
{
    const Row *a = first;
    const Row *b = second;
    return a->count == b->count &&
           memcmp(a->values, b->values, (size_t)a->count * sizeof(int)) == 0;
}

static int shared_number(Packer *packer, const Row *row)
{
    gpointer number;
    if (g_hash_table_lookup_extended(packer->shared, row, NULL, &number))
        return GPOINTER_TO_INT(number);
    json_t *values = json_array();
    for (int i = 0; i < row->count; i++)
        json_array_append_new(values, json_integer(row->values[i]));
    json_array_append_new(packer->shared_list, values);
    int count = (int)g_hash_table_size(packer->shared);
    g_hash_table_insert(packer->shared, g_memdup2(row, sizeof *row), GINT_TO_POINTER(count));
    return count;
}

static json_t *text_json(SvgFonts *fonts, const Text *text)
{
    svg_fonts_add(fonts, text);
    g_autoptr(GArray) pieces = text_pieces(text);
    json_t *list = json_array();
    for (guint i = 0; i < pieces->len; i++) {
        const TextPiece *piece = &g_array_index(pieces, TextPiece, i);
        g_autofree char *shown = xml_printable(piece->string);
        json_array_append_new(list,
                              json_pack("[siiii]", shown, svg_fonts_find(fonts, text, piece->run),
                                        rounded(piece->start, EM_PARTS),
                                        rounded(piece->width, EM_PARTS), piece->backward));
    }
    return json_pack("[io]", rounded(text->advance, EM_PARTS), list);
}

static int text_number(Packer *packer, const Text *text)
{
    gpointer number;
    if (g_hash_table_lookup_extended(packer->text_numbers, &text->key, NULL, &number))
        return GPOINTER_TO_INT(number);
    json_array_append_new(packer->texts, text_json(packer->stock->fonts, text));
    int count = (int)g_hash_table_size(packer->text_numbers);
    g_hash_table_insert(packer->text_numbers, g_memdup2(&text->key, sizeof text->key),
                        GINT_TO_POINTER(count));
    return count;
}

/* Each point is relative to the one before, so a path that shifts changes in two numbers. */
static void add_path(Row *row, const Mark *mark, int parts)
{
    Point last = {0, 0};
    for (int i = 0; i < mark->path.count; i++) {
        Point point = mark->path.points[i];
        add(row, point.x - last.x, parts);
        add(row, point.y - last.y, parts);
        last.x += (double)row->values[row->count - 2] / parts;
        last.y += (double)row->values[row->count - 1] / parts;
    }
}

static Row row_of(Packer *packer, const Mark *mark, Topic topic)
{
    int parts = packer->parts;
    Row row = {.count = ROW_GEOMETRY};
    if (mark->kind == MARK_BOX) {
        add_rect(&row, mark->box.rect, parts);
        add(&row, mark->box.radius, parts);
    } else if (mark->kind == MARK_TEXT) {
        row.values[ROW_TEXT] = text_number(packer, mark->text.shaped);
        add(&row, mark->text.origin.x, parts);
        add(&row, mark->text.origin.y, parts);
        add(&row, mark->text.size, parts * SIZE_PARTS_PER_PLACE);
    } else {
        add_path(&row, mark, parts);
    }
    Row style = {3, {(int)mark->kind, row.count, mark->kind == MARK_PATH && mark->path.closed}};
    add_color(&style, mark->fill);
    add_color(&style, mark->stroke);
    add(&style, mark->line_width, parts * SIZE_PARTS_PER_PLACE);
    add(&style, mark->dash, parts * SIZE_PARTS_PER_PLACE);
    row.values[ROW_STYLE] = shared_number(packer, &style);
    row.values[ROW_TOPIC] = glossary_number(packer->stock->glossary, topic);
    return row;
}

/* The style, and how the rest differs from a row of the same kind. */
static void put_row(Packer *packer, const Row *row, const Row *like)
{
    put(packer, row->values[ROW_STYLE]);
    for (int i = ROW_STYLE + 1; i < row->count; i++)
        put(packer, (int64_t)row->values[i] - like->values[i]);
}

/* A shape fades as it enters, or as it leaves. */
static void put_motion(Packer *packer, const Motion *motion, Phase fade)
{
    Row row = {1, {motion->drawn}};
    add_phase(&row, motion->move);
    add_phase(&row, motion->tint);
    add_phase(&row, fade);
    add(&row, motion->from.scale, SHARE_PARTS);
    add(&row, motion->from.shift.x, packer->parts);
    add(&row, motion->from.shift.y, packer->parts);
    add_rect(&row, motion->within, packer->parts);
    put(packer, shared_number(packer, &row));
}

static void put_staying(Packer *packer)
{
    if (packer->staying > 0)
        put(packer, packer->staying);
    packer->staying = 0;
}

static void put_operation(Packer *packer, Operation operation)
{
    put_staying(packer);
    put(packer, operation);
}

static void put_operation_on(Packer *packer, Operation operation, int place)
{
    if (operation != STAY || packer->staying == 0 || place != packer->next_place) {
        put_operation(packer, operation);
        put(packer, place - packer->next_place);
    }
    packer->staying += operation == STAY;
    packer->next_place = place + 1;
}

static int place_of(const Packer *packer, const Shape *before)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(packer->places, before));
}

static void put_leaving(Packer *packer, const Track *track)
{
    const Exit *exit = track->exit;
    put_operation_on(packer, LEAVE, place_of(packer, track->before));
    if (exit)
        put_motion(packer, &(Motion){.move = exit->move, .from = exit->to, .within = exit->within},
                   exit->fade);
    else
        put_motion(packer, &(Motion){.from = IDENTITY}, track->before->motion.leave);
}

static void put_kept(Packer *packer, const Track *track, const Row *row)
{
    int place = place_of(packer, track->before);
    const Row *before = &g_array_index(packer->rows, Row, place);
    if (row_equal(row, before)) {
        put_operation_on(packer, STAY, place);
        return;
    }
    const Motion *motion = &track->after->motion;
    put_operation_on(packer, CHANGE, place);
    put_row(packer, row, before);
    put_motion(packer, &(Motion){.move = motion->move, .tint = motion->tint}, (Phase){0});
}

static void put_entering(Packer *packer, const Track *track, const Row *row)
{
    const Shape *shape = track->after;
    put_operation(packer, track->origin ? ENTER_FROM : ENTER);
    put_row(packer, row, &packer->latest[shape->mark.kind]);
    packer->latest[shape->mark.kind] = *row;
    Motion motion = track->still ? (Motion){0} : shape->motion;
    put_motion(packer, &motion, motion.enter);
    if (!track->origin)
        return;
    Mark start = shape->mark;
    mark_move_from(&start, &track->origin->mark, 0);
    start.fill = track->origin->mark.fill;
    start.stroke = track->origin->mark.stroke;
    start.line_width = track->origin->mark.line_width;
    Row start_row = row_of(packer, &start, shape->topic);
    put_row(packer, &start_row, row);
}

static void put_step(Packer *packer, const Tween *tween)
{
    int count;
    const Track *tracks = tween_tracks(tween, &count);
    GArray *rows = g_array_sized_new(FALSE, FALSE, sizeof(Row), (guint)count);
    GHashTable *places = g_hash_table_new(NULL, NULL);
    packer->next_place = 0;
    for (const Track *track = tracks; track < tracks + count; track++) {
        if (!track->after) {
            put_leaving(packer, track);
            continue;
        }
        Row row = row_of(packer, &track->after->mark, track->after->topic);
        if (track->before)
            put_kept(packer, track, &row);
        else
            put_entering(packer, track, &row);
        g_hash_table_insert(places, (gpointer)track->after, GUINT_TO_POINTER(rows->len));
        g_array_append_val(rows, row);
    }
    put_operation(packer, END);
    g_array_unref(packer->rows);
    g_hash_table_unref(packer->places);
    packer->rows = rows;
    packer->places = places;
}

int film_pack(const Stock *stock, Story *story, StepRange steps, json_t *head)
{
    g_autoptr(GByteArray) tracks = g_byte_array_new();
    g_autoptr(GHashTable) shared = g_hash_table_new_full(row_hash, row_equal, g_free, NULL);
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Size size = story_size(story);
    bool is_shrunk = fmax(size.width, size.height) >= LIMIT_FRAME_SIDE - 1;
    Packer packer = {.stock = stock,
                     .parts = is_shrunk ? SHRUNK_PLACE_PARTS : PLACE_PARTS,
                     .tracks = tracks,
                     .shared = shared,
                     .shared_list = json_array(),
                     .text_numbers = texts,
                     .texts = json_array(),
                     .rows = g_array_new(FALSE, FALSE, sizeof(Row)),
                     .places = g_hash_table_new(NULL, NULL)};
    g_autoptr(Tween) tween = story_still(story, steps.first);
    put_step(&packer, tween);
    for (int step = steps.first + 1; step <= steps.last; step++) {
        tween = story_motion_after(story, step, tween);
        put_step(&packer, tween);
    }
    g_array_unref(packer.rows);
    g_hash_table_unref(packer.places);
    json_object_set_new(head, "parts", json_integer(packer.parts));
    json_object_set_new(head, "shared", packer.shared_list);
    json_object_set_new(head, "texts", packer.texts);
    return blocks_add(stock->blocks, head, tracks->data, tracks->len);
}
