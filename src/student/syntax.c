#include "student/syntax.h"

#include "lexer/visible.h"
#include "student/sketch.h"

enum { STRING_BLOCK = 4096, LABEL_CHARACTERS = 24 };

static const struct {
    const char *name;
    const char *label; /* NULL for the token */
    bool has_text;
} KINDS[] = {
    [SYNTAX_PROGRAM] = {"Program", "program", false},
    [SYNTAX_FUNCTION] = {"Function", NULL, true},
    [SYNTAX_PARAMETER] = {"Parameter", NULL, true},
    [SYNTAX_VARIABLE] = {"Variable", NULL, true},
    [SYNTAX_BLOCK] = {"Block", "{ }", false},
    [SYNTAX_ASSIGN] = {"Assign", NULL, false},
    [SYNTAX_IF] = {"If", NULL, false},
    [SYNTAX_WHILE] = {"While", NULL, false},
    [SYNTAX_RETURN] = {"Return", NULL, false},
    [SYNTAX_READ] = {"Read", NULL, false},
    [SYNTAX_PRINT] = {"Print", NULL, false},
    [SYNTAX_CALL] = {"Call", NULL, true},
    [SYNTAX_BINARY] = {"Binary", NULL, true},
    [SYNTAX_UNARY] = {"Unary", NULL, true},
    [SYNTAX_INDEX] = {"Index", "[ ]", false},
    [SYNTAX_NEW_ARRAY] = {"NewArray", NULL, true},
    [SYNTAX_LENGTH] = {"Length", NULL, false},
    [SYNTAX_NAME] = {"Name", NULL, true},
    [SYNTAX_CONSTANT] = {"Constant", NULL, true},
    [SYNTAX_STRING] = {"String", NULL, true},
};

static bool is_definition(SyntaxKind kind)
{
    return kind == SYNTAX_FUNCTION || kind == SYNTAX_PARAMETER || kind == SYNTAX_VARIABLE;
}

static char *label_of(const SyntaxNode *node, const char *token)
{
    if (KINDS[node->kind].label)
        return g_strdup(KINDS[node->kind].label);
    if (node->kind == SYNTAX_NEW_ARRAY)
        return g_strdup_printf("new %s", type_name(node->type));
    g_autofree char *shown = visible_excerpt(token, node->token.length, LABEL_CHARACTERS);
    bool is_typed = is_definition(node->kind);
    bool is_called = node->kind == SYNTAX_FUNCTION || node->kind == SYNTAX_CALL;
    return g_strconcat(is_typed ? type_name(node->type) : "", is_typed ? " " : "", shown,
                       is_called ? "()" : "", NULL);
}

static bool read_number(Syntax *syntax, AbstractId id, const char *digits, ProgramFault *fault)
{
    SyntaxNode *node = &syntax->nodes[id];
    const SyntaxNode *parent = &syntax->nodes[syntax_shape(syntax, id)->parent];
    bool is_negated = parent->kind == SYNTAX_UNARY && parent->operation == OPERATOR_NEGATE;
    guint64 number = 0;
    if (digits[0] == '0' && digits[1])
        return fault_set(fault, NO_ABSTRACT, node->token,
                         "a number cannot start with 0, which in C and Java would make it octal");
    if (!g_ascii_string_to_unsigned(digits, 10, 0, (guint64)INT32_MAX + is_negated, &number, NULL))
        return fault_set(fault, NO_ABSTRACT, node->token,
                         "this number does not fit an int, which runs from %d to %d", INT32_MIN,
                         INT32_MAX);
    node->constant = (int32_t)(uint32_t)number;
    return true;
}

/* What stands between the quotes of a token, with its escapes resolved. */
static bool unquote(const char *token, Span span, GString *bytes, ProgramFault *fault)
{
    for (const char *at = token + 1; at < token + span.length - 1; at++) {
        if (*at != '\\') {
            g_string_append_c(bytes, *at);
            continue;
        }
        int meaning = escape_meaning(g_utf8_get_char(at + 1));
        Span escape = {span.offset + (uint32_t)(at - token),
                       (uint32_t)(g_utf8_next_char(at + 1) - at)};
        if (meaning < 0 || (meaning == 0 && at[2] >= '0' && at[2] <= '7'))
            return fault_set(fault, NO_ABSTRACT, escape,
                             "unknown escape; there are \\n \\t \\r \\0 \\a \\b \\f \\v \\\\ \\' "
                             "and \\\", and none by number");
        g_string_append_c(bytes, (char)meaning);
        at++;
    }
    return true;
}

