#include "output/muxer.h"

#include "base/diagnostic.h"
#include "base/foreign.h"
#include "output/slice.h"

#include <errno.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 16, MAX_GIF_DELAY = 65535 };

#if LIBAVFORMAT_VERSION_MAJOR < 61
typedef uint8_t WrittenByte;
#else
typedef const uint8_t WrittenByte;
#endif

/* Moving an index to the front reads and writes one file at two places. */
typedef struct {
    int descriptor;
    off_t position;
} Cursor;

struct Muxer {
    const Film *film;
    const Libav *av;
    char *path;
    Cursor writing, reading;
    AVFormatContext *context;
    AVPacket *packet;
    bool open;            /* between the header and the trailer */
    int64_t frames;       /* added so far */
    int64_t last_written; /* the frame of the latest packet */
    int64_t last_key;
};

/* Up to muxer_new(), functions return FFmpeg's codes, which are negative for errors. */

static int cursor_read(void *data, uint8_t *bytes, int size)
{
    Cursor *cursor = data;
    ssize_t count = pread(cursor->descriptor, bytes, (size_t)size, cursor->position);
    if (count <= 0)
        return count == 0 ? AVERROR_EOF : AVERROR(errno);
    cursor->position += count;
    return (int)count;
}

static int cursor_write(void *data, WrittenByte *bytes, int size)
{
    Cursor *cursor = data;
    for (ssize_t done = 0, count; done < size; done += count) {
        count = pwrite(cursor->descriptor, bytes + done, (size_t)(size - done), cursor->position);
        if (count < 0)
            return AVERROR(errno);
        cursor->position += count;
    }
    return size;
}

static int64_t cursor_seek(void *data, int64_t offset, int whence)
{
    Cursor *cursor = data;
    if (whence != SEEK_SET)
        return AVERROR(ENOSYS);
    return cursor->position = offset;
}

static AVIOContext *stream_new(const Muxer *muxer, Cursor *cursor, bool writable)
{
    return allocated(muxer->av->avio_alloc_context(allocated(muxer->av->av_mallocz(BUFFER_BYTES)),
                                                   BUFFER_BYTES, writable, cursor, cursor_read,
                                                   cursor_write, cursor_seek));
}

static int open_again(AVFormatContext *context, AVIOContext **stream, const char *url G_GNUC_UNUSED,
                      int flags G_GNUC_UNUSED, AVDictionary **options G_GNUC_UNUSED)
{
    Muxer *muxer = context->opaque;
    muxer->reading = (Cursor){muxer->writing.descriptor, 0};
    *stream = stream_new(muxer, &muxer->reading, false);
    return 0;
}

static int close_stream(AVFormatContext *context, AVIOContext *stream)
{
    const Muxer *muxer = context->opaque;
    muxer->av->av_free(stream->buffer);
    muxer->av->avio_context_free(&stream);
    return 0;
}

static void add_track(const Muxer *muxer)
{
    const Film *film = muxer->film;
    AVStream *track = allocated(muxer->av->avformat_new_stream(muxer->context, NULL));
    track->time_base = (AVRational){1, film->fps};
    track->avg_frame_rate = (AVRational){film->fps, 1};
    AVCodecParameters *video = track->codecpar;
    video->codec_type = AVMEDIA_TYPE_VIDEO;
    video->codec_id = film->codec->id;
    video->codec_tag = film->codec->tag;
    video->format = film->pixels;
    video->width = film->format.width;
    video->height = film->format.height;
    video->field_order = AV_FIELD_PROGRESSIVE;
    /* QuickTime's sign of an alpha channel. */
    video->bits_per_coded_sample = film->pixels == film->codec->alpha ? 32 : 24;
    video->color_range = AVCOL_RANGE_MPEG;
    video->color_primaries = AVCOL_PRI_BT709;
    video->color_trc = AVCOL_TRC_BT709;
    video->color_space = AVCOL_SPC_BT709;
    video->chroma_location = AVCHROMA_LOC_CENTER;
}

static void add_chapters(const Muxer *muxer, const Timeline *timeline)
{
    AVFormatContext *context = muxer->context;
    muxer->av->av_dict_set(&context->metadata, "title", story_title(timeline->story), 0);
    context->chapters =
        allocated(muxer->av->av_mallocz((size_t)timeline->step_count * sizeof(AVChapter *)));
    for (int i = 0; i < timeline->step_count; i++) {
        const StepFrames *step = &timeline->steps[i];
        AVChapter *chapter = context->chapters[context->nb_chapters++] =
            allocated(muxer->av->av_mallocz(sizeof *chapter));
        *chapter = (AVChapter){
            .id = i + 1, .time_base = {1, timeline->fps}, .start = step->start, .end = step->end};
        g_auto(Caption) caption = story_caption(timeline->story, step->step);
        muxer->av->av_dict_set(&chapter->metadata, "title", caption.headline, 0);
    }
}

static int start(Muxer *muxer, Packet setup)
{
    AVCodecParameters *video = muxer->context->streams[0]->codecpar;
    if (setup.size > 0) {
        video->extradata =
            allocated(muxer->av->av_mallocz(setup.size + AV_INPUT_BUFFER_PADDING_SIZE));
        video->extradata_size = (int)setup.size;
        memcpy(video->extradata, setup.data, setup.size);
    }
    AVDictionary *options = NULL;
    int code = muxer->av->av_dict_parse_string(&options, muxer->film->codec->container_options, "=",
                                               ":", 0);
    if (code >= 0)
        code = muxer->av->avformat_write_header(muxer->context, &options);
    muxer->av->av_dict_free(&options);
    muxer->open = code >= 0;
    return code;
}

