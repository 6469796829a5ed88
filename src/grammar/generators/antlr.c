/* ANTLR 4 grammars: parser rules become rules, and lexer rules become token rules. */
#include "grammar/generators/antlr.h"

#include "grammar/ebnf/lower.h"
#include "grammar/ebnf/pattern.h"
#include "grammar/readers.h"

/* `token` is NULL for a rule that gives none. */
static void add_token_rule(Ebnf *ebnf, const LexerRule *rule, DraftSymbol *token,
                           const Expression *body)
{
    Draft *draft = ebnf->draft;
    const TokenRule *form = &rule->form;
    g_autofree char *pattern = rule->is_unread ? NULL : ebnf_pattern(ebnf, body);
    if (!pattern) {
        if (draft_ok(draft))
            warn_at(
                draft->notes, form->source, form->span,
                "this lexer rule is left out, since it %s; give the token a pattern with --token",
                rule->is_unread ? "changes the mode twice"
                                : "is recursive or uses a rule that is not defined");
        return;
    }
    g_autofree char *flagged = g_strconcat(rule->ignores_case ? "(?i)" : "", pattern, NULL);
    TokenRule *added = draft_add_token_rule(draft, token, flagged, body->span);
    source_unref(added->source);
    *added = (TokenRule){form->role,           added->terminal,           added->pattern,
                         g_strdup(form->mode), g_strdup(form->next_mode), form->pushes,
                         form->pops,           source_ref(form->source),  form->span};
}

/* Declares the tokens that parser rules use, and collects each literal once. */
static void declare_tokens(Draft *draft, Expression *expression, GPtrArray *literals)
{
    DraftSymbol *symbol = expression->symbol;
    if (symbol && symbol->kind == KIND_UNKNOWN && symbol->spelling != SPELLED_NAME)
        g_ptr_array_add(literals, expression);
    if (symbol && (symbol->spelling != SPELLED_NAME || antlr_is_token_name(symbol)))
        draft_declare(draft, symbol, KIND_TERMINAL, expression->span);
    for (guint i = 0; i < expression_count(expression); i++)
        declare_tokens(draft, expression_item(expression, i), literals);
}

static void add_tokens(const AntlrReader *reader)
{
    Ebnf *ebnf = reader->ebnf;
    const GArray *lexer_rules = reader->lexer_rules;
    g_autoptr(GPtrArray) literals = g_ptr_array_new();
    for (guint i = 0; i < ebnf->definitions->len; i++) {
        const Definition *definition = ebnf->definitions->pdata[i];
        if (!definition->is_lexical)
            declare_tokens(ebnf->draft, definition->body, literals);
    }
    for (guint i = 0; i < reader->wildcards->len; i++) {
        Expression *excluded = g_array_index(reader->wildcards, Wildcard, i).excluded;
        if (excluded)
            declare_tokens(ebnf->draft, excluded, literals);
    }
    /* PLUS : '+' ; makes the two one token. */
    for (guint i = 0; i < lexer_rules->len; i++) {
        LexerRule rule = g_array_index(lexer_rules, LexerRule, i);
        DraftSymbol *only = expression_unwrap(rule.definition->body)->symbol;
        if (rule.token == rule.definition->lhs && only && only->spelling != SPELLED_NAME &&
            !only->same_as) {
            rule.token->alias = only;
            draft_merge(rule.token, only);
        }
    }
    for (guint i = 0; reader->ignores_case && i < literals->len; i++) {
        const Expression *literal = literals->pdata[i];
        LexerRule rule = {.form = {.source = ebnf->draft->source, .span = literal->span},
                          .ignores_case = true};
        if (!literal->symbol->same_as)
            add_token_rule(ebnf, &rule, literal->symbol, literal);
    }
    for (guint i = 0; i < lexer_rules->len; i++) {
        LexerRule rule = g_array_index(lexer_rules, LexerRule, i);
        if (rule.token)
            draft_declare(ebnf->draft, rule.token, KIND_TERMINAL, rule.definition->span);
        add_token_rule(ebnf, &rule, rule.token, rule.definition->body);
    }
}

static void collect_symbols(const Expression *expression, GHashTable *symbols)
{
    if (expression->symbol)
        g_hash_table_add(symbols, draft_resolve(expression->symbol));
    for (guint i = 0; i < expression_count(expression); i++)
        collect_symbols(expression_item(expression, i), symbols);
}

static void fill_wildcard(Ebnf *ebnf, Wildcard wildcard)
{
    Draft *draft = ebnf->draft;
    Expression *choice = wildcard.choice;
    g_autoptr(GHashTable) excluded = g_hash_table_new(NULL, NULL);
    g_hash_table_add(excluded, draft->end_marker);
    if (wildcard.excluded)
        collect_symbols(wildcard.excluded, excluded);
    for (guint i = 0; i < draft->symbols->len; i++) {
        DraftSymbol *symbol = draft->symbols->pdata[i];
        if (symbol->kind == KIND_TERMINAL && !symbol->same_as &&
            !g_hash_table_contains(excluded, symbol))
            expression_add(choice, expression_of_symbol(ebnf, symbol, choice->span));
    }
    if (expression_count(choice) == 0)
        draft_fail(draft, choice->span, "the grammar has no token that this could stand for");
}

