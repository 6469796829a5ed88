/* `yacv grammars`: the shipped grammars. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Each with what it shows and a command that tries it. */
void catalogue_print(FILE *stream);
