/* The declarations of Yacc and Bison. Those that only shape generated code are skipped. */
#include "grammar/generators/yacc.h"

#include "base/suggest.h"
#include "grammar/token_rule.h"

/* Bison's, then those of Berkeley Yacc and its descendants. */
static const char *const SKIPPED[] = {"debug",
                                      "defines",
                                      "error-verbose",
                                      "file-prefix",
                                      "fixed-output-files",
                                      "header",
                                      "lex-param",
                                      "locations",
                                      "name-prefix",
                                      "no-lines",
                                      "nondeterministic-parser",
                                      "output",
                                      "param",
                                      "parse-param",
                                      "pure-parser",
                                      "require",
                                      "skeleton",
                                      "token-table",
                                      "verbose",
                                      "yacc",
                                      "ident",
                                      NULL};

static void skip_arguments(YaccReader *reader)
{
    Scanner *scanner = reader->scanner;
    while (scanner_take_kind(scanner, LEXEME_CODE) || scanner_take_kind(scanner, LEXEME_TAG) ||
           scanner_take_kind(scanner, LEXEME_STRING) || scanner_take(scanner, LEXEME_SIGN, "=") ||
           (!yacc_at_rule(reader) && scanner_take_kind(scanner, LEXEME_NAME)))
        continue;
}

/* The next symbol of a list, past any tags and commas. */
static DraftSymbol *take_listed_symbol(YaccReader *reader)
{
    Scanner *scanner = reader->scanner;
    do {
        if (scanner->kind == LEXEME_TAG)
            reader->tag = scanner->span;
    } while (scanner_take_kind(scanner, LEXEME_TAG) || scanner_take(scanner, LEXEME_SIGN, ","));
    return yacc_take_symbol(reader);
}

/* The same, in a list whose tags declare types. */
static DraftSymbol *take_typed_symbol(YaccReader *reader)
{
    DraftSymbol *symbol = take_listed_symbol(reader);
    if (symbol && reader->tag.length)
        symbol->signature.type = reader->tag;
    return symbol;
}

/* Token 0 is the end of the input. */
static DraftSymbol *read_token_number(YaccReader *reader, DraftSymbol *token)
{
    if (reader->scanner->kind == LEXEME_NUMBER && scanner_expect_number(reader->scanner) == 0 &&
        token != reader->draft->error_token)
        draft_merge(reader->draft->end_marker, token);
    return draft_resolve(token);
}

static void read_alias(YaccReader *reader, DraftSymbol *token)
{
    DraftSymbol *alias = yacc_take_symbol(reader);
    if (alias == token)
        return;
    if (alias->spelling != SPELLED_STRING || token->alias) {
        warn_at(reader->draft->notes, reader->draft->source, reader->scanner->previous,
                "a token has one alias and an alias one token, so this one is ignored");
        return;
    }
    token->alias = alias;
    draft_merge(token, alias);
}

static void read_pattern(YaccReader *reader, DraftSymbol *token)
{
    Scanner *scanner = reader->scanner;
    scanner->cursor.at = reader->draft->source->text + scanner->span.offset;
    cursor_read_token_rule(&scanner->cursor, token);
    scanner_advance(scanner);
}

static void read_skip(YaccReader *reader)
{
    read_pattern(reader, NULL);
}

static void declare(YaccReader *reader, DraftSymbol *symbol, SymbolKind kind)
{
    draft_declare(reader->draft, symbol, kind, reader->scanner->previous);
    if (!symbol->is_declared)
        symbol->span = reader->scanner->previous;
    symbol->is_declared = true;
}

static void read_tokens(YaccReader *reader)
{
    for (DraftSymbol *token; (token = take_typed_symbol(reader));) {
        declare(reader, token, KIND_TERMINAL);
        token = read_token_number(reader, token);
        if (reader->scanner->kind == LEXEME_STRING && token->spelling != SPELLED_STRING)
            read_alias(reader, token);
        if (scanner_is(reader->scanner, LEXEME_SIGN, "/"))
            read_pattern(reader, token);
    }
}

static void read_nonterminals(YaccReader *reader)
{
    for (DraftSymbol *symbol; (symbol = take_typed_symbol(reader));)
        declare(reader, symbol, KIND_NONTERMINAL);
}

/* Such a list still counts, since a symbol may be numbered by its first mention. */
static void read_mentions(YaccReader *reader)
{
    scanner_take_kind(reader->scanner, LEXEME_CODE);
    while (take_listed_symbol(reader))
        continue;
}

