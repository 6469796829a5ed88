/* Logs as they come: old, noisy, of another grammar, with and without their input. */
#include "replay/replays.h"
#include "support/program.h"

#define GRAMMAR "%token NUM ID\n%left '+'\n%%\ne: e '+' e | NUM | ID;\n"

#define FIRST_NUMBER                                                                               \
    "Starting parse\nEntering state 0\nReading a token\nNext token is token NUM (1.1: 4)\n"        \
    "Shifting token NUM (1.1: 4)\nEntering state 1\nReducing stack by rule 2 (line 4):\n"          \
    "   $1 = token NUM (1.1: 4)\n-> $$ = nterm e (a.c:1.1-2.3: 4)\nEntering state 3\n"
#define ENDING                                                                                     \
    "Reading a token\nNow at end of input.\nShifting token \"end of file\" (1.2: )\n"              \
    "Entering state 4\nCleanup: popping token \"end of file\" (1.2: )\n"                           \
    "Cleanup: popping nterm e (1.1: 4)\n"
#define LOG FIRST_NUMBER ENDING

static void assert_moves(const char *log, const char *moves, Fit fit)
{
    g_autoptr(Replayed) replayed = replayed_new((Order){GRAMMAR, .log = log});
    g_assert_cmpstr(moves_text(replayed->trace), ==, moves);
    g_assert_cmpint(replayed->trace->log->fit, ==, fit);
    checked_captions(replayed);
}

static void test_older_generators(void)
{
    assert_moves(
        "Starting parse\nEntering state 0\nReading a token: Next token is token NUM ()\n"
        "Shifting token NUM ()\nEntering state 1\nReducing stack by rule 2 (line 4):\n"
        "   $1 = token NUM ()\n-> $$ = nterm e ()\nStack now 0\nEntering state 3\n"
        "Reading a token: Now at end of input.\nStack now 0 3\nCleanup: popping nterm e ()\n",
        "shift e accept", FIT_TABLE);
    assert_moves(
        "Starting parse\nEntering state 0\nReading a token: Next token is token NUM ()\n"
        "Shifting token NUM, Entering state 1\nReducing stack by rule 2 (line 4), NUM -> e\n"
        "Stack now 0\nEntering state 3\nReading a token: Now at end of input.\n",
        "shift e accept", FIT_TABLE);
    assert_moves("yydebug: state 0, reading 257 (NUM)\nyydebug: state 0, shifting to state 1\n"
                 "yydebug: state 1, reducing by rule 2 (e : NUM)\n"
                 "yydebug: after reduction, shifting from state 0 to state 3\n"
                 "yydebug: state 3, reading 0 (end-of-file)",
                 "shift e accept", FIT_ITEMS);
}

static void test_other_output(void)
{
    g_auto(GStrv) lines = g_strsplit(LOG, "\n", -1);
    g_autofree char *noisy = g_strjoinv(
        " \r\nShifting gears \xFF\r\n{\"version\": 3}\r\nStack 5 is full\r\n[12:00] ", lines);
    assert_moves(noisy, "shift e shift accept", FIT_TABLE);
    scratch_write("e.y", GRAMMAR);
    scratch_write("debug.log", LOG);
    assert_prints(
        "(printf 'a\\0b'; cat debug.log) | yacv replay e.y - -f json | jq -c '[.steps[].value]'",
        "[\"4\",\"4\",null,null]");
    assert_refused("iconv -t UTF-16 debug.log | yacv replay e.y -", "UTF-16");
}

/* The parser was made before the precedence of + was changed. */
static void test_table_is_not_contradicted(void)
{
    const char *number =
        "Shifting token NUM ()\nEntering state 1\nReducing stack by rule 2 (line 4):\n";
    const char *plus = "Shifting token '+' ()\nEntering state 5\n";
    g_autofree char *log =
        g_strconcat(FIRST_NUMBER, plus, number, "Entering state 6\n", plus, NULL);
    g_autoptr(Replayed) replayed = replayed_new((Order){GRAMMAR, .log = log});
    g_assert_cmpint(replayed->trace->log->fit, ==, FIT_ITEMS);
    const char *captions = checked_captions(replayed);
    assert_contains(
        captions, "In state 6 with lookahead +, the parser pushes the token and goes to state 5.");
    assert_lacks(captions, "ssociativ");
    assert_contains(captions, "The log stops here");
}

