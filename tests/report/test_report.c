#include "report/json.h"
#include "report/words.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/reports.h"

static const char SUMS[] = "E -> E + id | id";
static const char LIST[] = "L -> id L | ε";

static void test_bottom_up_steps(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text(SUMS), METHOD_SLR1, "a + b");
    assert_report(run, SUBJECT_PARSE, REPORT_TEXT, false,
                  "Step  Stack    Symbols     Input  Action\n"
                  "──────────────────────────────────────────────────────\n"
                  "   1  0        $         a + b $  shift 2\n"
                  "   2  0 2      $ id        + b $  reduce 2: E → id\n"
                  "   3  0 1      $ E         + b $  shift 3\n"
                  "   4  0 1 3    $ E +         b $  shift 4\n"
                  "   5  0 1 3 4  $ E + id        $  reduce 1: E → E + id\n"
                  "   6  0 1      $ E             $  accept\n");
}

/* The window slides over a stack that grows past it and comes back, and over the input. */
static void test_long_steps(void)
{
    g_autofree char *input = g_strnfill(1500, 'a');
    g_autoptr(Run) run = run_new(grammar_from_text("S -> a S | a"), METHOD_SLR1, input);
    g_autofree char *text = run_report(run, SUBJECT_PARSE, REPORT_CSV, false);
    static const char *const ROWS[] = {
        "\n7,0 2 2 2 2 2 2,$ a a a a a a,a a a a a a … $,shift 2\n",
        "\n8,0 … 2 2 2 2 2 2,$ … a a a a a a,a a a a a a … $,shift 2\n",
        "\n1495,0 … 2 2 2 2 2 2,$ … a a a a a a,a a a a a a $,shift 2\n",
        "\n2995,0 … 2 2 2 2 2 3,$ … a a a a a S,$,reduce 1: S → a S\n",
        "\n2996,0 2 2 2 2 2 3,$ a a a a a S,$,reduce 1: S → a S\n",
        "\n3001,0 1,$ S,$,accept\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++)
        assert_contains(text, ROWS[i]);
}

/* Long enough for two threads to share the rows. */
static void test_rows_stay_in_order(void)
{
    enum { TOKENS = 25000 };
    g_autofree char *input = g_strnfill(TOKENS, 'a');
    g_autoptr(Run) run = run_new(grammar_from_text("S -> S a | a"), METHOD_SLR1, input);
    g_autofree char *text = run_report(run, SUBJECT_PARSE, REPORT_CSV, false);
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), ==, 2 * TOKENS + 3);
    for (int step = 3; step < 2 * (TOKENS - 7); step++) {
        g_autofree char *wanted =
            g_strdup_printf(step % 2 ? "%d,0 1,$ S,a a a a a a … $,shift 3"
                                     : "%d,0 1 3,$ S a,a a a a a a … $,reduce 1: S → S a",
                            step);
        g_assert_cmpstr(lines[step], ==, wanted);
    }
}

static void test_top_down_steps(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text(LIST), METHOD_LL1, "a");
    assert_report(run, SUBJECT_PARSE, REPORT_MD, false,
                  "| Step | Matched | Stack | Input | Action |\n"
                  "| --: | :-- | --: | --: | :-- |\n"
                  "| 1 |  | L \\$ | a \\$ | predict 1: L → id L |\n"
                  "| 2 |  | id L \\$ | a \\$ | match id |\n"
                  "| 3 | a | L \\$ | \\$ | predict 2: L → ε |\n"
                  "| 4 | a | \\$ | \\$ | accept |\n");
}

static void test_steps_name_what_settled_them(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text("E -> E + E | n"), METHOD_LALR1, "n + n + n");
    g_autofree char *text = run_report(run, SUBJECT_PARSE, REPORT_CSV, false);
    assert_contains(text, "\n6,0 1 3 4,$ E + E,'+ n $,shift 3  (conflict)\n");
}

