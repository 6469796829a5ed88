/* Encoded video between an encoder and a container: a run of packets in one block of bytes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    PACKET_SETUP, /* what a decoder needs before any picture */
    PACKET_KEY,
    PACKET_DELTA,
    PACKET_SLICE, /* a delta of H.264 that gets its frame_num when its place is known */
    PACKET_AGAIN, /* has no bytes: the next picture comes that much later */
} PacketKind;

typedef struct {
    PacketKind kind;
    int frames; /* how many frames it stands for */
    const uint8_t *data;
    size_t size;
    const uint8_t *alpha; /* VP9 carries alpha as a second stream */
    size_t alpha_size;
    /* It replaces the next packet if the reel follows that of the step before, which ended on the
     * same picture. Otherwise it is left out. */
    bool stand_in;
} Packet;

void reel_append(GByteArray *reel, Packet packet);

/* Reads the packet at `*offset` and moves past it. Returns false at the end. */
bool reel_next(GBytes *reel, size_t *offset, Packet *packet);
