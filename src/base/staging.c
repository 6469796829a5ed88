#include "base/staging.h"

#include "base/diagnostic.h"
#include "base/workshop.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char IS_INPUT[] = "it is one of the inputs";
static const char IS_OUTPUT[] = "two outputs have this name";

typedef struct {
    char *path;      /* as the user gave it */
    char *target;    /* with links followed; NULL for a device or pipe */
    char *temporary; /* in a workshop */
} StagedFile;

/* What a staging shares with its branches. */
typedef struct {
    GMutex lock;
    GPtrArray *members; /* of Staging */
    GArray *inputs;     /* of struct stat */
    GPtrArray *folders; /* that were made and hold no committed file, outermost first */
    GHashTable *swept;  /* a set of folders */
} Family;

struct Staging {
    Family *family;
    Staging *parent;       /* NULL for the root */
    GPtrArray *files;      /* of StagedFile */
    GHashTable *workshops; /* by the folder that each lies in */
    GHashTable *taken;     /* from a true name to the reason why it cannot be written */
};

static void staged_file_free(void *data)
{
    StagedFile *file = data;
    g_free(file->path);
    g_free(file->target);
    g_free(file->temporary);
    g_free(file);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StagedFile, staged_file_free)

static Staging *join_family(Family *family, Staging *parent)
{
    Staging *staging = g_new(Staging, 1);
    *staging = (Staging){
        .family = family,
        .parent = parent,
        .files = g_ptr_array_new_with_free_func(staged_file_free),
        .workshops =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)workshop_free),
        .taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&family->lock);
    g_ptr_array_add(family->members, staging);
    return staging;
}

Staging *staging_new(void)
{
    Family *family = g_new(Family, 1);
    *family = (Family){
        .members = g_ptr_array_new(),
        .inputs = g_array_new(FALSE, FALSE, sizeof(struct stat)),
        .folders = g_ptr_array_new_with_free_func(g_free),
        .swept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_mutex_init(&family->lock);
    return join_family(family, NULL);
}

Staging *staging_branch(Staging *parent)
{
    return join_family(parent->family, parent);
}

static void remove_folders(Family *family)
{
    for (guint i = family->folders->len; i-- > 0;)
        g_rmdir(family->folders->pdata[i]);
    g_ptr_array_set_size(family->folders, 0);
}

void staging_abandon(Staging *staging)
{
    Family *family = staging->family;
    g_mutex_lock(&family->lock);
    for (guint i = 0; i < family->members->len; i++)
        g_hash_table_remove_all(((Staging *)family->members->pdata[i])->workshops);
    remove_folders(family);
}

void staging_discard(Staging *staging)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&staging->family->lock);
    g_ptr_array_set_size(staging->files, 0);
    g_hash_table_remove_all(staging->workshops);
    if (!staging->parent)
        remove_folders(staging->family);
}

static void family_free(Family *family)
{
    g_hash_table_unref(family->swept);
    g_ptr_array_unref(family->folders);
    g_array_unref(family->inputs);
    g_ptr_array_unref(family->members);
    g_mutex_clear(&family->lock);
    g_free(family);
}

void staging_free(Staging *staging)
{
    if (!staging)
        return;
    staging_discard(staging);
    g_mutex_lock(&staging->family->lock);
    g_ptr_array_remove_fast(staging->family->members, staging);
    g_mutex_unlock(&staging->family->lock);
    if (!staging->parent)
        family_free(staging->family);
    g_hash_table_unref(staging->taken);
    g_hash_table_unref(staging->workshops);
    g_ptr_array_unref(staging->files);
    g_free(staging);
}

static bool may_replace(const Staging *staging, const char *path, const struct stat *status,
                        GError **error)
{
    if (S_ISDIR(status->st_mode))
        return refuse_to_write(error, path, "it is a folder");
    for (guint i = 0; i < staging->family->inputs->len; i++) {
        const struct stat *input = &g_array_index(staging->family->inputs, struct stat, i);
        if (input->st_dev == status->st_dev && input->st_ino == status->st_ino)
            return refuse_to_write(error, path, IS_INPUT);
    }
    /* Renaming would replace a read-only file, since it asks only the folder's permission. */
    if (!(status->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
        return refuse_to_write(error, path, "it is read-only");
    return access(path, W_OK) == 0 || fail_to_write(error, path, errno);
}

void staging_protect(Staging *staging, const char *input_path)
{
    struct stat status;
    if (stat(input_path, &status) == 0 && S_ISREG(status.st_mode))
        g_array_append_val(staging->family->inputs, status);
    char *name = resolve_output(input_path, NULL);
    if (name)
        g_hash_table_insert(staging->taken, name, (char *)IS_INPUT);
}

bool staging_make_folders(Staging *staging, const char *path, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&staging->family->lock);
    for (const char *end = strchr(path + 1, '/'); end; end = strchr(end + 1, '/')) {
        g_autofree char *folder = g_strndup(path, (gsize)(end - path));
        if (g_file_test(folder, G_FILE_TEST_EXISTS))
            continue;
        if (g_mkdir(folder, 0777) == 0)
            g_ptr_array_add(staging->family->folders, g_steal_pointer(&folder));
        else if (errno != EEXIST) /* another run may have made it meanwhile */
            return fail_to_write(error, path, errno);
    }
    return true;
}

/* Returns NULL and sets errno on a failure. */
static Workshop *workshop_in(Staging *staging, const char *folder)
{
    Workshop *workshop = g_hash_table_lookup(staging->workshops, folder);
    if (workshop)
        return workshop;
    if (g_hash_table_add(staging->family->swept, g_strdup(folder)))
        workshop_sweep(folder);
    workshop = workshop_new(folder);
    if (workshop)
        g_hash_table_insert(staging->workshops, g_strdup(folder), workshop);
    return workshop;
}

static bool create_temporary(Staging *staging, StagedFile *file, const struct stat *replaced,
                             GError **error)
{
    g_autofree char *folder =
        file->target ? g_path_get_dirname(file->target) : g_strdup(g_get_tmp_dir());
    Workshop *workshop = workshop_in(staging, folder);
    if (!workshop)
        return fail_to_write(error, file->path, errno);
    file->temporary = workshop_next_path(workshop);
    int descriptor =
        open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaced ? 0600 : 0666);
    if (descriptor < 0)
        return fail_to_write(error, file->path, errno);
    if (file->target && replaced) {
        /* Where the group cannot be kept, its rights must not pass to another. */
        bool same_group = fchown(descriptor, replaced->st_uid, replaced->st_gid) == 0 ||
                          fchown(descriptor, (uid_t)-1, replaced->st_gid) == 0;
        fchmod(descriptor, (replaced->st_mode & (same_group ? 0777 : 0707)) | S_IWUSR);
    }
    close(descriptor);
    return true;
}

