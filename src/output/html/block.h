/* A page's data: deflated blocks, which the script unpacks only when it needs them. */
#pragma once

#include <glib.h>
#include <jansson.h>

typedef struct Blocks Blocks;

Blocks *blocks_new(void);
void blocks_free(Blocks *blocks);

/* Adds a line of JSON, which it releases, and any bytes after it. Returns the block's number. */
int blocks_add(Blocks *blocks, json_t *head, const void *bytes, size_t size);

/* An HTML element for each block. */
const char *blocks_markup(const Blocks *blocks);

/* A JSON string, whatever the bytes. NULL gives an empty one. */
json_t *json_text(const char *text);
