/* The normal form and CYK against known counts, a brute-force counter and Earley's recogniser. */
#include "base/limits.h"
#include "parse/cyk.h"
#include "support/brute_force.h"
#include "support/derivations.h"
#include "support/earley.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/reports.h"
#include "trace/chart.h"
#include "trace/trees.h"

/* The example of Hopcroft and Ullman. */
static const char *const NORMAL = "S -> A B | B C\nA -> B A | a\nB -> C C | b\nC -> A B | a";

static Run *cyk_of(const char *grammar, const char *input)
{
    return run_new(grammar_from_text(grammar), METHOD_CYK, input);
}

static void assert_trees(const char *grammar, const char *input, const char *count)
{
    g_autoptr(Run) run = cyk_of(grammar, input);
    g_assert_cmpstr(run->trace->trees, ==, count);
}

static void assert_normal(const Grammar *grammar)
{
    bool start_is_empty = false;
    bool start_is_used = false;
    for (const Rule *rule = grammar->rules + 1; rule < grammar->rules + grammar->rule_count;
         rule++) {
        if (rule->useless)
            continue;
        g_assert_cmpint(rule->length, <=, 2);
        g_assert_true(rule->length > 0 || rule->lhs == grammar->start);
        start_is_empty |= rule->length == 0;
        for (int at = 0; at < rule->length; at++) {
            g_assert_cmpint(grammar_is_terminal(grammar, rule->rhs[at]), ==, rule->length == 1);
            start_is_used |= rule->rhs[at] == grammar->start;
        }
    }
    g_assert_false(start_is_empty && start_is_used);
}

