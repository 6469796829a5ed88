#include "base/workshop.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdbool.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char TEMPLATE[] = ".yacv-partial-XXXXXX";
static const char PATTERN[] = ".yacv-partial-??????";

struct Workshop {
    char *path;
    DIR *folder; /* holds the lock */
    unsigned paths_given;
};

static DIR *open_folder(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (descriptor >= 0 && !folder)
        close(descriptor);
    return folder;
}

/* Returns whether there was a file to remove. */
static bool remove_files(DIR *folder)
{
    bool removed = false;
    rewinddir(folder);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        removed |= unlinkat(dirfd(folder), entry->d_name, 0) == 0;
    return removed;
}

/* Other threads may still be adding files, until the folder is gone. */
static void remove_folder(DIR *folder, const char *path)
{
    for (bool removed = true; rmdir(path) != 0 && removed;)
        removed = remove_files(folder);
}

Workshop *workshop_new(const char *parent)
{
    for (;;) {
        g_autofree char *path = g_build_filename(parent, TEMPLATE, NULL);
        if (!g_mkdtemp(path))
            return NULL;
        DIR *folder = open_folder(path);
        if (!folder && errno != ENOENT) {
            int cause = errno;
            rmdir(path);
            errno = cause;
            return NULL;
        }
        if (!folder)
            continue;
        /* Where this fails for want of locks, so does a sweep. One may have come before it. */
        flock(dirfd(folder), LOCK_EX);
        if (access(path, F_OK) == 0) {
            Workshop *workshop = g_new(Workshop, 1);
            *workshop = (Workshop){g_steal_pointer(&path), folder, 0};
            return workshop;
        }
        closedir(folder);
    }
}

void workshop_free(Workshop *workshop)
{
    remove_folder(workshop->folder, workshop->path);
    closedir(workshop->folder);
    g_free(workshop->path);
    g_free(workshop);
}

char *workshop_next_path(Workshop *workshop)
{
    return g_strdup_printf("%s/%u", workshop->path, workshop->paths_given++);
}

static void remove_if_deserted(const char *path)
{
    DIR *folder = open_folder(path);
    if (!folder)
        return;
    struct stat status;
    if (fstat(dirfd(folder), &status) == 0 && status.st_uid == geteuid() &&
        flock(dirfd(folder), LOCK_EX | LOCK_NB) == 0)
        remove_folder(folder, path);
    closedir(folder);
}

void workshop_sweep(const char *parent)
{
    g_autoptr(GDir) names = g_dir_open(parent, 0, NULL);
    for (const char *name = NULL; names && (name = g_dir_read_name(names));) {
        if (!g_pattern_match_simple(PATTERN, name))
            continue;
        g_autofree char *path = g_build_filename(parent, name, NULL);
        remove_if_deserted(path);
    }
}
