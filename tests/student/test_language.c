#include "programs.h"
#include "support/files.h"

#include <string.h>

/* An expected error may be only the start of the message. */
static void assert_outcome(const char *text, const char *input, const char *expected)
{
    g_autoptr(Program) program = test_program_new(text, input, 0);
    g_autofree char *outcome = program_outcome(program);
    if (strchr(expected, '|') && g_str_has_prefix(outcome, expected))
        return;
    g_assert_cmpstr(outcome, ==, expected);
}

/* The statements are on line 2. */
static void assert_main(const char *statements, const char *input, const char *expected)
{
    g_autofree char *text = g_strdup_printf("void main() {\n%s\n}", statements);
    assert_outcome(text, input, expected);
}

#define ASSERT_EACH(assertion, cases)                                                              \
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)                                               \
    assertion((cases)[i][0], NULL, (cases)[i][1])

static void examples(void)
{
    assert_outcome(project_text("tests/cases/squares.student"), "4\n", "sum: 14\n");
    assert_outcome(project_text("tests/cases/squares.student"), "3", "odd sum: 5\n");
    assert_outcome(project_text("examples/factorial.student"), "12", "479001600\n");
    assert_outcome(project_text("examples/factorial.student"), "13", "1932053504\n");
    assert_outcome(project_text("examples/fibonacci.student"), "35", "9227465\n");
    assert_outcome(project_text("examples/knapsack.student"), "5 3  2 3  3 4  4 6", "7\n");
    assert_outcome(project_text("examples/knapsack.student"), "50 3 10 60 20 100 30 120", "220\n");
}

static void values(void)
{
    const char *cases[][2] = {
        {"print(2 + 3 * 4 - 10 / 3 - 1);", "10"},
        {"print(-7 / 2); print(-7 % 2); print(7 % -2);", "-3-11"},
        {"print(2147483647 + 1);", "-2147483648"},
        {"int m = -2147483648; print(m / -1); print(m % -1); print(-m);",
         "-21474836480-2147483648"},
        {"print(1 < 2 == true or false and false);", "true"},
        {"print(false and 1 / 0 == 0); print(true or 1 / 0 == 0);", "falsetrue"},
        {"print('é'); print('a' < 'b'); print(\"\\t\\\"\\\\ // ж\");", "étrue\t\"\\ // ж"},
        {"int i; bool b; int[] a; print(i); print(b); print(length(a));", "0false0"},
        {"int i; while (i < 2) { int n; n = n + 1; print(n); i = i + 1; }", "11"},
        {"int x = 1; { int x = x + 1; print(x); } print(x);", "21"},
        {"int[] a = int[2]; int[] b = a; b[1] = 5; print(a[1]); print(a[0]);", "50"},
        {"bool[] b = bool[1]; print(b[0]); print(length(char[0]));", "false0"},
        {"if (false) { print(1); } else if (true) { print(2); } else { print(3); }", "2"},
        {"/* a\n * b */ int größe = 1; int iffy = 2; print(größe + iffy); // c", "3"},
        {"int number = 1; int id = 2; int string = 3; print(number + id + string);", "6"},
    };
    ASSERT_EACH(assert_main, cases);
}

static void definitions(void)
{
    const char *cases[][2] = {
        {"void main() { print(even(10)); print(g); }"
         "bool even(int n) { return n == 0 or odd(n - 1); }"
         "bool odd(int n) { return n != 0 and even(n - 1); } int g = 3;",
         "true3"},
        {"int a = f(); int b = 5; int f() { print(b); return 1; } void main() { print(a + b); }",
         "06"},
        {"int n; int next() { n = n + 1; return n; } void f(int a, int b) { print(a - b); }"
         "void main() { f(next(), next()); int[] a = int[9]; a[next()] = next(); print(a[3]); }",
         "-14"},
        {"int[] f() { return int[3]; } void main() { f(); print(f()[2]); }", "0"},
        {"int f() { while (true) { return 1; } } int main() { print(f()); }", "1"},
        {"int f(bool b) { if (b) { return 1; } else { return 2; } } void main() { print(f(false)); "
         "}",
         "2"},
    };
    ASSERT_EACH(assert_outcome, cases);
}

