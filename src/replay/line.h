/* What is left of one line of a log. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *at;
    const char *end;
} Line;

static inline size_t line_length(Line line)
{
    return (size_t)(line.end - line.at);
}

/* These three move past what they find, and otherwise leave the line as it is. */
bool line_take(Line *line, const char *words);
bool line_find(Line *line, const char *words);
bool line_take_number(Line *line, int *number);

/* Moves past the first `words`, and gives what stood before them. */
bool line_take_until(Line *line, const char *words, Line *before);

/* Shortens the line if it ends in `words`. */
bool line_drop_ending(Line *line, const char *words);

bool line_is(Line line, const char *words);

/* For the caller to free. */
char *line_copy(Line line);
