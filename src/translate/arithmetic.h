/* C's conversions and operators, as on a machine with 32-bit int and 64-bit long.
 *
 * What C leaves undefined is a fault, and so is an infinite result. Each function sets `*fault`
 * only if there is one. A result that cannot be known has no cause yet. */
#pragma once

#include "translate/translation.h"

typedef enum {
    OPERATOR_NONE,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_LESS,
    OPERATOR_GREATER,
    OPERATOR_AT_MOST,
    OPERATOR_AT_LEAST,
    OPERATOR_EQUAL,
    OPERATOR_UNEQUAL,
} Operator;

/* The type in which C computes with two numbers. */
Sort common_sort(Sort one, Sort other);

double number_as_real(Value number);

/* As an assignment converts. Terms, strings and the like pass through any type. */
Value convert(Value value, Sort type, FaultKind *fault);

/* The same, but integers wrap. */
Value cast(Value value, Sort type, FaultKind *fault);

/* Both operands are numbers. A comparison gives an int. */
Value operate(Operator operation, Value left, Value right, FaultKind *fault);

Value negate(Value number, FaultKind *fault);

/* A double or float that a calculation gave. */
Value checked_real(Sort sort, double real, FaultKind *fault);

/* The number that all of a token's text spells in decimal or hexadecimal, as a long or a double;
 * else SORT_NONE. */
Value read_number(const char *text, FaultKind *fault);
