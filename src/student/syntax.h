/* The `ast` stage: a program's abstract tree, and what each of its nodes means. */
#pragma once

#include "student/stage.h"
#include "student/types.h"

/* The comments list the children. */
typedef enum {
    SYNTAX_PROGRAM,   /* variables and functions */
    SYNTAX_FUNCTION,  /* parameters, then a block */
    SYNTAX_PARAMETER, /* none */
    SYNTAX_VARIABLE,  /* its first value, if it is given one */
    SYNTAX_BLOCK,     /* statements, among them variables, calls and blocks */
    SYNTAX_ASSIGN,    /* a name or an index, then the value */
    SYNTAX_IF,        /* the condition, a block, and perhaps a block or an `if` */
    SYNTAX_WHILE,     /* the condition and a block */
    SYNTAX_RETURN,    /* the result, if there is one */
    SYNTAX_READ,      /* a name or an index */
    SYNTAX_PRINT,     /* a value or a string */
    SYNTAX_CALL,      /* the arguments */
    SYNTAX_BINARY,    /* two operands */
    SYNTAX_UNARY,     /* one operand */
    SYNTAX_INDEX,     /* the array and the index */
    SYNTAX_NEW_ARRAY, /* the size */
    SYNTAX_LENGTH,    /* the array */
    SYNTAX_NAME,
    SYNTAX_CONSTANT,
    SYNTAX_STRING,
} SyntaxKind;

typedef enum {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_LESS,
    OPERATOR_LESS_OR_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_OR_EQUAL,
    OPERATOR_EQUAL,
    OPERATOR_UNEQUAL,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_NOT,
    OPERATOR_NEGATE,
} SyntaxOperator;

typedef struct {
    SyntaxKind kind;
    SyntaxOperator operation; /* of a binary or unary node */
    DataType type;            /* as written: of a definition, a new array or a constant */
    int32_t constant;         /* a constant's bits; a string's length in bytes */
    const char *text;         /* a name, or the bytes of a string; else NULL */
    Span token;               /* its name, keyword, operator or constant */
} SyntaxNode;

typedef struct {
    AbstractTree *tree; /* the shape, labels and spans; its root is node 0 */
    SyntaxNode *nodes;  /* numbered alike */
    GStringChunk *strings;
} Syntax;

/* From an accepted parse by STUDENT's grammar. Fails on a malformed constant. */
Syntax *syntax_new(const Trace *trace, ProgramFault *fault);
void syntax_free(Syntax *syntax);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Syntax, syntax_free)

static inline const AbstractNode *syntax_shape(const Syntax *syntax, AbstractId node)
{
    return &syntax->tree->nodes[node];
}

/* The last character of its source, such as a block's closing brace. */
static inline Span syntax_closing_sign(const Syntax *syntax, AbstractId node)
{
    Span span = syntax_shape(syntax, node)->span;
    return (Span){span.offset + span.length - 1, 1};
}

/* Takes time in proportion to `index`. */
AbstractId syntax_child(const Syntax *syntax, AbstractId node, int index);

/* Whether the node is the name or index that an assignment or `read` stores into. */
bool syntax_is_target(const Syntax *syntax, AbstractId node);

/* A walk in depth that comes to each node twice: before its children, and after them. */
typedef struct {
    AbstractId node;
    bool leaving;
} SyntaxWalk;

/* Goes on from a walk that began zeroed, on the way into the root. False once it has left it. */
bool syntax_walk_on(const Syntax *syntax, SyntaxWalk *walk);
