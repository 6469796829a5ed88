/* Writes a story to files. Every format plays any story. */
#pragma once

#include "base/staging.h"
#include "scene/story.h"

/* Called from any thread, one call at a time, with the share of the work that is done. Returning
 * false stops the run with an error. */
typedef bool (*ProgressFunc)(double done, void *data);

typedef struct {
    double scale; /* pixels to a unit of the story */
    int fps;
    bool every_frame;      /* numbered PNG files hold each frame, not each step */
    bool stills;           /* a deck holds pictures, not clips */
    ProgressFunc progress; /* or NULL */
    void *progress_data;
    int threads; /* the most to use; 0 for one a core */
} OutputSettings;

typedef enum {
    OUTPUT_UNKNOWN,
    OUTPUT_STILL,  /* one picture: the last step */
    OUTPUT_SLIDES, /* a picture or caption a step */
    OUTPUT_MOTION,
} OutputKind;

/* What a path asks for, by its extension and by whether it is numbered, as in step-%03d.png. */
OutputKind output_kind(const char *path, const OutputSettings *settings);

/* Without dots; NULL-terminated. The caller frees the array, but not the strings. */
const char **output_extensions(void);

/* Fails if one of the NULL-terminated `paths` could not be written: a test to make before long
 * work. It leaves nothing on the disk. */
bool output_check(const char *const *paths, Staging *staging, GError **error);

/* Writes the story to each of the NULL-terminated `paths`, sharing work between them. The files are
 * only staged: they appear when the caller commits `staging`. */
bool output_write(Story *story, const char *const *paths, const OutputSettings *settings,
                  Staging *staging, GError **error);
