/* The pictures of `yacv compile`: one stage, or a film through them all. */
#pragma once

#include "story/compiler/stories.h"
#include "story/parse/story.h"

/* All that it points to must outlive the story. */
typedef struct {
    const Compilation *compilation; /* with its events */
    const Vm *vm;                   /* after its run; NULL if the program did not run */
    ParseView parse_view;
    int most_steps; /* to show of a run, and of each stage in the film; 0 for the usual */
} CompilerShow;

/* The last stage that was reached, which is the one that failed if any did. */
Story *stage_story_new(CompilerShow show, const Direction *direction, GError **error);

Story *film_story_new(CompilerShow show, const Direction *direction, GError **error);
