/* PNG, PDF and subtitle files, and the names of outputs. */
#include "output/numbered.h"
#include "paint/raster.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/sample_story.h"

#include <string.h>

static void only_a_place_for_a_number_is_replaced(void)
{
    const char *cases[][2] = {
        {"step-%03d.png", "step-007.png"},
        {"%d.png", "7.png"},
        {"a%2d_b.png", "a07_b.png"},
        {"%s%n-%d.png", "%s%n-7.png"},
        {"100%done.png", "100%done.png"},
        {"my%20deck.png", "my%20deck.png"},
        {"%d/a.png", "%d/a.png"},
        {"%999999999d.png", "%999999999d.png"},
        {"a%", "a%"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = numbered_path(cases[i][0], 7);
        g_assert_cmpstr(path, ==, cases[i][1]);
    }
    OutputSettings settings = {0};
    g_assert_cmpint(output_kind("A.PNG", &settings), ==, OUTPUT_STILL);
    g_assert_cmpint(output_kind("%d.png", &settings), ==, OUTPUT_SLIDES);
    g_assert_cmpint(output_kind("a.png/b", &settings), ==, OUTPUT_UNKNOWN);
    g_autoptr(Staging) staging = staging_new();
    g_assert_false(output_check((const char *[]){scratch_file("%d.srt"), NULL}, staging, NULL));
    const char *twice[] = {scratch_file("a.mp4"), scratch_file("./a.mp4"), NULL};
    g_assert_false(output_check(twice, staging, NULL));
    g_assert_cmpstr(scratch_names(), ==, "");
}

static void check_png(const char *path, Story *story, int step, double time)
{
    g_autoptr(Raster) raster =
        raster_new((RasterFormat){SAMPLE_WIDTH, SAMPLE_HEIGHT, .scale = sample_settings().scale});
    g_autoptr(Tween) tween = story_motion(story, step);
    raster_draw(raster, tween_frame(tween, time));
    cairo_surface_t *read = cairo_image_surface_create_from_png(path);
    g_assert_cmpint(cairo_image_surface_get_width(read), ==, SAMPLE_WIDTH);
    g_assert_cmpint(cairo_image_surface_get_height(read), ==, SAMPLE_HEIGHT);
    g_assert_cmpint(memcmp(cairo_image_surface_get_data(read), raster->pixels,
                           SAMPLE_WIDTH * SAMPLE_HEIGHT * 4),
                    ==, 0);
    cairo_surface_destroy(read);
}

static void pngs_hold_their_steps(void)
{
    const char *themes[] = {"dark", "transparent"};
    for (size_t i = 0; i < G_N_ELEMENTS(themes); i++) {
        Direction *direction = sample_direction(themes[i]);
        direction->steps = (StepRange){1, 2};
        Story *story = sample_story(direction);
        check_png(write_sample(story, "last.png", sample_settings()), story, 2, 1);
        write_sample(story, "step-%03d.png", sample_settings());
        g_assert_cmpstr(scratch_names(), ==, "last.png step-001.png step-002.png");
        check_png(scratch_file("step-001.png"), story, 1, 1);
    }
}

static void every_frame_gets_a_png(void)
{
    Direction *direction = sample_direction("light");
    direction->steps = (StepRange){3, 3};
    Story *story = sample_story(direction);
    OutputSettings settings = sample_settings();
    settings.every_frame = true;
    write_sample(story, "%02d.png", settings);
    g_assert_true(g_str_has_suffix(scratch_names(), "31.png 32.png"));
    check_png(scratch_file("00.png"), story, 2, 1);
    check_png(scratch_file("09.png"), story, 3, 0.75);
    check_png(scratch_file("32.png"), story, 3, 1);
}

static void a_pdf_has_text_labels_and_an_outline(void)
{
    Direction *direction = sample_direction("light");
    direction->steps.first = 2;
    const char *path = write_sample(sample_story(direction), "a.pdf", sample_settings());
    const char *facts = output_of("pdfinfo", "-isodates", path);
    g_assert_true(g_regex_match_simple(
        "Title: +A sample\n.*CreationDate: +2000-.*Pages: +2\n.*Page size: +960 x 540 ", facts,
        G_REGEX_DOTALL, 0));
    g_assert_true(g_str_has_prefix(output_of("pdftotext", "-f", "2", path, "-"),
                                   "Headline 3\nA long reason → that fades away"));
    assert_lacks(output_of("pdfimages", "-list", path), " image ");

    const char *json = scratch_write("a.json", output_of("qpdf", "--json", path));
    g_assert_cmpstr(output_of("jq", "-c", "[.pages[] | .label[\"/St\"], .outlines[].title]", json),
                    ==, "[2,\"Headline 2\",3,\"Headline 3\"]\n");

    const char *again = write_sample(sample_story(direction), "b.pdf", sample_settings());
    g_assert_true(g_bytes_equal(bytes_of(path), bytes_of(again)));
    write_sample(sample_story(direction), "%d.pdf", sample_settings());
    g_assert_cmpstr(scratch_names(), ==, "2.pdf 3.pdf a.json a.pdf b.pdf");
}

static const char *subtitles_of(Story *story, const char *name)
{
    return text_in(write_sample(story, name, sample_settings()));
}

static void cues_follow_the_steps(void)
{
    Direction *direction = sample_direction("light");
    direction->steps = (StepRange){0, 1};
    direction->edits = (StepEdit[]){{0, "a\n\nb", "", 3600}, {1, "<b>&lt; -->", "{\\an8} < x", -1}};
    direction->edit_count = 2;
    Story *story = sample_story(direction);
    g_assert_cmpstr(subtitles_of(story, "a.vtt"), ==,
                    "WEBVTT\n\n1\n00:00:00.000 --> 01:00:00.000\na  b\n\n"
                    "2\n01:00:00.000 --> 01:00:01.100\n"
                    "&lt;b&gt;&amp;lt; --&gt;\n{\\an8} &lt; x\n\n");
    g_assert_cmpstr(subtitles_of(story, "a.srt"), ==,
                    "1\n00:00:00,000 --> 01:00:00,000\na  b\n\n"
                    "2\n01:00:00,000 --> 01:00:01,100\n"
                    "<\u2060b>&\u2060lt; -\u2060->\n{\u2060\\\u2060an8} < x\n\n");
}

/* What a player would show, with no markup, backslashes or characters of no width. */
static char *shown_text(const char *text)
{
    g_autoptr(GRegex) unseen = g_regex_new("[\\\\\u2060]", 0, 0, NULL);
    return g_regex_replace_literal(unseen, text, -1, 0, "", 0, NULL);
}

static void odd_names_stay_text(void)
{
    g_autoptr(Grammar) grammar = grammar_from_file(project_file("tests/cases/odd-names.y"));
    g_autoptr(GString) symbols = g_string_new("symbols");
    for (int i = 0; i < grammar->symbol_count; i++)
        g_string_append_printf(symbols, " %s", grammar->symbols[i].label);
    Direction *direction = sample_direction("light");
    direction->edits = &(StepEdit){1, symbols->str, NULL, -1};
    direction->edit_count = 1;
    g_autofree char *wanted = shown_text(symbols->str);
    const char *names[] = {"a.srt", "a.vtt"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *path = write_sample(sample_story(direction), names[i], sample_settings());
        g_autofree char *shown = shown_text(
            output_of("ffmpeg", "-nostdin", "-v", "warning", "-i", path, "-f", "ass", "-"));
        assert_contains(shown, wanted);
    }
}

static void a_title_from_a_latin1_name_is_written(void)
{
    Direction *direction = sample_direction("light");
    direction->title = "caf\xE9.y";
    const char *path = write_sample(sample_story(direction), "a.pdf", sample_settings());
    assert_contains(output_of("pdfinfo", path), "caf\uFFFD.y");
}

static void a_huge_png_is_refused(void)
{
    const char *paths[] = {scratch_file("a.png"), NULL};
    g_autoptr(Staging) staging = staging_new();
    g_autoptr(GError) error = NULL;
    g_assert_false(output_write(sample_story(sample_direction("light")), paths,
                                &(OutputSettings){.scale = 30}, staging, &error));
    assert_contains(error->message, "57600×32400 pixels is past the limit");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/names/numbers", only_a_place_for_a_number_is_replaced);
    g_test_add_func("/png/steps", pngs_hold_their_steps);
    g_test_add_func("/png/frames", every_frame_gets_a_png);
    g_test_add_func("/pdf/pages", a_pdf_has_text_labels_and_an_outline);
    g_test_add_func("/subtitles/cues", cues_follow_the_steps);
    g_test_add_func("/subtitles/odd-names", odd_names_stay_text);
    g_test_add_func("/stills/latin1-title", a_title_from_a_latin1_name_is_written);
    g_test_add_func("/stills/huge", a_huge_png_is_refused);
    return g_test_run();
}
