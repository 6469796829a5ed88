#include "replay/graph.h"

#include "trace/gss.h"

typedef struct {
    Logbook *book;
    GssRecorder *recorder;
    const Trace *trace;
    EntryId *tops; /* after each move */
    StepId *steps; /* that each move becomes */
    TokenId position;
} Builder;

static const Move *move_at(const Builder *builder, StepId id)
{
    return &g_array_index(builder->book->moves, Move, id);
}

/* NULL for a move that is given by its stack, and has been checked on that. */
static const GraphPlace *place_of(const Builder *builder, StepId id)
{
    const GArray *places = builder->book->graph_places;
    return id < (StepId)places->len ? &g_array_index(places, GraphPlace, id) : NULL;
}

static EntryId acting_top(const Builder *builder, StepId id)
{
    if (place_of(builder, id))
        return place_of(builder, id)->from;
    StepId previous = g_array_index(builder->book->lineage, Lineage, id).previous;
    return previous == NO_STEP ? 0 : builder->tops[previous];
}

static bool has_handle(const Trace *trace, const GraphMove *move)
{
    const Rule *rule = &trace->grammar->rules[move->rule];
    EntryId entry = move->from;
    for (int i = 0; i < rule->length; i++) {
        LinkId id = move->path[i];
        if (id < 0 || id >= trace->graph->link_count)
            return false;
        const Link *link = &trace->graph->links[id];
        if (link->above != entry || link->node == NO_NODE ||
            trace->entries[entry].symbol != rule->rhs[rule->length - 1 - i])
            return false;
        entry = link->below;
    }
    return true;
}

static bool can_merge(const Builder *builder, const GraphMove *move)
{
    const Trace *trace = builder->trace;
    bool shifts = move->rule == NO_RULE;
    SymbolId symbol = shifts ? trace->tokens->items[builder->position].symbol
                             : trace->grammar->rules[move->rule].lhs;
    return move->onto > 0 && trace->entries[move->onto].symbol == symbol &&
           trace->graph->vertices[move->onto].position ==
               MIN(builder->position + shifts, trace->tokens->count);
}

static bool push(Builder *builder, StepId id, EntryId from)
{
    Logbook *book = builder->book;
    const Move *move = move_at(builder, id);
    GraphMove graph_move = {
        .from = from,
        .rule = move->rule,
        .state = move->state,
        .onto = NO_ENTRY,
        .remark = move->remark,
        .accepts = move->rule == NO_RULE && builder->position == builder->trace->tokens->count &&
                   move_at(builder, id + 1)->action == ACTION_ACCEPT,
    };
    const GraphPlace *place = place_of(builder, id);
    if (place) {
        graph_move.path = &g_array_index(book->paths, LinkId, place->first_link);
        graph_move.onto = place->top < builder->trace->entry_count ? place->top : NO_ENTRY;
    }
    if (place && move->rule != NO_RULE && !has_handle(builder->trace, &graph_move))
        return logbook_fail(book, "this does not fit %s: the 'path' does not spell the rule",
                            book->grammar->source->name);
    if (graph_move.onto != NO_ENTRY && !can_merge(builder, &graph_move))
        return logbook_fail(book, "the 'top' is an entry with another symbol or at another token");
    if (move->action == ACTION_SHIFT)
        gss_prefer(builder->recorder);
    builder->tops[id] = gss_push(builder->recorder, &graph_move);
    return true;
}

static bool holds_sentence(const Builder *builder, EntryId top)
{
    const Trace *trace = builder->trace;
    const StackEntry *entry = &trace->entries[top];
    if (entry->node == NO_NODE && entry->depth > 0)
        entry = &trace->entries[entry->below];
    return entry->below == 0 && entry->symbol == trace->grammar->start &&
           builder->position == trace->tokens->count;
}

/* The last stack to die is the one on which the error is reported. */
static bool dies_of_error(const Builder *builder, StepId id)
{
    return move_at(builder, id + 1)->action == ACTION_ERROR &&
           acting_top(builder, id + 1) == builder->tops[id];
}

/* Records any move but the last, which it only checks. */
static bool play(Builder *builder, StepId id)
{
    Logbook *book = builder->book;
    ActionKind action = move_at(builder, id)->action;
    book->place = g_array_index(book->lineage, Lineage, id).place;
    builder->steps[id] = builder->trace->step_count;
    if (action == ACTION_PREFER) {
        gss_prefer(builder->recorder);
        builder->tops[id] = id > 0 ? builder->tops[id - 1] : 0;
        return true;
    }
    EntryId from = builder->tops[id] = acting_top(builder, id);
    if (from < 0 || from >= builder->trace->entry_count)
        return logbook_fail(book, "this step needs 'from', an entry that an earlier step made");
    TokenId position = builder->trace->graph->vertices[from].position;
    if (position < builder->position && action != ACTION_STOP)
        return logbook_fail(book, "this stack has fallen behind: all stacks must shift a token "
                                  "before any goes on to the next");
    builder->position = position;
    if (action == ACTION_SHIFT || action == ACTION_REDUCE)
        return push(builder, id, from);
    if (action == ACTION_DIE && !dies_of_error(builder, id))
        gss_die(builder->recorder, from, SETTLED_NOTHING);
    return action != ACTION_ACCEPT || holds_sentence(builder, from) ||
           logbook_fail(book, "this accepts, but its stack does not hold the whole input as %s",
                        grammar_label(book->grammar, book->grammar->start));
}

static void renumber(const Builder *builder)
{
    Logbook *book = builder->book;
    for (guint i = 0; i < book->groups->len; i++) {
        Group *group = &g_array_index(book->groups, Group, i);
        group->first = builder->steps[group->first];
        group->last = MAX(builder->steps[group->last + 1] - 1, group->first);
    }
    for (guint i = 0; i < book->expected->len; i++)
        g_array_index(book->expected, LoggedExpectation, i).step =
            builder->steps[book->moves->len] - 1;
}

Trace *graph_trace_new(Logbook *book, const Tokens *tokens)
{
    StepId count = (StepId)book->moves->len;
    g_autoptr(GssRecorder) recorder = gss_recorder_new(book->grammar, tokens, book->shares_nodes);
    g_autofree EntryId *tops = g_new0(EntryId, (gsize)count);
    g_autofree StepId *steps = g_new0(StepId, (gsize)count + 1);
    Builder builder = {book, recorder, gss_trace(recorder), tops, .steps = steps};
    for (StepId id = 0; id < count; id++) {
        if (!play(&builder, id))
            return NULL;
    }
    ActionKind ending = move_at(&builder, count - 1)->action;
    if (ending == ACTION_ACCEPT)
        gss_prefer(recorder);
    Trace *trace = gss_finish(recorder, ending, tops[count - 1], SETTLED_NOTHING);
    if (ending == ACTION_STOP) {
        trace->outcome = OUTCOME_STOPPED;
        trace->steps[trace->step_count - 1].rule = move_at(&builder, count - 1)->rule;
        trace->steps[trace->step_count - 1].remark = move_at(&builder, count - 1)->remark;
    }
    steps[count] = trace->step_count;
    renumber(&builder);
    return trace;
}