static void read_types(YaccReader *reader)
{
    while (take_typed_symbol(reader))
        continue;
}

/* Returns the code in braces, which may follow a name. */
static Span read_block(YaccReader *reader)
{
    Scanner *scanner = reader->scanner;
    if (!yacc_at_rule(reader))
        scanner_take_kind(scanner, LEXEME_NAME);
    Span block = scanner->kind == LEXEME_CODE ? scanner->span : (Span){0};
    skip_arguments(reader);
    return block;
}

static void read_code(YaccReader *reader)
{
    draft_add_code(reader->draft, span_inside(read_block(reader), 1));
}

static void read_union(YaccReader *reader)
{
    reader->draft->semantics.members = read_block(reader);
}

static void read_initial_action(YaccReader *reader)
{
    reader->draft->semantics.initial_action = read_block(reader);
}

static void read_language(YaccReader *reader)
{
    Semantics *semantics = &reader->draft->semantics;
    if (g_ascii_strcasecmp(reader->scanner->text->str, "java") == 0)
        semantics->is_java = semantics->tags_are_types = true;
    skip_arguments(reader);
}

static void set_value_type(Semantics *semantics, const char *type, Span span)
{
    if (g_str_equal(type, "union") || g_str_equal(type, "variant"))
        semantics->tags_are_types = true;
    else if (!g_str_equal(type, "union-directive"))
        semantics->value_type = span;
}

static void read_precedence(YaccReader *reader, Associativity associativity)
{
    reader->precedence_levels++;
    for (DraftSymbol *token; (token = take_typed_symbol(reader));) {
        draft_set_precedence(reader->draft, token, reader->precedence_levels, associativity,
                             reader->scanner->previous);
        read_token_number(reader, token);
    }
}

static void read_start(YaccReader *reader)
{
    Draft *draft = reader->draft;
    DraftSymbol *start = yacc_take_symbol(reader);
    if (!start)
        scanner_fail_expected(reader->scanner, "the start symbol");
    for (; start; start = yacc_take_symbol(reader)) {
        if (!draft->start)
            draft->start = start;
        else if (draft->start != start && !reader->has_second_start) {
            reader->has_second_start = true;
            warn_at(draft->notes, draft->source, reader->scanner->previous,
                    "a parse has one start symbol, so the first, '%s', is used; the numbers of "
                    "rules and states are not Bison's",
                    draft->start->text);
        }
    }
}

static void set_lr_type(YaccReader *reader, const char *type, Span span)
{
    Draft *draft = reader->draft;
    if (g_str_equal(type, "ielr"))
        warn_at(draft->notes, draft->source, span,
                "canonical LR(1) stands in for IELR(1): it parses the same way, but has more "
                "states, so their numbers are not Bison's");
    if (g_str_equal(type, "ielr") && draft->default_reductions == DEFAULTS_BY_METHOD)
        draft->default_reductions = DEFAULTS_MOST;
    if (g_str_equal(type, "ielr") || g_str_equal(type, "canonical-lr"))
        draft->declared_method = METHOD_LR1;
    else if (g_str_equal(type, "lalr"))
        draft->declared_method = METHOD_LALR1;
    else if (g_str_equal(type, "lr0"))
        draft->declared_method = METHOD_LR0;
    else
        draft_fail(draft, span, "lr.type must be lalr, ielr or canonical-lr");
}

static void set_default_reductions(Draft *draft, const char *states, Span span)
{
    if (g_str_equal(states, "most"))
        draft->default_reductions = DEFAULTS_MOST;
    else if (g_str_equal(states, "consistent"))
        draft->default_reductions = DEFAULTS_CONSISTENT;
    else if (g_str_equal(states, "accepting"))
        draft->default_reductions = DEFAULTS_NOWHERE;
    else
        draft_fail(draft, span, "lr.default-reduction must be most, consistent or accepting");
}

