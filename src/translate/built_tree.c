#include "translate/built_tree.h"

#include "base/diagnostic.h"
#include "base/limits.h"
#include "lexer/visible.h"
#include "translate/melt/marks.h"

enum { BYTES_A_NODE = 100 /* so much repeated text counts as a node */ };

typedef struct {
    const Trace *trace;
    const Value *values;
    GArray *order;    /* of NodeId: the parse tree in preorder */
    Span *spans;      /* for each parse node */
    bool *is_taken;   /* for each parse node: whether it is some node's origin */
    GHashTable *used; /* the terms in the tree */
    AbstractTree *tree;
    int repeats; /* the terms that are in it more than once, with their arguments */
} Builder;

typedef struct {
    Argument argument;
    NodeId maker; /* of the term that holds it */
    AbstractId parent;
    bool is_repeated;
} Visit;

static Value value_at(const Builder *builder, NodeId node)
{
    return value_unwrap(builder->values[node]);
}

static const Term *term_of(Value value)
{
    return value.sort == SORT_TERM || value.sort == SORT_RECORD ? value.term : NULL;
}

static GArray *list_preorder(const Trace *trace)
{
    GArray *order = g_array_new(FALSE, FALSE, sizeof(NodeId));
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(NodeId));
    g_array_append_val(pending, trace->root);
    while (pending->len > 0) {
        NodeId id = g_array_index(pending, NodeId, --pending->len);
        g_array_append_val(order, id);
        for (int i = trace->nodes[id].child_count - 1; i >= 0; i--)
            g_array_append_val(pending, trace_children(trace, id)[i]);
    }
    return order;
}

static void measure_spans(Builder *builder)
{
    const Trace *trace = builder->trace;
    for (guint i = builder->order->len; i-- > 0;) {
        NodeId id = g_array_index(builder->order, NodeId, i);
        const Node *node = &trace->nodes[id];
        if (node->token != NO_TOKEN)
            builder->spans[id] = trace->tokens->items[node->token].span;
        for (int j = 0; j < node->child_count; j++)
            builder->spans[id] =
                span_union(builder->spans[id], builder->spans[trace_children(trace, id)[j]]);
    }
}

/* The caller frees it. */
static char *atom_text(Value value)
{
    if (value.sort == SORT_STRING || value.sort == SORT_TOKEN || value.sort == SORT_NAME)
        return g_utf8_make_valid(value.text, -1);
    if (value.sort == SORT_CHAR && value.integer > ' ' && value.integer <= '~')
        return g_strdup_printf("%c", (char)value.integer);
    return value_text(value, LIMIT_VALUE_TEXT_BYTES);
}

static bool is_spelled(const Builder *builder, NodeId node, const char *text)
{
    Span span = builder->spans[node];
    return builder->trace->nodes[node].token != NO_TOKEN && strlen(text) == span.length &&
           memcmp(builder->trace->tokens->source->text + span.offset, text, span.length) == 0;
}

/* The lowest node under `maker` that a value came from and that is still free, or NO_NODE. */
static NodeId claim_source(Builder *builder, NodeId maker, Value value, const char *text)
{
    NodeId found = NO_NODE;
    for (NodeId above = maker; above != NO_NODE;) {
        NodeId parent = above;
        above = NO_NODE;
        for (int i = 0; i < builder->trace->nodes[parent].child_count && above == NO_NODE; i++) {
            NodeId child = trace_children(builder->trace, parent)[i];
            Value held = value_at(builder, child);
            if (!builder->is_taken[child] &&
                ((value_is_known(held) && value_is_same(held, value)) ||
                 is_spelled(builder, child, text)))
                above = found = child;
        }
        if (above != NO_NODE)
            builder->is_taken[above] = true;
    }
    return found;
}

/* The argument that says which node a general constructor makes, as '+' and PLUS do; or -1. */
static int naming_argument(const Term *term)
{
    int found = -1;
    for (int i = term->count - 1; i >= 0 && term->count > 1; i--) {
        Value value = term->arguments[i].value;
        bool is_text = value.sort == SORT_STRING || value.sort == SORT_TOKEN;
        bool is_sign = is_text
                           ? *value.text && value.text[strspn(value.text, "+-*/%^<>=!&|~?:.")] == 0
                           : value.sort == SORT_CHAR && g_ascii_ispunct((char)value.integer);
        if (is_sign || (value.sort == SORT_NAME && i == 0))
            found = i;
    }
    return found;
}