static bool read_quoted(Syntax *syntax, SyntaxNode *node, const char *token, ProgramFault *fault)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    if (!unquote(token, node->token, bytes, fault))
        return false;
    if (node->kind == SYNTAX_STRING) {
        node->text = g_string_chunk_insert_len(syntax->strings, bytes->str, (gssize)bytes->len);
        node->constant = (int32_t)bytes->len;
        return true;
    }
    node->constant = (int32_t)g_utf8_get_char(bytes->str);
    return g_utf8_next_char(bytes->str) == bytes->str + bytes->len ||
           fault_set(fault, NO_ABSTRACT, node->token,
                     "a char holds exactly one character; text to print goes in double quotes");
}

static bool read_token(Syntax *syntax, AbstractId id, const char *token, ProgramFault *fault)
{
    SyntaxNode *node = &syntax->nodes[id];
    if (is_definition(node->kind) || node->kind == SYNTAX_NAME || node->kind == SYNTAX_CALL)
        node->text = syntax_shape(syntax, id)->text;
    else if (node->type == TYPE_INT)
        return read_number(syntax, id, token, fault);
    else if (node->type == TYPE_BOOL)
        node->constant = g_str_equal(token, "true");
    else if (node->type == TYPE_CHAR || node->type == TYPE_STRING)
        return read_quoted(syntax, node, token, fault);
    return true;
}

static bool add_node(Syntax *syntax, const SketchNode *sketch, AbstractId parent,
                     ProgramFault *fault)
{
    SyntaxKind kind = sketch->meaning.kind;
    g_autofree char *token = source_slice(syntax->tree->source, sketch->meaning.token);
    g_autofree char *label = label_of(&sketch->meaning, token);
    bool is_atom = kind == SYNTAX_NAME || kind == SYNTAX_CONSTANT || kind == SYNTAX_STRING;
    AbstractNode shape = {
        .label = label,
        .kind = KINDS[kind].name,
        .text = KINDS[kind].has_text ? token : NULL,
        .form = is_atom ? FORM_ATOM : FORM_CONSTRUCT,
        .span = sketch->span,
        .origin = sketch->origin,
        .tag = syntax->tree->count,
        .type = is_definition(kind) || sketch->meaning.type != TYPE_VOID
                    ? type_name(sketch->meaning.type)
                    : NULL,
    };
    AbstractId id = abstract_tree_add(syntax->tree, parent, shape);
    syntax->nodes[id] = sketch->meaning;
    return read_token(syntax, id, token, fault);
}

typedef struct {
    int sketch;
    AbstractId parent;
} Pending;

Syntax *syntax_new(const Trace *trace, ProgramFault *fault)
{
    g_autoptr(GArray) sketch = sketch_new(trace);
    g_autoptr(Syntax) syntax = g_new(Syntax, 1);
    *syntax = (Syntax){abstract_tree_new(trace->tokens->source), g_new(SyntaxNode, sketch->len),
                       g_string_chunk_new(STRING_BLOCK)};
    g_autofree Pending *stack = g_new(Pending, sketch->len);
    int depth = 0;
    stack[depth++] = (Pending){(int)sketch->len - 1, NO_ABSTRACT};
    while (depth > 0) {
        Pending pending = stack[--depth];
        const SketchNode *node = &g_array_index(sketch, SketchNode, pending.sketch);
        if (!add_node(syntax, node, pending.parent, fault))
            return NULL;
        if (node->next_sibling != NO_SKETCH)
            stack[depth++] = (Pending){node->next_sibling, pending.parent};
        if (node->first_child != NO_SKETCH)
            stack[depth++] = (Pending){node->first_child, syntax->tree->count - 1};
    }
    abstract_tree_close(syntax->tree);
    return g_steal_pointer(&syntax);
}

void syntax_free(Syntax *syntax)
{
    if (!syntax)
        return;
    abstract_tree_free(syntax->tree);
    g_string_chunk_free(syntax->strings);
    g_free(syntax->nodes);
    g_free(syntax);
}

AbstractId syntax_child(const Syntax *syntax, AbstractId node, int index)
{
    AbstractId child = node + 1;
    for (; index > 0; index--)
        child = syntax_shape(syntax, child)->end;
    return child;
}

bool syntax_is_target(const Syntax *syntax, AbstractId node)
{
    AbstractId parent = syntax_shape(syntax, node)->parent;
    if (parent == NO_ABSTRACT || node != parent + 1)
        return false;
    return syntax->nodes[parent].kind == SYNTAX_ASSIGN || syntax->nodes[parent].kind == SYNTAX_READ;
}

bool syntax_walk_on(const Syntax *syntax, SyntaxWalk *walk)
{
    const AbstractNode *node = syntax_shape(syntax, walk->node);
    if (!walk->leaving)
        *walk = (SyntaxWalk){walk->node + (node->child_count > 0), node->child_count == 0};
    else if (node->parent == NO_ABSTRACT)
        return false;
    else if (node->end < syntax_shape(syntax, node->parent)->end)
        *walk = (SyntaxWalk){node->end, false};
    else
        walk->node = node->parent;
    return true;
}
