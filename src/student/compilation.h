/* A STUDENT program, taken through the stages of the compiler. */
#pragma once

#include "analysis/analysis.h"
#include "lexer/lexer.h"
#include "student/vm.h"

/* What a stage makes is NULL if the stage was not reached. One that fails leaves what it had made
 * by then, except that there is no tree without all its constants. */
typedef struct {
    Source *source;
    Grammar *grammar;
    Lexer *lexer;
    Tokens *tokens;
    Analysis *analysis;
    Trace *trace;
    Syntax *syntax;
    SymbolTable *symbols;
    Bytecode *code;

    CompilerStage reached; /* the last stage that began */
    ProgramFault fault;    /* of that stage; its message is NULL if it went well */
} Compilation;

typedef struct {
    CompilerStage last; /* to stop after */
    bool record;        /* the checker and the generator keep their events */
} CompileOptions;

/* An error in the program still gives a compilation; this fails only past a limit. */
Compilation *compilation_new(Source *source, CompileOptions options, GError **error);
void compilation_free(Compilation *compilation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Compilation, compilation_free)

/* The error of a stage, or else of `vm`, which may be NULL; NULL if there is none. */
const ProgramFault *compilation_fault(const Compilation *compilation, const Vm *vm);