static AbstractId add_node(Builder *builder, const Visit *visit, AbstractNode node)
{
    const char *field = visit->argument.label;
    g_autofree char *shown = visible_text(node.label, strlen(node.label));
    g_autofree char *label = field ? g_strconcat(field, ": ", shown, NULL) : g_strdup(shown);
    builder->repeats += visit->is_repeated ? (int)(strlen(label) / BYTES_A_NODE) : 0;
    node.label = *label ? label : "\"\"";
    return abstract_tree_add(builder->tree, visit->parent, node);
}

static void add_atom(Builder *builder, const Visit *visit, Value value)
{
    g_autofree char *text = atom_text(value);
    NodeId source = claim_source(builder, visit->maker, value, text);
    const Trace *trace = builder->trace;
    AbstractNode node = {text, "constant", text, FORM_ATOM, .origin = visit->maker, .tag = NO_RULE};
    if (source != NO_NODE) {
        node.kind = trace->grammar->symbols[trace->nodes[source].symbol].name;
        node.span = builder->spans[source];
        node.origin = source;
    }
    add_node(builder, visit, node);
}

/* A general constructor makes a leaf of a rule's only symbol and nulls: mknode(NULL, NULL, $1).
 * Returns the argument that is left, or -1. C takes a 0 for a null. */
static int leaf_argument(const Builder *builder, const Term *term)
{
    if (term->count < 3 || builder->trace->nodes[term->node].child_count != 1)
        return -1;
    int found = -1;
    for (int i = 0; i < term->count; i++) {
        Value value = term->arguments[i].value;
        bool is_zero = value.sort == SORT_INT && value.integer == 0;
        if (value.sort == SORT_NULL || is_zero)
            continue;
        if (found >= 0 || term_of(value) || value.sort == SORT_NAME)
            return -1;
        found = i;
    }
    return found;
}

static void add_term(Builder *builder, const Visit *visit, const Term *term, GArray *pending)
{
    NodeId maker = term->node;
    int leaf = leaf_argument(builder, term);
    if (leaf >= 0) {
        g_hash_table_add(builder->used, (gpointer)term);
        add_atom(builder, &(Visit){visit->argument, maker, visit->parent, visit->is_repeated},
                 term->arguments[leaf].value);
        return;
    }
    bool is_outermost = term_of(value_at(builder, maker)) == term;
    const Trace *trace = builder->trace;
    const char *name =
        term->name ? term->name : trace->grammar->symbols[trace->nodes[maker].symbol].name;
    int naming = term->name ? naming_argument(term) : -1;
    g_autofree char *text = naming < 0 ? NULL : atom_text(term->arguments[naming].value);
    NodeId sign =
        text ? claim_source(builder, maker, term->arguments[naming].value, text) : NO_NODE;
    AbstractNode node = {text ? text : name,
                         name,
                         text,
                         FORM_CONSTRUCT,
                         is_outermost ? builder->spans[maker] : (Span){0},
                         sign == NO_NODE ? maker : sign,
                         .tag = trace->nodes[maker].rule};
    AbstractId id = add_node(builder, visit, node);
    bool is_repeated = !g_hash_table_add(builder->used, (gpointer)term);
    builder->repeats += is_repeated ? 1 + term->count : 0;
    for (int i = term->count - 1; i >= 0; i--) {
        if (i != naming)
            g_array_append_vals(pending, &(Visit){term->arguments[i], maker, id, is_repeated}, 1);
    }
}