static void test_misfits(void)
{
    assert_log_refused((Order){"%token N\n%%\ne: N;", .log = LOG},
                       "log:4:1: this does not fit grammar, which has no token NUM");
    assert_log_refused((Order){"%token NUM\n%%\ne: NUM;", .log = LOG},
                       "log:7:1: this does not fit grammar, which has no such rule");
    assert_log_refused(
        (Order){"%token NUM\n%%\ne: NUM | e '+' e;", .log = LOG},
        "log:7:1: this does not fit grammar: it reduces by e → e + e, but the stack holds NUM");
    assert_log_refused((Order){"%token NUM\n%%\ne: f; f: NUM;", .log = LOG},
                       "log:9:1: this does not fit grammar: the parser reduces to e");
    assert_log_refused((Order){GRAMMAR, .log = "4 + 5\n"}, "no parse starts in this log");
    assert_log_refused((Order){GRAMMAR, .log = "yydebug[0]: state 0, reading token 257 (NUM)\n"
                                               "yydebug[0,trial]: state 0, shifting to state 1\n"},
                       "log:2:3: the trial parses");
}

static void test_input(void)
{
    assert_log_refused((Order){GRAMMAR, LOG, .input = "+"},
                       "log:4:1: the parser read NUM here, but input:1:1 has +");
    assert_log_refused((Order){GRAMMAR, LOG, .input = "4 + 5"},
                       "log:12:1: the parser read the end of the input here");
    assert_log_refused((Order){GRAMMAR, LOG, .input = ""}, "input has ended");

    g_autoptr(Replayed) renamed = replayed_new((Order){GRAMMAR, LOG, .input = "four"});
    assert_contains(renamed->notes->pdata[0],
                    "yacv reads this as ID and the parser read it as NUM");
    g_autoptr(Replayed) skipped = replayed_new((Order){GRAMMAR, LOG, .input = "@ 4 @"});
    g_assert_cmpuint(skipped->tokens->items[0].span.offset, ==, 2);
    g_autoptr(Replayed) stopped = replayed_new((Order){GRAMMAR, FIRST_NUMBER, .input = "4 + 5"});
    g_assert_cmpint(stopped->tokens->count, ==, 3);
    g_autoptr(Replayed) second = replayed_new((Order){GRAMMAR, LOG LOG LOG, "4\n55\n6\n", 2});
    g_assert_cmpint(second->tokens->count, ==, 1);
    g_assert_cmpuint(second->tokens->items[0].span.offset, ==, 2);
}

static void test_places_of_errors(void)
{
    const char *grammar = "%token NUM\n%%\ne: NUM | error;";
    const char *ending =
        "Shifting token error ()\nCleanup: discarding lookahead token $undefined ()\n";
    const char *details[][2] = {
        {"3.7-8: ", "at 3:7."}, {"1.1: ", "at token 1."}, {"", "at token 1."}};
    for (size_t i = 0; i < G_N_ELEMENTS(details); i++) {
        g_autofree char *log = g_strconcat("Entering state 0\nNext token is token $undefined (",
                                           details[i][0], ")\n", ending, NULL);
        g_autoptr(Replayed) replayed = replayed_new((Order){grammar, .log = log});
        assert_contains(checked_captions(replayed), details[i][1]);
        assert_round_trip(grammar, replayed->trace);
    }
}

static void test_command(void)
{
    scratch_write("e.y", GRAMMAR);
    scratch_write("two.log", LOG FIRST_NUMBER);
    scratch_write("job.yml", "command: replay\ngrammar: e.y\nlog: two.log\ninput: '#'\n"
                             "token: {NUM: '#'}\nparse: 2\noutput: [a.json, a.svg, a.html]\n");
    Result first = run("yacv replay e.y two.log");
    assert_contains(first.err, "the log holds 2 parses");
    g_assert_cmpstr(first.out, ==, run_ok("yacv e.y 4"));
    assert_contains(run("yacv job.yml").err, "two.log:26:1: warning: the log stops short");
    assert_prints("jq -c '[.source, .accepted, .stopped, .parser]' a.json",
                  "[\"#\",false,true,\"Bison\"]");
    assert_contains(run_ok("yacv replay e.y two.log --parse 2"), "…  stop");
    assert_refused("yacv replay e.y", "needs a grammar file and a log");
    assert_refused("yacv replay e.y a.json -o a.json", "a.json");
    assert_refused("yacv replay e.y - -i -", "standard input can be read only once");
    g_assert_cmpint(run("echo '{\"action\": \"error\"}' | yacv replay e.y -").status, ==, 1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/logs/older-generators", test_older_generators);
    g_test_add_func("/logs/other-output", test_other_output);
    g_test_add_func("/logs/table-is-not-contradicted", test_table_is_not_contradicted);
    g_test_add_func("/logs/misfits", test_misfits);
    g_test_add_func("/logs/input", test_input);
    g_test_add_func("/logs/places-of-errors", test_places_of_errors);
    g_test_add_func("/logs/command", test_command);
    return g_test_run();
}
