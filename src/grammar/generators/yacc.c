/* The sections and rules of a Yacc or Bison file. */
#include "grammar/generators/yacc.h"

#include "base/limits.h"
#include "grammar/readers.h"

/* A symbol or a mid-rule action of the rule being read, or its last action. */
typedef struct {
    DraftSymbol *symbol; /* NULL for an action */
    Span span;
    Span name; /* from [name]; may be empty */
    Span tag;  /* of an action */
} Component;

bool yacc_at_rule(const YaccReader *reader)
{
    if (reader->scanner->kind != LEXEME_NAME)
        return false;
    Cursor ahead = reader->scanner->cursor;
    cursor_skip_space(&ahead, COMMENTS_C);
    if (cursor_take(&ahead, "[")) {
        cursor_skip_space(&ahead, COMMENTS_C);
        cursor_take_word(&ahead, ".-");
        cursor_skip_space(&ahead, COMMENTS_C);
        cursor_take(&ahead, "]");
        cursor_skip_space(&ahead, COMMENTS_C);
    }
    return *ahead.at == ':';
}

/* Bison's own tokens are made on first use. */
static DraftSymbol *named_symbol(Draft *draft, const char *name, Span span)
{
    bool is_error = g_str_equal(name, "error") || g_str_equal(name, "YYerror");
    DraftSymbol *symbol = draft_symbol(draft, SPELLED_NAME, is_error ? "error" : name, span);
    if (symbol->kind != KIND_UNKNOWN)
        return symbol;
    if (g_str_equal(name, "YYEOF")) {
        draft_merge(draft->end_marker, symbol);
    } else if (is_error || g_str_equal(name, "YYUNDEF")) {
        draft_declare(draft, symbol, KIND_TERMINAL, span);
        if (is_error)
            draft->error_token = symbol;
    }
    return draft_resolve(symbol);
}

DraftSymbol *yacc_take_symbol(YaccReader *reader)
{
    Scanner *scanner = reader->scanner;
    const char *text = scanner->text->str;
    DraftSymbol *symbol = NULL;
    if (scanner->kind == LEXEME_NAME && !yacc_at_rule(reader)) {
        symbol = named_symbol(reader->draft, text, scanner->span);
    } else if (scanner->kind == LEXEME_CHARACTER || scanner->kind == LEXEME_STRING) {
        Spelling spelling = scanner->kind == LEXEME_STRING ? SPELLED_STRING : SPELLED_CHARACTER;
        if (spelling == SPELLED_CHARACTER && !*text)
            draft_fail(reader->draft, scanner->span,
                       "an empty character literal; for an empty rule, write %%empty");
        symbol = draft_symbol(reader->draft, spelling, text, scanner->span);
        draft_declare(reader->draft, symbol, KIND_TERMINAL, scanner->span);
    }
    if (symbol)
        scanner_advance(scanner);
    return symbol;
}

static Span read_reference_name(Scanner *scanner)
{
    if (!scanner_take(scanner, LEXEME_SIGN, "["))
        return (Span){0};
    Span name = scanner->span;
    if (!scanner_take_kind(scanner, LEXEME_NAME))
        scanner_fail_expected(scanner, "a name");
    scanner_expect_sign(scanner, "]");
    return name;
}

/* Adds what the action refers to: "2" for $2, "x" for $x and $[x], and `own` for $$. */
static void collect_references(Draft *draft, Span action, guint own, GHashTable *references)
{
    Cursor cursor = {draft, draft->source->text + action.offset};
    const char *end = cursor.at + action.length;
    while (cursor.at < end) {
        if (!cursor_take(&cursor, "$")) {
            cursor_skip_code_piece(&cursor);
            continue;
        }
        if (*cursor.at == '<') {
            while (cursor.at < end && (*cursor.at++ != '>' || *cursor.at == '>'))
                continue;
        }
        bool is_bracketed = cursor_take(&cursor, "[");
        const char *start = cursor.at;
        if (cursor_take(&cursor, "$"))
            g_hash_table_add(references, g_strdup_printf("%u", own));
        else if (cursor_take_word(&cursor, is_bracketed ? ".-" : ""))
            g_hash_table_add(references, g_strndup(start, (gsize)(cursor.at - start)));
    }
}

/* Turns each action but a last one into an empty rule, which precedes the rule that holds it.
 * Bison calls its symbol @1 if its value is set or used, and $@1 if not. */
