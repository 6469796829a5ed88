#include "trace/packed.h"

#include "base/grow.h"

#include <string.h>

/* A slot of the table that finds a reading by its node, rule and children. */
typedef struct {
    NodeId node;
    ReadingId reading; /* NO_READING if the slot is free */
} Slot;

struct Packer {
    PackedForest forest;
    int child_count;
    int node_capacity, reading_capacity, child_capacity;

    /* Open addressing. A node's first reading is left out, so a plain tree costs nothing. */
    Slot *slots;
    uint32_t slot_count, slots_used;
};

static void forest_clear(PackedForest *forest)
{
    g_free(forest->nodes);
    g_free(forest->readings);
    g_free(forest->children);
}

void packed_forest_free(PackedForest *forest)
{
    if (!forest)
        return;
    forest_clear(forest);
    g_free(forest);
}

bool packed_has_choice(const PackedForest *forest)
{
    for (ReadingId id = 0; id < forest->reading_count; id++) {
        if (forest->readings[id].next != NO_READING)
            return true;
    }
    return false;
}

int packed_reading_count(const PackedForest *forest, NodeId node, StepId step)
{
    int count = 0;
    for (ReadingId id = forest->nodes[node].readings; id != NO_READING;
         id = forest->readings[id].next)
        count += forest->readings[id].born <= step && step < forest->readings[id].died;
    return count;
}

/* Where the walk stands in a node. */
typedef struct {
    NodeId node;
    ReadingId reading;
    int child;
} Visit;

static NodeId next_child(const PackedForest *forest, Visit *visit)
{
    while (visit->reading != NO_READING) {
        const Reading *reading = &forest->readings[visit->reading];
        if (reading->died == NEVER && visit->child < reading->child_count)
            return forest->children[reading->first_child + visit->child++];
        *visit = (Visit){visit->node, reading->next, 0};
    }
    return NO_NODE;
}

GArray *packed_postorder(const PackedForest *forest, const NodeId *roots, int count, bool *cyclic)
{
    enum { UNSEEN, OPEN, CLOSED };
    g_autofree uint8_t *marks = g_new0(uint8_t, (size_t)forest->node_count + 1);
    g_autofree Visit *path = g_new0(Visit, (size_t)forest->node_count + 1);
    GArray *order = g_array_sized_new(FALSE, FALSE, sizeof(NodeId), (guint)forest->node_count);
    bool has_cycle = false;
    for (int depth = 0, root = 0; depth > 0 || root < count;) {
        NodeId node = depth > 0 ? next_child(forest, &path[depth - 1]) : roots[root++];
        if (node == NO_NODE) {
            node = path[--depth].node;
            marks[node] = CLOSED;
            g_array_append_val(order, node);
        } else if (marks[node] == UNSEEN) {
            marks[node] = OPEN;
            path[depth++] = (Visit){node, forest->nodes[node].readings, 0};
        } else {
            has_cycle |= marks[node] == OPEN;
        }
    }
    if (cyclic)
        *cyclic = has_cycle;
    return order;
}

Packer *packer_new(void)
{
    Packer *packer = g_new0(Packer, 1);
    packer->forest.root = NO_NODE;
    GROW(packer->forest.children, packer->child_capacity, 1);
    return packer;
}

void packer_free(Packer *packer)
{
    if (!packer)
        return;
    forest_clear(&packer->forest);
    g_free(packer->slots);
    g_free(packer);
}

PackedForest *packer_forest(Packer *packer)
{
    return &packer->forest;
}

NodeId packer_add_node(Packer *packer, SymbolId symbol, TokenId first, TokenId end)
{
    PackedForest *forest = &packer->forest;
    GROW(forest->nodes, packer->node_capacity, forest->node_count + 1);
    forest->nodes[forest->node_count] = (PackedNode){symbol, first, end, NO_READING};
    return forest->node_count++;
}

static bool are_alike(const PackedForest *forest, ReadingId a, ReadingId b)
{
    const Reading *one = &forest->readings[a], *other = &forest->readings[b];
    return one->rule == other->rule && one->child_count == other->child_count &&
           memcmp(reading_children(forest, a), reading_children(forest, b),
                  (size_t)one->child_count * sizeof(NodeId)) == 0;
}

/* The slot that holds a reading like this one, or else the free slot where it belongs. */
static Slot *find_slot(const Packer *packer, NodeId node, ReadingId reading)
{
    const uint64_t golden = 0x9e3779b97f4a7c15U;
    const PackedForest *forest = &packer->forest;
    uint64_t hash = ((uint64_t)node * golden + (uint64_t)forest->readings[reading].rule) * golden;
    for (int i = 0; i < forest->readings[reading].child_count; i++)
        hash = (hash + (uint64_t)reading_children(forest, reading)[i]) * golden;
    for (uint32_t at = (uint32_t)(hash >> 32);; at++) {
        Slot *slot = &packer->slots[at & (packer->slot_count - 1)];
        if (slot->reading == NO_READING ||
            (slot->node == node && are_alike(forest, slot->reading, reading)))
            return slot;
    }
}

