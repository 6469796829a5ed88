/* The motion from one scene to the next. Shapes are matched by id: kept ones move, new ones enter
 * and old ones leave, each in its own part of the step. */
#pragma once

#include "scene/scene.h"

/* One shape's part in the motion. */
typedef struct {
    const Shape *before; /* NULL if it enters */
    const Shape *after;  /* NULL if it leaves */
    const Shape *origin; /* what an entering shape sets out from, or NULL */
    const Exit *exit;    /* how a leaving shape goes, or NULL */
    bool still;
} Track;

typedef struct Tween Tween;

/* Takes over both scenes. With no `from`, every frame is `to` at rest. */
Tween *tween_new(Scene *from, Scene *to);
void tween_free(Tween *tween);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tween, tween_free)

/* The motion from where `tween` ends on to `next`. Takes over both; the shapes that it ended on
 * keep their addresses. */
Tween *tween_continue(Tween *tween, Scene *next);

/* Back to front, for a player that moves them itself: output/player/tween.js. */
const Track *tween_tracks(const Tween *tween, int *count);

/* The frame at `time`, from 0 to 1; its marks are valid until the next call, and their texts until
 * the tween is freed. Every frame of one tween has the same shapes at the same indices, some of
 * them invisible, so that a painter can compare them. Time 0 draws what `from` draws at rest, and
 * time 1 what `to` does. */
Frame tween_frame(Tween *tween, double time);
