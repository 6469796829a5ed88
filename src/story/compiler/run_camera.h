/* Takes the shots of a run's script from a machine, and follows each value as it is moved. */
#pragma once

#include "story/compiler/run_script.h"

typedef struct RunCamera RunCamera;

RunCamera *run_camera_new(const Vm *vm);
void run_camera_free(RunCamera *camera);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunCamera, run_camera_free)

/* After steps that it did not see, every value and frame is new. */
void run_camera_cut(RunCamera *camera, int step);

Held run_camera_look(const RunCamera *camera, Place place);

/* Keeps the place in view. Unless `id` is NO_SHAPE, that value now lies there. */
void run_camera_follow(RunCamera *camera, Place place, ShapeId id, int step);

void run_camera_note_call(RunCamera *camera, int step);
void run_camera_note_array(RunCamera *camera, int32_t number, int step);

/* Fills in the frames, the globals and the arrays. */
void run_camera_shoot(const RunCamera *camera, RunStep *step);
void run_shots_clear(RunStep *step);
