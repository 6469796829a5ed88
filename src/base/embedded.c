#include "base/embedded.h"

#include "base/order.h"

#include <stdlib.h>

/* GLib registers all bundles at the first use of one, and gives NULL to a thread that asks
 * meanwhile. */
static GResource *resource_of(Bundle bundle)
{
    static GMutex lock;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    return bundle();
}

GBytes *embedded_file(Bundle bundle, const char *folder, const char *name)
{
    g_autofree char *path = g_strconcat(folder, "/", name, NULL);
    return g_resource_lookup_data(resource_of(bundle), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

GStrv embedded_names(Bundle bundle, const char *folder)
{
    GStrv names = g_resource_enumerate_children(resource_of(bundle), folder,
                                                G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    qsort(names, g_strv_length(names), sizeof *names, compare_strings);
    return names;
}
