#include "explain/example.h"

#include "base/limits.h"

static Move move_at(const Example *example, int index)
{
    return g_array_index(example->moves, Move, index);
}

Example *example_new(void)
{
    Example *example = g_new0(Example, 1);
    example->sentence = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    example->moves = g_array_new(FALSE, FALSE, sizeof(Move));
    return example;
}

void example_free(Example *example)
{
    if (!example)
        return;
    g_array_unref(example->sentence);
    g_array_unref(example->moves);
    g_free(example);
}

void example_shift(Example *example, SymbolId terminal)
{
    Move move = plain_move(ACTION_SHIFT);
    g_array_append_val(example->moves, move);
    g_array_append_val(example->sentence, terminal);
}

void example_reduce(Example *example, RuleId rule)
{
    Move move = {ACTION_REDUCE, SETTLED_NOTHING, REMARK_NONE, rule, NO_STATE};
    g_array_append_val(example->moves, move);
}

void example_mark(Example *example)
{
    example->dot = (int)example->sentence->len;
    example->dot_move = (int)example->moves->len;
}

bool example_is_too_long(const Example *example)
{
    return example->moves->len > LIMIT_EXAMPLE_NODES;
}

SymbolId example_token(const Example *example, int index)
{
    return index < (int)example->sentence->len ? g_array_index(example->sentence, SymbolId, index)
                                               : END_MARKER;
}

static bool is_same_action(Action a, Action b)
{
    return a.kind == b.kind && (a.kind != ACTION_REDUCE || a.target == b.target);
}

bool cell_allows(Cell cell, Action action)
{
    for (int i = 0; i < cell_open_count(cell); i++) {
        if (is_same_action(cell_action_at(cell, i), action))
            return true;
    }
    return false;
}

static bool ends_in_handle(const Transition *stack, int height, const Rule *rule)
{
    for (int i = 0; i < rule->length; i++) {
        if (height <= rule->length || stack[height - rule->length + i].symbol != rule->rhs[i])
            return false;
    }
    return true;
}

/* Makes the first `count` moves on `stack`, and returns its height; 0 if one cannot be made. */
static int replay(const Example *example, const Analysis *analysis, int count, Transition *stack)
{
    const Grammar *grammar = analysis->grammar;
    const Automaton *automaton = analysis->automaton;
    int height = 1;
    for (int i = 0, read = 0; i < count; i++) {
        Move move = move_at(example, i);
        SymbolId symbol = example_token(example, read);
        if (automaton && !cell_allows(table_cell(analysis->table, stack[height - 1].target, symbol),
                                      (Action){move.action, move.rule}))
            return 0;
        if (move.action == ACTION_REDUCE) {
            if (!ends_in_handle(stack, height, &grammar->rules[move.rule]))
                return 0;
            height -= grammar->rules[move.rule].length;
            symbol = grammar->rules[move.rule].lhs;
        } else if (example_token(example, ++read) != END_MARKER && symbol == END_MARKER) {
            return 0; /* a rule may name the end marker, but no token can follow it */
        }
        stack[height] = (Transition){
            symbol, automaton ? automaton_goto(automaton, stack[height - 1].target, symbol) : 0};
        if (stack[height++].target == NO_STATE)
            return 0;
    }
    return example_is_too_long(example) ? 0 : height;
}

bool example_is_valid(const Example *example, const Analysis *analysis)
{
    g_autofree Transition *stack = g_new0(Transition, example->moves->len + 2);
    return replay(example, analysis, (int)example->moves->len, stack) == 2 &&
           stack[1].symbol == analysis->grammar->start;
}

bool example_reaches(const Example *example, const Analysis *analysis, CellPlace cell)
{
    g_autofree Transition *stack = g_new0(Transition, example->moves->len + 2);
    int height = replay(example, analysis, example->dot_move, stack);
    return height > 0 && example_token(example, example->dot) == cell.column &&
           (!analysis->automaton || stack[height - 1].target == cell.row);
}

bool example_takes(const Example *example, Action action)
{
    if (example->dot_move == (int)example->moves->len)
        return action.kind != ACTION_REDUCE;
    Move move = move_at(example, example->dot_move);
    return is_same_action((Action){move.action, move.rule}, action);
}

bool example_find_shifted_item(const Example *example, const Grammar *grammar, Item *item)
{
    int above = 0; /* the entries of the stack from that token up */
    for (int i = example->dot_move; i < (int)example->moves->len; i++) {
        Move move = move_at(example, i);
        int length = move.action == ACTION_REDUCE ? grammar->rules[move.rule].length : 0;
        if (above > 0 && length >= above) {
            *item = (Item){move.rule, length - above, NULL};
            return true;
        }
        above += 1 - length;
    }
    return false;
}

Tokens *example_tokens(const Example *example, int first_move, int end_move)
{
    Tokens *tokens = g_new(Tokens, 1);
    *tokens = (Tokens){source_new("<example>", ""), g_new0(Token, example->sentence->len + 1), 0,
                       .is_open = false};
    for (int i = 0, read = 0; i < end_move; i++) {
        if (move_at(example, i).action != ACTION_SHIFT)
            continue;
        if (i >= first_move)
            tokens->items[tokens->count++].symbol = example_token(example, read);
        read++;
    }
    return tokens;
}

Trace *example_trace(const Example *example, const Grammar *grammar, const Tokens *tokens,
                     int first_move, int end_move)
{
    int count = end_move - first_move;
    g_autofree Move *moves = g_new(Move, (gsize)count + 1);
    for (int i = 0; i < count; i++)
        moves[i] = move_at(example, first_move + i);
    moves[count] = plain_move(ACTION_ACCEPT);
    return trace_new(grammar, tokens, METHOD_LALR1, moves, count + 1);
}
