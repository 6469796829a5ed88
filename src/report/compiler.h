/* What the stages of the STUDENT compiler make, as text and data. */
#pragma once

#include "report/report.h"
#include "student/compilation.h"
#include "student/vm.h"

/* `vm` is the machine after its run, or NULL. If an error kept the stage from making anything, JSON
 * has only the error, and the other formats are empty. */
void report_stage(Report report, const Compilation *compilation, const Vm *vm, CompilerStage stage);
