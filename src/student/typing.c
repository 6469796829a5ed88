/* The rules for types, and for where control can go. */
#include "student/checker.h"

#include <stdarg.h>

static const AbstractNode *shape_of(const Checker *checker, AbstractId node)
{
    return syntax_shape(checker->syntax, node);
}

static DataType type_of(const Checker *checker, AbstractId node)
{
    return checker->table->types[node];
}

static bool give(Checker *checker, AbstractId node, DataType type)
{
    checker->table->types[node] = type;
    checker_record(checker, CHECKED_TYPE, node, checker->table->named[node], type);
    return true;
}

static bool mismatch(const Checker *checker, AbstractId node, const char *role, const char *wanted)
{
    return fault_set(checker->fault, node, shape_of(checker, node)->span, "%s must be %s, not %s",
                     role, wanted, type_name(type_of(checker, node)));
}

static bool require(const Checker *checker, AbstractId node, DataType wanted, const char *role)
{
    return type_of(checker, node) == wanted || mismatch(checker, node, role, type_name(wanted));
}

/* The same as an event of its own, with a role that is worded only if it is needed. */
G_GNUC_PRINTF(4, 5)
static bool fit(Checker *checker, AbstractId node, DataType wanted, const char *format, ...)
{
    if (type_of(checker, node) == wanted) {
        checker_record(checker, CHECKED_FIT, node, NO_DECLARATION, wanted);
        return true;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *role = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return require(checker, node, wanted, role);
}

static bool type_binary(Checker *checker, AbstractId id)
{
    SyntaxOperator operation = checker->syntax->nodes[id].operation;
    DataType left = type_of(checker, id + 1);
    DataType right = type_of(checker, shape_of(checker, id + 1)->end);
    bool is_allowed = left == TYPE_BOOL;
    const char *needs = "two bools";
    if (operation <= OPERATOR_REMAINDER) {
        is_allowed = left == TYPE_INT;
        needs = "two ints";
    } else if (operation <= OPERATOR_GREATER_OR_EQUAL) {
        is_allowed = left == TYPE_INT || left == TYPE_CHAR;
        needs = "two ints or two chars";
    } else if (operation <= OPERATOR_UNEQUAL) {
        is_allowed = type_is_scalar(left);
        needs = "two ints, two chars or two bools";
    }
    if (!is_allowed || left != right)
        return fault_set(checker->fault, id, checker->syntax->nodes[id].token,
                         "'%s' needs %s, not %s and %s", shape_of(checker, id)->text, needs,
                         type_name(left), type_name(right));
    return give(checker, id, operation <= OPERATOR_REMAINDER ? TYPE_INT : TYPE_BOOL);
}

static bool type_call(Checker *checker, AbstractId id)
{
    const Declaration *function = symbol_table_named(checker->table, id);
    const AbstractNode *call = shape_of(checker, id);
    if (call->child_count != function->parameter_count)
        return fault_set(checker->fault, id, call->span, "'%s' takes %d argument%s, not %d",
                         function->name, function->parameter_count,
                         function->parameter_count == 1 ? "" : "s", call->child_count);
    const SyntaxNode *parameter = &checker->syntax->nodes[function->node + 1];
    for (AbstractId argument = id + 1; argument < call->end; parameter++) {
        if (!fit(checker, argument, parameter->type, "the argument '%s' of '%s'", parameter->text,
                 function->name))
            return false;
        argument = shape_of(checker, argument)->end;
    }
    if (function->type == TYPE_VOID && checker->syntax->nodes[call->parent].kind != SYNTAX_BLOCK)
        return fault_set(checker->fault, id, call->span, "'%s' is void, so it has no value to use",
                         function->name);
    return give(checker, id, function->type);
}

static bool type_index(Checker *checker, AbstractId id)
{
    DataType array = type_of(checker, id + 1);
    if (!type_is_array(array))
        return mismatch(checker, id + 1, "what is indexed", "an array");
    return require(checker, shape_of(checker, id + 1)->end, TYPE_INT, "an index") &&
           give(checker, id, type_element_of(array));
}

static bool check_assignment(Checker *checker, AbstractId id)
{
    AbstractId target = id + 1;
    bool is_element = checker->syntax->nodes[target].kind == SYNTAX_INDEX;
    return fit(checker, shape_of(checker, target)->end, type_of(checker, target), "%s of '%s'",
               is_element ? "an element" : "the value",
               checker->syntax->nodes[target + is_element].text);
}

static bool check_return(Checker *checker, AbstractId id)
{
    const Declaration *function = symbol_table_at(checker->table, checker->function);
    const AbstractNode *statement = shape_of(checker, id);
    if (function->type == TYPE_VOID)
        return statement->child_count == 0 ||
               fault_set(checker->fault, id + 1, shape_of(checker, id + 1)->span,
                         "'%s' is void, so it cannot return a value", function->name);
    if (statement->child_count == 0)
        return fault_set(checker->fault, id, statement->span, "'%s' must return a value of type %s",
                         function->name, type_name(function->type));
    return fit(checker, id + 1, function->type, "the result of '%s'", function->name);
}

static bool check_function(const Checker *checker, AbstractId id)
{
    const Declaration *function = symbol_table_named(checker->table, id);
    AbstractId body = id + 1 + function->parameter_count;
    /* As in C, main may end without a result, which nothing would use. */
    if (function->type == TYPE_VOID || !checker->table->completes[body] ||
        g_str_equal(function->name, "main"))
        return true;
    return fault_set(checker->fault, id, syntax_closing_sign(checker->syntax, body),
                     "'%s' can reach its end without returning a value of type %s", function->name,
                     type_name(function->type));
}

/* Java's rule, without its constant expressions: only `while (true)` is known never to end. */
static bool can_complete(const Checker *checker, AbstractId id)
{
    const SyntaxNode *nodes = checker->syntax->nodes;
    const bool *completes = checker->table->completes;
    const AbstractNode *shape = shape_of(checker, id);
    switch (nodes[id].kind) {
    case SYNTAX_RETURN:
        return false;
    case SYNTAX_WHILE:
        return nodes[id + 1].kind != SYNTAX_CONSTANT || !nodes[id + 1].constant;
    case SYNTAX_IF:
        return shape->child_count == 2 || completes[syntax_child(checker->syntax, id, 1)] ||
               completes[syntax_child(checker->syntax, id, 2)];
    case SYNTAX_BLOCK:
        for (AbstractId child = id + 1; child < shape->end; child = shape_of(checker, child)->end) {
            if (!completes[child])
                return false;
        }
        return true;
    default:
        return true;
    }
}

static bool type_node(Checker *checker, AbstractId id)
{
    const SyntaxNode *node = &checker->syntax->nodes[id];
    switch (node->kind) {
    case SYNTAX_CONSTANT:
    case SYNTAX_STRING:
        return give(checker, id, node->type);
    case SYNTAX_NAME:
        return give(checker, id, symbol_table_named(checker->table, id)->type);
    case SYNTAX_BINARY:
        return type_binary(checker, id);
    case SYNTAX_UNARY:
        return (node->operation == OPERATOR_NOT
                    ? require(checker, id + 1, TYPE_BOOL, "the operand of 'not'")
                    : require(checker, id + 1, TYPE_INT, "the operand of '-'")) &&
               give(checker, id, type_of(checker, id + 1));
    case SYNTAX_CALL:
        return type_call(checker, id);
    case SYNTAX_INDEX:
        return type_index(checker, id);
    case SYNTAX_NEW_ARRAY:
        return require(checker, id + 1, TYPE_INT, "the size of an array") &&
               give(checker, id, node->type);
    case SYNTAX_LENGTH:
        return type_is_array(type_of(checker, id + 1))
                   ? give(checker, id, TYPE_INT)
                   : mismatch(checker, id + 1, "the argument of 'length'", "an array");
    case SYNTAX_VARIABLE:
        return shape_of(checker, id)->child_count == 0 ||
               fit(checker, id + 1, node->type, "the value of '%s'", node->text);
    case SYNTAX_ASSIGN:
        return check_assignment(checker, id);
    case SYNTAX_RETURN:
        return check_return(checker, id);
    case SYNTAX_READ:
    case SYNTAX_PRINT:
        return !type_is_array(type_of(checker, id + 1)) ||
               mismatch(checker, id + 1,
                        node->kind == SYNTAX_READ ? "what is read" : "what is printed",
                        "int, bool or char");
    case SYNTAX_FUNCTION:
        return check_function(checker, id);
    default:
        return true;
    }
}

bool checker_type(Checker *checker, AbstractId node)
{
    checker->table->completes[node] = can_complete(checker, node);
    if (!type_node(checker, node))
        return false;
    /* A condition is checked before the block that follows it, so errors come in order. */
    AbstractId parent = shape_of(checker, node)->parent;
    if (node == 0 || node != parent + 1)
        return true;
    SyntaxKind above = checker->syntax->nodes[parent].kind;
    return (above != SYNTAX_IF && above != SYNTAX_WHILE) ||
           fit(checker, node, TYPE_BOOL, "the condition of '%s'", shape_of(checker, parent)->label);
}
