#include "output/planes.h"

#include "base/foreign.h"

#include <string.h>

/* The compiler vectorises the conversion, and the loader picks the best version for the machine.
 * It does so before ThreadSanitizer is ready. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

enum { TILE_PIXELS = TILE * TILE, HALF_TILE = TILE / 2, MAX_PLANES = 4 };

/* BT.709 from full-range RGB to limited range, in units of 2^-16. */
enum {
    Y_RED = 11966,
    Y_GREEN = 40254,
    Y_BLUE = 4064,
    U_RED = -6596,
    U_GREEN = -22188,
    U_BLUE = 28784,
    V_RED = 28784,
    V_GREEN = -26145,
    V_BLUE = -2639,
};

/* One tile's samples, with each plane's rows packed. */
typedef union {
    uint8_t narrow[MAX_PLANES][TILE_PIXELS];
    uint16_t wide[MAX_PLANES][TILE_PIXELS];
} Samples;

static inline int red_of(uint32_t pixel)
{
    return (int)(pixel >> 16 & 255);
}

static inline int green_of(uint32_t pixel)
{
    return (int)(pixel >> 8 & 255);
}

static inline int blue_of(uint32_t pixel)
{
    return (int)(pixel & 255);
}

/* Rounds `sum` / 2^shift, and adds the value that stands for zero. */
static inline int sample(int sum, int shift, int zero)
{
    return (sum + (zero << shift) + (1 << (shift - 1))) >> shift;
}

static inline int luma_sum(uint32_t pixel)
{
    return Y_RED * red_of(pixel) + Y_GREEN * green_of(pixel) + Y_BLUE * blue_of(pixel);
}

VECTORISED static void convert_420(const uint32_t *restrict tile, Samples *restrict samples)
{
    for (int i = 0; i < TILE_PIXELS; i++)
        samples->narrow[0][i] = (uint8_t)sample(luma_sum(tile[i]), 16, 16);

    /* Red and blue are summed side by side in one word, as are alpha and green. */
    uint32_t red_blue[TILE_PIXELS / 2], alpha_green[TILE_PIXELS / 2];
    for (int y = 0; y < HALF_TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            uint32_t upper = tile[2 * y * TILE + x];
            uint32_t lower = tile[(2 * y + 1) * TILE + x];
            red_blue[y * TILE + x] = (upper & 0xFF00FF) + (lower & 0xFF00FF);
            alpha_green[y * TILE + x] = (upper >> 8 & 0xFF00FF) + (lower >> 8 & 0xFF00FF);
        }
    }
    for (int i = 0; i < TILE_PIXELS / 4; i++) {
        uint32_t both = red_blue[2 * i] + red_blue[2 * i + 1];
        int red = (int)(both >> 16);
        int blue = (int)(both & 0xFFFF);
        int green = (int)((alpha_green[2 * i] + alpha_green[2 * i + 1]) & 0xFFFF);
        samples->narrow[1][i] =
            (uint8_t)sample(U_RED * red + U_GREEN * green + U_BLUE * blue, 18, 128);
        samples->narrow[2][i] =
            (uint8_t)sample(V_RED * red + V_GREEN * green + V_BLUE * blue, 18, 128);
    }
}

VECTORISED static void convert_444(const uint32_t *restrict tile, Samples *restrict samples)
{
    for (int i = 0; i < TILE_PIXELS; i++) {
        int red = red_of(tile[i]);
        int green = green_of(tile[i]);
        int blue = blue_of(tile[i]);
        samples->wide[0][i] = (uint16_t)sample(luma_sum(tile[i]), 14, 64);
        samples->wide[1][i] =
            (uint16_t)sample(U_RED * red + U_GREEN * green + U_BLUE * blue, 14, 512);
        samples->wide[2][i] =
            (uint16_t)sample(V_RED * red + V_GREEN * green + V_BLUE * blue, 14, 512);
        samples->wide[3][i] = (uint16_t)(tile[i] >> 24 << 2 | tile[i] >> 30);
    }
}

/* Clear pixels take the colour of the most solid one of their two-by-two block, with which they
 * share their chroma; black would give every edge a dark fringe. */
static void straighten(uint32_t *tile)
{
    for (int y = 0; y < TILE; y += 2) {
        for (int x = 0; x < TILE; x += 2) {
            uint32_t *corner = &tile[y * TILE + x];
            uint32_t *block[] = {corner, corner + 1, corner + TILE, corner + TILE + 1};
            uint32_t solid = MAX(MAX(*block[0], *block[1]), MAX(*block[2], *block[3]));
            for (size_t i = 0; solid != 0 && i < G_N_ELEMENTS(block); i++) {
                *block[i] = *block[i] >> 24 ? pixel_straighten(*block[i])
                                            : pixel_straighten(solid) & 0xFFFFFF;
            }
        }
    }
}

