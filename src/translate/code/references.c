/* What the names in an action stand for. */
#include "translate/code/compiler.h"

static const struct {
    const char *names;
    Value value;
} CONSTANTS[] = {
    {"NULL nullptr null nil", {.sort = SORT_NULL}},
    {"true", {SORT_BOOL, .integer = 1}},
    {"false", {SORT_BOOL, .integer = 0}},
    {"EXIT_SUCCESS", {SORT_INT, .integer = 0}},
    {"INT_MAX Integer.MAX_VALUE", {SORT_INT, .integer = INT32_MAX}},
    {"INT_MIN Integer.MIN_VALUE", {SORT_INT, .integer = INT32_MIN}},
    {"M_PI Math.PI", {SORT_DOUBLE, .real = G_PI}},
    {"M_E Math.E", {SORT_DOUBLE, .real = G_E}},
    {"stdout", {SORT_NAME, .text = "stdout"}},
    {"stderr", {SORT_NAME, .text = "stderr"}},
};

static const Rule *rule_of(const Compiler *compiler)
{
    return &compiler->program->grammar->rules[compiler->rule];
}

static SymbolId written_lhs(const Compiler *compiler)
{
    const Rule *rule = rule_of(compiler);
    return rule->written_lhs == NO_SYMBOL ? rule->lhs : rule->written_lhs;
}

static bool is_called(const Compiler *compiler, SymbolId symbol, const char *name)
{
    return g_str_equal(compiler->program->grammar->symbols[symbol].text, name);
}

/* The rule whose symbols the action can name, and how many of them it has before its own rule's. */
static RuleId host_of(const Compiler *compiler, int *before)
{
    const SymbolFacts *lhs = &compiler->program->symbols[rule_of(compiler)->lhs];
    *before = lhs->host_position;
    return lhs->host == NO_RULE ? compiler->rule : lhs->host;
}

/* The position of the child with a label, or else with a name and no label; or -1. */
static int find_child(const Compiler *compiler, RuleId host, const char *name)
{
    const Rule *rule = &compiler->program->grammar->rules[host];
    const RuleChild *children = compiler->program->schemes[host].children;
    int named = -1;
    for (int i = 0; i < rule->length; i++) {
        if (children[i].label == name)
            return i;
        if (named < 0 && !children[i].label && children[i].name == name)
            named = i;
    }
    return named;
}

static Code *typed_place(Compiler *compiler, Form form, const Word *word, SymbolId symbol)
{
    Program *program = compiler->program;
    Code *code = code_new(compiler, form, word, NULL, 0);
    program->names_values = true;
    code->symbol = symbol;
    code->type = symbol == NO_SYMBOL ? program->value_type : program->symbols[symbol].type;
    if (word->tag.length) {
        const Word *tag = program_words(program, word->tag);
        code->type = type_of_tag(program, tag);
        code->name = tag->text;
    }
    return code;
}

static Code *own_place(Compiler *compiler, const Word *word)
{
    return typed_place(compiler, FORM_OWN, word, written_lhs(compiler));
}

/* `position` counts from 0, and may lie before the rule. */
static Code *stacked_place(Compiler *compiler, const Word *word, int position)
{
    int before = 0;
    const Rule *host = &compiler->program->grammar->rules[host_of(compiler, &before)];
    bool is_inside = position >= 0 && position < host->length;
    Code *code =
        typed_place(compiler, FORM_STACKED, word, is_inside ? host->rhs[position] : NO_SYMBOL);
    code->number = position - before;
    return code;
}

static Code *bound_place(Compiler *compiler, const Word *word)
{
    const Program *program = compiler->program;
    int child = find_child(compiler, compiler->rule, word->text);
    SymbolId symbol = child >= 0 ? rule_of(compiler)->rhs[child]
                                 : grammar_find_symbol(program->grammar, word->text);
    Code *code = typed_place(compiler, FORM_BOUND, word, symbol);
    code->name = word->text;
    return code;
}

static const Attribute *find_attribute(const Program *program, SymbolId symbol, const char *name)
{
    const GArray *attributes = symbol == NO_SYMBOL ? NULL : program->symbols[symbol].attributes;
    for (guint i = 0; attributes && i < attributes->len; i++) {
        if (g_array_index(attributes, Attribute, i).name == name)
            return &g_array_index(attributes, Attribute, i);
    }
    return NULL;
}

