/* The trace format: what yacv writes replays to the same, and what a parser may log by hand. */
#include "parse/cyk.h"
#include "parse/descent.h"
#include "parse/glr.h"
#include "parse/parse.h"
#include "replay/replays.h"
#include "support/grammars.h"
#include "support/program.h"
#include "support/random_grammars.h"
#include "trace/trees.h"

static const char GRAMMAR[] = "E -> E + T | T\nT -> id | ( E ) | ε\n";

/* Single quotes stand for double ones. */
static Order order_of(const char *log)
{
    char *text = g_strdelimit(g_strdup(log), "'", '"');
    g_test_queue_free(text);
    return (Order){GRAMMAR, .log = text};
}

static Trace *trace_by(const Analysis *analysis, const Tokens *tokens, Recovery recovery)
{
    if (analysis->method != METHOD_GLR)
        return parse_run_with(analysis, tokens, recovery, NULL, NULL);
    Trace *trace = glr_run(analysis, tokens, NULL);
    trace->tree = trees_pick(trace, NULL, trees_count_value(trace->trees) > 1 ? 2 : 1, NULL);
    return trace;
}

static void test_random_round_trips(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int trial = 0; trial < (g_test_slow() ? 3000 : 60); trial++) {
        g_autofree char *text = trial % 3 ? random_grammar_text(random, trial % 2)
                                          : random_recovering_grammar_text(random);
        ReadOptions options = {.numbering = trial % 4 ? NUMBERING_BISON : NUMBERING_DRAGON};
        g_autoptr(Grammar) grammar = grammar_from_text_with(text, options);
        g_autoptr(GArray) sentence =
            (trial % 5 < 2 ? random_faulty_sentence : random_sentence)(random, grammar, 6);
        g_autoptr(Tokens) tokens = sentence_tokens(grammar, sentence);
        for (Method method = METHOD_LL1; method < METHOD_COUNT; method++) {
            g_autoptr(Analysis) analysis =
                method == METHOD_CYK ? NULL : analysis_new(grammar, method, NULL, NULL);
            g_autoptr(Trace) trace = method == METHOD_RD ? descent_run(analysis, tokens, NULL)
                                     : analysis
                                         ? trace_by(analysis, tokens, (Recovery)(trial % 7 % 3))
                                         : cyk_run(grammar, tokens, 1, NULL);
            if (method != METHOD_RD || (trace && trace->step_count < 10000))
                assert_round_trip(text, trace);
        }
    }
}

