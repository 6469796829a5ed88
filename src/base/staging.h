/* Output files, written under temporary names and put in place together. A run that fails or is
 * stopped leaves no partial file and spoils no existing one. */
#pragma once

#include "base/writing.h"

/* Any number of threads may stage files at once. */
typedef struct Staging Staging;

Staging *staging_new(void);

/* For files that are committed on their own. It refuses what `parent` refuses, and a commit passes
 * its names on to the parent. It must be freed before the parent. */
Staging *staging_branch(Staging *parent);

/* For a thread that is about to end the program: removes what the staging and all its branches have
 * not committed, and holds up for ever the threads that use them. */
void staging_abandon(Staging *staging);

/* Removes the files and folders that were not committed. A branch leaves the folders, which
 * other branches may use, to the root. */
void staging_discard(Staging *staging);

/* Also discards. */
void staging_free(Staging *staging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Staging, staging_free)

/* From now on, refuses any output that is this file, under whatever name, or would become it. */
void staging_protect(Staging *staging, const char *input_path);

/* Creates the folders that `path` is to lie in. */
bool staging_make_folders(Staging *staging, const char *path, GError **error);

/* Fails as staging_add() would, but leaves nothing on the disk: a test to make before long work. */
bool staging_check(Staging *staging, const char *path, GError **error);

/* The path of a new, empty file that will become `path`; valid until the commit. A symbolic
 * link is followed, a replaced file keeps its permissions, and a device or pipe is written to, not
 * replaced. Fails if `path` cannot be written, is an input, or was staged or committed before. */
const char *staging_add(Staging *staging, const char *path, GError **error);

bool staging_add_bytes(Staging *staging, const char *path, const void *bytes, size_t size,
                       GError **error);

bool staging_commit(Staging *staging, GError **error);
