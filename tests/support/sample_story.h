/* A small story with every kind of mark and motion, and ways to write it. */
#pragma once

#include "output/output.h"
#include "scene/direction.h"
#include "support/commands.h"
#include "support/files.h"

enum { SAMPLE_LAST_STEP = 3, SAMPLE_FPS = 30, SAMPLE_WIDTH = 640, SAMPLE_HEIGHT = 360 };

/* With the usual direction. Each rest is longer than H.264's cycle of frame numbers. */
enum { SAMPLE_MOTION_FRAMES = 12, SAMPLE_REST_FRAMES = 21 };

/* Pixels of the background and of a box that never moves. */
enum { SAMPLE_EMPTY_X = 600, SAMPLE_EMPTY_Y = 340, SAMPLE_BOX_X = 40, SAMPLE_BOX_Y = 310 };
#define SAMPLE_BOX_COLOR 0xFFCC3366U

/* These are valid until the test ends. */
Direction *sample_direction(const char *theme);
Story *sample_story(const Direction *direction);

OutputSettings sample_settings(void);

/* Writes and commits a scratch file, and returns its path. */
const char *write_sample(Story *story, const char *name, OutputSettings settings);
