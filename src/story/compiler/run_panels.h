/* The panels that show the machine. They draw all but its values, for which they give spots, since
 * a value can travel from one panel to another. */
#pragma once

#include "story/compiler/run_script.h"

typedef struct {
    Held held;
    Rect rect;
    double size; /* of its type */
} Spot;

enum { TOPIC_VARIABLE = TOPIC_INSTRUCTION + 1 }; /* declaration */

/* The listings light up first. Then values travel and panels make room, and then labels follow. */
static const Phase RUN_TRAVEL = {0.36, 0.86};

static inline Motion run_motion(void)
{
    return (Motion){{0.72, 1}, RUN_TRAVEL, {0, 0.3}, {0.3, 0.5}, .from = IDENTITY};
}

/* A reference has the colour of its array. */
Color array_color(const Theme *theme, int32_t number);

/* The ems that the widest value of a script's stack, or of its arrays, needs. */
double widest_value(const RunScript *script, const Canvas *gauge, bool of_elements);

/* "fib(3)". The caller frees it. */
char *frame_title(const RunScript *script, const FrameShot *frame);

/* The source of a node on one line, cut if it is long. The caller frees it. */
char *node_excerpt(const Compilation *compilation, AbstractId node);

/* Draws the wording under `key`, with a {count}, if there is room for it. */
void remark_draw(const Canvas *canvas, ShapeId id, const char *key, int count, Rect room,
                 Align align);

typedef struct {
    Rect area;
    double size;
    double cell_width;
    int rows;
} StackPanel;

StackPanel run_stack_plan(const RunScript *script, const Canvas *gauge, Rect area);
void run_stack_draw(const StackPanel *panel, const RunScript *script, const Canvas *canvas,
                    int step, GArray *spots);

typedef struct {
    int line;
    double x, width; /* of its cell */
} GlobalPlace;

/* The globals, and under them the heap. Either is left out if the program has no use for it. */
typedef struct {
    Rect area;
    GlobalPlace *globals; /* by slot; for the caller to free */
    int global_lines;
    int array_rows;
    double element_width;
} StorePanel;

/* It takes what it needs at the bottom of `room`, which may be nothing. */
StorePanel store_panel_plan(const RunScript *script, const Canvas *gauge, Rect room);
void store_panel_draw(const StorePanel *panel, const RunScript *script, const Canvas *canvas,
                      int step, GArray *spots);

/* The input, if the program reads any, and under it the output. */
typedef struct {
    Rect area;
    Rect input, output; /* the text's; empty if left out */
} StreamsPanel;

/* Likewise. */
StreamsPanel streams_panel_plan(const RunScript *script, const Canvas *gauge, Rect room);

/* Returns the middle of what the step read or printed. */
Point streams_panel_draw(const StreamsPanel *panel, const RunScript *script, const Canvas *canvas,
                         int step);
