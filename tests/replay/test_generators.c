/* Parsers that the real generators make are built and run, and their logs replayed. */
#include "parse/glr.h"
#include "replay/replays.h"
#include "support/grammars.h"
#include "support/program.h"
#include "support/random_grammars.h"
#include "support/runs.h"

static const char *const SENTENCES[] = {"1 + 2 * 3 ;", "", "{ ( 4 - 5 ) - 6 ; { } } 7 ;", NULL};
static const char FAULTY[] = "1 + + 2 ; 3 ;";

static const char *copy_parser(const char *name)
{
    g_autofree char *command = g_strdup_printf("cp \"$PROJECT/tests/replay/parsers/%s\" .", name);
    run_ok(command);
    return scratch_read(name);
}

/* One log holds the parses of the sentences, and then of the NULL-terminated `more`. */
static const char *log_of(const char *program, const char *const *more)
{
    g_autoptr(GString) command = g_string_new(program);
    for (const char *const *input = SENTENCES; *input; input++)
        g_string_append_printf(command, " '%s'", *input);
    for (; *more; more++)
        g_string_append_printf(command, " '%s'", *more);
    return run_ok(g_string_append(command, " 2>&1")->str);
}

static void assert_as_engine(Order order, Fit fit)
{
    g_autoptr(Replayed) replayed = replayed_new(order);
    g_autoptr(Run) own = run_new(grammar_from_text(order.grammar), METHOD_LALR1, order.input);
    g_assert_cmpint(replayed->trace->outcome, ==, own->trace->outcome);
    g_assert_cmpstr(tree_text(replayed->trace), ==, tree_text(own->trace));
    g_assert_cmpint(replayed->trace->log->fit, ==, fit);
    g_assert_cmpint(replayed->trace->error_count, ==, own->trace->error_count);
    g_assert_cmpuint(replayed->notes->len, ==, 0);
    assert_round_trip(order.grammar, replayed->trace);
}

/* The log's fourth parse is that of FAULTY. */
static void assert_all_as_engine(const char *grammar, const char *log, Fit fit)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(SENTENCES); i++)
        assert_as_engine((Order){grammar, log, SENTENCES[i] ? SENTENCES[i] : FAULTY, i + 1}, fit);
}

static const char *moves_of(const char *grammar, const char *log, int parse)
{
    g_autoptr(Replayed) replayed = replayed_new((Order){grammar, log, NULL, parse});
    assert_round_trip(grammar, replayed->trace);
    return moves_text(replayed->trace);
}

static const char *captions_of(Order order)
{
    g_autoptr(Replayed) replayed = replayed_new(order);
    return checked_captions(replayed);
}

/* Wherever it is cut, the parse so far is the start of the whole one. */
static void assert_cuts_play(const char *grammar, const char *log)
{
    g_autoptr(Replayed) whole = replayed_new((Order){grammar, log, NULL, 1});
    const char *all = moves_text(whole->trace);
    bool has_started = false;
    for (size_t length = 0; length < strlen(log); length += g_test_slow() ? 1 : 23) {
        g_autofree char *start = g_strndup(log, length);
        g_autoptr(Replayed) cut = replayed_try((Order){grammar, start, NULL, 1});
        if (!cut->trace && !has_started)
            continue;
        has_started = true;
        if (!cut->trace)
            g_error("%s", cut->error->message);
        if (cut->trace->outcome != OUTCOME_STOPPED)
            return;
        assert_contains(cut->notes->pdata[0], "the log stops short");
        const char *moves = moves_text(cut->trace);
        g_assert_cmpint(strncmp(moves, all, strlen(moves) - strlen("stop")), ==, 0);
        for (StepId step = 0; step < cut->trace->step_count - 2; step++) {
            StateId state = cut->trace->entries[cut->trace->steps[step].top].state;
            g_assert_cmpint(state, ==, whole->trace->entries[whole->trace->steps[step].top].state);
        }
    }
    g_assert_not_reached();
}

static void assert_root_values(const char *grammar, const char *log)
{
    g_autoptr(Replayed) replayed = replayed_new((Order){grammar, log, NULL, 1});
    const Trace *trace = replayed->trace;
    g_autoptr(GString) values = g_string_new(NULL);
    for (NodeId node = 0; node < trace->node_count; node++) {
        if (g_str_equal(grammar_label(trace->grammar, trace->nodes[node].symbol), "expr"))
            g_string_append_printf(values, " %s", trace->log->values[node]);
    }
    g_assert_cmpstr(values->str, ==, " 1 2 3 6 7");
    g_assert_cmpstr(trace->tokens->source->text, ==, "1 + 2 * 3 ;");
}

