/* Recursive descent against known answers, Earley's recogniser and a search with no lookahead. */
#include "parse/descent.h"
#include "support/derivations.h"
#include "support/earley.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/reports.h"

static Run *descend(const char *grammar, const char *input)
{
    return run_new(grammar_from_text(grammar), METHOD_RD, input);
}

static char *spell_steps(const Trace *trace)
{
    GString *text = g_string_new(NULL);
    for (const Step *step = trace->steps; step < trace->steps + trace->step_count; step++) {
        g_string_append(text, text->len ? " " : "");
        if (step->action == ACTION_PREDICT)
            g_string_append_printf(text, "%d%s", step->rule,
                                   step->remark == REMARK_CHOICE ? "?" : "");
        else if (step->action == ACTION_MATCH)
            g_string_append(text, grammar_label(trace->grammar, trace->nodes[step->node].symbol));
        else
            g_string_append(text, action_key(step->action));
    }
    return g_string_free(text, FALSE);
}

static void steps_are_as_in_the_textbook(void)
{
    const char *const cases[][3] = {
        {"S -> c A d\nA -> a b | a", "c a d",
         "1 c 2? a error backtrack 3 a return d return accept"},
        {"S -> c A d\nA -> a | a b", "c a b d",
         "1 c 2? a return error backtrack 3 a b return d return accept"},
        {"S -> a S | b", "a b", "1 a 2 b return return accept"},
        {"S -> ε | a S b | a", "a", "2? a 1 return error backtrack 3 a return accept"},
        {"S -> A a\nA -> ε | a", "a a",
         "1 2? return a return error backtrack 3 a return a return accept"},
        {"S -> a b c | a d", "a b d", "1? a b error backtrack 2 a error give_up"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = descend(cases[i][0], cases[i][1]);
        g_autofree char *steps = spell_steps(run->trace);
        g_assert_cmpstr(steps, ==, cases[i][2]);
    }
}

static void rejections_are_explained(void)
{
    const char *const cases[][3] = {
        {"S -> a b c | a b e | a d", "a b d",
         "input:1:5: syntax error: unexpected 'd'; expected 'c' or 'e'\n"},
        {"E -> E + n | n", "n + n",
         "input:1:1: left recursion: the procedure for E calls itself with no token matched, by E "
         "→ E + n, so"},
        {"S -> x A\nA -> B C y | z\nB -> ε\nC -> A", "x z y",
         "input:1:3: left recursion: the procedure for A calls itself with no token matched, by A "
         "→ B C y, B → ε and C → A, so"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = descend(cases[i][0], cases[i][1]);
        g_autofree char *explanation = parse_explain_rejection(run->trace);
        if (!g_str_has_prefix(explanation, cases[i][2]))
            g_test_fail_printf("%s", explanation);
    }
}

static bool has_left_recursion(const Analysis *analysis)
{
    const Grammar *grammar = analysis->grammar;
    g_assert_cmpint(grammar->symbol_count, <=, 64);
    uint64_t starts[64] = {0};
    for (int round = 0; round < grammar->symbol_count; round++) {
        for (const Rule *rule = grammar->rules; rule < grammar->rules + grammar->rule_count;
             rule++) {
            for (int i = 0; i < rule->length && !rule->useless; i++) {
                starts[rule->lhs] |= starts[rule->rhs[i]] | UINT64_C(1) << rule->rhs[i];
                if (!sets_nullable(analysis->sets, rule->rhs[i]))
                    break;
            }
        }
    }
    bool found = false;
    for (SymbolId symbol = 0; symbol < grammar->symbol_count; symbol++)
        found |= (starts[symbol] >> symbol) & 1;
    return found;
}

static bool judges_right(const char *grammar, const char *input, const char *trees)
{
    g_autoptr(Run) run = descend(grammar, input);
    if (run->trace->outcome == OUTCOME_LEFT_RECURSION) {
        g_assert_true(has_left_recursion(run->analysis));
        return false;
    }
    g_assert_cmpint(run->trace->outcome == OUTCOME_ACCEPTED, ==, !g_str_equal(trees, "0"));
    return true;
}

static void known_sentences(void)
{
    g_assert_cmpint(for_each_known_count(judges_right), >, 10);
}

/* A sentential form, with how it was derived. */
typedef struct {
    TokenId matched;
    char symbols[80]; /* each plus one, the next first */
    char rules[160];
} Form;

/* The rules of the first leftmost derivation in the grammar's order, or NULL after much work. */
static char *first_derivation(const Grammar *grammar, const Tokens *tokens)
{
    g_autoptr(GArray) forms = g_array_new(FALSE, FALSE, sizeof(Form));
    g_array_append_vals(forms, &(Form){.symbols = {(char)(grammar->start + 1)}}, 1);
    for (int work = 0; work < 3000 && forms->len > 0; work++) {
        Form form = g_array_index(forms, Form, forms->len - 1);
        g_array_set_size(forms, forms->len - 1);
        const char *rest = form.symbols;
        for (; *rest && *rest - 1 == tokens->items[form.matched].symbol; rest++)
            form.matched++;
        if (!*rest && form.matched == tokens->count)
            return g_strdup(form.rules);
        if (strlen(rest) > 70 || strlen(form.rules) > 150)
            return NULL;
        int count = 0;
        const RuleId *rules = *rest ? grammar_rules_of(grammar, *rest - 1, &count) : NULL;
        while (count-- > 0) {
            Form next = {.matched = form.matched};
            const Rule *rule = &grammar->rules[rules[count]];
            for (int i = 0; i < rule->length; i++)
                next.symbols[i] = (char)(rule->rhs[i] + 1);
            g_strlcat(next.symbols, rest + 1, sizeof next.symbols);
            g_snprintf(next.rules, sizeof next.rules, "%s%c", form.rules, 'A' + rules[count]);
            g_array_append_val(forms, next);
        }
    }
    return NULL;
}

static void assert_first_tree(const Trace *trace)
{
    g_autoptr(GString) rules = g_string_new(NULL);
    for (StepId step = 0; step < trace->tree->step_count; step++) {
        if (trace->tree->steps[step].action == ACTION_PREDICT)
            g_string_append_c(rules, (char)('A' + trace->tree->steps[step].rule));
    }
    g_autofree char *first = first_derivation(trace->grammar, trace->tokens);
    if (first)
        g_assert_cmpstr(rules->str, ==, first);
    int alive = 0;
    for (NodeId node = 0; node < trace->node_count; node++)
        alive += trace->nodes[node].died == NEVER;
    g_assert_cmpint(alive, ==, trace->tree->node_count);
}

static void random_grammars(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1961);
    int outcomes[OUTCOME_LEFT_RECURSION + 1] = {0};
    int backtracked = 0;
    for (int round = 0; round < (g_test_slow() ? 40000 : 1500); round++) {
        g_autofree char *text = random_grammar_text(random, false);
        g_autoptr(Run) run = run_new(grammar_from_text(text), METHOD_RD, NULL);
        g_autoptr(GArray) sentence = random_sentence(random, run->grammar, 1 + round % 8);
        if (round % 2)
            damage_sentence(random, run->grammar, sentence);
        g_array_set_size(sentence, MIN(sentence->len, 12));
        run->tokens = sentence_tokens(run->grammar, sentence);
        const Trace *trace = run->trace = descent_run(run->analysis, run->tokens, NULL);
        if (!trace)
            continue;
        outcomes[trace->outcome]++;
        backtracked += trace->node_count > trace->tree->node_count;
        if (trace->outcome == OUTCOME_LEFT_RECURSION) {
            g_assert_true(has_left_recursion(run->analysis));
        } else if (trace->outcome == OUTCOME_ACCEPTED) {
            g_assert_true(earley_continuations(run->grammar, run->tokens, run->tokens->count) & 1);
            assert_first_tree(trace);
        } else {
            g_assert_cmpint(trace->error_count, ==, 1);
            assert_error_is_exact(trace);
            g_assert_cmpint(trace->tree->errors->token, ==, trace->errors->token);
        }
    }
    g_test_message("%d accepted, %d rejected, %d left-recursive; %d backtracked",
                   outcomes[OUTCOME_ACCEPTED], outcomes[OUTCOME_SYNTAX_ERROR],
                   outcomes[OUTCOME_LEFT_RECURSION], backtracked);
    g_assert_cmpint(MIN(outcomes[OUTCOME_ACCEPTED], outcomes[OUTCOME_SYNTAX_ERROR]), >, 200);
    g_assert_cmpint(backtracked, >, 100);
}

static void depth_is_no_limit_but_backtracking_is(void)
{
    g_autofree char *opening = g_strnfill(50000, '(');
    g_autofree char *closing = g_strnfill(50000, ')');
    g_autofree char *nested = g_strconcat(opening, "n", closing, NULL);
    g_autoptr(Run) deep = descend("E -> ( E ) | n", nested);
    g_assert_cmpint(deep->trace->outcome, ==, OUTCOME_ACCEPTED);

    g_autoptr(Run) doubling =
        run_new(grammar_from_text("E -> T + E | T\nT -> ( E ) | n"), METHOD_RD, NULL);
    g_autoptr(GArray) sentence = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    for (int i = 0; i < 60; i++)
        g_array_append_vals(sentence, &(SymbolId){grammar_find_symbol(doubling->grammar, "(")}, 1);
    doubling->tokens = sentence_tokens(doubling->grammar, sentence);
    g_autoptr(GError) error = NULL;
    g_assert_null(descent_run(doubling->analysis, doubling->tokens, &error));
    assert_contains(error->message, "left-factor");
}

static void reports_have_the_surviving_tree(void)
{
    g_autoptr(Run) run = descend("S -> c A d\nA -> a | a b", "c a b d");
    g_autofree char *table = run_report(run, SUBJECT_PARSE, REPORT_CSV, false);
    assert_contains(table, "6,c a,main S,b d $,dead end");
    assert_contains(table, "7,c a,main S,b d $,backtrack to A");
    g_autoptr(json_t) json = run_report_json(run, SUBJECT_PARSE);
    g_assert_cmpuint(json_array_size(json_object_get(json, "nodes")), ==, 6);
    json_t *steps = json_object_get(json, "steps");
    g_assert_null(json_object_get(json_array_get(steps, 2), "node"));
    g_assert_cmpint(json_integer_value(json_object_get(json_array_get(steps, 7), "node")), ==, 2);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/descent/steps", steps_are_as_in_the_textbook);
    g_test_add_func("/descent/rejections", rejections_are_explained);
    g_test_add_func("/descent/cases", known_sentences);
    g_test_add_func("/descent/random", random_grammars);
    g_test_add_func("/descent/limits", depth_is_no_limit_but_backtracking_is);
    g_test_add_func("/descent/reports", reports_have_the_surviving_tree);
    return g_test_run();
}