static void reading(void)
{
    const char *all =
        "int n; char c; bool b; read(n); read(c); read(b); print(n); print(c); print(b);";
    assert_main(all, "\xEF\xBB\xBF -2147483648\r\n ж\ttrue\r\n", "-2147483648жtrue");
    assert_main(all, "+007*false", "7*false");
    assert_main("int[] a = int[2]; read(a[1]); print(a[1]);", "8", "8");
    assert_main(all, " \n", "|2:24: the input has ended, where an int was to be read");
    assert_main(all, "2147483648", "|2:24: the input has '2147483648', where an int");
    assert_main(all, "3.5", "|2:24: the input has '3.5', where an int");
    assert_main(all, "- 1", "|2:24: the input has '-', where an int");
    assert_main(all, "1 \xFF", "|2:33: the input has '�', where a character");
    assert_main(all, "1 x trueish", "|2:42: the input has 'trueish', where true or false");
}

static void errors_in_text(void)
{
    const char *cases[][2] = {
        {"print(1 @ 2);", "|2:9: no token starts with '@'"},
        {"print(1.5);", "|2:8: STUDENT has no fractions"},
        {"print(true && true);", "|2:12: STUDENT writes 'and'"},
        {"int i; i++;", "|2:9: STUDENT has only '='"},
        {"for (int i = 0;;) {}", "|2:10: STUDENT has no 'for'"},
        {"int a[3];", "|2:6: STUDENT defines an array as"},
        {"break;", "|2:6: STUDENT has no 'break'"},
        {"print(\"abc);", "|2:7: this string has no closing quote"},
        {"print(1); /* abc", "|2:11: this comment is never closed"},
        {"print(1 /* abc", "|2:9: this comment is never closed"},
        {"print(1)", "|3:1: syntax error: unexpected '}'; expected ';'"},
        {"if (true) print(1);", "|2:11: syntax error: unexpected 'print'; expected '{'"},
        {"print(2147483648);", "|2:7: this number does not fit"},
        {"print(1 -2147483648);", "|2:10: this number does not fit"},
        {"print(010);", "|2:7: a number cannot start with 0"},
        {"print('ab');", "|2:7: a char holds exactly one"},
        {"print('');", "|2:7: a char holds exactly one"},
        {"print(\"a\\qb\");", "|2:9: unknown escape"},
        {"print(\"\\033\");", "|2:8: unknown escape"},
    };
    ASSERT_EACH(assert_main, cases);
}

static void errors_in_types(void)
{
    const char *cases[][2] = {
        {"int x = true;", "|2:9: the value of 'x' must be int, not bool"},
        {"char c; c = 65;", "|2:13: the value of 'c' must be char, not int"},
        {"int[] a = bool[1];", "|2:11: the value of 'a' must be int[], not bool[]"},
        {"int[] a; a[0] = 'x';", "|2:17: an element of 'a' must be int, not char"},
        {"print(1 + true);", "|2:9: '+' needs two ints, not int and bool"},
        {"print('a' + 'b');", "|2:11: '+' needs two ints"},
        {"print(true < false);", "|2:12: '<' needs two ints or two chars"},
        {"print(int[1] == int[1]);", "|2:14: '==' needs two ints, two chars or two bools"},
        {"print(1 and 1);", "|2:9: 'and' needs two bools"},
        {"print(not 1);", "|2:11: the operand of 'not' must be bool"},
        {"print(-true);", "|2:8: the operand of '-' must be int"},
        {"if (1) { x = 1; }", "|2:5: the condition of 'if' must be bool, not int"},
        {"while ('a') { }", "|2:8: the condition of 'while' must be bool"},
        {"int n; n[0] = 1;", "|2:8: what is indexed must be an array, not int"},
        {"int[] a; print(a[true]);", "|2:18: an index must be int"},
        {"print(length(1));", "|2:14: the argument of 'length' must be an array"},
        {"print(length(int['a']));", "|2:18: the size of an array must be int"},
        {"print(int[1]);", "|2:7: what is printed must be int, bool or char"},
        {"int[] a; read(a);", "|2:15: what is read must be"},
        {"print(main());", "|2:7: 'main' is void, so it has no value"},
        {"main(1);", "|2:1: 'main' takes 0 arguments, not 1"},
        {"return 1;", "|2:8: 'main' is void, so it cannot return a value"},
    };
    ASSERT_EACH(assert_main, cases);
}

