#include "output/png.h"

#include "base/diagnostic.h"
#include "base/foreign.h"
#include "base/limits.h"
#include "output/numbered.h"
#include "output/timeline.h"

#include <libdeflate.h>
#include <string.h>

/* libpng with zlib takes several times as long over the same rows, so the file's three chunks are
 * put together here. */
enum { COMPRESSION_LEVEL = 2, COLOR_TYPE_RGB = 2, COLOR_TYPE_RGBA = 6, FILTER_NONE = 0 };

enum { MAX_MOTION_PER_PIECE = 8 };

typedef struct {
    Raster *raster;
    struct libdeflate_compressor *compressor;
    uint8_t *rows, *compressed;
    size_t capacity; /* of both */
} PngTools;

typedef struct {
    Story *story;
    RasterFormat format;
    const Timeline *timeline; /* where each frame is written */
} PngRecipe;

/* Precedes each file in a piece that holds many frames. */
typedef struct {
    size_t size;
    size_t frames;
} FrameHeader;

static size_t rows_bytes(RasterFormat format)
{
    return ((size_t)format.width * 4 + 1) * (size_t)format.height;
}

static PngTools *tools_of(Worker *worker, RasterFormat format)
{
    if (!worker->tools) {
        PngTools *tools = worker->tools = g_new(PngTools, 1);
        tools->raster = raster_new(format);
        tools->compressor = allocated(libdeflate_alloc_compressor(COMPRESSION_LEVEL));
        tools->capacity = libdeflate_zlib_compress_bound(tools->compressor, rows_bytes(format));
        tools->rows = g_malloc(tools->capacity);
        tools->compressed = g_malloc(tools->capacity);
    }
    return worker->tools;
}

static void tools_free(void *data)
{
    PngTools *tools = data;
    raster_free(tools->raster);
    libdeflate_free_compressor(tools->compressor);
    g_free(tools->rows);
    g_free(tools->compressed);
    g_free(tools);
}

/* Returns the size of the rows. */
static size_t pack_rows(const Raster *raster, bool opaque, uint8_t *rows)
{
    uint8_t *out = rows;
    int width = raster->format.width;
    for (int y = 0; y < raster->format.height; y++) {
        const uint32_t *row = raster_row(raster, y);
        *out++ = FILTER_NONE;
        /* An opaque pixel's fourth byte is overwritten by what follows. */
        for (int x = 0; x < width; x++, out += opaque ? 3 : 4) {
            uint32_t argb = opaque ? row[x] : pixel_straighten(row[x]);
            uint32_t rgba = GUINT32_TO_BE(argb << 8 | argb >> 24);
            memcpy(out, &rgba, sizeof rgba);
        }
    }
    return (size_t)(out - rows);
}

static void append_number(GByteArray *file, uint32_t number)
{
    uint32_t big_endian = GUINT32_TO_BE(number);
    g_byte_array_append(file, (const uint8_t *)&big_endian, sizeof big_endian);
}

static void append_chunk(GByteArray *file, const char *type, const void *content, size_t size)
{
    append_number(file, (uint32_t)size);
    guint start = file->len;
    g_byte_array_append(file, (const uint8_t *)type, 4);
    g_byte_array_append(file, content, (guint)size);
    append_number(file, libdeflate_crc32(0, file->data + start, file->len - start));
}

static GBytes *encode(const PngTools *tools)
{
    const Raster *raster = tools->raster;
    bool opaque = raster->background.alpha >= 1;
    size_t size = pack_rows(raster, opaque, tools->rows);
    size = libdeflate_zlib_compress(tools->compressor, tools->rows, size, tools->compressed,
                                    tools->capacity);

    g_autoptr(GByteArray) header = g_byte_array_new();
    append_number(header, (uint32_t)raster->format.width);
    append_number(header, (uint32_t)raster->format.height);
    const uint8_t layout[] = {8, opaque ? COLOR_TYPE_RGB : COLOR_TYPE_RGBA, 0, 0, 0};
    g_byte_array_append(header, layout, sizeof layout);

    GByteArray *file = g_byte_array_new();
    g_byte_array_append(file, (const uint8_t *)"\x89PNG\r\n\x1A\n", 8);
    append_chunk(file, "IHDR", header->data, header->len);
    append_chunk(file, "IDAT", tools->compressed, size);
    append_chunk(file, "IEND", "", 0);
    return g_byte_array_free_to_bytes(file);
}

