#include "translate/code/compiler.h"

#include "base/limits.h"
#include "grammar/cursor.h"

Compiler compiler_start(Program *program, const Word *words, RuleId rule)
{
    return (Compiler){.program = program,
                      .at = words,
                      .locals = g_ptr_array_new(),
                      .visible = g_hash_table_new(NULL, NULL),
                      .rule = rule};
}

void compiler_clear(Compiler *compiler)
{
    g_ptr_array_unref(compiler->locals);
    g_hash_table_unref(compiler->visible);
}

void compiler_add_local(Compiler *compiler, Variable *local)
{
    local->hides = g_hash_table_lookup(compiler->visible, local->name);
    g_hash_table_insert(compiler->visible, (gpointer)local->name, local);
    g_ptr_array_add(compiler->locals, local);
}

void compiler_leave_scope(Compiler *compiler, guint count)
{
    while (compiler->locals->len > count) {
        const Variable *local =
            g_ptr_array_steal_index(compiler->locals, compiler->locals->len - 1);
        g_hash_table_insert(compiler->visible, (gpointer)local->name, local->hides);
    }
}

const Word *program_words(Program *program, Span span)
{
    Source *source = program->grammar->source;
    const char *text = source->text + span.offset;
    if (span.length > 0 && strchr("{[<\"", *text))
        span = span_inside(span, program->style == ACTIONS_CUP && *text == '{' ? 2 : 1);
    return words_cut(program->store, source, span, program->style == ACTIONS_TEXTBOOK);
}

bool compiler_descend(Compiler *compiler)
{
    compiler->failed |= compiler->depth >= LIMIT_GRAMMAR_NESTING;
    compiler->depth += !compiler->failed;
    return !compiler->failed;
}

Code *code_new(Compiler *compiler, Form form, const Word *first, Code *const *parts, int count)
{
    Code *code =
        store_allocate(compiler->program->store, sizeof(Code) + (gsize)count * sizeof(Code *));
    code->form = form;
    code->symbol = NO_SYMBOL;
    code->span = compiler->at > first ? span_join(first->span, compiler->at[-1].span) : first->span;
    code->count = count;
    for (int i = 0; i < count; i++) {
        code->parts[i] = parts[i];
        code->depth = MAX(code->depth, parts[i]->depth + 1);
    }
    compiler->failed |= form < FORM_STATEMENT && code->depth > LIMIT_GRAMMAR_NESTING;
    return code;
}

Code *code_constant(Compiler *compiler, const Word *first, Value value)
{
    Code *code = code_new(compiler, FORM_CONSTANT, first, NULL, 0);
    code->value = value.sort == SORT_UNKNOWN ? value_unknown(code->span) : value;
    code->type = sort_is_number(value.sort) ? value.sort : SORT_NONE;
    return code;
}

Code *code_variable(Compiler *compiler, const Word *first, Variable *variable)
{
    Code *code = code_new(compiler, FORM_VARIABLE, first, NULL, 0);
    code->variable = variable;
    code->type = variable->type;
    return code;
}

Code *code_assignment(Compiler *compiler, const Word *first, Code *place, Code *value)
{
    if (!code_is_place(place))
        return code_failure(compiler);
    aim_at_attribute(compiler, place);
    /* A pointer into a buffer sees what is written there later. */
    if (value->form == FORM_VARIABLE && value->variable->is_buffer)
        value = code_constant(compiler, first, value_unknown((Span){0}));
    Code *code = code_new(compiler, FORM_ASSIGNMENT, first, (Code *[]){place, value}, 2);
    code->type = place->type;
    return code;
}

Code *code_failure(Compiler *compiler)
{
    compiler->failed = true;
    return code_constant(compiler, compiler->at, value_unknown((Span){0}));
}
