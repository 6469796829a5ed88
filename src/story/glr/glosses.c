#include "story/glr/glosses.h"

#include "base/order.h"
#include "story/glr/stack_panel.h"

enum { MOST_READINGS_LISTED = 8 };

/* Named after the node, or for the end marker after its symbol. */
static Gloss *gloss_of_text(const TraceGuide *guide, NodeId id)
{
    if (id == NO_NODE)
        return gloss_new(g_strdup(grammar_label(guide->trace->grammar, END_MARKER)));
    const PackedNode *node = &guide->trace->packed->nodes[id];
    return trace_gloss_of_tokens(guide, node->symbol, node->first, node->end);
}

static Gloss *node_gloss(const TraceGuide *guide, const Lives *lives, NodeId id)
{
    const PackedForest *forest = guide->trace->packed;
    Gloss *gloss = gloss_of_text(guide, id);
    if (forest->nodes[id].readings == NO_READING) {
        gloss_mark(gloss, topic_of(TOPIC_TOKEN, forest->nodes[id].first, 0));
        g_array_append_val(gloss->steps, guide->shown_at[lives->nodes[id].born]);
    }
    for (ReadingId reading = forest->nodes[id].readings; reading != NO_READING;
         reading = forest->readings[reading].next) {
        g_array_append_val(gloss->steps, guide->shown_at[forest->readings[reading].born]);
        if (gloss->steps->len > MOST_READINGS_LISTED)
            continue;
        for (int i = 0; i < forest->readings[reading].child_count; i++)
            gloss_mark(gloss, topic_of(TOPIC_NODE, reading_children(forest, reading)[i], 0));
        g_autoptr(Gloss) rule =
            trace_gloss(guide, topic_of(TOPIC_RULE, forest->readings[reading].rule, 0));
        gloss_add_line(gloss, g_steal_pointer(&rule->title));
    }
    g_array_sort(gloss->steps, compare_ints);
    if (gloss->steps->len > 1)
        gloss_add_line(gloss,
                       wording_plain(guide->theme, "glr-gloss-readings",
                                     (Filler[]){{"count", .number = (int)gloss->steps->len}, {0}}));
    return gloss;
}

static Gloss *link_gloss(const TraceGuide *guide, const Lives *lives, LinkId id)
{
    NodeId node = guide->trace->graph->links[id].node;
    Gloss *gloss = gloss_of_text(guide, node);
    gloss_mark(gloss, topic_of(TOPIC_NODE, node, 0));
    g_array_append_val(gloss->steps, guide->shown_at[lives->link_births[id]]);
    return gloss;
}

static Gloss *entry_gloss(const TraceGuide *guide, EntryId id)
{
    const Trace *trace = guide->trace;
    Gloss *gloss = gloss_new(g_strdup(grammar_label(trace->grammar, trace->entries[id].symbol)));
    for (LinkId link = trace->graph->vertices[id].links; link != NO_LINK;
         link = trace->graph->links[link].next)
        gloss_mark(gloss, topic_of(TOPIC_LINK, link, 0));
    trace_gloss_add_state(guide, gloss, trace->entries[id].state);
    return gloss;
}

Gloss *glr_gloss(const TraceGuide *guide, const Lives *lives, Topic topic)
{
    switch (topic_kind(topic)) {
    case TOPIC_NODE:
        return node_gloss(guide, lives, topic_first(topic));
    case TOPIC_LINK:
        return link_gloss(guide, lives, topic_first(topic));
    case TOPIC_ENTRY:
        return entry_gloss(guide, topic_first(topic));
    default:
        return trace_gloss(guide, topic);
    }
}
