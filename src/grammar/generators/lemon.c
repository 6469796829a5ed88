/* The grammar files of SQLite's lemon. */
#include "grammar/ebnf/lower.h"
#include "grammar/generators/scanner.h"
#include "grammar/readers.h"

typedef struct {
    Ebnf *ebnf;
    Scanner *scanner;
    GHashTable *token_classes; /* from a symbol to its choice of tokens */
    int precedence_levels;
} LemonReader;

/* Tokens start with a capital. NULL if no name is next. */
static DraftSymbol *take_symbol(LemonReader *reader)
{
    Scanner *scanner = reader->scanner;
    Draft *draft = reader->ebnf->draft;
    if (scanner->kind != LEXEME_NAME)
        return NULL;
    DraftSymbol *symbol = draft_symbol(draft, SPELLED_NAME, scanner->text->str, scanner->span);
    if (g_str_equal(symbol->text, "error"))
        draft->error_token = symbol;
    if (g_ascii_isupper(symbol->text[0]) || symbol == draft->error_token)
        draft_declare(draft, symbol, KIND_TERMINAL, scanner->span);
    scanner_advance(scanner);
    return symbol;
}

static DraftSymbol *expect_symbol(LemonReader *reader)
{
    DraftSymbol *symbol = take_symbol(reader);
    if (!symbol)
        scanner_fail_expected(reader->scanner, "a symbol");
    return symbol ? symbol : reader->ebnf->draft->end_marker;
}

static bool take_bar(Scanner *scanner)
{
    return scanner_take(scanner, LEXEME_SIGN, "|") || scanner_take(scanner, LEXEME_SIGN, "/");
}

static void add_next_symbol(LemonReader *reader, Expression *choice)
{
    DraftSymbol *symbol = expect_symbol(reader);
    Expression *class = g_hash_table_lookup(reader->token_classes, symbol);
    for (guint i = 0; i < (class ? expression_count(class) : 1); i++) {
        DraftSymbol *member = class ? expression_item(class, i)->symbol : symbol;
        expression_add(choice,
                       expression_of_symbol(reader->ebnf, member, reader->scanner->previous));
    }
}

static Span read_label(Scanner *scanner)
{
    if (!scanner_take(scanner, LEXEME_SIGN, "("))
        return (Span){0};
    Span label = scanner_take_kind(scanner, LEXEME_NAME) ? scanner->previous : (Span){0};
    scanner_expect_sign(scanner, ")");
    return label;
}

static void read_action(LemonReader *reader, Expression *sequence)
{
    while (scanner_take_kind(reader->scanner, LEXEME_CODE))
        expression_annotate(reader->ebnf, sequence, ANNOTATION_ACTION, reader->scanner->previous);
}

static void read_rule(LemonReader *reader)
{
    Scanner *scanner = reader->scanner;
    Span head = scanner->span;
    DraftSymbol *lhs = expect_symbol(reader);
    Span own_label = read_label(scanner);
    scanner_expect_sign(scanner, "::=");
    Expression *sequence = expression_new(reader->ebnf, EXPRESSION_SEQUENCE, scanner->span);
    expression_annotate(reader->ebnf, sequence, ANNOTATION_OWN_LABEL, own_label);
    while (scanner->kind == LEXEME_NAME) {
        Expression *choice = expression_new(reader->ebnf, EXPRESSION_CHOICE, scanner->span);
        do
            add_next_symbol(reader, choice);
        while (take_bar(scanner));
        expression_add(sequence,
                       expression_count(choice) == 1 ? expression_item(choice, 0) : choice);
        expression_label(reader->ebnf, choice, read_label(scanner));
    }
    scanner_expect_sign(scanner, ".");
    read_action(reader, sequence);
    if (scanner_take(scanner, LEXEME_SIGN, "[")) {
        sequence->precedence_symbol = expect_symbol(reader);
        scanner_expect_sign(scanner, "]");
        read_action(reader, sequence);
    }
    ebnf_define(reader->ebnf, lhs, expression_around(reader->ebnf, EXPRESSION_CHOICE, sequence),
                head);
}

static void read_token_class(LemonReader *reader)
{
    DraftSymbol *name = expect_symbol(reader);
    Expression *choice = expression_new(reader->ebnf, EXPRESSION_CHOICE, reader->scanner->span);
    do
        add_next_symbol(reader, choice);
    while (take_bar(reader->scanner) || reader->scanner->kind == LEXEME_NAME);
    scanner_expect_sign(reader->scanner, ".");
    g_hash_table_insert(reader->token_classes, name, choice);
}

/* Reads the condition of a %if with no macro defined. Like lemon, it groups to the right. */
static bool read_condition(LemonReader *reader, int depth)
{
    Scanner *scanner = reader->scanner;
    if (!draft_check_depth(reader->ebnf->draft, depth, scanner->span))
        return false;
    bool value = false;
    while (scanner_take(scanner, LEXEME_SIGN, "!"))
        value = !value;
    if (scanner_take(scanner, LEXEME_SIGN, "(")) {
        value ^= read_condition(reader, depth + 1);
        scanner_expect_sign(scanner, ")");
    } else if (!scanner_take_kind(scanner, LEXEME_NAME)) {
        scanner_fail_expected(scanner, "the name of a macro");
    }
    bool is_or = scanner_take(scanner, LEXEME_SIGN, "|");
    if (!is_or && !scanner_take(scanner, LEXEME_SIGN, "&"))
        return value;
    scanner_expect_sign(scanner, is_or ? "|" : "&");
    bool rest = read_condition(reader, depth + 1);
    return is_or ? value || rest : value && rest;
}

