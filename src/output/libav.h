/* FFmpeg's functions. Its libraries bring in a hundred others and take longer to load than most
 * commands take to run, so they are not linked, but opened for the first video. */
#pragma once

#include <glib.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>

#define LIBAV_FUNCTIONS(X)                                                                         \
    X(av_dict_free)                                                                                \
    X(av_dict_parse_string)                                                                        \
    X(av_dict_set)                                                                                 \
    X(av_frame_alloc)                                                                              \
    X(av_frame_apply_cropping)                                                                     \
    X(av_frame_free)                                                                               \
    X(av_frame_get_buffer)                                                                         \
    X(av_frame_make_writable)                                                                      \
    X(av_frame_ref)                                                                                \
    X(av_frame_unref)                                                                              \
    X(av_free)                                                                                     \
    X(av_log_set_level)                                                                            \
    X(av_mallocz)                                                                                  \
    X(av_new_packet)                                                                               \
    X(av_opt_set_int)                                                                              \
    X(av_packet_alloc)                                                                             \
    X(av_packet_free)                                                                              \
    X(av_packet_get_side_data)                                                                     \
    X(av_packet_new_side_data)                                                                     \
    X(av_packet_unref)                                                                             \
    X(av_rescale_q)                                                                                \
    X(av_strerror)                                                                                 \
    X(av_write_frame)                                                                              \
    X(av_write_trailer)                                                                            \
    X(avcodec_alloc_context3)                                                                      \
    X(avcodec_find_encoder_by_name)                                                                \
    X(avcodec_free_context)                                                                        \
    X(avcodec_open2)                                                                               \
    X(avcodec_receive_packet)                                                                      \
    X(avcodec_send_frame)                                                                          \
    X(avformat_alloc_output_context2)                                                              \
    X(avformat_free_context)                                                                       \
    X(avformat_new_stream)                                                                         \
    X(avformat_write_header)                                                                       \
    X(avio_alloc_context)                                                                          \
    X(avio_context_free)

#define LIBAV_MEMBER(function) __typeof__(function) *(function);

typedef struct {
    LIBAV_FUNCTIONS(LIBAV_MEMBER)
} Libav;

/* Any thread may call it. Returns NULL on an error. */
const Libav *libav_load(GError **error);
