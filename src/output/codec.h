/* A way to encode video, and the container that goes with it. */
#pragma once

#include "output/libav.h"
#include "output/palette.h"
#include "output/reel.h"
#include "output/timeline.h"

typedef struct Codec Codec;

/* One video's settings. */
typedef struct {
    const Codec *codec;
    const Libav *av;
    const AVCodec *implementation; /* NULL unless libavcodec encodes */
    RasterFormat format;
    enum AVPixelFormat pixels;
    int fps;
    bool spare_memory; /* an encoder may take more to go faster */
    Palette palette;   /* where the pixels are indices */
} Film;

/* An encoder serves one thread, and takes the shots of any stretches, one stretch after another. */
typedef struct {
    void *(*open)(const Film *film, GError **error);
    /* By the last shot of a stretch, all of its packets are on the reel. */
    bool (*encode)(void *encoder, Shot shot, GByteArray *reel, GError **error);
    void (*close)(void *encoder);
} EncoderClass;

/* How a picture that stays is put in the stream. */
typedef enum {
    REPEAT_ENCODE, /* it is encoded again */
    REPEAT_SHOW,   /* by VP9's order to show the last picture again */
    REPEAT_DELAY,  /* the next picture comes later */
} Repeat;

struct Codec {
    const char *name; /* as users know it */
    const char *container;
    const char *container_options; /* key=value:… */
    enum AVCodecID id;
    uint32_t tag;                     /* 0 for the container's choice */
    enum AVPixelFormat opaque, alpha; /* `alpha` is AV_PIX_FMT_NONE where there is none */
    const EncoderClass *class;
    int max_motion;               /* moving frames in a stretch, which starts on a key frame */
    size_t bytes_per_pixel;       /* of an encoder's memory, roughly */
    size_t spare_bytes_per_pixel; /* what it adds if there is memory to spare */

    /* For encoders of libavcodec. */
    const char *encoders[3]; /* in order of preference; NULL-terminated */
    const char *options;     /* key=value:… */
    Repeat repeat;
};

extern const EncoderClass LIBAV_ENCODER, PRORES_ENCODER, X264_ENCODER;

/* The fast one where the build has libx264, and otherwise the plain one. */
extern const Codec *const CODEC_H264;
extern const Codec CODEC_H264_PLAIN, CODEC_VP9, CODEC_PRORES, CODEC_GIF;

/* Sets the film's `av` and `implementation`. Fails with the name of what the system lacks. */
bool film_find_encoder(Film *film, GError **error);

/* Opens the film's implementation for pictures like `frame`, and returns FFmpeg's code. The caller
 * frees the context either way. */
int film_open_encoder(const Film *film, const AVFrame *frame, AVCodecContext **opened);

/* Sets the error for one of FFmpeg's codes, and returns false. */
bool fail_to_encode(GError **error, const Film *film, int code);
