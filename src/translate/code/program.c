/* Puts each rule's actions in their places. */
#include "translate/code/compiler.h"

/* The spans of all the code in the rules. */
static GArray *list_code(const Grammar *grammar)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    for (const Rule *rule = grammar->rules; rule < grammar->rules + grammar->rule_count; rule++) {
        if (rule->action.length)
            g_array_append_val(spans, rule->action);
        for (int i = 0; i < rule->annotation_count; i++) {
            if (annotation_is_code(rule->annotations[i]))
                g_array_append_val(spans, rule->annotations[i].span);
        }
    }
    return spans;
}

/* In a textbook, a name that nothing assigns to stands for itself, as in T.type = integer. Returns
 * whether values are written as $$. */
static bool survey_textbook(Program *program, const GArray *code)
{
    bool has_own_values = false;
    for (guint i = 0; i < code->len; i++) {
        for (const Word *at = program_words(program, g_array_index(code, Span, i)); at->kind;
             at++) {
            has_own_values |= at->kind == WORD_REFERENCE && g_str_equal(at->text, "$");
            if (at->kind == WORD_NAME && word_is_any(at + 1, "= += -= *= /= ++ -- ["))
                g_hash_table_add(program->assigned, (gpointer)at->text);
            at += word_is(at, ".") && at[1].kind == WORD_NAME;
        }
    }
    return has_own_values;
}

/* [int a, b]: each is a name, perhaps after a type and before an initialiser. */
static void declare_attributes(Program *program, SymbolFacts *facts, Span list, Attribute model)
{
    if (list.length == 0)
        return;
    if (!facts->attributes)
        facts->attributes = g_array_new(FALSE, FALSE, sizeof(Attribute));
    g_auto(Compiler) compiler = compiler_start(program, program_words(program, list), NO_RULE);
    while (compiler.at->kind == WORD_NAME) {
        Type type = {.sort = program->value_type};
        if (compiler.at[1].kind != WORD_END && !word_is_any(compiler.at + 1, ", ="))
            take_type(&compiler, &type);
        model.type = type.is_map ? SORT_UNKNOWN : take_pointers(&compiler, type.sort);
        model.name = compiler.at->text;
        model.initialiser = word_is(compiler.at + 1, "=") ? compiler.at + 2 : NULL;
        g_array_append_val(facts->attributes, model);
        while (compiler.at->kind != WORD_END && !compiler_take(&compiler, ","))
            compiler.at = word_skip(compiler.at);
    }
}

static void declare_symbol(Program *program, SymbolId symbol)
{
    const Grammar *grammar = program->grammar;
    Signature signature = grammar->symbols[symbol].signature;
    SymbolFacts *facts = &program->symbols[symbol];
    *facts = (SymbolFacts){.type = program->value_type, .host = NO_RULE};
    if (grammar_is_terminal(grammar, symbol) && grammar->semantics.token_type.length)
        signature.type = grammar->semantics.token_type;
    if (signature.type.length) {
        const Word *tag = program_words(program, signature.type);
        g_autofree char *written = source_slice(grammar->source, signature.type);
        facts->type = type_of_tag(program, tag);
        facts->tag =
            grammar->semantics.tags_are_types ? store_name(program->store, written) : tag->text;
    }
    declare_attributes(program, facts, signature.parameters, (Attribute){.is_parameter = true});
    declare_attributes(program, facts, signature.results, (Attribute){.is_result = true});
    declare_attributes(program, facts, signature.locals, (Attribute){0});
}

static const char *label_of(Program *program, Span span)
{
    g_autofree char *written = source_slice(program->grammar->source, span);
    const char *label = program->style == ACTIONS_TEXTBOOK ? program_words(program, span)->text
                                                           : store_name(program->store, written);
    g_hash_table_add(program->labels, (gpointer)label);
    return label;
}

static void describe_children(Program *program, RuleId id)
{
    const Rule *rule = &program->grammar->rules[id];
    Scheme *scheme = &program->schemes[id];
    scheme->children = store_allocate(program->store, (gsize)rule->length * sizeof(RuleChild));
    for (int i = 0; i < rule->annotation_count; i++) {
        const Annotation *annotation = &rule->annotations[i];
        if (annotation->kind == ANNOTATION_OWN_LABEL)
            scheme->own_label = label_of(program, annotation->span);
        else if (annotation->kind == ANNOTATION_LABEL)
            scheme->children[annotation->position].label = label_of(program, annotation->span);
        else if (annotation->kind == ANNOTATION_CONTINUES && program_binds_names(program))
            program->needs_a_walk = scheme->children[annotation->position].continues = true;
    }
    for (int i = 0; i < rule->length; i++) {
        const Symbol *symbol = &program->grammar->symbols[rule->rhs[i]];
        RuleChild *child = &scheme->children[i];
        if (program->style == ACTIONS_ANTLR ||
            (!child->label && program->style != ACTIONS_LEMON && program->style != ACTIONS_CUP))
            child->name = store_name(program->store, symbol->text);
        if (symbol->is_helper &&
            (program->style == ACTIONS_YACC || program->style == ACTIONS_CUP)) {
            program->symbols[rule->rhs[i]].host = id;
            program->symbols[rule->rhs[i]].host_position = i;
        }
    }
}

