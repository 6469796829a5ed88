/* The options that shape pictures, judged by what FFmpeg and Poppler find in the files. */
#include "support/program.h"

#define PROBE "ffprobe -v error -select_streams v -of csv=p=0 -show_entries "

static double duration_with(const char *options)
{
    g_autofree char *line = g_strdup_printf(
        "yacv expr.txt id --size 214x120 --fps 20 %s -o t.mp4 && " PROBE "format=duration t.mp4",
        options);
    return g_ascii_strtod(run_ok(line), NULL);
}

static const char *text_with(const char *options)
{
    g_autofree char *line =
        g_strdup_printf("yacv expr.txt 'id + id' %s -o t.pdf && pdftotext t.pdf -", options);
    return run_ok(line);
}

static int pages_with(const char *options)
{
    int pages = 0;
    for (const char *at = text_with(options); *at; at++)
        pages += *at == '\f';
    return pages;
}

static void test_no_options(void)
{
    run_ok("yacv calc.y 1 -o out.mp4");
    assert_prints(PROBE "stream=codec_name,width,height,r_frame_rate out.mp4",
                  "h264,1920,1080,60/1");
    g_assert_cmpstr(scratch_names(), ==, "calc.y expr.txt out.mp4");
}

static void test_each_method(void)
{
    const char *cases[][2] = {
        {"ll1", "S -> a S b | ε"},
        {"lr0", "S -> a S | b"},
        {"slr1", "S -> a S b | ε"},
        {"lalr1", "S -> A b | c A d | a d\nA -> a"},
        {"lr1", "S -> a A d | c B d | a B e | c A e | a b\nA -> x\nB -> x"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scratch_write("g.txt", cases[i][1]);
        g_autofree char *line = g_strdup_printf(
            "yacv g.txt 'a b' -a %s --size 214x120 --fps 10 -o t.mp4 2>&1", cases[i][0]);
        assert_prints(line, "");
    }
}

static void test_size_and_fps(void)
{
    assert_prints("yacv calc.y 1 --size 480p --fps 24 --steps 1 -o t.mp4 && " PROBE
                  "stream=width,height,r_frame_rate t.mp4",
                  "854,480,24/1");
    assert_prints("yacv calc.y 1 --size 301x500 -o t.png && " PROBE "stream=width,height t.png",
                  "301,500");
}

static void test_pace(void)
{
    /* The opening picture, then shift, three reductions and accept. */
    double motion = duration_with("--hold 1") - 6;
    g_assert_cmpfloat_with_epsilon(duration_with("--hold 2"), motion + 6 * 2, 0.4);
    g_assert_cmpfloat_with_epsilon(duration_with("--hold 2 --speed 2"), motion / 2 + 6 * 2, 0.4);
    g_assert_cmpfloat_with_epsilon(duration_with("--hold 2 --rest 3=9"), motion + 5 * 2 + 9, 0.4);
}

static void test_steps(void)
{
    g_assert_cmpint(pages_with(""), ==, 11);
    g_assert_cmpint(pages_with("--steps -2"), ==, 3);
    g_assert_cmpint(pages_with("--steps 8-"), ==, 3);
    g_assert_cmpint(pages_with("--steps 4"), ==, 1);
    g_assert_cmpint(pages_with("--collapse-units"), <, 11);
    run_ok("rm t.pdf && yacv expr.txt id --steps 2-3 --size 214x120 -o s-%03d.png");
    g_assert_cmpstr(scratch_names(), ==, "calc.y expr.txt s-002.png s-003.png");
}

static void test_frames(void)
{
    assert_prints("yacv expr.txt id --steps 0 --hold 2 --fps 5 --frames --size 214x120 "
                  "--make-folders -o new/f%d.png && ls new | wc -l",
                  "10");
}

static void test_words(void)
{
    const char *text = text_with("--steps 2 --title Lecture --caption 2=Look --reason 2=Because");
    assert_contains(text, "Lecture");
    assert_contains(text, "Look");
    assert_contains(text, "Because");
    assert_refused("yacv expr.txt id --caption 99=Late -o t.srt", "99");
    assert_refused("yacv expr.txt id --steps 90-99 -o t.srt", "the last step is 5");
}

static void test_panels(void)
{
    assert_contains(text_with("--steps 1 --panels tree,grammar"), "*");
    assert_lacks(text_with("--steps 1 --panels tree"), "*");
}

#define CORNER                                                                                     \
    " && ffmpeg -v error -i t.png -vf crop=1:1:0:0 -pix_fmt gray -f rawvideo - | od -An -tu1"

static void test_theme_and_colors(void)
{
    g_assert_cmpfloat(g_ascii_strtod(run_ok("yacv calc.y 1 -o t.png" CORNER), NULL), >, 200);
    g_assert_cmpfloat(g_ascii_strtod(run_ok("yacv calc.y 1 -t dark -o t.png" CORNER), NULL), <, 60);
    assert_contains(run_ok("yacv calc.y 1 --colors '#123456' -o t.svg && cat t.svg"), "#123456");
}

static void test_stills(void)
{
    assert_contains(run_ok("yacv calc.y 1 --size 214x120 -o t.pptx && unzip -l t.pptx"), ".mp4");
    assert_lacks(run_ok("yacv calc.y 1 --size 214x120 --stills -o t.pptx && unzip -l t.pptx"),
                 ".mp4");
}

static void test_figures(void)
{
    assert_contains(run_ok("yacv tree expr.txt 'id * id' -o tree.pdf && pdfinfo tree.pdf | xargs"),
                    "Pages: 1 ");
    run_ok("yacv tree expr.txt 'id * id' -o a.png && yacv expr.txt 'id * id' --figure -o b.png && "
           "cmp a.png b.png");
    g_assert_cmpfloat(g_ascii_strtod(run_ok(PROBE "stream=width a.png"), NULL), <, 1000);
    assert_contains(run_ok("yacv table expr.txt --figure -o t.pdf && pdftotext t.pdf -"), "acc");
    assert_lacks(run_ok("yacv table expr.txt --blank -o t.pdf && pdftotext t.pdf -"), "acc");
    assert_contains(run_ok("yacv sets expr.txt -o t.pdf && pdftotext t.pdf -"), "id");
    assert_lacks(run_ok("yacv sets expr.txt --blank -o t.pdf && pdftotext t.pdf -"), "id");
    assert_lacks(run_ok("yacv automaton expr.txt -o t.pdf && pdftotext t.pdf -"), "Close");
    assert_contains(run_ok("yacv automaton expr.txt --steps 1 -o t.pdf && pdftotext t.pdf -"),
                    "Close state 0");
    assert_contains(run_ok("yacv table expr.txt -o t.srt && cat t.srt"), "State 1 accepts");
    assert_contains(run("yacv table expr.txt --blank -o t.mp4").err, "is a single .pdf");
    assert_contains(run_ok("yacv automaton expr.txt --figure -o t.pdf && pdftotext t.pdf -"), "11");
}

static void test_tokens_story(void)
{
    assert_contains(run_ok("yacv tokens calc.y '12 + 3' -o t.pdf && pdftotext t.pdf -"), "NUM");
}

static void test_several_outputs(void)
{
    const char *out = run_ok("yacv expr.txt id --size 214x120 -o a.mp4 -o a.json -o a.tex -o a.csv "
                             "-f tex");
    g_assert_cmpstr(scratch_names(), ==, "a-steps.pdf a.csv a.json a.mp4 a.tex calc.y expr.txt");
    assert_contains(out, "\\begin{tabular}");
    assert_contains(scratch_read("a.tex"), "\\begin{frame}");
    assert_contains(run_ok("yacv tree expr.txt id -o b.tex && cat b.tex"), "\\begin{forest}");
}

static void test_missing_font(void)
{
    scratch_write("odd.yml",
                  "fonts: {prose: No Such Face, code: 'No Such Face, DejaVu Sans Mono'}");
    Result result = run("yacv expr.txt id -a lr1 -t odd.yml -o t.pdf");
    g_assert_cmpint(result.status, ==, 0);
    assert_contains(result.err, "the font 'No Such Face' is not installed; using ");
    assert_lacks(result.err, "Mono");
    assert_contains(run_ok("pdftotext t.pdf -"), "Accept");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/pictures/no-options", test_no_options);
    g_test_add_func("/pictures/each-method", test_each_method);
    g_test_add_func("/pictures/size-and-fps", test_size_and_fps);
    g_test_add_func("/pictures/pace", test_pace);
    g_test_add_func("/pictures/steps", test_steps);
    g_test_add_func("/pictures/frames", test_frames);
    g_test_add_func("/pictures/words", test_words);
    g_test_add_func("/pictures/panels", test_panels);
    g_test_add_func("/pictures/theme-and-colors", test_theme_and_colors);
    g_test_add_func("/pictures/missing-font", test_missing_font);
    g_test_add_func("/pictures/stills", test_stills);
    g_test_add_func("/pictures/figures", test_figures);
    g_test_add_func("/pictures/tokens-story", test_tokens_story);
    g_test_add_func("/pictures/several-outputs", test_several_outputs);
    return g_test_run();
}
