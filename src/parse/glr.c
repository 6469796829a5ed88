/* Tomita's algorithm, with Farshi's repair for ε rules and cycles: when a top gains a link, every
 * reduction that can now go through that link is made. Each path is found exactly once, when the
 * last of its links appears, and waits in a queue that has the shortest stretches first, so that a
 * node usually has all its readings before a parent uses it. */
#include "parse/glr.h"

#include "base/grow.h"
#include "base/limits.h"
#include "parse/agenda.h"
#include "trace/gss.h"

/* Past this effort, the rest of the input is first run through without a record, which is quick and
 * small, to see whether it stays within the limit. */
enum { EFFORT_WORTH_A_SURVEY = LIMIT_GLR_WORK / 20 };

/* What a run has learnt, for the next to start afresh with. */
typedef struct {
    bool shares_nodes;
    bool is_surveyed;
} Approach;

/* An entry at the current token. */
typedef struct {
    EntryId entry;
    Cell cell;
    int waiting;  /* how many of its moves are in the queue */
    bool carries; /* another entry rests on it */
} Top;

/* A reduction along one path, or a shift of an end marker that the grammar's own rules name. */
typedef struct {
    int top;
    Action action;
    int first_link; /* in `paths` */
    EntryId below;
} Candidate;

/* A link in the path being looked for. */
typedef struct {
    LinkId link;
    int tried; /* how many of the `level_links` */
} Choice;

typedef struct {
    const Analysis *analysis;
    const Grammar *grammar;
    GssRecorder *recorder;
    const Trace *trace;
    const StackGraph *graph;
    int64_t effort; /* spent on more than one parser would do */

    /* All that follows concerns the current token. */
    TokenId position;
    SymbolId lookahead;
    EntryId first_entry; /* top number i is the entry this much later */
    Top *tops;
    int top_count, top_capacity;
    int *top_in_state;   /* a guess for each state, which must be checked */
    GArray *level_links; /* of LinkId: those from one top to another */
    Agenda *queue;
    Candidate *candidates;
    int candidate_count, candidate_capacity;
    LinkId *paths;
    int path_count, path_capacity;
    Choice *choices;
    int choice_capacity;
} Engine;

static void engine_clear(Engine *engine)
{
    gss_recorder_free(engine->recorder);
    g_free(engine->tops);
    g_free(engine->top_in_state);
    g_array_unref(engine->level_links);
    agenda_free(engine->queue);
    g_free(engine->candidates);
    g_free(engine->paths);
    g_free(engine->choices);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Engine, engine_clear)

static bool within_limits(const Engine *engine, GError **error)
{
    if (engine->effort > LIMIT_GLR_WORK)
        return fail(error,
                    "the input is too ambiguous: GLR is past the limit of %d links followed on "
                    "rival stacks",
                    LIMIT_GLR_WORK);
    return engine->trace->step_count <= LIMIT_STEPS ||
           fail(error, "the parse is past the limit of %d steps", LIMIT_STEPS);
}

/* Precedence has its say, but a conflict is left open. */
static int action_count(const Cell *cell)
{
    if (cell->action.kind == ACTION_ERROR)
        return 0;
    return cell->settlement == SETTLED_BY_DEFAULT ? 1 + cell->rival_count : 1;
}

static Action action_at(const Cell *cell, int index)
{
    return index == 0 ? cell->action : cell->rivals[index - 1];
}

static bool shifts_to_accept(const Engine *engine, Action action)
{
    return action.kind == ACTION_SHIFT && engine->lookahead == END_MARKER &&
           engine->grammar->numbering == NUMBERING_BISON &&
           table_action(engine->analysis->table, action.target, END_MARKER).kind == ACTION_ACCEPT;
}

/* The end marker is never used up, so shifting it is like reducing by an ε rule. */
static bool stays_at_token(const Engine *engine, Action action)
{
    return action.kind == ACTION_REDUCE ||
           (action.kind == ACTION_SHIFT && engine->lookahead == END_MARKER &&
            !shifts_to_accept(engine, action));
}

static bool goes_on(const Engine *engine, const Top *top)
{
    return top->cell.action.kind != ACTION_ERROR && !stays_at_token(engine, top->cell.action);
}