static void test_blank(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text(LIST), METHOD_LL1, "a");
    assert_report(run, SUBJECT_PARSE, REPORT_CSV, true,
                  "Step,Matched,Stack,Input,Action\n1,,L $,a $,\n2,,,,\n3,,,,\n4,,,,\n");
    assert_report(run, SUBJECT_SETS, REPORT_CSV, true, "Nonterminal,Nullable,FIRST,FOLLOW\nL,,,\n");
    assert_report(run, SUBJECT_TABLE, REPORT_TEXT, true,
                  "  │ id       │ $\n"
                  "──┼──────────┼─────────\n"
                  "L │          │\n");
}

static void test_sets_tokens_and_items(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text(LIST), METHOD_LALR1, "é\n  b");
    assert_report(run, SUBJECT_SETS, REPORT_CSV, false,
                  "Nonterminal,Nullable,FIRST,FOLLOW\nL,yes,id ε,$\n");
    assert_report(run, SUBJECT_TOKENS, REPORT_CSV, false,
                  "Line,Column,Symbol,Text\n1,1,id,é\n2,3,id,b\n");
    assert_report(run, SUBJECT_AUTOMATON, REPORT_CSV, false,
                  "State,Item,Goto,Lookaheads\n"
                  "0,L' → • L,1,\n0,L → • id L,2,\n0,L → •,,$\n"
                  "1,L' → L •,,$\n"
                  "2,L → id • L,3,\n2,L → • id L,2,\n2,L → •,,$\n"
                  "3,L → id L •,,$\n");
}

static void test_trees(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text(LIST), METHOD_LALR1, "a");
    assert_report(run, SUBJECT_TREE, REPORT_TEXT, false, "L\n├─ id: a\n└─ L\n   └─ ε\n");
    assert_report(run, SUBJECT_TREE, REPORT_TEX, false,
                  "\\begin{forest}\n[{L}\n  [{id: a}, tier=input]\n  [{L}\n"
                  "    [{\\(\\varepsilon\\)}]]]\n\\end{forest}\n");

    g_autoptr(Run) rejected = run_new(grammar_from_text(SUMS), METHOD_LALR1, "id +");
    assert_report(rejected, SUBJECT_TREE, REPORT_TEXT, false, "E\n└─ id\n+\n");
}

static void test_parse_json(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text(SUMS), METHOD_SLR1, "a + b");
    g_autoptr(json_t) json = run_report_json(run, SUBJECT_PARSE);
    assert_json(json_object_get(json, "accepted"), "true");
    assert_json(json_array_get(json_object_get(json, "tokens"), 2),
                "{'symbol': 'id', 'text': 'b', 'line': 1, 'column': 5}");
    assert_json(json_array_get(json_object_get(json, "steps"), 0),
                "{'action': 'shift', 'state': 2, 'lookahead': 0, 'node': 0}");
    assert_json(json_array_get(json_object_get(json, "steps"), 4),
                "{'action': 'reduce', 'rule': 1, 'goto': 1, 'lookahead': 3, 'node': 4}");
    assert_json(json_object_get(json, "root"), "4");
    assert_json(json_array_get(json_object_get(json, "nodes"), 4),
                "{'symbol': 'E', 'rule': 1, 'children': [1, 2, 3]}");

    g_autoptr(Run) rejected = run_new(grammar_from_text(SUMS), METHOD_SLR1, "a b");
    g_autoptr(json_t) failure = run_report_json(rejected, SUBJECT_PARSE);
    assert_json(json_object_get(failure, "error"),
                "{'kind': 'syntax', 'token': 1, 'expected': ['+', '$'], 'step': 1, 'line': 1, "
                "'column': 3}");
    assert_json(json_object_get(failure, "root"), "null");
}

