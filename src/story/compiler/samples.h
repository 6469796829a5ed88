/* A few lines of what a stage of the compiler made. */
#pragma once

#include "story/compiler/stories.h"

typedef struct {
    int64_t amount;   /* of tokens, rules applied, nodes, names, instructions or steps */
    GPtrArray *lines; /* of strings */
} StageSample;

/* The stage must have ended well. The caller frees the lines. */
StageSample stage_sample(const Compilation *compilation, const Vm *vm, CompilerStage stage,
                         int most_lines);
