/* A hidden folder for files that are not whole yet. It is locked while in use, so that one which a
 * killed run left behind can be told from that of a run under way. */
#pragma once

typedef struct Workshop Workshop;

/* Returns NULL and sets errno if no folder can be made in `parent`. */
Workshop *workshop_new(const char *parent);

/* Removes the folder and all that is in it. */
void workshop_free(Workshop *workshop);

/* A path in the folder that it has not given out before. */
char *workshop_next_path(Workshop *workshop);

/* Removes the user's workshops in `parent` that no run holds. */
void workshop_sweep(const char *parent);
