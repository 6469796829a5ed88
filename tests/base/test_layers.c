/* A folder of src includes only itself and the folders listed before it in src/meson.build. */
#include "support/commands.h"
#include "support/files.h"

static int check_file(const char *path, GPtrArray *folders, guint own_place)
{
    GPtrArray *included = matches_of("^\\s*#\\s*include\\s*[\"<]([^/\">]+)/", text_in(path));
    for (guint i = 0; i < included->len; i++) {
        guint place = 0;
        if (g_str_equal(included->pdata[i], "..") ||
            (g_ptr_array_find_with_equal_func(folders, included->pdata[i], g_str_equal, &place) &&
             place > own_place))
            g_test_fail_printf("%s includes from %s", path, (char *)included->pdata[i]);
    }
    return (int)included->len;
}

static void test_include_order(void)
{
    GPtrArray *folders = matches_of("^subdir\\('(\\w+)'", project_text("src/meson.build"));
    int includes = 0;
    for (guint place = 0; place < folders->len; place++) {
        const char *folder = project_file(text_of("src/%s", (char *)folders->pdata[place]));
        GPtrArray *paths = matches_of("(.+)", output_of("find", folder, "-name", "*.[ch]"));
        for (guint i = 0; i < paths->len; i++)
            includes += check_file(paths->pdata[i], folders, place);
    }
    g_assert_cmpint(includes, >, 1000);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/layers/include-order", test_include_order);
    return g_test_run();
}
