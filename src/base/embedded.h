/* The files that are built into the program. Any thread may ask for them. */
#pragma once

#include <gio/gio.h>

/* A function that glib-compile-resources wrote. */
typedef GResource *(*Bundle)(void);

/* The file must be there. Its bytes are followed by a NUL. */
GBytes *embedded_file(Bundle bundle, const char *folder, const char *name);

/* The names in a folder, sorted. The caller frees them. */
GStrv embedded_names(Bundle bundle, const char *folder);
