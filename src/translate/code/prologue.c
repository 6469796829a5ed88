/* The code around the rules: its variables, types and functions. What functions
 * assign to decides which variables can be followed. */
#include "translate/code/compiler.h"

static const char ASSIGNMENTS[] = "= += -= *= /= %= &= |= ^= <<= >>= ++ --";

bool word_prints(const Word *word)
{
    return word_is_any(word, "printf vprintf puts putchar stdout cout System.out.print "
                             "System.out.println System.out.printf");
}

static void define(Program *program, const char *name, Function function)
{
    for (const Word *at = function.body; at < function.end; at++) {
        function.prints |= word_prints(at);
        function.assigns |= word_is_any(at, ASSIGNMENTS);
    }
    Function *kept = store_allocate(program->store, sizeof function);
    *kept = function;
    /* Of two definitions, neither is certain. */
    if (g_hash_table_contains(program->functions, name)) {
        kept->has_parameters = true;
        kept->parameters = NULL;
    }
    g_hash_table_insert(program->functions, (gpointer)name, kept);
}

static void read_directive(Program *program, const Word *hash)
{
    const Word *name = hash + 2;
    if (word_is(hash + 1, "include") && name->kind == WORD_STRING)
        program->has_own_headers = true;
    if (!word_is(hash + 1, "define") || name->kind != WORD_NAME)
        return;
    bool has_parameters =
        word_is(name + 1, "(") && name[1].span.offset == name->span.offset + name->span.length;
    define(program, name->text,
           (Function){.body = name + 1,
                      .end = hash->last,
                      .is_macro = true,
                      .has_parameters = has_parameters});
}

/* At a function's name. Old C declares the parameters between their list and the body. */
static void read_function(Compiler *compiler, Sort result)
{
    const char *name = compiler->at->text;
    const Word *at = word_skip(compiler->at + 1);
    bool is_old = at->kind == WORD_NAME;
    while (at->kind != WORD_END && !word_is_any(at, is_old ? "{ (" : "{ ;"))
        at = word_skip(at);
    if (word_is(at, "{"))
        define(compiler->program, name,
               (Function){.body = at,
                          .end = at->last,
                          .parameters = compiler->at + 1,
                          .result = result,
                          .has_parameters = true});
    compiler->at = word_skip(at);
}

static bool is_at_function(const Word *at)
{
    return at->kind == WORD_NAME && word_is(at + 1, "(");
}

static void read_declaration(Compiler *compiler)
{
    Type type = {.sort = SORT_INT};
    compiler->failed = !is_at_function(compiler->at) && !take_type(compiler, &type);
    while (!compiler->failed) {
        Compiler ahead = *compiler;
        Sort sort = take_pointers(&ahead, type.sort);
        if (is_at_function(ahead.at)) {
            compiler->at = ahead.at;
            read_function(compiler,
                          sort == SORT_UNKNOWN && word_is(ahead.at - 1, "void") ? SORT_NONE : sort);
            return;
        }
        Code *initialiser = declare_variable(compiler, type, true);
        if (initialiser && !compiler->failed)
            g_ptr_array_add(compiler->program->prelude, initialiser);
        compiler->failed |= !compiler_take(compiler, ",");
    }
    while (compiler->at->kind != WORD_END && compiler->at->kind != WORD_DIRECTIVE) {
        const Word *skipped = compiler->at;
        compiler->at = word_skip(skipped);
        if (word_is_any(skipped, "; {"))
            break;
    }
}

static void read_code(Program *program, Span span)
{
    const Word *words = words_cut(program->store, program->grammar->source, span, false);
    g_auto(Compiler) compiler = compiler_start(program, words, NO_RULE);
    while (compiler.at->kind != WORD_END) {
        if (compiler.at->kind == WORD_DIRECTIVE) {
            read_directive(program, compiler.at);
            compiler.at = word_skip(compiler.at);
        } else {
            read_declaration(&compiler);
        }
    }
}

/* An array or a struct can be changed through any mention of it. */
static bool may_change(const Word *at, const Variable *variable)
{
    const Word *after = at + 1;
    while (word_is(after, "["))
        after = word_skip(after);
    bool is_whole = after == at + 1 && (variable->is_array || variable->is_buffer);
    return is_whole || word_is_any(after, ASSIGNMENTS) || word_is_any(after, ". ->") ||
           word_is_any(at - 1, "& ++ -- >>");
}

static void expose_changed(Program *program, const Function *function, Exposure exposure,
                           bool may_run_first)
{
    for (const Word *at = function->body; at < function->end; at++) {
        Variable *variable =
            at->kind == WORD_NAME ? g_hash_table_lookup(program->variables, at->text) : NULL;
        if (!variable || !may_change(at, variable))
            continue;
        variable->exposure = MAX(variable->exposure, exposure);
        variable->is_preset |= may_run_first;
    }
}

