/* The file's own functions. One that computes with numbers and strings alone is evaluated; a call
 * of any other builds a term, which is what shows a tree best. */
#include "translate/code/compiler.h"

static bool is_plain(Sort type)
{
    return sort_is_number(type) || type == SORT_STRING;
}

/* Whether a call can be followed without knowing what else points at the place. */
static bool may_write(const Routine *routine, const Code *place)
{
    /* A function that fills arrays and gives a number is likely to be making a node. */
    if (place->form == FORM_ELEMENT)
        return place->variable && routine->result.type == SORT_NONE;
    for (int i = 0; i < routine->parameter_count; i++) {
        if (place->variable == routine->locals[i] && place->type == SORT_STRING)
            return false;
    }
    return true;
}

static bool is_followed_itself(const Routine *routine, const Code *code)
{
    switch (code->form) {
    case FORM_VARIABLE:
        return is_plain(code->type) && !code->variable->is_undeclared &&
               (code->variable->is_lasting || !code->variable->is_array);
    case FORM_ASSIGNMENT:
    case FORM_POSTFIX:
    case FORM_LOSS:
        return may_write(routine, code->parts[0]);
    case FORM_LIBRARY:
        return !code->builtin->written ||
               may_write(routine, code->parts[code->builtin->written - 1]);
    case FORM_CALL:
        return code->reach == EXPOSED_TO_NONE;
    default:
        return code->form != FORM_OPAQUE && code->form != FORM_FIELD && code->form != FORM_POINTED;
    }
}

static bool add_local(Routine *routine, Variable *variable)
{
    for (int i = 0; i < routine->local_count; i++) {
        if (routine->locals[i] == variable)
            return true;
    }
    if (routine->local_count == LIMIT_ARGUMENTS)
        return false;
    routine->locals[routine->local_count++] = variable;
    return true;
}

/* Lists the locals on the way. */
static bool can_follow(Routine *routine, const Code *code)
{
    bool is_local = code->form == FORM_VARIABLE && !code->variable->is_lasting;
    bool can =
        is_followed_itself(routine, code) && (!is_local || add_local(routine, code->variable));
    for (int i = 0; can && i < code->count; i++)
        can = can_follow(routine, code->parts[i]);
    return can;
}

static bool read_parameters(Compiler *compiler, Routine *routine)
{
    const Word *close = compiler->at++->last;
    compiler_take(compiler, "void");
    while (compiler->at < close) {
        Type type = {0};
        if (!take_type(compiler, &type) || word_is(compiler->at, "&"))
            return false;
        const Code *fresh = declare_variable(compiler, type, false);
        if (compiler->failed || !fresh || fresh->form != FORM_LOSS)
            return false;
        Variable *parameter = fresh->parts[0]->variable;
        if (!is_plain(parameter->type) || parameter->is_array || !add_local(routine, parameter))
            return false;
        compiler_take(compiler, ",");
    }
    routine->parameter_count = routine->local_count;
    return true;
}

/* Other code may have called the function, so what it keeps between calls is not known. */
static bool has_barred_word(const Function *function)
{
    const Word *at = function->body;
    while (at < function->end && at->kind != WORD_DIRECTIVE && !word_is_any(at, "static goto"))
        at++;
    return at < function->end;
}

const Routine *routine_of(const Compiler *caller, Function *function)
{
    bool is_asked = caller->rule != NO_RULE || caller->routine;
    if (function->routine || !function->parameters || !is_asked)
        return function->routine && !function->routine->is_refused ? function->routine : NULL;
    Routine *routine = function->routine = store_allocate(caller->program->store, sizeof *routine);
    routine->result = (Variable){.name = "", .type = function->result};
    g_auto(Compiler) compiler = compiler_start(caller->program, function->parameters, NO_RULE);
    compiler.depth = caller->depth;
    compiler.routine = routine;
    routine->is_refused = (function->result != SORT_NONE && !is_plain(function->result)) ||
                          has_barred_word(function) || !read_parameters(&compiler, routine);
    if (routine->is_refused)
        return NULL;
    compiler.at = function->body;
    const Code *body = compile_statement(&compiler);
    routine->is_refused = !can_follow(routine, body);
    routine->body = routine->is_refused ? NULL : body;
    return routine->is_refused ? NULL : routine;
}