/* Terms share their parts, so a tree may be far larger than they are. */
static bool add_tree(Builder *builder, NodeId top, GError **error)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Visit));
    g_array_append_vals(pending, &(Visit){{NULL, builder->values[top]}, top, NO_ABSTRACT, false},
                        1);
    while (pending->len > 0) {
        if (builder->repeats > LIMIT_REPEATED_NODES)
            return fail(error,
                        "the actions use their terms so often that the tree would repeat more than "
                        "the limit of %d nodes",
                        LIMIT_REPEATED_NODES);
        Visit visit = g_array_index(pending, Visit, --pending->len);
        Value value = value_unwrap(visit.argument.value);
        if (term_of(value))
            add_term(builder, &visit, term_of(value), pending);
        else
            add_atom(builder, &visit, value);
    }
    return true;
}

/* How a parse node stands to the tree. */
typedef struct {
    const Term *term; /* the nearest above it, or NULL */
    bool is_in_tree;  /* that term is */
    bool is_read;     /* and the action that made it could read this node */
} Reach;

/* Setting a field, as in $$->next = $2, gives a new term that starts like the old. */
static bool is_earlier_form(const Term *term, const Term *later)
{
    return g_strcmp0(term->name, later->name) == 0 && term->count <= later->count &&
           (term->count == 0 || value_is_same(term->arguments[0].value, later->arguments[0].value));
}

static Reach reach_under(const Builder *builder, NodeId id, Reach own)
{
    Value value = value_at(builder, id);
    if (value.sort == SORT_UNKNOWN)
        own.is_read = false;
    if (value.sort != SORT_TERM)
        return own;
    bool is_in_tree = g_hash_table_contains(builder->used, value.term) ||
                      (own.is_in_tree && is_earlier_form(value.term, own.term));
    int leaf = leaf_argument(builder, value.term);
    is_in_tree &= leaf < 0 || value_is_known(value.term->arguments[leaf].value);
    bool is_handed_on = false;
    for (int i = 0; i < builder->trace->nodes[id].child_count; i++)
        is_handed_on |=
            term_of(value_at(builder, trace_children(builder->trace, id)[i])) == value.term;
    return (Reach){value.term, is_in_tree, is_in_tree && !is_handed_on};
}

/* Adds the topmost terms. Sets `is_complete` unless a name or a constant reaches none of them. */
static bool add_trees(Builder *builder, bool *is_complete, GError **error)
{
    const Trace *trace = builder->trace;
    g_autofree Marking *markings = markings_new(trace->grammar, trace->tokens);
    g_autofree Reach *reaches = g_new0(Reach, (gsize)trace->node_count);
    for (guint i = 0; i < builder->order->len; i++) {
        NodeId id = g_array_index(builder->order, NodeId, i);
        const Node *node = &trace->nodes[id];
        if (value_at(builder, id).sort == SORT_TERM && !reaches[id].term &&
            !add_tree(builder, id, error))
            return false;
        Reach under = reach_under(builder, id, reaches[id]);
        if (node->token != NO_TOKEN && markings[node->symbol].category == CATEGORY_OPERAND &&
            !reaches[id].is_read && !under.is_read)
            return true;
        for (int j = 0; j < node->child_count; j++)
            reaches[trace_children(trace, id)[j]] = under;
    }
    *is_complete = builder->tree->count > 0;
    return true;
}

static bool has_terms(const Translation *translation)
{
    for (NodeId node = 0; node < translation->trace->node_count; node++) {
        if (value_unwrap(translation->values[node]).sort == SORT_TERM)
            return true;
    }
    return false;
}

bool built_tree_find(const Translation *translation, AbstractTree **tree, GError **error)
{
    const Trace *trace = translation->trace;
    *tree = NULL;
    if (trace->outcome != OUTCOME_ACCEPTED || !has_terms(translation))
        return true;
    g_autoptr(GArray) order = list_preorder(trace);
    g_autofree Span *spans = g_new0(Span, (gsize)trace->node_count);
    g_autofree bool *is_taken = g_new0(bool, (gsize)trace->node_count);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_autoptr(AbstractTree) built = abstract_tree_new(trace->tokens->source);
    Builder builder = {trace, translation->values, order, spans, is_taken, used, built, 0};
    measure_spans(&builder);
    bool is_complete = false;
    if (!add_trees(&builder, &is_complete, error))
        return false;
    abstract_tree_close(built);
    *tree = is_complete ? g_steal_pointer(&built) : NULL;
    return true;
}
