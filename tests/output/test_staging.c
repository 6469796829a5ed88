#include "support/files.h"
#include "support/sample_story.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static void stage(Staging *staging, const char *path)
{
    g_assert_true(staging_add_bytes(staging, path, "new", 3, NULL));
}

static void files_appear_only_on_commit(void)
{
    const char *old = scratch_write("old", "old");
    for (int commit = 0; commit < 2; commit++) {
        Staging *staging = staging_new();
        g_assert_true(staging_check(staging, old, NULL));
        stage(staging, old);
        stage(staging, scratch_file("fresh"));
        g_assert_cmpstr(text_in(old), ==, "old");
        g_assert_true(!commit || staging_commit(staging, NULL));
        staging_free(staging);
        g_assert_cmpstr(scratch_names(), ==, commit ? "fresh old" : "old");
        g_assert_cmpstr(text_in(old), ==, commit ? "new" : "old");
    }
}

static void refusals_name_their_cause(void)
{
    const char *input = scratch_write("input", "old");
    g_assert_cmpint(symlink("input", scratch_file("alias")), ==, 0);
    g_assert_cmpint(link(input, scratch_file("twin")), ==, 0);
    g_assert_cmpint(symlink("loop", scratch_file("loop")), ==, 0);
    g_assert_cmpint(g_chmod(scratch_write("locked", "old"), 0444), ==, 0);
    g_autoptr(Staging) staging = staging_new();
    staging_protect(staging, input);
    stage(staging, scratch_file("taken"));
    const char *cases[][2] = {
        {"input", "one of the inputs"}, {"alias", "one of the inputs"},
        {"twin", "one of the inputs"},  {"locked", "read-only"},
        {".", "it is a folder"},        {"none/out", "folder does not exist"},
        {"input/out", "directory"},     {"loop", "symbolic link"},
        {"./taken", "two outputs"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(staging_check(staging, scratch_file(cases[i][0]), &error));
        assert_contains(error->message, scratch_file(cases[i][0]));
        assert_contains(error->message, cases[i][1]);
    }
}

static void links_permissions_and_devices_stay(void)
{
    const char *private = scratch_write("private", "old");
    g_assert_cmpint(g_chmod(private, 0640), ==, 0);
    g_assert_cmpint(symlink("private", scratch_file("link")), ==, 0);
    g_assert_cmpint(symlink("later", scratch_file("dangling")), ==, 0);
    g_assert_cmpint(mkfifo(scratch_file("pipe"), 0600), ==, 0);
    FILE *pipe = fopen(scratch_file("pipe"), "r+");
    g_autoptr(Staging) staging = staging_new();
    stage(staging, scratch_file("link"));
    stage(staging, scratch_file("dangling"));
    stage(staging, scratch_file("pipe"));
    g_assert_true(staging_commit(staging, NULL));

    g_assert_cmpstr(scratch_names(), ==, "dangling later link pipe private");
    g_assert_cmpstr(text_in(private), ==, "new");
    g_assert_cmpstr(scratch_read("later"), ==, "new");
    g_assert_true(g_file_test(scratch_file("link"), G_FILE_TEST_IS_SYMLINK));
    struct stat status;
    g_assert_cmpint(stat(private, &status), ==, 0);
    g_assert_cmpint(status.st_mode & 0777, ==, 0640);
    char received[4];
    g_assert_cmpstr(fgets(received, sizeof received, pipe), ==, "new");
    fclose(pipe);
}

/* Every format must fail with `cause`, and leave only the file that was there. */
static void check_failure(const OutputSettings *settings, const char *cause)
{
    const char *names[] = {"old.mp4", "a.webm", "a.mov", "a.gif", "a.pdf", "%d.png", "%d.mp4"};
    Story *story = sample_story(sample_direction("light"));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Staging *staging = staging_new();
        g_autoptr(GError) error = NULL;
        const char *paths[] = {scratch_file(names[i]), NULL};
        g_assert_false(output_write(story, paths, settings, staging, &error));
        staging_free(staging);
        assert_contains(error->message, cause);
        g_assert_cmpstr(scratch_names(), ==, "old.mp4");
        g_assert_cmpstr(scratch_read("old.mp4"), ==, "old");
    }
}

static bool stop_halfway(double done, void *data G_GNUC_UNUSED)
{
    return done < 0.5;
}

static void a_stopped_run_leaves_nothing(void)
{
    scratch_write("old.mp4", "old");
    OutputSettings settings = sample_settings();
    settings.progress = stop_halfway;
    check_failure(&settings, "stopped");
}

static void running_out_of_room_leaves_nothing(void)
{
    /* The limit would also cut off this program's own log. */
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, 0);
        g_test_trap_assert_passed();
        return;
    }
    scratch_write("old.mp4", "old");
    signal(SIGXFSZ, SIG_IGN);
    g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &(struct rlimit){2000, 2000}), ==, 0);
    OutputSettings settings = sample_settings();
    check_failure(&settings, "File too large");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/staging/commit", files_appear_only_on_commit);
    g_test_add_func("/staging/refusals", refusals_name_their_cause);
    g_test_add_func("/staging/links", links_permissions_and_devices_stay);
    g_test_add_func("/staging/stopped", a_stopped_run_leaves_nothing);
    g_test_add_func("/staging/no-room", running_out_of_room_leaves_nothing);
    return g_test_run();
}
