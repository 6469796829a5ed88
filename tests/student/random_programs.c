#include "random_programs.h"

#include "student/types.h"

enum { FUNCTIONS = 4, MOST_PARAMETERS = 3, NAMES = 7, CALL_BUDGET = 60 };

const char C_PRELUDE[] = "#include <stdio.h>\n#include <stdlib.h>\n"
                         "typedef struct { int length; int *at; } Array;\n"
                         "static int fuel;\n"
                         "static Array make(int n) { return (Array){n, calloc(n, sizeof(int))}; }\n"
                         "static int wrap(int i, int n) { return (i % n + n) % n; }\n"
                         "static void letter(int c) { putchar(c ? c : '@'); }\n"
                         "static int nonzero(int n) { return n ? n : 7; }\n";

static const char PRELUDE[] = "int fuel;\n"
                              "int wrap(int i, int n) { return (i % n + n) % n; }\n"
                              "int nonzero(int n) { if (n == 0) { return 7; } return n; }\n";

/* Names are few, so that they hide each other; in C each has a number of its own. */
typedef struct {
    int name;
    int unique;
    DataType type;
} Variable;

typedef struct {
    DataType result;
    int count;
    DataType parameters[MOST_PARAMETERS];
} Signature;

typedef struct {
    GRand *random;
    int number;
    GString *student, *c;
    GArray *variables;
    guint scope; /* where the innermost begins among them */
    int uniques;
    Signature functions[FUNCTIONS];
    bool may_call;
    DataType result;
} Writer;

static int pick(Writer *writer, int count)
{
    return g_rand_int_range(writer->random, 0, count);
}

static void put(Writer *writer, const char *student, const char *c)
{
    g_string_append(writer->student, student);
    g_string_append(writer->c, c ? c : student);
}

static DataType any_scalar(Writer *writer)
{
    return pick(writer, 2) ? TYPE_INT : (DataType)(TYPE_INT + pick(writer, 3));
}

static DataType any_type(Writer *writer)
{
    return pick(writer, 4) ? any_scalar(writer) : type_array_of(any_scalar(writer));
}

static void put_type(Writer *writer, DataType type)
{
    put(writer, type_name(type),
        type == TYPE_VOID     ? "void"
        : type_is_array(type) ? "Array"
                              : "int");
    put(writer, " ", NULL);
}

static void put_name(Writer *writer, Variable variable)
{
    g_string_append_printf(writer->student, "v%d", variable.name);
    g_string_append_printf(writer->c, "v%d_%d", writer->number, variable.unique);
}

static void put_function(Writer *writer, int index)
{
    g_string_append_printf(writer->student, "f%d(", index);
    g_string_append_printf(writer->c, "f%d_%d(", writer->number, index);
}

/* The innermost of that name from `lowest` on, or NULL. */
static const Variable *look_up(const Writer *writer, int name, guint lowest)
{
    for (guint i = writer->variables->len; i > lowest; i--) {
        if (g_array_index(writer->variables, Variable, i - 1).name == name)
            return &g_array_index(writer->variables, Variable, i - 1);
    }
    return NULL;
}

static const Variable *any_variable(Writer *writer, DataType type)
{
    for (int i = 0, first = pick(writer, NAMES); i < NAMES; i++) {
        const Variable *variable = look_up(writer, (first + i) % NAMES, 0);
        if (variable && variable->type == type)
            return variable;
    }
    return NULL;
}

static void expression(Writer *writer, DataType type, int depth, int least_precedence);

static void constant(Writer *writer, DataType type)
{
    static const char *const NUMBERS[] = {"0", "1", "2", "3", "10", "97", "46341", "2147483647"};
    static const char *const LETTERS[] = {"'a'", "'Z'", "' '", "'\\n'", "'\\''", "'\\\\'", "'\"'"};
    if (type == TYPE_INT && pick(writer, 12) == 0)
        put(writer, "-2147483648", "(-2147483647 - 1)");
    else if (type == TYPE_INT)
        put(writer, NUMBERS[pick(writer, G_N_ELEMENTS(NUMBERS))], NULL);
    else if (type == TYPE_CHAR)
        put(writer, LETTERS[pick(writer, G_N_ELEMENTS(LETTERS))], NULL);
    else if (pick(writer, 2))
        put(writer, "true", "1");
    else
        put(writer, "false", "0");
}

