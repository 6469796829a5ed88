/* Making and reading stories. A fault on the way to one fails the test. */
#pragma once

#include "parse/parse.h"
#include "scene/theme.h"
#include "story/parse/story.h"

typedef struct {
    const char *input;
    Method method;
    const char *theme; /* NULL for the light one */
    Size size;         /* zero for 16:9 */
    const char *title;
    ParseView view;
    Recovery recovery;
    bool translates; /* the actions are evaluated */
} Commission;

/* A story with all that it stands on. */
typedef struct {
    Analysis *analysis;
    Tokens *tokens;
    Trace *trace;
    Translation *translation;
    Theme *theme;
    Direction direction;
    Story *story;
} Telling;

/* The grammar must outlive the telling. */
Telling *telling_new(const Grammar *grammar, Commission commission);
void telling_free(Telling *telling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Telling, telling_free)

/* 16:9, 4:3, square and upright. */
enum { SHAPE_COUNT = 4 };
extern const Size FRAME_SHAPES[SHAPE_COUNT];

/* The built-in themes, round and round. */
const char *theme_in_turn(int turn);

/* The usual direction. Its theme is valid until the test ends. */
Direction direction_in(const char *theme);

/* Every text of a step's resting picture, one a line. The caller frees it. */
char *story_texts(Story *story, int step);

/* Whether these whole lines are among those texts. */
bool story_shows(Story *story, int step, const char *lines);

void assert_shows(Story *story, int step, const char *part_of_texts);

void assert_caption(Story *story, int step, const char *headline, const char *part_of_reason);

/* The story has just these steps. */
void assert_headlines(Story *story, const char *const *headlines, int count);

/* The first step with this headline; there must be one. */
int find_step(Story *story, const char *headline);
