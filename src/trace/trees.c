#include "trace/trees.h"

#include "base/grow.h"
#include "base/limits.h"
#include "trace/expected.h"
#include "trace/gss.h"

#include <gmp.h>
#include <inttypes.h>

/* Counts stop growing at MANY, which is more than any tree's number. */
static const uint64_t MANY = UINT64_MAX - 1, ENDLESS = UINT64_MAX;
static const char INFINITE[] = "infinite";

#define FOR_EACH_READING(id, forest, node)                                                         \
    for (ReadingId id = surviving(forest, (forest)->nodes[node].readings); (id) != NO_READING;     \
         (id) = surviving(forest, (forest)->readings[id].next))

static ReadingId surviving(const PackedForest *forest, ReadingId id)
{
    while (id != NO_READING && forest->readings[id].died != NEVER)
        id = forest->readings[id].next;
    return id;
}

static uint64_t capped_sum(uint64_t a, uint64_t b)
{
    uint64_t sum = 0;
    return MAX(a, b) == ENDLESS               ? ENDLESS
           : g_uint64_checked_add(&sum, a, b) ? MIN(sum, MANY)
                                              : MANY;
}

static uint64_t capped_product(uint64_t a, uint64_t b)
{
    uint64_t product = 0;
    if (MAX(a, b) == ENDLESS)
        return ENDLESS;
    return g_uint64_checked_mul(&product, a, b) ? MIN(product, MANY) : MANY;
}

/* A child that has no count yet is an ancestor as well. */
static uint64_t count_reading(const PackedForest *forest, const uint64_t *counts, ReadingId id)
{
    uint64_t product = 1;
    for (int i = 0; i < forest->readings[id].child_count; i++) {
        uint64_t count = counts[reading_children(forest, id)[i]];
        product = capped_product(product, count ? count : ENDLESS);
    }
    return product;
}

static uint64_t *count_nodes(const PackedForest *forest, const GArray *order)
{
    uint64_t *counts = g_new0(uint64_t, (size_t)forest->node_count + 1);
    for (guint i = 0; i < order->len; i++) {
        NodeId node = g_array_index(order, NodeId, i);
        uint64_t sum = forest->nodes[node].readings == NO_READING;
        FOR_EACH_READING (id, forest, node)
            sum = capped_sum(sum, count_reading(forest, counts, id));
        counts[node] = sum;
    }
    return counts;
}

/* A number is dropped after its last use, or a long list would need the square of its length. */
typedef struct {
    mpz_t value;
    int uses_left;
} BigCount;

static void multiply_children(const PackedForest *forest, const uint64_t *counts, BigCount *big,
                              ReadingId id, mpz_t product)
{
    mpz_set_ui(product, 1);
    for (int i = 0; i < forest->readings[id].child_count; i++) {
        NodeId child = reading_children(forest, id)[i];
        if (counts[child] == 1)
            continue;
        mpz_mul(product, product, big[child].value);
        if (--big[child].uses_left == 0)
            mpz_clear(big[child].value);
    }
}

static char *count_exactly(const PackedForest *forest, const GArray *order, const uint64_t *counts)
{
    g_autofree BigCount *big = g_new0(BigCount, (size_t)forest->node_count);
    for (guint i = 0; i < order->len; i++) {
        FOR_EACH_READING (id, forest, g_array_index(order, NodeId, i)) {
            for (int child = 0; child < forest->readings[id].child_count; child++)
                big[reading_children(forest, id)[child]].uses_left++;
        }
    }
    mpz_t product;
    mpz_init(product);
    for (guint i = 0; i < order->len; i++) {
        NodeId node = g_array_index(order, NodeId, i);
        if (counts[node] == 1)
            continue;
        mpz_init(big[node].value);
        FOR_EACH_READING (id, forest, node) {
            multiply_children(forest, counts, big, id, product);
            mpz_add(big[node].value, big[node].value, product);
        }
    }
    mpz_ptr total = big[forest->root].value;
    char *digits = mpz_get_str(g_malloc(mpz_sizeinbase(total, 10) + 2), 10, total);
    mpz_clear(total);
    mpz_clear(product);
    return digits;
}

char *trees_count(const PackedForest *forest)
{
    if (forest->root == NO_NODE || !packed_has_choice(forest))
        return g_strdup(forest->root == NO_NODE ? "0" : "1");
    g_autoptr(GArray) order = packed_postorder(forest, &forest->root, 1, NULL);
    g_autofree uint64_t *counts = count_nodes(forest, order);
    if (counts[forest->root] == MANY)
        return count_exactly(forest, order, counts);
    return counts[forest->root] == ENDLESS ? g_strdup(INFINITE)
                                           : g_strdup_printf("%" PRIu64, counts[forest->root]);
}

uint64_t trees_count_value(const char *count)
{
    return g_str_equal(count, INFINITE) ? UINT64_MAX : g_ascii_strtoull(count, NULL, 10);
}

