/* The functions that actions may call. Each gives SORT_NONE if its result is not known. */
#include "translate/run/machine.h"

#include "lexer/conventions.h"

#include <errno.h>
#include <math.h>

static bool are_numbers(const Code *call, const Value *arguments)
{
    return sort_is_number(arguments[0].sort) && sort_is_number(arguments[call->count - 1].sort);
}

static Value run_maths(Machine *machine, const Code *call, const Value *arguments)
{
    if (!are_numbers(call, arguments))
        return (Value){0};
    double first = number_as_real(arguments[0]);
    double last = number_as_real(arguments[call->count - 1]);
    double result =
        call->count == 1 ? call->builtin->of_one(first) : call->builtin->of_two(first, last);
    bool is_pole = isinf(result) && first == 0;
    if (is_pole || (isnan(result) && call->builtin->of_two == fmod))
        machine->fault = call->count == 2 ? FAULT_DIVISION_BY_ZERO : FAULT_DOMAIN;
    return machine->fault ? (Value){0} : checked_real(SORT_DOUBLE, result, &machine->fault);
}

/* Java's rounds halves up, and gives a long. */
static Value run_round(Machine *machine, const Code *call, const Value *arguments)
{
    if (!machine->program->is_java || !are_numbers(call, arguments))
        return run_maths(machine, call, arguments);
    return cast(value_real(floor(number_as_real(arguments[0]) + 0.5)), SORT_LONG, &machine->fault);
}

/* Of a real, C's abs() cuts off the fraction and C++'s does not. */
static Value run_abs(Machine *machine, const Code *call, const Value *arguments)
{
    Value number = arguments[0];
    bool is_overloaded = machine->program->is_java || machine->program->style == ACTIONS_TEXTBOOK;
    if (!are_numbers(call, arguments) ||
        (sort_is_real(number.sort) && !is_overloaded && number.real != trunc(number.real)))
        return (Value){0};
    return number_as_real(number) < 0
               ? negate(number, &machine->fault)
               : cast(number, common_sort(number.sort, SORT_INT), &machine->fault);
}

static Value run_extreme(Machine *machine, const Code *call, const Value *arguments)
{
    if (!are_numbers(call, arguments))
        return (Value){0};
    bool is_less = operate(OPERATOR_LESS, arguments[0], arguments[1], &machine->fault).integer;
    return cast(arguments[is_less == g_str_equal(call->name, "max")],
                common_sort(arguments[0].sort, arguments[1].sort), &machine->fault);
}

/* C's read as much as looks like a number; Java's need all of it to. */
static Value read_prefix(Machine *machine, const char *text, Sort type, int base)
{
    char *end = NULL;
    errno = 0;
    Value number = sort_is_real(type)
                       ? value_real(g_ascii_strtod(text, &end))
                       : value_integer(SORT_LONG, g_ascii_strtoll(text, &end, (guint)base));
    if (machine->program->is_java && (*end || end == text))
        return (Value){0};
    if (sort_is_real(type))
        return checked_real(type, number.real, &machine->fault);
    machine->fault = errno == ERANGE ? FAULT_OVERFLOW : machine->fault;
    return convert(number, type, &machine->fault);
}

static Value run_to_number(Machine *machine, const Code *call, const Value *arguments)
{
    Value base = call->count > 1 && sort_is_integer(call->type) ? arguments[call->count - 1]
                                                                : value_integer(SORT_INT, 10);
    if (sort_is_number(arguments[0].sort))
        return cast(arguments[0], call->type, &machine->fault);
    bool writes_end = call->count == 3 && verdict_of(arguments[1]) != TRUTH_FALSE &&
                      call->parts[1]->form != FORM_LOSS;
    if (arguments[0].sort != SORT_STRING || writes_end || !sort_is_integer(base.sort) ||
        base.integer < 0 || base.integer == 1 || base.integer > 36)
        return (Value){0};
    return read_prefix(machine, arguments[0].text, call->type, (int)base.integer);
}