static void test_table_and_automaton_json(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text("E -> E + E | n"), METHOD_LALR1, NULL);
    g_autoptr(json_t) table = run_report_json(run, SUBJECT_TABLE);
    assert_json(json_array_get(json_object_get(table, "rows"), 4),
                "{'state': 4, 'cells': {'+': {'action': 'shift', 'state': 3, 'settled': "
                "'conflict', 'rivals': [{'action': 'reduce', 'rule': 1}]}, '$': {'action': "
                "'reduce', 'rule': 1}}}");
    g_autoptr(json_t) automaton = run_report_json(run, SUBJECT_AUTOMATON);
    assert_json(json_array_get(json_object_get(automaton, "states"), 4),
                "{'state': 4, 'items': [{'rule': 1, 'dot': 1, 'kernel': true}, {'rule': 1, 'dot': "
                "3, 'kernel': true, 'lookaheads': ['+', '$']}], 'transitions': {'+': 3}}");
}

static void test_check(void)
{
    g_autoptr(Run) run =
        run_new(grammar_from_text("%left '+'\n%%\ne: e '+' e | e '?' | 'n';\nlost: 'n';"),
                METHOD_LR0, NULL);
    g_autofree char *text = run_report(run, SUBJECT_CHECK, REPORT_TEXT, false);
    static const char *const PARTS[] = {
        "4 rules, 3 terminals, 1 nonterminal; the start symbol is e\n",
        "    4  lost → n    (useless)\n",
        "Precedence, loosest first\n  left        +\n",
        "  Out of reach of the start symbol: lost\n",
        "    lost → n    (line 4)\n",
        "  e\n    e → e + e    (line 3)\n    e → e ?    (line 3)\n",
        "Conflict 1: shift/reduce on ?\n  Cells: 1 in LR(0), 1 in SLR(1), 1 in LALR(1), 1 in",
        "  In state 6 of LALR(1) the first of these wins:\n",
        "    shift 5      e → e • ?      (line 3)\n    reduce 1     e → e + e •    (line 3)\n",
        "  Shortest input: n + n • ?\n  Ambiguous: two trees for n + n • ?\n",
        "    shift 5      e⟨ n + e⟨ n ? ⟩ ⟩\n    reduce 1     e⟨ e⟨ n + n ⟩ ? ⟩\n",
        "The grammar is ambiguous; this has two trees: n + n ?\n",
        "LL(1)    no   1 conflict\n",
        "LR(1)    no   7 states, 1 shift/reduce conflict once precedence has settled 1 cell\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        assert_contains(text, PARTS[i]);
    }
}

static void test_check_reads_ebnf_again(void)
{
    g_autoptr(Run) run = run_new(
        grammar_from_text("list = item, { \",\", item } ;\nitem = \"a\" ;"), METHOD_LR0, NULL);
    g_assert_true(run->grammar->depends_on_method);
    g_autoptr(json_t) json = run_report_json(run, SUBJECT_CHECK);
    assert_json(json_object_get(json_object_get(json, "algorithms"), "ll1"), "{'conflicts': 0}");
}

/* Under LR(1), the states of each kind of bracket come once inside each other kind. */
static void test_check_past_a_limit(void)
{
    g_autoptr(GString) text = g_string_new("S -> x\n");
    for (int i = 0; i < 330; i++)
        g_string_append_printf(text, "S -> open%d S close%d\n", i, i);
    g_autoptr(Run) run = run_new(grammar_from_text(text->str), METHOD_LL1, NULL);
    g_autoptr(json_t) json = run_report_json(run, SUBJECT_CHECK);
    const json_t *algorithms = json_object_get(json, "algorithms");
    assert_json(json_object_get(algorithms, "lalr1"),
                "{'states': 993, 'shift_reduce': 0, 'reduce_reduce': 0}");
    assert_json(json_object_get(algorithms, "lr1"),
                "{'error': 'the LR(1) automaton is past the limit of 200000 states'}");

    g_autoptr(GError) error = NULL;
    g_assert_null(check_new(run->grammar, (ReadOptions){.method = METHOD_LR1}, &error));
    g_assert_nonnull(error);
}