static void assert_converts(const char *text, const char *rules)
{
    g_autoptr(Grammar) grammar = grammar_from_text(text);
    g_autoptr(NormalForm) form = normal_form_new(grammar, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    for (RuleId rule = 1; rule < form->grammar->rule_count; rule++) {
        g_autofree char *spelled = grammar_rule_text(form->grammar, rule, -1);
        g_string_append_printf(found, "%s%s", rule > 1 ? "; " : "", spelled);
    }
    g_assert_cmpstr(found->str, ==, rules);
}

static void test_conversion(void)
{
    assert_converts("S -> a S b | ε",
                    "S0 → <a> S1; S0 → ε; S → <a> S1; S1 → S <b>; S1 → b; <a> → a; <b> → b");
    assert_converts("S -> A | b\nA -> S | c", "S → c; S → b");
    assert_converts("S -> A A\nA -> ε", "S → ε");
    assert_converts("S -> S1 S1 S1\nS1 -> x", "S → S1 S2; S2 → S1 S1; S1 → x");
    assert_converts("<s> ::= \"s\" <s> | \"t\"", "<s> → <s1> <s>; <s> → t; <s1> → s");
}

static void test_left_alone(void)
{
    static const char *const GRAMMARS[] = {NORMAL, "S -> S S | a", "S -> ε | A A\nA -> a\nS -> b"};
    for (size_t i = 0; i < G_N_ELEMENTS(GRAMMARS); i++) {
        g_autoptr(Grammar) grammar = grammar_from_text(GRAMMARS[i]);
        g_autoptr(NormalForm) form = normal_form_new(grammar, NULL);
        g_assert_true(form->grammar == grammar);
    }
}

/* Removing ε first would give 2^30 rules, and copying into every link of the chain 500,000. */
static void test_growth(void)
{
    g_autoptr(GString) optional = g_string_new("S ->");
    for (int i = 0; i < 30; i++)
        g_string_append(optional, " A");
    g_string_append(optional, "\nA -> a | ε");
    g_autoptr(Run) run = cyk_of(optional->str, "a a a");
    g_assert_cmpstr(run->trace->trees, ==, "4060");
    g_assert_cmpint(run->trace->chart->grammar->rule_count, <, 500);

    g_autoptr(GString) chain = g_string_new(NULL);
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(chain, "n%d -> n%d | t%d\n", i, i + 1, i);
    g_autoptr(Run) other = cyk_of(chain->str, "t900");
    g_assert_cmpint(other->trace->chart->grammar->rule_count, ==, 1002);
    g_assert_cmpint(other->trace->node_count, ==, 902);
}

static bool counts_right(const char *grammar, const char *input, const char *trees)
{
    g_autoptr(Run) run = cyk_of(grammar, input);
    g_assert_cmpstr(run->trace->trees, ==, trees);
    return true;
}

static void test_cases(void)
{
    g_assert_cmpint(for_each_known_count(counts_right), >, 10);
}

static void test_counts(void)
{
    assert_trees("S -> A | B\nA -> C\nB -> C\nC -> x", "x", "2");
    assert_trees("S -> x A\nA -> B | C\nB -> ε\nC -> ε", "x", "2");
    assert_trees("S -> x | x", "x", "2");
    assert_trees("S -> A | x\nA -> S", "x", "infinite");
    assert_trees("S -> x | y A\nA -> A | z", "x", "1");
    assert_trees("S -> S S | ε", "", "infinite");
    assert_trees("%left '+'\n%%\ne: e '+' e | 'n';", "n+n+n", "2");
    g_autoptr(GString) sum = g_string_new("n");
    for (int operands = 2; operands <= 40; operands++) {
        g_string_append(sum, " + n");
        if (operands % 20 == 0)
            assert_trees("E -> E + E | n", sum->str,
                         operands == 20 ? "1767263190" : "680425371729975800390");
    }
}

static void test_first_tree(void)
{
    static const char *const OPERATORS =
        "%left '+' '-'\n%left '*'\n%right '^'\n%precedence NEG\n%%\n"
        "e: e '*' e | e '+' e | '-' e %prec NEG | e '^' e | e '-' e | '(' e ')' | 'n';";
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(Run) table = run_new(grammar_from_text(OPERATORS), METHOD_LALR1, NULL);
    for (int round = 0; round < 200; round++) {
        g_autoptr(GArray) sentence = random_sentence(random, table->grammar, round % 16);
        g_autoptr(Tokens) tokens = sentence_tokens(table->grammar, sentence);
        g_autoptr(Trace) yacc = parse_run(table->analysis, tokens, NULL);
        g_autoptr(Trace) cyk = cyk_run(table->grammar, tokens, 1, NULL);
        g_autofree char *wanted = spell_tree(yacc);
        g_autofree char *found = spell_tree(cyk);
        g_assert_cmpstr(found, ==, wanted);
    }
}

static void test_reports(void)
{
    g_autoptr(Run) run = cyk_of(NORMAL, "b a a b a");
    assert_report(run, SUBJECT_PARSE, REPORT_MD, false,
                  "| Length | b | a | a | b | a |\n"
                  "| --: | :-: | :-: | :-: | :-: | :-: |\n"
                  "| 1 | B | A, C | A, C | B | A, C |\n"
                  "| 2 | S, A | B | S, C | S, A |  |\n"
                  "| 3 | ∅ | B | B |  |  |\n"
                  "| 4 | ∅ | S, A, C |  |  |  |\n"
                  "| 5 | S, A, C |  |  |  |  |\n");
    assert_report(run, SUBJECT_PARSE, REPORT_CSV, true,
                  "Length,b,a,a,b,a\n1,,,,,\n2,,,,,\n3,,,,,\n4,,,,,\n5,,,,,\n");
    g_autoptr(Run) small = cyk_of("S -> a b", "a b");
    assert_report(small, SUBJECT_PARSE, REPORT_TEXT, false,
                  "Chomsky normal form:\n"
                  "    1  S → <a> <b>\n"
                  "    2  <a> → a\n"
                  "    3  <b> → b\n\n"
                  "Length  a    b\n"
                  "────────────────\n"
                  "     1  <a>  <b>\n"
                  "     2  S\n\n"
                  "Trees: 1\n");
    g_autoptr(json_t) report = run_report_json(small, SUBJECT_PARSE);
    g_autofree char *last =
        json_dumps(json_array_get(json_object_get(report, "steps"), 2), JSON_SORT_KEYS);
    g_assert_cmpstr(last, ==,
                    "{\"action\": \"add\", \"end\": 2, \"rule\": 1, \"split\": 1, \"start\": 0, "
                    "\"symbol\": \"S\"}");
}

static void assert_refused(const char *text, int length, const char *words)
{
    g_autoptr(Grammar) grammar = grammar_from_text(text);
    g_autoptr(GArray) sentence = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    for (SymbolId a = grammar_find_symbol(grammar, "a"); (int)sentence->len < length;)
        g_array_append_val(sentence, a);
    g_autoptr(Tokens) tokens = sentence_tokens(grammar, sentence);
    g_autoptr(GError) error = NULL;
    g_assert_null(cyk_run(grammar, tokens, 1, &error));
    assert_contains(error->message, words);
}

static void test_refusals(void)
{
    assert_refused("S -> S a | a", LIMIT_CHART_TOKENS + 1, "limit of 5000 tokens");
    assert_refused("%token END 0\n%%\ns: 'a' END;", 1, "names the end of the input");
    assert_refused("S -> S S | a", 1000, "readings");
}

static void test_random(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < (g_test_slow() ? 20000 : 400); round++) {
        g_autofree char *text = random_grammar_text(random, round % 4 == 0);
        g_autoptr(Grammar) grammar = grammar_from_text(text);
        for (int i = 0; i < 6; i++) {
            g_autoptr(GArray) sentence = random_sentence(random, grammar, 2 * i);
            if (i % 2 == 1)
                damage_sentence(random, grammar, sentence);
            if (sentence->len > 10)
                continue;
            g_autoptr(Tokens) tokens = sentence_tokens(grammar, sentence);
            g_autoptr(Trace) trace = cyk_run(grammar, tokens, 1, NULL);
            g_autofree char *count = brute_force_count(grammar, tokens);
            g_assert_cmpstr(trace->trees, ==, count);
            assert_normal(trace->chart->grammar);
            if (trace->outcome == OUTCOME_ACCEPTED)
                assert_trees_differ(trace, 8);
            else
                assert_error_is_exact(trace);
        }
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/cyk/conversion", test_conversion);
    g_test_add_func("/cyk/left-alone", test_left_alone);
    g_test_add_func("/cyk/growth", test_growth);
    g_test_add_func("/cyk/cases", test_cases);
    g_test_add_func("/cyk/counts", test_counts);
    g_test_add_func("/cyk/first-tree", test_first_tree);
    g_test_add_func("/cyk/refusals", test_refusals);
    g_test_add_func("/cyk/random", test_random);
    g_test_add_func("/cyk/reports", test_reports);
    return g_test_run();
}
