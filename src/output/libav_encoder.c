/* Encodes with libavcodec, starting afresh at each key frame. */
#include "base/foreign.h"
#include "output/planes.h"

typedef struct {
    const Film *film;
    const Libav *av;
    Planes planes;
    AVCodecContext *context;
    AVPacket *packet;
} LibavEncoder;

static void *encoder_open(const Film *film, GError **error G_GNUC_UNUSED)
{
    LibavEncoder *encoder = g_new0(LibavEncoder, 1);
    encoder->film = film;
    encoder->av = film->av;
    encoder->packet = allocated(encoder->av->av_packet_alloc());
    planes_init(&encoder->planes, film);
    return encoder;
}

static void encoder_close(void *data)
{
    LibavEncoder *encoder = data;
    encoder->av->avcodec_free_context(&encoder->context);
    encoder->av->av_packet_free(&encoder->packet);
    planes_finish(&encoder->planes);
    g_free(encoder);
}

/* The functions below return FFmpeg's codes, which are negative for errors. */

static int start_afresh(LibavEncoder *encoder, GByteArray *reel)
{
    encoder->planes.frame->pts = 0;
    int code = film_open_encoder(encoder->film, encoder->planes.frame, &encoder->context);
    const AVCodecContext *context = encoder->context;
    reel_append(reel, (Packet){PACKET_SETUP, .data = context->extradata,
                               .size = (size_t)context->extradata_size});
    return code;
}

/* With no frame, drains the encoder. */
static int encode_frame(LibavEncoder *encoder, AVFrame *frame, GByteArray *reel)
{
    AVPacket *encoded = encoder->packet;
    int code = encoder->av->avcodec_send_frame(encoder->context, frame);
    if (frame)
        frame->pts++;
    while (code >= 0 &&
           (code = encoder->av->avcodec_receive_packet(encoder->context, encoded)) >= 0) {
        Packet packet = {encoded->flags & AV_PKT_FLAG_KEY ? PACKET_KEY : PACKET_DELTA, 1,
                         encoded->data, .size = (size_t)encoded->size};
        packet.alpha = encoder->av->av_packet_get_side_data(
            encoded, AV_PKT_DATA_MATROSKA_BLOCKADDITIONAL, &packet.alpha_size);
        reel_append(reel, packet);
        encoder->av->av_packet_unref(encoded);
    }
    return code == AVERROR(EAGAIN) || code == AVERROR_EOF ? 0 : code;
}

static int finish(LibavEncoder *encoder, GByteArray *reel)
{
    int code = encoder->context ? encode_frame(encoder, NULL, reel) : 0;
    encoder->av->avcodec_free_context(&encoder->context);
    return code;
}

/* Keeps the last picture on without the encoder's help. */
static Packet repeat_packet(const Film *film, int frames)
{
    /* A whole VP9 frame: its marker, profile 0, show_existing_frame, and the last picture's slot.
     * For alpha it follows the number of Matroska's block addition. */
    static const uint8_t SHOW[] = {0x88};
    static const uint8_t SHOW_ALPHA[] = {0, 0, 0, 0, 0, 0, 0, 1, 0x88};

    if (film->codec->repeat == REPEAT_DELAY)
        return (Packet){PACKET_AGAIN, .frames = frames};
    return (Packet){
        PACKET_DELTA, frames,
        SHOW,         sizeof SHOW,
        SHOW_ALPHA,   .alpha_size = film->pixels == film->codec->alpha ? sizeof SHOW_ALPHA : 0};
}

static int repeat_frame(LibavEncoder *encoder, int frames, GByteArray *reel)
{
    int code = 0;
    if (encoder->film->codec->repeat == REPEAT_ENCODE) {
        for (int i = 0; i < frames && code >= 0; i++)
            code = encode_frame(encoder, encoder->planes.frame, reel);
    } else if (frames > 0) {
        reel_append(reel, repeat_packet(encoder->film, frames));
    }
    return code;
}

static int encode_shot(LibavEncoder *encoder, Shot shot, GByteArray *reel)
{
    Repeat repeat = encoder->film->codec->repeat;
    /* A lossy rest starts afresh, so that it shows no trace of the motion, and so that the next
     * step's encoder makes the very same picture to carry on from. */
    bool key = shot.first || (shot.resting && repeat != REPEAT_DELAY);
    bool changed = planes_update(&encoder->planes, shot.raster) || key;
    int code = key ? finish(encoder, reel) : 0;
    if (code >= 0 && key)
        code = start_afresh(encoder, reel);
    if (shot.opening && repeat != REPEAT_ENCODE) {
        Packet stand_in = repeat_packet(encoder->film, 1);
        stand_in.stand_in = true;
        reel_append(reel, stand_in);
    }
    if (code >= 0 && changed)
        code = encode_frame(encoder, encoder->planes.frame, reel);
    if (code >= 0)
        code = repeat_frame(encoder, shot.frames - changed, reel);
    return code >= 0 && shot.last ? finish(encoder, reel) : code;
}

static bool encoder_encode(void *data, Shot shot, GByteArray *reel, GError **error)
{
    LibavEncoder *encoder = data;
    int code = encode_shot(encoder, shot, reel);
    return code >= 0 || fail_to_encode(error, encoder->film, code);
}

const EncoderClass LIBAV_ENCODER = {encoder_open, encoder_encode, encoder_close};
