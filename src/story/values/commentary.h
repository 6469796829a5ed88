/* The values in a parse's story: when each appears, where it comes from, and the steps that only
 * run an action. */
#pragma once

#include "story/narration.h"

typedef enum { SIDE_INHERITED, SIDE_RESULT, SIDE_COUNT } TagSide;

typedef enum { TAG_PLAIN, TAG_UNKNOWN, TAG_FAULT } TagKind;

/* A value as a node wears it, from one beat on. One that flies off leaves a new tag in its place,
 * so a tag keeps one shape for life. */
typedef struct {
    NodeId node;
    TagSide side;
    TagKind kind;
    const char *text;
    double ems; /* of the text */
    int beat;
    int earlier;     /* the tag that it replaces, or -1 */
    NodeId copied;   /* the node that has the same value and hands it on, or NO_NODE */
    int flies_into;  /* the tag that it helps to compute as it is replaced, or -1 */
    bool is_remnant; /* of one that flew off */
} Tag;

typedef struct {
    int latest[SIDE_COUNT]; /* tags, or -1 */
    float ems[SIDE_COUNT];  /* of the widest; 0 without one */
} NodeTags;

struct Commentary {
    Translation *translation; /* with its record; NULL for a log */
    GArray *tags;             /* of Tag, in the order of their beats */
    NodeTags *nodes;
    GStringChunk *texts;
    int *evaluations_before; /* for each beat, and one past the last */
    GPtrArray *actions;      /* for each rule, its code on one line, or NULL */
    bool shows_unknowns;
};

/* Gives the narration its commentary and its further beats, if there are values to show. */
void narration_add_values(Narration *narration, ValueView view);
void commentary_free(Commentary *commentary);

/* The tag that a node wears after a beat, or NULL. The commentary may be NULL. */
const Tag *commentary_tag(const Commentary *commentary, NodeId node, TagSide side, int beat);

/* The first evaluation of a beat, or NULL. Likewise. */
const Evaluation *commentary_evaluation(const Commentary *commentary, int beat);

bool commentary_is_fault(const Commentary *commentary, const Evaluation *evaluation);

/* A value in about `ems`, for the caller to free. */
char *short_value_text(const Canvas *gauge, Value value, double ems);
