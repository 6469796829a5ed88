/* The scripts of the construction stories end on what the analysis found, for random grammars. */
#include "story/construction/automaton_script.h"
#include "story/construction/sets_script.h"
#include "story/construction/table_script.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/random_grammars.h"

static void check_sets_script(const Analysis *analysis)
{
    const Grammar *grammar = analysis->grammar;
    int terminals = grammar->terminal_column_count;
    SetsScript script;
    g_assert_true(sets_script_init(&script, grammar, NULL));
    for (int row = 0; row < script.row_count; row++) {
        SymbolId symbol = grammar->columns[terminals + row];
        g_assert_cmpint(sets_script_arrival(&script, row, SET_FIRST, terminals) != NO_ARRIVAL, ==,
                        sets_nullable(analysis->sets, symbol));
        for (int i = 0; i < 2 * terminals; i++) {
            SetKind kind = i % 2 ? SET_FIRST : SET_FOLLOW;
            int member = i / 2;
            int arrival = sets_script_arrival(&script, row, kind, member);
            const BitWord *set =
                (kind == SET_FIRST ? sets_first : sets_follow)(analysis->sets, symbol);
            g_assert_cmpint(arrival != NO_ARRIVAL, ==, bitset_has(set, grammar->columns[member]));
            if (arrival == NO_ARRIVAL || sets_script_step(&script, arrival)->rule == START_RULE)
                continue;
            /* It was in the set that it is said to come from. */
            const SetsStep *step = sets_script_step(&script, arrival);
            SymbolId source = sets_script_symbol(&script, step, step->source);
            if (grammar_is_terminal(grammar, source))
                g_assert_cmpint(source, ==, grammar->columns[member]);
            else
                g_assert_cmpint(
                    sets_script_arrival(&script, script.row_of[source],
                                        step->source == LEFT_SIDE ? SET_FOLLOW : SET_FIRST, member),
                    <, arrival);
        }
    }
    sets_script_finish(&script);
}

static void check_table_script(const Analysis *analysis)
{
    TableScript script;
    g_assert_true(table_script_init(&script, analysis, NULL));
    for (int row = 0; row < analysis_row_count(analysis); row++) {
        for (int column = 0; column < analysis_column_count(analysis); column++) {
            Cell cell = table_cell(analysis->table, analysis_row(analysis, row),
                                   analysis->grammar->columns[column]);
            int count = 0;
            bool has_winner = cell.action.kind == ACTION_ERROR;
            for (int i = script.row_starts[row]; i < script.row_starts[row + 1]; i++) {
                const Entry *entry = table_script_entry(&script, i);
                if (entry->column != column)
                    continue;
                count++;
                has_winner |= memcmp(&entry->claim.action, &cell.action, sizeof cell.action) == 0;
                g_assert_cmpint(entry->judged > entry->written, ==, cell.rival_count > 0);
            }
            g_assert_true(has_winner);
            g_assert_cmpint(count, >=, cell.rival_count + (cell.action.kind != ACTION_ERROR));
            g_assert_true(cell.rival_count > 0 || count == (cell.action.kind != ACTION_ERROR));
        }
    }
    table_script_finish(&script);
}

/* The events of a state give each added item, and under LR(1) just its lookaheads. */
static void check_events(const AutomatonScript *script, StateId state)
{
    const Grammar *grammar = script->analysis->grammar;
    const StateHistory *history = &script->states[state];
    g_autoptr(ItemSet) items = automaton_items(script->analysis->automaton, state);
    for (int i = items->kernel_count; i < items->count; i++) {
        int openings = 0;
        BitWord lookaheads = 0;
        for (int e = history->first_event; e < history->end_event; e++) {
            const BuildEvent *event = automaton_script_event(script, e);
            if (event->kind == BUILD_TRANSITION ||
                event->symbol != grammar->rules[items->items[i].rule].lhs)
                continue;
            Item cause = items->items[event->item];
            g_assert_cmpint(grammar->rules[cause.rule].rhs[cause.dot], ==, event->symbol);
            openings += event->kind == BUILD_CLOSURE;
            lookaheads ^= event->added ? *event->added : 0;
        }
        g_assert_cmpint(openings, ==, 1);
        g_assert_cmpuint(lookaheads, ==,
                         script->analysis->method == METHOD_LR1 ? *items->items[i].lookaheads : 0);
    }
}

static void check_automaton_script(const Analysis *analysis)
{
    AutomatonScript script;
    g_assert_true(automaton_script_init(&script, analysis, NULL));
    for (StateId state = 0; state < script.state_count; state++) {
        g_assert_cmpint(script.states[state].found > 0, ==, state > 0);
        g_assert_cmpint(script.states[state].members->len > 0, ==,
                        analysis->method == METHOD_LALR1);
        check_events(&script, state);
    }
    automaton_script_finish(&script);
}

static void test_scripts_end_on_the_analysis(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int round = 0; round < 600; round++) {
        g_autofree char *text = random_grammar_text(random, round % 2);
        g_autoptr(Grammar) grammar = grammar_from_text(text);
        g_autoptr(Analysis) analysis = analysis_new(
            grammar, (Method)(METHOD_LL1 + round % (TABLE_METHODS_END - 1)), NULL, NULL);
        check_sets_script(analysis);
        check_table_script(analysis);
        if (analysis->automaton)
            check_automaton_script(analysis);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/construction/scripts", test_scripts_end_on_the_analysis);
    return g_test_run();
}
