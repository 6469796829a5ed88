/* Calls into libraries that can fail in ways which no GError carries. */
#pragma once

/* Names the library that this thread is about to call, or NULL after the call, so that a crash can
 * be laid at its door. */
void foreign_set_library(const char *name);

/* A signal handler may ask. */
const char *foreign_library(void);

/* Returns what a library's allocator gave. If that is NULL, ends the program as GLib's would. */
void *allocated(void *memory);
