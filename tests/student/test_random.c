/* Random programs against their translations, compiled by the C compiler. */
#include "programs.h"
#include "random_programs.h"
#include "support/commands.h"
#include "support/files.h"

#include <string.h>

/* A form feed follows the output of each program. */
static GStrv outputs_in_c(GString *c, int count)
{
    g_string_append(c, "int main(void) {\n");
    for (int i = 0; i < count; i++)
        g_string_append_printf(c, "run%d(); putchar('\\f');\n", i);
    g_string_append(c, "}\n");
    const char *binary = scratch_file("programs");
    run_program("cc", "-std=gnu11", "-w", "-fwrapv", "-o", binary,
                scratch_write("programs.c", c->str));
    return g_strsplit(output_of(binary), "\f", -1);
}

/* Single steps do without the fused operations. */
static void assert_same_in_strides(const Vm *finished, int64_t stride)
{
    g_autoptr(Vm) vm = vm_again(finished);
    for (int64_t goal = stride; vm_is_running(vm); goal += stride) {
        vm_advance(vm, stride);
        VmFrame frame = vm_frame(vm, vm->depth);
        g_assert_cmpint(vm->steps, ==, MIN(goal, finished->steps));
        g_assert_cmpint(frame.end - frame.first_operand, >=, 0);
        g_assert_cmpint(frame.end - frame.first_operand, <=, frame.routine->operand_count);
    }
    g_assert_true(g_string_equal(vm->streams.output, finished->streams.output));
}

static void programs_print_what_c_prints(void)
{
    int count = g_test_slow() ? 400 : 25;
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    g_autoptr(GString) c = g_string_new(C_PRELUDE);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < count; i++)
        g_ptr_array_add(texts, random_program(random, i, c));
    g_auto(GStrv) expected = outputs_in_c(c, count);
    size_t printed = 0;
    for (int i = 0; i < count; i++) {
        g_autoptr(Program) program = test_program_new(texts->pdata[i], NULL, 0);
        g_autofree char *outcome = program_outcome(program);
        if (!g_str_equal(outcome, expected[i]))
            g_printerr("%s", (const char *)texts->pdata[i]);
        g_assert_cmpstr(outcome, ==, expected[i]);
        assert_same_in_strides(program->vm, 1);
        assert_same_in_strides(program->vm, 7);
        printed += strlen(outcome);
    }
    g_test_message("%d programs printed %zu bytes", count, printed);
    g_assert_cmpuint(printed, >, (size_t)count * 100);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/student/random", programs_print_what_c_prints);
    return g_test_run();
}
