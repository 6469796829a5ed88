#include "output/package.h"

#include "base/diagnostic.h"
#include "base/foreign.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>
#include <zip.h>

enum {
    /* Noon on 1 January 2000, which every time zone has. */
    DOS_DATE = (2000 - 1980) << 9 | 1 << 5 | 1,
    DOS_TIME = 12 << 11,
    COMPRESSION_LEVEL = 6,
};

struct Package {
    Render *render;
    const char *path;
    const char *temporary;
    zip_t *archive;

    /* libzip reads the parts only when it closes, so they lie end to end in this file. */
    char *spool_path;
    FILE *spool;
    zip_uint64_t spooled;
};

static bool fail_in_zip(const Package *package, zip_error_t *cause, GError **error)
{
    if (zip_error_system_type(cause) == ZIP_ET_SYS)
        return fail_to_write(error, package->path, zip_error_code_system(cause));
    g_autofree char *name = g_filename_display_name(package->path);
    return fail(error, "cannot write %s: %s", name, zip_error_strerror(cause));
}

static bool open_files(Package *package, GError **error)
{
    package->temporary = staging_add(package->render->staging, package->path, error);
    if (!package->temporary)
        return false;
    g_autofree char *spool_path = g_strconcat(package->temporary, "-XXXXXX", NULL);
    int descriptor = g_mkstemp(spool_path);
    if (descriptor < 0)
        return fail_to_write(error, package->path, errno);
    package->spool_path = g_steal_pointer(&spool_path);
    package->spool = allocated(fdopen(descriptor, "wb"));

    int code;
    package->archive = zip_open(package->temporary, ZIP_TRUNCATE, &code);
    if (package->archive)
        return true;
    zip_error_t cause;
    zip_error_init_with_code(&cause, code);
    fail_in_zip(package, &cause, error);
    zip_error_fini(&cause);
    return false;
}

Package *package_new(Render *render, const char *path, GError **error)
{
    g_autoptr(Package) package = g_new(Package, 1);
    *package = (Package){.render = render, .path = path};
    return open_files(package, error) ? g_steal_pointer(&package) : NULL;
}

void package_free(Package *package)
{
    if (!package)
        return;
    if (package->archive)
        zip_discard(package->archive);
    if (package->spool)
        fclose(package->spool);
    if (package->spool_path)
        g_unlink(package->spool_path);
    g_free(package->spool_path);
    g_free(package);
}

/* No part may be empty: libzip takes a length of 0 for the rest of the file. */
static bool add_part(Package *package, const char *name, const void *bytes, size_t size,
                     zip_int32_t method, GError **error)
{
    if (fwrite(bytes, 1, size, package->spool) != size || fflush(package->spool) != 0)
        return fail_to_write(error, package->path, errno);
    zip_t *archive = package->archive;
    zip_source_t *source =
        zip_source_file(archive, package->spool_path, package->spooled, (zip_int64_t)size);
    package->spooled += size;
    zip_int64_t added = source ? zip_file_add(archive, name, source, 0) : -1;
    if (added < 0)
        zip_source_free(source);
    zip_uint64_t index = (zip_uint64_t)added;
    bool done = added >= 0 &&
                zip_set_file_compression(archive, index, method, COMPRESSION_LEVEL) == 0 &&
                zip_file_set_dostime(archive, index, DOS_TIME, DOS_DATE, 0) == 0 &&
                zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_DOS, 0) == 0;
    return done || fail_in_zip(package, zip_get_error(archive), error);
}

bool package_add_text(Package *package, const char *name, const char *text, GError **error)
{
    return add_part(package, name, text, strlen(text), ZIP_CM_DEFLATE, error);
}

bool package_add_media(Package *package, const char *name, GBytes *bytes, GError **error)
{
    return add_part(package, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                    ZIP_CM_STORE, error);
}

typedef struct {
    Render *render;
    GError **error;
    bool stopped;
} Watch;

static int is_stopped(zip_t *archive G_GNUC_UNUSED, void *data)
{
    Watch *watch = data;
    watch->stopped = watch->stopped || !render_progress(watch->render, 0, watch->error);
    return watch->stopped;
}

bool package_finish(Package *package, GError **error)
{
    struct stat staged;
    if (stat(package->temporary, &staged) != 0)
        return fail_to_write(error, package->path, errno);
    Watch watch = {package->render, error, false};
    if (zip_register_cancel_callback_with_state(package->archive, is_stopped, NULL, &watch) != 0 ||
        zip_close(package->archive) != 0)
        return !watch.stopped && fail_in_zip(package, zip_get_error(package->archive), error);
    package->archive = NULL;

    /* libzip puts a new file in the staged one's place. Some file systems have no owners. */
    bool same_group = chown(package->temporary, staged.st_uid, staged.st_gid) == 0;
    chmod(package->temporary, staged.st_mode & (same_group ? 0777 : 0707));
    return !watch.stopped;
}
