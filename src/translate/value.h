/* What an action computes. A Value is small and immutable; what it points to lives in a Store. */
#pragma once

#include "base/source.h"

/* The sort of a value, and also a declared type. The numeric ones are in the order of C's ranks. */
typedef enum {
    SORT_NONE,    /* nothing was computed; as a type, any value goes as it is */
    SORT_UNKNOWN, /* it cannot be evaluated; as a type, one whose arithmetic is not known */
    SORT_BOOL,
    SORT_CHAR,
    SORT_UNSIGNED_CHAR,
    SORT_SHORT,
    SORT_UNSIGNED_SHORT,
    SORT_INT,
    SORT_UNSIGNED,
    SORT_LONG,
    SORT_UNSIGNED_LONG,
    SORT_FLOAT,
    SORT_DOUBLE,
    SORT_STRING,
    SORT_NAME,   /* a constant known only by its name, such as PLUS */
    SORT_TOKEN,  /* whatever the lexer makes of a token, known only by the token's text */
    SORT_NULL,   /* as a type, a pointer */
    SORT_TERM,   /* the result of a call that is not evaluated */
    SORT_RECORD, /* a struct, or a node's attributes: a term with no name */
} Sort;

typedef struct Store Store;
typedef struct Term Term;

typedef struct {
    Sort sort;
    union {
        int64_t integer;
        double real;
        const char *text; /* of a string, a name or a token */
        const Term *term; /* of a term or a record */
        Span cause;       /* of an unknown: the code in the grammar at fault; may be empty */
    };
} Value;

typedef struct {
    const char *label; /* of a field, as in $$->left = $1; NULL for an argument of the call */
    Value value;
} Argument;

/* Terms share their parts and may be as deep as the input is long. */
struct Term {
    const char *name; /* "mknode", or "Add" for new Add(…) */
    int count;
    int32_t node; /* of the parse tree, whose action made it */
    Argument arguments[];
};

static inline bool sort_is_integer(Sort sort)
{
    return sort >= SORT_BOOL && sort <= SORT_UNSIGNED_LONG;
}

static inline bool sort_is_real(Sort sort)
{
    return sort == SORT_FLOAT || sort == SORT_DOUBLE;
}

static inline bool sort_is_number(Sort sort)
{
    return sort_is_integer(sort) || sort_is_real(sort);
}

static inline bool value_is_known(Value value)
{
    return value.sort > SORT_UNKNOWN;
}

static inline Value value_unknown(Span cause)
{
    return (Value){SORT_UNKNOWN, .cause = cause};
}

static inline Value value_integer(Sort sort, int64_t integer)
{
    return (Value){sort, .integer = integer};
}

static inline Value value_real(double real)
{
    return (Value){SORT_DOUBLE, .real = real};
}

static inline Value value_string(const char *text)
{
    return (Value){SORT_STRING, .text = text};
}

/* Whether they are the same number, or point to the same text or term. */
static inline bool value_is_same(Value one, Value other)
{
    return one.sort == other.sort && (!value_is_known(one) || one.integer == other.integer);
}

/* A record's field; SORT_NONE if there is none. Labels are compared as pointers. */
Value value_field(Value record, const char *label);

/* The only field of a record that has one; any other value as it is. */
Value value_unwrap(Value value);

/* On one line, as C would write it: 7, 2.5, "text", mknode('+', 1, 2), or ? for an unknown. What
 * passes about `most_bytes` is left out with an ellipsis. */
void value_append(GString *text, Value value, gsize most_bytes);

/* The same, for the caller to free. */
char *value_text(Value value, gsize most_bytes);