static void enqueue(Engine *engine, int top, Action action, int length)
{
    GROW(engine->paths, engine->path_capacity, engine->path_count + length + 1);
    GROW(engine->candidates, engine->candidate_capacity, engine->candidate_count + 1);
    EntryId below = length > 0 ? engine->graph->links[engine->choices[length - 1].link].below
                               : engine->tops[top].entry;
    engine->candidates[engine->candidate_count] =
        (Candidate){top, action, engine->path_count, below};
    for (int i = 0; i < length; i++)
        engine->paths[engine->path_count++] = engine->choices[i].link;
    engine->effort += engine->queue->count > 0;
    agenda_add(engine->queue, engine->graph->vertices[below].position, engine->candidate_count++);
    engine->tops[top].waiting++;
}

/* Until a path has used the link that it must, it can only move among the tops. */
static LinkId next_link_towards(Engine *engine, EntryId entry, Choice *choice, LinkId required)
{
    while (choice->tried <= (int)engine->level_links->len) {
        int index = choice->tried++;
        LinkId link = index == 0 ? required : g_array_index(engine->level_links, LinkId, index - 1);
        engine->effort += index > 0;
        if (engine->graph->links[link].above == entry && (index == 0 || link != required))
            return link;
    }
    return NO_LINK;
}

static LinkId next_link(const Engine *engine, EntryId entry, const Choice *choice)
{
    return choice->link == NO_LINK ? engine->graph->vertices[entry].links
                                   : engine->graph->links[choice->link].next;
}

/* Queues the reduction for each path from a top; with `required`, for each that uses that link. */
static void find_paths(Engine *engine, int top, Action action, int length, LinkId required)
{
    GROW(engine->choices, engine->choice_capacity, length);
    Choice *choices = engine->choices;
    int used_at = required == NO_LINK ? -1 : length;
    choices[0] = (Choice){NO_LINK, 0};
    for (int depth = 0; depth >= 0 && engine->effort <= LIMIT_GLR_WORK;) {
        Choice *choice = &choices[depth];
        EntryId entry =
            depth > 0 ? engine->graph->links[choice[-1].link].below : engine->tops[top].entry;
        engine->effort += engine->queue->count > 0;
        if (depth > used_at) {
            choice->link = next_link(engine, entry, choice);
        } else {
            choice->link = next_link_towards(engine, entry, choice, required);
            used_at = choice->link == required ? depth : length;
        }
        if (choice->link == NO_LINK)
            depth--;
        else if (depth + 1 < length)
            choices[++depth] = (Choice){NO_LINK, 0};
        else if (used_at < length)
            enqueue(engine, top, action, length);
    }
}

static void find_moves(Engine *engine, int top, LinkId required)
{
    const Cell *cell = &engine->tops[top].cell;
    for (int i = 0; i < action_count(cell); i++) {
        Action action = action_at(cell, i);
        if (!stays_at_token(engine, action))
            continue;
        int length =
            action.kind == ACTION_REDUCE ? engine->grammar->rules[action.target].length : 0;
        if (length > 0)
            find_paths(engine, top, action, length, required);
        else if (required == NO_LINK)
            enqueue(engine, top, action, 0);
    }
}

static void add_top(Engine *engine, EntryId entry)
{
    StateId state = engine->trace->entries[entry].state;
    GROW(engine->tops, engine->top_capacity, engine->top_count + 1);
    engine->tops[engine->top_count] =
        (Top){entry, table_cell(engine->analysis->table, state, engine->lookahead), 0, false};
    engine->top_in_state[state] = engine->top_count;
    find_moves(engine, engine->top_count++, NO_LINK);
}

/* A top that has done all its work is not revived, so a deterministic stretch is a plain stack. */
static EntryId top_to_merge_with(const Engine *engine, StateId state)
{
    int index = engine->top_in_state[state];
    if (index >= engine->top_count)
        return NO_ENTRY;
    const Top *top = &engine->tops[index];
    if (engine->trace->entries[top->entry].state != state)
        return NO_ENTRY;
    bool is_spent = top->waiting == 0 && !top->carries && stays_at_token(engine, top->cell.action);
    return is_spent ? NO_ENTRY : top->entry;
}

static void follow_link(Engine *engine, LinkId id, bool merged)
{
    Link link = engine->graph->links[id];
    if (link.below >= engine->first_entry)
        g_array_append_val(engine->level_links, id);
    int index = link.above - engine->first_entry;
    if (!merged) {
        add_top(engine, link.above);
    } else if (!engine->tops[index].carries) {
        find_moves(engine, index, id);
    } else {
        for (int top = 0; top < engine->top_count; top++)
            find_moves(engine, top, id);
    }
}

