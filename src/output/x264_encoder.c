/* Encodes H.264 with libx264 itself, which unlike libavcodec can be told which macroblocks changed.
 *
 * x264 takes almost as long over a still frame as over a moving one, so still frames never reach
 * it. With one reference frame, no B-frames and no weighted prediction, a slice that skips every
 * macroblock depends on nothing but its frame_num. One such slice is made at the start and spliced
 * in wherever it is needed.
 *
 * A resting picture is a key frame, so nothing of the coarser motion stays on screen. The next step
 * starts by encoding the same picture in the same way, and so can carry on from it. */
#include "output/planes.h"
#include "output/slice.h"

#include <string.h>
#include <x264.h>

enum { KEY_QP = 24, MOTION_QP = 28, CHROMA_QP_OFFSET = -2 };

typedef struct {
    const Film *film;
    Planes planes;
    x264_t *x264;
    int64_t pictures_encoded, keys_encoded;
    GByteArray *setup;
    size_t macroblocks;
    uint8_t *hints; /* for x264's mb_info */
    Packet skip;    /* owns its data; empty if x264 does not write slices as expected */
} X264Encoder;

static bool configure(x264_param_t *parameters, const Film *film)
{
    enum { BT709 = 1, CHROMA_CENTERED = 1 };
    if (x264_param_default_preset(parameters, "ultrafast", "zerolatency") < 0)
        return false;
    parameters->i_log_level = X264_LOG_NONE;
    parameters->i_threads = 1;
    parameters->i_width = film->format.width;
    parameters->i_height = film->format.height;
    parameters->i_fps_num = (uint32_t)film->fps;
    parameters->i_fps_den = 1;
    parameters->i_keyint_max = X264_KEYINT_MAX_INFINITE;
    parameters->b_repeat_headers = false;
    parameters->analyse.b_mb_info = true;
    parameters->analyse.i_subpel_refine = film->spare_memory; /* see stop_subpixel_motion() */
    /* These suit text, leave less behind it as it fades, and cost only where something changed. */
    parameters->analyse.b_transform_8x8 = true;
    parameters->analyse.intra = X264_ANALYSE_I4x4;
    parameters->analyse.b_fast_pskip = false;
    parameters->analyse.b_dct_decimate = false;
    parameters->analyse.b_psy = false;
    parameters->analyse.i_chroma_qp_offset = CHROMA_QP_OFFSET;
    parameters->rc.i_rc_method = X264_RC_CQP;
    parameters->rc.i_qp_constant = MOTION_QP;
    parameters->rc.f_ip_factor = exp2f((MOTION_QP - KEY_QP) / 6.0F);
    parameters->vui.i_sar_width = parameters->vui.i_sar_height = 1;
    parameters->vui.b_fullrange = false;
    parameters->vui.i_colorprim = parameters->vui.i_transfer = parameters->vui.i_colmatrix = BT709;
    parameters->vui.i_chroma_loc = CHROMA_CENTERED;
    return true;
}

/* Encodes the planes as they are, looking only at the macroblocks that are marked in `changed`. The
 * packet is valid until the next call, and empty on an error. */
static Packet encode_picture(X264Encoder *encoder, PacketKind kind, const uint8_t *changed)
{
    x264_picture_t picture;
    x264_picture_init(&picture);
    picture.i_type = kind == PACKET_KEY ? X264_TYPE_IDR : X264_TYPE_P;
    picture.i_pts = encoder->pictures_encoded++;
    encoder->keys_encoded += kind == PACKET_KEY;
    picture.img.i_csp = X264_CSP_I420;
    picture.img.i_plane = 3;
    for (int plane = 0; plane < picture.img.i_plane; plane++) {
        picture.img.plane[plane] = encoder->planes.frame->data[plane];
        picture.img.i_stride[plane] = encoder->planes.frame->linesize[plane];
    }
    for (size_t i = 0; i < encoder->macroblocks; i++)
        encoder->hints[i] = changed && changed[i] ? 0 : (uint8_t)X264_MBINFO_CONSTANT;
    picture.prop.mb_info = encoder->hints;

    x264_nal_t *units;
    int count;
    x264_picture_t encoded;
    int size = x264_encoder_encode(encoder->x264, &units, &count, &picture, &encoded);
    if (size <= 0)
        return (Packet){0};
    return (Packet){kind, 1, units[0].p_payload, .size = (size_t)size};
}

static void make_skip_slice(X264Encoder *encoder)
{
    encode_picture(encoder, PACKET_KEY, NULL);
    Packet first = encode_picture(encoder, PACKET_SLICE, NULL);
    g_autofree uint8_t *copy = g_memdup2(first.data, first.size);
    first.data = copy;
    Packet second = encode_picture(encoder, PACKET_SLICE, NULL);
    if (slice_has_number(first, 1) && slice_has_number(second, 2) && slices_match(first, second))
        encoder->skip = (Packet){PACKET_SLICE, 1, g_steal_pointer(&copy), .size = first.size};
}