/* Gives a precedence to the tokens that the expression can start with. */
static void rank_operators(const Expression *expression, const DraftSymbol *rank)
{
    DraftSymbol *symbol = expression->symbol ? draft_resolve(expression->symbol) : NULL;
    if (symbol && symbol->kind == KIND_TERMINAL && !symbol->precedence) {
        symbol->precedence = rank->precedence;
        symbol->associativity = rank->associativity;
    }
    for (guint i = 0; i < expression_count(expression); i++) {
        const Expression *item = expression_item(expression, i);
        rank_operators(item, rank);
        if (expression->kind == EXPRESSION_SEQUENCE && item->kind != EXPRESSION_OPTION)
            break;
    }
}

static bool has_at(const Expression *sequence, guint index, const DraftSymbol *symbol)
{
    return expression_count(sequence) > 1 && expression_item(sequence, index)->symbol == symbol;
}

/* In a left-recursive rule, earlier alternatives bind tighter. Each gets a precedence of its own,
 * through a token that no input holds. */
static void rank_alternatives(AntlrReader *reader, const Definition *definition, int *level)
{
    Ebnf *ebnf = reader->ebnf;
    const Expression *body = definition->body;
    bool is_left_recursive = false;
    for (guint i = 0; i < expression_count(body); i++)
        is_left_recursive |= has_at(expression_item(body, i), 0, definition->lhs);
    for (guint i = 0; is_left_recursive && i < expression_count(body); i++) {
        Expression *alternative = expression_item(body, i);
        guint count = expression_count(alternative);
        bool follows_operand = has_at(alternative, 0, definition->lhs);
        if (!follows_operand && !has_at(alternative, count - 1, definition->lhs))
            continue;
        g_autofree char *name = g_strdup_printf("%s#%u", definition->lhs->text, i + 1);
        DraftSymbol *rank = draft_symbol(ebnf->draft, SPELLED_NAME, name, alternative->span);
        bool is_right = g_hash_table_contains(reader->right_associative, alternative);
        draft_set_precedence(ebnf->draft, rank, (*level)--, is_right ? ASSOC_RIGHT : ASSOC_LEFT,
                             alternative->span);
        alternative->precedence_symbol = rank;
        for (guint j = 1; follows_operand && j < count; j++) {
            rank_operators(expression_item(alternative, j), rank);
            follows_operand = expression_item(alternative, j)->kind == EXPRESSION_OPTION;
        }
    }
}

/* The start rule is the first whose alternatives all end in EOF, which the parser adds itself. */
static void try_as_start(Draft *draft, const Definition *definition)
{
    const Expression *body = definition->body;
    for (guint i = 0; i < expression_count(body); i++) {
        const Expression *alternative = expression_item(body, i);
        guint count = expression_count(alternative);
        if (count == 0 || expression_item(alternative, count - 1)->symbol != draft->end_marker)
            return;
    }
    for (guint i = 0; i < expression_count(body); i++) {
        GPtrArray *items = expression_item(body, i)->items;
        g_ptr_array_remove_index(items, items->len - 1);
    }
    draft->start = definition->lhs;
}

void read_antlr(Draft *draft)
{
    draft->terminals_are_declared = true;
    draft->default_precedence = PRECEDENCE_OF_NONE;
    draft->semantics.style = ACTIONS_ANTLR;
    draft->semantics.is_java = true;
    g_autoptr(Ebnf) ebnf = ebnf_new(draft);
    g_autoptr(GStringChunk) names = g_string_chunk_new(256);
    g_autoptr(GArray) lexer_rules = g_array_new(FALSE, FALSE, sizeof(LexerRule));
    g_autoptr(GArray) wildcards = g_array_new(FALSE, FALSE, sizeof(Wildcard));
    g_autoptr(GHashTable) right_associative = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_unref);
    AntlrReader reader = {ebnf, names, lexer_rules, wildcards,
                          .right_associative = right_associative};
    antlr_read_files(&reader, sources);
    if (!draft_ok(draft))
        return;
    if (reader.predicate.length)
        warn_at(draft->notes, draft->source, reader.predicate,
                "predicates are not run; each is taken to be true");
    add_tokens(&reader);
    for (guint i = 0; i < wildcards->len && draft_ok(draft); i++)
        fill_wildcard(ebnf, g_array_index(wildcards, Wildcard, i));
    int level = (int)ebnf->expressions->len; /* more than there are alternatives */
    for (guint i = 0; i < ebnf->definitions->len; i++) {
        const Definition *definition = ebnf->definitions->pdata[i];
        if (definition->is_lexical)
            continue;
        if (!draft->start)
            try_as_start(draft, definition);
        rank_alternatives(&reader, definition, &level);
    }
    ebnf_lower(ebnf, draft->options.method);
}
