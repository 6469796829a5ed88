/* Numbers the topics that a page mentions, and collects what the story says of them. */
#pragma once

#include "output/html/block.h"
#include "scene/guide.h"

typedef struct Glossary Glossary;

Glossary *glossary_new(void);
void glossary_free(Glossary *glossary);

/* From 1, in the order of first mention; 0 for NO_TOPIC. */
int glossary_number(Glossary *glossary, Topic topic);

/* The glosses of all numbered topics and of those that they mark: Glosses in player/types.d.ts. */
json_t *glossary_json(Glossary *glossary, Story *story);
