/* What a parse's story says, and how long it takes over it. */
#include "base/limits.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/stories.h"

#include <string.h>

static const char EXPRESSIONS[] = "E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id";
static const char PREDICTIVE[] = "E -> T R\nR -> + T R | ε\nT -> ( E ) | id";
static const char LADDER[] = "A -> B\nB -> C\nC -> D\nD -> E\nE -> F\nF -> x";
static const char OPERATORS[] = "%token N\n%nonassoc '<'\n%left '+'\n%right '^'\n%%\n"
                                "e: e '<' e | e '+' e | e '^' e | N;";

enum { LAST = -1 };

static void captions_give_the_reason(void)
{
    const struct {
        const char *grammar, *input;
        Method method;
        int step;
        const char *headline, *reason;
    } cases[] = {
        {EXPRESSIONS, "id * id + id", METHOD_SLR1, 1, "Shift id",
         "State 0 with lookahead id says s5: push the token and go to state 5."},
        {EXPRESSIONS, "id * id + id", METHOD_SLR1, 7, "Reduce by T → T * F",
         "State 10 with lookahead + says r3: pop the handle, then go from state 0 on T to state "
         "2."},
        {EXPRESSIONS, "x", METHOD_LR0, 1, "Shift id “x”", "State 0 with lookahead id says s5"},
        {EXPRESSIONS, "x", METHOD_LR0, 2, "Reduce by F → id", "r6 whatever the lookahead"},
        {EXPRESSIONS, "id + * id", METHOD_LALR1, LAST, "Syntax error at *",
         "State 6 has no action for lookahead *. What could have come next: id or (."},
        {"S -> A ; x | B ; y\nA -> n\nB -> n", "n ; y", METHOD_LR1, 3, "Shift ;",
         "lookahead ‘\u202F;\u202F’ says"},
        {"S -> A ; x | B ; y\nA -> n\nB -> n", "n ; y", METHOD_LR1, LAST, "Syntax error at y",
         "Yet the input is a sentence: step 2 lost it by settling a conflict."},
        {"S -> A ; x | B ; y\nA -> n\nB -> n", "n ; y", METHOD_LR1, 2, "Reduce by A → n",
         "This loses the sentence."},
        {"%left '+' '-'\n%%\ne: e '+' e | e '-' e | 'n';", "n-n+n", METHOD_LALR1, 6,
         "Reduce by e → e - e", "- and + rank equally and associate to the left"},
        {"%left '*'\n%left NEG\n%%\ne: e '*' e | '-' e %prec NEG | 'n';", "-n*n", METHOD_LALR1, 4,
         "Reduce by e → - e", "as %prec NEG has higher precedence than *"},
        {"S -> STRING", "\"a\"", METHOD_LALR1, 1, "Shift STRING \"a\"", "push the token"},
        {EXPRESSIONS, "( id", METHOD_LR1, LAST, "Syntax error at the end of the input",
         "+, * or )"},
        {EXPRESSIONS, "id", METHOD_LL1, 1, "Predict E → E + T", "a conflict with rule 2"},
        {EXPRESSIONS, "id", METHOD_LL1, LAST, "Left recursion", "E is on top again"},
        {PREDICTIVE, "id", METHOD_LL1, 1, "Predict E → T R", "rule 1, since id is in FIRST(T R)."},
        {PREDICTIVE, "id", METHOD_LL1, 3, "Match id", "both id"},
        {PREDICTIVE, "id", METHOD_LL1, 4, "Predict R → ε", "rule 3, since $ is in FOLLOW(R)"},
        {PREDICTIVE, "id", METHOD_LL1, LAST, "Accept", "E derives the whole input"},
        {PREDICTIVE, "( id", METHOD_LL1, LAST, "Syntax error at the end of the input",
         "The top of the stack is ), but the lookahead is $."},
        {OPERATORS, "N + N + N", METHOD_LALR1, 6, "Reduce by e → e + e",
         "+ associates to the left"},
        {OPERATORS, "N ^ N ^ N", METHOD_LALR1, 6, "Shift ^",
         "over r3, as ^ associates to the right"},
        {OPERATORS, "N + N ^ N", METHOD_LALR1, 6, "Shift ^", "^ has higher precedence than +"},
        {OPERATORS, "N ^ N + N", METHOD_LALR1, 6, "Reduce by e → e ^ e",
         "^ has higher precedence than +"},
        {OPERATORS, "N < N < N", METHOD_LALR1, LAST, "Syntax error at <", "non-associative"},
        {"%left A.\n%left B.\ns ::= x. s ::= y.\nx ::= C. [A]\ny ::= C. [B]", "C", METHOD_LALR1, 2,
         "Reduce by y → C", "its rule has the higher precedence"},
        {"E -> E + E | n", "n + n + n", METHOD_LALR1, 6, "Shift +", "a conflict with r1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Grammar) grammar = grammar_from_text(cases[i].grammar);
        g_autoptr(Telling) telling =
            telling_new(grammar, (Commission){.input = cases[i].input, .method = cases[i].method});
        int step = cases[i].step == LAST ? story_range(telling->story).last : cases[i].step;
        assert_caption(telling->story, step, cases[i].headline, cases[i].reason);
    }
}

static void panels_show_the_step(void)
{
    const char *cases[][2] = {
        /* The new stack, and then the popped handle. */
        {"stack", "\n$\n0\nT\n2\n*\n7\nF\n10\nhandle\n"},
        {"stack", "\nT\n2\n"},
        {"items", "Items of state \n10\nT → T * F •\n"},
        {"derivation", "⇐\nT * \nF \n+ id \n⇐\nT \n+ id \n"},
        {"history", "6\nReduce by \nF → id\n7\nReduce by \nT → T * F\n"},
        {"source", "\n1\na\n*\nb\n+\nc\n"},
        {"input", "\na\n*\nb\n+\nlookahead\nc\n$\n"},
        {"automaton", "\n0\n2\n7\n"},
    };
    g_autoptr(Grammar) grammar = grammar_from_text(EXPRESSIONS);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Telling) telling = telling_new(
            grammar, (Commission){"a * b + c", METHOD_SLR1, .view = {.panels = cases[i][0]}});
        assert_shows(telling->story, 7, cases[i][1]);
    }
}

