/* A running program's input and output. Both are kept, so that a run can be told and repeated. */
#pragma once

#include "student/types.h"

#include <stdio.h>

typedef struct {
    GString *input; /* what was given, and what has come from `from` so far */
    size_t consumed;
    FILE *from; /* read only as far as the program asks; or NULL */
    GString *output;
    size_t echoed;
    FILE *echo; /* gets the output as it comes; or NULL */
} Streams;

void streams_init(Streams *streams, const char *given, FILE *from, FILE *echo);
void streams_finish(Streams *streams);

/* Both return NULL, or what went wrong for the caller to free. */
char *streams_read(Streams *streams, DataType type, Word *word);
char *streams_write(Streams *streams, const char *bytes, size_t length);

/* Writes a value as `print` does. */
char *streams_print(Streams *streams, Word word);

void streams_flush(Streams *streams);
