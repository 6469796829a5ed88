/* Making and comparing strings. A const result is valid until the test ends. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* These take the text, and free it when the test ends. */
const char *keep(char *text);
const char *keep_string(GString *text);

const char *text_of(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* `piece`, `count` times over. The caller frees it. */
char *repeated(const char *piece, int count);

/* The first group of each match of the pattern, in which ^ and $ match at every line. Valid until
 * the test ends. */
GPtrArray *matches_of(const char *pattern, const char *text);

#define assert_contains(text, words) assert_has(text, words, true, __FILE__, __LINE__)
#define assert_lacks(text, words) assert_has(text, words, false, __FILE__, __LINE__)
void assert_has(const char *text, const char *words, bool wanted, const char *file, int line);
