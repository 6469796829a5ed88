/* The paths down the graph along which a top can reduce. Each is found exactly once, when the last
 * of its links appears, and waits in a queue that has the shortest stretches first, so that a node
 * usually has all its readings before a parent uses it. */
#include "base/grow.h"
#include "base/limits.h"
#include "parse/glr_parts.h"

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

/* Most of a parse is a lone stack with no choice. Returns false if this is not such a place. */
static bool find_only_path(Engine *engine, int top, Action action, int length)
{
    GROW(engine->choices, engine->choice_capacity, length);
    const StackGraph *graph = engine->graph;
    EntryId entry = engine->tops[top].entry;
    for (int depth = 0; depth < length; depth++) {
        LinkId link = engine->choices[depth].link = graph->vertices[entry].links;
        if (graph->links[link].next != NO_LINK)
            return false;
        entry = graph->links[link].below;
    }
    enqueue(engine, top, action, length);
    return true;
}

void engine_find_moves(Engine *engine, int top, LinkId required)
{
    Cell cell = engine->tops[top].cell;
    for (int i = 0; i < cell_open_count(cell); i++) {
        Action action = cell_action_at(cell, i);
        if (!stays_at_token(engine, action))
            continue;
        int length =
            action.kind == ACTION_REDUCE ? engine->grammar->rules[action.target].length : 0;
        if (required == NO_LINK && engine->queue->count == 0 &&
            find_only_path(engine, top, action, length))
            continue;
        if (length > 0)
            find_paths(engine, top, action, length, required);
        else if (required == NO_LINK)
            enqueue(engine, top, action, 0);
    }
}