static bool is_symbol_or_label(const Program *program, const char *name)
{
    return g_hash_table_contains(program->labels, name) ||
           grammar_find_symbol(program->grammar, name) != NO_SYMBOL;
}

/* The $name of ANTLR, and of textbooks. */
static Code *attribute_place(Compiler *compiler, const Word *word)
{
    const Program *program = compiler->program;
    SymbolId lhs = written_lhs(compiler);
    if (find_attribute(program, lhs, word->text) ||
        (program->style == ACTIONS_TEXTBOOK && !is_symbol_or_label(program, word->text)))
        return code_field(compiler, word, own_place(compiler, word), word->text);
    return bound_place(compiler, word);
}

/* The $name of Bison, and the labels of lemon and CUP. NULL if the rule has no such name. */
static Code *labelled_place(Compiler *compiler, const Word *word)
{
    const Program *program = compiler->program;
    int before = 0;
    RuleId host = host_of(compiler, &before);
    int child = find_child(compiler, host, word->text);
    const char *own_label = program->schemes[host].own_label;
    bool is_own = own_label ? own_label == word->text
                  : program->style == ACTIONS_CUP
                      ? g_str_equal(word->text, "RESULT")
                      : program->style == ACTIONS_YACC &&
                            is_called(compiler, rule_of(compiler)->lhs, word->text);
    if (is_own || (host != compiler->rule && child == before))
        return own_place(compiler, word);
    return child < 0 ? NULL : stacked_place(compiler, word, child);
}

static Code *compile_reference(Compiler *compiler, const Word *word)
{
    gint64 number = 0;
    Code *code = NULL;
    if (compiler->rule == NO_RULE)
        code = NULL;
    else if (g_str_equal(word->text, "$"))
        code = own_place(compiler, word);
    else if (g_ascii_string_to_signed(word->text, 10, -G_MAXINT16, G_MAXINT16, &number, NULL))
        code = rule_of(compiler)->written_lhs == NO_SYMBOL
                   ? stacked_place(compiler, word, (int)number - 1)
                   : NULL;
    else if (program_binds_names(compiler->program))
        code = attribute_place(compiler, word);
    else
        code = labelled_place(compiler, word);
    return code ? code : code_constant(compiler, word, value_unknown((Span){0}));
}

Variable *compiler_variable(const Compiler *compiler, const char *name)
{
    Variable *local = g_hash_table_lookup(compiler->visible, name);
    return local || compiler->in_lexer ? local
                                       : g_hash_table_lookup(compiler->program->variables, name);
}

/* A variable that a header declares can be of any type, and the lexer can see it. Where no header
 * could, the file is a sketch, and means a plain variable. */
static Variable *undeclared_variable(Compiler *compiler, const char *name)
{
    Program *program = compiler->program;
    Variable *variable = store_allocate(program->store, sizeof *variable);
    bool is_foreign =
        program->has_own_headers || compiler->in_lexer || g_str_has_prefix(name, "yy");
    *variable = (Variable){.name = name,
                           .type = is_foreign                           ? SORT_UNKNOWN
                                   : program->style == ACTIONS_TEXTBOOK ? program->value_type
                                                                        : SORT_NONE,
                           .exposure = is_foreign ? EXPOSED_TO_LEXER : EXPOSED_TO_FOREIGN,
                           .is_lasting = true,
                           .is_undeclared = true};
    if (!compiler->in_lexer)
        g_hash_table_insert(program->variables, (gpointer)name, variable);
    return variable;
}

/* NULL unless the macro is one constant. */
static Code *expand_macro(Compiler *compiler, const Word *word, const Function *macro)
{
    enum { MOST_WORDS = 4 };
    if (macro->has_parameters || macro->end - macro->body > MOST_WORDS)
        return NULL;
    for (const Word *at = macro->body; at < macro->end; at++) {
        if (at->kind == WORD_NAME || at->kind == WORD_REFERENCE ||
            (at->kind == WORD_SIGN && at > macro->body && at[-1].kind != WORD_SIGN &&
             !word_is(at, ")")))
            return NULL;
    }
    Compiler inside = *compiler;
    inside.at = macro->body;
    Code *code = compile_operand(&inside);
    code->span = word->span;
    return inside.failed ? NULL : code;
}

