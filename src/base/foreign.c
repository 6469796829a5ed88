#include "base/foreign.h"

#include <glib.h>

static _Thread_local const char *volatile library;

void foreign_set_library(const char *name)
{
    library = name;
}

const char *foreign_library(void)
{
    return library;
}

void *allocated(void *memory)
{
    if (!memory)
        g_error("out of memory");
    return memory;
}
