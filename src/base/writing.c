#include "base/writing.h"

#include "base/diagnostic.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>

enum { MAX_LINKS = 40 };

bool refuse_to_write(GError **error, const char *path, const char *reason)
{
    g_autofree char *name = g_filename_display_name(path);
    return fail(error, "cannot write %s: %s", name, reason);
}

bool fail_to_write(GError **error, const char *path, int error_number)
{
    return refuse_to_write(error, path,
                           error_number == ENOENT ? "its folder does not exist"
                                                  : g_strerror(error_number));
}

char *resolve_output(const char *path, GError **error)
{
    g_autofree char *current = g_strdup(path);
    for (int links = 0; links < MAX_LINKS; links++) {
        g_autofree char *folder = g_path_get_dirname(current);
        g_autofree char *real_folder = realpath(folder, NULL);
        if (!real_folder) {
            fail_to_write(error, path, errno);
            return NULL;
        }
        g_autofree char *link = g_file_read_link(current, NULL);
        if (!link) {
            g_autofree char *name = g_path_get_basename(current);
            return g_build_filename(real_folder, name, NULL);
        }
        g_free(current);
        current = g_build_filename(g_path_is_absolute(link) ? "" : real_folder, link, NULL);
    }
    fail_to_write(error, path, ELOOP);
    return NULL;
}

int write_file(const char *path, const void *bytes, size_t size)
{
    FILE *stream = fopen(path, "wb");
    if (!stream)
        return errno;
    int failure = size > 0 && fwrite(bytes, 1, size, stream) != size ? errno : 0;
    return fclose(stream) != 0 && !failure ? errno : failure;
}

FILE *open_nameless_file(void)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "yacv-XXXXXX", NULL);
    int descriptor = g_mkstemp(path);
    if (descriptor < 0)
        return NULL;
    g_unlink(path);
    return fdopen(descriptor, "w+b");
}