static Batch batch_for(const PngRecipe *recipe)
{
    return (Batch){.recipe = recipe,
                   .free_tools = tools_free,
                   .worker_bytes = raster_bytes(recipe->format) + rows_bytes(recipe->format)};
}

static GBytes *make_step(int step, Worker *worker, const void *data, GError **error)
{
    const PngRecipe *recipe = data;
    PngTools *tools = tools_of(worker, recipe->format);
    g_autoptr(Tween) still = story_still(recipe->story, step);
    raster_draw(tools->raster, tween_frame(still, 1));
    return mask_cache_check(tools->raster->masks, error) ? encode(tools) : NULL;
}

bool render_pngs(Render *render, StepRange steps, PieceSink sink, void *data, GError **error)
{
    PngRecipe recipe = {render->story, render_raster_format(render), NULL};
    if (MAX(recipe.format.width, recipe.format.height) > LIMIT_PNG_SIDE)
        return fail(error,
                    "a PNG of %d×%d pixels is past the limit of %d a side; lower --size, or write "
                    "a .pdf or .svg file",
                    recipe.format.width, recipe.format.height, LIMIT_PNG_SIDE);
    Batch batch = batch_for(&recipe);
    batch.product = "png";
    batch.first = steps.first;
    batch.last = steps.last;
    batch.make = make_step;
    return batch_run(render, &batch, sink, data, error);
}

typedef struct {
    const PngTools *tools;
    GByteArray *piece;
} FrameWriter;

static bool append_frame(Shot shot, void *data, GError **error G_GNUC_UNUSED)
{
    FrameWriter *writer = data;
    g_autoptr(GBytes) file = encode(writer->tools);
    FrameHeader header = {g_bytes_get_size(file), (size_t)shot.frames};
    g_byte_array_append(writer->piece, (const uint8_t *)&header, sizeof header);
    g_byte_array_append(writer->piece, g_bytes_get_data(file, NULL), (guint)header.size);
    return true;
}

static GBytes *make_frames(int stretch, Worker *worker, const void *data, GError **error)
{
    const PngRecipe *recipe = data;
    g_autoptr(GByteArray) piece = g_byte_array_new();
    FrameWriter writer = {tools_of(worker, recipe->format), piece};
    if (!timeline_play(recipe->timeline, stretch, writer.tools->raster, worker, append_frame,
                       &writer, error))
        return NULL;
    return g_byte_array_free_to_bytes(g_steal_pointer(&piece));
}

typedef struct {
    Destination destination;
    int next_frame;
} FrameStager;

static bool stage_frames(int stretch G_GNUC_UNUSED, GBytes *piece, void *data, GError **error)
{
    FrameStager *stager = data;
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(piece, &size);
    FrameHeader header;
    for (size_t at = 0; at < size; at += sizeof header + header.size) {
        memcpy(&header, bytes + at, sizeof header);
        g_autoptr(GBytes) file = g_bytes_new_from_bytes(piece, at + sizeof header, header.size);
        for (size_t i = 0; i < header.frames; i++) {
            if (!stage_piece(stager->next_frame++, file, &stager->destination, error) ||
                !render_progress(stager->destination.render, 0, error))
                return false;
        }
    }
    return true;
}

static bool write_frames(Render *render, const char *path, GError **error)
{
    g_autoptr(Timeline) timeline =
        timeline_new(render->story, render->settings->fps, MAX_MOTION_PER_PIECE, error);
    if (!timeline)
        return false;
    PngRecipe recipe = {render->story, render_raster_format(render), timeline};
    Batch batch = batch_for(&recipe);
    batch.product = "png frames";
    batch.last = (int)timeline->stretches->len - 1;
    batch.make = make_frames;
    return batch_run(render, &batch, stage_frames, &(FrameStager){{render, path}, 0}, error);
}

bool write_last_png(Render *render, const char *path, GError **error)
{
    int last = story_range(render->story).last;
    return render_pngs(render, (StepRange){last, last}, stage_piece, &(Destination){render, path},
                       error);
}

bool write_numbered_pngs(Render *render, const char *path, GError **error)
{
    if (render->settings->every_frame)
        return write_frames(render, path, error);
    return render_pngs(render, story_range(render->story), stage_piece,
                       &(Destination){render, path}, error);
}