/* With one conversion of a number, as lexers use it. */
static Value run_sscanf(Machine *machine, const Code *call, const Value *arguments)
{
    static const struct {
        const char *format;
        Sort type;
        int base;
    } FORMATS[] = {{"%d", SORT_INT, 10},     {"%i", SORT_INT, 0},     {"%x", SORT_UNSIGNED, 16},
                   {"%o", SORT_UNSIGNED, 8}, {"%ld", SORT_LONG, 10},  {"%lld", SORT_LONG, 10},
                   {"%f", SORT_FLOAT, 0},    {"%lf", SORT_DOUBLE, 0}, {"%lg", SORT_DOUBLE, 0}};
    Value number = {0};
    bool is_number = arguments[0].sort == SORT_STRING && arguments[1].sort == SORT_STRING &&
                     read_number(arguments[0].text, &(FaultKind){0}).sort != SORT_NONE;
    for (gsize i = 0; is_number && i < G_N_ELEMENTS(FORMATS); i++) {
        if (g_str_equal(arguments[1].text, FORMATS[i].format))
            number = read_prefix(machine, arguments[0].text, FORMATS[i].type, FORMATS[i].base);
    }
    write_argument(machine, call, arguments, number);
    return value_is_known(number) ? value_integer(SORT_INT, 1) : number;
}

/* A token that is passed as a string is one. */
static const char *string_in(const Machine *machine, Value value)
{
    if ((value.sort != SORT_STRING && value.sort != SORT_TOKEN) || store_is_full(machine->store))
        return NULL;
    return value.text;
}

static Value run_to_string(Machine *machine, const Code *call, const Value *arguments)
{
    if (g_str_equal(call->name, "to_string") && sort_is_real(arguments[0].sort))
        return run_format(machine, &(Code){.count = 2},
                          (Value[]){value_string("%f"), arguments[0]});
    g_autoptr(GString) text = g_string_new(NULL);
    Value value = cast(arguments[0], arguments[0].sort == SORT_TOKEN ? SORT_STRING : SORT_NONE,
                       &machine->fault);
    return append_as_text(machine, text, value) ? store_string(machine->store, text->str, text->len)
                                                : (Value){0};
}

static Value run_strndup(Machine *machine, G_GNUC_UNUSED const Code *call, const Value *arguments)
{
    const char *text = string_in(machine, arguments[0]);
    if (!text || !sort_is_integer(arguments[1].sort))
        return (Value){0};
    return store_string(machine->store, text, strnlen(text, (gsize)arguments[1].integer));
}

static Value run_length(Machine *machine, const Code *call, const Value *arguments)
{
    const char *text = arguments[0].sort == SORT_STRING ? string_in(machine, arguments[0]) : NULL;
    if (!text || (machine->program->is_java && !g_str_is_ascii(text)))
        return (Value){0};
    bool is_signed = machine->program->is_java || *call->name == '@';
    return value_integer(is_signed ? SORT_INT : SORT_UNSIGNED_LONG, (int64_t)strlen(text));
}

static Value run_compare(Machine *machine, const Code *call, const Value *arguments)
{
    if (arguments[0].sort != SORT_STRING || arguments[1].sort != SORT_STRING ||
        !string_in(machine, arguments[0]))
        return (Value){0};
    int order = strcmp(arguments[0].text, arguments[1].text);
    return value_integer(call->type,
                         call->type == SORT_BOOL ? order == 0 : (order > 0) - (order < 0));
}

void write_argument(Machine *machine, const Code *call, const Value *arguments, Value value)
{
    int index = call->builtin->written - 1;
    value = value_is_known(value) ? value : unknown_from(call, arguments + 1, call->count - 1);
    if (arguments[index].sort == SORT_STRING || arguments[index].sort == SORT_TERM)
        replace_shared(machine, arguments[index], value);
    write_target(machine, target_of(machine, call->parts[index]), value);
}

static Value run_strcpy(Machine *machine, const Code *call, const Value *arguments)
{
    const char *start = g_str_equal(call->name, "strcat") ? string_in(machine, arguments[0]) : "";
    const char *rest = string_in(machine, arguments[1]);
    g_autofree char *joined = start && rest ? g_strconcat(start, rest, NULL) : NULL;
    Value text = joined ? store_string(machine->store, joined, strlen(joined)) : (Value){0};
    write_argument(machine, call, arguments, text);
    return text;
}

static Value run_nothing(G_GNUC_UNUSED Machine *machine, G_GNUC_UNUSED const Code *call,
                         G_GNUC_UNUSED const Value *arguments)
{
    return (Value){0};
}