static void add_midrules(YaccReader *reader, GArray *components)
{
    Draft *draft = reader->draft;
    g_autoptr(GHashTable) references = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < components->len; i++) {
        Component *action = &g_array_index(components, Component, i);
        if (!action->symbol)
            collect_references(draft, action->span, i + 1, references);
    }
    g_autoptr(GPtrArray) nothing = g_ptr_array_new();
    for (guint i = 0; i + 1 < components->len && draft_ok(draft); i++) {
        Component *action = &g_array_index(components, Component, i);
        if (action->symbol)
            continue;
        g_autofree char *position = g_strdup_printf("%u", i + 1);
        g_autofree char *own_name = source_slice(draft->source, action->name);
        bool has_value = g_hash_table_contains(references, position) ||
                         g_hash_table_contains(references, own_name);
        g_autofree char *name =
            g_strdup_printf("%s@%d", has_value ? "" : "$", ++reader->midrule_count);
        action->symbol = draft_symbol(draft, SPELLED_NAME, name, action->span);
        action->symbol->is_helper = true;
        action->symbol->signature.type = action->tag;
        draft_add_rule(draft, action->symbol, nothing, NULL, action->span);
        draft_set_action(draft, action->span);
    }
}

static bool take_component(YaccReader *reader, GArray *components)
{
    Scanner *scanner = reader->scanner;
    Span tag = scanner->kind == LEXEME_TAG ? scanner->span : (Span){0};
    bool needs_action =
        scanner_take_kind(scanner, LEXEME_TAG) || scanner_take(scanner, LEXEME_SIGN, "=");
    Component component = {.span = scanner->span, .tag = tag};
    if (!scanner_take_kind(scanner, LEXEME_CODE)) {
        if (needs_action)
            return scanner_fail_expected(scanner, "an action in braces");
        component.symbol = yacc_take_symbol(reader);
        if (!component.symbol)
            return false;
    }
    component.name = read_reference_name(scanner);
    g_array_append_val(components, component);
    return components->len <= LIMIT_GRAMMAR_SIZE + 1;
}

/* What only a GLR parser uses. */
typedef struct {
    int dynamic_precedence;
    Span merger;
} GlrAnnotations;

/* In a rule, %expect counts that rule's conflicts alone. */
static bool take_glr_annotation(YaccReader *reader, GlrAnnotations *found)
{
    Scanner *scanner = reader->scanner;
    if (scanner_take(scanner, LEXEME_DIRECTIVE, "merge")) {
        found->merger = scanner->span;
        return scanner_take_kind(scanner, LEXEME_TAG) ||
               scanner_fail_expected(scanner, "a function's name in angle brackets");
    }
    if (scanner_take(scanner, LEXEME_DIRECTIVE, "dprec")) {
        if (found->dynamic_precedence > 0)
            draft_fail(reader->draft, scanner->previous, "a rule has only one %%dprec");
        found->dynamic_precedence = scanner_expect_number(scanner);
        if (found->dynamic_precedence <= 0)
            draft_fail(reader->draft, scanner->previous, "%%dprec takes a number from 1");
        return true;
    }
    if (!scanner_take(scanner, LEXEME_DIRECTIVE, "expect") &&
        !scanner_take(scanner, LEXEME_DIRECTIVE, "expect-rr"))
        return false;
    scanner_expect_number(scanner);
    return true;
}

static void annotate_last_rule(Draft *draft, GlrAnnotations annotations)
{
    if (!draft_ok(draft))
        return;
    DraftRule *rule = draft_rule(draft, draft->rules->len - 1);
    rule->dynamic_precedence = annotations.dynamic_precedence;
    rule->merger = annotations.merger;
}

static DraftSymbol *read_prec(YaccReader *reader, const DraftSymbol *earlier)
{
    if (earlier)
        draft_fail(reader->draft, reader->scanner->previous, "a rule has only one %%prec");
    DraftSymbol *token = yacc_take_symbol(reader);
    if (token)
        draft_declare(reader->draft, token, KIND_TERMINAL, reader->scanner->previous);
    else
        scanner_fail_expected(reader->scanner, "a token for %prec");
    return token;
}

static void annotate(Draft *draft, const GArray *components, Span own_name)
{
    draft_annotate(draft, (Annotation){ANNOTATION_OWN_LABEL, 0, own_name});
    for (guint i = 0; i < components->len; i++) {
        const Component *component = &g_array_index(components, Component, i);
        if (component->symbol)
            draft_annotate(draft, (Annotation){ANNOTATION_LABEL, (int)i, component->name});
        else
            draft_set_action(draft, component->span);
    }
}

static void read_alternative(YaccReader *reader, DraftSymbol *lhs, Span own_name)
{
    Scanner *scanner = reader->scanner;
    g_autoptr(GArray) components = g_array_new(FALSE, FALSE, sizeof(Component));
    DraftSymbol *precedence_symbol = NULL;
    Span first = scanner->span;
    Span empty = {0};
    GlrAnnotations annotations = {0};
    while (true) {
        if (scanner_take(scanner, LEXEME_DIRECTIVE, "prec"))
            precedence_symbol = read_prec(reader, precedence_symbol);
        else if (scanner_take(scanner, LEXEME_DIRECTIVE, "empty"))
            empty = scanner->previous;
        else if (!take_glr_annotation(reader, &annotations) && !take_component(reader, components))
            break;
    }
    for (guint i = 0; i + 1 < components->len; i++) {
        if (!g_array_index(components, Component, i).symbol) {
            add_midrules(reader, components);
            break;
        }
    }
    g_autoptr(GPtrArray) rhs = g_ptr_array_new();
    Span span = first.offset == scanner->span.offset ? scanner->previous : first;
    for (guint i = 0; i < components->len; i++) {
        const Component *component = &g_array_index(components, Component, i);
        if (component->symbol) {
            g_ptr_array_add(rhs, component->symbol);
            span = span_join(span, component->span);
        }
    }
    if (empty.length && rhs->len)
        draft_fail(reader->draft, empty, "%%empty in a rule that is not empty");
    draft_add_rule(reader->draft, lhs, rhs, precedence_symbol, span);
    annotate_last_rule(reader->draft, annotations);
    annotate(reader->draft, components, own_name);
}

