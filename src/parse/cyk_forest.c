/* The normal form has lost ε rules and unit rules, so its trees do not count those of the user's
 * grammar. But the chart does tell which spans each symbol of that grammar derives, and each tail
 * of a rule. So the user's rules are tried from the root down, and no try is ever a dead end. */
#include "parse/cyk_forest.h"

#include "base/limits.h"

/* What a node of the forest stands for: a symbol, or a rule's symbols from one place on. */
typedef struct {
    SymbolId piece;
    RuleId rule; /* NO_RULE for a symbol */
    int from;
} Sought;

typedef struct {
    const Chart *chart;
    const NormalForm *form;
    Packer *packer;
    GArray *sought;   /* of Sought, by node */
    GPtrArray *nodes; /* for each piece, a table from a span to its node plus one; or NULL */
    bool *nullable;   /* by piece */
    int64_t foreseen; /* the readings that the nodes so far will have, at least */

    /* For the search among dropped pieces. */
    GArray *pending;
    int64_t *seen_in; /* by piece */
    int64_t search;
} Reader;

static bool *find_nullable(const NormalForm *form)
{
    const Grammar *grammar = form->original;
    g_autoptr(Sets) sets = sets_new(grammar);
    bool *nullable = g_new0(bool, form->transformation->symbols->len);
    for (RuleId id = START_RULE + 1; id < grammar->rule_count; id++) {
        const Rule *rule = &grammar->rules[id];
        nullable[rule->lhs] = sets_nullable(sets, rule->lhs);
        for (int at = rule->length - 1;
             !rule->useless && at > 0 && sets_nullable(sets, rule->rhs[at]); at--)
            nullable[normal_form_tail(form, id, at)] = true;
    }
    return nullable;
}

/* The next position inside the cell at which the two pieces share it, or NO_TOKEN. */
static TokenId next_split(const Reader *reader, SymbolId left, SymbolId right, Segment cell,
                          TokenId after)
{
    left = normal_form_in_pair(reader->form, left);
    right = normal_form_in_pair(reader->form, right);
    return left == NO_SYMBOL || right == NO_SYMBOL
               ? NO_TOKEN
               : chart_next_split(reader->chart, left, right, cell, after);
}

/* False for a dropped piece, of which the chart knows nothing. */
static bool is_charted(const Reader *reader, SymbolId piece, Segment cell)
{
    if (grammar_is_terminal(reader->form->original, piece))
        return cell.end == cell.start + 1 &&
               reader->chart->tokens->items[cell.start].symbol == piece;
    SymbolId symbol = reader->form->symbols[piece];
    return symbol != NO_SYMBOL && chart_has(reader->chart, symbol, cell);
}

static void visit(Reader *reader, SymbolId piece)
{
    if (reader->form->dropped[piece] && reader->seen_in[piece] != reader->search)
        g_array_append_val(reader->pending, piece);
    reader->seen_in[piece] = reader->search;
}

/* The last rules of a dropped piece have no ε, and their pairs are in the chart. */
static bool dropped_derives(Reader *reader, SymbolId piece, Segment cell)
{
    reader->search++;
    g_array_set_size(reader->pending, 0);
    visit(reader, piece);
    for (guint next = 0; next < reader->pending->len; next++) {
        const Definition *rules =
            reader->form->dropped[g_array_index(reader->pending, SymbolId, next)];
        for (int i = 0; i < definition_count(rules); i++) {
            const SymbolId *rhs = definition_at(rules, i)->symbols;
            bool is_pair = definition_at(rules, i)->length == 2;
            if (is_pair ? next_split(reader, rhs[0], rhs[1], cell, cell.start) != NO_TOKEN
                        : is_charted(reader, rhs[0], cell))
                return true;
            if (!is_pair)
                visit(reader, rhs[0]);
        }
    }
    return false;
}

static bool derives(Reader *reader, SymbolId piece, Segment cell)
{
    if (cell.start == cell.end)
        return reader->nullable[piece];
    return reader->form->dropped[piece] ? dropped_derives(reader, piece, cell)
                                        : is_charted(reader, piece, cell);
}

