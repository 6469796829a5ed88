/* What a shell offers for the word being typed. The scripts in share/ only pass it on. */
#pragma once

#include <stdio.h>

/* `words` follow the program's name and end with that word, which may be empty; NULL-terminated.
 * The first line is "files" if file names are wanted too, and else "words". Each other line is a
 * candidate that starts with the word, then a tab and what it means. */
void completion_print(FILE *stream, char **words);