static void widen_slots(Packer *packer)
{
    g_autofree Slot *old = packer->slots;
    uint32_t old_count = packer->slot_count;
    packer->slot_count = MAX(2 * old_count, FIRST_CAPACITY);
    packer->slots = g_new0(Slot, packer->slot_count);
    for (uint32_t i = 0; i < packer->slot_count; i++)
        packer->slots[i].reading = NO_READING;
    for (uint32_t i = 0; i < old_count; i++) {
        if (old[i].reading != NO_READING)
            *find_slot(packer, old[i].node, old[i].reading) = old[i];
    }
}

/* Returns the like reading that was there before, or else the one given. */
static ReadingId intern(Packer *packer, NodeId node, ReadingId reading)
{
    if (2 * packer->slots_used >= packer->slot_count)
        widen_slots(packer);
    Slot *slot = find_slot(packer, node, reading);
    if (slot->reading == NO_READING) {
        *slot = (Slot){node, reading};
        packer->slots_used++;
    }
    return slot->reading;
}

ReadingId packer_append_reading(Packer *packer, NodeId node, RuleId rule, const NodeId *children,
                                int count, StepId born)
{
    PackedForest *forest = &packer->forest;
    ReadingId id = forest->reading_count++;
    GROW(forest->readings, packer->reading_capacity, id + 1);
    GROW(forest->children, packer->child_capacity, packer->child_count + count);
    forest->readings[id] =
        (Reading){rule, packer->child_count, count, forest->nodes[node].readings, born, NEVER};
    for (int i = 0; i < count; i++)
        forest->children[packer->child_count++] = children[i];
    return forest->nodes[node].readings = id;
}

ReadingId packer_add_reading(Packer *packer, NodeId node, RuleId rule, const NodeId *children,
                             int count, StepId born)
{
    PackedForest *forest = &packer->forest;
    ReadingId latest = forest->nodes[node].readings;
    ReadingId id = packer_append_reading(packer, node, rule, children, count, born);
    if (latest == NO_READING)
        return id;
    if (forest->readings[latest].next == NO_READING)
        intern(packer, node, latest);
    ReadingId known = intern(packer, node, id);
    if (known != id) {
        forest->nodes[node].readings = latest;
        forest->reading_count--;
        packer->child_count -= count;
    }
    return known;
}

void packer_rewind(Packer *packer, int node_count, int reading_count)
{
    PackedForest *forest = &packer->forest;
    if (reading_count < forest->reading_count)
        packer->child_count = forest->readings[reading_count].first_child;
    forest->node_count = node_count;
    forest->reading_count = reading_count;
    g_clear_pointer(&packer->slots, g_free);
    packer->slot_count = packer->slots_used = 0;
}

static int compare_readings(const void *a, const void *b, void *data)
{
    const PackedForest *forest = data;
    ReadingId one = *(const ReadingId *)a, other = *(const ReadingId *)b;
    int order = forest->readings[one].rule - forest->readings[other].rule;
    int count = MIN(forest->readings[one].child_count, forest->readings[other].child_count);
    for (int i = 0; order == 0 && i < count; i++)
        order = forest->nodes[reading_children(forest, one)[i]].end -
                forest->nodes[reading_children(forest, other)[i]].end;
    return order ? order : one - other;
}

static void sort_readings(PackedForest *forest, PackedNode *node, GArray *chain)
{
    g_array_set_size(chain, 0);
    for (ReadingId id = node->readings; id != NO_READING; id = forest->readings[id].next)
        g_array_append_val(chain, id);
    g_array_sort_with_data(chain, compare_readings, forest);
    node->readings = NO_READING;
    for (guint i = chain->len; i-- > 0;) {
        forest->readings[g_array_index(chain, ReadingId, i)].next = node->readings;
        node->readings = g_array_index(chain, ReadingId, i);
    }
}

PackedForest *packer_finish(Packer *packer, NodeId root)
{
    PackedForest *forest = g_new(PackedForest, 1);
    *forest = packer->forest;
    forest->root = root;
    packer->forest = (PackedForest){0};
    g_autoptr(GArray) chain = g_array_new(FALSE, FALSE, sizeof(ReadingId));
    for (NodeId id = 0; id < forest->node_count; id++) {
        PackedNode *node = &forest->nodes[id];
        if (node->readings != NO_READING && forest->readings[node->readings].next != NO_READING)
            sort_readings(forest, node, chain);
    }
    return forest;
}