static DraftSymbol *read_rule(YaccReader *reader)
{
    Scanner *scanner = reader->scanner;
    DraftSymbol *lhs = named_symbol(reader->draft, scanner->text->str, scanner->span);
    draft_declare(reader->draft, lhs, KIND_NONTERMINAL, scanner->span);
    if (!lhs->has_rules)
        lhs->span = scanner->span;
    scanner_advance(scanner);
    Span own_name = read_reference_name(scanner);
    scanner_expect_sign(scanner, ":");
    do {
        read_alternative(reader, lhs, own_name);
        while (scanner_take(scanner, LEXEME_SIGN, ";"))
            continue;
    } while (scanner_take(scanner, LEXEME_SIGN, "|"));
    return lhs;
}

static bool take_prologue(YaccReader *reader)
{
    if (!scanner_take_kind(reader->scanner, LEXEME_PROLOGUE))
        return false;
    Span whole = reader->scanner->previous;
    draft_add_code(reader->draft, (Span){whole.offset + 2, whole.length - 4});
    return true;
}

static void read_declarations(YaccReader *reader)
{
    Scanner *scanner = reader->scanner;
    while (draft_ok(reader->draft) && !scanner_take(scanner, LEXEME_SIGN, "%%")) {
        if (scanner->kind == LEXEME_DIRECTIVE)
            yacc_read_declaration(reader);
        else if (yacc_at_rule(reader))
            draft_fail(reader->draft, scanner->span,
                       "a rule before the '%%%%' that starts the rules");
        else if (!take_prologue(reader) && !scanner_take(scanner, LEXEME_SIGN, ";"))
            scanner_fail_expected(scanner, "a declaration or '%%'");
    }
}

/* Stops at the second %%, since what follows is program text. */
static void read_rules(YaccReader *reader)
{
    Scanner *scanner = reader->scanner;
    DraftSymbol *first = NULL;
    while (scanner->kind != LEXEME_END && !scanner_is(scanner, LEXEME_SIGN, "%%")) {
        if (yacc_at_rule(reader)) {
            DraftSymbol *lhs = read_rule(reader);
            first = first ? first : lhs;
        } else if (scanner->kind == LEXEME_DIRECTIVE) {
            yacc_read_declaration(reader);
        } else if (scanner_take_kind(scanner, LEXEME_NAME)) {
            scanner_fail_expected(scanner, "':' after the rule's name");
        } else if (!take_prologue(reader) && !scanner_take(scanner, LEXEME_SIGN, ";")) {
            scanner_fail_expected(scanner, first ? "a symbol, an action, '|' or ';'" : "a rule");
        }
    }
    uint32_t epilogue = scanner->span.offset + scanner->span.length;
    draft_add_code(reader->draft, (Span){epilogue, reader->draft->source->length - epilogue});
    if (!reader->draft->start)
        reader->draft->start = first;
}

/* Bison orders symbols by where they are declared or get their first rule, or else by their first
 * mention. Of a name and its alias, the earlier counts. Its own tokens come first. */
static void order_as_bison(Draft *draft)
{
    for (guint i = 0; i < draft->symbols->len; i++) {
        DraftSymbol *symbol = draft->symbols->pdata[i];
        symbol->order = (int)symbol->span.offset;
        if (symbol->alias)
            symbol->order = MIN(symbol->order, (int)symbol->alias->span.offset);
    }
    DraftSymbol *own[] = {draft_find(draft, SPELLED_NAME, "YYUNDEF"), draft->error_token,
                          draft->end_marker};
    for (int i = 0; i < (int)G_N_ELEMENTS(own); i++) {
        if (own[i])
            own[i]->order = -1 - i;
    }
}

void read_yacc(Draft *draft)
{
    draft->declared_method = METHOD_LALR1;
    draft->semantics.style = ACTIONS_YACC;
    g_auto(Scanner) scanner = scanner_start(draft, DIALECT_YACC);
    YaccReader reader = {.draft = draft, .scanner = &scanner};
    /* Rules that are pasted on their own have no declarations and no %%. */
    draft->terminals_are_declared = !yacc_at_rule(&reader);
    if (draft->terminals_are_declared)
        read_declarations(&reader);
    read_rules(&reader);
    order_as_bison(draft);
}
