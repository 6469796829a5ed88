#include "translate/arithmetic.h"

#include <errno.h>
#include <math.h>

static const struct {
    int bits;
    bool is_signed;
} INTEGERS[] = {
    [SORT_CHAR] = {8, true},   [SORT_UNSIGNED_CHAR] = {8, false},
    [SORT_SHORT] = {16, true}, [SORT_UNSIGNED_SHORT] = {16, false},
    [SORT_INT] = {32, true},   [SORT_UNSIGNED] = {32, false},
    [SORT_LONG] = {64, true},  [SORT_UNSIGNED_LONG] = {64, false},
};

static const Value UNKNOWN = {.sort = SORT_UNKNOWN};

static Value fail_with(FaultKind kind, FaultKind *fault)
{
    *fault = kind;
    return UNKNOWN;
}

Sort common_sort(Sort one, Sort other)
{
    return MAX(MAX(one, other), SORT_INT);
}

double number_as_real(Value number)
{
    if (sort_is_real(number.sort))
        return number.real;
    return number.sort == SORT_UNSIGNED_LONG ? (double)(uint64_t)number.integer
                                             : (double)number.integer;
}

static Value wrapped(Sort sort, uint64_t bits)
{
    int spare = 64 - INTEGERS[sort].bits;
    bits <<= spare;
    return value_integer(sort, INTEGERS[sort].is_signed ? (int64_t)bits >> spare
                                                        : (int64_t)(bits >> spare));
}

Value checked_real(Sort sort, double real, FaultKind *fault)
{
    real = sort == SORT_FLOAT ? (float)real : real;
    if (!isfinite(real))
        return fail_with(isnan(real) ? FAULT_DOMAIN : FAULT_OVERFLOW, fault);
    return (Value){sort, .real = real};
}

static Value truncated(double real, Sort type, FaultKind *fault)
{
    bool is_signed = INTEGERS[type].is_signed;
    double bound = ldexp(1, INTEGERS[type].bits - is_signed);
    real = trunc(real);
    if (real >= bound || real < (is_signed ? -bound : 0))
        return fail_with(FAULT_OVERFLOW, fault);
    return value_integer(type, is_signed ? (int64_t)real : (int64_t)(uint64_t)real);
}

Value cast(Value value, Sort type, FaultKind *fault)
{
    if (value.sort == SORT_TOKEN && type == SORT_STRING)
        return value_string(value.text);
    if (value.sort == type || type == SORT_NONE || !sort_is_number(value.sort))
        return value;
    if (!sort_is_number(type)) {
        bool is_null = type != SORT_UNKNOWN && sort_is_integer(value.sort) && value.integer == 0;
        return is_null ? (Value){.sort = SORT_NULL} : UNKNOWN;
    }
    if (type == SORT_BOOL)
        return value_integer(type, number_as_real(value) != 0);
    if (sort_is_real(type))
        return checked_real(type, number_as_real(value), fault);
    return sort_is_real(value.sort) ? truncated(value.real, type, fault)
                                    : wrapped(type, (uint64_t)value.integer);
}

Value convert(Value value, Sort type, FaultKind *fault)
{
    Value result = cast(value, type, fault);
    bool may_lose =
        sort_is_integer(value.sort) && sort_is_integer(type) && INTEGERS[type].is_signed;
    return may_lose && result.integer != value.integer ? fail_with(FAULT_OVERFLOW, fault) : result;
}

/* `order` is negative, 0 or positive. */
static Value compare(Operator operation, int order)
{
    bool holds = operation == OPERATOR_LESS       ? order < 0
                 : operation == OPERATOR_GREATER  ? order > 0
                 : operation == OPERATOR_AT_MOST  ? order <= 0
                 : operation == OPERATOR_AT_LEAST ? order >= 0
                                                  : (order == 0) == (operation == OPERATOR_EQUAL);
    return value_integer(SORT_INT, holds);
}

static Value operate_on_reals(Operator operation, Sort sort, double left, double right,
                              FaultKind *fault)
{
    if (operation >= OPERATOR_LESS)
        return compare(operation, (left > right) - (left < right));
    if (operation > OPERATOR_REMAINDER)
        return UNKNOWN;
    if (operation >= OPERATOR_DIVIDE && right == 0)
        return fail_with(FAULT_DIVISION_BY_ZERO, fault);
    double result = operation == OPERATOR_ADD        ? left + right
                    : operation == OPERATOR_SUBTRACT ? left - right
                    : operation == OPERATOR_MULTIPLY ? left * right
                    : operation == OPERATOR_DIVIDE   ? left / right
                                                     : fmod(left, right);
    return checked_real(sort, result, fault);
}

