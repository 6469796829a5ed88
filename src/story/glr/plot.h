/* The part of a packed forest that is in view for a stretch of steps, laid out once. Lengths are in
 * ems.
 *
 * All edges into a spot join one trunk, which rises straight from it to just under its highest
 * parent. The spots of each rank keep clear of the trunks that pass it, so no edge meets a node. */
#pragma once

#include "story/narration.h"
#include "trace/lives.h"

static const double READING_PITCH = 3.0; /* between the dots under an ambiguous node */
static const double RING = 0.22;         /* around an ambiguous node */
static const double BADGE_TYPE = 0.8;    /* of the count beside it */

typedef struct {
    StepId horizon; /* what was made before this step is folded or left out */
    StepId first, last;
    int thrift; /* how much else is left out */
} Stretch;

enum { NO_THRIFT, USUAL_THRIFT, THRIFT_LEVELS = 7 };

/* Edges that share a child cross others, and an eye can follow only so many. */
enum { SPOTS_FOR_EACH_SHARED_EDGE = 4 };

typedef enum {
    SPOT_TOKEN,
    SPOT_TOKENS,  /* several, in one box */
    SPOT_ELISION, /* the input that is out of view */
    SPOT_NODE,
    SPOT_EMPTY, /* the ε under a reading */
    SPOT_LOOP,  /* stands for a child that is also an ancestor */
} SpotKind;

typedef struct {
    SpotKind kind;
    NodeId node; /* for an ε, its parent */
    TokenId first, end;
    int reading_count; /* in view; a node with none is folded */
    int rank;
    int top;            /* the rank of its highest parent, or the next above its own */
    double width;       /* of its box */
    double left, right; /* the room it needs on each side of `x` */
    double x;
} Spot;

/* An edge from a reading to one of its children. */
typedef struct {
    ReadingId reading;
    int index; /* the child's place in the reading */
    int parent, child;
} Arc;

typedef struct {
    Stretch stretch;
    GArray *spots; /* of Spot: the input row from the left, and then the rest */
    int row_count; /* of the input row */
    GArray *arcs;  /* of Arc; those of a reading are together */
    int top_rank;
    bool *has_dots; /* for each rank, whether a node on it shows several readings */
    double width;
} Plot;

/* Chooses the spots, and finds the least width. NULL if there would be more than `most_spots`, or
 * too many edges to follow. */
Plot *plot_new(const Narration *narration, const Lives *lives, Stretch stretch, int most_spots);
void plot_free(Plot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plot, plot_free)

/* Gives each spot its rank, and the plot its least width. plot_new() calls it. */
void plot_measure(Plot *plot);

/* Gives each spot its `x`, from 0 to at most `room`, and the plot the width that it then has. */
void plot_arrange(Plot *plot, double room);

static inline Spot *plot_spot(const Plot *plot, int index)
{
    return &g_array_index(plot->spots, Spot, index);
}

static inline Arc *plot_arc(const Plot *plot, int index)
{
    return &g_array_index(plot->arcs, Arc, index);
}

static inline bool reading_stands(const Reading *reading, StepId step)
{
    return reading->born <= step && step <= reading->died;
}

/* It has no token under it. */
static inline bool spot_hangs_free(const Spot *spot)
{
    return spot->kind == SPOT_LOOP || (spot->rank > 0 && spot->first == spot->end);
}

/* The first and the last spot of the input row under a node; the wrong way round if it is empty. */
void plot_find_span(const Plot *plot, const Spot *node, int *first, int *last);

/* The text in a spot's box. The caller frees it. */
char *spot_text(const Narration *narration, const Plot *plot, const Spot *spot);

/* "×3", beside a node with that many readings. The caller frees it. */
char *readings_badge(const Theme *theme, int count);
