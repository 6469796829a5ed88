/* The parse tree is walked from left to right. Its tokens pile up as pieces, and on the way out of
 * a nonterminal that means something, its pieces are replaced by one node. Any other nonterminal,
 * such as those that stand for EBNF's brackets, leaves its pieces to the one above. */
#include "student/sketch.h"

typedef struct {
    const char *terminal; /* its name; empty for a piece that is a node */
    int node;             /* or NO_SKETCH */
    NodeId origin;
    Span span;
} Piece;

typedef Piece (*Reduce)(GArray *sketch, const Piece *pieces, int count);

static bool is(const Piece *piece, const char *terminal)
{
    return g_str_equal(piece->terminal, terminal);
}

static SketchNode *node_of(GArray *sketch, Piece piece)
{
    return &g_array_index(sketch, SketchNode, piece.node);
}

/* A node whose children are the nodes among the pieces, and which `key` stands for. */
static Piece join(GArray *sketch, SyntaxKind kind, const Piece *key, const Piece *pieces, int count)
{
    SketchNode node = {
        {.kind = kind, .token = key->span}, key->span, key->origin, NO_SKETCH, NO_SKETCH};
    for (int i = count - 1; i >= 0; i--) {
        node.span = span_union(node.span, pieces[i].span);
        if (pieces[i].node == NO_SKETCH)
            continue;
        node_of(sketch, pieces[i])->next_sibling = node.first_child;
        node.first_child = pieces[i].node;
    }
    g_array_append_val(sketch, node);
    return (Piece){"", (int)sketch->len - 1, node.origin, node.span};
}

static Piece with_type(GArray *sketch, Piece piece, DataType type)
{
    node_of(sketch, piece)->meaning.type = type;
    return piece;
}

static Piece with_operator(GArray *sketch, Piece piece, SyntaxOperator operation)
{
    node_of(sketch, piece)->meaning.operation = operation;
    return piece;
}

/* TYPE_VOID for any other piece too. */
static DataType named_type(const Piece *piece)
{
    for (DataType type = TYPE_INT; type <= TYPE_CHAR; type++) {
        if (is(piece, type_name(type)))
            return type;
    }
    return TYPE_VOID;
}

/* A type and a name, with nothing after them, with a first value, or with parameters and a body. */
static Piece reduce_definition(GArray *sketch, const Piece *pieces, int count)
{
    bool is_array = is(&pieces[1], "[");
    int name = is_array ? 3 : 1;
    SyntaxKind kind = name == count - 1            ? SYNTAX_PARAMETER
                      : is(&pieces[name + 1], "(") ? SYNTAX_FUNCTION
                                                   : SYNTAX_VARIABLE;
    DataType type = named_type(pieces);
    return with_type(sketch, join(sketch, kind, &pieces[name], pieces, count),
                     is_array ? type_array_of(type) : type);
}

/* A name or a call, and perhaps an index. */
static Piece reduce_reference(GArray *sketch, const Piece *pieces, int count)
{
    int length = is(&pieces[count - 1], "]") ? count - 3 : count;
    Piece head = join(sketch, length == 1 ? SYNTAX_NAME : SYNTAX_CALL, pieces, pieces, length);
    if (length == count)
        return head;
    Piece parts[] = {head, pieces[length + 1], pieces[length + 2]};
    return join(sketch, SYNTAX_INDEX, &pieces[length], parts, G_N_ELEMENTS(parts));
}

static Piece reduce_block(GArray *sketch, const Piece *pieces, int count)
{
    return join(sketch, SYNTAX_BLOCK, pieces, pieces, count);
}

static Piece reduce_conditional(GArray *sketch, const Piece *pieces, int count)
{
    return join(sketch, SYNTAX_IF, pieces, pieces, count);
}

static Piece reduce_statement(GArray *sketch, const Piece *pieces, int count)
{
    if (count == 1)
        return pieces[0];
    if (named_type(pieces) != TYPE_VOID)
        return reduce_definition(sketch, pieces, count);
    if (is(pieces, "read")) {
        Piece parts[] = {reduce_reference(sketch, pieces + 2, count - 4), pieces[count - 1]};
        return join(sketch, SYNTAX_READ, pieces, parts, G_N_ELEMENTS(parts));
    }
    if (!is(pieces, "id")) {
        SyntaxKind kind = is(pieces, "while")    ? SYNTAX_WHILE
                          : is(pieces, "return") ? SYNTAX_RETURN
                                                 : SYNTAX_PRINT;
        return join(sketch, kind, pieces, pieces, count);
    }
    if (is(&pieces[1], "("))
        return reduce_reference(sketch, pieces, count - 1);
    Piece parts[] = {reduce_reference(sketch, pieces, count - 3), pieces[count - 2],
                     pieces[count - 1]};
    return join(sketch, SYNTAX_ASSIGN, &pieces[count - 3], parts, G_N_ELEMENTS(parts));
}

