/* An action as a tree. Its depth is at most LIMIT_GRAMMAR_NESTING, which bounds every walk. */
#pragma once

#include "base/limits.h"
#include "parse/steering.h"
#include "translate/arithmetic.h"

/* After each, what its parts are. */
typedef enum {
    /* Places, which can be read and assigned to. */
    FORM_VARIABLE,
    FORM_OWN,     /* the value of the left side */
    FORM_STACKED, /* of the symbol `number` places after the rule's first; `name` is any tag */
    FORM_BOUND,   /* of the latest symbol with the label or name `name` */
    FORM_HEIR,    /* of the child at `number`, before it is visited */
    FORM_FIELD,   /* the whole, and perhaps a place to read instead while the field is not set */
    FORM_POINTED, /* a field behind a pointer, which others may hold too: the pointer */
    FORM_ELEMENT, /* the array or string, the index */

    FORM_CONSTANT,
    FORM_NEGATION,
    FORM_NOT,
    FORM_BINARY,
    FORM_AND,
    FORM_OR,
    FORM_CHOICE, /* condition, value, other value */
    FORM_COMMA,
    FORM_ASSIGNMENT, /* place, value; with an operator, it is compound */
    FORM_POSTFIX,    /* the same, but it gives the old value */
    FORM_CAST,
    FORM_LIBRARY, /* arguments; a method's object is the first */
    FORM_ROUTINE, /* likewise, of a function of the file that is evaluated */
    FORM_CALL,    /* likewise, of a function that is not */
    FORM_LOSS,    /* a place that is changed in some unknown way */
    FORM_OPAQUE,  /* code that was not understood: whatever it may do */

    FORM_STATEMENT, /* an expression */
    FORM_BLOCK,
    FORM_IF,     /* condition, statement, other statement */
    FORM_LOOP,   /* condition, body, step; `number` is 1 if the body comes first */
    FORM_SWITCH, /* value, block */
    FORM_CASE,   /* its value, but for the default */
    FORM_BREAK,
    FORM_CONTINUE,
    FORM_LEAVE,  /* a routine ends: any assignment to its result */
    FORM_STEER,  /* nothing but its steering */
    FORM_RETURN, /* the parser ends, content */
    FORM_REJECT, /* it ends, or recovers, on an error; any arguments of yyerror() */
} Form;

/* Which calls that are not evaluated may change a variable. */
typedef enum {
    EXPOSED_TO_NONE,
    EXPOSED_TO_FOREIGN, /* those of functions in other files */
    EXPOSED_TO_ALL,
    EXPOSED_TO_LEXER, /* it may change between any two actions */
} Exposure;

typedef struct Variable {
    const char *name;
    struct Variable *hides; /* the local of that name further out, or NULL */
    Sort type;              /* of an array, that of its elements */
    Exposure exposure;
    bool is_lasting;
    bool is_undeclared;
    bool is_array; /* or a map */
    bool is_map;
    bool is_buffer; /* an array of char, taken as one string */
    bool is_preset; /* other code may have set it before the first action */
    int64_t length; /* of an array; 0 if it is not known */

    /* Its state while actions run. */
    Value value;    /* of an array, that of the elements which were never set */
    int64_t calls;  /* how many that it is exposed to had been made when it was last looked at */
    int generation; /* elements from earlier ones are lost */
    bool is_listed; /* among the translation's variables */
} Variable;

typedef struct Machine Machine;
typedef struct Code Code;

/* A function of the library. */
typedef struct {
    const char *names; /* parted by spaces */
    Value (*run)(Machine *machine, const Code *call, const Value *arguments);
    int least, most; /* arguments */
    Sort type;       /* of its result; SORT_NONE if that depends on the arguments */
    bool prints;
    int written; /* the argument that it writes to, from 1; else 0 */
    double (*of_one)(double);
    double (*of_two)(double, double);
} Builtin;

/* A function of the file, compiled. */
typedef struct {
    const Code *body; /* NULL while it is being compiled, and if it is refused */
    bool is_refused;
    Variable result;                   /* of SORT_NONE if it has none */
    Variable *locals[LIMIT_ARGUMENTS]; /* the parameters first */
    int parameter_count, local_count;
} Routine;

struct Code {
    Form form;
    Sort type;
    Operator operation;
    int number;
    SymbolId symbol; /* whose value a place is, if that is known */
    Exposure reach;  /* of code that is not evaluated: variables exposed so far may be changed */
    bool is_method;
    bool prints;       /* code that is not evaluated, and may print */
    Steering steering; /* of yyerrok, YYERROR and their like */
    const char *name;
    Value value; /* of a constant, or of a field that is not set */
    Variable *variable;
    const Builtin *builtin;
    const Routine *routine;
    Span span;
    int depth;
    int count;
    Code *parts[];
};

static inline bool code_is_place(const Code *code)
{
    return code->form <= FORM_ELEMENT;
}

/* The function of C's, C++'s or Java's library, or NULL. A method's name starts with a dot, and a
 * name that only textbooks know with an at sign. */
const Builtin *builtin_named(const char *name);
