/* Reads the command line. */
#pragma once

#include "job/job.h"

typedef enum {
    WISH_RUN,
    WISH_HELP,
    WISH_VERSION,
    WISH_MANUAL,
    WISH_COMPLETION,
    WISH_GRAMMARS
} Wish;

typedef struct {
    Wish wish;
    Job *job; /* complete unless there is a job file, whose options it then overrides */

    /* The job file's path and its place on the line, or NULL. */
    Setting *job_file;

    Source *shipped; /* the grammar that `yacv grammars` is to print, or NULL for the list */
} Arguments;

/* Takes the words after the program's name, NULL-terminated. */
bool arguments_read(Arguments *arguments, char **words, GError **error);
void arguments_finish(Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_finish)

/* OPTION_COUNT if the word is no option. */
OptionId arguments_option_of(const char *word);
