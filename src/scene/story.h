/* A story is all that an output sees: steps, each with a picture, a caption and a length. */
#pragma once

#include "base/diagnostic.h"
#include "scene/tween.h"

typedef struct Story Story;
typedef struct Theme Theme;

/* Step 0 is the opening picture and has no motion; later steps have the numbers that they show. */
typedef struct {
    int first, last; /* inclusive */
} StepRange;

/* In seconds. */
typedef struct {
    double motion;
    double rest;
} StepTime;

typedef struct {
    char *headline;
    char *reason;
} Caption;

void story_free(Story *story);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Story, story_free)

/* Any number of threads may call the functions below at once. */

Size story_size(const Story *story);

const Theme *story_theme(const Story *story);

/* The theme's background, opaque even where frames leave it out, for formats with no alpha. */
Color story_matte(const Story *story);

/* Warns of each of the theme's fonts that is not installed. */
void story_check_fonts(Story *story, Notes *notes);

/* What the story is about, for a file's metadata. */
const char *story_title(const Story *story);

/* The steps that were asked for. */
StepRange story_range(const Story *story);

StepTime story_time(Story *story, int step);

/* The length of the steps that were asked for, in seconds. */
double story_duration(Story *story);

/* Plain text, for notes, chapters and subtitles. */
Caption story_caption(Story *story, int step);
void caption_clear(Caption *caption);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Caption, caption_clear)

/* The motion from the step before into this one. The caller frees it. */
Tween *story_motion(Story *story, int step);

/* The same for half the work, given the motion or the still of the step before, which it frees. */
Tween *story_motion_after(Story *story, int step, Tween *before);

/* The step's resting picture alone, at any time. The caller frees it. */
Tween *story_still(Story *story, int step);
