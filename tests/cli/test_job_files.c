/* Job files, and the configurations of the Python yacv. */
#include "base/limits.h"
#include "job/job_file.h"
#include "support/program.h"

#include <limits.h>

static GPtrArray *read_jobs(const char *text, GError **error)
{
    g_autoptr(Source) source = source_new("course/job.yml", text);
    g_autoptr(GPtrArray) overrides = settings_new();
    return job_file_read(source, overrides, NULL, error);
}

static const Job *job_at(const char *text, guint index)
{
    g_autoptr(GError) error = NULL;
    GPtrArray *jobs = read_jobs(text, &error);
    g_assert_no_error(error);
    g_test_queue_destroy((GDestroyNotify)g_ptr_array_unref, jobs);
    g_assert_cmpuint(index, <, jobs->len);
    return jobs->pdata[index];
}

static void assert_fault(const char *text, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) jobs = read_jobs(text, &error);
    g_assert_error(error, YACV_ERROR, FAILURE_LOCATED);
    assert_contains(error->message, words);
}

static void test_values(void)
{
    const Job *job = job_at("grammar: ../g.y\ninput: 1e3\noutput: [/tmp/a.mp4, b.pdf]\n"
                            "theme: dark\nsize: 4K\nsteps: 3-\npanels: [tree, stack]\n"
                            "collapse_units: Yes\nquiet: false\ncolors: ['#f00', blue]\n"
                            "caption: {4: 'a=b'}\nrest: [4=2.5, 5=1]\n",
                            0);
    g_assert_cmpstr(job_text(job, OPTION_GRAMMAR), ==, "course/../g.y");
    g_assert_cmpstr(job_text(job, OPTION_INPUT), ==, "1e3");
    g_assert_cmpstr(((Setting *)job->settings->pdata[2])->text, ==, "/tmp/a.mp4");
    g_assert_cmpstr(job_text(job, OPTION_OUTPUT), ==, "course/b.pdf");
    g_assert_cmpstr(job_text(job, OPTION_THEME), ==, "dark");
    g_assert_cmpstr(job_text(job, OPTION_PANELS), ==, "tree,stack");
    g_assert_cmpint(job->width, ==, 3840);
    g_assert_true(job->steps.first == 3 && job->steps.last == INT_MAX);
    g_assert_true(job->flags[OPTION_COLLAPSE_UNITS] && !job->flags[OPTION_QUIET]);
    g_assert_cmpuint(job->colors->len, ==, 2);
    g_assert_cmpuint(job->edits->len, ==, 2);
    g_assert_cmpstr(g_array_index(job->edits, StepEdit, 0).headline, ==, "a=b");
    g_assert_cmpfloat(g_array_index(job->edits, StepEdit, 0).rest, ==, 2.5);
}

static void test_layers(void)
{
    const char *text = "fps: 25\n"
                       "defaults: {grammar: g.y, input: a, speed: 2, theme: mine.yml}\n"
                       "jobs:\n"
                       "  - &first {speed: 3, hold: 1, output: [a.mp4, a.pdf]}\n"
                       "  - {<<: *first, input-file: in.txt, hold: 4, output: b.mp4}\n"
                       "  - {command: sets}\n";
    const Job *second = job_at(text, 1);
    g_assert_true(second->speed == 3 && second->hold == 4 && second->fps == 25);
    g_assert_null(job_text(second, OPTION_INPUT));
    g_assert_cmpstr(job_text(second, OPTION_OUTPUT), ==, "course/b.mp4");
    g_assert_cmpstr(job_text(second, OPTION_THEME), ==, "course/mine.yml");
    g_assert_cmpstr(job_text(job_at("{grammar: g, input: a, theme: drak}", 0), OPTION_THEME), ==,
                    "drak");
    g_assert_cmpfloat(job_at(text, 2)->speed, ==, 2);
    g_assert_cmpstr(
        job_at("- {grammar: a, input: ''}\n- {grammar: b, command: check}", 1)->command->name, ==,
        "check");
}