static void make_move(Engine *engine, Candidate candidate)
{
    Top *top = &engine->tops[candidate.top];
    bool reduces = candidate.action.kind == ACTION_REDUCE;
    GraphMove move = {
        .from = top->entry,
        .rule = reduces ? candidate.action.target : NO_RULE,
        .path = engine->paths + candidate.first_link,
        .state = candidate.action.target,
        .settlement = top->cell.settlement,
    };
    if (reduces)
        move.state = automaton_goto(engine->analysis->automaton,
                                    engine->trace->entries[candidate.below].state,
                                    engine->grammar->rules[move.rule].lhs);
    top->waiting--;
    if (candidate.below >= engine->first_entry)
        engine->tops[candidate.below - engine->first_entry].carries = true;
    move.onto = top_to_merge_with(engine, move.state);
    LinkId link = engine->graph->link_count;
    gss_push(engine->recorder, &move);
    if (link < engine->graph->link_count)
        follow_link(engine, link, move.onto != NO_ENTRY);
}

/* Starts from the entries that the last shifts made. */
static bool reduce_all(Engine *engine, SymbolId lookahead, GError **error)
{
    engine->lookahead = lookahead;
    engine->top_count = engine->candidate_count = engine->path_count = 0;
    if (engine->level_links->len > 0)
        g_array_set_size(engine->level_links, 0);
    for (EntryId entry = engine->first_entry; entry < engine->trace->entry_count; entry++)
        add_top(engine, entry);
    while (within_limits(engine, error)) {
        if (engine->queue->count == 0)
            return true;
        make_move(engine, engine->candidates[agenda_take(engine->queue)]);
    }
    return false;
}

static const Top *first_survivor(const Engine *engine)
{
    for (int i = 0; i < engine->top_count; i++) {
        if (goes_on(engine, &engine->tops[i]))
            return &engine->tops[i];
    }
    return NULL;
}

/* Precedence may allow a reading on one stack and forbid it on another. Then the stacks cannot
 * share the node, which shows as a link that was reached in fewer ways than its node has readings.
 */
static bool sharing_is_exact(const Engine *engine, StepId first_step, LinkId first_link)
{
    const StackGraph *graph = engine->graph;
    if (engine->trace->step_count - first_step < 2)
        return true;
    g_autofree int *ways = g_new0(int, (size_t)(graph->link_count - first_link));
    for (StepId step = first_step; step < engine->trace->step_count; step++)
        ways[graph->steps[step].link - first_link]++;
    for (LinkId link = first_link; link < graph->link_count; link++) {
        if (ways[link - first_link] <
            packed_reading_count(engine->trace->packed, graph->links[link].node, NEVER - 1))
            return false;
    }
    return true;
}

/* All the dead ends but `spared`. */
static void drop_dead_ends(Engine *engine, const Top *spared)
{
    for (const Top *top = engine->tops; top < engine->tops + engine->top_count; top++) {
        if (top->cell.action.kind == ACTION_ERROR && top != spared)
            gss_die(engine->recorder, top->entry, top->cell.settlement);
    }
}

static EntryId shift(Engine *engine, const Top *top, EntryId onto)
{
    return gss_push(engine->recorder, &(GraphMove){.from = top->entry,
                                                   .rule = NO_RULE,
                                                   .state = top->cell.action.target,
                                                   .onto = onto,
                                                   .settlement = top->cell.settlement,
                                                   .accepts = engine->lookahead == END_MARKER});
}

static void shift_all(Engine *engine)
{
    const Trace *trace = engine->trace;
    EntryId first = trace->entry_count;
    for (const Top *top = engine->tops; top < engine->tops + engine->top_count; top++) {
        if (top->cell.action.kind != ACTION_SHIFT)
            continue;
        StateId state = top->cell.action.target;
        EntryId guess = first + engine->top_in_state[state];
        bool merges = guess < trace->entry_count && trace->entries[guess].state == state;
        engine->top_in_state[state] = shift(engine, top, merges ? guess : NO_ENTRY) - first;
    }
    engine->first_entry = first;
    engine->position++;
}

static Trace *accept(Engine *engine, const Top *top)
{
    if (top->cell.action.kind == ACTION_ACCEPT)
        return gss_finish(engine->recorder, ACTION_ACCEPT, top->entry, top->cell.settlement);
    return gss_finish(engine->recorder, ACTION_ACCEPT, shift(engine, top, NO_ENTRY),
                      SETTLED_NOTHING);
}

static bool can_shift(const Engine *engine)
{
    for (int i = 0; i < engine->top_count; i++) {
        ActionKind kind = engine->tops[i].cell.action.kind;
        if (kind == ACTION_SHIFT || kind == ACTION_ACCEPT)
            return true;
    }
    return false;
}

