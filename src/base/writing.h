/* Writing one file, and saying why that failed. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* Both set the error, from a reason or an errno value, and return false. */
bool refuse_to_write(GError **error, const char *path, const char *reason);
bool fail_to_write(GError **error, const char *path, int error_number);

/* The one true name of a file that need not exist yet. The caller frees it. */
char *resolve_output(const char *path, GError **error);

/* Writes in place, so it serves devices too. Returns an errno value, or 0. */
int write_file(const char *path, const void *bytes, size_t size);

/* Like tmpfile(), but heeds TMPDIR. Returns NULL and sets errno on a failure. */
FILE *open_nameless_file(void);
