#include "slides/documents.h"
#include "support/files.h"

#include <glib/gstdio.h>

/* Compiles a deck that has a frame of its own on either side of `body`, and returns its pages. */
static char **compile(const char *options, const char *body)
{
    scratch_write("deck.tex", text_of("\\documentclass[%s]{beamer}\n\\usetheme{Berkeley}\n"
                                      "\\begin{document}\n\\begin{frame}Before\\end{frame}\n%s\n"
                                      "\\begin{frame}After\\end{frame}\n\\end{document}\n",
                                      options, body));
    run_program("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape",
                "deck.tex");
    assert_lacks(scratch_read("deck.log"), "Overfull");
    g_autofree char *text = g_strdup(output_of("pdftotext", scratch_file("deck.pdf"), "-"));
    char **pages = g_strsplit(g_strchomp(text), "\f", -1);
    g_test_queue_destroy((GDestroyNotify)g_strfreev, pages);
    return pages;
}

static const char *page_picture(int page, int width, int height)
{
    const char *number = text_of("%d", page);
    run_program("pdftoppm", "-png", "-singlefile", "-f", number, "-scale-to-x",
                text_of("%d", width), "-scale-to-y", text_of("%d", height), "deck.pdf", number);
    return scratch_file(text_of("%d.png", page));
}

static void assert_overlays(const char *options, int page_height)
{
    Story *story = sample_story(sample_direction("dark"));
    write_sample(story, "parse.tex", sample_settings());
    g_assert_cmpstr(scratch_names(), ==, "parse-steps.pdf parse.tex");
    char **pages = compile(options, "\\input{parse}");
    g_assert_cmpuint(g_strv_length(pages), ==, SAMPLE_LAST_STEP + 3);
    for (int step = 0; step <= SAMPLE_LAST_STEP; step++)
        assert_contains(pages[step + 1], text_of("Headline %d", step));
    assert_lacks(pages[SAMPLE_LAST_STEP + 2], "Headline");

    const char *shown = page_picture(SAMPLE_LAST_STEP + 2, SAMPLE_WIDTH, page_height);
    const char *wanted = write_sample(story, "last.png", sample_settings());
    g_assert_cmpint(picture_distance(wanted, shown, (page_height - SAMPLE_HEIGHT) / 2), <, 48);
}

static void test_wide(void)
{
    assert_overlays("aspectratio=169", SAMPLE_HEIGHT);
}

static void test_narrow(void)
{
    assert_overlays("aspectratio=43", SAMPLE_WIDTH * 3 / 4);
}

static void test_handout(void)
{
    write_sample(sample_story(sample_direction("transparent")), "parse.tex", sample_settings());
    char **pages = compile("handout", "\\input{parse}");
    g_assert_cmpuint(g_strv_length(pages), ==, 3);
    assert_contains(pages[1], "Headline 3");
}

static void test_odd_names(void)
{
    static const char *const NAMES[] = {"week 3.v1.2_lr", "лекция é", "q&a,[1]=(it's);!?:@"};
    Story *story = odd_names_story("\\end{frame} 100% #1");
    g_mkdir(scratch_file("my figures"), 0777);
    g_autoptr(GString) body = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        write_sample(story, text_of("my figures/%s.tex", NAMES[i]), sample_settings());
        g_string_append_printf(body, "\\input{my figures/%s.tex}\n", NAMES[i]);
    }
    char **pages = compile("", body->str);
    g_assert_cmpuint(g_strv_length(pages), ==, G_N_ELEMENTS(NAMES) + 2);
    for (size_t i = 1; i <= G_N_ELEMENTS(NAMES); i++) {
        assert_contains(pages[i], "</script>");
        assert_contains(pages[i], "\\end{frame} 100%");
    }
}

static void test_refused_names(void)
{
    static const char *const CASES[][2] = {
        {"100%.tex", "'%'"},   {"week#3.tex", "'#'"},        {"a}\\b.tex", "'}'"},
        {"$HOME.tex", "'$'"},  {"a  b.tex", "two in a row"}, {"a\nb.tex", "control character"},
        {"\xff.tex", "UTF-8"}, {"a-%03d.tex", "no number"},
    };
    Story *story = sample_story(sample_direction("light"));
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_contains(refusal_of(story, CASES[i][0], sample_settings()), CASES[i][1]);
    g_assert_cmpstr(scratch_names(), ==, "");
}

static void test_early_check(void)
{
    g_autoptr(Staging) staging = staging_new();
    staging_protect(staging, scratch_write("a-steps.pdf", "an input"));
    g_autoptr(GError) error = NULL;
    g_assert_false(output_check((const char *[]){scratch_file("a.tex"), NULL}, staging, &error));
    assert_contains(error->message, "a-steps.pdf: it is one of the inputs");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/beamer/wide", test_wide);
    g_test_add_func("/beamer/narrow", test_narrow);
    g_test_add_func("/beamer/handout", test_handout);
    g_test_add_func("/beamer/odd-names", test_odd_names);
    g_test_add_func("/beamer/refused-names", test_refused_names);
    g_test_add_func("/beamer/early-check", test_early_check);
    return g_test_run();
}
