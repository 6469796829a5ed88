/* Types and declarators, in C, C++ or Java. */
#include "translate/code/compiler.h"

static const char QUALIFIERS[] = "const constexpr volatile register inline final public private "
                                 "protected static extern typedef";

static const struct {
    const char *names;
    Sort sort;
} NAMED_TYPES[] = {
    {"bool _Bool boolean Boolean", SORT_BOOL},
    {"char int8_t byte Character", SORT_CHAR},
    {"uint8_t", SORT_UNSIGNED_CHAR},
    {"short int16_t Short", SORT_SHORT},
    {"uint16_t", SORT_UNSIGNED_SHORT},
    {"int32_t Integer", SORT_INT},
    {"uint32_t", SORT_UNSIGNED},
    {"long int64_t intmax_t ssize_t Long", SORT_LONG},
    {"uint64_t uintmax_t size_t", SORT_UNSIGNED_LONG},
    {"float Float", SORT_FLOAT},
    {"double Double", SORT_DOUBLE},
    {"string String", SORT_STRING},
    {"auto var Object", SORT_NONE},
    {"void", SORT_UNKNOWN},
};

static bool take_basic_type(Compiler *compiler, Sort *sort)
{
    const Word *first = compiler->at;
    bool is_unsigned = false;
    *sort = SORT_INT;
    for (bool is_basic = true; is_basic; compiler->at += is_basic) {
        is_unsigned |= word_is(compiler->at, "unsigned");
        is_basic = word_is_any(compiler->at, "signed unsigned int const");
        bool may_be_name =
            compiler->at > first && !word_is_any(compiler->at, "char short long double");
        for (gsize i = 0; i < G_N_ELEMENTS(NAMED_TYPES) && !is_basic && !may_be_name; i++) {
            is_basic = word_is_any(compiler->at, NAMED_TYPES[i].names);
            bool is_long_double = *sort == SORT_LONG && NAMED_TYPES[i].sort == SORT_DOUBLE;
            if (is_basic)
                *sort = is_long_double ? SORT_UNKNOWN : NAMED_TYPES[i].sort;
        }
    }
    if (is_unsigned && sort_is_integer(*sort))
        ++*sort;
    return compiler->at > first;
}

/* A name that is declared in two ways is of no known type. */
static void enter(GHashTable *table, const char *name, Sort sort)
{
    gpointer earlier = NULL;
    if (g_hash_table_lookup_extended(table, name, NULL, &earlier) &&
        GPOINTER_TO_INT(earlier) != (int)sort)
        sort = SORT_UNKNOWN;
    g_hash_table_insert(table, (gpointer)name, GINT_TO_POINTER(sort));
}

Sort take_pointers(Compiler *compiler, Sort sort)
{
    for (; word_is_any(compiler->at, "* & const"); compiler->at++) {
        if (word_is(compiler->at, "*"))
            sort = sort == SORT_CHAR ? SORT_STRING : SORT_NULL;
    }
    return sort;
}

void read_members(Compiler *compiler, const Word *end)
{
    Type type = {0};
    while (compiler->at < end) {
        bool has_type = compiler_take(compiler, ",") || take_type(compiler, &type);
        Sort sort = take_pointers(compiler, type.sort);
        if (has_type && compiler->at->kind == WORD_NAME) {
            if (word_is(compiler->at + 1, "["))
                sort = sort == SORT_CHAR ? SORT_STRING : SORT_NULL;
            enter(compiler->program->members, compiler->at->text, sort);
        }
        while (compiler->at < end && !word_is_any(compiler->at, ", ;"))
            compiler->at = word_skip(compiler->at);
        compiler_take(compiler, ";");
    }
}

static void read_enumerators(Compiler *compiler, const Word *open)
{
    for (const Word *at = open + 1; at < open->last; at++) {
        if (word_is(at, "="))
            return;
    }
    for (const Word *at = open + 1; at < open->last; at++) {
        if (at->kind == WORD_NAME)
            g_hash_table_add(compiler->program->constants, (gpointer)at->text);
    }
}