static void nothing_misleads_when_abridged(void)
{
    g_autoptr(Grammar) list = grammar_from_text("L -> x L | x");
    g_autofree char *input = g_strnfill(150, 'x');
    g_autoptr(Telling) deep = telling_new(list, (Commission){.input = input});
    g_autofree char *texts = story_texts(deep->story, 150);
    g_assert_true(g_regex_match_simple("^… 1\\d\\d more$", texts, G_REGEX_MULTILINE, 0));

    g_autoptr(Grammar) ladder = grammar_from_text(LADDER);
    g_autoptr(Telling) collapsed =
        telling_new(ladder, (Commission){"x", METHOD_LL1, .view = {"derivation", true}});
    assert_shows(collapsed->story, 1, "\n⇒*\nF \n");

    g_autoptr(Grammar) forked = grammar_from_text("S -> A | B\nA -> C\nB -> C\nC -> D\nD -> x");
    g_autoptr(Telling) conflict =
        telling_new(forked, (Commission){"x", METHOD_LALR1, .view.collapse_units = true});
    g_auto(Caption) caption = story_caption(conflict->story, 4);
    assert_contains(caption.reason, "a conflict with r4");
}

static GHashTable *node_places(Story *story, int step)
{
    GHashTable *places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Tween) still = story_still(story, step);
    Frame frame = tween_frame(still, 1);
    for (int i = 0; i < frame.count; i++) {
        const Mark *mark = &frame.marks[i];
        if (mark->kind == MARK_BOX && mark->fill.alpha == 1)
            g_hash_table_add(places, g_strdup_printf("%g %g", mark->box.rect.x, mark->box.rect.y));
    }
    return places;
}

static void a_placed_node_stays(void)
{
    g_autoptr(Grammar) grammar = grammar_from_text(EXPRESSIONS);
    g_autoptr(Telling) telling =
        telling_new(grammar, (Commission){"(id + id) * id", .view = {.panels = "tree"}});
    int last = story_range(telling->story).last;
    g_autoptr(GHashTable) final = node_places(telling->story, last);
    g_assert_cmpuint(g_hash_table_size(final), ==, (guint)telling->trace->node_count + 1);
    for (int step = 0; step < last; step++) {
        g_autoptr(GHashTable) places = node_places(telling->story, step);
        g_autoptr(GList) each = g_hash_table_get_keys(places);
        for (const GList *place = each; place; place = place->next)
            g_assert_true(g_hash_table_contains(final, place->data));
    }
}