static int64_t track_time(const Muxer *muxer, int64_t frame)
{
    return muxer->av->av_rescale_q(frame, (AVRational){1, muxer->film->fps},
                                   muxer->context->streams[0]->time_base);
}

static int write_frame(Muxer *muxer, Packet packet)
{
    AVPacket *written = muxer->packet;
    int code = muxer->av->av_new_packet(written, (int)packet.size);
    if (code < 0)
        return code;
    memcpy(written->data, packet.data, packet.size);
    if (packet.alpha_size > 0) {
        memcpy(allocated(muxer->av->av_packet_new_side_data(
                   written, AV_PKT_DATA_MATROSKA_BLOCKADDITIONAL, packet.alpha_size)),
               packet.alpha, packet.alpha_size);
    }
    if (packet.kind == PACKET_KEY)
        muxer->last_key = muxer->frames;
    if (packet.kind == PACKET_SLICE)
        slice_renumber(written->data, muxer->frames - muxer->last_key);
    written->flags = packet.kind == PACKET_KEY ? AV_PKT_FLAG_KEY : 0;
    muxer->last_written = muxer->frames++;
    written->pts = written->dts = track_time(muxer, muxer->last_written);
    written->duration = track_time(muxer, muxer->frames) - written->pts;
    code = muxer->av->av_write_frame(muxer->context, written);
    muxer->av->av_packet_unref(written);
    return code;
}

static int write_reel(Muxer *muxer, GBytes *reel)
{
    int code = 0;
    Packet packet;
    for (size_t offset = 0; code >= 0 && reel_next(reel, &offset, &packet);) {
        if (packet.stand_in && muxer->frames == 0)
            continue;
        if (packet.stand_in)
            reel_next(reel, &offset, &(Packet){0});
        if (packet.kind == PACKET_SETUP) {
            code = muxer->open ? 0 : start(muxer, packet);
        } else if (packet.kind == PACKET_AGAIN) {
            muxer->frames += packet.frames;
        } else {
            for (int i = 0; code >= 0 && i < packet.frames; i++)
                code = write_frame(muxer, packet);
        }
    }
    return code;
}

Muxer *muxer_new(const Film *film, const Timeline *timeline, int descriptor, const char *path,
                 GError **error)
{
    AVFormatContext *context = NULL;
    if (film->av->avformat_alloc_output_context2(&context, NULL, film->codec->container, NULL) <
        0) {
        close(descriptor);
        fail(error, "this system's FFmpeg cannot write .%s files", film->codec->container);
        return NULL;
    }
    Muxer *muxer = g_new(Muxer, 1);
    *muxer = (Muxer){film,
                     film->av,
                     g_strdup(path),
                     {descriptor, 0},
                     .context = context,
                     .packet = allocated(film->av->av_packet_alloc())};
    context->pb = stream_new(muxer, &muxer->writing, true);
    context->opaque = muxer;
    context->io_open = open_again;
    context->io_close2 = close_stream;
    context->flags |= AVFMT_FLAG_BITEXACT;
    add_track(muxer);
    if (timeline)
        add_chapters(muxer, timeline);
    return muxer;
}

void muxer_free(Muxer *muxer)
{
    if (!muxer)
        return;
    /* The GIF muxer holds a packet back, and frees it only with the trailer. */
    if (muxer->open && muxer->film->codec->repeat == REPEAT_DELAY)
        muxer->av->av_write_trailer(muxer->context);
    close_stream(muxer->context, g_steal_pointer(&muxer->context->pb));
    muxer->av->avformat_free_context(muxer->context);
    muxer->av->av_packet_free(&muxer->packet);
    if (muxer->writing.descriptor >= 0)
        close(muxer->writing.descriptor);
    g_free(muxer->path);
    g_free(muxer);
}

static bool check(const Muxer *muxer, int code, GError **error)
{
    int stream_code = muxer->context->pb->error;
    if (stream_code < 0)
        return fail_to_write(error, muxer->path, AVUNERROR(stream_code));
    return code >= 0 || fail_to_encode(error, muxer->film, code);
}

bool muxer_add(Muxer *muxer, GBytes *reel, GError **error)
{
    foreign_set_library("FFmpeg");
    int code = write_reel(muxer, reel);
    foreign_set_library(NULL);
    return check(muxer, code, error);
}

bool muxer_finish(Muxer *muxer, GError **error)
{
    if (muxer->film->codec->repeat == REPEAT_DELAY) {
        int64_t delay = track_time(muxer, muxer->frames) - track_time(muxer, muxer->last_written);
        muxer->av->av_opt_set_int(muxer->context->priv_data, "final_delay",
                                  MIN(delay, MAX_GIF_DELAY), 0);
    }
    muxer->open = false;
    foreign_set_library("FFmpeg");
    int code = muxer->av->av_write_trailer(muxer->context);
    foreign_set_library(NULL);
    if (!check(muxer, code, error))
        return false;
    /* Network file systems report a full disk only now. */
    int closed = close(muxer->writing.descriptor);
    muxer->writing.descriptor = -1;
    return closed == 0 || fail_to_write(error, muxer->path, errno);
}