/* In C the operands go into temporaries, one after the other. */
static int begin_temporary(Writer *writer, DataType type)
{
    g_string_append_printf(writer->c, "%s t%d = ", type_is_array(type) ? "Array" : "int",
                           ++writer->uniques);
    return writer->uniques;
}

static void call(Writer *writer, int index, int depth)
{
    const Signature *function = &writer->functions[index];
    int temporaries[MOST_PARAMETERS];
    g_string_append_printf(writer->student, "f%d(", index);
    put(writer, "", "({ ");
    for (int i = 0; i < function->count; i++) {
        put(writer, i > 0 ? ", " : "", "");
        temporaries[i] = begin_temporary(writer, function->parameters[i]);
        expression(writer, function->parameters[i], depth - 1, 0);
        put(writer, "", "; ");
    }
    g_string_append_printf(writer->c, "f%d_%d(", writer->number, index);
    for (int i = 0; i < function->count; i++)
        g_string_append_printf(writer->c, "%st%d", i > 0 ? ", " : "", temporaries[i]);
    put(writer, ")", "); })");
}

/* Leaves a pointer to the element in C, whose name it returns the number of. */
static int element(Writer *writer, Variable array, int depth)
{
    put(writer, "", "({ ");
    int whole = begin_temporary(writer, array.type);
    put_name(writer, array);
    put(writer, "[wrap(", "; ");
    int index = begin_temporary(writer, TYPE_INT);
    expression(writer, TYPE_INT, depth - 1, 0);
    /* No array is shorter than 3. */
    put(writer, ", 3)]", "; ");
    g_string_append_printf(writer->c, "int *p%d = &t%d.at[wrap(t%d, 3)]; ", index, whole, index);
    return index;
}

/* Parentheses are left out wherever precedence allows. */
static void binary(Writer *writer, DataType type, int depth, int least_precedence)
{
    static const struct {
        const char *student, *c;
        int precedence;
    } SIGNS[] = {{" + ", "+", 5},   {" - ", "-", 5},   {" * ", "*", 6},   {" / ", "/", 6},
                 {" % ", "%", 6},   {" < ", "<", 4},   {" <= ", "<=", 4}, {" > ", ">", 4},
                 {" >= ", ">=", 4}, {" == ", "==", 3}, {" != ", "!=", 3}, {" and ", "&&", 2},
                 {" or ", "||", 1}};
    int sign = type == TYPE_INT ? pick(writer, 5) : 5 + pick(writer, 8);
    int precedence = SIGNS[sign].precedence;
    DataType operands = precedence >= 5   ? TYPE_INT
                        : precedence == 4 ? (pick(writer, 4) ? TYPE_INT : TYPE_CHAR)
                        : precedence == 3 ? any_scalar(writer)
                                          : TYPE_BOOL;
    bool divides = sign == 3 || sign == 4;
    put(writer, precedence < least_precedence ? "(" : "", "({ ");
    int left = begin_temporary(writer, operands);
    expression(writer, operands, depth - 1, precedence);
    g_string_append(writer->student, SIGNS[sign].student);
    g_string_append_printf(writer->c, "; (int)((long long)t%d %s ", left, SIGNS[sign].c);
    put(writer, divides ? "nonzero(" : "", NULL);
    expression(writer, operands, depth - 1, divides ? 0 : precedence + 1);
    put(writer, divides ? ")" : "", NULL);
    put(writer, precedence < least_precedence ? ")" : "", "); })");
}

static void new_array(Writer *writer, DataType type)
{
    int length = 3 + pick(writer, 4);
    g_string_append_printf(writer->student, "%s[%d]", type_name(type_element_of(type)), length);
    g_string_append_printf(writer->c, "make(%d)", length);
}