/* A subtree to write out, or with NO_NODE the reduction that follows a node's children. */
typedef struct {
    NodeId node;
    RuleId rule;
    uint64_t index;
} Task;

typedef struct {
    const PackedForest *forest;
    uint64_t *counts; /* NULL if no node has a choice */
    ReadingId *exits; /* for a node with endless trees, a reading that leads out of the cycles */
    Task *tasks;
    int task_count, task_capacity;
    Move *moves;
    int move_count, move_capacity;
} Picker;

static void picker_clear(Picker *picker)
{
    g_free(picker->counts);
    g_free(picker->exits);
    g_free(picker->tasks);
    g_free(picker->moves);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Picker, picker_clear)

static bool is_exit(const Picker *picker, ReadingId id)
{
    for (int i = 0; i < picker->forest->readings[id].child_count; i++) {
        NodeId child = reading_children(picker->forest, id)[i];
        if (picker->counts[child] == ENDLESS && picker->exits[child] == NO_READING)
            return false;
    }
    return true;
}

static void find_exits(Picker *picker, const GArray *order)
{
    picker->exits = g_new0(ReadingId, (size_t)picker->forest->node_count);
    for (NodeId node = 0; node < picker->forest->node_count; node++)
        picker->exits[node] = NO_READING;
    for (bool changed = true; changed;) {
        changed = false;
        for (guint i = 0; i < order->len; i++) {
            NodeId node = g_array_index(order, NodeId, i);
            FOR_EACH_READING (id, picker->forest, node) {
                if (picker->exits[node] == NO_READING && is_exit(picker, id)) {
                    picker->exits[node] = id;
                    changed = true;
                }
            }
        }
    }
}

/* The endless readings take turns, starting from the exit. So the index shrinks on every way round
 * a cycle, and each tree has exactly one number. */
static ReadingId take_turn(const Picker *picker, NodeId node, uint64_t *index)
{
    g_autoptr(GArray) endless = g_array_new(FALSE, FALSE, sizeof(ReadingId));
    FOR_EACH_READING (id, picker->forest, node) {
        if (count_reading(picker->forest, picker->counts, id) == ENDLESS)
            g_array_insert_val(endless, id == picker->exits[node] ? 0 : endless->len, id);
    }
    ReadingId chosen = g_array_index(endless, ReadingId, *index % endless->len);
    *index /= endless->len;
    return chosen;
}

/* Leaves in `index` the tree's place among those of the reading. */
static ReadingId choose_reading(const Picker *picker, NodeId node, uint64_t *index)
{
    if (!picker->counts)
        return picker->forest->nodes[node].readings;
    FOR_EACH_READING (id, picker->forest, node) {
        uint64_t count = count_reading(picker->forest, picker->counts, id);
        if (count == ENDLESS)
            continue;
        if (*index < count)
            return id;
        *index -= count;
    }
    return take_turn(picker, node, index);
}

/* Bits `offset`, `offset + stride` and so on. */
static uint64_t deal_bits(uint64_t bits, int offset, int stride)
{
    uint64_t hand = 0;
    for (int from = offset, to = 0; from < 64; from += stride)
        hand |= (bits >> from & 1) << to++;
    return hand;
}

/* Children with a finite count are the digits of the index; endless ones share out what is left. */
static void plan_children(Picker *picker, ReadingId id, uint64_t index)
{
    int count = picker->forest->readings[id].child_count, endless = 0;
    GROW(picker->tasks, picker->task_capacity, picker->task_count + count);
    Task *tasks = picker->tasks + picker->task_count;
    picker->task_count += count;
    for (int i = 0; i < count; i++) {
        tasks[i] = (Task){reading_children(picker->forest, id)[count - 1 - i], NO_RULE, 0};
        if (index == 0)
            continue;
        uint64_t trees = picker->counts[tasks[i].node];
        endless += trees == ENDLESS;
        if (trees != ENDLESS) {
            tasks[i].index = index % trees;
            index /= trees;
        }
    }
    for (int i = 0, dealt = 0; i < count && index > 0 && dealt < endless; i++) {
        if (picker->counts[tasks[i].node] == ENDLESS)
            tasks[i].index = deal_bits(index, dealt++, endless);
    }
}

static void add_task(Picker *picker, Task task)
{
    GROW(picker->tasks, picker->task_capacity, picker->task_count + 1);
    picker->tasks[picker->task_count++] = task;
}

static void add_move(Picker *picker, ActionKind action, RuleId rule)
{
    GROW(picker->moves, picker->move_capacity, picker->move_count + 1);
    picker->moves[picker->move_count++] = (Move){.action = action, .rule = rule, .state = NO_STATE};
}