/* Operands with operators between them, which group to the left. */
static Piece reduce_operations(GArray *sketch, const Piece *pieces, int count)
{
    static const char *const SIGNS[] = {
        "+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "and", "or"};
    Piece left = pieces[0];
    for (int i = 1; i < count; i += 2) {
        SyntaxOperator operation = OPERATOR_ADD;
        while (operation < OPERATOR_OR && !is(&pieces[i], SIGNS[operation]))
            operation++;
        Piece operands[] = {left, pieces[i + 1]};
        left =
            with_operator(sketch, join(sketch, SYNTAX_BINARY, &pieces[i], operands, 2), operation);
    }
    return left;
}

static Piece reduce_factor(GArray *sketch, const Piece *pieces, int count)
{
    if (is(pieces, "id"))
        return reduce_reference(sketch, pieces, count);
    if (count == 1) {
        DataType type = is(pieces, "number")      ? TYPE_INT
                        : is(pieces, "character") ? TYPE_CHAR
                                                  : TYPE_BOOL;
        return with_type(sketch, join(sketch, SYNTAX_CONSTANT, pieces, NULL, 0), type);
    }
    if (count == 2)
        return with_operator(sketch, join(sketch, SYNTAX_UNARY, pieces, pieces, count),
                             is(pieces, "not") ? OPERATOR_NOT : OPERATOR_NEGATE);
    if (is(pieces, "("))
        return (Piece){"", pieces[1].node, NO_NODE, span_union(pieces[0].span, pieces[2].span)};
    if (is(pieces, "length"))
        return join(sketch, SYNTAX_LENGTH, pieces, pieces, count);
    return with_type(sketch, join(sketch, SYNTAX_NEW_ARRAY, pieces, pieces, count),
                     type_array_of(named_type(pieces)));
}

static Piece reduce_printed(GArray *sketch, const Piece *pieces, int count)
{
    if (!is(pieces, "string"))
        return pieces[0];
    return with_type(sketch, join(sketch, SYNTAX_STRING, pieces, pieces, count), TYPE_STRING);
}

/* By symbol. */
static Reduce *find_reducers(const Grammar *grammar)
{
    static const struct {
        const char *nonterminal;
        Reduce reduce;
    } REDUCERS[] = {
        {"definition", reduce_definition},
        {"parameter", reduce_definition},
        {"block", reduce_block},
        {"statement", reduce_statement},
        {"conditional", reduce_conditional},
        {"printed", reduce_printed},
        {"expr", reduce_operations},
        {"conjunction", reduce_operations},
        {"equality", reduce_operations},
        {"relation", reduce_operations},
        {"sum", reduce_operations},
        {"term", reduce_operations},
        {"factor", reduce_factor},
    };
    Reduce *reducers = g_new0(Reduce, (gsize)grammar->symbol_count);
    for (size_t i = 0; i < G_N_ELEMENTS(REDUCERS); i++)
        reducers[grammar_find_symbol(grammar, REDUCERS[i].nonterminal)] = REDUCERS[i].reduce;
    return reducers;
}

typedef struct {
    NodeId node;
    int next_child;
    guint first_piece;
} Visit;

GArray *sketch_new(const Trace *trace)
{
    GArray *sketch = g_array_new(FALSE, FALSE, sizeof(SketchNode));
    g_autofree Reduce *reducers = find_reducers(trace->grammar);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(Visit));
    g_array_append_vals(path, &(Visit){trace->root, 0, 0}, 1);
    while (path->len > 0) {
        Visit *visit = &g_array_index(path, Visit, path->len - 1);
        const Node *node = &trace->nodes[visit->node];
        if (visit->next_child < node->child_count) {
            Visit child = {trace_children(trace, visit->node)[visit->next_child++], 0, pieces->len};
            g_array_append_val(path, child);
            continue;
        }
        if (node->token != NO_TOKEN) {
            Piece token = {trace->grammar->symbols[node->symbol].name, NO_SKETCH, visit->node,
                           trace->tokens->items[node->token].span};
            g_array_append_val(pieces, token);
        } else if (reducers[node->symbol]) {
            Piece *first = &g_array_index(pieces, Piece, visit->first_piece);
            *first = reducers[node->symbol](sketch, first, (int)(pieces->len - visit->first_piece));
            g_array_set_size(pieces, visit->first_piece + 1);
        }
        g_array_set_size(path, path->len - 1);
    }
    Piece root = {.origin = trace->root};
    join(sketch, SYNTAX_PROGRAM, &root, (const void *)pieces->data, (int)pieces->len);
    return sketch;
}
