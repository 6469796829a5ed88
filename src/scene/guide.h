/* What a story offers a reader who explores it: outlines, questions, and what its shapes stand for.
 * All text is plain, and already in the theme's wording. */
#pragma once

#include "base/source.h"
#include "scene/scene.h"
#include "scene/story.h"

/* Consecutive steps that belong together. */
typedef struct {
    char *title;
    int depth; /* 0 for the outermost */
    StepRange steps;
} Section;

/* One way of grouping the steps. A step may be in no section. */
typedef struct {
    char *name;
    GArray *sections; /* of Section, each before those within it */
} Outline;

/* Asked before a step is shown. */
typedef struct {
    char *prompt;
    GPtrArray *choices; /* of strings */
    int answer;
} Question;

/* What a reader learns by pointing at a shape. It is the same at every step. */
typedef struct {
    char *title;
    char *detail;  /* lines of text, or NULL */
    int jump;      /* the step that choosing it goes to, or -1 */
    GArray *steps; /* of int: those that used it */
    GArray *marks; /* of Topic: they light up with it, and so do those that they mark */
    Span span;     /* its text in the guide's source; empty for none */
} Gloss;

/* A line of the token list. */
typedef struct {
    Topic topic;
    const char *kind;
    Span span;
} GuideToken;

/* A figure that may be far larger than a frame, to pan and zoom. */
typedef struct {
    char *name;
    Story *figure; /* its shapes have the topics of the story that gave it */
} Appendix;

/* Each returns NULL where the story has no such thing, and the caller frees the result. Arrays free
 * what they hold. */
GPtrArray *story_outlines(Story *story);
Question *story_question(Story *story, int step);
Gloss *story_gloss(Story *story, Topic topic);
GArray *story_tokens(Story *story);
GPtrArray *story_appendices(Story *story);

/* The text that spans refer to, or NULL. */
const Source *story_source(Story *story);

/* For hash tables whose keys point to a Topic; compare them with g_int64_equal(). */
guint topic_hash(gconstpointer topic);

/* For the kinds of story. Each takes over the strings that it is given. */
GPtrArray *outlines_new(void);
Outline *outlines_add(GPtrArray *outlines, char *name);
void outline_add(Outline *outline, char *title, int depth, StepRange steps);
Question *question_new(char *prompt);
Gloss *gloss_new(char *title);
void gloss_set_owner(Gloss *gloss, int owner); /* of all that it marks */
GPtrArray *appendices_new(void);
void appendices_add(GPtrArray *appendices, char *name, Story *figure);

void question_free(Question *question);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Question, question_free)
void gloss_free(Gloss *gloss);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gloss, gloss_free)

/* Any may be NULL. They are called one at a time. */
struct GuideClass {
    GPtrArray *(*outlines)(Story *story);
    Question *(*question)(Story *story, int step);
    Gloss *(*gloss)(Story *story, Topic topic);
    GArray *(*tokens)(Story *story);
    GPtrArray *(*appendices)(Story *story);
    const Source *(*source)(Story *story);
};
