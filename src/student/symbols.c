#include "base/suggest.h"
#include "student/checker.h"

static const Scope *scope_at(const SymbolTable *table, ScopeId scope)
{
    return &g_array_index(table->scopes, Scope, scope);
}

static DeclarationId look_up(const Checker *checker, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(checker->visible, name)) - 1;
}

static void make_visible(Checker *checker, const char *name, DeclarationId declaration)
{
    if (declaration == NO_DECLARATION)
        g_hash_table_remove(checker->visible, name);
    else
        g_hash_table_insert(checker->visible, (char *)name, GINT_TO_POINTER(declaration + 1));
}

static int line_of(const Checker *checker, const Declaration *declaration)
{
    Span name = checker->syntax->nodes[declaration->node].token;
    return source_line_number(checker->syntax->tree->source, name.offset);
}

static void open_scope(Checker *checker, AbstractId node)
{
    SymbolTable *table = checker->table;
    int depth = checker->scope == NO_SCOPE ? 0 : scope_at(table, checker->scope)->depth + 1;
    Scope scope = {node, checker->scope, depth};
    checker->scope = (ScopeId)table->scopes->len;
    g_array_append_val(table->scopes, scope);
    checker_record(checker, CHECKED_OPEN, node, NO_DECLARATION, TYPE_VOID);
}

static void close_scope(Checker *checker)
{
    while (checker->locals != NO_DECLARATION) {
        const Declaration *local = symbol_table_at(checker->table, checker->locals);
        if (local->scope != checker->scope)
            break;
        make_visible(checker, local->name, local->hides);
        checker->locals = local->follows;
    }
    const Scope *scope = scope_at(checker->table, checker->scope);
    checker_record(checker, CHECKED_CLOSE, scope->node, NO_DECLARATION, TYPE_VOID);
    checker->scope = scope->parent;
}

/* Gives a declaration that is about to be added its slot. */
static void place(Checker *checker, Declaration *declaration)
{
    SymbolTable *table = checker->table;
    if (declaration->kind == DECLARED_FUNCTION) {
        declaration->slot = -1;
        declaration->parameter_count =
            syntax_shape(checker->syntax, declaration->node)->child_count - 1;
    } else if (declaration->kind == DECLARED_GLOBAL) {
        declaration->slot = table->global_count++;
    } else {
        DeclarationId before = declaration->follows = checker->locals;
        declaration->slot = before == NO_DECLARATION ? 0 : symbol_table_at(table, before)->slot + 1;
        checker->locals = (DeclarationId)table->declarations->len;
        Declaration *function = symbol_table_at(table, checker->function);
        function->slot_count = MAX(function->slot_count, declaration->slot + 1);
    }
}

static bool declare(Checker *checker, AbstractId id, DeclarationKind kind)
{
    SymbolTable *table = checker->table;
    const SyntaxNode *node = &checker->syntax->nodes[id];
    DeclarationId earlier = look_up(checker, node->text);
    if (earlier != NO_DECLARATION && symbol_table_at(table, earlier)->scope == checker->scope)
        return fault_set(checker->fault, id, node->token,
                         "'%s' is already declared in this scope, on line %d", node->text,
                         line_of(checker, symbol_table_at(table, earlier)));
    Declaration declaration = {node->text,
                               kind,
                               node->type,
                               id,
                               checker->scope,
                               .hides = earlier,
                               .follows = NO_DECLARATION};
    place(checker, &declaration);
    table->named[id] = (DeclarationId)table->declarations->len;
    g_array_append_val(table->declarations, declaration);
    make_visible(checker, node->text, table->named[id]);
    checker_record(checker, CHECKED_DECLARE, id, table->named[id], node->type);
    return true;
}

/* So that a function may use any of them, wherever it stands. */
static bool declare_globals(Checker *checker)
{
    const Syntax *syntax = checker->syntax;
    for (AbstractId id = 1; id < syntax->tree->count; id = syntax_shape(syntax, id)->end) {
        bool is_function = syntax->nodes[id].kind == SYNTAX_FUNCTION;
        if (!declare(checker, id, is_function ? DECLARED_FUNCTION : DECLARED_GLOBAL))
            return false;
    }
    return true;
}

static bool fail_undeclared(const Checker *checker, AbstractId id)
{
    const SymbolTable *table = checker->table;
    const SyntaxNode *node = &checker->syntax->nodes[id];
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (DeclarationId known = (DeclarationId)table->declarations->len - 1; known >= 0; known--) {
        const Declaration *declaration = symbol_table_at(table, known);
        if (look_up(checker, declaration->name) == known)
            g_ptr_array_add(names, (char *)declaration->name);
        else if (g_str_equal(declaration->name, node->text))
            return fault_set(checker->fault, id, node->token,
                             "'%s' is not in scope here; the one on line %d ends with its block",
                             node->text, line_of(checker, declaration));
    }
    g_ptr_array_add(names, NULL);
    const char *meant = g_utf8_strlen(node->text, -1) > 2
                            ? suggest(node->text, (const char *const *)names->pdata)
                            : NULL;
    g_autofree char *hint = meant ? g_strdup_printf("; did you mean '%s'?", meant) : g_strdup("");
    return fault_set(checker->fault, id, node->token, "'%s' is not declared%s", node->text, hint);
}

