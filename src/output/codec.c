#include "output/codec.h"

#include "base/diagnostic.h"
#include "base/foreign.h"

#include <limits.h>

enum { USUAL_MAX_MOTION = 240, PIXELS_AT_4K = 3840 * 2160 };

#define H264_IN_MP4                                                                                \
    .name = "H.264", .container = "mp4",                                                           \
    .container_options = "movflags=faststart+write_colr:use_editlist=0", .id = AV_CODEC_ID_H264,   \
    .opaque = AV_PIX_FMT_YUV420P, .alpha = AV_PIX_FMT_NONE, .max_motion = USUAL_MAX_MOTION

const Codec CODEC_H264_PLAIN = {
    H264_IN_MP4,
    .class = &LIBAV_ENCODER,
    .bytes_per_pixel = 24,
    .encoders = {"libx264", "libopenh264"},
    .options = "preset=superfast:tune=zerolatency:qp=20:qmin=20:qmax=20:bf=0",
    .repeat = REPEAT_ENCODE,
};

#ifdef HAVE_X264
static const Codec CODEC_H264_FAST = {
    H264_IN_MP4,
    .class = &X264_ENCODER,
    .bytes_per_pixel = 12,
    .spare_bytes_per_pixel = 7,
};
const Codec *const CODEC_H264 = &CODEC_H264_FAST;
#else
const Codec *const CODEC_H264 = &CODEC_H264_PLAIN;
#endif

const Codec CODEC_VP9 = {
    .name = "VP9",
    .container = "webm",
    .id = AV_CODEC_ID_VP9,
    .opaque = AV_PIX_FMT_YUV420P,
    .alpha = AV_PIX_FMT_YUVA420P,
    .class = &LIBAV_ENCODER,
    .max_motion = USUAL_MAX_MOTION,
    .bytes_per_pixel = 90,
    .encoders = {"libvpx-vp9"},
    /* Without error resilience a frame borrows motion vectors from the one before it, which a
     * decoder forgets when it shows a picture again. */
    .options = "deadline=realtime:cpu-used=8:lag-in-frames=0:error-resilient=default:"
               "tune-content=screen:static-thresh=1:aq-mode=0:b=0:crf=22:qmin=22:qmax=22",
    .repeat = REPEAT_SHOW,
};

const Codec CODEC_PRORES = {
    .name = "ProRes",
    .container = "mov",
    .container_options = "movflags=write_colr:use_editlist=0",
    .id = AV_CODEC_ID_PRORES,
    .tag = MKTAG('a', 'p', '4', 'h'),
    .opaque = AV_PIX_FMT_YUV444P10,
    .alpha = AV_PIX_FMT_YUVA444P10,
    .class = &PRORES_ENCODER,
    .max_motion = 8, /* its frames are large */
    .bytes_per_pixel = 16,
    .encoders = {"prores_aw"},
    .options = "profile=4",
};

const Codec CODEC_GIF = {
    .name = "GIF",
    .container = "gif",
    .container_options = "loop=0",
    .id = AV_CODEC_ID_GIF,
    .opaque = AV_PIX_FMT_PAL8,
    .alpha = AV_PIX_FMT_NONE,
    .class = &LIBAV_ENCODER,
    .max_motion = INT_MAX,
    .bytes_per_pixel = 5,
    .encoders = {"gif"},
    .options = "gifflags=offsetting+transdiff",
    .repeat = REPEAT_DELAY,
};

bool film_find_encoder(Film *film, GError **error)
{
    film->av = libav_load(error);
    if (!film->av)
        return false;
    const char *const *names = film->codec->encoders;
    for (const char *const *name = names; *name && !film->implementation; name++)
        film->implementation = film->av->avcodec_find_encoder_by_name(*name);
    if (film->implementation || !*names)
        return true;
    g_autofree char *list = g_strjoinv(" or ", (char **)names);
    return fail(error, "cannot encode %s: this system's FFmpeg was built without %s",
                film->codec->name, list);
}

int film_open_encoder(const Film *film, const AVFrame *frame, AVCodecContext **opened)
{
    const Libav *av = film->av;
    AVCodecContext *context = *opened = allocated(av->avcodec_alloc_context3(film->implementation));
    context->width = frame->width;
    context->height = frame->height;
    context->pix_fmt = film->pixels;
    context->time_base = (AVRational){1, film->fps};
    context->framerate = (AVRational){film->fps, 1};
    context->gop_size = SHRT_MAX;
    context->thread_count = 1;
    context->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    context->color_range = frame->color_range;
    context->color_primaries = frame->color_primaries;
    context->color_trc = frame->color_trc;
    context->colorspace = frame->colorspace;
    context->chroma_sample_location = frame->chroma_location;

    AVDictionary *options = NULL;
    int code = av->av_dict_parse_string(&options, film->codec->options, "=", ":", 0);
    if (code >= 0)
        code = av->avcodec_open2(context, NULL, &options);
    av->av_dict_free(&options);
    return code;
}

bool fail_to_encode(GError **error, const Film *film, int code)
{
    char reason[AV_ERROR_MAX_STRING_SIZE];
    film->av->av_strerror(code, reason, sizeof reason);
    /* An encoder's own limits, on size or for want of memory, come back as general codes. */
    RasterFormat format = film->format;
    bool huge = format.width * format.height > PIXELS_AT_4K;
    return fail(error, "cannot encode %s at %d×%d with %s: %s%s", film->codec->name, format.width,
                format.height, film->implementation ? film->implementation->name : "libx264",
                reason, huge ? "; try a smaller --size" : "");
}
