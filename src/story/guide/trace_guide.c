#include "story/guide/trace_guide.h"

#include "story/parse/tree_figure.h"

enum { MOST_CHARACTERS_QUOTED = 40, BEING_MEASURED = -1 };

static void measure_node(TraceGuide *guide, NodeId id)
{
    const Trace *trace = guide->trace;
    const Node *node = &trace->nodes[id];
    Subtree own = {0, 0, node->settled, node->settled == NEVER ? NO_STEP : node->settled, 1};
    if (node->token != NO_TOKEN) {
        own.first = node->token;
        own.end = node->token + 1;
    }
    for (int i = 0; i < node->child_count; i++) {
        const Subtree *child = &guide->subtrees[trace_children(trace, id)[i]];
        if (child->size == BEING_MEASURED)
            continue;
        own.size = MIN(own.size + child->size, G_MAXINT);
        own.first_step = MIN(own.first_step, child->first_step);
        own.last_step = MAX(own.last_step, child->last_step);
        if (child->first == child->end)
            continue;
        own.first = own.first == own.end ? child->first : own.first;
        own.end = child->end;
    }
    guide->subtrees[id] = own;
}

/* Children first. A forest may share nodes, and have cycles. */
static void measure_subtrees(TraceGuide *guide)
{
    const Trace *trace = guide->trace;
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(NodeId));
    for (NodeId start = 0; start < trace->node_count; start++) {
        g_array_append_val(pending, start);
        while (pending->len > 0) {
            NodeId id = g_array_index(pending, NodeId, pending->len - 1);
            if (guide->subtrees[id].size != 0) {
                if (guide->subtrees[id].size == BEING_MEASURED)
                    measure_node(guide, id);
                g_array_set_size(pending, pending->len - 1);
                continue;
            }
            guide->subtrees[id].size = BEING_MEASURED;
            for (int i = 0; i < trace->nodes[id].child_count; i++) {
                NodeId child = trace_children(trace, id)[i];
                if (guide->subtrees[child].size == 0)
                    g_array_append_val(pending, child);
            }
        }
    }
}

static void note_use(TraceGuide *guide, Topic topic, StepId step)
{
    GArray *steps = g_hash_table_lookup(guide->uses, &topic);
    if (!steps) {
        steps = g_array_new(FALSE, FALSE, sizeof(int));
        g_hash_table_insert(guide->uses, g_memdup2(&topic, sizeof topic), steps);
    }
    if (steps->len == 0 || g_array_index(steps, int, steps->len - 1) != guide->shown_at[step])
        g_array_append_val(steps, guide->shown_at[step]);
}

static void note_table_uses(TraceGuide *guide, StepId id)
{
    const Trace *trace = guide->trace;
    const Step *step = &trace->steps[id];
    const StackEntry *top = &trace->entries[trace_acting_top(trace, id)];
    SymbolId lookahead = trace->tokens->items[step->lookahead].symbol;
    bool seeks_error = step->action == ACTION_POP || step->action == ACTION_SHIFT_ERROR;
    if (step->action == ACTION_STOP || step->remark == REMARK_RAISED ||
        step->remark == REMARK_CLEARED)
        return;
    if (!guide->analysis->automaton) {
        note_use(guide, topic_of(TOPIC_CELL, top->symbol, lookahead), id);
        return;
    }
    note_use(guide, topic_of(TOPIC_STATE, top->state, 0), id);
    SymbolId column = seeks_error ? trace->grammar->error_token : lookahead;
    note_use(guide, topic_of(TOPIC_CELL, top->state, column), id);
    if (step->action == ACTION_REDUCE) {
        const StackEntry *pushed = &trace->entries[step->top];
        note_use(
            guide,
            topic_of(TOPIC_CELL, trace->entries[trace_uncovered(trace, id)].state, pushed->symbol),
            id);
    }
}

