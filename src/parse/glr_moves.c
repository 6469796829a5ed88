/* Tomita's algorithm, with Farshi's repair for ε rules and cycles: when a top gains a link, every
 * reduction that can now go through that link is made. */
#include "base/grow.h"
#include "base/limits.h"
#include "parse/glr_parts.h"

Engine engine_start(const Analysis *analysis, const Tokens *tokens, bool shares_nodes)
{
    Engine engine = {
        .analysis = analysis,
        .grammar = analysis->grammar,
        .lookup = lookup_new(analysis),
        .recorder = gss_recorder_new(analysis->grammar, tokens, shares_nodes),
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
    return engine;
}

void engine_finish(Engine *engine)
{
    gss_recorder_free(engine->recorder);
    g_free(engine->lookup);
    g_free(engine->tops);
    g_free(engine->top_in_state);
    g_array_unref(engine->level_links);
    agenda_free(engine->queue);
    g_free(engine->candidates);
    g_free(engine->paths);
    g_free(engine->choices);
}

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

static void add_top(Engine *engine, EntryId entry)
{
    StateId state = engine->trace->entries[entry].state;
    GROW(engine->tops, engine->top_capacity, engine->top_count + 1);
    engine->tops[engine->top_count] =
        (Top){entry, lookup_cell(engine->lookup, state, engine->lookahead)->cell, 0, false};
    engine->top_in_state[state] = engine->top_count;
    engine_find_moves(engine, engine->top_count++, NO_LINK);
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
        engine_find_moves(engine, index, id);
    } else {
        for (int top = 0; top < engine->top_count; top++)
            engine_find_moves(engine, top, id);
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
        move.state = lookup_cell(engine->lookup, engine->trace->entries[candidate.below].state,
                                 engine->grammar->rules[move.rule].lhs)
                         ->target;
    top->waiting--;
    if (candidate.below >= engine->first_entry)
        engine->tops[candidate.below - engine->first_entry].carries = true;
    move.onto = top_to_merge_with(engine, move.state);
    LinkId link = engine->graph->link_count;
    gss_push(engine->recorder, &move);
    if (link < engine->graph->link_count)
        follow_link(engine, link, move.onto != NO_ENTRY);
}

bool engine_reduce_all(Engine *engine, SymbolId lookahead, GError **error)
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

EntryId engine_shift(Engine *engine, const Top *top, EntryId onto)
{
    return gss_push(engine->recorder, &(GraphMove){.from = top->entry,
                                                   .rule = NO_RULE,
                                                   .state = top->cell.action.target,
                                                   .onto = onto,
                                                   .settlement = top->cell.settlement,
                                                   .accepts = engine->lookahead == END_MARKER});
}

void engine_shift_all(Engine *engine)
{
    const Trace *trace = engine->trace;
    EntryId first = trace->entry_count;
    for (const Top *top = engine->tops; top < engine->tops + engine->top_count; top++) {
        if (top->cell.action.kind != ACTION_SHIFT)
            continue;
        StateId state = top->cell.action.target;
        EntryId guess = first + engine->top_in_state[state];
        bool merges = guess < trace->entry_count && trace->entries[guess].state == state;
        engine->top_in_state[state] = engine_shift(engine, top, merges ? guess : NO_ENTRY) - first;
    }
    engine->first_entry = first;
    engine->position++;
}
