#include "support/files.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SCRATCH_ROOT[] = "YACV_TEST_SCRATCH";
enum { OPEN_FOLDERS = 16 };

const char *project_file(const char *relative_path)
{
    return g_test_get_filename(G_TEST_DIST, relative_path, NULL);
}

const char *scratch_file(const char *name)
{
    g_autofree char *test = g_strdelimit(g_strdup(g_test_get_path()), "/", '_');
    g_autofree char *folder = g_build_filename(g_getenv(SCRATCH_ROOT), test, NULL);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    return keep(g_build_filename(folder, name, NULL));
}

const char *scratch_write(const char *name, const char *text)
{
    const char *path = scratch_file(name);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    return path;
}

GBytes *bytes_of(const char *path)
{
    char *content = NULL;
    size_t size = 0;
    g_autoptr(GError) error = NULL;
    g_file_get_contents(path, &content, &size, &error);
    g_assert_no_error(error);
    GBytes *bytes = g_bytes_new_take(content, size);
    g_test_queue_destroy((GDestroyNotify)g_bytes_unref, bytes);
    return bytes;
}

const char *text_in(const char *path)
{
    return g_bytes_get_data(bytes_of(path), NULL);
}

const char *project_text(const char *relative_path)
{
    return text_in(project_file(relative_path));
}

const char *scratch_read(const char *name)
{
    return text_in(scratch_file(name));
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

const char *scratch_names(void)
{
    g_autoptr(GDir) folder = g_dir_open(scratch_file(""), 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return keep(g_strjoinv(" ", (char **)names->pdata));
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    return remove(path);
}

static void remove_scratch(void)
{
    nftw(g_getenv(SCRATCH_ROOT), remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

/* G_TEST_OPTION_ISOLATE_DIRS would do this, but it leaks, and LeakSanitizer cannot tell that leak
 * from ours without a much slower unwinder. */
void test_init(int *argc, char ***argv)
{
    g_autofree char *root = g_dir_make_tmp("yacv-test-XXXXXX", NULL);
    g_assert_nonnull(root);
    g_setenv(SCRATCH_ROOT, root, TRUE);
    g_assert_cmpint(atexit(remove_scratch), ==, 0);

    const char *homes[] = {"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"};
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++)
        g_setenv(homes[i], root, TRUE);
    g_test_init(argc, argv, NULL);
}
