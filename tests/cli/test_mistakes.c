/* Each mistake gets one message with its position, the exit status 2 and no file. */
#include "support/program.h"

typedef struct {
    const char *name;
    const char *command_line;
    const char *words;
} Mistake;

static const Mistake MISTAKES[] = {
    {"missing-file", "yacv nope.y 1 -o out.mp4", ":1:6: nope.y: cannot read it: No such file"},
    {"malformed-grammar", "yacv <(printf '%%%%\\ns: a {\\n') a -o out.mp4", ":2:6: "},
    {"unknown-token", "yacv calc.y '1 + @' -o out.mp4 -f json", "<input>:1:5: "},
    {"unwritable", "yacv calc.y 1 -o ok.json -o no/out.mp4", ":1:29: cannot write no/out.mp4"},
    {"missing-input-file", "yacv calc.y -i nope.txt", ":1:16: nope.txt: cannot read it"},
    {"missing-theme", "yacv calc.y 1 -t drak -o out.png", "'dark'"},

    {"unknown-command", "yacv tabel calc.y", ":1:6: 'tabel' is neither a command nor a file; did"},
    {"textbook-word", "yacv FOLLOW calc.y", "did you mean 'sets'?"},
    {"output-without-o", "yacv calc.y 1 out.mp4",
     ":1:15: one argument too many; an output follows -o"},
    {"printed-picture", "yacv calc.y 1 -f pdf", "write -o NAME.pdf"},
    {"far-extension", "yacv calc.y 1 -o out.docx", "expected one of: png"},
    {"abbreviation", "yacv calc.y 1 --algo lr1", "did you mean '--algorithm'?"},
    {"single-dash", "yacv calc.y -speed 2 1", ":1:13: unknown option '-speed'; did you mean '--s"},
    {"pasted-dash", "yacv calc.y 1 –speed 2", "did you mean '--speed'?"},
    {"unknown-letter", "yacv calc.y -z 1", ":1:13: unknown option '-z'"},
    {"attached-value", "yacv calc.y 1 -fjson", "did you mean '-f json'?"},
    {"no-value", "yacv calc.y 1 -o --quiet", ":1:15: '-o' needs a value"},
    {"no-grammar", "yacv sets", "a grammar file is missing"},
    {"no-input", "yacv calc.y -o out.mp4", "the input is missing"},
    {"unquoted-input", "yacv calc.y 1 + 2", ":1:15: one argument too many; put the whole input in"},
    {"two-inputs", "yacv calc.y 1 -i expr.txt", "the input already comes from -i"},
    {"not-utf8", "yacv calc.y 1 --title $'\\xE9'", "this is not UTF-8 text"},
    {"standard-input-twice", "yacv - -i -", "standard input can be read only once"},

    {"method", "yacv calc.y 1 -a larl1", "did you mean 'lalr1'?"},
    {"panel", "yacv calc.y 1 --panels tree,stak", "unknown panel 'stak'; did you mean 'stack'?"},
    {"size", "yacv calc.y 1 --size 100000x100000", "each side is 120 to 8192 pixels"},
    {"decimal-comma", "yacv calc.y 1 --speed 1,5", "write decimals with a point"},
    {"help", "yacv --hlep", "did you mean '--help'?"},
    {"flag-value", "yacv calc.y 1 --quiet=perhaps", "expected true or false"},

    {"numbered-data", "yacv calc.y 1 -o s%d.json", "its name takes no number"},
    {"extension", "yacv calc.y 1 -o out.mp3", "did you mean 'mp4'?"},
    {"no-extension", "yacv calc.y 1 -o -", "-f prints to standard output"},
    {"format", "yacv sets calc.y -f dot", ":1:21: 'sets' has no dot form"},
    {"moving-figure", "yacv calc.y 1 --figure -o out.mp4", "a single .pdf, .png, .svg"},
    {"blank-answers", "yacv table calc.y --blank -f json", "cannot be left blank"},
    {"no-automaton", "yacv automaton calc.y -a ll1", "LL(1) has no automaton"},
    {"same-output", "yacv calc.y 1 -o a.json -o ./a.json", ":1:28: two outputs"},
};

static void test_mistake(const void *data)
{
    const Mistake *mistake = data;
    Result result = assert_refused(mistake->command_line, mistake->words);
    g_auto(GStrv) carets = g_regex_split_simple("^ *\\^~*$", result.err, G_REGEX_MULTILINE, 0);
    g_assert_cmpuint(g_strv_length(carets), ==, 2);
}

static void test_whole_message(void)
{
    g_assert_cmpstr(assert_refused("yacv calc.y '1 + 2' --spede=2 -o out.mp4", "").err, ==,
                    "<command line>:1:21: unknown option '--spede'; did you mean '--speed'?\n"
                    "  yacv calc.y '1 + 2' --spede=2 -o out.mp4\n"
                    "                      ^~~~~~~~~\n");
}

static void test_inputs_are_never_overwritten(void)
{
    scratch_write("in.txt", "id");
    run_ok("ln -s expr.txt link.md && cp expr.txt saved");
    assert_refused("yacv expr.txt id -o expr.txt", "it is one of the inputs");
    assert_refused("yacv expr.txt id -o link.md", "it is one of the inputs");
    assert_refused("yacv expr.txt -i in.txt -o ./in.txt", "it is one of the inputs");
    assert_refused("yacv expr.txt -i - -o in.txt <in.txt", "it is one of the inputs");
    scratch_write("P.g4", "parser grammar P;\noptions { tokenVocab = L; }\ns : A ;");
    scratch_write("L.g4", "lexer grammar L;\nimport M;");
    scratch_write("M.g4", "lexer grammar M;\nA : 'a' ;");
    run_ok("ln -s M.g4 imported.md");
    assert_refused("yacv P.g4 a -o imported.md", "it is one of the inputs");
    run_ok("cmp expr.txt saved");
    g_assert_cmpstr(scratch_read("in.txt"), ==, "id");
}

static void test_messages_do_not_steer_the_terminal(void)
{
    assert_lacks(assert_refused("yacv $'\\e[2J.y' 1", "cannot read it").err, "\033");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
        g_autofree char *path = g_strconcat("/mistakes/", MISTAKES[i].name, NULL);
        g_test_add_data_func(path, &MISTAKES[i], test_mistake);
    }
    g_test_add_func("/mistakes/whole-message", test_whole_message);
    g_test_add_func("/mistakes/overwriting-an-input", test_inputs_are_never_overwritten);
    g_test_add_func("/mistakes/control-characters", test_messages_do_not_steer_the_terminal);
    return g_test_run();
}