static void only_a_large_accepted_tree_gets_an_overview(void)
{
    const struct {
        const char *input, *last_headline;
    } cases[] = {
        {"id", "Accept"},
        {"((((((((((id))))))))))", "The whole parse tree"},
        {"((((((((((id)))))))))))", "Syntax error at )"},
    };
    g_autoptr(Grammar) grammar = grammar_from_text(EXPRESSIONS);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Telling) telling = telling_new(grammar, (Commission){.input = cases[i].input});
        g_auto(Caption) caption = story_caption(telling->story, story_range(telling->story).last);
        g_assert_cmpstr(caption.headline, ==, cases[i].last_headline);
    }
}

static void unit_rules_pass_quickly_or_collapse(void)
{
    g_autoptr(Grammar) grammar = grammar_from_text(LADDER);
    g_autoptr(Telling) usual = telling_new(grammar, (Commission){.input = "x"});
    g_assert_cmpint(story_range(usual->story).last, ==, 8);
    for (int step = 1; step <= 8; step++) {
        StepTime time = story_time(usual->story, step);
        g_assert_cmpint(time.motion + time.rest < 1, ==, step >= 4 && step <= 6);
    }
    const char *headlines[] = {"Reduce F to A", "Expand A to F"};
    for (int top_down = 0; top_down < 2; top_down++) {
        g_autoptr(Telling) collapsed =
            telling_new(grammar, (Commission){"x", top_down ? METHOD_LL1 : METHOD_LALR1,
                                              .view = {"tree", .collapse_units = true}});
        g_assert_cmpint(story_range(collapsed->story).last, ==, 4);
        g_auto(Caption) caption = story_caption(collapsed->story, top_down ? 1 : 3);
        g_assert_cmpstr(caption.headline, ==, headlines[top_down]);
        assert_contains(caption.reason, "5 unit rules");
        assert_shows(collapsed->story, 4, "\nA\nF\nx\n");
    }
}

static Story *retell(const Telling *telling, const Direction *direction, ParseView view,
                     GError **error)
{
    return parse_story_new(telling->trace, telling->analysis, direction, view, error);
}

static void the_direction_sets_pace_range_and_captions(void)
{
    g_autoptr(Grammar) grammar = grammar_from_text(EXPRESSIONS);
    g_autoptr(Telling) telling = telling_new(grammar, (Commission){.input = "id + id"});
    g_assert_cmpfloat(story_time(telling->story, 0).motion, ==, 0);
    g_assert_cmpfloat(story_time(telling->story, 1).rest, >=, 1.6);
    g_assert_cmpfloat(story_time(telling->story, 2).rest, >, story_time(telling->story, 1).rest);

    Direction direction = telling->direction;
    direction.speed = 2;
    direction.hold = 1;
    direction.steps = (StepRange){2, 4};
    direction.edits = &(StepEdit){3, "Look here", NULL, 5};
    direction.edit_count = 1;
    g_autoptr(Story) story = retell(telling, &direction, (ParseView){0}, NULL);
    g_assert_cmpfloat_with_epsilon(story_duration(story), 3 * 0.4 + 1 + 5 + 1, 1e-9);
    assert_shows(story, 3, "\nLook here\n");
}

static void impossible_requests_are_refused(void)
{
    const char *cases[][2] = {
        {"tree,stak", "there is no panel 'stak'; did you mean 'stack'?"},
        {"items", "the panel 'items' shows LR states, and LL(1) has none"},
        {",", "the list of panels is empty"},
        {NULL, "--steps starts at step 99, but the last step is 5"},
    };
    g_autoptr(Grammar) grammar = grammar_from_text(PREDICTIVE);
    g_autoptr(Telling) telling = telling_new(grammar, (Commission){"id", .method = METHOD_LL1});
    Direction direction = telling->direction;
    direction.steps.first = 99;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(retell(telling, &direction, (ParseView){.panels = cases[i][0]}, &error));
        g_assert_cmpstr(error->message, ==, cases[i][1]);
    }
    g_autoptr(GError) error = NULL;
    direction.title = "\U0010FFFD";
    g_assert_null(retell(telling, &direction, (ParseView){0}, &error));
    assert_contains(error->message, "no installed font has the character");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/story/captions", captions_give_the_reason);
    g_test_add_func("/story/panels", panels_show_the_step);
    g_test_add_func("/story/abridged", nothing_misleads_when_abridged);
    g_test_add_func("/story/placed-once", a_placed_node_stays);
    g_test_add_func("/story/overview", only_a_large_accepted_tree_gets_an_overview);
    g_test_add_func("/story/unit-rules", unit_rules_pass_quickly_or_collapse);
    g_test_add_func("/story/direction", the_direction_sets_pace_range_and_captions);
    g_test_add_func("/story/refusals", impossible_requests_are_refused);
    return g_test_run();
}