static void errors_in_names(void)
{
    const char *cases[][2] = {
        {"", "|1:1: the program has no function 'main'"},
        {"int main;", "|1:5: 'main' must be a function without parameters"},
        {"void main(int n) { }", "|1:6: 'main' must be a function without parameters"},
        {"void main() { int count; cuont = 1; }",
         "|1:26: 'cuont' is not declared; did you mean 'count'?"},
        {"void main() { { int n; } n = 1; }", "|1:26: 'n' is not in scope here"},
        {"void main() { int n = n; }", "|1:23: 'n' is not declared"},
        {"void f(int n) { int n; }", "|1:21: 'n' is already declared in this scope, on line 1"},
        {"int f; void f() { }", "|1:13: 'f' is already declared"},
        {"int a = b; int b;", "|1:9: 'b' is used before its definition"},
        {"int a = a;", "|1:9: 'a' is used before its definition"},
        {"void main() { main = 1; }", "|1:15: 'main' is a function (line 1), not a variable"},
        {"void main() { int f; f(); }", "|1:22: 'f' is a variable (line 1), not a function"},
        {"void f(int n) { f(true); }", "|1:19: the argument 'n' of 'f' must be int, not bool"},
        {"int f() { return; }", "|1:11: 'f' must return a value of type int"},
        {"int f() { return 'a'; }", "|1:18: the result of 'f' must be int, not char"},
        {"int f() { if (true) { return 1; } }", "|1:35: 'f' can reach its end"},
        {"int f(bool b) { while (b) { return 1; } }", "|1:41: 'f' can reach its end"},
    };
    ASSERT_EACH(assert_outcome, cases);
}

static void errors_in_runs(void)
{
    const char *cases[][2] = {
        {"print(1); print(2 / 0);", "1|2:17: division by zero"},
        {"int z; print(2 % z);", "|2:14: division by zero"},
        {"int[] a = int[3]; a[3] = 1;", "|2:19: index 3 is out of bounds for an array of length 3"},
        {"int[] a = int[3]; print(a[-1]);", "|2:25: index -1 is out of bounds"},
        {"int[] a; print(a[0]);", "|2:16: index 0 is out of bounds: no array was ever assigned"},
        {"int[] a = int[-1];", "|2:11: the size of an array cannot be negative"},
        {"int[] a = int[2147483647];", "|2:11: out of memory"},
        {"main();", "|2:1: stack overflow: there is no room to call 'main', with 1000000 calls"},
    };
    ASSERT_EACH(assert_main, cases);
}

static void the_step_limit_is_exact(void)
{
    for (int limit = 1000; limit < 1012; limit++) {
        g_autoptr(Program) program =
            test_program_new("void main() { int i; while (i >= 0) { i = i + 1; } }", NULL, limit);
        g_assert_cmpint(program->vm->steps, ==, limit);
        assert_contains(program->vm->fault.message, "still running");
    }
    g_autoptr(Program) fitting = test_program_new("void main() { }", NULL, 3);
    g_assert_true(fitting->vm->has_halted);
    g_autoptr(Program) clearing =
        test_program_new("void main() { while (true) { int[] a = int[16000]; } }", NULL, 100000);
    g_assert_cmpint(clearing->vm->steps, <, 1000);
}

static void endless_output_is_stopped(void)
{
    g_autofree char *line = g_strnfill(1024, 'x');
    g_autofree char *text =
        g_strconcat("void main() { while (true) { print(\"", line, "\"); } }", NULL);
    g_autoptr(Program) program = test_program_new(text, NULL, 0);
    g_assert_cmpstr(program->vm->fault.message, ==, "the output is past the limit of 16 MiB");
    g_assert_cmpuint(program->vm->streams.output->len, ==, 16 << 20);
}

