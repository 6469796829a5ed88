#include "parse/descent.h"

#include "base/grow.h"
#include "base/limits.h"
#include "trace/descent.h"
#include "trace/expected.h"

typedef int32_t CallId;
enum { NO_CALL = -1 };

/* Where the parser is: in a call, before a symbol of its rule. */
typedef struct {
    CallId call;
    int32_t position;
} Spot;

/* Calls are kept after they return, since backtracking may go back into them. */
typedef struct {
    RuleId rule;
    Spot caller;
    int32_t depth;
    TokenId start;
    CallId earlier; /* the call of the same procedure before this one */
} Call;

typedef struct {
    CallId call;
    int alternative; /* the next to try */
} Choice;

typedef struct {
    const Analysis *analysis;
    const Tokens *tokens;
    Spot at;
    TokenId lookahead;
    int alternative; /* which the next call takes */

    Call *calls;
    int call_count, call_capacity;
    CallId *active; /* by depth, up to that of the running call */
    int active_capacity;
    CallId *latest; /* for each nonterminal */
    Choice *choices;
    int choice_count, choice_capacity;

    Move *moves;
    int move_count, move_capacity;
    int64_t nodes;
    int backtracks;
    int reported; /* the move of the last dead end at the furthest token */
    TokenId furthest;
} Search;

