/* What the shapes of stories stand for. */
#pragma once

#include "scene/scene.h"

/* After each, the numbers that tell one from another. */
typedef enum {
    TOPIC_TOKEN = 1, /* token */
    TOPIC_NODE,      /* node */
    TOPIC_ENTRY,     /* stack entry */
    TOPIC_RULE,      /* rule */
    TOPIC_STATE,     /* state */
    TOPIC_CELL,      /* row, column's symbol */
    TOPIC_OWN,       /* the first of those that one kind of story defines for itself */
} TopicKind;

enum { TOPIC_BITS = 26, TOPIC_MASK = (1 << TOPIC_BITS) - 1 };

/* A negative number stands for no such thing, and so gives no topic. */
static inline Topic topic_of(int kind, int first, int second)
{
    if (first < 0 || second < 0)
        return NO_TOPIC;
    return (Topic)kind << 2 * TOPIC_BITS | (Topic)first << TOPIC_BITS | (Topic)second;
}

static inline int topic_kind(Topic topic)
{
    return (int)(topic_owned(topic, 0) >> 2 * TOPIC_BITS);
}

static inline int topic_first(Topic topic)
{
    return (int)(topic >> TOPIC_BITS & TOPIC_MASK);
}

static inline int topic_second(Topic topic)
{
    return (int)(topic & TOPIC_MASK);
}