static void test_faults(void)
{
    const char *cases[][2] = {
        {"grammar: g\nouput: a.mp4", ":2:1: unknown key 'ouput'; did you mean 'output'?"},
        {"jbos: []", "did you mean 'jobs'?"},
        {"defaults: {fps: 0}\njobs: [{grammar: g, input: a, fps: 1}]", ":1:17: fps takes"},
        {"input: a", "this job needs a 'grammar'"},
        {"grammar: g", "either an 'input' or an 'input-file'"},
        {"grammar: g\ninput: a\ninput-file: b", "either an 'input' or an 'input-file'"},
        {"grammar: g\ninput: [1, 2]", ":2:8: expected one value; text that starts with '['"},
        {"colors: #fff", "a value is missing"},
        {"title: \"a\\0b\"", "NUL"},
        {"command: tabel", "did you mean 'table'?"},
        {"caption: {first: a}", "'first' is not a step's number"},
        {"caption: hello", "expected STEP=TEXT"},
        {"token: [{name: A, patern: a}]", ":1:19: unknown key 'patern' in a token rule; did you"},
        {"token: [{name: A}]", "either 'name' and 'pattern', or 'skip'"},
        {"jobs: {grammar: g}", "expected a list of jobs"},
        {"- jobs: []", "'jobs' belongs at the top"},
        {"just words", "expected a job's keys"},
        {"# nothing", "there is no job"},
        {"grammar:\u00A0g", ":1:9: this is a no-break space"},
        {"token:\n\u00A0\u00A0A: a", ":2:1: this is a no-break space"},
        {"input: - 1", "put the value in quotes"},
        {"hold: 1\nhold: 2", "given twice"},
        {"collapse-units: on\ncollapse_units: off", "given twice"},
        {"steps: 5-2", "the first step comes after the last"},
        {"steps: '-'", "steps are written"},
        {"speed: nan", "speed takes a number from 0.01 to 100"},
        {"hold: -1", "hold takes a number from 0"},
        {"size: 8000x200", "at most 4 times"},
        {"size: 99999999999999999999x1080", "each side is"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_fault(cases[i][0], cases[i][1]);
}

static void test_aliases_do_not_blow_up(void)
{
    assert_fault("&self {<<: *self}", "past the limit on a job file");
    assert_fault("output: &list [*list]", "expected one value");

    g_autoptr(GString) text = g_string_new("- &a0 {grammar: g, input: a}\n");
    for (int i = 1; i < 60; i++)
        g_string_append_printf(text, "- &a%d {<<: [*a%d, *a%d]}\n", i, i - 1, i - 1);
    assert_fault(text->str, "past the limit on a job file");

    g_autofree char *long_text = g_strnfill(LIMIT_YAML_BYTES / 2, 'x');
    g_string_printf(text, "- &a {grammar: g, input: %s}\n", long_text);
    for (int i = 1; i < LIMIT_JOBS; i++)
        g_string_append(text, "- *a\n");
    assert_fault(text->str, "past the limit on a job file");
    assert_fault(g_string_append(text, "- *a\n")->str, "past the limit of 1000 jobs");
}

static void test_run(void)
{
    run_ok("mkdir course && cp expr.txt course/g.txt");
    scratch_write("course/lecture.yaml", "defaults: {grammar: g.txt, algorithm: lr1, title: T}\n"
                                         "jobs:\n"
                                         "  - {input: id +, output: bad.json}\n"
                                         "  - {command: check, output: check.json}\n"
                                         "  - {input: id, output: a.srt, caption: {1: Watch}}\n");
    Result result = run("yacv course/lecture.yaml -a slr1");
    g_assert_cmpint(result.status, ==, 1);
    assert_contains(result.err, "<input at course/lecture.yaml:3>:1:5: ");
    assert_lacks(result.err, "warning");
    assert_prints("jq -c '.algorithms | keys' course/check.json", "[\"slr1\"]");
    assert_contains(scratch_read("course/a.srt"), "Watch");
}

static void test_jobs_do_not_harm_each_other(void)
{
    scratch_write("job.yml", "- {command: sets, grammar: calc.y, output: [a.json, expr.txt]}\n"
                             "- {command: sets, grammar: expr.txt}\n");
    assert_refused("yacv job.yml", "job.yml:1:53: cannot write expr.txt: it is one of the inputs");
    assert_refused("yacv job.yml -o b.json", "two outputs would be written to b.json");

    scratch_write("job.yml", "- {command: transform, grammar: expr.txt, output: new.txt}\n"
                             "- {command: sets, grammar: new.txt}\n");
    assert_refused("yacv job.yml", "cannot write new.txt: it is one of the inputs");

    scratch_write("job.yml", "- {grammar: expr.txt, input: id, steps: 1, output: s%d.pdf}\n"
                             "- {command: table, grammar: expr.txt, output: s1.pdf}\n");
    Result result = run("yacv job.yml");
    g_assert_cmpint(result.status, ==, 2);
    assert_contains(result.err, "job.yml:2:47: cannot write s1.pdf: two outputs have this name");
    assert_contains(run_ok("pdftotext s1.pdf -"), "Shift");
}

static void test_folders_go_with_a_failed_job(void)
{
    assert_refused("yacv calc.y 1 --make-folders -o a/b/c.json -o 'a/d/#.tex'", "TeX cannot read");
    assert_prints("yacv calc.y 1 --make-folders -o a//b/../c/d.json && ls a/c", "d.json");
}

static void test_token_modes(void)
{
    scratch_write("g.txt", "S -> WORD OPEN TEXT CLOSE WORD\n");
    scratch_write("job.yml", "command: tokens\ngrammar: g.txt\ninput: a <b c> d\nformat: json\n"
                             "token:\n"
                             "  - WORD=[a-z]+\n"
                             "  - {skip: ' '}\n"
                             "  - {name: OPEN, pattern: <, next-mode: quoted}\n"
                             "  - {name: TEXT, pattern: '[^>]+', mode: quoted}\n"
                             "  - {name: CLOSE, pattern: '>', mode: quoted, next-mode: INITIAL}\n");
    assert_prints("yacv job.yml | jq -j '.tokens[] | .text, \"|\"'", "a|<|b c|>|d|");
}

static void test_shipped_examples(void)
{
    run_ok("find \"$PROJECT/examples\" -maxdepth 1 -type f -exec cp -t . {} +");
    run_ok("yacv shipped.yml --size 214x120 --fps 1 --steps 1 && test -s out/student.mp4");
}

static void test_error_names_its_job(void)
{
    scratch_write("jobs.yml", "grammar: calc\ninput: 1\njobs:\n"
                              "- {steps: 99, output: a.png}\n- {output: b.png}\n");
    assert_refused("yacv jobs.yml", "jobs.yml:4:23: --steps starts at step 99");
    assert_refused("yacv calc 1 -o no/a.png", "does not exist; --make-folders creates it");
}

static void test_python_config(void)
{
    run_ok("mkdir configs");
    scratch_write("ops.txt", "E -> E | T\nE -> T\nT -> id / ..\nT -> ''\n");
    scratch_write("configs/c.yml",
                  "grammar: \"ops.txt\"\nstring: \"id / .. | $\"\n"
                  "parsing_algo: slr1\nparsing-table: True\nvis-tree: True\n"
                  "vis_automaton: True\nvis-parsing: True\n"
                  "manim-vide-quality: \"720p\"\ncolors: ['#8B008B', '#006400']\n");
    Result result = run("yacv configs/c.yml");
    g_assert_cmpint(result.status, ==, 0);
    assert_contains(result.err, "c.yml:8:1: warning: unknown key 'manim-vide-quality' is ignored");
    assert_prints("find yacv_* -type f | LC_ALL=C sort",
                  "yacv_ops/slr1/id∕‥|$/ManimParsingVisualization.mp4\n"
                  "yacv_ops/slr1/id∕‥|$/abstractsyntaxtree.pdf\n"
                  "yacv_ops/slr1/slr1-parsing-table.csv\n"
                  "yacv_ops/slr1/slr1-state-automaton.pdf");
    assert_prints("ffprobe -v error -select_streams v -of csv=p=0 -show_entries "
                  "stream=width,height,r_frame_rate yacv_ops/*/*/*.mp4",
                  "854,480,30/1");
    assert_prints("head -1 yacv_ops/*/*.csv | tr -s ',\\r' '\\n' | grep -E 'ACTION|GOTO' | uniq",
                  "ACTION\nGOTO");
}

static void test_python_values(void)
{
    const Job *job = job_at("{grammar: d/g.txt, string: a $ b$, parsing-algo: ll1, vis-tree: False,"
                            " vis-parsing: True, manim-video-quality: 1440p}",
                            0);
    g_assert_cmpstr(job_text(job, OPTION_GRAMMAR), ==, "d/g.txt");
    g_assert_cmpstr(job_text(job, OPTION_INPUT), ==, "a $ b$");
    g_assert_cmpstr(job_text(job, OPTION_OUTPUT), ==,
                    "yacv_g/ll1/a$b$$/ManimParsingVisualization.mp4");
    g_assert_true(job->width == 2560 && job->height == 1440 && job->fps == 60);

    assert_fault("{grammar: g, string: a}", "needs 'parsing-algo'");
    assert_fault("{grammar: g, string: a, parsing-algo: lr2, vis-tree: True}", ":1:39: unknown");
    assert_fault("{grammar: g, string: a, parsing-algo: lr1, vis-tree: Ture}", "True or False");
}

static void test_python_long_input(void)
{
    scratch_write("g.txt", "S -> жж S\nS -> ''\n");
    run_ok("for n in 100 101; do echo \"{grammar: g.txt, parsing-algo: ll1, vis-tree: True, "
           "string: $(printf 'жж %.0s' $(seq $n))}\" >c.yml; yacv c.yml || exit; done");
    assert_prints("ls yacv_g/ll1/*/abstractsyntaxtree.pdf | wc -l", "2");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/job-files/values", test_values);
    g_test_add_func("/job-files/layers", test_layers);
    g_test_add_func("/job-files/faults", test_faults);
    g_test_add_func("/job-files/aliases", test_aliases_do_not_blow_up);
    g_test_add_func("/job-files/run", test_run);
    g_test_add_func("/job-files/no-harm", test_jobs_do_not_harm_each_other);
    g_test_add_func("/job-files/folders", test_folders_go_with_a_failed_job);
    g_test_add_func("/job-files/token-modes", test_token_modes);
    g_test_add_func("/job-files/error-names-its-job", test_error_names_its_job);
    g_test_add_func("/job-files/examples", test_shipped_examples);
    g_test_add_func("/python-config/outputs", test_python_config);
    g_test_add_func("/python-config/values", test_python_values);
    g_test_add_func("/python-config/long-input", test_python_long_input);
    return g_test_run();
}
