/* STUDENT programs, compiled and run for tests. */
#pragma once

#include "student/compilation.h"
#include "support/files.h"

typedef struct {
    Compilation *compilation;
    Vm *vm; /* after its run; NULL if the program did not compile */
} Program;

/* With a `step_limit` of 0 it has the usual one. */
Program *test_program_new(const char *text, const char *input, int64_t step_limit);
void test_program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, test_program_free)

/* The output with @ for NUL, then "|line:column: message" after an error. The caller frees it. */
char *program_outcome(const Program *program);
