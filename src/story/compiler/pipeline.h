/* The program beside a card for each stage, which fills with a sample of what the stage made. */
#pragma once

#include "story/compiler/stories.h"

/* Its steps. The ending is the summary, or the error of a stage before the run. */
enum {
    PIPELINE_OPENING,
    PIPELINE_FIRST_STAGE,
    PIPELINE_ENDING = PIPELINE_FIRST_STAGE + STAGE_COUNT,
};

/* `vm` is the machine after its run, or NULL. */
Story *pipeline_story_new(const Compilation *compilation, const Vm *vm, const Direction *direction);

/* The caller frees it. */
char *pipeline_stage_title(const Theme *theme, CompilerStage stage);