/* Tries each terminal in the place of the offending token, and then that token again. */
static Trace *reject(Engine *engine, StepId first_step, GError **error)
{
    const Grammar *grammar = engine->grammar;
    SymbolId offender = engine->lookahead;
    g_autofree SymbolId *expected = g_new(SymbolId, (size_t)grammar->terminal_column_count);
    int count = 0;
    for (int i = 0; i <= grammar->terminal_column_count; i++) {
        SymbolId terminal = i < grammar->terminal_column_count ? grammar->columns[i] : offender;
        gss_rewind(engine->recorder, first_step);
        if (!reduce_all(engine, terminal, error))
            return NULL;
        if (terminal != grammar->error_token && terminal != offender && can_shift(engine))
            expected[count++] = terminal;
    }
    const Top *last = &engine->tops[engine->top_count - 1];
    for (const Top *top = engine->tops; top < engine->tops + engine->top_count; top++) {
        if (top->cell.action.kind == ACTION_ERROR)
            last = top;
    }
    drop_dead_ends(engine, last);
    bool is_dead_end = last->cell.action.kind == ACTION_ERROR;
    Trace *trace = gss_finish(engine->recorder, ACTION_ERROR, last->entry,
                              is_dead_end ? last->cell.settlement : SETTLED_NOTHING);
    trace->errors[0].expected = g_steal_pointer(&expected);
    trace->errors[0].expected_count = count;
    return trace;
}

static bool uses_precedence(const Grammar *grammar)
{
    for (RuleId rule = 0; rule < grammar->rule_count; rule++) {
        if (grammar->rules[rule].precedence_symbol != NO_SYMBOL)
            return true;
    }
    return false;
}

/* Goes on from the reductions at a token to the verdict, for the sake of the limits alone. */
static void survey(Engine *engine, const Tokens *tokens, GError **error)
{
    gss_keep_graph_only(engine->recorder);
    while (engine->lookahead != END_MARKER && first_survivor(engine)) {
        shift_all(engine);
        if (!reduce_all(engine, tokens->items[engine->position].symbol, error))
            return;
    }
}

/* Returns NULL without an error if it has changed the approach. */
static Trace *run(const Analysis *analysis, const Tokens *tokens, Approach *approach,
                  GError **error)
{
    g_auto(Engine) engine = {
        .analysis = analysis,
        .grammar = analysis->grammar,
        .recorder = gss_recorder_new(analysis->grammar, tokens, approach->shares_nodes),
        .top_in_state = g_new0(int, (size_t)automaton_state_count(analysis->automaton)),
        .level_links = g_array_new(FALSE, FALSE, sizeof(LinkId)),
        .queue = agenda_new(tokens->count + 1),
        .tops = g_new0(Top, FIRST_CAPACITY),
        .top_capacity = FIRST_CAPACITY,
        .candidates = g_new0(Candidate, FIRST_CAPACITY),
        .candidate_capacity = FIRST_CAPACITY,
    };
    engine.trace = gss_trace(engine.recorder);
    engine.graph = engine.trace->graph;
    bool is_doubtful = approach->shares_nodes && uses_precedence(analysis->grammar) &&
                       table_conflicts(analysis->table).cells > 0;
    for (;; shift_all(&engine)) {
        StepId first_step = engine.trace->step_count;
        LinkId first_link = engine.graph->link_count;
        if (!reduce_all(&engine, tokens->items[engine.position].symbol, error))
            return NULL;
        const Top *survivor = first_survivor(&engine);
        if (!survivor)
            return reject(&engine, first_step, error);
        if (is_doubtful && !sharing_is_exact(&engine, first_step, first_link)) {
            approach->shares_nodes = false;
            return NULL;
        }
        if (engine.effort > EFFORT_WORTH_A_SURVEY && !approach->is_surveyed) {
            approach->is_surveyed = true;
            survey(&engine, tokens, error);
            return NULL;
        }
        gss_prefer(engine.recorder);
        drop_dead_ends(&engine, NULL);
        if (engine.lookahead == END_MARKER)
            return accept(&engine, survivor);
    }
}

Trace *glr_run(const Analysis *analysis, const Tokens *tokens, GError **error)
{
    GError *failure = NULL;
    Trace *trace = NULL;
    for (Approach approach = {.shares_nodes = true}; !trace && !failure;)
        trace = run(analysis, tokens, &approach, &failure);
    if (failure)
        g_propagate_error(error, failure);
    return trace;
}