/* The rules that a node's readings can have. */
static const RuleId *rules_of(const Reader *reader, const Sought *sought, int *count)
{
    *count = 1;
    return sought->rule != NO_RULE ? &sought->rule
                                   : grammar_rules_of(reader->form->original, sought->piece, count);
}

/* Counting splits is far quicker than making readings, and most nodes are known long before their
 * turn. So a forest that is too large is refused early. */
static void foresee(Reader *reader, Sought sought, Segment cell)
{
    int count = 0;
    const RuleId *ids = rules_of(reader, &sought, &count);
    for (int i = 0; i < count && reader->foreseen <= LIMIT_CHART_READINGS; i++) {
        const Rule *rule = &reader->form->original->rules[ids[i]];
        if (rule->length < 2 || cell.start == cell.end)
            continue;
        SymbolId tail = normal_form_tail(reader->form, ids[i], sought.from + 1);
        for (TokenId split = cell.start;
             (split = next_split(reader, rule->rhs[sought.from], tail, cell, split)) != NO_TOKEN;)
            reader->foreseen++;
    }
}

static NodeId node_for(Reader *reader, Sought sought, Segment cell)
{
    if (!reader->nodes->pdata[sought.piece])
        reader->nodes->pdata[sought.piece] = g_hash_table_new(NULL, NULL);
    GHashTable *nodes = reader->nodes->pdata[sought.piece];
    gpointer key = GINT_TO_POINTER(cell.start * (LIMIT_CHART_TOKENS + 1) + cell.end);
    NodeId node = GPOINTER_TO_INT(g_hash_table_lookup(nodes, key)) - 1;
    if (node != NO_NODE)
        return node;
    node = packer_add_node(reader->packer, sought.rule == NO_RULE ? sought.piece : NO_SYMBOL,
                           cell.start, cell.end);
    g_hash_table_insert(nodes, key, GINT_TO_POINTER(node + 1));
    g_array_append_val(reader->sought, sought);
    foresee(reader, sought, cell);
    return node;
}

static Sought symbol_sought(SymbolId symbol)
{
    return (Sought){symbol, NO_RULE, 0};
}

static void add_pair(Reader *reader, NodeId node, RuleId rule, const Sought halves[2], Segment cell,
                     TokenId split)
{
    NodeId children[2];
    children[0] = node_for(reader, halves[0], (Segment){cell.start, split});
    children[1] = node_for(reader, halves[1], (Segment){split, cell.end});
    packer_append_reading(reader->packer, node, rule, children, 2, 0);
}

/* Adds the ways in which a rule's symbols from one place on derive the node's span. */
static void add_readings(Reader *reader, NodeId node, RuleId id, int from, Segment cell)
{
    const Rule *rule = &reader->form->original->rules[id];
    if (rule->length == 0 && cell.start == cell.end)
        packer_append_reading(reader->packer, node, id, NULL, 0, 0);
    if (rule->length == 1 && derives(reader, rule->rhs[0], cell)) {
        NodeId child = node_for(reader, symbol_sought(rule->rhs[0]), cell);
        packer_append_reading(reader->packer, node, id, &child, 1, 0);
    }
    if (rule->length < 2)
        return;
    SymbolId head = rule->rhs[from];
    SymbolId tail = normal_form_tail(reader->form, id, from + 1);
    const Sought halves[] = {symbol_sought(head), from + 2 == rule->length
                                                      ? symbol_sought(tail)
                                                      : (Sought){tail, id, from + 1}};
    if (reader->nullable[head] && derives(reader, tail, cell))
        add_pair(reader, node, id, halves, cell, cell.start);
    if (cell.start == cell.end)
        return;
    for (TokenId split = cell.start;
         (split = next_split(reader, head, tail, cell, split)) != NO_TOKEN;)
        add_pair(reader, node, id, halves, cell, split);
    if (reader->nullable[tail] && derives(reader, head, cell))
        add_pair(reader, node, id, halves, cell, cell.end);
}

