/* The help and the manual page: one text, made from the tables of commands and options. */
#pragma once

#include <stdio.h>

typedef struct {
    const char *term;
    const char *text;
} HelpEntry;

/* The options that are about the program and not a job. The last entry is empty. */
extern const HelpEntry OWN_OPTIONS[];

void help_print_usage(FILE *stream);
void help_print(FILE *stream);
void help_print_manual(FILE *stream);
