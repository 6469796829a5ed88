#include "programs.h"

#include "base/limits.h"
#include "support/files.h"

Program *test_program_new(const char *text, const char *input, int64_t step_limit)
{
    g_autoptr(Source) source = source_new("test.student", text);
    g_autoptr(GError) error = NULL;
    Program *program = g_new0(Program, 1);
    program->compilation = compilation_new(source, (CompileOptions){STAGE_RUN, true}, &error);
    g_assert_no_error(error);
    if (program->compilation->code) {
        VmOptions options = {input, .step_limit = step_limit ? step_limit : LIMIT_RUN_STEPS};
        program->vm = vm_new(program->compilation->code, options);
        vm_run(program->vm);
    }
    return program;
}

void test_program_free(Program *program)
{
    vm_free(program->vm);
    compilation_free(program->compilation);
    g_free(program);
}

char *program_outcome(const Program *program)
{
    GString *outcome = g_string_new(NULL);
    const GString *output = program->vm ? program->vm->streams.output : NULL;
    for (gsize i = 0; output && i < output->len; i++)
        g_string_append_c(outcome, output->str[i] ? output->str[i] : '@');
    const ProgramFault *fault = compilation_fault(program->compilation, program->vm);
    if (fault) {
        Position at = source_position(program->compilation->source, fault->span.offset);
        g_string_append_printf(outcome, "|%d:%d: %s", at.line, at.column, fault->message);
    }
    return g_string_free(outcome, FALSE);
}