/* A page holds every scene with its motion, and all that the story's guide tells. */
static void test_same_pictures(void)
{
    static const char *const JOBS[][3] = {
        {"expr-ll1", "'id + ( id )' -a ll1", "--panels tree,stack,table,source"},
        {"expr", "'id + id' -a ll1", ""},
        {"expr", "'id * + id' -a slr1 --numbering bison", "--collapse-units"},
        {"calc", "$'1 +\\t2 * 3 /* six */'", "--panels tree,stack,source"},
        {"recovery", "'1 + + 2 ; 3 ;'", ""},
        {"english", "'the child saw a dog with a telescope' -a glr --nth 2", ""},
        {"expr-ambiguous", "'id + id * id' -a cyk", ""},
        {"backtrack", "'c a d d' -a rd", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(JOBS); i++) {
        g_autofree char *command =
            g_strdup_printf("yacv %s %s %s -o trace.json -o parse.html --expect-error && "
                            "yacv replay %s trace.json %s -o replay.html --expect-error && cmp "
                            "parse.html replay.html",
                            JOBS[i][0], JOBS[i][1], JOBS[i][2], JOBS[i][0], JOBS[i][2]);
        run_ok(command);
    }
    run_ok("echo '1 + 2' | yacv calc -i - -f json -o 'a%d.png' --size 480p --panels tree,source | "
           "jq -S . | "
           "yacv replay calc - -o 'b%d.png' --size 480p --panels tree,source && cmp <(cat a*.png) "
           "<(cat b*.png)");
}

static void test_fewest_keys(void)
{
    g_autoptr(Replayed) replayed = replayed_new(order_of(
        "Starting up {now}\n{'action': 'reduce', 'rule': 'T ->'}\n{'other': 'output'}\n"
        "x{'action': 'reduce', 'rule': 2, 'value': 0.1}\n{'action': 'shift', 'symbol': '+'}\n"
        "{'action': 'shift', 'symbol': 'id', 'text': 'x', 'line': 2, 'column': 3}\n"
        "{'action': 'reduce', 'rule': 'T ::= id'}\n{'action': 'reduce', 'rule': 'E : E  + T'}\n"
        "{'action': 'accept'}"));
    const Trace *trace = replayed->trace;
    g_assert_cmpstr(tree_text(trace), ==, "[E [E [T]] + [T id]]");
    g_assert_cmpstr(trace->tokens->source->text, ==, "+\n  x");
    g_assert_cmpstr(trace->log->values[1], ==, "0.1");
    g_assert_cmpint(trace->log->fit, ==, FIT_NOTHING);
    assert_lacks(checked_captions(replayed), "state");
    assert_round_trip(GRAMMAR, trace);
}

static void test_layouts(void)
{
    const char *logs[] = {
        "[{'version': 1}, {'action': 'reduce', 'rule': 5}, {'rule': 2, 'action': 'reduce'}, "
        "{'action': 'accept'}]",
        "{\n 'rule': 5,\n 'action': 'reduce'\n}\n{'cut': \n\nhere\n{'action': 'reduce',\n 'rule': "
        "2}{'action': 'accept'}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(logs); i++) {
        g_autoptr(Replayed) replayed = replayed_new(order_of(logs[i]));
        g_assert_cmpstr(tree_text(replayed->trace), ==, "[E [T]]");
    }
}

static void test_descent_by_hand(void)
{
    g_autoptr(Replayed) replayed = replayed_new(
        order_of("{'version': 1, 'algorithm': 'rd'}\n{'action': 'predict', 'rule': 2}\n"
                 "{'action': 'predict', 'rule': 3}\n{'action': 'match'}\n{'action': 'accept'}\n"));
    g_assert_cmpstr(tree_text(replayed->trace), ==, "[E [T id]]");
}

static void assert_fit(const char *head, int first_state, int second_state, Fit fit)
{
    g_autofree char *log = g_strdup_printf(
        "{'version': 1, 'tokens': ['id'], %s 'steps': [{'action': 'shift', 'state': %d}, "
        "{'action': 'reduce', 'rule': 3, 'goto': %d}, {'action': 'reduce', 'rule': 2}]}",
        head, first_state, second_state);
    g_autoptr(Replayed) replayed = replayed_new(order_of(log));
    g_assert_cmpint(replayed->trace->log->fit, ==, fit);
    g_assert_cmpint(replayed->trace->entries[1].state, ==, first_state);
    checked_captions(replayed);
}

static void test_states(void)
{
    assert_fit("'algorithm': 'SLR(1)',", 3, 2, FIT_TABLE);
    assert_fit("'algorithm': 'SLR(1)',", 30, 2, FIT_ITEMS);
    assert_fit("", 3, 2, FIT_ITEMS);
    assert_fit("", 7, 7, FIT_NOTHING);
}

static void test_faults(void)
{
    static const char *const CASES[][2] = {
        {"{'version': '1'}", "written as a number"},
        {"{'action': 'shift', 'action': 'pop'}", "duplicate object key"},
        {"{'action': 'reduce', 'rule': 01}", "not valid JSON"},
        {"{'action': 'shift', 'symbol': 'id', 'line': 1.5}", "'line' takes a whole number"},
        {"{'action': 'shift', 'symbol': 'i\\u0064',}\n", "not valid JSON"},
        {"{'version': 2}", "log:1:13: this yacv reads only version 1"},
        {"{'version': 1, 'steps': [\n {'action': 'shfit'}]}",
         "log:2:2: there is no such action; did you mean 'shift'?"},
        {"{'version': 1, 'steps': [\n {'action': shift}]}", "log:2:17: this is not valid JSON"},
        {"{'version': 1 'steps': []}", "log:1:15: this is not valid JSON"},
        {"{'version': 1, 'steps': 3}", "'steps' takes a list"},
        {"{'version': 1, 'algorithm': 'earley'}", "no such method"},
        {"{'version': 1, 'nodes': []}", "a tree without its steps"},
        {"{'action': 'accept',}\n", "log:1:21: this is not valid JSON"},
        {"{'action': '\\Є'}\n{}", "near '\"\\\uFFFD'"},
        {"{'action': 'error', 'remark': 'quiet'}", "log:1:1: the parse fails here, but no step"},
        {"{'action': 'give_up'}", "no step has reported an error"},
        {"{'action': 'shift'}", "has not said which token"},
        {"{'action': 'shift', 'symbol': 'E'}", "has no token E"},
        {"{'action': 'shift', 'symbol': 'id', 'state': -1}", "'state' takes a whole number"},
        {"{'action': 'shift', 'symbol': 'id', 'line': 2000000000}", "larger than the limit"},
        {"{'action': 'reduce'}", "needs its 'rule'"},
        {"{'action': 'reduce', 'rule': 6}", "numbered from 1 to 5"},
        {"{'action': 'reduce', 'rule': 'E -> id'}", "no such rule"},
        {"{'action': 'reduce', 'rule': 1}", "but the stack holds nothing"},
        {"{'action': 'predict', 'rule': 3}", "it expands T, but the parse has come to E"},
        {"{'action': 'predict', 'rule': 2}\n{'action': 'reduce', 'rule': 5}",
         "log:2:1: a top-down parse has no move 'reduce'"},
        {"{'action': 'accept'}", "it accepts, but the stack holds nothing"},
        {"{'action': 'pop'}", "which is empty"},
        {"{'action': 'end'}", "none is open"},
        {"{'action': 'reduce', 'rule': 5, 'stack': 1}", "there is no stack 1"},
        {"{'action': 'split', 'copy': 1}\n{'action': 'pop'}", "ends at its first error"},
        {"{'action': 'shift', 'from': 1}", "needs 'from'"},
        {"{'action': 'reduce', 'rule': 3, 'from': 0, 'path': [0]}", "does not spell the rule"},
        {"{'version': 1, 'tokens': ['id']}\n{'action': 'shift', 'symbol': '+'}",
         "the lookahead here is id, not +"},
        {"{'version': 1, 'source': 'x'}\n{'action': 'shift', 'symbol': '+'}",
         "log:2:1: the 'source' does not have"},
        {"{'version': 1, 'algorithm': 'cyk', 'tokens': ['id'], 'trees': 2}",
         "the count of trees is 1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_log_refused(order_of(CASES[i][0]), CASES[i][1]);
}

static void test_cut_short(void)
{
    const char *whole = run_ok("yacv expr 'id + id' -f json");
    const char *grammar = run_ok("yacv grammars expr");
    int reached = 0;
    for (size_t length = strlen("{\"version\": 1,"); length < strlen(whole);
         length += g_test_slow() ? 1 : 5) {
        g_autofree char *start = g_strndup(whole, length);
        g_autoptr(Replayed) cut = replayed_new((Order){grammar, .log = start});
        g_assert_cmpint(cut->trace->step_count, >=, reached);
        reached = cut->trace->step_count;
        g_assert_cmpint(cut->trace->outcome, ==,
                        strstr(start, "\"accept\", \"lookahead\": 3}") ? OUTCOME_ACCEPTED
                                                                       : OUTCOME_STOPPED);
    }
}

static void test_groups_example(void)
{
    const char *grammar = run_ok("yacv grammars statements-ll1");
    const char *log = run_ok("\"$PROJECT/examples/logging/groups.py\" 'while n do n := n - 1 ; "
                             "print n end'");
    g_autoptr(Replayed) replayed = replayed_new((Order){grammar, .log = log});
    const Trace *trace = replayed->trace;
    g_autoptr(Replayed) own = replayed_new((Order){
        grammar,
        .log = run_ok("yacv statements-ll1 'while n do n := n - 1 ; print n end' -a ll1 -f json")});
    g_assert_cmpstr(tree_text(trace), ==, tree_text(own->trace));
    g_assert_cmpint(trace->group_count, ==, 7);
    g_assert_cmpint(trace_group_at(trace, 0), ==, NO_GROUP);
    const Group *value = &trace->groups[trace_group_at(trace, 12)];
    g_assert_cmpstr(value->name, ==, "value");
    g_assert_cmpstr(trace->groups[value->parent].name, ==, "assignment to n");
    g_assert_cmpstr(trace->groups[trace_group_at(trace, value->last + 1)].name, ==, "body");
    assert_lacks(checked_captions(replayed), "FIRST");
    assert_round_trip(grammar, trace);
    assert_contains(outline_text(replayed), "By group\nwhile loop 2-32\n condition");
    assert_contains(
        run("\"$PROJECT/examples/logging/groups.py\" 'print ;' | yacv replay statements-ll1 -").err,
        ":1:7: syntax error: unexpected ';'; expected 'id' or 'num'");
}

static void test_stacks_example(void)
{
    const char *grammar = run_ok("yacv grammars english");
    const char *log = run_ok("\"$PROJECT/examples/logging/stacks.py\" 'the child saw a dog with a "
                             "telescope near the dog'");
    g_autoptr(Replayed) replayed = replayed_new((Order){grammar, .log = log});
    g_assert_cmpstr(replayed->trace->trees, ==, "5");
    assert_round_trip(grammar, replayed->trace);
    assert_contains(checked_captions(replayed), "stacks.py");
    log = run("\"$PROJECT/examples/logging/stacks.py\" 'the child saw a dog with saw'").out;
    g_autoptr(Replayed) rejected = replayed_new((Order){grammar, .log = log});
    g_assert_cmpint(rejected->trace->errors[0].token, ==, 6);
    assert_round_trip(grammar, rejected->trace);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/json/random-round-trips", test_random_round_trips);
    g_test_add_func("/json/same-pictures", test_same_pictures);
    g_test_add_func("/json/fewest-keys", test_fewest_keys);
    g_test_add_func("/json/descent-by-hand", test_descent_by_hand);
    g_test_add_func("/json/layouts", test_layouts);
    g_test_add_func("/json/states", test_states);
    g_test_add_func("/json/faults", test_faults);
    g_test_add_func("/json/cut-short", test_cut_short);
    g_test_add_func("/json/groups-example", test_groups_example);
    g_test_add_func("/json/stacks-example", test_stacks_example);
    return g_test_run();
}