static void expression(Writer *writer, DataType type, int depth, int least_precedence)
{
    int choice = depth > 0 ? pick(writer, 10) : 0;
    int function = pick(writer, FUNCTIONS);
    const Variable *variable = any_variable(writer, type);
    const Variable *array = type_is_scalar(type) ? any_variable(writer, type_array_of(type)) : NULL;
    if (choice >= 7 && writer->may_call && writer->functions[function].result == type) {
        call(writer, function, depth);
    } else if (choice == 1 && array) {
        g_string_append_printf(writer->c, "*p%d; })", element(writer, *array, depth));
    } else if (choice == 2 && (type == TYPE_INT || type == TYPE_BOOL)) {
        put(writer, type == TYPE_INT ? "- " : "not ", type == TYPE_INT ? "- " : "!");
        expression(writer, type, depth - 1, 7);
    } else if (choice == 3 && type == TYPE_INT) {
        put(writer, "length(", "(");
        expression(writer, type_array_of(any_scalar(writer)), depth - 1, 0);
        put(writer, ")", ").length");
    } else if (choice > 3 && (type == TYPE_INT || type == TYPE_BOOL)) {
        binary(writer, type, depth, least_precedence);
    } else if (variable && pick(writer, 4)) {
        put_name(writer, *variable);
    } else if (type_is_array(type)) {
        new_array(writer, type);
    } else {
        constant(writer, type);
    }
}

/* False if the name that came up is taken in this scope. */
static bool fresh_variable(Writer *writer, DataType type, Variable *variable)
{
    *variable = (Variable){pick(writer, NAMES), ++writer->uniques, type};
    return !look_up(writer, variable->name, writer->scope);
}

static void initialise(Writer *writer, Variable variable)
{
    if (type_is_array(variable.type) || variable.type == TYPE_CHAR || pick(writer, 4)) {
        put(writer, " = ", NULL);
        expression(writer, variable.type, 3, 0);
    } else {
        put(writer, "", " = 0");
    }
    put(writer, ";\n", NULL);
    g_array_append_val(writer->variables, variable);
}

static void print(Writer *writer)
{
    DataType type = any_scalar(writer);
    put(writer, "print(",
        type == TYPE_INT    ? "printf(\"%d\", "
        : type == TYPE_CHAR ? "letter("
                            : "printf(");
    expression(writer, type, 3, 0);
    put(writer, ");", type == TYPE_BOOL ? " ? \"true\" : \"false\");" : ");");
    put(writer, " print(\"\\t\");\n", " printf(\"\\t\");\n");
}

static void block(Writer *writer, int depth);

static void conditional(Writer *writer, int depth)
{
    put(writer, "if (", NULL);
    expression(writer, TYPE_BOOL, 3, 0);
    put(writer, ") ", NULL);
    block(writer, depth - 1);
    int rest = pick(writer, 4);
    put(writer, rest < 2 ? "else " : "", NULL);
    if (rest < 2)
        (rest ? block : conditional)(writer, depth - 1);
}

static void loop(Writer *writer, int depth)
{
    int counter = ++writer->uniques;
    g_autofree char *head = g_strdup_printf("int i%d = 0;\nwhile (i%d < 4", counter, counter);
    g_autofree char *step = g_strdup_printf(") { i%d = i%d + 1;\n", counter, counter);
    put(writer, head, NULL);
    if (pick(writer, 3) == 0) {
        put(writer, " and ", " && ");
        expression(writer, TYPE_BOOL, 2, 3);
    }
    put(writer, step, NULL);
    block(writer, depth - 1);
    put(writer, "}\n", NULL);
}

static void give_result(Writer *writer, int depth)
{
    put(writer, "return ", NULL);
    if (writer->result != TYPE_VOID)
        expression(writer, writer->result, depth, 0);
    put(writer, ";\n", NULL);
}

static void statement(Writer *writer, int depth)
{
    int choice = pick(writer, depth > 0 ? 20 : 14);
    Variable variable;
    const Variable *target = any_variable(writer, any_type(writer));
    if (choice < 4 && fresh_variable(writer, any_type(writer), &variable)) {
        put_type(writer, variable.type);
        put_name(writer, variable);
        initialise(writer, variable);
    } else if (choice < 7 && target && type_is_array(target->type)) {
        g_string_append_printf(writer->c, "*p%d", element(writer, *target, 2));
        put(writer, " = ", NULL);
        expression(writer, type_element_of(target->type), 3, 0);
        put(writer, ";\n", "; });\n");
    } else if (choice < 9 && target) {
        put_name(writer, *target);
        put(writer, " = ", NULL);
        expression(writer, target->type, 3, 0);
        put(writer, ";\n", NULL);
    } else if (choice < 11) {
        call(writer, pick(writer, FUNCTIONS), 2);
        put(writer, ";\n", NULL);
    } else if (choice < 14) {
        print(writer);
    } else {
        (choice < 17 ? conditional : choice < 19 ? loop : block)(writer, depth - (choice == 19));
    }
}