static const char *const ODD_INPUTS[] = {FAULTY, "! ;", "1 ; . 2", "@ ;", "( 1", "# 8 ;", NULL};

static void assert_abort(const char *grammar)
{
    const char *log = run_ok("./parser '1 ; ? 2' 2>&1 | tee abort.log");
    g_autoptr(Replayed) replayed = replayed_new((Order){grammar, log, NULL, 1});
    g_assert_true(trace_is_aborted(replayed->trace));
    assert_round_trip(grammar, replayed->trace);
    assert_contains(run_ok("yacv replay statements.y abort.log 2>&1; echo status $?"),
                    "statement → ? calls YYABORT\nstatus 1");
}

static void assert_yacc_oddities(const char *grammar, const char *log)
{
    g_assert_true(g_str_has_prefix(moves_of(grammar, log, 5),
                                   "statements shift error pop shift_error shift statement"));
    g_assert_true(g_str_has_suffix(moves_of(grammar, log, 6), "statement statements shift stop"));
    g_assert_true(g_str_has_suffix(moves_of(grammar, log, 8), "error pop pop shift_error give_up"));
    assert_contains(captions_of((Order){grammar, log, NULL, 5}),
                    "The action of statement → ! calls YYERROR");
    assert_contains(captions_of((Order){grammar, log, NULL, 6}),
                    "The action of statement → . calls YYACCEPT");
    assert_abort(grammar);
    assert_contains(captions_of((Order){grammar, log, "@ ;", 7}), "Discard <invalid token> “@”");
}

static void test_bison_c(gconstpointer skeleton)
{
    copy_parser("statements.y");
    g_autofree char *build =
        g_strdup_printf("sed -i -E 's|/\\* bison: (.*) \\*/|\\1|' statements.y && "
                        "bison -t -S %s statements.y -o parser.c && cc -w parser.c -o parser",
                        (const char *)skeleton);
    run_ok(build);
    const char *grammar = scratch_read("statements.y");
    const char *log = log_of("./parser", ODD_INPUTS);
    assert_all_as_engine(grammar, log, FIT_TABLE);
    assert_root_values(grammar, log);
    assert_yacc_oddities(grammar, log);
    assert_cuts_play(grammar, log);

    /* The tenth parse runs inside an action of the ninth. */
    assert_as_engine((Order){grammar, log, "# 8 ;", 9}, FIT_TABLE);
    assert_as_engine((Order){grammar, log, "7 ;", 10}, FIT_TABLE);
    assert_log_refused((Order){grammar, log, NULL, 11}, "holds only 10");
    assert_contains(captions_of((Order){grammar, log, NULL, 1}), "wins over");
}

static void test_bison_cxx(gconstpointer skeleton)
{
    const char *grammar = copy_parser("statements.yy");
    g_autofree char *build =
        g_strdup_printf("bison -t -S %s statements.yy -o parser.cc && c++ -w parser.cc -o parser",
                        (const char *)skeleton);
    run_ok(build);
    const char *log = log_of("./parser", (const char *[]){FAULTY, NULL});
    assert_all_as_engine(grammar, log, FIT_TABLE);
    assert_root_values(grammar, log);
}

static void test_leaving(void)
{
    copy_parser("leaving.y");
    run_ok("bison -t leaving.y -o parser.c 2>&1 && cc -w parser.c -o parser");
    g_assert_cmpstr(run_ok("for input in - ! n! . qxy qxz; do ./parser $input 2> log; printf $?; "
                           "yacv replay leaving.y log > steps 2>&1; printf \"$? \"; done"),
                    ==, "11 11 11 00 11 00 ");
    assert_contains(run_ok("./parser n= 2>&1 | yacv replay leaving.y - 2>&1"),
                    "no log tells whether");
}

