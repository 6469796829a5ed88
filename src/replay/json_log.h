/* A trace in yacv's own JSON, whoever wrote it. */
#pragma once

#include "replay/json_document.h"
#include "replay/logbook.h"

/* What must be known before the grammar is read. Strings belong to the document. */
typedef struct {
    Method method; /* where none is named, the usual one for the parse's direction */
    bool names_method;
    bool has_our_states; /* as far as the head can tell */
    bool is_unplaced;
    Numbering numbering;
    uint64_t nth;
    const char *parser; /* these two may be NULL */
    const char *source;
} JsonHead;

bool json_log_read_head(const JsonDocument *document, JsonHead *head, GError **error);

/* Reports the tokens and the steps, and closes the logbook. Of CYK and recursive descent it reads
 * only the tokens. */
void json_log_read(const JsonDocument *document, const JsonHead *head, Logbook *book);
