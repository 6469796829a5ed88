#include "slides/documents.h"
#include "support/files.h"

static void test_last_step(void)
{
    const char *file =
        write_sample(sample_story(sample_direction("light")), "a.svg", sample_settings());
    g_assert_cmpstr(xpath(file, "concat(/*/@width, ' ', /*/@height, ', ', /*/@viewBox)"), ==,
                    "640 360, 0 0 1920 1080");
    g_assert_cmpstr(xpath(file, "string(//`title`)"), ==, "A sample");
    g_assert_true(
        g_str_has_prefix(xpath(file, "string(//`desc`)"), "Headline 3 — A long reason →"));
    g_assert_cmpstr(xpath(file, "string(//`text`)"), ==, "Headline 3");
    g_assert_cmpstr(xpath(file, "count(//`text`)"), ==, "3");
}

static void test_each_step(void)
{
    Direction *direction = sample_direction("light");
    direction->steps = (StepRange){1, 2};
    write_sample(sample_story(direction), "step-%03d.svg", sample_settings());
    g_assert_cmpstr(scratch_names(), ==, "step-001.svg step-002.svg");
    g_assert_cmpstr(xpath(scratch_file("step-001.svg"), "string(//`text`)"), ==, "Headline 1");

    const char *last = write_sample(sample_story(direction), "last.svg", sample_settings());
    g_assert_true(g_bytes_equal(bytes_of(last), bytes_of(scratch_file("step-002.svg"))));
}

static void test_odd_names(void)
{
    const char *file = write_sample(odd_names_story(NULL), "a.svg", sample_settings());
    g_auto(GStrv) symbols = g_strsplit(ODD_SYMBOLS, " ", -1);
    for (char **symbol = symbols; *symbol; symbol++) {
        char quote = strchr(*symbol, '"') ? '\'' : '"';
        const char *query = text_of("boolean(//`text`[. = %c%s%c])", quote, *symbol, quote);
        g_assert_cmpstr(xpath(file, query), ==, "true");
    }
    assert_contains(xpath(file, "string(//`desc`)"), ODD_SYMBOLS);
    g_assert_cmpstr(xpath(file, "count(//`script`)"), ==, "0");
    /* A whole weight of the font would be over 300 KB. */
    g_assert_cmpuint(g_bytes_get_size(bytes_of(file)), <, 50000);
}

static void test_control_characters(void)
{
    Direction *direction = sample_direction("light");
    direction->title = "a\x1b  b\tc\x7f\uFFFF\xff]]>";
    direction->edits = &(StepEdit){SAMPLE_LAST_STEP, direction->title, "", -1};
    direction->edit_count = 1;
    Story *story = sample_story(direction);
    const char *file = write_sample(story, "a.svg", sample_settings());
    const char *shown = "a␛  b c\uFFFD\uFFFD\uFFFD]]>";
    g_assert_cmpstr(xpath(file, "string(//`title`)"), ==, shown);
    g_assert_cmpstr(xpath(file, "string(//`desc`)"), ==, shown);

    file = write_sample(odd_names_story("a\x1b  b"), "b.svg", sample_settings());
    g_assert_cmpstr(xpath(file, "count(//`text`[starts-with(., 'a␛')])"), ==, "1");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/svg/last-step", test_last_step);
    g_test_add_func("/svg/each-step", test_each_step);
    g_test_add_func("/svg/odd-names", test_odd_names);
    g_test_add_func("/svg/control-characters", test_control_characters);
    return g_test_run();
}