static void block(Writer *writer, int depth)
{
    guint outer = writer->scope;
    writer->scope = writer->variables->len;
    put(writer, "{\n", NULL);
    for (int count = pick(writer, 4); count > 0; count--)
        statement(writer, depth);
    if (pick(writer, 10) == 0)
        give_result(writer, 2);
    put(writer, "}\n", NULL);
    g_array_set_size(writer->variables, writer->scope);
    writer->scope = outer;
}

/* Any function may call any other, until the fuel for calls is spent. */
static void define_function(Writer *writer, int index)
{
    const Signature *function = &writer->functions[index];
    writer->scope = writer->variables->len;
    writer->result = function->result;
    put_type(writer, function->result);
    put_function(writer, index);
    for (int i = 0; i < function->count; i++) {
        Variable parameter;
        while (!fresh_variable(writer, function->parameters[i], &parameter)) {
        }
        put(writer, i > 0 ? ", " : "", NULL);
        put_type(writer, parameter.type);
        put_name(writer, parameter);
        g_array_append_val(writer->variables, parameter);
    }
    put(writer, ") {\nfuel = fuel - 1;\nif (fuel < 0) { ", NULL);
    give_result(writer, 0);
    put(writer, "}\n", NULL);
    for (int count = 1 + pick(writer, 5); count > 0; count--)
        statement(writer, 2);
    give_result(writer, 3);
    put(writer, "}\n", NULL);
    g_array_set_size(writer->variables, writer->scope);
}

static void declare_function(Writer *writer, int index)
{
    Signature *function = &writer->functions[index];
    *function = (Signature){
        pick(writer, 5) ? any_type(writer) : TYPE_VOID, pick(writer, MOST_PARAMETERS + 1), {0}};
    gsize length = writer->student->len;
    put_type(writer, function->result);
    put_function(writer, index);
    for (int i = 0; i < function->count; i++) {
        function->parameters[i] = any_type(writer);
        put(writer, i > 0 ? ", " : "", NULL);
        put_type(writer, function->parameters[i]);
    }
    put(writer, "", ");\n");
    g_string_truncate(writer->student, length);
}

/* In C they get their first values in a function. */
static void define_globals(Writer *writer)
{
    g_autoptr(GString) setting = g_string_new(NULL);
    GString *c = writer->c;
    for (int i = 0; i < NAMES; i++) {
        Variable global;
        if (!fresh_variable(writer, any_type(writer), &global))
            continue;
        put_type(writer, global.type);
        put_name(writer, global);
        put(writer, "", ";\n");
        writer->c = setting;
        g_string_append_printf(setting, "v%d_%d", writer->number, global.unique);
        initialise(writer, global);
        writer->c = c;
    }
    g_string_append_printf(c, "void set%d(void) {\n%s}\n", writer->number, setting->str);
}

char *random_program(GRand *random, int number, GString *c)
{
    g_autoptr(GArray) variables = g_array_new(FALSE, FALSE, sizeof(Variable));
    Writer writer = {random, number, g_string_new(PRELUDE), c, variables, .may_call = false};
    define_globals(&writer);
    writer.may_call = true;
    for (int i = 0; i < FUNCTIONS; i++)
        declare_function(&writer, i);
    for (int i = 0; i < FUNCTIONS; i++)
        define_function(&writer, i);

    g_string_append_printf(writer.student, "void main() {\nfuel = %d;\n", CALL_BUDGET);
    g_string_append_printf(c, "void run%d(void) {\nset%d();\nfuel = %d;\n", number, number,
                           CALL_BUDGET);
    writer.scope = variables->len;
    writer.result = TYPE_VOID;
    for (int i = 0; i < 10; i++) {
        statement(&writer, 2);
        print(&writer);
    }
    put(&writer, "}\n", NULL);
    return g_string_free(writer.student, FALSE);
}
