/* Values in the story of a parse. */
#include "support/files.h"
#include "support/floors.h"
#include "support/grammars.h"
#include "support/stories.h"

typedef struct {
    Grammar *grammar;
    Telling *telling;
    Story *story;
    int last;
} Shown;

static void shown_clear(Shown *shown)
{
    telling_free(shown->telling);
    grammar_free(shown->grammar);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shown, shown_clear)

/* `grammar` is a file of the project, or else the text of one. */
static Shown show(const char *grammar, Commission commission)
{
    Shown shown = {strchr(grammar, '{')
                       ? grammar_from_text_with(grammar, (ReadOptions){.method = commission.method})
                       : grammar_from_file(project_file(grammar)),
                   NULL, NULL, 0};
    commission.translates = true;
    shown.telling = telling_new(shown.grammar, commission);
    shown.story = shown.telling->story;
    shown.last = story_range(shown.story).last;
    return shown;
}

static void the_calculator_shows_its_values(void)
{
    static const char *const CASES[][2] = {
        {"1 + 2 * 3", "7"}, {"-(8 - 2) / 3", "-2"}, {"2-1-1", "0"}};
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_auto(Shown) shown =
            show("tests/cases/calc.y",
                 (Commission){.input = CASES[i][0], .method = METHOD_LALR1, .view.panels = "tree"});
        g_auto(Caption) caption = story_caption(shown.story, shown.last);
        g_autofree char *sentence = g_strdup_printf("Its value is %s.", CASES[i][1]);
        g_assert_true(g_str_has_suffix(caption.reason, sentence));
        g_assert_false(story_shows(shown.story, 0, CASES[i][1]));
        g_assert_true(story_shows(shown.story, shown.last - 2, CASES[i][1]));
        g_assert_cmpint(shown.last, ==, shown.telling->trace->step_count);
    }
    g_auto(Shown) shown = show(
        "tests/cases/calc.y",
        (Commission){.input = "40 + 2", .method = METHOD_LALR1, .view.panels = "stack,grammar"});
    int step = find_step(shown.story, "Reduce by expr → expr + expr");
    g_assert_true(story_shows(shown.story, step, "$$ = $1 + $3"));
    g_assert_true(story_shows(shown.story, step, "42"));
    g_assert_false(story_shows(shown.story, step - 1, "42"));
    g_auto(Shown) negated = show("%token NUM\n%%\nsession: '-' NUM { $$ = -$2; };",
                                 (Commission){.input = "-3", .method = METHOD_LALR1});
    g_assert_true(story_shows(negated.story, negated.last, "$$ = -"));
    g_assert_false(story_shows(negated.story, negated.last, " = "));
}

static void values_travel_down_and_up(void)
{
    g_auto(Shown) shown =
        show("grammars/expr-inherited.txt", (Commission){.input = "8 - 3", .method = METHOD_LL1});
    int down = find_step(shown.story, "Pass 5 down to E'");
    g_auto(Caption) caption = story_caption(shown.story, down);
    assert_contains(caption.reason, "E'₁.inh = 8 - 3 = 5");
    g_assert_true(story_shows(shown.story, down, "↓5"));
    g_assert_false(story_shows(shown.story, down - 1, "↓5"));
    g_assert_cmpint(find_step(shown.story, "E' gets the value 5"), ==, down + 2);
    g_assert_cmpint(find_step(shown.story, "E gets the value 5"), ==, shown.last - 1);
}

static void output_and_variables_are_shown(void)
{
    g_auto(Shown) shown =
        show("grammars/calc-variables.y", (Commission){.input = "r = 2; print r * 21.25;",
                                                       .method = METHOD_LALR1,
                                                       .view.panels = "variables,output"});
    int step = find_step(shown.story, "Reduce by stmt → print expr ;");
    g_assert_true(story_shows(shown.story, step, "42.5"));
    g_assert_false(story_shows(shown.story, step - 1, "42.5"));
    g_assert_true(story_shows(shown.story, step, "memory[\"r\"] = "));
}

static void a_fault_ends_the_story(void)
{
    g_auto(Shown) shown = show("tests/cases/calc.y",
                               (Commission){.input = "1 / (2 - 2) + 5", .method = METHOD_LALR1});
    g_auto(Caption) caption = story_caption(shown.story, shown.last);
    g_assert_cmpstr(caption.headline, ==, "Division by zero");
    assert_contains(caption.reason, "$$ = 1 / 0");
}

static void descent_runs_the_actions_of_the_attempt_it_keeps(void)
{
    const char *grammar = "E -> num + E { $$ = $1 + $3 } | num / E { $$ = $1 / $3 } | num";
    g_auto(Shown) shown = show(grammar, (Commission){.input = "40 + 6 / 3", .method = METHOD_RD});
    int step = find_step(shown.story, "E gets the value 42");
    g_assert_true(story_shows(shown.story, step, "42"));
    g_assert_cmpint(find_step(shown.story, "E gets the value 2"), ==, step - 2);
    g_auto(Shown) failing = show(grammar, (Commission){.input = "1 + 6 / 0", .method = METHOD_RD});
    g_assert_cmpint(find_step(failing.story, "Division by zero"), ==, failing.last);
}