static void expand(Reader *reader, NodeId node)
{
    Sought sought = g_array_index(reader->sought, Sought, node);
    const PackedNode *packed = &packer_forest(reader->packer)->nodes[node];
    Segment cell = {packed->first, packed->end};
    int count = 0;
    const RuleId *rules = rules_of(reader, &sought, &count);
    for (int i = 0; i < count; i++)
        add_readings(reader, node, rules[i], sought.from, cell);
}

static bool is_tail(const Reader *reader, NodeId node)
{
    return g_array_index(reader->sought, Sought, node).rule != NO_RULE;
}

/* Breadth first, but the tails of a rule at once, so that all its symbols are foreseen early. */
static bool expand_all(Reader *reader, GError **error)
{
    for (NodeId symbol = 0, tail = 0; symbol < (int)reader->sought->len;) {
        bool takes_tail = tail < (int)reader->sought->len;
        NodeId node = takes_tail ? tail++ : symbol++;
        if (is_tail(reader, node) == takes_tail)
            expand(reader, node);
        if (MAX(reader->foreseen, packer_forest(reader->packer)->reading_count) >
            LIMIT_CHART_READINGS)
            return fail(error, "the forest of the input's trees is past the limit of %d readings",
                        LIMIT_CHART_READINGS);
    }
    return true;
}

/* What decides between two readings of a node; the lower comes first, key by key. */
typedef struct {
    int keys[3];
} Preference;

/* The operator that binds least stands highest in the tree, and of several that associate to the
 * left, the last. */
static Preference preference_of(const PackedForest *forest, const Grammar *grammar, ReadingId id)
{
    const Reading *reading = &forest->readings[id];
    const Rule *rule = &grammar->rules[reading->rule];
    if (rule->precedence_symbol == NO_SYMBOL || reading->child_count == 0)
        return (Preference){{-rule->dynamic_precedence, G_MAXINT, 0}};
    const Symbol *ranked = &grammar->symbols[rule->precedence_symbol];
    TokenId split = forest->nodes[reading_children(forest, id)[0]].end;
    return (Preference){{-rule->dynamic_precedence, ranked->precedence,
                         ranked->associativity == ASSOC_LEFT ? -split : split}};
}

static bool is_preferred(Preference one, Preference other)
{
    for (size_t i = 0; i < G_N_ELEMENTS(one.keys); i++) {
        if (one.keys[i] != other.keys[i])
            return one.keys[i] < other.keys[i];
    }
    return false;
}

/* So that the first tree, whose value is the one reported, groups operators as they are declared.
 */
static void put_preferred_first(PackedForest *forest, const Grammar *grammar, PackedNode *node)
{
    ReadingId *best = &node->readings;
    for (ReadingId *link = best; *link != NO_READING; link = &forest->readings[*link].next) {
        if (link != best && is_preferred(preference_of(forest, grammar, *link),
                                         preference_of(forest, grammar, *best)))
            best = link;
    }
    if (best == &node->readings)
        return;
    ReadingId chosen = *best;
    *best = forest->readings[chosen].next;
    forest->readings[chosen].next = node->readings;
    node->readings = chosen;
}

static void nodes_free(gpointer table)
{
    if (table)
        g_hash_table_unref(table);
}

PackedForest *cyk_forest(const Chart *chart, GError **error)
{
    const NormalForm *form = chart->form;
    guint pieces = form->transformation->symbols->len;
    g_autoptr(Packer) packer = packer_new();
    g_autoptr(GArray) sought = g_array_new(FALSE, FALSE, sizeof(Sought));
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(nodes_free);
    g_ptr_array_set_size(nodes, (int)pieces);
    g_autofree bool *nullable = find_nullable(form);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    g_autofree int64_t *seen_in = g_new0(int64_t, pieces);
    Reader reader = {chart, form, packer, sought, nodes, nullable, 0, pending, seen_in, 0};

    NodeId root =
        node_for(&reader, symbol_sought(form->original->start), (Segment){0, chart->tokens->count});
    if (!expand_all(&reader, error))
        return NULL;
    PackedForest *forest = packer_finish(packer, root);
    for (NodeId node = 0; node < forest->node_count; node++)
        put_preferred_first(forest, form->original, &forest->nodes[node]);
    return forest;
}