static Value run_identity(G_GNUC_UNUSED Machine *machine, G_GNUC_UNUSED const Code *call,
                          const Value *arguments)
{
    return arguments[0];
}

/* Functions such as memcpy(), which write something that is not followed. */
static Value run_overwrite(Machine *machine, const Code *call, const Value *arguments)
{
    write_argument(machine, call, arguments, (Value){0});
    return (Value){0};
}

/* clang-format off */
#define OF_ONE(function) {#function, run_maths, 1, 1, .type = SORT_DOUBLE, .of_one = (function)}
#define OF_TWO(function) {#function, run_maths, 2, 2, .type = SORT_DOUBLE, .of_two = (function)}
/* clang-format on */

static const Builtin LIBRARY[] = {
    OF_ONE(sqrt),
    OF_ONE(cbrt),
    OF_ONE(exp),
    OF_ONE(exp2),
    OF_ONE(log),
    OF_ONE(log2),
    OF_ONE(log10),
    OF_ONE(sin),
    OF_ONE(cos),
    OF_ONE(tan),
    OF_ONE(asin),
    OF_ONE(acos),
    OF_ONE(atan),
    OF_ONE(sinh),
    OF_ONE(cosh),
    OF_ONE(tanh),
    OF_ONE(floor),
    OF_ONE(ceil),
    OF_ONE(trunc),
    OF_ONE(fabs),
    OF_TWO(pow),
    OF_TWO(fmod),
    OF_TWO(atan2),
    OF_TWO(hypot),
    OF_TWO(fmin),
    OF_TWO(fmax),
    {"round", run_round, 1, 1, .of_one = round},
    {"abs labs llabs", run_abs, 1, .most = 1},
    {"min max", run_extreme, 2, .most = 2},

    {"atoi stoi int Integer Integer.parseInt Integer.valueOf .intValue", run_to_number, 1, 1,
     .type = SORT_INT},
    {"atol atoll stol stoll long Long Long.parseLong Long.valueOf .longValue", run_to_number, 1, 1,
     .type = SORT_LONG},
    {"strtol strtoll", run_to_number, 3, 3, .type = SORT_LONG},
    {"stof strtof float Float Float.parseFloat Float.valueOf .floatValue", run_to_number, 1, 2,
     .type = SORT_FLOAT},
    {"atof stod strtod double Double Double.parseDouble Double.valueOf .doubleValue", run_to_number,
     1, 2, .type = SORT_DOUBLE},
    {"sscanf", run_sscanf, 3, 3, .written = 3},

    {"strdup xstrdup string String to_string String.valueOf Integer.toString .toString @str",
     run_to_string, 1, .most = 1},
    {"strndup", run_strndup, 2, .most = 2},
    {"strlen .length @length @len", run_length, 1, .most = 1},
    {"strcmp .compare", run_compare, 2, 2, .type = SORT_INT},
    {".equals", run_compare, 2, 2, .type = SORT_BOOL},
    {"strcpy strcat", run_strcpy, 2, 2, .written = 1},
    {"sprintf asprintf", run_sprintf, 2, LIMIT_ARGUMENTS, .written = 1},
    {"snprintf", run_sprintf, 3, LIMIT_ARGUMENTS, .written = 1},
    {"String.format", run_format, 1, .most = LIMIT_ARGUMENTS},
    {"strncpy strncat memcpy memmove memset", run_overwrite, 3, 3, .written = 1},
    {"move .c_str .booleanValue .getText", run_identity, 1, .most = 1},

    {"printf System.out.printf System.out.format", run_printf, 1, LIMIT_ARGUMENTS, .prints = true},
    {"fprintf", run_fprintf, 2, LIMIT_ARGUMENTS, .prints = true},
    {"cout System.out.print @print @write", run_print, 0, LIMIT_ARGUMENTS, .prints = true},
    {"puts System.out.println @println @writeln @emit", run_print_line, 0, LIMIT_ARGUMENTS,
     .prints = true},
    {"putchar", run_putchar, 1, 1, .prints = true},
    {"free fflush assert cerr System.out.flush System.err.print System.err.println "
     "System.err.printf",
     run_nothing, 0, .most = LIMIT_ARGUMENTS},
};

const Builtin *builtin_named(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(LIBRARY); i++) {
        if (word_rank(LIBRARY[i].names, name) >= 0)
            return &LIBRARY[i];
    }
    return NULL;
}