static void find_uses(TraceGuide *guide)
{
    const Trace *trace = guide->trace;
    for (TokenId token = 0; token <= trace->tokens->count; token++)
        guide->takings[token] = -1;
    for (StepId id = 0; id < trace->step_count; id++) {
        const Step *step = &trace->steps[id];
        if (step->rule != NO_RULE)
            note_use(guide, topic_of(TOPIC_RULE, step->rule, 0), id);
        if (guide->analysis && (trace->method < TABLE_METHODS_END || trace->graph) &&
            step->action != ACTION_PREFER)
            note_table_uses(guide, id);
        /* A token that is never read leads to the last step that looked at it. */
        guide->takings[step->lookahead] = guide->shown_at[id];
    }
    for (NodeId id = 0; id < trace->node_count; id++) {
        const Node *node = &trace->nodes[id];
        if (node->token != NO_TOKEN && node->died == NEVER && node->settled >= 0 &&
            node->settled < trace->step_count)
            guide->takings[node->token] = guide->shown_at[node->settled];
    }
}

TraceGuide *trace_guide_new(const Trace *trace, const Analysis *analysis, const Theme *theme,
                            int *shown_at)
{
    if (!shown_at) {
        shown_at = g_new(int, (gsize)trace->step_count);
        for (StepId step = 0; step < trace->step_count; step++)
            shown_at[step] = step + 1;
    }
    TraceGuide *guide = g_new(TraceGuide, 1);
    *guide = (TraceGuide){
        trace,
        analysis,
        theme,
        shown_at,
        g_new0(Subtree, (gsize)trace->node_count),
        g_new(int, (gsize)trace->tokens->count + 1),
        g_hash_table_new_full(topic_hash, g_int64_equal, g_free, (GDestroyNotify)g_array_unref),
    };
    measure_subtrees(guide);
    find_uses(guide);
    return guide;
}

void trace_guide_free(TraceGuide *guide)
{
    if (!guide)
        return;
    g_free(guide->shown_at);
    g_free(guide->subtrees);
    g_free(guide->takings);
    g_hash_table_unref(guide->uses);
    g_free(guide);
}

void gloss_mark(Gloss *gloss, Topic topic)
{
    if (topic != NO_TOPIC)
        g_array_append_val(gloss->marks, topic);
}

static char *title_of(const TraceGuide *guide, SymbolId id, TokenId first, TokenId end)
{
    const Trace *trace = guide->trace;
    const char *symbol = grammar_label(trace->grammar, id);
    g_autoptr(GString) text = g_string_new(NULL);
    for (TokenId token = first;
         token < end && g_utf8_strlen(text->str, -1) <= MOST_CHARACTERS_QUOTED; token++) {
        g_autofree char *label = tokens_label(trace->tokens, trace->grammar, token);
        g_string_append_printf(text, "%s%s", text->len ? " " : "", label);
    }
    if (g_utf8_strlen(text->str, -1) > MOST_CHARACTERS_QUOTED) {
        const char *cut = g_utf8_offset_to_pointer(text->str, MOST_CHARACTERS_QUOTED);
        g_string_append(g_string_truncate(text, (gsize)(cut - text->str)), "…");
    }
    return wording_plain(guide->theme,
                         text->len && !g_str_equal(text->str, symbol) ? "token-with-text" : "token",
                         (Filler[]){{"symbol", .text = symbol}, {"text", .text = text->str}, {0}});
}

static Span span_of(const TraceGuide *guide, TokenId from, TokenId end)
{
    if (from == end)
        return (Span){0, 0};
    Span first = guide->trace->tokens->items[from].span;
    Span last = guide->trace->tokens->items[end - 1].span;
    return (Span){first.offset, MAX(last.offset + last.length, first.offset) - first.offset};
}

char *trace_guide_node_title(const TraceGuide *guide, NodeId node)
{
    const Subtree *subtree = &guide->subtrees[node];
    return title_of(guide, guide->trace->nodes[node].symbol, subtree->first, subtree->end);
}

Gloss *trace_gloss_of_tokens(const TraceGuide *guide, SymbolId symbol, TokenId first, TokenId end)
{
    Gloss *gloss = gloss_new(title_of(guide, symbol, first, end));
    gloss->span = span_of(guide, first, end);
    return gloss;
}

