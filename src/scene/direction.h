/* The user's choices of how any story is told. */
#pragma once

#include "scene/story.h"

/* A step's own caption or rest. */
typedef struct {
    int step;
    const char *headline; /* NULL keeps the story's */
    const char *reason;   /* NULL keeps the story's */
    double rest;          /* in seconds; negative keeps the story's */
} StepEdit;

/* Everything it points to must outlive the story. */
typedef struct {
    const Theme *theme;
    Size size;         /* its shorter side is FRAME_UNITS */
    const char *title; /* or NULL */
    StepRange steps;   /* `last` is INT_MAX for "to the end" */
    double speed;      /* divides the motion, and the rests that are not fixed */
    double hold;       /* a fixed rest in seconds; negative lets it grow with the caption */
    const StepEdit *edits;
    int edit_count;
} Direction;

/* The whole story at 16:9, at the theme's pace. */
Direction direction_defaults(const Theme *theme);