/* After struct, union, class or enum. */
static void read_tagged_type(Compiler *compiler, bool is_enum)
{
    compiler_take(compiler, "class");
    compiler->at += compiler->at->kind == WORD_NAME;
    const Word *open = compiler->at;
    if (!word_is(open, "{"))
        return;
    compiler->at++;
    if (is_enum) {
        read_enumerators(compiler, open);
    } else if (compiler_descend(compiler)) {
        read_members(compiler, open->last);
        compiler->depth--;
    }
    compiler->at = word_skip(open);
}

/* Takes <…> if all that it holds could be types. Returns the first word of the last of them. */
static const Word *take_type_arguments(Compiler *compiler)
{
    enum { MOST_WORDS = 40 };
    const Word *last = compiler->at + 1;
    int depth = 0;
    for (const Word *at = compiler->at;
         word_is(compiler->at, "<") && at - compiler->at < MOST_WORDS; at++) {
        if (at->kind != WORD_NAME && !word_is_any(at, "< > >> , * . ? [ ]"))
            break;
        depth += word_is(at, "<") - word_is(at, ">") - 2 * word_is(at, ">>");
        last = depth == 1 && word_is(at, ",") ? at + 1 : last;
        if (depth == 0) {
            compiler->at = at + 1;
            return last;
        }
    }
    return NULL;
}

static void read_named_type(Compiler *compiler, Type *type)
{
    while (compiler->program->is_java && word_is(compiler->at + 1, ".") &&
           compiler->at[2].kind == WORD_NAME)
        compiler->at += 2;
    const Word *name = compiler->at++;
    gpointer sort = GINT_TO_POINTER(SORT_UNKNOWN);
    if (g_hash_table_contains(compiler->program->types, name->text)) {
        sort = g_hash_table_lookup(compiler->program->types, name->text);
        type->is_evident = true;
    }
    type->sort = (Sort)GPOINTER_TO_INT(sort);
    const Word *last = take_type_arguments(compiler);
    type->is_map =
        word_is_any(name, "map unordered_map Map HashMap TreeMap LinkedHashMap Hashtable");
    if (type->is_map && last) {
        Compiler inside = *compiler;
        inside.at = last;
        type->sort = take_pointers(&inside, take_basic_type(&inside, &type->sort) ? type->sort
                                                                                  : SORT_UNKNOWN);
    }
}

bool take_type(Compiler *compiler, Type *type)
{
    if (compiler->at->kind != WORD_NAME)
        return false;
    *type = (Type){.sort = SORT_UNKNOWN};
    for (; word_is_any(compiler->at, QUALIFIERS); compiler->at++) {
        type->is_evident = true;
        type->is_static |= word_is(compiler->at, "static");
        type->is_extern |= word_is(compiler->at, "extern");
        type->is_typedef |= word_is(compiler->at, "typedef");
    }
    Sort basic = SORT_NONE;
    if (word_is_any(compiler->at, "struct union class enum")) {
        read_tagged_type(compiler, word_is(compiler->at++, "enum"));
        type->is_evident = true;
    } else if (take_basic_type(compiler, &basic)) {
        type->sort = basic;
        type->is_evident = true;
    } else if (compiler->at->kind == WORD_NAME) {
        read_named_type(compiler, type);
    }
    return true;
}

Sort type_at(Program *program, const Word *words)
{
    g_auto(Compiler) compiler = compiler_start(program, words, NO_RULE);
    Type type = {0};
    if (!take_type(&compiler, &type) || type.is_map)
        return SORT_UNKNOWN;
    Sort sort = take_pointers(&compiler, type.sort);
    return word_is(compiler.at, "[") ? SORT_NULL : sort;
}

Sort type_of_member(const Program *program, const char *name)
{
    gpointer sort = g_hash_table_lookup(program->members, name);
    return sort ? (Sort)GPOINTER_TO_INT(sort) : SORT_UNKNOWN;
}

Sort type_of_tag(Program *program, const Word *tag)
{
    if (program->grammar->semantics.tags_are_types)
        return type_at(program, tag);
    while (word_is(tag + 1, "."))
        tag += 2;
    return type_of_member(program, tag->text);
}

