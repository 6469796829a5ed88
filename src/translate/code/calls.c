/* Calls: of the library, which are evaluated, and of anything else, which build terms. */
#include "translate/code/compiler.h"

#include "lexer/conventions.h"

Code *code_escape(Compiler *compiler, const Word *first, Code *place)
{
    if (!code_is_place(place))
        return place;
    const Code *root = place;
    while (root->form == FORM_FIELD || root->form == FORM_ELEMENT)
        root = root->parts[0];
    if (root->form == FORM_VARIABLE)
        root->variable->exposure = MAX(root->variable->exposure, EXPOSED_TO_ALL);
    return code_new(compiler, FORM_LOSS, first, &place, 1);
}

/* NULL unless there is such a function that takes these arguments. */
static Code *try_library(Compiler *compiler, const Word *first, const char *name,
                         Code *const *arguments, int count)
{
    const Builtin *builtin = builtin_named(name);
    if (!builtin || count < builtin->least || count > builtin->most)
        return NULL;
    Code *code = code_new(compiler, FORM_LIBRARY, first, arguments, count);
    code->builtin = builtin;
    code->type = builtin->type;
    code->name = store_name(compiler->program->store, name);
    code->prints = builtin->prints && !(count > 0 && arguments[0]->value.sort == SORT_NAME &&
                                        g_str_equal(arguments[0]->value.text, "stderr"));
    if (builtin->written == 0)
        return code;
    Code **written = &code->parts[builtin->written - 1];
    *written = (*written)->form == FORM_LOSS ? (*written)->parts[0] : *written;
    return code_is_place(*written) ? code : NULL;
}

Code *code_library(Compiler *compiler, const Word *first, const char *name, Code *const *arguments,
                   int count)
{
    Code *code = try_library(compiler, first, name, arguments, count);
    return code ? code : code_failure(compiler);
}

/* Of Java's maps. NULL for any other method. */
static Code *try_map_method(Compiler *compiler, const Word *first, const char *name,
                            Code *const *parts, int count)
{
    bool is_put = count == 3 && g_str_equal(name, "put");
    if (!is_put && (count != 2 || word_rank("get containsKey", name) < 0))
        return NULL;
    Code *element = code_element(compiler, first, parts[0], parts[1]);
    if (is_put)
        return code_new(compiler, FORM_COMMA, first,
                        (Code *[]){code_assignment(compiler, first, element, parts[2]),
                                   code_constant(compiler, first, value_unknown((Span){0}))},
                        2);
    if (g_str_equal(name, "get"))
        return element;
    Code *null = code_constant(compiler, first, (Value){.sort = SORT_NULL});
    Code *test = code_new(compiler, FORM_BINARY, first, (Code *[]){element, null}, 2);
    test->operation = OPERATOR_UNEQUAL;
    return test;
}

static Code *try_known_call(Compiler *compiler, const Word *first, const char *name, bool is_method,
                            Code *const *parts, int count)
{
    if (is_method && parts[0]->form == FORM_VARIABLE && parts[0]->variable->is_map)
        return try_map_method(compiler, first, name, parts, count);
    if (!is_method && g_hash_table_contains(compiler->program->functions, name))
        return NULL;
    const char *bare = g_str_has_prefix(name, "Math.") ? name + strlen("Math.") : name;
    g_autofree char *marked = g_strconcat(is_method ? "." : "@", name, NULL);
    Code *code = is_method ? NULL : try_library(compiler, first, bare, parts, count);
    if (!code && (is_method || compiler->program->style == ACTIONS_TEXTBOOK))
        code = try_library(compiler, first, marked, parts, count);
    return code;
}

/* NULL unless the file defines the function, and it is evaluated. */
static Code *try_routine(Compiler *compiler, const Word *first, const char *name,
                         Code *const *arguments, int count)
{
    Function *function = g_hash_table_lookup(compiler->program->functions, name);
    const Routine *routine = function ? routine_of(compiler, function) : NULL;
    if (!routine || routine->parameter_count != count)
        return NULL;
    Code *code = code_new(compiler, FORM_ROUTINE, first, arguments, count);
    code->routine = routine;
    code->type = function->result;
    code->prints = function->prints;
    code->reach = EXPOSED_TO_ALL;
    return code;
}

/* Of a function whose body is not in sight, there are only its name and arguments to go by. */
static bool seems_to_print(const char *name, Code *const *arguments, int count)
{
    for (int i = 0; i < count; i++) {
        if (arguments[i]->value.sort == SORT_NAME &&
            g_str_has_prefix(arguments[i]->value.text, "std"))
            return g_str_equal(arguments[i]->value.text, "stdout");
    }
    return g_regex_match_simple("(?<!s|sn)print|dump|display|^show", name, G_REGEX_CASELESS, 0);
}

static Code *code_unknown_call(Compiler *compiler, const Word *first, const char *name,
                               bool is_method, Code **parts, int count)
{
    const Program *program = compiler->program;
    const Function *function = is_method ? NULL : g_hash_table_lookup(program->functions, name);
    bool takes_references =
        (function && function->is_macro && function->assigns) || g_str_equal(name, "swap");
    for (int i = 0; i < count; i++) {
        const Variable *variable = parts[i]->form == FORM_VARIABLE ? parts[i]->variable : NULL;
        if (takes_references || (variable && (variable->is_array || variable->is_buffer)))
            parts[i] = code_escape(compiler, first, parts[i]);
    }
    Code *code = code_new(compiler, FORM_CALL, first, parts, count);
    code->name = name;
    code->is_method = is_method;
    code->prints = function ? function->prints : seems_to_print(name, parts, count);
    code->reach = function ? EXPOSED_TO_ALL : EXPOSED_TO_FOREIGN;
    if (program->style == ACTIONS_TEXTBOOK || word_rank("malloc calloc", name) >= 0)
        code->reach = EXPOSED_TO_NONE;
    return code;
}

Code *compile_call(Compiler *compiler, const Word *first, const char *name, Code *object)
{
    Code *parts[LIMIT_ARGUMENTS] = {object};
    int count = object != NULL;
    if (compiler_take(compiler, "(") && !compiler_take(compiler, ")")) {
        do
            parts[count++] = compile_operand(compiler);
        while (count < LIMIT_ARGUMENTS && !compiler->failed && compiler_take(compiler, ","));
        compiler_expect(compiler, ")");
    }
    if (word_rank("yyerror report_error report_fatal_error", name) >= 0 ||
        (compiler->program->style != ACTIONS_ANTLR && g_str_equal(name, "error"))) {
        Code *code = code_new(compiler, FORM_REJECT, first, parts, count);
        code->name = name;
        return code;
    }
    if (word_rank("exit abort System.exit", name) >= 0) {
        bool is_content = count == 1 && parts[0]->form == FORM_CONSTANT &&
                          value_is_same(parts[0]->value, value_integer(SORT_INT, 0));
        return code_new(compiler, is_content ? FORM_RETURN : FORM_REJECT, first, NULL, 0);
    }
    Code *known = try_known_call(compiler, first, name, object != NULL, parts, count);
    if (!known && !object)
        known = try_routine(compiler, first, name, parts, count);
    return known ? known : code_unknown_call(compiler, first, name, object != NULL, parts, count);
}
