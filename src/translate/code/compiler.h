/* What the parts of the compiler of actions share.
 *
 * No code is ever refused. What is not understood sets `failed`, and the statement around it
 * becomes FORM_OPAQUE. */
#pragma once

#include "translate/code/program.h"

typedef struct {
    Program *program;
    const Word *at;
    bool failed;
    int depth;
    GPtrArray *locals;   /* of Variable, innermost last */
    GHashTable *visible; /* from a name to the innermost of those */
    RuleId rule;         /* NO_RULE outside the rules */
    Routine *routine;    /* whose body this is, or NULL */
    bool in_lexer;
} Compiler;

Compiler compiler_start(Program *program, const Word *words, RuleId rule);
void compiler_clear(Compiler *compiler);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compiler, compiler_clear)

void compiler_add_local(Compiler *compiler, Variable *local);

/* Keeps the first `count` locals. */
void compiler_leave_scope(Compiler *compiler, guint count);

/* The words of a span of the grammar, without any brackets or quotes around them. */
const Word *program_words(Program *program, Span span);

static inline bool word_steers(const Word *word)
{
    return word->kind == WORD_NAME && steering_does_something(steering_named(word->text));
}

static inline bool compiler_take(Compiler *compiler, const char *text)
{
    bool is_next = word_is(compiler->at, text);
    compiler->at += is_next;
    return is_next;
}

static inline void compiler_expect(Compiler *compiler, const char *text)
{
    compiler->failed |= !compiler_take(compiler, text);
}

/* Fails past the limit on nesting. Each success is followed by `compiler->depth--`. */
bool compiler_descend(Compiler *compiler);

/* It spans from `first` to the last word taken. */
Code *code_new(Compiler *compiler, Form form, const Word *first, Code *const *parts, int count);
Code *code_constant(Compiler *compiler, const Word *first, Value value);
Code *code_variable(Compiler *compiler, const Word *first, Variable *variable);
Code *code_assignment(Compiler *compiler, const Word *first, Code *place, Code *value);

/* Fails, and gives something harmless. */
Code *code_failure(Compiler *compiler);

/* expressions.c */

Code *compile_expression(Compiler *compiler);

/* Stops at a comma. */
Code *compile_operand(Compiler *compiler);

Code *code_element(Compiler *compiler, const Word *first, Code *whole, Code *index);

/* calls.c. At the opening bracket; `object` is NULL unless a method is called. */
Code *compile_call(Compiler *compiler, const Word *first, const char *name, Code *object);
Code *code_library(Compiler *compiler, const Word *first, const char *name, Code *const *arguments,
                   int count);

/* Marks a place whose address gets out, and gives code that loses its value. */
Code *code_escape(Compiler *compiler, const Word *first, Code *place);

/* references.c */

/* Takes a name or a $ reference. */
Code *compile_name(Compiler *compiler);

/* After the field's name. */
Code *code_field(Compiler *compiler, const Word *first, Code *whole, const char *name);

/* NULL if no variable of that name is in sight. */
Variable *compiler_variable(const Compiler *compiler, const char *name);

/* Makes X.a, as the target of an assignment, mean the left side's or a later child's. */
void aim_at_attribute(Compiler *compiler, Code *place);

/* statements.c. All up to the end, as a block. */
Code *compile_statements(Compiler *compiler);
Code *compile_statement(Compiler *compiler);

/* routines.c. NULL unless calls of the function are evaluated. */
const Routine *routine_of(const Compiler *caller, Function *function);

/* declarations.c */

typedef struct {
    Sort sort;
    bool is_evident; /* it cannot be the start of an expression */
    bool is_map;     /* whose values have the sort */
    bool is_static, is_extern, is_typedef;
} Type;

/* Returns false, having taken nothing, if no type can be next. */
bool take_type(Compiler *compiler, Type *type);

/* Takes any * and & after a type. */
Sort take_pointers(Compiler *compiler, Sort sort);

Sort type_at(Program *program, const Word *words);
Sort type_of_member(const Program *program, const char *name);

/* The type that a <tag> of Yacc's stands for. */
Sort type_of_tag(Program *program, const Word *tag);

/* Declares the members of a struct or union, up to `end`. */
void read_members(Compiler *compiler, const Word *end);

/* Takes a declarator and any initialiser. Returns the code that gives the variable its first
 * value, or NULL. */
Code *declare_variable(Compiler *compiler, Type type, bool is_global);

/* prologue.c */

bool word_prints(const Word *word);

/* Reads the code around the rules, and settles what may change each variable. */
void read_prologue(Program *program, const Source *flex_file);
