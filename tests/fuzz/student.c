/* The STUDENT compiler and its machine. The program reads its own text. */
#include "fuzz/fuzz.h"

#include "student/compilation.h"

void fuzz_source(Source *source, const char *variant G_GNUC_UNUSED)
{
    const int64_t step_limit = 20000;
    g_autoptr(GError) error = NULL;
    g_autoptr(Compilation) compilation =
        compilation_new(source, (CompileOptions){STAGE_RUN, true}, &error);
    g_assert_true(!compilation != !error);
    if (!compilation)
        return;
    g_assert_true(!compilation->code != !compilation->fault.message);
    if (!compilation->code) {
        g_free(diagnostic_format(source, compilation->fault.span, compilation->fault.message));
        return;
    }
    g_autoptr(Vm) vm =
        vm_new(compilation->code, (VmOptions){source->text, .step_limit = step_limit});
    vm_run(vm);
    g_assert_cmpint(vm->steps, <=, step_limit);
    g_assert_true(!vm->has_halted || (vm->height == 0 && vm->depth == 0));
}