static void add_action(Program *program, RuleId id, RuleAction action)
{
    const Rule *rule = &program->grammar->rules[id];
    Scheme *scheme = &program->schemes[id];
    if (!scheme->actions)
        scheme->actions = g_array_new(FALSE, FALSE, sizeof(RuleAction));
    g_array_append_val(scheme->actions, action);
    program->symbols[rule->lhs].has_actions |= action.code != NULL;
    program->needs_a_walk |= action.position < rule->length;
}

static int heir_of(const Code *statement)
{
    const Code *code = statement->form == FORM_STATEMENT ? statement->parts[0] : statement;
    while (code->form == FORM_ASSIGNMENT || code->form == FORM_FIELD)
        code = code->parts[0];
    return code->form == FORM_HEIR ? code->number : NO_HEIR;
}

/* A definition lists all its rules at the end of the production. One that a child inherits from
 * moves to just before that child. */
static void add_statements(Program *program, RuleId id, Annotation annotation)
{
    const Word *first = program_words(program, annotation.span);
    g_auto(Compiler) compiler = compiler_start(program, first, id);
    Code *block = compile_statements(&compiler);
    int kept = 0;
    for (int i = 0; i < block->count; i++) {
        int heir = heir_of(block->parts[i]);
        if (heir == NO_HEIR) {
            block->parts[kept++] = block->parts[i];
            continue;
        }
        /* What precedes it may be needed, unless it has to move. */
        if (kept > 0 && heir >= annotation.position) {
            add_action(program, id,
                       (RuleAction){code_new(&compiler, FORM_BLOCK, first, block->parts, kept),
                                    annotation.kind, annotation.position, NO_HEIR});
            kept = 0;
        }
        add_action(
            program, id,
            (RuleAction){block->parts[i], annotation.kind, MIN(annotation.position, heir), heir});
    }
    block->count = kept;
    if (kept > 0)
        add_action(program, id, (RuleAction){block, annotation.kind, annotation.position, NO_HEIR});
}

static void add_arguments(Program *program, RuleId id, Annotation annotation)
{
    SymbolId callee = program->grammar->rules[id].rhs[annotation.position];
    const GArray *attributes = program->symbols[callee].attributes;
    const Word *words = program_words(program, annotation.span);
    g_auto(Compiler) compiler = compiler_start(program, words, id);
    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    for (guint i = 0;
         attributes && i < attributes->len && g_array_index(attributes, Attribute, i).is_parameter;
         i++) {
        const Word *first = compiler.at;
        Code *value = compile_operand(&compiler);
        compiler.failed |= compiler.at->kind != WORD_END && !word_is(compiler.at, ",");
        Code *heir = code_new(&compiler, FORM_HEIR, first, NULL, 0);
        heir->number = annotation.position;
        heir->symbol = callee;
        Code *place =
            code_field(&compiler, first, heir, g_array_index(attributes, Attribute, i).name);
        Code *assignment = code_assignment(&compiler, first, place,
                                           compiler.failed ? code_failure(&compiler) : value);
        Code *statement = code_new(&compiler, FORM_STATEMENT, first, &assignment, 1);
        statement->name = place->name;
        g_ptr_array_add(statements, statement);
        compiler_take(&compiler, ",");
    }
    program->inherits = true;
    Code *block = code_new(&compiler, FORM_BLOCK, words, (Code *const *)statements->pdata,
                           (int)statements->len);
    add_action(program, id,
               (RuleAction){block, ANNOTATION_ACTION, annotation.position, annotation.position});
}

/* Those of ANTLR's results and locals. */
static void add_initialisers(Program *program, RuleId id)
{
    const GArray *attributes = program->symbols[program->grammar->rules[id].lhs].attributes;
    for (guint i = 0; attributes && i < attributes->len; i++) {
        const Attribute *attribute = &g_array_index(attributes, Attribute, i);
        if (!attribute->initialiser)
            continue;
        const Word *name = attribute->initialiser - 2;
        g_auto(Compiler) compiler = compiler_start(program, attribute->initialiser, id);
        Code *value = compile_operand(&compiler);
        Code *own = code_new(&compiler, FORM_OWN, name, NULL, 0);
        own->symbol = program->grammar->rules[id].lhs;
        Code *assignment =
            code_assignment(&compiler, name, code_field(&compiler, name, own, attribute->name),
                            compiler.failed ? code_failure(&compiler) : value);
        add_action(program, id,
                   (RuleAction){code_new(&compiler, FORM_STATEMENT, name, &assignment, 1),
                                ANNOTATION_OPENING, 0, NO_HEIR});
    }
}