static void search_clear(Search *search)
{
    g_free(search->calls);
    g_free(search->active);
    g_free(search->latest);
    g_free(search->choices);
    g_free(search->moves);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static void emit(Search *search, ActionKind action, Remark remark, RuleId rule)
{
    GROW(search->moves, search->move_capacity, search->move_count + 1);
    search->moves[search->move_count++] = (Move){action, SETTLED_NOTHING, remark, rule, NO_STATE};
}

/* A cell lists its winner first, but the rules are tried in the grammar's order. */
static RuleId alternative_of(Cell cell, int index)
{
    int ahead = 0;
    while (ahead < cell.rival_count && cell.rivals[ahead].target < cell.action.target)
        ahead++;
    return index == ahead ? cell.action.target : cell.rivals[index - (index > ahead)].target;
}

static int depth_now(const Search *search)
{
    return search->at.call == NO_CALL ? -1 : search->calls[search->at.call].depth;
}

static bool recurses(const Search *search, SymbolId symbol)
{
    CallId id = search->latest[symbol];
    if (id == NO_CALL)
        return false;
    g_assert(id >= 0 && id < search->call_count);
    const Call *call = &search->calls[id];
    return call->start == search->lookahead && call->depth <= depth_now(search) &&
           search->active[call->depth] == id;
}

static void call(Search *search, SymbolId symbol, Cell cell)
{
    RuleId rule = alternative_of(cell, search->alternative);
    CallId id = search->call_count++;
    int depth = depth_now(search) + 1;
    GROW(search->calls, search->call_capacity, search->call_count);
    GROW(search->active, search->active_capacity, depth + 1);
    search->calls[id] = (Call){rule, search->at, depth, search->lookahead, search->latest[symbol]};
    search->active[depth] = search->latest[symbol] = id;
    search->at = (Spot){id, 0};

    bool has_more = search->alternative < cell.rival_count;
    if (has_more) {
        GROW(search->choices, search->choice_capacity, search->choice_count + 1);
        search->choices[search->choice_count++] = (Choice){id, search->alternative + 1};
    }
    search->alternative = 0;
    search->nodes += search->analysis->grammar->rules[rule].length;
    emit(search, ACTION_PREDICT, has_more ? REMARK_CHOICE : REMARK_NONE, rule);
}

static void backtrack(Search *search)
{
    Choice choice = search->choices[--search->choice_count];
    const Call *chooser = &search->calls[choice.call];
    int depth = depth_now(search);
    for (CallId id = chooser->caller.call; id != NO_CALL; id = search->calls[id].caller.call) {
        if (search->calls[id].depth <= depth && search->active[search->calls[id].depth] == id)
            break;
        search->active[search->calls[id].depth] = id;
    }
    while (search->call_count > choice.call) {
        const Call *undone = &search->calls[--search->call_count];
        search->latest[search->analysis->grammar->rules[undone->rule].lhs] = undone->earlier;
    }
    search->at = chooser->caller;
    search->lookahead = chooser->start;
    search->alternative = choice.alternative;
    search->backtracks++;
    emit(search, ACTION_BACKTRACK, REMARK_NONE, NO_RULE);
}

static void note_dead_end(Search *search, bool is_reported)
{
    if (is_reported) {
        search->furthest = search->lookahead;
        search->reported = search->move_count;
    }
    emit(search, ACTION_ERROR, REMARK_QUIET, NO_RULE);
}

/* Returns whether the parse goes on; so does the next. */
static bool meet_dead_end(Search *search)
{
    note_dead_end(search, search->lookahead >= search->furthest);
    if (search->choice_count > 0) {
        backtrack(search);
        return true;
    }
    if (search->reported < search->move_count - 1)
        emit(search, ACTION_GIVE_UP, REMARK_NONE, NO_RULE);
    return false;
}

static bool take_symbol(Search *search, SymbolId symbol)
{
    SymbolId lookahead = search->tokens->items[search->lookahead].symbol;
    if (symbol == lookahead) {
        search->lookahead = MIN(search->lookahead + 1, search->tokens->count);
        search->at.position++;
        emit(search, ACTION_MATCH, REMARK_NONE, NO_RULE);
        return true;
    }
    Cell cell = table_cell(search->analysis->table, symbol, lookahead);
    if (cell.action.kind != ACTION_PREDICT)
        return meet_dead_end(search);
    if (recurses(search, symbol)) {
        note_dead_end(search, true);
        return false;
    }
    call(search, symbol, cell);
    return true;
}

static bool step(Search *search)
{
    const Grammar *grammar = search->analysis->grammar;
    if (search->at.call != NO_CALL) {
        const Call *running = &search->calls[search->at.call];
        const Rule *rule = &grammar->rules[running->rule];
        if (search->at.position < rule->length)
            return take_symbol(search, rule->rhs[search->at.position]);
        search->at = (Spot){running->caller.call, running->caller.position + 1};
        emit(search, ACTION_RETURN, REMARK_NONE, NO_RULE);
        return true;
    }
    if (search->at.position == 0)
        return take_symbol(search, grammar->start);
    if (search->lookahead < search->tokens->count)
        return meet_dead_end(search);
    search->reported = -1;
    emit(search, ACTION_ACCEPT, REMARK_NONE, NO_RULE);
    return false;
}

static bool run_search(Search *search, GError **error)
{
    int symbol_count = search->analysis->grammar->symbol_count;
    search->at = (Spot){NO_CALL, 0};
    GROW(search->calls, search->call_capacity, 1);
    GROW(search->active, search->active_capacity, 1);
    search->latest = g_new(CallId, (gsize)symbol_count);
    for (SymbolId symbol = 0; symbol < symbol_count; symbol++)
        search->latest[symbol] = NO_CALL;
    while (step(search)) {
        if (MAX(search->move_count, search->nodes) <= LIMIT_DESCENT_STEPS)
            continue;
        if (search->backtracks <= search->furthest + 1)
            return fail(error, "the parse is past the limit of %d steps for recursive descent",
                        LIMIT_DESCENT_STEPS);
        return fail(error,
                    "the parse is past the limit of %d steps for recursive descent, after "
                    "backtracking %d times over the first %d tokens; left-factor the grammar "
                    "(yacv transform), or use -a glr",
                    LIMIT_DESCENT_STEPS, search->backtracks,
                    MIN(search->furthest + 1, search->tokens->count));
    }
    return true;
}

/* Adds what may come after a node. Calls that were `left` before add nothing new. */
static void add_continuations(const Trace *trace, const Sets *sets, NodeId node, bool *left,
                              BitWord *expected)
{
    for (; trace->ancestry[node].parent != NO_NODE; node = trace->ancestry[node].parent) {
        Ancestry ancestry = trace->ancestry[node];
        const Rule *rule = &trace->grammar->rules[trace->nodes[ancestry.parent].rule];
        int next = ancestry.position + 1;
        if (!sets_first_of(sets, rule->rhs + next, rule->length - next, expected) ||
            left[ancestry.parent])
            return;
        left[ancestry.parent] = true;
    }
    bitset_add(expected, END_MARKER);
}

/* What any attempt that reached the offending token could have matched there. */
static void find_expected(Trace *trace, const Sets *sets)
{
    const Grammar *grammar = trace->grammar;
    ParseError *error = trace->errors;
    g_autofree BitWord *expected = bitset_new_rows(1, bitset_words(grammar->terminal_count));
    g_autofree bool *left = g_new0(bool, (gsize)trace->node_count);
    if (error->token == 0 && sets_first_of(sets, &grammar->start, 1, expected))
        bitset_add(expected, END_MARKER);
    for (const Step *taken = trace->steps; taken < trace->steps + trace->step_count; taken++) {
        if (taken->action == ACTION_MATCH && taken->lookahead + 1 == error->token)
            add_continuations(trace, sets, taken->node, left, expected);
    }
    expect_terminals(error, grammar, expected);
    expect_as(trace->tree->errors, error);
}

Trace *descent_run(const Analysis *analysis, const Tokens *tokens, GError **error)
{
    g_auto(Search) search = {.analysis = analysis, .tokens = tokens};
    if (!run_search(&search, error))
        return NULL;
    if (search.reported >= 0)
        search.moves[search.reported].remark = REMARK_NONE;

    Trace *trace = descent_trace_new(analysis->grammar, tokens, search.moves, search.move_count);
    if (trace->outcome == OUTCOME_SYNTAX_ERROR)
        find_expected(trace, analysis->sets);
    return trace;
}