static bool is_free(const Staging *staging, const StagedFile *file, GError **error)
{
    for (; staging && file->target; staging = staging->parent) {
        const char *reason = g_hash_table_lookup(staging->taken, file->target);
        if (reason)
            return refuse_to_write(error, file->path, reason);
    }
    return true;
}

static StagedFile *staged_file_new(Staging *staging, const char *path, GError **error)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && errno != ENOENT) {
        fail_to_write(error, path, errno);
        return NULL;
    }
    if (exists && !may_replace(staging, path, &status, error))
        return NULL;

    g_autoptr(StagedFile) file = g_new0(StagedFile, 1);
    file->path = g_strdup(path);
    if (!exists || S_ISREG(status.st_mode)) {
        file->target = resolve_output(path, error);
        if (!file->target || !is_free(staging, file, error))
            return NULL;
    }
    return create_temporary(staging, file, exists ? &status : NULL, error) ? g_steal_pointer(&file)
                                                                           : NULL;
}

bool staging_check(Staging *staging, const char *path, GError **error)
{
    g_autoptr(Staging) trial = staging_branch(staging);
    return staging_add(trial, path, error) != NULL;
}

const char *staging_add(Staging *staging, const char *path, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&staging->family->lock);
    StagedFile *file = staged_file_new(staging, path, error);
    if (!file)
        return NULL;
    g_ptr_array_add(staging->files, file);
    if (file->target)
        g_hash_table_insert(staging->taken, g_strdup(file->target), (char *)IS_OUTPUT);
    return file->temporary;
}

bool staging_add_bytes(Staging *staging, const char *path, const void *bytes, size_t size,
                       GError **error)
{
    const char *temporary = staging_add(staging, path, error);
    if (!temporary)
        return false;
    int failure = write_file(temporary, bytes, size);
    return !failure || fail_to_write(error, path, failure);
}

static bool send_to_device(const StagedFile *file, GError **error)
{
    g_autoptr(GMappedFile) content = g_mapped_file_new(file->temporary, FALSE, error);
    if (!content)
        return false;
    int failure = write_file(file->path, g_mapped_file_get_contents(content),
                             g_mapped_file_get_length(content));
    return !failure || fail_to_write(error, file->path, failure);
}

static void keep_folders_of(Family *family, const char *path)
{
    for (guint i = family->folders->len; i-- > 0;) {
        const char *folder = family->folders->pdata[i];
        if (g_str_has_prefix(path, folder) && path[strlen(folder)] == '/')
            g_ptr_array_remove_index(family->folders, i);
    }
}

/* Under the lock, so that an interruption cannot part the files. */
static bool put_in_place(Staging *staging, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&staging->family->lock);
    for (guint i = 0; i < staging->files->len; i++) {
        if (!is_free(staging->parent, staging->files->pdata[i], error))
            return false;
    }
    for (guint i = 0; i < staging->files->len; i++) {
        const StagedFile *file = staging->files->pdata[i];
        if (!file->target)
            continue;
        if (g_rename(file->temporary, file->target) != 0)
            return fail_to_write(error, file->path, errno);
        keep_folders_of(staging->family, file->path);
        if (staging->parent)
            g_hash_table_insert(staging->parent->taken, g_strdup(file->target), (char *)IS_OUTPUT);
    }
    return true;
}

bool staging_commit(Staging *staging, GError **error)
{
    /* Devices go first: they can be full or closed, while a rename hardly ever fails. */
    bool done = true;
    for (guint i = 0; done && i < staging->files->len; i++) {
        const StagedFile *file = staging->files->pdata[i];
        done = file->target || send_to_device(file, error);
    }
    done = done && put_in_place(staging, error);
    staging_discard(staging);
    return done;
}
