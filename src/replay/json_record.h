/* One token or step of a trace. A log has millions of these small objects, and Jansson would build
 * a hash table for each, so their members are split here and kept in a row. */
#pragma once

#include "replay/line.h"

#include <glib.h>
#include <jansson.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum { RECORD_MEMBERS = 16 };

typedef struct {
    json_t *whole; /* in place of the members, if Jansson read it; may be any value */
    int count;
    struct {
        Line key;
        json_t *value;
    } members[RECORD_MEMBERS];
} Record;

/* Takes a valid object with few members and no escapes in its keys from the start of the text, into
 * an empty record. Anything else, faults included, is left for Jansson. */
bool record_split(Record *record, Line *text);

void record_clear(Record *record);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Record, record_clear)

/* Of those that were split off; NULL if there is none. */
static inline const json_t *record_member(const Record *record, Line key)
{
    for (int i = 0; i < record->count; i++) {
        Line name = record->members[i].key;
        if (line_length(name) == line_length(key) && memcmp(name.at, key.at, line_length(key)) == 0)
            return record->members[i].value;
    }
    return NULL;
}

/* NULL if there is no such member. */
static inline const json_t *record_get(const Record *record, const char *key)
{
    return record->whole ? json_object_get(record->whole, key)
                         : record_member(record, (Line){key, key + strlen(key)});
}