/* Without sub-pixel motion x264 has no half-pixel planes, yet prefetches from them at each
 * macroblock, and a prefetch from null costs a walk of the page tables. Encoding the first frames
 * with sub-pixel motion leaves real addresses there. The pictures are the same either way. */
static void stop_subpixel_motion(x264_t *x264)
{
    x264_param_t parameters;
    x264_encoder_parameters(x264, &parameters);
    parameters.analyse.i_subpel_refine = 0;
    x264_encoder_reconfig(x264, &parameters);
}

static bool keep_setup(X264Encoder *encoder)
{
    x264_nal_t *units;
    int count = 0;
    if (x264_encoder_headers(encoder->x264, &units, &count) < 0)
        return false;
    for (int i = 0; i < count; i++) {
        if (units[i].i_type == NAL_SPS || units[i].i_type == NAL_PPS)
            g_byte_array_append(encoder->setup, units[i].p_payload, (guint)units[i].i_payload);
    }
    return true;
}

static void encoder_close(void *data)
{
    X264Encoder *encoder = data;
    x264_encoder_close(encoder->x264);
    planes_finish(&encoder->planes);
    g_free((void *)encoder->skip.data);
    g_byte_array_unref(encoder->setup);
    g_free(encoder->hints);
    g_free(encoder);
}

static void *encoder_open(const Film *film, GError **error)
{
    x264_param_t parameters;
    x264_t *x264 = configure(&parameters, film) ? x264_encoder_open(&parameters) : NULL;
    if (!x264) {
        fail_to_encode(error, film, AVERROR_EXTERNAL);
        return NULL;
    }
    X264Encoder *encoder = g_new0(X264Encoder, 1);
    encoder->film = film;
    encoder->x264 = x264;
    encoder->setup = g_byte_array_new();
    encoder->macroblocks =
        (size_t)tiles_for(film->format.width) * (size_t)tiles_for(film->format.height);
    encoder->hints = g_malloc(encoder->macroblocks);
    planes_init(&encoder->planes, film);
    if (!keep_setup(encoder)) {
        encoder_close(encoder);
        fail_to_encode(error, film, AVERROR_EXTERNAL);
        return NULL;
    }
    make_skip_slice(encoder);
    stop_subpixel_motion(x264);
    return encoder;
}

static bool append_picture(X264Encoder *encoder, PacketKind kind, const uint8_t *changed,
                           GByteArray *reel)
{
    Packet packet = encode_picture(encoder, kind, changed);
    reel_append(reel, packet);
    return packet.size > 0;
}

static bool append_repeats(X264Encoder *encoder, int frames, GByteArray *reel)
{
    Packet skip = encoder->skip;
    skip.frames = frames;
    if (skip.data && frames > 0)
        reel_append(reel, skip);
    bool encoded = true;
    for (int i = 0; !skip.data && encoded && i < frames; i++)
        encoded = append_picture(encoder, PACKET_DELTA, NULL, reel);
    return encoded;
}

static bool encode_shot(X264Encoder *encoder, Shot shot, GByteArray *reel)
{
    Packet skip = encoder->skip;
    skip.stand_in = true;
    if (shot.opening && skip.data)
        reel_append(reel, skip);

    bool changed = planes_update(&encoder->planes, shot.raster);
    bool key = shot.first || shot.resting;
    if (!key && !changed)
        return append_repeats(encoder, shot.frames, reel);
    PacketKind delta = skip.data ? PACKET_SLICE : PACKET_DELTA;
    return append_picture(encoder, key ? PACKET_KEY : delta, encoder->planes.changed, reel) &&
           append_repeats(encoder, shot.frames - 1, reel);
}

static bool encoder_encode(void *data, Shot shot, GByteArray *reel, GError **error)
{
    X264Encoder *encoder = data;
    if (shot.first) {
        /* x264 numbers its key frames 0, 1, 0, 1. Starting each stretch on the same number keeps
         * the bytes from depending on which stretches this encoder had before. */
        if (encoder->keys_encoded % 2 == 0)
            encode_picture(encoder, PACKET_KEY, NULL);
        reel_append(reel, (Packet){PACKET_SETUP, .data = encoder->setup->data,
                                   .size = encoder->setup->len});
    }
    return encode_shot(encoder, shot, reel) ||
           fail_to_encode(error, encoder->film, AVERROR_EXTERNAL);
}

const EncoderClass X264_ENCODER = {encoder_open, encoder_encode, encoder_close};
