/* Statements. One that is not understood is passed over, and all that it mentions is lost. */
#include "translate/code/compiler.h"

static Code *code_block(Compiler *compiler, const Word *first, const GPtrArray *statements)
{
    return code_new(compiler, FORM_BLOCK, first, (Code *const *)statements->pdata,
                    (int)statements->len);
}

static Code *code_statement(Compiler *compiler, const Word *first, Code *expression)
{
    return code_new(compiler, FORM_STATEMENT, first, &expression, 1);
}

static bool is_textbook(const Compiler *compiler)
{
    return compiler->program->style == ACTIONS_TEXTBOOK;
}

/* Textbooks also part statements with commas and line breaks. */
static void expect_end(Compiler *compiler)
{
    if (compiler_take(compiler, ";") || compiler->at->kind == WORD_END ||
        word_is(compiler->at, "}"))
        return;
    compiler->failed |=
        !is_textbook(compiler) || !(compiler_take(compiler, ",") || compiler->at->starts_line ||
                                    word_is(compiler->at, "else"));
}

static Code *code_steering(Compiler *compiler, Form form, const Word *word)
{
    Code *code = code_new(compiler, form, word, NULL, 0);
    code->steering = steering_named(word->text);
    return code;
}

/* Takes a word, and loses the place that it names. An attribute is lost only by an assignment. */
static void add_loss(Compiler *compiler, GPtrArray *losses)
{
    const Word *first = compiler->at;
    bool is_name =
        first->kind == WORD_REFERENCE || (first->kind == WORD_NAME && !word_is(first + 1, "("));
    if (!is_name) {
        compiler->at++;
        return;
    }
    Code *place = compile_name(compiler);
    if (place->form == FORM_BOUND && word_is(compiler->at, ".") &&
        compiler->at[1].kind == WORD_NAME) {
        compiler->at += 2;
        place = code_field(compiler, first, place, compiler->at[-1].text);
        if (!word_is(compiler->at, "="))
            return;
        aim_at_attribute(compiler, place);
    }
    if (code_is_place(place) && place->form != FORM_BOUND)
        g_ptr_array_add(losses, code_new(compiler, FORM_LOSS, first, &place, 1));
}

/* The words from `first` up to `end`. */
static Code *code_opaque(Compiler *compiler, const Word *first, const Word *end)
{
    g_autoptr(GPtrArray) losses = g_ptr_array_new();
    bool prints = false;
    bool jumps = false;
    for (compiler->at = first; compiler->at < end;) {
        const Word *word = compiler->at;
        const Function *function =
            word->kind == WORD_NAME ? g_hash_table_lookup(compiler->program->functions, word->text)
                                    : NULL;
        prints |= word_prints(word) || (function && function->prints) ||
                  (is_textbook(compiler) && word_is_any(word, "print println emit gen"));
        jumps |= word_is_any(word, "goto break continue return");
        if (word_steers(word))
            g_ptr_array_add(losses, code_steering(compiler, FORM_STEER, word));
        if (word > first && word_is_any(word - 1, ". ->"))
            compiler->at++;
        else
            add_loss(compiler, losses);
    }
    compiler->at = end;
    /* In some languages the value of an action's code is that of its rule. */
    if (compiler->rule != NO_RULE && !program_binds_names(compiler->program) &&
        end->kind == WORD_END && !word_is_any(end - 1, "; }"))
        g_ptr_array_add(losses,
                        code_new(compiler, FORM_LOSS, first,
                                 (Code *[]){code_new(compiler, FORM_OWN, first, NULL, 0)}, 1));
    if (jumps)
        g_ptr_array_add(losses, code_new(compiler, FORM_BREAK, first, NULL, 0));
    Code *code =
        code_new(compiler, FORM_OPAQUE, first, (Code *const *)losses->pdata, (int)losses->len);
    code->prints = prints;
    compiler->failed = false;
    return code;
}

/* An `else` is left for the statement around it, unless its `if` is in this one. */
static const Word *skip_statement(const Compiler *compiler, const Word *at)
{
    const Word *first = at;
    for (int open_ifs = 0; at->kind != WORD_END && (at == first || !word_is(at, "}"));) {
        open_ifs += word_is(at, "if") - (at > first && word_is(at, "else"));
        if (open_ifs < 0)
            break;
        if (is_textbook(compiler) && at > first && at->starts_line && !word_is(at, "else"))
            break;
        bool is_last = word_is_any(at, "; {");
        at = word_skip(at);
        if (is_last && !word_is_any(at, "else catch finally ;"))
            break;
    }
    return at;
}