static Value operate_on_bits(Operator operation, Sort sort, uint64_t left, uint64_t right)
{
    switch (operation) {
    case OPERATOR_ADD:
        return wrapped(sort, left + right);
    case OPERATOR_SUBTRACT:
        return wrapped(sort, left - right);
    case OPERATOR_MULTIPLY:
        return wrapped(sort, left * right);
    case OPERATOR_DIVIDE:
        return wrapped(sort, left / right);
    case OPERATOR_REMAINDER:
        return wrapped(sort, left % right);
    case OPERATOR_BIT_AND:
        return wrapped(sort, left & right);
    case OPERATOR_BIT_OR:
        return wrapped(sort, left | right);
    case OPERATOR_BIT_XOR:
        return wrapped(sort, left ^ right);
    default:
        return compare(operation, (left > right) - (left < right));
    }
}

static Value operate_on_signed(Operator operation, Sort sort, int64_t left, int64_t right,
                               FaultKind *fault)
{
    if (operation >= OPERATOR_LESS)
        return compare(operation, (left > right) - (left < right));
    int64_t result = 0;
    bool overflows = false;
    if (operation == OPERATOR_ADD)
        overflows = __builtin_add_overflow(left, right, &result);
    else if (operation == OPERATOR_SUBTRACT)
        overflows = __builtin_sub_overflow(left, right, &result);
    else if (operation == OPERATOR_MULTIPLY)
        overflows = __builtin_mul_overflow(left, right, &result);
    else if (operation > OPERATOR_REMAINDER)
        return operate_on_bits(operation, sort, (uint64_t)left, (uint64_t)right);
    else if (right == -1 && left == (sort == SORT_INT ? INT32_MIN : INT64_MIN))
        overflows = true;
    else
        result = operation == OPERATOR_DIVIDE ? left / right : left % right;
    if (overflows || (sort == SORT_INT && result != (int32_t)result))
        return fail_with(FAULT_OVERFLOW, fault);
    return value_integer(sort, result);
}

static Value shift(Operator operation, Value left, Value count, FaultKind *fault)
{
    Sort sort = common_sort(left.sort, SORT_INT);
    if (count.integer < 0 || count.integer >= INTEGERS[sort].bits)
        return fail_with(FAULT_OVERFLOW, fault);
    if (operation == OPERATOR_SHIFT_RIGHT)
        return INTEGERS[sort].is_signed ? value_integer(sort, left.integer >> count.integer)
                                        : wrapped(sort, (uint64_t)left.integer >> count.integer);
    Value result = wrapped(sort, (uint64_t)left.integer << count.integer);
    if (INTEGERS[sort].is_signed && result.integer >> count.integer != left.integer)
        return fail_with(FAULT_OVERFLOW, fault);
    return result;
}

Value operate(Operator operation, Value left, Value right, FaultKind *fault)
{
    Sort sort = common_sort(left.sort, right.sort);
    if (sort_is_real(sort))
        return operate_on_reals(operation, sort, cast(left, sort, fault).real,
                                cast(right, sort, fault).real, fault);
    if (operation == OPERATOR_SHIFT_LEFT || operation == OPERATOR_SHIFT_RIGHT)
        return shift(operation, left, right, fault);
    if ((operation == OPERATOR_DIVIDE || operation == OPERATOR_REMAINDER) && right.integer == 0)
        return fail_with(FAULT_DIVISION_BY_ZERO, fault);
    if (INTEGERS[sort].is_signed)
        return operate_on_signed(operation, sort, left.integer, right.integer, fault);
    return operate_on_bits(operation, sort, (uint64_t)cast(left, sort, fault).integer,
                           (uint64_t)cast(right, sort, fault).integer);
}

Value negate(Value number, FaultKind *fault)
{
    if (sort_is_real(number.sort))
        return (Value){number.sort, .real = -number.real};
    return operate(OPERATOR_SUBTRACT, value_integer(SORT_INT, 0), number, fault);
}

Value read_number(const char *text, FaultKind *fault)
{
    const char *digits = text + (*text == '-' || *text == '+');
    if (!g_ascii_isdigit(digits[*digits == '.']))
        return (Value){0};
    bool is_hexadecimal = digits[0] == '0' && g_ascii_tolower(digits[1]) == 'x';
    char *end = NULL;
    errno = 0;
    int64_t integer = g_ascii_strtoll(text, &end, is_hexadecimal ? 16 : 10);
    if (!*end && errno == 0)
        return value_integer(SORT_LONG, integer);
    double real = g_ascii_strtod(text, &end);
    return *end ? (Value){0} : checked_real(SORT_DOUBLE, real, fault);
}
