/* Chromium must play the videos to their ends, from local files. */
#include "support/files.h"
#include "support/sample_story.h"

#include <gio/gio.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* What play.html logs for a file, or NULL. The caller frees it. */
static char *play(const char *path)
{
    g_autofree char *page = g_filename_to_uri(project_file("tests/output/play.html"), NULL, NULL);
    g_autofree char *video = g_filename_to_uri(path, NULL, NULL);
    g_autofree char *address = g_strconcat(page, "#", video, NULL);
    g_autofree char *profile = g_strconcat("--user-data-dir=", path, ".profile", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) browser = g_subprocess_new(
        G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, &error, "timeout", "60",
        CHROMIUM, "--allow-file-access-from-files", "--enable-logging=stderr", profile, address,
        geteuid() == 0 ? "--no-sandbox" : NULL, NULL);
    g_assert_no_error(error);

    g_autoptr(GDataInputStream) log =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(browser));
    char *result = NULL;
    /* The log ends when the last of the browser's processes does. */
    for (char *line; (line = g_data_input_stream_read_line(log, NULL, NULL, NULL)); g_free(line)) {
        const char *start = strstr(line, "result: ");
        if (start && !result) {
            result = g_strndup(start, strcspn(start, ";"));
            g_subprocess_send_signal(browser, SIGTERM);
        }
    }
    g_subprocess_wait(browser, NULL, NULL);
    return result;
}

static void videos_play_to_the_end(void)
{
    Story *story = sample_story(sample_direction("transparent"));
    const char *cases[][2] = {
        {"a.mp4", "result: 640x360 4.0 s box=true clear=false"},
        {"a.webm", "result: 640x360 4.0 s box=true clear=true"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *result = play(write_sample(story, cases[i][0], sample_settings()));
        g_assert_cmpstr(result, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/browser/videos", videos_play_to_the_end);
    return g_test_run();
}
