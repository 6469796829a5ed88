/* The specification files of CUP, the LALR(1) generator for Java. */
#include "grammar/generators/scanner.h"
#include "grammar/readers.h"

typedef struct {
    Draft *draft;
    Scanner *scanner;
    int precedence_levels;
    int midrule_count;
} CupReader;

static DraftSymbol *expect_symbol(CupReader *reader)
{
    Draft *draft = reader->draft;
    Scanner *scanner = reader->scanner;
    if (scanner->kind != LEXEME_NAME) {
        scanner_fail_expected(scanner, "a symbol");
        return draft->end_marker;
    }
    DraftSymbol *symbol = draft_symbol(draft, SPELLED_NAME, scanner->text->str, scanner->span);
    if (g_str_equal(symbol->text, "EOF"))
        draft_merge(draft->end_marker, symbol);
    if (g_str_equal(symbol->text, "error")) {
        draft->error_token = symbol;
        draft_declare(draft, symbol, KIND_TERMINAL, scanner->span);
    }
    scanner_advance(scanner);
    return draft_resolve(symbol);
}

/* A name is a symbol if a comma or semicolon follows; what comes before it is its Java type. */
static void read_symbols(CupReader *reader, SymbolKind kind)
{
    Scanner *scanner = reader->scanner;
    Span type = {0};
    do {
        while (true) {
            Cursor ahead = scanner->cursor;
            cursor_skip_space(&ahead, COMMENTS_C);
            if (scanner->kind == LEXEME_END || *ahead.at == ',' || *ahead.at == ';' ||
                scanner_is(scanner, LEXEME_SIGN, ";"))
                break;
            if (scanner_is(scanner, LEXEME_SIGN, "::="))
                scanner_fail_expected(scanner, "';' before the rule that starts");
            type = type.length ? span_join(type, scanner->span) : scanner->span;
            scanner_advance(scanner);
        }
        DraftSymbol *symbol = expect_symbol(reader);
        symbol->signature.type = type;
        draft_declare(reader->draft, symbol, kind, scanner->previous);
    } while (scanner_take(scanner, LEXEME_SIGN, ","));
    scanner_expect_sign(scanner, ";");
}

static void read_precedence(CupReader *reader)
{
    Scanner *scanner = reader->scanner;
    Associativity associativity = associativity_named(scanner->text->str);
    if (associativity == ASSOC_NONE)
        scanner_fail_expected(scanner, "left, right or nonassoc");
    scanner_take_kind(scanner, LEXEME_NAME);
    reader->precedence_levels++;
    do {
        DraftSymbol *token = expect_symbol(reader);
        draft_set_precedence(reader->draft, token, reader->precedence_levels, associativity,
                             scanner->previous);
    } while (scanner_take(scanner, LEXEME_SIGN, ","));
    scanner_expect_sign(scanner, ";");
}

/* Takes two words, such as "start with". The first alone may be the name of a rule. */
static bool take_phrase(Scanner *scanner, const char *first, const char *second)
{
    Cursor ahead = scanner->cursor;
    cursor_skip_space(&ahead, COMMENTS_C);
    return cursor_take(&ahead, second) && scanner_take(scanner, LEXEME_NAME, first) &&
           scanner_take_kind(scanner, LEXEME_NAME);
}

static Span expect_code(Scanner *scanner)
{
    if (!scanner_take_kind(scanner, LEXEME_CODE))
        scanner_fail_expected(scanner, "code between {: and :}");
    return scanner->previous;
}