/* Adds to a set of functions the one of that name, if any, and all that it may call. */
static void reach(const Program *program, const char *name, GHashTable *reached)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (gpointer)name);
    while (pending->len > 0) {
        Function *function =
            g_hash_table_lookup(program->functions, pending->pdata[--pending->len]);
        if (!function || !g_hash_table_add(reached, function))
            continue;
        for (const Word *at = function->body; at < function->end; at++) {
            if (at->kind == WORD_NAME)
                g_ptr_array_add(pending, (gpointer)at->text);
        }
    }
}

static void expose_to_flex_file(Program *program, const char *text, GHashTable *reached)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (; *text; text++) {
        if (g_ascii_isalnum(*text) || *text == '_') {
            g_string_append_c(name, *text);
            continue;
        }
        Variable *variable = g_hash_table_lookup(program->variables, name->str);
        if (variable)
            variable->exposure = EXPOSED_TO_LEXER;
        reach(program, name->str, reached);
        g_string_truncate(name, 0);
    }
}

/* Without a main() in the file, any function may have run before the parse. */
static void expose_to_functions(Program *program, const Source *flex_file)
{
    g_autoptr(GHashTable) from_main = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) from_lexer = g_hash_table_new(NULL, NULL);
    reach(program, "main", from_main);
    reach(program, "yylex", from_lexer);
    reach(program, "yyerror", from_lexer);
    if (flex_file)
        expose_to_flex_file(program, flex_file->text, from_lexer);
    GHashTableIter each;
    gpointer name = NULL;
    gpointer function = NULL;
    for (g_hash_table_iter_init(&each, program->functions);
         g_hash_table_iter_next(&each, &name, &function);) {
        Exposure exposure = g_hash_table_contains(from_lexer, function) ? EXPOSED_TO_LEXER
                            : g_str_equal(name, "main")                 ? EXPOSED_TO_NONE
                                                                        : EXPOSED_TO_ALL;
        expose_changed(program, function, exposure,
                       exposure == EXPOSED_TO_LEXER || g_hash_table_size(from_main) == 0 ||
                           g_hash_table_contains(from_main, function));
    }
}

/* A function prints if one that it calls does. What yyerror() prints is an error's message. */
static void spread_printing(const Program *program)
{
    g_autoptr(GHashTable) callers =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_slist_free);
    g_autoptr(GPtrArray) printers = g_ptr_array_new();
    g_autoptr(GList) functions = g_hash_table_get_values(program->functions);
    for (GList *each = functions; each; each = each->next) {
        Function *caller = each->data;
        if (caller->prints)
            g_ptr_array_add(printers, caller);
        for (const Word *at = caller->body; at < caller->end; at++) {
            gpointer callee = at->kind == WORD_NAME && !word_is(at, "yyerror")
                                  ? g_hash_table_lookup(program->functions, at->text)
                                  : NULL;
            gpointer others = NULL;
            g_hash_table_steal_extended(callers, callee, NULL, &others);
            if (callee)
                g_hash_table_insert(callers, callee, g_slist_prepend(others, caller));
        }
    }
    for (guint i = 0; i < printers->len; i++) {
        for (GSList *each = g_hash_table_lookup(callers, printers->pdata[i]); each;
             each = each->next) {
            Function *caller = each->data;
            if (!caller->prints)
                g_ptr_array_add(printers, caller);
            caller->prints = true;
        }
    }
}

static Sort find_value_type(Program *program)
{
    const Semantics *semantics = &program->grammar->semantics;
    const Function *macro = g_hash_table_lookup(program->functions, "YYSTYPE");
    if (semantics->value_type.length)
        return type_at(program, program_words(program, semantics->value_type));
    if (macro)
        return macro->has_parameters ? SORT_UNKNOWN : type_at(program, macro->body);
    if (g_hash_table_contains(program->types, "YYSTYPE"))
        return (Sort)GPOINTER_TO_INT(g_hash_table_lookup(program->types, "YYSTYPE"));
    if (program->style == ACTIONS_TEXTBOOK || program->is_java)
        return SORT_NONE;
    return semantics->members.length || semantics->tags_are_types ? SORT_UNKNOWN : SORT_INT;
}

void read_prologue(Program *program, const Source *flex_file)
{
    const Semantics *semantics = &program->grammar->semantics;
    for (guint i = 0; i < semantics->code->len; i++)
        read_code(program, g_array_index(semantics->code, Span, i));
    g_auto(Compiler) compiler =
        compiler_start(program, program_words(program, semantics->members), NO_RULE);
    const Word *end = compiler.at;
    while (end->kind != WORD_END)
        end++;
    read_members(&compiler, end);
    program->value_type = find_value_type(program);
    expose_to_functions(program, flex_file);
    spread_printing(program);
}