static bool is_constant_name(const Compiler *compiler, const Word *word)
{
    const Program *program = compiler->program;
    if (word_is_any(word + 1, "= += -= *= /= ++ -- [ . ->"))
        return false;
    return g_hash_table_contains(program->constants, word->text) ||
           !strpbrk(word->text, "abcdefghijklmnopqrstuvwxyz") || strstr(word->text, "::") ||
           (program->style == ACTIONS_TEXTBOOK &&
            !g_hash_table_contains(program->assigned, word->text));
}

static Code *compile_plain_name(Compiler *compiler, const Word *word)
{
    const Function *function = g_hash_table_lookup(compiler->program->functions, word->text);
    Code *expansion = function ? expand_macro(compiler, word, function) : NULL;
    if (expansion)
        return expansion;
    if (function)
        return code_new(compiler, FORM_OPAQUE, word, NULL, 0);
    if (word_steers(word))
        return code_failure(compiler);
    for (gsize i = 0; i < G_N_ELEMENTS(CONSTANTS); i++) {
        if (word_is_any(word, CONSTANTS[i].names))
            return code_constant(compiler, word, CONSTANTS[i].value);
    }
    if (is_constant_name(compiler, word))
        return code_constant(compiler, word, (Value){SORT_NAME, .text = word->text});
    return code_variable(compiler, word, undeclared_variable(compiler, word->text));
}

Code *compile_name(Compiler *compiler)
{
    const Program *program = compiler->program;
    const Word *word = compiler->at++;
    if (word->kind == WORD_REFERENCE)
        return compile_reference(compiler, word);
    bool in_rule = compiler->rule != NO_RULE;
    if (in_rule && program->style == ACTIONS_TEXTBOOK && word_is(word + 1, ".") &&
        is_symbol_or_label(program, word->text))
        return bound_place(compiler, word);
    bool has_labels = in_rule && (program->style == ACTIONS_LEMON || program->style == ACTIONS_CUP);
    Code *labelled = has_labels ? labelled_place(compiler, word) : NULL;
    if (labelled)
        return labelled;
    Variable *variable = compiler_variable(compiler, word->text);
    return variable ? code_variable(compiler, word, variable) : compile_plain_name(compiler, word);
}

static bool names_own_symbol(const Compiler *compiler, const Code *place)
{
    return place->form == FORM_BOUND && is_called(compiler, written_lhs(compiler), place->name);
}

static Code *attribute_of(Compiler *compiler, const Word *first, Code *const *parts, int count,
                          const char *name)
{
    const Program *program = compiler->program;
    const Attribute *attribute = find_attribute(program, parts[0]->symbol, name);
    Code *code = code_new(compiler, FORM_FIELD, first, parts, count);
    code->name = name;
    code->type = attribute ? attribute->type : program->value_type;
    if (program->is_java && sort_is_number(code->type))
        code->value = cast(value_integer(SORT_INT, 0), code->type, &(FaultKind){0});
    return code;
}

Code *code_field(Compiler *compiler, const Word *first, Code *whole, const char *name)
{
    const Program *program = compiler->program;
    if (!program_binds_names(program)) {
        Code *code = code_new(compiler, FORM_FIELD, first, &whole, 1);
        code->name = name;
        bool is_generated = compiler->in_lexer && program->grammar->semantics.tags_are_types;
        code->type = is_generated ? SORT_NONE : type_of_member(program, name);
        return code;
    }
    Code *field = attribute_of(compiler, first, &whole, 1, name);
    if (!names_own_symbol(compiler, whole))
        return field;
    /* In E → E + T, one name stands for two nodes. After a $ it means the child if there is one;
     * without, it means the left side once that has the attribute. */
    Code *own = own_place(compiler, first);
    if (first->kind != WORD_REFERENCE)
        return attribute_of(compiler, first, (Code *[]){own, field}, 2, name);
    return attribute_of(compiler, first,
                        (Code *[]){whole, attribute_of(compiler, first, &own, 1, name)}, 2, name);
}

void aim_at_attribute(Compiler *compiler, Code *place)
{
    Code *whole = place->form == FORM_FIELD ? place->parts[0] : place;
    if (whole->form != FORM_BOUND)
        return;
    int child = find_child(compiler, compiler->rule, whole->name);
    if (child >= 0 &&
        !grammar_is_terminal(compiler->program->grammar, rule_of(compiler)->rhs[child])) {
        whole->form = FORM_HEIR;
        whole->number = child;
        compiler->program->inherits = true;
    } else if (names_own_symbol(compiler, whole)) {
        whole->form = FORM_OWN;
    }
}
