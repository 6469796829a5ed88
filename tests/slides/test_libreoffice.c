#include "slides/documents.h"
#include "support/files.h"

/* `second` may be NULL. */
static void convert(const char *format, const char *first, const char *second)
{
    g_autofree char *profile = g_filename_to_uri(scratch_file("profile"), NULL, NULL);
    run_program("soffice", text_of("-env:UserInstallation=%s", profile), "--headless",
                "--convert-to", format, first, second);
}

/* Each page must show its own step, though its clip's poster is the step before. */
static void assert_pages(const char *deck)
{
    run_program("pdftoppm", "-png", "-scale-to-x", text_of("%d", SAMPLE_WIDTH), "-scale-to-y",
                text_of("%d", SAMPLE_HEIGHT), text_of("%s.pdf", deck), deck);
    for (int step = 0; step <= SAMPLE_LAST_STEP; step++) {
        const char *wanted = scratch_file(text_of("step-%d.png", step));
        const char *shown = scratch_file(text_of("%s-%d.png", deck, step + 1));
        g_assert_cmpint(picture_distance(wanted, shown, 0), <, 48);
    }
    assert_lacks(scratch_names(), text_of("%s-%d.png", deck, SAMPLE_LAST_STEP + 2));
}

static void test_pages(void)
{
    Story *story = sample_story(sample_direction("light"));
    OutputSettings settings = sample_settings();
    write_sample(story, "step-%d.png", settings);
    write_sample(sample_story(sample_direction("transparent")), "clips.pptx", settings);
    settings.stills = true;
    write_sample(story, "stills.pptx", settings);
    convert("pdf", "clips.pptx", "stills.pptx");
    assert_pages("clips");
    assert_pages("stills");
}

static void test_understood(void)
{
    write_sample(odd_names_story(NULL), "odd.pptx", sample_settings());
    convert("odp", "odd.pptx", NULL);
    const char *file = scratch_write(
        "content.xml", output_of("unzip", "-p", scratch_file("odd.odp"), "content.xml"));
    g_assert_cmpstr(xpath(file, "count(//`page`)"), ==, "1");
    g_assert_cmpstr(xpath(file, "string(//`page`/`notes`//`p`)"), ==,
                    "Reduce by start_rule → " ODD_SYMBOLS);
    assert_contains(xpath(file, "string(//`page`/`frame`[last()]/`desc`)"), ODD_SYMBOLS);
    g_assert_cmpstr(xpath(file, "count(//`page`/`frame`/`plugin`)"), ==, "1");
    g_assert_cmpstr(xpath(file, "count(//`command`[@* = 'play'])"), ==, "1");
    g_assert_cmpstr(xpath(file, "count(//`par`[@* = 'ooo-entrance-appear'])"), ==, "1");
    g_assert_cmpstr(xpath(file, "count(//`par`[@* = 'on-click'])"), ==, "0");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/pptx-in-libreoffice/pages", test_pages);
    g_test_add_func("/pptx-in-libreoffice/understood", test_understood);
    return g_test_run();
}