static Code *compile_block(Compiler *compiler, const Word *first)
{
    guint outer_locals = compiler->locals->len;
    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    while (compiler->at->kind != WORD_END && !word_is(compiler->at, "}"))
        g_ptr_array_add(statements, compile_statement(compiler));
    compiler_leave_scope(compiler, outer_locals);
    return code_block(compiler, first, statements);
}

static Code *compile_condition(Compiler *compiler)
{
    const Word *first = compiler->at - 1;
    bool is_bare = is_textbook(compiler) && !word_is(compiler->at, "(");
    compiler->failed |= !is_bare && !compiler_take(compiler, "(");
    Code *condition = compile_expression(compiler);
    compiler->failed |= !is_bare && !compiler_take(compiler, ")");
    Code *shown = code_statement(compiler, first, condition);
    compiler_take(compiler, "then");
    return shown;
}

/* A part of a statement that has already failed is not read. */
static Code *compile_body(Compiler *compiler)
{
    return compiler->failed ? code_failure(compiler) : compile_statement(compiler);
}

static Code *compile_if(Compiler *compiler, const Word *first)
{
    Code *parts[3] = {compile_condition(compiler)};
    parts[1] = compile_body(compiler);
    parts[2] = compiler_take(compiler, "else") ? compile_body(compiler)
                                               : code_new(compiler, FORM_BLOCK, first, NULL, 0);
    return code_new(compiler, FORM_IF, first, parts, 3);
}

/* Of a `for`, up to `closer`. One that is left out is true. */
static Code *compile_clause(Compiler *compiler, const char *closer)
{
    const Word *first = compiler->at;
    Code *clause = word_is(first, closer)
                       ? code_constant(compiler, first, value_integer(SORT_INT, 1))
                       : compile_expression(compiler);
    compiler_expect(compiler, closer);
    return clause;
}

static Code *compile_for(Compiler *compiler, const Word *first)
{
    guint outer_locals = compiler->locals->len;
    compiler_expect(compiler, "(");
    Code *start = compile_body(compiler);
    compiler->failed |= start->form == FORM_OPAQUE;
    Code *condition = compile_clause(compiler, ";");
    Code *step = compile_clause(compiler, ")");
    Code *loop = code_new(compiler, FORM_LOOP, first,
                          (Code *[]){condition, compile_body(compiler), step}, 3);
    compiler_leave_scope(compiler, outer_locals);
    return code_new(compiler, FORM_BLOCK, first, (Code *[]){start, loop}, 2);
}

static Code *compile_while(Compiler *compiler, const Word *first)
{
    bool starts_with_body = word_is(first, "do");
    Code *body = starts_with_body ? compile_body(compiler) : NULL;
    compiler->failed |= starts_with_body && !compiler_take(compiler, "while");
    Code *condition = compile_condition(compiler);
    if (starts_with_body)
        expect_end(compiler);
    else
        body = compile_body(compiler);
    Code *loop = code_new(compiler, FORM_LOOP, first, (Code *[]){condition, body}, 2);
    loop->number = starts_with_body;
    return loop;
}

static Code *compile_switch(Compiler *compiler, const Word *first)
{
    Code *value = compile_condition(compiler);
    Code *body = compile_body(compiler);
    compiler->failed |= body->form != FORM_BLOCK;
    for (int i = 0; i < body->count; i++)
        compiler->failed |= body->parts[i]->form == FORM_OPAQUE;
    return code_new(compiler, FORM_SWITCH, first, (Code *[]){value, body}, 2);
}

static Code *compile_case(Compiler *compiler, const Word *first)
{
    Code *value = word_is(first, "case") ? compile_operand(compiler) : NULL;
    compiler_expect(compiler, ":");
    return code_new(compiler, FORM_CASE, first, &value, value != NULL);
}

static Code *compile_leave(Compiler *compiler, const Word *first)
{
    Code *assignment = NULL;
    if (!word_is(compiler->at, ";")) {
        Code *result = code_variable(compiler, first, &compiler->routine->result);
        assignment = code_assignment(compiler, first, result, compile_expression(compiler));
    }
    expect_end(compiler);
    return code_new(compiler, FORM_LEAVE, first, &assignment, assignment != NULL);
}

static Code *compile_jump(Compiler *compiler, const Word *first)
{
    if (compiler->routine && word_is(first, "return"))
        return compile_leave(compiler, first);
    bool is_content = compiler->in_lexer || word_is_any(compiler->at, ";") ||
                      g_str_equal(compiler->at->text, "0") || word_is(first, "YYACCEPT");
    Form form = word_is(first, "break")                               ? FORM_BREAK
                : word_is(first, "continue")                          ? FORM_CONTINUE
                : word_is_any(first, "return YYACCEPT") && is_content ? FORM_RETURN
                                                                      : FORM_REJECT;
    compiler->at = skip_statement(compiler, first);
    return code_steering(compiler, form, first);
}

