/* A text as it was written, with line numbers and one span lit. It scrolls, and long lines wrap. */
#pragma once

#include "story/source_rows.h"

typedef struct SourceListing SourceListing;

/* In ems. */
static const double LISTING_PITCH = 1.45;

/* Lights nothing. An empty span elsewhere is a place between two characters. */
static const Span NO_SPAN = {UINT32_MAX, 0};

typedef Span (*SpanFunc)(const void *data, int step);

/* Its size in ems, without the heading, if it may be `most_ems` wide. */
Size source_listing_extent(ListedText text, const Canvas *gauge, double most_ems);

typedef struct {
    ListedText text;
    Rect area; /* with the heading */
    double largest_type;
    int step_count;
    SpanFunc lit;
    const void *data; /* must outlive the listing */
} SourceListingSpec;

SourceListing *source_listing_new(SourceListingSpec spec, const Canvas *gauge);
void source_listing_free(SourceListing *listing);

/* The light moves with the canvas's motion. Each token has the topic TOPIC_TOKEN. */
void source_listing_draw(const SourceListing *listing, const Canvas *canvas, int step,
                         Accent accent);