static void test_csv_fields(void)
{
    static const char *const CASES[][2] = {
        {"+", "+"},        {"=1+1", "'=1+1"},    {"->", "'->"},  {"@x", "'@x"},
        {" =A1", "' =A1"}, {"a;=1", "\"a;=1\""}, {",", "\",\""}, {"+\"", "\"'+\"\"\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GString) field = g_string_new(NULL);
        CellWord word = {0};
        word_spell(&word, REPORT_CSV, CASES[i][0]);
        WordList list = {0};
        words_add(&list, &word);
        append_csv_field(field, &list);
        word_clear(&word);
        g_assert_cmpstr(field->str, ==, CASES[i][1]);
    }
}

static void test_numbers(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int64_t base = 0; base <= G_MAXINT; base = base < 10000 ? base + 1 : base * 10) {
        for (int number = (int)MAX(base - 1, 0); number <= base; number++) {
            g_autofree char *wanted = g_strdup_printf("n%d", number);
            append_numbered(emptied(text), "n", number);
            g_assert_cmpstr(text->str, ==, wanted);
        }
    }
}

static void test_json_strings(void)
{
    g_autoptr(GString) string = g_string_new("é中😀");
    for (int byte = 0; byte < 0x80; byte++)
        g_string_append_c(string, (char)byte);
    g_autoptr(GString) wanted = g_string_new(NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    append_json(wanted, json_stringn(string->str, string->len));
    append_json_string(found, string->str, string->len);
    g_assert_cmpstr(found->str, ==, wanted->str);

    append_json_string(emptied(found), "caf\xE9 中", 6);
    g_assert_cmpstr(found->str, ==, "\"caf\uFFFD \uFFFD\"");
}

static void assert_lines_are_short(const Run *run, ReportSubject subject, ReportFormat format)
{
    g_autofree char *text = run_report(run, subject, format, false);
    int long_lines = 0;
    for (const char *line = text, *end; *line; line = end + 1) {
        for (end = line; *end != '\n';)
            end++;
        long_lines += end - line > 300;
    }
    g_assert_cmpint(long_lines, <=, 1); /* the closing brackets, or the list of leaves */
}

/* Recursion would overflow the stack, and whole stacks or indents would fill the memory. */
static void test_deep_nesting(void)
{
    enum { DEPTH = 100000 };
    g_autofree char *input = g_strnfill(DEPTH, 'a');
    for (Method method = METHOD_LL1; method <= METHOD_LR0; method++) {
        g_autoptr(Run) run = run_new(grammar_from_text("S -> a S | ε"), method, input);
        g_assert_cmpint(run->trace->outcome, ==, OUTCOME_ACCEPTED);
        assert_lines_are_short(run, SUBJECT_PARSE, method == METHOD_LL1 ? REPORT_CSV : REPORT_TEXT);
        for (ReportFormat format = 0; format < REPORT_FORMAT_COUNT; format++) {
            if (method == METHOD_LR0 && report_supports(SUBJECT_TREE, format))
                assert_lines_are_short(run, SUBJECT_TREE, format);
        }
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/report/bottom-up-steps", test_bottom_up_steps);
    g_test_add_func("/report/long-steps", test_long_steps);
    g_test_add_func("/report/rows-in-order", test_rows_stay_in_order);
    g_test_add_func("/report/top-down-steps", test_top_down_steps);
    g_test_add_func("/report/settled-steps", test_steps_name_what_settled_them);
    g_test_add_func("/report/blank", test_blank);
    g_test_add_func("/report/sets-tokens-items", test_sets_tokens_and_items);
    g_test_add_func("/report/trees", test_trees);
    g_test_add_func("/report/parse-json", test_parse_json);
    g_test_add_func("/report/table-automaton-json", test_table_and_automaton_json);
    g_test_add_func("/report/check", test_check);
    g_test_add_func("/report/check-ebnf", test_check_reads_ebnf_again);
    g_test_add_func("/report/check-past-a-limit", test_check_past_a_limit);
    g_test_add_func("/report/csv-fields", test_csv_fields);
    g_test_add_func("/report/numbers", test_numbers);
    g_test_add_func("/report/json-strings", test_json_strings);
    g_test_add_func("/report/deep-nesting", test_deep_nesting);
    return g_test_run();
}
