#include "support/bison.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/reports.h"

static void assert_table(const char *grammar, Method method, const char *wanted)
{
    g_autoptr(Run) run = run_new(grammar_from_text(grammar), method, NULL);
    g_autofree char *found = run_report(run, SUBJECT_TABLE, REPORT_CSV, false);
    g_assert_cmpstr(found, ==, wanted);
}

static void test_dragon_slr_table(void)
{
    assert_table("E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id", METHOD_SLR1,
                 ",ACTION,ACTION,ACTION,ACTION,ACTION,ACTION,GOTO,GOTO,GOTO\n"
                 ",id,+,*,(,),$,E,T,F\n"
                 "0,s5,,,s4,,,1,2,3\n"
                 "1,,s6,,,,acc,,,\n"
                 "2,,r2,s7,,r2,r2,,,\n"
                 "3,,r4,r4,,r4,r4,,,\n"
                 "4,s5,,,s4,,,8,2,3\n"
                 "5,,r6,r6,,r6,r6,,,\n"
                 "6,s5,,,s4,,,,9,3\n"
                 "7,s5,,,s4,,,,,10\n"
                 "8,,s6,,,s11,,,,\n"
                 "9,,r1,s7,,r1,r1,,,\n"
                 "10,,r3,r3,,r3,r3,,,\n"
                 "11,,r5,r5,,r5,r5,,,\n");
}

static void test_dragon_lr1_table(void)
{
    assert_table("S -> C C\nC -> c C | d", METHOD_LR1,
                 ",ACTION,ACTION,ACTION,GOTO,GOTO\n"
                 ",c,d,$,S,C\n"
                 "0,s3,s4,,1,2\n"
                 "1,,,acc,,\n"
                 "2,s6,s7,,,5\n"
                 "3,s3,s4,,,8\n"
                 "4,r3,r3,,,\n"
                 "5,,,r1,,\n"
                 "6,s6,s7,,,9\n"
                 "7,,,r3,,\n"
                 "8,r2,r2,,,\n"
                 "9,,,r2,,\n");
}

static void test_ll1_prefers_a_rule_that_is_not_empty(void)
{
    assert_table("S -> i S T | a\nT -> ε | e S", METHOD_LL1,
                 ",i,a,e,$\n"
                 "S,S → i S T,S → a,,\n"
                 "T,,,T → e S / T → ε,T → ε\n");
}

/* The cell for a lookahead in the state after `e OPERATOR e`. */
static Cell cell_after(const Run *run, const char *operator, const char * lookahead)
{
    const char *path[] = {"expr", operator, "expr" };
    StateId state = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(path); i++)
        state = automaton_goto(run->analysis->automaton, state,
                               grammar_find_symbol(run->grammar, path[i]));
    return table_cell(run->analysis->table, state, grammar_find_symbol(run->grammar, lookahead));
}

static void test_settlements(void)
{
    static const struct {
        const char *before;
        const char *lookahead;
        ActionKind winner;
        Settlement settlement;
        int rival_count;
    } CASES[] = {
        {"+", "*", ACTION_SHIFT, SETTLED_PRECEDENCE, 1},
        {"*", "+", ACTION_REDUCE, SETTLED_PRECEDENCE, 1},
        {"+", "+", ACTION_REDUCE, SETTLED_LEFT, 1},
        {"*", "*", ACTION_SHIFT, SETTLED_RIGHT, 1},
        {"<", "<", ACTION_ERROR, SETTLED_NONASSOC, 2},
        {"?", "?", ACTION_SHIFT, SETTLED_BY_DEFAULT, 1},
        {"+", "$", ACTION_REDUCE, SETTLED_NOTHING, 0},
    };
    g_autoptr(Run) run = run_new(
        grammar_from_text("%nonassoc '<'\n%left '+'\n%right '*'\n%precedence '?'\n%%\nexpr: expr "
                          "'<' expr | expr '+' expr | expr '*' expr | expr '?' expr | 'n';"),
        METHOD_LALR1, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        Cell cell = cell_after(run, CASES[i].before, CASES[i].lookahead);
        g_assert_cmpint(cell.action.kind, ==, CASES[i].winner);
        g_assert_cmpint(cell.settlement, ==, CASES[i].settlement);
        g_assert_cmpint(cell.rival_count, ==, CASES[i].rival_count);
    }
}

