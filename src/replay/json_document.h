/* Finds the traces in a file of JSON, and hands out their long lists one element at a time, so that
 * each has its position and a file that is cut short can be read as far as it goes. */
#pragma once

#include "base/diagnostic.h"
#include "replay/json_record.h"

/* The elements of an array that are yet to be read, or the lines that hold a step each. */
typedef struct {
    const Source *log;
    const char *at; /* NULL if there is no such list */
    const char *end;
    bool by_lines;
    bool is_cut;
} JsonList;

typedef struct {
    const Source *log;
    json_t *head;   /* every member but the lists */
    json_t *places; /* the offset of each member's value */
    JsonList tokens, steps;
} JsonDocument;

/* Number `wanted`, from 1, of the log's `count` traces. NULL without an error if there are fewer.
 */
JsonDocument *json_document_find(const Source *log, int wanted, int *count, GError **error);
void json_document_free(JsonDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonDocument, json_document_free)

Span json_document_place(const JsonDocument *document, const char *key);

/* Replaces what the record holds by the next element. False at the end, and on a fault. */
bool json_list_next(JsonList *list, Record *record, Span *place, GError **error);