static void test_byacc(void)
{
    const char *grammar = copy_parser("statements.y");
    run_ok("byacc -t -o parser.c statements.y && cc -w parser.c -o parser");
    const char *log = log_of("./parser", ODD_INPUTS);
    assert_all_as_engine(grammar, log, FIT_ITEMS);
    assert_yacc_oddities(grammar, log);
    assert_cuts_play(grammar, log);
    g_assert_cmpstr(moves_of(grammar, log, 2), ==, "statements program accept");

    const char *shift = strstr(log, ", shifting to state ") + strlen(", shifting to state ");
    g_autofree char *caption =
        g_strdup_printf("pushes the token and goes to state %ld.", strtol(shift, NULL, 10));
    const char *captions = captions_of((Order){grammar, log, NULL, 1});
    assert_contains(captions, caption);
    assert_lacks(captions, " says ");
    scratch_write("debug.log", log);
    assert_refused("yacv replay statements.y debug.log -q --panels table -o a.png",
                   "does not follow");
}

static void test_lemon(gconstpointer options)
{
    const char *grammar = copy_parser("statements.lemon");
    g_autofree char *build = g_strdup_printf(
        "lemon -q %s statements.lemon && cc -w statements.c -o parser", (const char *)options);
    run_ok(build);
    const char *log = log_of("./parser", (const char *[]){FAULTY, "p ;", "( 1", NULL});
    for (int i = 0; SENTENCES[i]; i++)
        assert_as_engine((Order){grammar, log, SENTENCES[i], i + 1}, FIT_ITEMS);
    assert_contains(moves_of(grammar, log, 4),
                    "shift error pop pop shift_error discard discard shift statement");
    assert_contains(captions_of((Order){grammar, log, NULL, 5}), "Shift NUM “PI”");
    g_assert_true(g_str_has_suffix(moves_of(grammar, log, 6), "give_up"));
    bool skips = strstr(captions_of((Order){grammar, log, NULL, 1}), "not in the log") != NULL;
    g_assert_cmpint(skips, ==, !*(const char *)options);
    assert_cuts_play(grammar, log);
}

static void test_cup(gconstpointer edit)
{
    copy_parser("statements.cup");
    g_autofree char *build =
        g_strdup_printf("sed -i -E '%s' statements.cup && cup statements.cup 2>&1 && "
                        "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -cp "
                        "/usr/share/java/cup_runtime.jar *.java 2>&1",
                        (const char *)edit);
    run_ok(build);
    const char *grammar = scratch_read("statements.cup");
    const char *log =
        log_of("java -XX:TieredStopAtLevel=1 -cp /usr/share/java/cup_runtime.jar:. parser",
               (const char *[]){FAULTY, "( 1", NULL});
    assert_all_as_engine(grammar, log, FIT_ITEMS);
    g_assert_true(g_str_has_suffix(moves_of(grammar, log, 5), "error pop pop shift_error give_up"));
    assert_contains(captions_of((Order){grammar, log, FAULTY, 4}), "Discard PLUS “+”");
    assert_cuts_play(grammar, log);
}

static void assert_forest_as_engine(Order order)
{
    g_autoptr(Replayed) replayed = replayed_new(order);
    g_autoptr(Trace) own = glr_run(replayed->analysis, replayed->tokens, NULL);
    g_assert_cmpint(replayed->trace->outcome, ==, own->outcome);
    g_assert_cmpint(replayed->trace->log->fit, ==, FIT_TABLE);
    if (replayed->trace->graph)
        g_assert_cmpstr(replayed->trace->trees, ==, own->trees);
    assert_round_trip(order.grammar, replayed->trace);
}

static const char *tree_of(const char *grammar, const char *log, int parse)
{
    g_autoptr(Replayed) replayed = replayed_new((Order){grammar, log, NULL, parse});
    return tree_text(replayed->trace);
}

static void test_splitting(void)
{
    const char *grammar = copy_parser("splitting.y");
    run_ok("bison -t -Wnone splitting.y -o parser.c && cc -w parser.c -o parser");
    const char *log = run_ok("./parser 'n+n+n+n;' qxz c. 'c.qxx!' t. 2>&1");
    for (int parse = 1; parse <= 3; parse++)
        assert_forest_as_engine((Order){grammar, log, NULL, parse});
    g_autoptr(Replayed) sums = replayed_new((Order){grammar, log, NULL, 1});
    g_assert_cmpstr(sums->trace->trees, ==, "5");
    g_assert_cmpstr(moves_of(grammar, log, 2), ==,
                    "shift b a shift shift die shift item list shift accept");
    g_assert_cmpstr(tree_of(grammar, log, 3), ==, "[list [item [choice [high c]] .]]");
    g_assert_cmpstr(tree_of(grammar, log, 4), ==,
                    "[list [list [item [choice [high c]] .]] [item error !]]");
    assert_contains(captions_of((Order){grammar, log, NULL, 2}), "Split");
    assert_contains(captions_of((Order){grammar, log, NULL, 5}), "The log stops here");
    /* Bison gives up on an ambiguity that nothing resolves. */
    g_assert_true(g_str_has_suffix(moves_of(grammar, log, 5), "stop"));
    assert_cuts_play(grammar, log);
}