/* Skips lines up to and including the matching %else or %endif, which starts a line. */
static void skip_branch(Scanner *scanner, Span opened)
{
    Cursor *cursor = &scanner->cursor;
    cursor->at = cursor->draft->source->text + opened.offset;
    for (int depth = 1; depth > 0 && *cursor->at;) {
        cursor_skip_past(cursor, "\n%", opened, "condition");
        if (cursor_take(cursor, "if"))
            depth++;
        else if (cursor_take(cursor, "endif") || (depth == 1 && cursor_take(cursor, "else")))
            depth--;
    }
    cursor_skip_line(cursor);
    scanner_advance(scanner);
}

static bool take_conditional(LemonReader *reader)
{
    Scanner *scanner = reader->scanner;
    Span opened = scanner->span;
    bool is_negated = scanner_take(scanner, LEXEME_DIRECTIVE, "ifndef");
    if (is_negated || scanner_take(scanner, LEXEME_DIRECTIVE, "ifdef") ||
        scanner_take(scanner, LEXEME_DIRECTIVE, "if")) {
        if (read_condition(reader, 0) == is_negated)
            skip_branch(scanner, opened);
    } else if (scanner_is(scanner, LEXEME_DIRECTIVE, "else")) {
        skip_branch(scanner, opened);
    } else if (scanner_is(scanner, LEXEME_DIRECTIVE, "endif")) {
        cursor_skip_line(&scanner->cursor);
        scanner_advance(scanner);
    } else {
        return false;
    }
    return true;
}

static DraftSymbol *expect_token(LemonReader *reader)
{
    Span span = reader->scanner->span;
    DraftSymbol *symbol = expect_symbol(reader);
    if (symbol->kind != KIND_TERMINAL)
        draft_fail(reader->ebnf->draft, span, "expected a token, which starts with a capital");
    return symbol;
}

/* `fallback` may be NULL. */
static void read_token_list(LemonReader *reader, Associativity associativity, DraftSymbol *fallback)
{
    reader->precedence_levels += associativity != ASSOC_NONE;
    do {
        for (DraftSymbol *token; (token = take_symbol(reader));) {
            if (fallback)
                token->fallback = fallback;
            if (associativity != ASSOC_NONE)
                draft_set_precedence(reader->ebnf->draft, token, reader->precedence_levels,
                                     associativity, reader->scanner->previous);
        }
    } while (take_conditional(reader));
    scanner_expect_sign(reader->scanner, ".");
}

static void read_argument(LemonReader *reader, const char *declaration)
{
    Scanner *scanner = reader->scanner;
    Draft *draft = reader->ebnf->draft;
    bool is_type = g_str_equal(declaration, "type");
    DraftSymbol *symbol =
        is_type || g_str_equal(declaration, "destructor") ? expect_symbol(reader) : NULL;
    if (scanner->kind == LEXEME_SIGN || scanner->kind == LEXEME_DIRECTIVE)
        scanner_fail_expected(scanner, "the declaration's argument");
    if (is_type)
        symbol->signature.type = scanner->span;
    else if (g_str_equal(declaration, "token-type"))
        draft->semantics.token_type = scanner->span;
    else if (g_str_equal(declaration, "default-type"))
        draft->semantics.value_type = scanner->span;
    else if (g_str_equal(declaration, "include") || g_str_equal(declaration, "code"))
        draft_add_code(draft, span_inside(scanner->span, 1));
    scanner_advance(scanner);
}

static void read_declaration(LemonReader *reader)
{
    Scanner *scanner = reader->scanner;
    Draft *draft = reader->ebnf->draft;
    g_autofree char *name = g_strdup(scanner->text->str);
    scanner_advance(scanner);
    Associativity associativity = associativity_named(name);
    if (associativity != ASSOC_NONE || g_str_equal(name, "token")) {
        read_token_list(reader, associativity, NULL);
    } else if (g_str_equal(name, "fallback")) {
        read_token_list(reader, ASSOC_NONE, expect_token(reader));
    } else if (g_str_equal(name, "wildcard")) {
        draft->wildcard = expect_token(reader);
        scanner_expect_sign(scanner, ".");
    } else if (g_str_equal(name, "token-class")) {
        read_token_class(reader);
    } else if (g_str_equal(name, "start-symbol")) {
        draft->start = expect_symbol(reader);
    } else {
        read_argument(reader, name);
    }
}

void read_lemon(Draft *draft)
{
    draft->terminals_are_declared = true;
    draft->declared_method = METHOD_LALR1;
    draft->ranks_reductions = true;
    draft->semantics.style = ACTIONS_LEMON;
    draft->semantics.tags_are_types = true;
    draft->default_precedence = PRECEDENCE_OF_FIRST_RANKED;
    g_auto(Scanner) scanner = scanner_start(draft, DIALECT_LEMON);
    g_autoptr(Ebnf) ebnf = ebnf_new(draft);
    g_autoptr(GHashTable) token_classes = g_hash_table_new(NULL, NULL);
    LemonReader reader = {ebnf, &scanner, token_classes, 0};
    while (scanner.kind != LEXEME_END) {
        if (scanner.kind == LEXEME_NAME)
            read_rule(&reader);
        else if (scanner.kind != LEXEME_DIRECTIVE && !scanner_take_kind(&scanner, LEXEME_CODE))
            scanner_fail_expected(&scanner, "a rule or a declaration");
        else if (scanner.kind == LEXEME_DIRECTIVE && !take_conditional(&reader))
            read_declaration(&reader);
    }
    ebnf_lower(ebnf, draft->options.method);
}
