/* Parse stories for tests. A fault on the way to one fails the test. */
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

/* Every text of a step's resting picture, one a line. The caller frees it. */
char *story_texts(Story *story, int step);