/* Arrays are held by a global, a local, a caller's frame and an operand while garbage goes. */
static void only_unreachable_arrays_are_collected(void)
{
    g_autoptr(Program) program = test_program_new(
        "int[] global = marked(1);"
        "int[] marked(int n) { int[] a = int[1]; a[0] = n; return a; }"
        "int churn() { int i; while (i < 20000) { int[] a = int[100]; a[0] = -1; i = i + 1; }"
        "  return 0; }"
        "void main() { int[] local = marked(2); print(marked(3)[churn()]); print(local[0]);"
        "  print(global[0]); }",
        NULL, 0);
    g_autofree char *outcome = program_outcome(program);
    g_assert_cmpstr(outcome, ==, "321");
    g_assert_cmpint(program->vm->heap.bytes, <, 1000000);
    assert_main("int i; while (i < 3) { int[] a = int[100000000]; i = i + 1; } print(i);", NULL,
                "3");
    assert_main("int[] a = int[100000000]; int[] b = int[100000000];", NULL,
                "|2:37: out of memory");
}

static void assert_nested(const char *before, const char *open, const char *middle,
                          const char *close, const char *after, const char *expected)
{
    const int depth = 10000;
    g_autoptr(GString) text = g_string_new(before);
    for (int i = 0; i < 2 * depth; i++)
        g_string_append(g_string_append(text, i == depth ? middle : ""), i < depth ? open : close);
    assert_main(g_string_append(text, after)->str, NULL, expected);
}

static void depth_is_no_obstacle(void)
{
    assert_nested("print(", "1 + (", "1", ")", ");", "10001");
    assert_nested("print(", "-", "1", " + 1", ");", "10001");
    assert_nested("int n;", "{ int n = n + 1;", "print(n);", "}", "", "10000");
    assert_nested("", "if (false) { } else ", "{ print(1); }", "", "", "1");
    assert_outcome("int f(int n) { if (n == 0) { return 0; } return 1 + f(n - 1); }"
                   "void main() { print(f(500000)); }",
                   NULL, "500000");
}

static void stages_stop_where_asked(void)
{
    g_autoptr(Source) source = source_new("test", "void main() { print(nothing); }");
    g_autoptr(Compilation) parsed =
        compilation_new(source, (CompileOptions){STAGE_AST, false}, NULL);
    g_assert_null(parsed->fault.message);
    g_assert_cmpint(parsed->syntax->tree->count, ==, 5);
    g_assert_null(parsed->symbols);
    g_autofree char *conflicts = analysis_conflicts_text(parsed->analysis);
    g_assert_cmpstr(conflicts, ==, "no conflicts");
    g_autoptr(Compilation) checked =
        compilation_new(source, (CompileOptions){STAGE_CODE, true}, NULL);
    g_assert_cmpint(checked->reached, ==, STAGE_SYMBOLS);
    const GArray *events = checked->symbols->events;
    g_assert_cmpint(g_array_index(events, CheckEvent, events->len - 1).kind, ==, CHECKED_ERROR);
    g_assert_null(checked->code);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/student/examples", examples);
    g_test_add_func("/student/values", values);
    g_test_add_func("/student/definitions", definitions);
    g_test_add_func("/student/reading", reading);
    g_test_add_func("/student/errors/text", errors_in_text);
    g_test_add_func("/student/errors/types", errors_in_types);
    g_test_add_func("/student/errors/names", errors_in_names);
    g_test_add_func("/student/errors/runs", errors_in_runs);
    g_test_add_func("/student/output-limit", endless_output_is_stopped);
    g_test_add_func("/student/step-limit", the_step_limit_is_exact);
    g_test_add_func("/student/collection", only_unreachable_arrays_are_collected);
    g_test_add_func("/student/depth", depth_is_no_obstacle);
    g_test_add_func("/student/stages", stages_stop_where_asked);
    return g_test_run();
}
