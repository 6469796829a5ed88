/* The graph-structured stack at one step, on a grid. Entries over the same tokens share a column,
 * each stack runs along a lane, and a link keeps a lane to itself in the columns that it passes. */
#pragma once

#include "story/narration.h"
#include "trace/lives.h"

enum { MOST_BERTHS = 64, MOST_ROUTES = 96, MOST_LANES = 6, OUT_OF_SIGHT = -1 };

/* An entry's place. */
typedef struct {
    EntryId entry;
    int column; /* OUT_OF_SIGHT to the left of the first */
    int lane;   /* OUT_OF_SIGHT if there was no room */
} Berth;

/* A link's way. */
typedef struct {
    LinkId link;
    int above, below; /* berths */
    int lane;         /* OUT_OF_SIGHT if it is not shown */
} Route;

typedef struct {
    Berth berths[MOST_BERTHS];
    int berth_count;
    Route routes[MOST_ROUTES];
    int route_count;
    double widths[MOST_BERTHS]; /* of the columns, in ems */
    int column_count;
    int lane_count;
    double width;    /* of it all, with the least gaps */
    bool is_cut;     /* some links run out of sight to the left */
    bool is_thinned; /* some branches are left out */
} Lanes;

typedef struct {
    const Narration *narration;
    const Lives *lives;
    const double *entry_ems; /* the width of an entry, for each symbol */
    double gap;              /* between columns */
    double reserve;          /* on the left, for saying what is out of sight */
    double room;
    int most_lanes;
} LaneSpec;

/* Shows what the step needs or leaves; NO_STEP is the opening. */
void lanes_plan(Lanes *lanes, const LaneSpec *spec, StepId step);

/* Whether the step pops the entry for good. */
bool entry_is_popped(const Trace *trace, const Lives *lives, EntryId entry, StepId step);