static bool resolve(Checker *checker, AbstractId id)
{
    const SyntaxNode *node = &checker->syntax->nodes[id];
    DeclarationId found = look_up(checker, node->text);
    if (found == NO_DECLARATION)
        return fail_undeclared(checker, id);
    const Declaration *declaration = symbol_table_at(checker->table, found);
    bool is_function = declaration->kind == DECLARED_FUNCTION;
    if (is_function != (node->kind == SYNTAX_CALL))
        return fault_set(checker->fault, id, node->token, "'%s' is a %s (line %d), not a %s",
                         node->text, is_function ? "function" : "variable",
                         line_of(checker, declaration), is_function ? "variable" : "function");
    if (checker->function == NO_DECLARATION && !is_function &&
        id < syntax_shape(checker->syntax, declaration->node)->end)
        return fault_set(checker->fault, id, node->token,
                         "'%s' is used before its definition on line %d has given it a value",
                         node->text, line_of(checker, declaration));
    checker->table->named[id] = found;
    checker_record(checker, CHECKED_RESOLVE, id, found, declaration->type);
    return true;
}

static bool enter(Checker *checker, AbstractId id)
{
    const SyntaxNode *nodes = checker->syntax->nodes;
    switch (nodes[id].kind) {
    case SYNTAX_PROGRAM:
        open_scope(checker, id);
        return declare_globals(checker);
    case SYNTAX_FUNCTION:
        checker->function = checker->table->named[id];
        open_scope(checker, id);
        return true;
    case SYNTAX_BLOCK:
        if (nodes[syntax_shape(checker->syntax, id)->parent].kind != SYNTAX_FUNCTION)
            open_scope(checker, id);
        return true;
    case SYNTAX_PARAMETER:
        return declare(checker, id, DECLARED_PARAMETER);
    case SYNTAX_NAME:
    case SYNTAX_CALL:
        return resolve(checker, id);
    default:
        return true;
    }
}

static bool find_main(Checker *checker)
{
    DeclarationId found = look_up(checker, "main");
    if (found == NO_DECLARATION) {
        Span whole = syntax_shape(checker->syntax, 0)->span;
        return fault_set(checker->fault, 0, (Span){whole.offset + whole.length, 0},
                         "the program has no function 'main' to run");
    }
    const Declaration *entry = symbol_table_at(checker->table, found);
    if (entry->kind != DECLARED_FUNCTION || entry->parameter_count > 0)
        return fault_set(checker->fault, entry->node, checker->syntax->nodes[entry->node].token,
                         "'main' must be a function without parameters");
    checker->table->main = found;
    return true;
}

/* A local comes into scope after its first value, which therefore cannot read it. */
static bool leave(Checker *checker, AbstractId id)
{
    SyntaxKind kind = checker->syntax->nodes[id].kind;
    if (!checker_type(checker, id))
        return false;
    if (kind == SYNTAX_VARIABLE && checker->function != NO_DECLARATION)
        return declare(checker, id, DECLARED_LOCAL);
    if (kind == SYNTAX_PROGRAM && !find_main(checker))
        return false;
    if (kind == SYNTAX_FUNCTION)
        checker->function = NO_DECLARATION;
    if (scope_at(checker->table, checker->scope)->node == id)
        close_scope(checker);
    return true;
}

SymbolTable *symbol_table_new(const Syntax *syntax, bool record, ProgramFault *fault)
{
    gsize count = (gsize)syntax->tree->count;
    SymbolTable *table = g_new(SymbolTable, 1);
    *table = (SymbolTable){
        .syntax = syntax,
        .declarations = g_array_new(FALSE, FALSE, sizeof(Declaration)),
        .scopes = g_array_new(FALSE, FALSE, sizeof(Scope)),
        .types = g_new0(DataType, count),
        .named = g_new0(DeclarationId, count),
        .completes = g_new0(bool, count),
        .main = NO_DECLARATION,
        .events = record ? g_array_new(FALSE, FALSE, sizeof(CheckEvent)) : NULL,
    };
    for (gsize id = 0; id < count; id++)
        table->named[id] = NO_DECLARATION;

    g_autoptr(GHashTable) visible = g_hash_table_new(g_str_hash, g_str_equal);
    Checker checker = {table, syntax, fault, visible, NO_SCOPE, NO_DECLARATION, NO_DECLARATION};
    SyntaxWalk walk = {0};
    do {
        if (!(walk.leaving ? leave : enter)(&checker, walk.node)) {
            checker_record(&checker, CHECKED_ERROR, fault->node, NO_DECLARATION, TYPE_VOID);
            break;
        }
    } while (syntax_walk_on(syntax, &walk));
    return table;
}

void symbol_table_free(SymbolTable *table)
{
    if (!table)
        return;
    g_array_unref(table->declarations);
    g_array_unref(table->scopes);
    g_clear_pointer(&table->events, g_array_unref);
    g_free(table->types);
    g_free(table->named);
    g_free(table->completes);
    g_free(table);
}

const char *declaration_kind_key(DeclarationKind kind)
{
    static const char *const KEYS[] = {"global", "function", "parameter", "local"};
    return KEYS[kind];
}

char *symbol_table_type_text(const SymbolTable *table, DeclarationId declaration)
{
    const Declaration *named = symbol_table_at(table, declaration);
    if (named->kind != DECLARED_FUNCTION)
        return g_strdup(type_name(named->type));
    GString *text = g_string_new("(");
    const SyntaxNode *parameters = &table->syntax->nodes[named->node + 1];
    for (int i = 0; i < named->parameter_count; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", type_name(parameters[i].type));
    g_string_append_printf(text, ") → %s", type_name(named->type));
    return g_string_free(text, FALSE);
}