static bool write_out(Picker *picker, GError **error)
{
    const PackedForest *forest = picker->forest;
    while (picker->task_count > 0) {
        /* Only cycles and ε let a tree use a node of the forest twice. */
        if (picker->move_count + picker->task_count > forest->node_count + LIMIT_REPEATED_NODES)
            return fail(error, "the tree is past the limit of %d nodes that it repeats",
                        LIMIT_REPEATED_NODES);
        Task task = picker->tasks[--picker->task_count];
        if (task.node == NO_NODE || forest->nodes[task.node].readings == NO_READING) {
            add_move(picker, task.node == NO_NODE ? ACTION_REDUCE : ACTION_SHIFT, task.rule);
            continue;
        }
        ReadingId id = choose_reading(picker, task.node, &task.index);
        if (forest->nodes[task.node].symbol != NO_SYMBOL)
            add_task(picker, (Task){NO_NODE, forest->readings[id].rule, 0});
        plan_children(picker, id, task.index);
    }
    return true;
}

/* The last first. */
static GArray *list_roots(const Trace *trace)
{
    GArray *roots = g_array_new(FALSE, FALSE, sizeof(NodeId));
    if (trace->packed->root != NO_NODE)
        return g_array_append_val(roots, trace->packed->root);
    for (EntryId id = trace_top_before(trace, trace->step_count); trace->entries[id].depth > 0;
         id = trace->entries[id].below)
        g_array_append_val(roots, trace->entries[id].node);
    return roots;
}

static void add_states(Trace *tree, const Automaton *automaton)
{
    for (EntryId id = 1; id < tree->entry_count; id++) {
        StackEntry *entry = &tree->entries[id];
        StateId below = tree->entries[entry->below].state;
        if (below != NO_STATE)
            entry->state = automaton_goto(automaton, below, entry->symbol);
    }
}

static Trace *play(Picker *picker, const Trace *trace, const Automaton *automaton)
{
    bool accepted = trace->packed->root != NO_NODE;
    if (accepted && trace->grammar->numbering == NUMBERING_BISON)
        add_move(picker, ACTION_SHIFT, NO_RULE);
    add_move(picker,
             trace->outcome == OUTCOME_STOPPED ? ACTION_STOP
             : accepted                        ? ACTION_ACCEPT
                                               : ACTION_ERROR,
             NO_RULE);
    Trace *tree =
        trace_new(trace->grammar, trace->tokens, trace->method, picker->moves, picker->move_count);
    if (automaton)
        add_states(tree, automaton);
    tree->trees = g_strdup(trace->trees);
    if (tree->error_count > 0) {
        tree->errors->nonassociative = trace->errors->nonassociative;
        expect_as(tree->errors, trace->errors);
    }
    return tree;
}

/* A parse that kept to one stack is that plain parse already, and lacks only the nodes. */
static Trace *borrow_parse(const Trace *trace)
{
    const PackedForest *forest = trace->packed;
    Trace *tree = g_new(Trace, 1);
    *tree = (Trace){
        .grammar = trace->grammar,
        .tokens = trace->tokens,
        .method = trace->method,
        .steps = trace->steps,
        .step_count = trace->step_count,
        .nodes = g_new(Node, (gsize)forest->node_count),
        .node_count = forest->node_count,
        .children = forest->children,
        .entries = trace->entries,
        .entry_count = trace->entry_count,
        .is_borrowed = true,
        .outcome = OUTCOME_ACCEPTED,
        .root = forest->root,
        .repeats_from = NO_STEP,
        .trees = g_strdup(trace->trees),
        .nth = 1,
    };
    for (NodeId id = 0; id < forest->node_count; id++) {
        const PackedNode *node = &forest->nodes[id];
        Reading reading = node->readings == NO_READING ? (Reading){.rule = NO_RULE}
                                                       : forest->readings[node->readings];
        tree->nodes[id] = (Node){node->symbol,
                                 reading.rule,
                                 reading.rule == NO_RULE ? node->first : NO_TOKEN,
                                 reading.first_child,
                                 reading.child_count,
                                 id,
                                 id,
                                 NEVER};
    }
    return tree;
}

Trace *trees_pick(const Trace *trace, const Automaton *automaton, uint64_t nth, GError **error)
{
    const PackedForest *forest = trace->packed;
    bool accepted = forest->root != NO_NODE;
    if (accepted && nth > trees_count_value(trace->trees)) {
        fail(error, "there is no tree %" PRIu64 ": the input has only %s", nth, trace->trees);
        return NULL;
    }
    if (accepted && trace->graph && !trace->log && gss_is_one_stack(trace))
        return borrow_parse(trace);
    g_auto(Picker) picker = {.forest = forest};
    g_autoptr(GArray) roots = list_roots(trace);
    if (packed_has_choice(forest)) {
        bool cyclic = false;
        g_autoptr(GArray) order =
            packed_postorder(forest, (const void *)roots->data, (int)roots->len, &cyclic);
        picker.counts = count_nodes(forest, order);
        if (cyclic)
            find_exits(&picker, order);
    }
    for (guint i = 0; i < roots->len; i++)
        add_task(&picker, (Task){g_array_index(roots, NodeId, i), NO_RULE, accepted ? nth - 1 : 0});
    if (!write_out(&picker, error))
        return NULL;
    Trace *tree = play(&picker, trace, automaton);
    tree->nth = accepted ? nth : 0;
    return tree;
}
