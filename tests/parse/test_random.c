/* Parses of random inputs under random grammars. `-m slow` tries many more. */
#include "parse/parse.h"
#include "support/earley.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/random_grammars.h"

/* Far more than any of these parses takes, unless it never ends. */
enum { ENDLESS = 3000 };

typedef struct {
    int outcomes[OUTCOME_ENDLESS_REDUCTIONS + 1];
    int exact_comparisons;
} Tally;

typedef struct {
    int taken; /* tokens, with the end marker if it accepts */
    bool endless;
} PlainRun;

/* The drivers as a textbook gives them, on the first `length` tokens and then `last`. */
static PlainRun run_plainly(const Analysis *analysis, const Tokens *tokens, int length,
                            SymbolId last)
{
    const Grammar *grammar = analysis->grammar;
    static int stack[4 * ENDLESS];
    int top = analysis->automaton ? 0 : 1;
    stack[0] = 0;
    stack[1] = grammar->start;
    int taken = 0;
    for (int step = 0; step < ENDLESS && taken <= length; step++) {
        SymbolId next = taken < length ? tokens->items[taken].symbol : last;
        Action action = !analysis->automaton && stack[top] == next
                            ? (Action){ACTION_MATCH, 0}
                            : table_action(analysis->table, stack[top], next);
        if (action.kind == ACTION_ERROR)
            return (PlainRun){taken, false};
        if (action.kind == ACTION_REDUCE) {
            const Rule *rule = &grammar->rules[action.target];
            top -= rule->length - 1;
            stack[top] = table_action(analysis->table, stack[top - 1], rule->lhs).target;
        } else if (action.kind == ACTION_PREDICT) {
            const Rule *rule = &grammar->rules[action.target];
            top--;
            for (int i = rule->length - 1; i >= 0; i--)
                stack[++top] = rule->rhs[i];
        } else {
            taken++;
            if (action.kind == ACTION_SHIFT)
                stack[++top] = action.target;
            else
                top--;
        }
    }
    return (PlainRun){taken, taken <= length};
}

/* Every node follows its rule, and the leaves are the input. */
static void assert_is_derivation(const Trace *trace)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(NodeId));
    g_array_append_val(stack, trace->root);
    g_assert_cmpint(trace->nodes[trace->root].symbol, ==, trace->grammar->start);
    TokenId next = 0;
    while (stack->len > 0) {
        NodeId id = g_array_index(stack, NodeId, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        const Node *node = &trace->nodes[id];
        g_assert_cmpint(trace->steps[node->settled].node, ==, id);
        if (node->rule == NO_RULE) {
            g_assert_cmpint(node->token, ==, next);
            g_assert_cmpint(node->symbol, ==, trace->tokens->items[next].symbol);
            next++;
            continue;
        }
        const Rule *rule = &trace->grammar->rules[node->rule];
        g_assert_cmpint(node->symbol, ==, rule->lhs);
        g_assert_cmpint(node->child_count, ==, rule->length);
        for (int i = rule->length - 1; i >= 0; i--) {
            g_assert_cmpint(trace->nodes[trace_children(trace, id)[i]].symbol, ==, rule->rhs[i]);
            g_array_append_val(stack, trace_children(trace, id)[i]);
        }
    }
    g_assert_cmpint(next, ==, trace->tokens->count);
}

static void assert_expected(const Analysis *analysis, const Trace *trace, Tally *tally)
{
    TokenId offender = trace->steps[trace->step_count - 1].lookahead;
    uint64_t expected = expected_bits(&trace->errors[0]);

    uint64_t taken = 0;
    for (SymbolId terminal = 0; terminal < trace->grammar->terminal_count; terminal++) {
        if (run_plainly(analysis, trace->tokens, offender, terminal).taken > offender)
            taken |= UINT64_C(1) << terminal;
    }
    g_assert_cmphex(expected, ==, taken);

    /* With nothing settled, a parser stops at the first token that no sentence could have. */
    uint64_t possible = earley_continuations(trace->grammar, trace->tokens, offender);
    Conflicts conflicts = table_conflicts(analysis->table);
    g_assert_cmphex(expected & ~possible, ==, 0);
    if (conflicts.cells + conflicts.settled_cells == 0) {
        g_assert_cmphex(expected, ==, possible);
        g_assert_false((possible >> trace->tokens->items[offender].symbol) & 1);
        tally->exact_comparisons++;
    }
}

static void check_parse(const Analysis *analysis, const Tokens *tokens, Tally *tally)
{
    g_autoptr(Trace) trace = parse_run(analysis, tokens, NULL);
    PlainRun plain = run_plainly(analysis, tokens, tokens->count, END_MARKER);
    tally->outcomes[trace->outcome]++;
    g_assert_cmpint(trace->repeats_from != NO_STEP, ==, plain.endless);
    if (trace->outcome == OUTCOME_ACCEPTED) {
        g_assert_cmpint(plain.taken, ==, tokens->count + 1);
        g_assert_true(earley_continuations(analysis->grammar, tokens, tokens->count) & 1);
        assert_is_derivation(trace);
        return;
    }
    g_assert_cmpint(plain.taken, ==, trace->steps[trace->step_count - 1].lookahead);
    g_autofree char *explanation = parse_explain_rejection(trace);
    g_assert_true(g_str_has_prefix(explanation, "input:1:"));
    if (trace->outcome == OUTCOME_SYNTAX_ERROR)
        assert_expected(analysis, trace, tally);
}

static void check_grammar(GRand *random, const Grammar *grammar, Method method, Tally *tally)
{
    g_autoptr(Analysis) analysis = analysis_new(grammar, method, NULL, NULL);
    for (int i = 0; i < 4; i++) {
        g_autoptr(GArray) sentence = random_sentence(random, grammar, 6);
        if (i % 2)
            damage_sentence(random, grammar, sentence);
        g_autoptr(Tokens) tokens = sentence_tokens(grammar, sentence);
        if (tokens->count <= 16)
            check_parse(analysis, tokens, tally);
    }
}

static void test_random_parses(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    Tally tally = {0};
    for (int round = 0; round < (g_test_slow() ? 20000 : 600); round++) {
        g_autofree char *text = random_grammar_text(random, round % 3 == 0);
        g_autoptr(Grammar) grammar = grammar_from_text_with(
            text, (ReadOptions){.numbering = round % 2 ? NUMBERING_DRAGON : NUMBERING_BISON});
        for (Method method = METHOD_LL1; method < TABLE_METHODS_END; method++)
            check_grammar(random, grammar, method, &tally);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(tally.outcomes); i++)
        g_assert_true(tally.outcomes[i] > 50 || i == OUTCOME_RECOVERED);
    g_assert_cmpint(tally.exact_comparisons, >, 500);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/parse/random", test_random_parses);
    return g_test_run();
}