static Code *compile_steering(Compiler *compiler, const Word *first)
{
    Code *code = code_steering(compiler, FORM_STEER, first);
    expect_end(compiler);
    return code;
}

static Code *compile_braces(Compiler *compiler, const Word *first)
{
    Code *block = compile_block(compiler, first);
    compiler_expect(compiler, "}");
    return block;
}

static Code *compile_nothing(Compiler *compiler, const Word *first)
{
    compiler->at = word_is(first, ";") ? compiler->at : skip_statement(compiler, first);
    return code_new(compiler, FORM_BLOCK, first, NULL, 0);
}

static const struct {
    const char *words;
    Code *(*compile)(Compiler *compiler, const Word *first);
} STATEMENTS[] = {
    {"{", compile_braces},
    {"if", compile_if},
    {"for", compile_for},
    {"while do", compile_while},
    {"switch", compile_switch},
    {"case default", compile_case},
    {"break continue return throw YYACCEPT YYABORT YYERROR YYNOMEM", compile_jump},
    {"yyerrok yyclearin", compile_steering},
    {"; delete", compile_nothing},
};

/* NULL if no declaration is next. */
static Code *compile_declaration(Compiler *compiler)
{
    const Word *first = compiler->at;
    Compiler ahead = *compiler;
    Type type = {0};
    if (compiler_variable(compiler, first->text) || word_is_any(first, "goto else new") ||
        !take_type(&ahead, &type))
        return NULL;
    const Word *declarator = ahead.at;
    take_pointers(&ahead, type.sort);
    if (ahead.at->kind != WORD_NAME ||
        (!type.is_evident && (is_textbook(compiler) || !word_is_any(ahead.at + 1, "= ; , [ ("))))
        return NULL;
    compiler->at = declarator;
    g_autoptr(GPtrArray) initialisers = g_ptr_array_new();
    do {
        Code *initialiser = declare_variable(compiler, type, false);
        if (initialiser && !compiler->failed && type.is_static)
            g_ptr_array_add(compiler->program->prelude, initialiser);
        else if (initialiser && !compiler->failed)
            g_ptr_array_add(initialisers, initialiser->form == FORM_LOSS
                                              ? initialiser
                                              : code_statement(compiler, first, initialiser));
    } while (!compiler->failed && compiler_take(compiler, ","));
    expect_end(compiler);
    return code_block(compiler, first, initialisers);
}

static Code *compile_known_statement(Compiler *compiler)
{
    const Word *first = compiler->at;
    for (gsize i = 0; i < G_N_ELEMENTS(STATEMENTS); i++) {
        if (word_is_any(first, STATEMENTS[i].words)) {
            compiler->at++;
            return STATEMENTS[i].compile(compiler, first);
        }
    }
    Code *declaration = compile_declaration(compiler);
    if (declaration)
        return declaration;
    Code *expression =
        is_textbook(compiler) ? compile_operand(compiler) : compile_expression(compiler);
    Code *statement = code_statement(compiler, first, expression);
    /* A statement that does nothing is a macro, or of a language whose actions are their values. */
    if (expression->form <= FORM_BINARY)
        return code_failure(compiler);
    expect_end(compiler);
    return statement;
}

Code *compile_statement(Compiler *compiler)
{
    const Word *first = compiler->at;
    Code *code = NULL;
    if (compiler_descend(compiler)) {
        code = compile_known_statement(compiler);
        compiler->depth--;
    }
    return compiler->failed ? code_opaque(compiler, first, skip_statement(compiler, first)) : code;
}

/* With the preprocessor's conditions or a goto, no statement is sure to run. */
static bool is_followed(const Word *words)
{
    while (words->kind != WORD_END && words->kind != WORD_DIRECTIVE && !word_is(words, "goto"))
        words++;
    return words->kind == WORD_END;
}

Code *compile_statements(Compiler *compiler)
{
    const Word *first = compiler->at;
    Code *block = is_followed(first) ? compile_block(compiler, first) : NULL;
    const Word *end = compiler->at;
    while (end->kind != WORD_END)
        end++;
    if (block && compiler->at == end)
        return block;
    return code_new(compiler, FORM_BLOCK, first, (Code *[]){code_opaque(compiler, first, end)}, 1);
}
