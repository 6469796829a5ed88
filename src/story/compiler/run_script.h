/* What the story of a run tells: for each of its steps, as much of the machine as a picture can
 * hold. Its size depends on the steps that are shown, and not on the run. */
#pragma once

#include "story/compiler/stories.h"

typedef enum { PLACE_NONE, PLACE_STACK, PLACE_GLOBAL, PLACE_ELEMENT } PlaceKind;

typedef struct {
    PlaceKind kind;
    int32_t array; /* of an element */
    int32_t index;
} Place;

/* A value where it lies. Its id goes with it when it is moved. */
typedef struct {
    Word word;
    ShapeId id;
    DeclarationId variable; /* or NO_DECLARATION */
    AbstractId node;        /* that an operand is the value of; else NO_ABSTRACT */
} Held;

enum { STRIP_REACH = 24, MOST_FRAMES = 40, MOST_ARRAYS = 4 };

/* A row of values, of which those within STRIP_REACH of the focus are kept. */
typedef struct {
    int total;
    int focus;
    int first;
    Held *kept;
} Strip;

typedef struct {
    DeclarationId function; /* NO_DECLARATION for the routine that calls main */
    int32_t level;
    int born; /* the step that called it, or skipped to it */
    Address resume;
    Strip locals;
    Strip operands;
} FrameShot;

typedef struct {
    int32_t number;
    int born;
    DeclarationId variable; /* one that refers to it, or NO_DECLARATION */
    Strip elements;
} ArrayShot;

typedef enum { RUN_OPENING, RUN_INSTRUCTION, RUN_SKIP, RUN_ERROR } RunStepKind;

enum { MOST_TAKEN = 3 };

typedef struct {
    RunStepKind kind;
    Address done;     /* or the one that failed; else NO_ADDRESS */
    Address counter;  /* NO_ADDRESS after the end or an error */
    int64_t steps;    /* of the machine, by now */
    bool is_familiar; /* it has nothing new to read */

    /* What the instruction took from the stack, the lowest first; a call takes nothing. */
    Held taken[MOST_TAKEN];
    int taken_count;
    Held given;     /* what it wrote anywhere; its id is NO_SHAPE if nothing */
    ShapeId copied; /* what that is a copy of, or NO_SHAPE */

    GArray *frames; /* of FrameShot, from the top down */
    Strip globals;
    GArray *arrays; /* of ArrayShot: reachable ones, the latest used first */
    size_t consumed, printed;
} RunStep;

typedef struct {
    const Compilation *compilation;
    const Vm *finished; /* has all the input and output, and the error */
    GArray *steps;      /* of RunStep */
    bool is_abridged;
} RunScript;

void run_script_init(RunScript *script, const Compilation *compilation, const Vm *finished,
                     int most_steps);
void run_script_finish(RunScript *script);

static inline const RunStep *run_step(const RunScript *script, int step)
{
    return &g_array_index(script->steps, RunStep, step);
}

static inline const FrameShot *run_frame(const RunStep *step, guint from_top)
{
    return &g_array_index(step->frames, FrameShot, from_top);
}

/* One past the last that is kept. */
static inline int strip_end(const Strip *strip)
{
    return MIN(strip->focus + STRIP_REACH, strip->total);
}

static inline const Held *strip_at(const Strip *strip, int index)
{
    return &strip->kept[index - strip->first];
}

/* The first of `room` values, at most STRIP_REACH, that include the focus and seldom change. */
static inline int strip_page(const Strip *strip, int room)
{
    return MAX(MIN(strip->focus / room * room, strip->total - room), 0);
}
