/* Encodes ProRes with libavcodec, and only where the picture changed.
 *
 * A frame is made of slices that depend on nothing outside them, each one macroblock high and at
 * most eight wide (SMPTE RDD 36). So each strip of that size is encoded as a picture of its own,
 * and a frame is put together from the latest slices of all strips. */
#include "base/foreign.h"
#include "output/planes.h"

#include <libavutil/intreadwrite.h>

enum { STRIP_TILES = 8, STRIP_WIDTH = STRIP_TILES * TILE };

/* Where the big-endian fields lie in a frame, and in the picture that follows its header. */
enum { FRAME_SIZE = 0, FRAME_HEADER = 8, FRAME_WIDTH = 16, FRAME_HEIGHT = 18 };
enum { PICTURE_SIZE = 1, PICTURE_SLICE_COUNT = 5, BYTES_PER_SLICE_SIZE = 2 };

typedef struct {
    const Film *film;
    Planes planes;
    int columns, rows; /* of strips */
    AVPacket **strips; /* row by row */
    /* By whether a strip is in the last column, and in the last row: those may be smaller. */
    AVCodecContext *contexts[2][2];
    AVFrame *cropped;
    GByteArray *frame;
} ProresEncoder;

/* The parts of an encoded frame, in their order. */
typedef struct {
    const uint8_t *picture, *slice_sizes, *slices, *end;
} Parts;

static void *encoder_open(const Film *film, GError **error G_GNUC_UNUSED)
{
    ProresEncoder *encoder = g_new0(ProresEncoder, 1);
    encoder->film = film;
    planes_init(&encoder->planes, film);
    encoder->columns = (film->format.width + STRIP_WIDTH - 1) / STRIP_WIDTH;
    encoder->rows = tiles_for(film->format.height);
    encoder->strips = g_new(AVPacket *, (size_t)(encoder->columns * encoder->rows));
    for (int i = 0; i < encoder->columns * encoder->rows; i++)
        encoder->strips[i] = allocated(film->av->av_packet_alloc());
    encoder->cropped = allocated(film->av->av_frame_alloc());
    encoder->frame = g_byte_array_new();
    return encoder;
}

static void encoder_close(void *data)
{
    ProresEncoder *encoder = data;
    const Libav *av = encoder->film->av;
    for (int i = 0; i < 4; i++)
        av->avcodec_free_context(&encoder->contexts[i / 2][i % 2]);
    for (int i = 0; i < encoder->columns * encoder->rows; i++)
        av->av_packet_free(&encoder->strips[i]);
    av->av_frame_free(&encoder->cropped);
    planes_finish(&encoder->planes);
    g_byte_array_unref(encoder->frame);
    g_free(encoder->strips);
    g_free(encoder);
}

/* Returns FFmpeg's code. */
static int encode_strip(ProresEncoder *encoder, int column, int row)
{
    const Libav *av = encoder->film->av;
    AVFrame *cropped = encoder->cropped;
    int code = av->av_frame_ref(cropped, encoder->planes.frame);
    cropped->crop_left = (size_t)column * STRIP_WIDTH;
    cropped->crop_top = (size_t)row * TILE;
    cropped->crop_right = (size_t)MAX(0, cropped->width - (column + 1) * STRIP_WIDTH);
    cropped->crop_bottom = (size_t)MAX(0, cropped->height - (row + 1) * TILE);
    if (code >= 0)
        code = av->av_frame_apply_cropping(cropped, AV_FRAME_CROP_UNALIGNED);

    AVCodecContext **context =
        &encoder->contexts[column + 1 == encoder->columns][row + 1 == encoder->rows];
    if (code >= 0 && !*context)
        code = film_open_encoder(encoder->film, cropped, context);
    if (code >= 0)
        code = av->avcodec_send_frame(*context, cropped);
    if (code >= 0)
        code =
            av->avcodec_receive_packet(*context, encoder->strips[row * encoder->columns + column]);
    av->av_frame_unref(cropped);
    return code;
}

static int encode_changed_strips(ProresEncoder *encoder, const Raster *raster)
{
    planes_update(&encoder->planes, raster);
    int code = 0;
    for (int i = 0; code >= 0 && i < encoder->columns * encoder->rows; i++) {
        int row = i / encoder->columns;
        int column = i % encoder->columns;
        int first_tile = column * STRIP_TILES;
        if (memchr(&encoder->planes.changed[row * raster->columns + first_tile], true,
                   (size_t)MIN(STRIP_TILES, raster->columns - first_tile)))
            code = encode_strip(encoder, column, row);
    }
    return code;
}

static Parts parts_of(const AVPacket *strip)
{
    const uint8_t *picture = strip->data + FRAME_HEADER + AV_RB16(strip->data + FRAME_HEADER);
    const uint8_t *slice_sizes = picture + (picture[0] >> 3);
    return (Parts){picture, slice_sizes,
                   slice_sizes + BYTES_PER_SLICE_SIZE * AV_RB16(picture + PICTURE_SLICE_COUNT),
                   picture + AV_RB32(picture + PICTURE_SIZE)};
}

static void append_range(GByteArray *frame, const uint8_t *start, const uint8_t *end)
{
    g_byte_array_append(frame, start, (guint)(end - start));
}

static void join_strips(ProresEncoder *encoder)
{
    GByteArray *frame = g_byte_array_set_size(encoder->frame, 0);
    int count = encoder->columns * encoder->rows;
    Parts first = parts_of(encoder->strips[0]);
    append_range(frame, encoder->strips[0]->data, first.slice_sizes);
    guint headers = frame->len;
    for (int i = 0; i < count; i++) {
        Parts strip = parts_of(encoder->strips[i]);
        append_range(frame, strip.slice_sizes, strip.slices);
    }
    guint slice_count = (frame->len - headers) / BYTES_PER_SLICE_SIZE;
    for (int i = 0; i < count; i++) {
        Parts strip = parts_of(encoder->strips[i]);
        append_range(frame, strip.slices, strip.end);
    }

    guint picture = (guint)(first.picture - encoder->strips[0]->data);
    AV_WB32(frame->data + FRAME_SIZE, frame->len);
    AV_WB16(frame->data + FRAME_WIDTH, (uint16_t)encoder->film->format.width);
    AV_WB16(frame->data + FRAME_HEIGHT, (uint16_t)encoder->film->format.height);
    AV_WB32(frame->data + picture + PICTURE_SIZE, frame->len - picture);
    AV_WB16(frame->data + picture + PICTURE_SLICE_COUNT, (uint16_t)slice_count);
}

static bool encoder_encode(void *data, Shot shot, GByteArray *reel, GError **error)
{
    ProresEncoder *encoder = data;
    int code = encode_changed_strips(encoder, shot.raster);
    if (code < 0)
        return fail_to_encode(error, encoder->film, code);
    join_strips(encoder);
    if (shot.first)
        reel_append(reel, (Packet){.kind = PACKET_SETUP});
    reel_append(
        reel, (Packet){PACKET_KEY, shot.frames, encoder->frame->data, .size = encoder->frame->len});
    return true;
}

const EncoderClass PRORES_ENCODER = {encoder_open, encoder_encode, encoder_close};