static Gloss *bare_node_gloss(const TraceGuide *guide, NodeId node)
{
    const Subtree *subtree = &guide->subtrees[node];
    return trace_gloss_of_tokens(guide, guide->trace->nodes[node].symbol, subtree->first,
                                 subtree->end);
}

static Gloss *node_gloss(const TraceGuide *guide, NodeId id)
{
    const Trace *trace = guide->trace;
    const Node *node = &trace->nodes[id];
    Gloss *gloss = bare_node_gloss(guide, id);
    gloss_mark(gloss, topic_of(TOPIC_TOKEN, node->token, 0));
    for (int i = 0; i < node->child_count; i++)
        gloss_mark(gloss, topic_of(TOPIC_NODE, trace_children(trace, id)[i], 0));
    if (node->settled >= 0 && node->settled < trace->step_count)
        g_array_append_val(gloss->steps, guide->shown_at[node->settled]);
    if (node->rule == NO_RULE)
        return gloss;
    g_autoptr(Gloss) rule =
        grammar_gloss(trace->grammar, NULL, guide->theme, topic_of(TOPIC_RULE, node->rule, 0));
    gloss_add_line(gloss, g_steal_pointer(&rule->title));
    gloss_add_line(
        gloss, wording_plain(guide->theme, "gloss-size",
                             (Filler[]){{"count", .number = (int)guide->subtrees[id].size}, {0}}));
    return gloss;
}

void trace_gloss_add_state(const TraceGuide *guide, Gloss *gloss, StateId id)
{
    Topic state_topic = topic_of(TOPIC_STATE, id, 0);
    g_autoptr(Gloss) state =
        grammar_gloss(guide->trace->grammar, guide->analysis, guide->theme, state_topic);
    if (state) {
        gloss_mark(gloss, state_topic);
        gloss_add_line(gloss, g_steal_pointer(&state->title));
        gloss_add_line(gloss, g_steal_pointer(&state->detail));
    }
}

static Gloss *entry_gloss(const TraceGuide *guide, EntryId id)
{
    const Trace *trace = guide->trace;
    const StackEntry *entry = &trace->entries[id];
    Gloss *gloss = entry->node == NO_NODE
                       ? gloss_new(g_strdup(grammar_label(trace->grammar, entry->symbol)))
                       : bare_node_gloss(guide, entry->node);
    gloss_mark(gloss, topic_of(TOPIC_NODE, entry->node, 0));
    trace_gloss_add_state(guide, gloss, entry->state);
    return gloss;
}

Gloss *trace_gloss(const TraceGuide *guide, Topic topic)
{
    const Trace *trace = guide->trace;
    if (topic_kind(topic) == TOPIC_NODE)
        return node_gloss(guide, topic_first(topic));
    if (topic_kind(topic) == TOPIC_ENTRY)
        return entry_gloss(guide, topic_first(topic));
    if (topic_kind(topic) == TOPIC_TOKEN) {
        Gloss *gloss = token_gloss(trace->grammar, trace->tokens, guide->theme, topic_first(topic));
        gloss->jump = guide->takings[topic_first(topic)];
        return gloss;
    }
    Gloss *gloss = grammar_gloss(trace->grammar, guide->analysis, guide->theme, topic);
    const GArray *steps = g_hash_table_lookup(guide->uses, &topic);
    if (gloss && steps)
        g_array_append_vals(gloss->steps, steps->data, steps->len);
    return gloss;
}

GPtrArray *trace_appendices(const TraceGuide *guide, const Trace *tree)
{
    GPtrArray *appendices = appendices_new();
    Direction direction = direction_defaults(guide->theme);
    Story *figure = tree_figure_new(tree, guide->analysis, &direction, (ParseView){0}, NULL);
    if (figure)
        appendices_add(appendices, g_strdup(story_title(figure)), figure);
    /* Recursive descent consults no table. */
    if (guide->analysis && !guide->trace->ancestry)
        appendices_add_analysis(appendices, guide->analysis, guide->theme);
    return appendices;
}
