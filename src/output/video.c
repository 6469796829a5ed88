#include "output/video.h"

#include "base/foreign.h"
#include "output/muxer.h"
#include "output/numbered.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* Browsers slow down a GIF that has more frames a second than the first number. */
enum { MAX_GIF_FPS = 50, USUAL_GIF_FPS = 25 };

typedef struct {
    Render *render;
    Film film;
    Timeline *timeline;
    bool clips;

    /* Files go to `path` if there is one, and otherwise to `sink`. */
    const char *path;
    PieceSink sink;
    void *sink_data;

    Muxer *muxer;
    FILE *scratch; /* the file of the clip that `sink` gets next */
} Video;

typedef struct {
    const Video *video;
    Raster *raster;
    void *encoder;
    GByteArray *reel;
} VideoTools;

static size_t pixel_count(const Film *film)
{
    return (size_t)film->format.width * (size_t)film->format.height;
}

static size_t worker_bytes(const Film *film)
{
    return raster_bytes(film->format) + pixel_count(film) * film->codec->bytes_per_pixel;
}

static Film film_for(const Render *render, const Codec *codec)
{
    Film film = {codec, .format = render_raster_format(render), .pixels = codec->opaque,
                 .fps = render->settings->fps};
    if (codec->alpha != AV_PIX_FMT_NONE && render_is_transparent(render))
        film.pixels = codec->alpha;
    else
        film.format.matte = story_matte(render->story);
    if (film.pixels == AV_PIX_FMT_PAL8) {
        film.fps = film.fps > MAX_GIF_FPS ? USUAL_GIF_FPS : film.fps;
        palette_fit(&film.palette, render->story, film.format);
    } else {
        film.format.width += film.format.width % 2;
        film.format.height += film.format.height % 2;
    }
    film.spare_memory = batch_has_room(render, worker_bytes(&film),
                                       pixel_count(&film) * codec->spare_bytes_per_pixel);
    return film;
}

static void tools_free(void *data)
{
    VideoTools *tools = data;
    tools->video->film.codec->class->close(tools->encoder);
    raster_free(tools->raster);
    g_free(tools);
}

static bool encode_shot(Shot shot, void *data, GError **error)
{
    VideoTools *tools = data;
    foreign_set_library("the video encoder");
    bool encoded =
        tools->video->film.codec->class->encode(tools->encoder, shot, tools->reel, error);
    foreign_set_library(NULL);
    return encoded;
}

static GBytes *make_reel(int stretch, Worker *worker, const void *data, GError **error)
{
    const Video *video = data;
    if (!worker->tools) {
        VideoTools tools = {video, .encoder = video->film.codec->class->open(&video->film, error)};
        if (!tools.encoder)
            return NULL;
        tools.raster = raster_new(video->film.format);
        worker->tools = g_memdup2(&tools, sizeof tools);
    }
    VideoTools *tools = worker->tools;
    g_autoptr(GByteArray) reel = tools->reel = g_byte_array_new();
    if (!timeline_play(video->timeline, stretch, tools->raster, worker, encode_shot, tools, error))
        return NULL;
    return g_byte_array_free_to_bytes(g_steal_pointer(&reel));
}

static bool open_file(Video *video, int step, GError **error)
{
    g_autofree char *path = NULL;
    int descriptor;
    if (video->path) {
        path = numbered_path(video->path, step);
        const char *temporary = staging_add(video->render->staging, path, error);
        if (!temporary)
            return false;
        descriptor = g_open(temporary, O_RDWR, 0);
    } else {
        path = g_strdup("a temporary file for a clip");
        video->scratch = open_nameless_file();
        descriptor = video->scratch ? dup(fileno(video->scratch)) : -1;
    }
    if (descriptor < 0)
        return fail_to_write(error, path, errno);
    video->muxer =
        muxer_new(&video->film, video->clips ? NULL : video->timeline, descriptor, path, error);
    return video->muxer != NULL;
}

static void drop_file(Video *video)
{
    g_clear_pointer(&video->muxer, muxer_free);
    g_clear_pointer(&video->scratch, fclose);
}

static bool finish_file(Video *video, int step, GError **error)
{
    if (!muxer_finish(video->muxer, error))
        return false;
    if (video->scratch) {
        g_autoptr(GMappedFile) file =
            g_mapped_file_new_from_fd(fileno(video->scratch), FALSE, error);
        g_autoptr(GBytes) clip = file ? g_mapped_file_get_bytes(file) : NULL;
        if (!clip || !video->sink(step, clip, video->sink_data, error))
            return false;
    }
    drop_file(video);
    return true;
}

static bool take_reel(int index, GBytes *reel, void *data, GError **error)
{
    Video *video = data;
    Stretch stretch = timeline_stretch(video->timeline, index);
    if (!video->muxer && !open_file(video, stretch.step->step, error))
        return false;
    if (!muxer_add(video->muxer, reel, error))
        return false;
    int file_end = video->clips ? stretch.step->end : video->timeline->frame_count;
    return stretch.end < file_end || finish_file(video, stretch.step->step, error);
}

static bool make_video(Video *video, const Codec *codec, GError **error)
{
    Render *render = video->render;
    video->film = film_for(render, codec);
    if (!film_find_encoder(&video->film, error))
        return false;
    g_autoptr(Timeline) timeline = video->timeline =
        timeline_new(render->story, video->film.fps, codec->max_motion, error);
    if (!timeline)
        return false;
    Batch batch = {
        .product = codec->name,
        .last = (int)timeline->stretches->len - 1,
        .make = make_reel,
        .recipe = video,
        .free_tools = tools_free,
        .worker_bytes = worker_bytes(&video->film),
    };
    bool made = batch_run(render, &batch, take_reel, video, error);
    drop_file(video);
    return made;
}

bool render_clips(Render *render, PieceSink sink, void *data, GError **error)
{
    Video video = {.render = render, .clips = true, .sink = sink, .sink_data = data};
    return make_video(&video, CODEC_H264, error);
}

bool write_video(Render *render, const Codec *codec, const char *path, GError **error)
{
    Video video = {.render = render, .clips = path_is_numbered(path), .path = path};
    return make_video(&video, codec, error);
}

bool write_mp4(Render *render, const char *path, GError **error)
{
    return write_video(render, CODEC_H264, path, error);
}

bool write_webm(Render *render, const char *path, GError **error)
{
    return write_video(render, &CODEC_VP9, path, error);
}

bool write_mov(Render *render, const char *path, GError **error)
{
    return write_video(render, &CODEC_PRORES, path, error);
}

bool write_gif(Render *render, const char *path, GError **error)
{
    return write_video(render, &CODEC_GIF, path, error);
}