static void test_corners_against_bison(void)
{
    static const char *const GRAMMARS[] = {
        "%left 'a'\n%%\ns: t 'a' | 'a' 'a' 'b'; t: 'a';",
        "%define lr.keep-unreachable-state\n%left 'a'\n%%\ns: t 'a' | 'a' 'a' 'b'; t: 'a';",
        "%nonassoc 'a'\n%%\ns: t 'a' | u 'a' | v 'a' | 'a' 'a'; t: 'a'; u: w; v: w; w: 'a' %prec "
        "X;",
        "%token END 0\n%%\ns: l END; l: %empty | l 'a' | l error;",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(GRAMMARS); i++) {
        const char *path = scratch_write("corner.y", GRAMMARS[i]);
        g_assert_true(assert_agrees_with_bison(path, METHOD_LALR1));
        g_assert_true(assert_agrees_with_bison(path, METHOD_LR1));
    }
}

static void assert_choice(const char *text, Method method, const char *wanted_notes)
{
    g_autoptr(Grammar) grammar = grammar_from_text(text);
    g_autoptr(GPtrArray) notes = notes_new();
    g_autoptr(Analysis) analysis = analysis_new(grammar, METHOD_NONE, notes, NULL);
    g_assert_cmpint(analysis->method, ==, method);
    g_ptr_array_add(notes, NULL);
    g_autofree char *found = g_strjoinv("\n", (char **)notes->pdata);
    g_assert_cmpstr(found, ==, wanted_notes);
}

static void test_choice_of_method(void)
{
    assert_choice("S -> a", METHOD_LALR1, "using LALR(1), the default method");
    assert_choice("S -> p U x | p V y | q U y | q V x\nU -> k\nV -> k", METHOD_LR1,
                  "using LR(1), which removes the 2 reduce/reduce conflicts of LALR(1)");
    assert_choice(
        "E -> E + E | n", METHOD_LALR1,
        "using LALR(1), the default method\nwarning: the LALR(1) table has 1 shift/reduce "
        "conflict, settled as Yacc would; `yacv check` has the details");
    assert_choice("%define lr.type canonical-lr\n%expect 1\n%%\ne: e '+' e | 'n';", METHOD_LR1,
                  "using LR(1), as a parser generator would for this file");
}

/* Long enough for a closure to end the passes, and for the LL(1) table to be past its limit. */
static void test_long_chain(void)
{
    enum { LINKS = 4600 };
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < LINKS; i++)
        g_string_append_printf(text, "A%d -> A%d | t%d\n", i, i + 1, i);
    g_string_append_printf(text, "A%d -> ε\n", LINKS);
    g_autoptr(Grammar) grammar = grammar_from_text(text->str);
    g_autoptr(Sets) sets = sets_new(grammar);
    g_assert_true(sets_nullable(sets, grammar->start));
    for (SymbolId terminal = 0; terminal < grammar->terminal_count; terminal++)
        g_assert_cmpint(bitset_has(sets_first(sets, grammar->start), terminal), ==,
                        terminal != END_MARKER && terminal != grammar->error_token);

    g_autoptr(GError) error = NULL;
    g_assert_null(analysis_new(grammar, METHOD_LL1, NULL, &error));
    g_assert_cmpstr(error->message, ==, "the LL(1) table is past the limit of 10000000 entries");
}

/* After each of n letters, the parser has to remember which ones it has not seen. */
static char *exponential_grammar(int letters)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < letters; i++)
        g_string_append_printf(text, "S -> A%d\n", i);
    for (int i = 0; i < letters; i++) {
        g_string_append_printf(text, "A%d -> b%d", i, i);
        for (int other = 0; other < letters; other++) {
            if (other != i)
                g_string_append_printf(text, " | a%d A%d", other, i);
        }
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

static void test_limit_on_states(void)
{
    g_autofree char *text = exponential_grammar(40);
    g_autoptr(Grammar) grammar = grammar_from_text(text);
    g_autoptr(GError) error = NULL;
    g_assert_null(analysis_new(grammar, METHOD_LR0, NULL, &error));
    g_assert_cmpstr(error->message, ==, "the LR(0) automaton is past the limit of 200000 states");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/analysis/dragon-slr-table", test_dragon_slr_table);
    g_test_add_func("/analysis/dragon-lr1-table", test_dragon_lr1_table);
    g_test_add_func("/analysis/ll1-not-empty", test_ll1_prefers_a_rule_that_is_not_empty);
    g_test_add_func("/analysis/settlements", test_settlements);
    g_test_add_func("/analysis/corners-against-bison", test_corners_against_bison);
    g_test_add_func("/analysis/choice-of-method", test_choice_of_method);
    g_test_add_func("/analysis/long-chain", test_long_chain);
    g_test_add_func("/analysis/limit-on-states", test_limit_on_states);
    return g_test_run();
}
