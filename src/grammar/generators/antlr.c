/* ANTLR 4 grammars: parser rules become rules, and lexer rules become token rules. */
#include "grammar/generators/antlr.h"

#include "grammar/ebnf/lower.h"
#include "grammar/ebnf/pattern.h"
#include "grammar/readers.h"

typedef struct {
    const Definition *definition;
    DraftSymbol *token; /* NULL for a skip */
} LexerRule;

static bool is_token_name(const DraftSymbol *symbol)
{
    return g_unichar_isupper(g_utf8_get_char(symbol->text));
}

/* After the @ of @members { … } or @parser::members { … }. Its last name goes into `name`. */
static Span read_named_action(Scanner *scanner, GString *name)
{
    do {
        if (scanner->kind == LEXEME_NAME)
            g_string_assign(name, scanner->text->str);
    } while (scanner_take_kind(scanner, LEXEME_NAME) || scanner_take(scanner, LEXEME_SIGN, ":"));
    if (!scanner_take_kind(scanner, LEXEME_CODE))
        scanner_fail_expected(scanner, "an action in braces");
    return scanner->previous;
}

static bool has_option(const char *block, const char *pattern)
{
    return g_regex_match_simple(pattern, block, G_REGEX_RAW, 0);
}

/* Other targets have other arithmetic. */
static void read_language(Semantics *semantics, const char *block)
{
    if (has_option(block, "language\\s*=\\s*Cpp"))
        semantics->is_java = false;
    else if (has_option(block, "language\\s*=\\s*+(?!Java\\b|CSharp)"))
        semantics->style = ACTIONS_UNREAD;
}

/* Returns whether the options make the lexer ignore case. */
static bool read_prequel(Scanner *scanner)
{
    Draft *draft = scanner->cursor.draft;
    if (scanner_take(scanner, LEXEME_NAME, "lexer"))
        draft_fail(
            draft, scanner->previous,
            "a lexer grammar has nothing to parse with; paste its rules into the parser grammar");
    scanner_take(scanner, LEXEME_NAME, "parser");
    if (scanner_take(scanner, LEXEME_NAME, "grammar")) {
        scanner_take_kind(scanner, LEXEME_NAME);
        scanner_expect_sign(scanner, ";");
    }
    bool ignores_case = false;
    while (true) {
        Cursor ahead = scanner->cursor;
        cursor_skip_space(&ahead, COMMENTS_C);
        if (scanner->kind == LEXEME_NAME && *ahead.at == '{') {
            scanner_advance(scanner);
            g_autofree char *block = source_slice(draft->source, scanner->span);
            ignores_case |= has_option(block, "caseInsensitive\\s*=\\s*true");
            read_language(&draft->semantics, block);
            scanner_advance(scanner);
        } else if (scanner_take(scanner, LEXEME_SIGN, "@")) {
            g_autoptr(GString) name = g_string_new(NULL);
            Span code = read_named_action(scanner, name);
            if (g_str_equal(name->str, "members"))
                draft_add_code(draft, span_inside(code, 1));
        } else if (scanner_take(scanner, LEXEME_NAME, "import")) {
            warn_at(draft->notes, draft->source, scanner->previous,
                    "imported grammars are not read; paste their rules into this file");
            while (scanner->kind != LEXEME_END && !scanner_take(scanner, LEXEME_SIGN, ";"))
                scanner_advance(scanner);
        } else {
            return ignores_case;
        }
    }
}

static Span take_brackets(Scanner *scanner)
{
    Span brackets = scanner->kind == LEXEME_BRACKETS ? scanner->span : (Span){0};
    scanner_take_kind(scanner, LEXEME_BRACKETS);
    return brackets;
}

/* Arguments, results, locals, options and actions stand between a rule's name and its colon.
 * Returns the @after action. */
static Span read_rule_header(AntlrReader *reader, Signature *signature)
{
    static const char *const KEYWORDS[] = {"returns", "locals", "throws", "options", NULL};
    Scanner *scanner = reader->scanner;
    if (scanner->kind == LEXEME_NAME && !g_strv_contains(KEYWORDS, scanner->text->str))
        scanner_fail_expected(scanner, "':'");
    signature->parameters = take_brackets(scanner);
    Span after = reader->opening_action = (Span){0};
    g_autoptr(GString) name = g_string_new(NULL);
    while (true) {
        if (scanner_take(scanner, LEXEME_NAME, "returns")) {
            signature->results = take_brackets(scanner);
        } else if (scanner_take(scanner, LEXEME_NAME, "locals")) {
            signature->locals = take_brackets(scanner);
        } else if (scanner_take(scanner, LEXEME_SIGN, "@")) {
            Span code = read_named_action(scanner, name);
            *(g_str_equal(name->str, "init") ? &reader->opening_action : &after) = code;
        } else if (!scanner_take_kind(scanner, LEXEME_BRACKETS) &&
                   !scanner_take_kind(scanner, LEXEME_CODE) &&
                   !scanner_take_kind(scanner, LEXEME_NAME) &&
                   !scanner_take(scanner, LEXEME_SIGN, ",") &&
                   !scanner_take(scanner, LEXEME_SIGN, "]")) {
            scanner_expect_sign(scanner, ":");
            return after;
        }
    }
}