static void read_define(YaccReader *reader)
{
    Scanner *scanner = reader->scanner;
    g_autofree char *variable = g_strdelimit(g_strdup(scanner->text->str), "_", '-');
    if (!scanner_take_kind(scanner, LEXEME_NAME) && !scanner_take_kind(scanner, LEXEME_STRING))
        scanner_fail_expected(scanner, "the name of a variable");
    g_autofree char *value = g_strdup("");
    if (scanner->kind == LEXEME_NAME || scanner->kind == LEXEME_STRING ||
        scanner->kind == LEXEME_CODE || scanner->kind == LEXEME_NUMBER) {
        g_free(value);
        value = source_slice(reader->draft->source, scanner->span);
        if (scanner->kind == LEXEME_STRING)
            g_strlcpy(value, scanner->text->str, scanner->span.length);
        g_strstrip(g_strdelimit(value, "{}", ' '));
        scanner_advance(scanner);
    }
    if (g_str_equal(variable, "lr.type"))
        set_lr_type(reader, value, scanner->previous);
    else if (g_str_has_prefix(variable, "lr.default-reduction"))
        set_default_reductions(reader->draft, value, scanner->previous);
    else if (g_str_equal(variable, "parse.lac"))
        reader->draft->corrects_lookahead = g_str_equal(value, "full");
    else if (g_str_equal(variable, "api.value.type"))
        set_value_type(&reader->draft->semantics, value, scanner->previous);
    else if (g_str_has_prefix(variable, "lr.keep-unreachable-state"))
        reader->draft->keep_unreachable_states = !g_str_equal(value, "false");
}

static void read_left(YaccReader *reader)
{
    read_precedence(reader, ASSOC_LEFT);
}

static void read_right(YaccReader *reader)
{
    read_precedence(reader, ASSOC_RIGHT);
}

static void read_nonassoc(YaccReader *reader)
{
    read_precedence(reader, ASSOC_NONASSOC);
}

static void read_precedence_only(YaccReader *reader)
{
    read_precedence(reader, ASSOC_NONE);
}

static void read_expect(YaccReader *reader)
{
    reader->draft->expected_shift_reduce = scanner_expect_number(reader->scanner);
}

static void read_expect_rr(YaccReader *reader)
{
    reader->draft->expected_reduce_reduce = scanner_expect_number(reader->scanner);
}

static void read_default_prec(YaccReader *reader)
{
    reader->draft->default_precedence = PRECEDENCE_OF_LAST;
}

static void read_no_default_prec(YaccReader *reader)
{
    reader->draft->default_precedence = PRECEDENCE_OF_NONE;
}

static void read_glr_parser(YaccReader *reader)
{
    reader->draft->declares_glr = true;
}

static const struct {
    const char *name;
    void (*read)(YaccReader *reader);
} DIRECTIVES[] = {
    {"binary", read_nonassoc},
    {"code", read_code},
    {"default-prec", read_default_prec},
    {"define", read_define},
    {"destructor", read_mentions},
    {"expect", read_expect},
    {"expect-rr", read_expect_rr},
    {"glr-parser", read_glr_parser},
    {"initial-action", read_initial_action},
    {"language", read_language},
    {"left", read_left},
    {"no-default-prec", read_no_default_prec},
    {"nonassoc", read_nonassoc},
    {"nterm", read_nonterminals},
    {"precedence", read_precedence_only},
    {"printer", read_mentions},
    {"right", read_right},
    {"skip", read_skip},
    {"start", read_start},
    {"term", read_tokens},
    {"token", read_tokens},
    {"type", read_types},
    {"union", read_union},
};

static void fail_unknown_directive(YaccReader *reader)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(DIRECTIVES); i++)
        g_strv_builder_add(builder, DIRECTIVES[i].name);
    for (const char *const *name = SKIPPED; *name; name++)
        g_strv_builder_add(builder, *name);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    const char *name = reader->scanner->text->str;
    const char *meant = suggest(name, (const char *const *)names);
    if (meant)
        draft_fail(reader->draft, reader->scanner->span,
                   "unknown declaration '%%%s'; did you mean '%%%s'?", name, meant);
    else
        draft_fail(reader->draft, reader->scanner->span, "unknown declaration '%%%s'", name);
}

void yacc_read_declaration(YaccReader *reader)
{
    reader->tag = (Span){0};
    Scanner *scanner = reader->scanner;
    for (size_t i = 0; i < G_N_ELEMENTS(DIRECTIVES); i++) {
        if (scanner_take(scanner, LEXEME_DIRECTIVE, DIRECTIVES[i].name)) {
            DIRECTIVES[i].read(reader);
            return;
        }
    }
    if (!g_strv_contains(SKIPPED, scanner->text->str))
        fail_unknown_directive(reader);
    scanner_advance(scanner);
    skip_arguments(reader);
}