static bool take_declaration(CupReader *reader)
{
    Scanner *scanner = reader->scanner;
    if (scanner_take(scanner, LEXEME_NAME, "package") ||
        scanner_take(scanner, LEXEME_NAME, "import") ||
        scanner_take(scanner, LEXEME_NAME, "class")) {
        while (scanner_take_kind(scanner, LEXEME_NAME) || scanner_take(scanner, LEXEME_SIGN, "*"))
            continue;
    } else if (take_phrase(scanner, "action", "code") || take_phrase(scanner, "parser", "code")) {
        draft_add_code(reader->draft, span_inside(expect_code(scanner), 2));
    } else if (take_phrase(scanner, "init", "with")) {
        reader->draft->semantics.initial_action = expect_code(scanner);
    } else if (take_phrase(scanner, "scan", "with")) {
        expect_code(scanner);
    } else if (scanner_take(scanner, LEXEME_NAME, "terminal")) {
        read_symbols(reader, KIND_TERMINAL);
    } else if (scanner_take(scanner, LEXEME_NAME, "nonterminal") ||
               take_phrase(scanner, "non", "terminal")) {
        read_symbols(reader, KIND_NONTERMINAL);
    } else if (scanner_take(scanner, LEXEME_NAME, "precedence")) {
        read_precedence(reader);
    } else if (take_phrase(scanner, "start", "with")) {
        reader->draft->start = expect_symbol(reader);
        reader->draft->names_start = true;
    } else {
        return scanner_take(scanner, LEXEME_SIGN, ";");
    }
    return true;
}

/* An action in the middle of a rule becomes an empty rule, under the name that CUP gives it. */
static DraftSymbol *add_midrule(CupReader *reader, Span action)
{
    g_autofree char *name = g_strdup_printf("NT$%d", reader->midrule_count++);
    g_autoptr(GPtrArray) nothing = g_ptr_array_new();
    DraftSymbol *symbol = draft_symbol(reader->draft, SPELLED_NAME, name, action);
    symbol->is_helper = true;
    draft_add_rule(reader->draft, symbol, nothing, NULL, action);
    draft_set_action(reader->draft, action);
    return symbol;
}

static Span read_label(Scanner *scanner)
{
    if (!scanner_take(scanner, LEXEME_SIGN, ":"))
        return (Span){0};
    if (!scanner_take_kind(scanner, LEXEME_NAME))
        scanner_fail_expected(scanner, "a label");
    return scanner->previous;
}

static void read_alternative(CupReader *reader, DraftSymbol *lhs)
{
    Scanner *scanner = reader->scanner;
    g_autoptr(GPtrArray) rhs = g_ptr_array_new();
    g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(Annotation));
    DraftSymbol *precedence_symbol = NULL;
    Span span = scanner->span;
    Span action = {0};
    while (draft_check_size(reader->draft, rhs->len, span)) {
        if (scanner_take(scanner, LEXEME_DIRECTIVE, "prec")) {
            precedence_symbol = expect_symbol(reader);
        } else if (scanner_take_kind(scanner, LEXEME_CODE)) {
            action = scanner->previous;
        } else if (scanner->kind == LEXEME_NAME) {
            if (action.length)
                g_ptr_array_add(rhs, add_midrule(reader, action));
            action = (Span){0};
            span = span_join(span, scanner->span);
            g_ptr_array_add(rhs, expect_symbol(reader));
            Annotation label = {ANNOTATION_LABEL, (int)rhs->len - 1, read_label(scanner)};
            g_array_append_val(labels, label);
        } else {
            break;
        }
    }
    draft_add_rule(reader->draft, lhs, rhs, precedence_symbol, span);
    draft_set_action(reader->draft, action);
    for (guint i = 0; i < labels->len; i++)
        draft_annotate(reader->draft, g_array_index(labels, Annotation, i));
}

void read_cup(Draft *draft)
{
    draft->terminals_are_declared = true;
    draft->declared_method = METHOD_LALR1;
    draft->semantics.style = ACTIONS_CUP;
    draft->semantics.is_java = draft->semantics.tags_are_types = true;
    g_auto(Scanner) scanner = scanner_start(draft, DIALECT_CUP);
    CupReader reader = {.draft = draft, .scanner = &scanner};
    while (take_declaration(&reader))
        continue;
    while (scanner.kind != LEXEME_END) {
        DraftSymbol *lhs = expect_symbol(&reader);
        draft->start = draft->start ? draft->start : lhs;
        scanner_expect_sign(&scanner, "::=");
        do
            read_alternative(&reader, lhs);
        while (scanner_take(&scanner, LEXEME_SIGN, "|"));
        scanner_expect_sign(&scanner, ";");
    }
}
