/* Chromium must draw an SVG file as yacv draws the PNG. */
#include "slides/documents.h"
#include "support/files.h"

#include <unistd.h>

/* Chromium puts a baseline on a whole pixel. A glyph out of place or in another font gives more. */
enum { TOLERANCE = 28, WIDTH = 1920, HEIGHT = 1080 };

/* Takes the installed fonts' names out of the file, so that only the embedded ones can match. */
static void write_pair(Story *story, int number)
{
    OutputSettings settings = {.scale = 1, .fps = SAMPLE_FPS};
    write_sample(story, text_of("%d.png", number), settings);
    const char *name = text_of("%d.svg", number);
    GBytes *file = bytes_of(write_sample(story, name, settings));
    g_autoptr(GRegex) installed = g_regex_new(",'[^']*',[a-z-]+;", 0, 0, NULL);
    g_autofree char *text = g_regex_replace_literal(installed, g_bytes_get_data(file, NULL), -1, 0,
                                                    ",monospace;", 0, NULL);
    assert_contains(text, ",monospace;");
    scratch_write(name, text);
}

static void take_screenshot(const char *page, int height)
{
    run_program(CHROMIUM, "--hide-scrollbars", "--default-background-color=00000000",
                "--user-data-dir=profile", "--screenshot=shown.png",
                text_of("--window-size=%d,%d", WIDTH, height), page,
                geteuid() == 0 ? "--no-sandbox" : NULL);
}

static void test_like_png(void)
{
    Story *stories[] = {
        sample_story(sample_direction("transparent")),
        sample_story(sample_direction("dark")),
        odd_names_story("-> != ffi   1111 文法 e\u0301 שלום (עולם) مَرحبا x"),
    };
    int count = G_N_ELEMENTS(stories);
    g_autoptr(GString) page = g_string_new("<!DOCTYPE html><meta charset=utf-8><style>"
                                           "body{margin:0}img,svg{display:block}</style>");
    for (int i = 0; i < count; i++) {
        write_pair(stories[i], i);
        g_string_append_printf(page, "<img src=%d.svg>", i);
    }
    /* Pasted into the page, they share one style sheet and one set of ids. */
    for (int i = 0; i < count; i++)
        g_string_append(page, scratch_read(text_of("%d.svg", i)));
    take_screenshot(scratch_write("page.html", page->str), 2 * count * HEIGHT);

    for (int i = 0; i < 2 * count; i++) {
        const char *wanted = scratch_file(text_of("%d.png", i % count));
        g_assert_cmpint(picture_distance(wanted, scratch_file("shown.png"), i * HEIGHT), <=,
                        TOLERANCE);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/svg-in-chromium/like-png", test_like_png);
    return g_test_run();
}