/* Takes any brackets. An array of several dimensions is not followed. */
static void read_dimensions(Compiler *compiler, Variable *variable)
{
    for (; word_is(compiler->at, "["); compiler->at = word_skip(compiler->at)) {
        const Word *size = compiler->at + 1;
        if (variable->is_array || variable->is_buffer)
            variable->exposure = EXPOSED_TO_LEXER;
        variable->is_buffer = variable->type == SORT_CHAR && !compiler->program->is_java;
        variable->is_array = !variable->is_buffer;
        variable->type = variable->is_buffer ? SORT_STRING : variable->type;
        const Function *macro = g_hash_table_lookup(compiler->program->functions, size->text);
        const Word *number = macro && macro->body + 1 == macro->end ? macro->body : size;
        if (number->kind == WORD_NUMBER && size + 1 == compiler->at->last)
            variable->length = g_ascii_strtoll(number->text, NULL, 0);
    }
}

static Value zero_of(const Compiler *compiler, const Variable *variable, bool is_map)
{
    if (is_map && compiler->program->is_java)
        return (Value){.sort = SORT_NULL};
    if (variable->is_buffer)
        return value_string("");
    /* A char * starts as null and a std::string as empty, and the sort does not tell which. */
    if (variable->type == SORT_STRING)
        return (Value){0};
    return cast(value_integer(SORT_INT, 0), variable->type, &(FaultKind){0});
}

/* NULL if there is none to run. */
static Code *read_initialiser(Compiler *compiler, const Word *name, Variable *variable)
{
    bool is_listed = word_is_any(compiler->at, "( {");
    if (!is_listed && !compiler_take(compiler, "="))
        return NULL;
    const Word *first = compiler->at;
    if (!is_listed && !variable->is_array && !word_is(first, "{")) {
        Code *place = code_variable(compiler, name, variable);
        return code_assignment(compiler, name, place, compile_operand(compiler));
    }
    while (compiler->at->kind != WORD_END && !word_is_any(compiler->at, ", ;")) {
        if (!take_type_arguments(compiler))
            compiler->at = word_skip(compiler->at);
    }
    bool is_zeroed =
        word_is(first, "{") &&
        (first->last == first + 1 || (first->last == first + 2 && g_str_equal(first[1].text, "0")));
    bool is_new =
        word_is(first, "new") && (word_is(compiler->at - 2, "(") || word_is(compiler->at - 1, "]"));
    if (!is_zeroed && !is_new)
        variable->value = (Value){0};
    return NULL;
}

static void enter_variable(Compiler *compiler, Variable *variable, bool is_global)
{
    if (!is_global) {
        compiler_add_local(compiler, variable);
        return;
    }
    /* Twice is under #if, or after an extern. */
    if (g_hash_table_contains(compiler->program->variables, variable->name))
        variable->exposure = EXPOSED_TO_LEXER;
    g_hash_table_insert(compiler->program->variables, (gpointer)variable->name, variable);
}

Code *declare_variable(Compiler *compiler, Type type, bool is_global)
{
    Program *program = compiler->program;
    Variable *variable = store_allocate(program->store, sizeof *variable);
    *variable = (Variable){.type = take_pointers(compiler, type.sort),
                           .is_lasting = is_global || type.is_static,
                           .is_array = type.is_map,
                           .is_map = type.is_map};
    read_dimensions(compiler, variable);
    const Word *name = compiler->at;
    if (name->kind != WORD_NAME)
        return code_failure(compiler);
    variable->name = compiler->at++->text;
    read_dimensions(compiler, variable);
    if (type.is_typedef) {
        enter(program->types, name->text,
              variable->is_array || variable->is_buffer ? SORT_UNKNOWN : variable->type);
        return NULL;
    }
    if (type.is_extern)
        variable->exposure = EXPOSED_TO_LEXER;
    else if (is_global && !type.is_static && !program->is_java)
        variable->exposure = MAX(variable->exposure, EXPOSED_TO_FOREIGN);
    if (variable->is_lasting)
        variable->value = zero_of(compiler, variable, type.is_map);
    enter_variable(compiler, variable, is_global);
    Code *initialiser = read_initialiser(compiler, name, variable);
    if (compiler->failed)
        variable->value = (Value){0};
    if (initialiser || variable->is_lasting)
        return initialiser;
    return code_new(compiler, FORM_LOSS, name, (Code *[]){code_variable(compiler, name, variable)},
                    1);
}