/* Bison sets $$ to $1 before any action, and lemon does where the two have one label. */
static bool copies_first(const Program *program, RuleId id)
{
    const Rule *rule = &program->grammar->rules[id];
    const Scheme *scheme = &program->schemes[id];
    if (rule->length == 0 || scheme->children[0].continues ||
        program->grammar->symbols[rule->lhs].is_helper)
        return false;
    if (program->style == ACTIONS_LEMON)
        return scheme->own_label && scheme->own_label == scheme->children[0].label;
    const SymbolFacts *lhs = &program->symbols[rule->lhs];
    const SymbolFacts *first = &program->symbols[rule->rhs[0]];
    bool are_alike = lhs->tag && first->tag && lhs->type == first->type && !rule->action.length;
    return program->has_default_action && (lhs->tag == first->tag || are_alike);
}

static bool has_inner_code(const Rule *rule)
{
    for (int i = 0; i < rule->annotation_count; i++) {
        if (rule->annotations[i].kind > ANNOTATION_OWN_LABEL)
            return true;
    }
    return false;
}

static int compare_positions(gconstpointer one, gconstpointer other)
{
    return ((const RuleAction *)one)->position - ((const RuleAction *)other)->position;
}

static void compile_rule(Program *program, RuleId id)
{
    const Rule *rule = &program->grammar->rules[id];
    add_initialisers(program, id);
    if (copies_first(program, id))
        add_action(program, id,
                   (RuleAction){NULL, ANNOTATION_ACTION, has_inner_code(rule) ? 1 : rule->length,
                                NO_HEIR});
    for (int i = 0; i < rule->annotation_count; i++) {
        Annotation annotation = rule->annotations[i];
        if (annotation.kind == ANNOTATION_ARGUMENTS)
            add_arguments(program, id, annotation);
        else if (annotation_is_code(annotation) && annotation.kind != ANNOTATION_CLOSING)
            add_statements(program, id, annotation);
    }
    if (rule->action.length)
        add_statements(program, id, (Annotation){ANNOTATION_ACTION, rule->length, rule->action});
    for (int i = 0; i < rule->annotation_count; i++) {
        if (rule->annotations[i].kind == ANNOTATION_CLOSING)
            add_statements(program, id, rule->annotations[i]);
    }
    if (program->schemes[id].actions)
        g_array_sort(program->schemes[id].actions, compare_positions); /* stable */
}

static GHashTable *table_new(void)
{
    return g_hash_table_new(g_str_hash, g_str_equal);
}

Program *program_new(const Grammar *grammar, const Source *flex_file, Store *store)
{
    g_autoptr(GArray) code = list_code(grammar);
    if (grammar->semantics.style == ACTIONS_UNREAD || code->len == 0)
        return NULL;
    Program *program = g_new(Program, 1);
    *program = (Program){.grammar = grammar,
                         .style = grammar->semantics.style,
                         .is_java = grammar->semantics.is_java,
                         .store = store,
                         .variables = table_new(),
                         .functions = table_new(),
                         .types = table_new(),
                         .members = table_new(),
                         .constants = table_new(),
                         .labels = table_new(),
                         .assigned = table_new(),
                         .prelude = g_ptr_array_new(),
                         .symbols = g_new(SymbolFacts, (gsize)grammar->symbol_count),
                         .schemes = g_new0(Scheme, (gsize)grammar->rule_count)};
    program->has_default_action =
        program->style == ACTIONS_YACC ||
        (program->style == ACTIONS_TEXTBOOK && survey_textbook(program, code));
    read_prologue(program, flex_file);
    for (SymbolId symbol = 0; symbol < grammar->symbol_count; symbol++)
        declare_symbol(program, symbol);
    for (RuleId rule = 0; rule < grammar->rule_count; rule++)
        describe_children(program, rule);
    for (RuleId rule = START_RULE + 1; rule < grammar->rule_count; rule++)
        compile_rule(program, rule);
    g_auto(Compiler) compiler =
        compiler_start(program, program_words(program, grammar->semantics.initial_action), NO_RULE);
    program->initial_action = compile_statements(&compiler);
    return program;
}

void program_free(Program *program)
{
    GHashTable *const tables[] = {program->variables, program->functions, program->types,
                                  program->members,   program->constants, program->labels,
                                  program->assigned};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    for (SymbolId symbol = 0; symbol < program->grammar->symbol_count; symbol++)
        g_clear_pointer(&program->symbols[symbol].attributes, g_array_unref);
    for (RuleId rule = 0; rule < program->grammar->rule_count; rule++)
        g_clear_pointer(&program->schemes[rule].actions, g_array_unref);
    g_ptr_array_unref(program->prelude);
    g_free(program->symbols);
    g_free(program->schemes);
    g_free(program);
}

const Code *program_compile_flex_action(Program *program, Source *source, Span action,
                                        LexerVariables *variables)
{
    g_auto(Compiler) compiler =
        compiler_start(program, words_cut(program->store, source, action, false), NO_RULE);
    compiler.in_lexer = true;
    compiler_add_local(&compiler, &variables->text);
    compiler_add_local(&compiler, &variables->length);
    compiler_add_local(&compiler, &variables->value);
    return compile_statements(&compiler);
}