static void read_rule(AntlrReader *reader, GArray *lexer_rules)
{
    Scanner *scanner = reader->scanner;
    bool is_fragment = scanner_take(scanner, LEXEME_NAME, "fragment");
    Span head = scanner->span;
    DraftSymbol *lhs = antlr_expect_name(reader);
    if (g_str_equal(lhs->text, "mode") && scanner->kind == LEXEME_NAME)
        draft_fail(reader->ebnf->draft, head, "lexer modes are not read from an ANTLR grammar");
    if (g_hash_table_contains(reader->ebnf->by_lhs, lhs))
        draft_fail(reader->ebnf->draft, head, "'%s' is already defined", lhs->text);
    reader->in_lexer_rule = is_token_name(lhs);
    reader->is_skipped = false;
    reader->token_type = lhs;
    Span after = read_rule_header(reader, &lhs->signature);
    Definition *definition = ebnf_define(reader->ebnf, lhs, antlr_read_choice(reader, 0), head);
    definition->is_lexical = reader->in_lexer_rule;
    for (guint i = 0; i < expression_count(definition->body); i++)
        expression_annotate(reader->ebnf, expression_item(definition->body, i), ANNOTATION_ACTION,
                            after);
    scanner_expect_sign(scanner, ";");
    while (scanner_take(scanner, LEXEME_NAME, "catch") ||
           scanner_take(scanner, LEXEME_NAME, "finally")) {
        scanner_take_kind(scanner, LEXEME_BRACKETS);
        scanner_take_kind(scanner, LEXEME_CODE);
    }
    LexerRule rule = {definition, reader->is_skipped ? NULL : reader->token_type};
    if (definition->is_lexical && !is_fragment)
        g_array_append_val(lexer_rules, rule);
}

static void add_token_rule(Ebnf *ebnf, DraftSymbol *token, const Expression *body,
                           bool ignores_case)
{
    Draft *draft = ebnf->draft;
    g_autofree char *pattern = ebnf_pattern(ebnf, body);
    if (pattern) {
        g_autofree char *flagged = g_strconcat(ignores_case ? "(?i)" : "", pattern, NULL);
        draft_add_token_rule(draft, token, flagged, body->span);
    } else if (draft_ok(draft)) {
        warn_at(draft->notes, draft->source, body->span,
                "this lexer rule is left out, since it is recursive or uses a rule that is not in "
                "the file; give the token a pattern with --token");
    }
}

/* Declares the tokens that parser rules use, and collects each literal once. */
static void declare_tokens(Draft *draft, Expression *expression, GPtrArray *literals)
{
    DraftSymbol *symbol = expression->symbol;
    if (symbol && symbol->kind == KIND_UNKNOWN && symbol->spelling != SPELLED_NAME)
        g_ptr_array_add(literals, expression);
    if (symbol && (symbol->spelling != SPELLED_NAME || is_token_name(symbol)))
        draft_declare(draft, symbol, KIND_TERMINAL, expression->span);
    for (guint i = 0; i < expression_count(expression); i++)
        declare_tokens(draft, expression_item(expression, i), literals);
}

static void add_tokens(Ebnf *ebnf, const GArray *lexer_rules, bool ignores_case)
{
    g_autoptr(GPtrArray) literals = g_ptr_array_new();
    for (guint i = 0; i < ebnf->definitions->len; i++) {
        const Definition *definition = ebnf->definitions->pdata[i];
        if (!definition->is_lexical)
            declare_tokens(ebnf->draft, definition->body, literals);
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
    for (guint i = 0; ignores_case && i < literals->len; i++) {
        const Expression *literal = literals->pdata[i];
        if (!literal->symbol->same_as)
            add_token_rule(ebnf, literal->symbol, literal, true);
    }
    for (guint i = 0; i < lexer_rules->len; i++) {
        LexerRule rule = g_array_index(lexer_rules, LexerRule, i);
        if (rule.token)
            draft_declare(ebnf->draft, rule.token, KIND_TERMINAL, rule.definition->span);
        add_token_rule(ebnf, rule.token, rule.definition->body, ignores_case);
    }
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
    g_auto(Scanner) scanner = scanner_start(draft, DIALECT_ANTLR);
    g_autoptr(Ebnf) ebnf = ebnf_new(draft);
    g_autoptr(GHashTable) right_associative = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) lexer_rules = g_array_new(FALSE, FALSE, sizeof(LexerRule));
    AntlrReader reader = {
        .ebnf = ebnf, .scanner = &scanner, .right_associative = right_associative};
    bool ignores_case = read_prequel(&scanner);
    while (scanner.kind != LEXEME_END)
        read_rule(&reader, lexer_rules);
    if (!draft_ok(draft))
        return;
    if (reader.predicate.length)
        warn_at(draft->notes, draft->source, reader.predicate,
                "predicates are not run; each is taken to be true");
    add_tokens(ebnf, lexer_rules, ignores_case);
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