static void unknowns_do_not_clutter(void)
{
    const char *grammar = "%token NUM\n%%\ne: e '+' NUM { $$ = $1->size + $3; } | NUM;";
    Commission commission = {.input = "1 + 2", .method = METHOD_LALR1};
    g_auto(Shown) plain = show(grammar, commission);
    g_assert_false(story_shows(plain.story, plain.last, "?"));
    g_assert_false(story_shows(plain.story, plain.last, "Evaluation"));
    g_auto(Shown) steered =
        show("grammars/recovery.y", (Commission){.input = "a = 1 ;", .method = METHOD_LALR1});
    g_assert_false(story_shows(steered.story, steered.last, "Evaluation"));
    commission.view.values.choice = VALUES_ON;
    g_auto(Shown) forced = show(grammar, commission);
    g_assert_true(story_shows(forced.story, forced.last, "?"));
}

static const char TERMS[] = "%token ID\n%left '+'\n%%\nexpression: expression '+' expression { $$ "
                            "= make_binary_node('+', $1, $3); } | ID { $$ = leaf($1); };";
static const char LOOPS[] =
    "e returns [v] = a=t {$v = $a.v} { \"+\" b=t {$v += $b.v} } {print($v)} .\n"
    "t returns [v] = num {$v = $num.val} | \"(\" e \")\" {$v = $e.v / 3.0} .";
static const char RECOVERS[] =
    "%token NUM\n%%\ns: | s l; l: e ';' { printf(\"%d\\n\", $1); } | error ';';"
    "e: NUM | e '+' NUM { $$ = $1 + $3; };";

static void floors_hold(void)
{
    const Size portrait = {1080, 1920};
    const struct {
        const char *grammar;
        Commission commission;
    } cases[] = {
        {"grammars/calc.y", {"1 + 2 * (3 - 4)", METHOD_LALR1, .theme = "dark"}},
        {"grammars/calc.y",
         {"1000000 * 2000 - (1 + 2 + 3 + 4 + 5 * (6 - 7 * (8 + 9))) / (10 - 10)", METHOD_LALR1,
          .size = portrait}},
        {"grammars/calc-variables.y",
         {"a = 1 / 3; b = a * a; c = 2; print a; print b + c; a = 7; print sqrt(a);", METHOD_LALR1,
          .theme = "print"}},
        {"grammars/expr-inherited.txt", {"8 - 2 * 3", METHOD_LL1, .theme = "contrast"}},
        {"grammars/expr-inherited.txt",
         {"1 - 2 - (3 * 4 * 5 - 6) - 7 - 8 - 9 - 10 * 11", METHOD_LL1, .theme = "chalkboard"}},
        {"grammars/expr-inherited.txt",
         {"1 - 2 - (3 * 4 * 5 - 6) - 7 - 8 - 9", METHOD_LALR1, .size = {0, 0}}},
        {"grammars/binary.g4", {".10110111", METHOD_LL1, .size = portrait}},
        {"grammars/postfix.txt", {"9 - 5 + 2", METHOD_SLR1, .view.collapse_units = true}},
        {TERMS, {"alpha + beta + gamma + delta + epsilon", METHOD_LALR1, .size = {0, 0}}},
        {LOOPS, {"1 + ((2 + 3)) + 4", METHOD_LL1, .view.collapse_units = true}},
        {LOOPS, {"1 + (2 + + 3) + 4", METHOD_LL1, .recovery = RECOVER_ALWAYS}},
        {"grammars/expr-inherited.txt", {"8 - 2 * 3", METHOD_RD, .size = {0, 0}}},
        {LOOPS, {"1 + (2 + + 3)", METHOD_RD, .size = portrait}},
        {RECOVERS, {"1 + 2 + ; 3 + 4 ;", METHOD_LALR1, .recovery = RECOVER_ALWAYS}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Shown) shown = show(cases[i].grammar, cases[i].commission);
        for (int step = 0; step <= shown.last; step++) {
            g_auto(Caption) caption = story_caption(shown.story, step);
            bool is_overview =
                step == shown.last && g_str_has_prefix(caption.headline, "The whole");
            g_autofree char *fault = resting_fault(shown.story, step, !is_overview);
            if (!fault && step > 0 && (g_test_slow() || (step + (int)i) % 8 == 0))
                fault = motion_fault(shown.story, step);
            if (fault) {
                g_test_message("case %zu, step %d: %s", i, step, fault);
                g_test_fail();
            }
        }
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/values/calculator", the_calculator_shows_its_values);
    g_test_add_func("/values/down-and-up", values_travel_down_and_up);
    g_test_add_func("/values/output", output_and_variables_are_shown);
    g_test_add_func("/values/fault", a_fault_ends_the_story);
    g_test_add_func("/values/descent", descent_runs_the_actions_of_the_attempt_it_keeps);
    g_test_add_func("/values/clutter", unknowns_do_not_clutter);
    g_test_add_func("/values/floors", floors_hold);
    return g_test_run();
}