/* Copies a square of `side` samples into a plane. Returns whether that changed it. */
static inline bool store(const AVFrame *frame, int plane, int column, int row, const void *samples,
                         int side, int sample_bytes)
{
    size_t length = (size_t)side * (size_t)sample_bytes;
    size_t stride = (size_t)frame->linesize[plane];
    uint8_t *to =
        frame->data[plane] + (size_t)row * (size_t)side * stride + (size_t)column * length;
    const uint8_t *from = samples;
    uint64_t difference = 0;
    for (int y = 0; y < side; y++, to += stride, from += length) {
        for (size_t x = 0; x < length; x += sizeof(uint64_t)) {
            uint64_t before, after;
            memcpy(&before, to + x, sizeof before);
            memcpy(&after, from + x, sizeof after);
            difference |= before ^ after;
        }
        memcpy(to, from, length);
    }
    return difference != 0;
}

static bool convert_tile(Planes *planes, uint32_t *tile, int column, int row)
{
    const AVFrame *frame = planes->frame;
    bool alpha = frame->format == planes->film->codec->alpha;
    if (alpha)
        straighten(tile);
    Samples samples;
    bool changed = false;
    if (frame->format == AV_PIX_FMT_PAL8) {
        palette_map(&planes->film->palette, planes->memo, tile, TILE_PIXELS, samples.narrow[0]);
        changed = store(frame, 0, column, row, samples.narrow[0], TILE, 1);
    } else if (frame->format == AV_PIX_FMT_YUV420P || frame->format == AV_PIX_FMT_YUVA420P) {
        convert_420(tile, &samples);
        changed |= store(frame, 0, column, row, samples.narrow[0], TILE, 1);
        changed |= store(frame, 1, column, row, samples.narrow[1], HALF_TILE, 1);
        changed |= store(frame, 2, column, row, samples.narrow[2], HALF_TILE, 1);
        for (int i = 0; alpha && i < TILE_PIXELS; i++)
            samples.narrow[3][i] = (uint8_t)(tile[i] >> 24);
        changed |= alpha && store(frame, 3, column, row, samples.narrow[3], TILE, 1);
    } else {
        convert_444(tile, &samples);
        for (int plane = 0; plane < 3 + alpha; plane++)
            changed |= store(frame, plane, column, row, samples.wide[plane], TILE, 2);
    }
    return changed;
}

/* Most tiles under a large shape, or of a whole picture, are of one colour and stay so. */
static bool update_tile(Planes *planes, const Raster *raster, int column, int row)
{
    uint32_t tile[TILE_PIXELS];
    for (int y = 0; y < TILE; y++)
        memcpy(tile + y * TILE, raster_row(raster, row * TILE + y) + column * TILE,
               TILE * sizeof *tile);
    bool is_flat = memcmp(tile, tile + 1, sizeof tile - sizeof *tile) == 0;
    uint64_t *flat = &planes->flat[row * raster->columns + column];
    uint64_t before = *flat;
    *flat = is_flat ? (uint64_t)tile[0] + 1 : 0;
    return !(is_flat && *flat == before) && convert_tile(planes, tile, column, row);
}

bool planes_update(Planes *planes, const Raster *raster)
{
    /* An encoder may still hold the picture before. */
    AVFrame *frame = planes->frame;
    frame->width = raster->columns * TILE;
    frame->height = raster->rows * TILE;
    if (planes->film->av->av_frame_make_writable(frame) < 0)
        g_error("out of memory");
    frame->width = raster->format.width;
    frame->height = raster->format.height;

    memset(planes->changed, false, (size_t)raster->columns * (size_t)raster->rows);
    bool any = false;
    int count;
    const PixelBox *boxes = pixman_region32_rectangles((void *)&raster->damage, &count);
    for (const PixelBox *box = boxes; box < boxes + count; box++) {
        for (int row = box->y1 / TILE; row < box->y2 / TILE; row++) {
            for (int column = box->x1 / TILE; column < box->x2 / TILE; column++) {
                bool changed = update_tile(planes, raster, column, row);
                planes->changed[row * raster->columns + column] = changed;
                any |= changed;
            }
        }
    }
    return any;
}

void planes_init(Planes *planes, const Film *film)
{
    int columns = tiles_for(film->format.width);
    int rows = tiles_for(film->format.height);
    size_t tiles = (size_t)columns * (size_t)rows;
    *planes = (Planes){film, allocated(film->av->av_frame_alloc()), g_malloc(tiles),
                       .flat = g_new0(uint64_t, tiles)};
    AVFrame *frame = planes->frame;
    frame->format = film->pixels;
    frame->width = columns * TILE;
    frame->height = rows * TILE;
    if (film->av->av_frame_get_buffer(frame, 0) < 0)
        g_error("out of memory");
    memset(frame->buf[0]->data, 0, frame->buf[0]->size);
    if (film->pixels == AV_PIX_FMT_PAL8) {
        planes->memo = g_new0(PaletteMemo, 1);
        memcpy(frame->data[1], film->palette.colors, sizeof film->palette.colors);
    } else {
        frame->color_range = AVCOL_RANGE_MPEG;
        frame->color_primaries = AVCOL_PRI_BT709;
        frame->color_trc = AVCOL_TRC_BT709;
        frame->colorspace = AVCOL_SPC_BT709;
        frame->chroma_location = AVCHROMA_LOC_CENTER;
    }
}

void planes_finish(Planes *planes)
{
    planes->film->av->av_frame_free(&planes->frame);
    g_free(planes->changed);
    g_free(planes->flat);
    g_free(planes->memo);
}