static const char DRIVER[] = "\n%%\n"
                             "const char *input;\n"
                             "int yylex(void) { return *input ? *input++ : 0; }\n"
                             "void yyerror(const char *message) {}\n"
                             "int main(int count, char **arguments) {\n"
                             "    yydebug = 1; input = arguments[1]; yyparse();\n"
                             "}\n";

/* A parser that loops is cut off, which is one more kind of log. */
static const char *random_log(GRand *random, const Grammar *grammar, int round)
{
    g_autoptr(GArray) sentence =
        (round % 2 ? random_faulty_sentence : random_sentence)(random, grammar, 6);
    g_autoptr(GString) command = g_string_new("./parser '");
    for (guint i = 0; i < sentence->len; i++) {
        SymbolId terminal = g_array_index(sentence, SymbolId, i);
        g_string_append(command,
                        terminal == grammar->error_token ? "" : grammar->symbols[terminal].name);
    }
    return run(g_string_append(command, "' 2>&1 | head -n 3000")->str).out;
}

/* Whatever the conflicts and the recovery, the log is read, and Bison's follows our table. */
static void test_random_grammars(gconstpointer generator)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    bool splits = strstr(generator, "glr") != NULL;
    int built = 0;
    for (int trial = 0; trial < (g_test_slow() ? 120 : 2); trial++) {
        g_autofree char *rules = splits && trial % 2 ? random_grammar_text(random, trial % 4 == 1)
                                                     : random_recovering_grammar_text(random);
        g_autofree char *text = g_strconcat(
            "%{\nint yylex(void);\nvoid yyerror(const char *);\n%}\n", rules, DRIVER, NULL);
        scratch_write("random.y", text);
        g_autofree char *build =
            g_strconcat(generator, " -t -o parser.c random.y && cc -w parser.c -o parser", NULL);
        if (run(build).status != 0)
            continue;
        built++;
        g_autoptr(Grammar) grammar = grammar_from_text(text);
        for (int round = 0; round < 6; round++) {
            const char *log = random_log(random, grammar, round);
            g_autoptr(Replayed) replayed = replayed_try((Order){text, .log = log});
            if (replayed->error ||
                (g_str_equal(generator, "bison") && !trace_follows_table(replayed->trace)))
                g_error("%s\n%.3000s\n%s", rules, log,
                        replayed->error ? replayed->error->message : "");
            assert_round_trip(text, replayed->trace);
        }
    }
    g_assert_cmpint(built, >, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_data_func("/generators/bison/yacc.c", "yacc.c", test_bison_c);
    g_test_add_data_func("/generators/bison/glr.c", "glr.c", test_bison_c);
    g_test_add_data_func("/generators/bison/lalr1.cc", "lalr1.cc", test_bison_cxx);
    g_test_add_data_func("/generators/bison/glr.cc", "glr.cc", test_bison_cxx);
    g_test_add_func("/generators/bison/splitting", test_splitting);
    g_test_add_func("/generators/bison/leaving", test_leaving);
    g_test_add_func("/generators/byacc", test_byacc);
    g_test_add_data_func("/generators/lemon/compressed", "", test_lemon);
    g_test_add_data_func("/generators/lemon/whole", "-c", test_lemon);
    g_test_add_data_func("/generators/cup/first-rule", "", test_cup);
    g_test_add_data_func("/generators/random/bison", "bison", test_random_grammars);
    g_test_add_data_func("/generators/random/glr", "bison -S glr.c", test_random_grammars);
    g_test_add_data_func("/generators/random/byacc", "byacc", test_random_grammars);
    if (g_test_slow()) {
        g_test_add_data_func("/generators/bison/glr2.cc", "glr2.cc", test_bison_cxx);
        g_test_add_data_func("/generators/cup/start-with", "s|/\\* start: (.*) \\*/|\\1|",
                             test_cup);
    }
    return g_test_run();
}
