#include "grammar/draft.h"

#include "base/limits.h"

static void symbol_free(gpointer data)
{
    DraftSymbol *symbol = data;
    g_free(symbol->text);
    g_free(symbol);
}

static DraftSymbol *symbol_new(Draft *draft, Spelling spelling, const char *text, Span span)
{
    DraftSymbol *symbol = g_new(DraftSymbol, 1);
    *symbol =
        (DraftSymbol){.text = g_strdup(text), .spelling = spelling, .span = span, .id = NO_SYMBOL};
    g_ptr_array_add(draft->symbols, symbol);
    return symbol;
}

Draft *draft_new(Source *source, ReadOptions options, Notes *notes)
{
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){
        .source = source,
        .options = options,
        .notes = notes,
        .symbols = g_ptr_array_new_with_free_func(symbol_free),
        .rules = g_array_new(FALSE, FALSE, sizeof(DraftRule)),
        .rhs_symbols = g_ptr_array_new(),
        .annotations = g_array_new(FALSE, FALSE, sizeof(Annotation)),
        .semantics.code = g_array_new(FALSE, FALSE, sizeof(Span)),
        .token_rules = token_rules_new(),
        .expected_shift_reduce = -1,
        .expected_reduce_reduce = -1,
    };
    for (int spelling = 0; spelling < SPELLING_COUNT; spelling++)
        draft->by_text[spelling] = g_hash_table_new(g_str_hash, g_str_equal);
    draft->end_marker = symbol_new(draft, SPELLED_NAME, "$", (Span){0});
    draft_declare(draft, draft->end_marker, KIND_TERMINAL, (Span){0});
    return draft;
}

void draft_free(Draft *draft)
{
    for (int spelling = 0; spelling < SPELLING_COUNT; spelling++)
        g_hash_table_unref(draft->by_text[spelling]);
    g_ptr_array_unref(draft->symbols);
    g_array_unref(draft->rules);
    g_ptr_array_unref(draft->rhs_symbols);
    g_array_unref(draft->annotations);
    g_array_unref(draft->semantics.code);
    g_array_unref(draft->token_rules);
    g_clear_error(&draft->error);
    g_free(draft);
}

bool draft_fail(Draft *draft, Span span, const char *format, ...)
{
    if (!draft_ok(draft))
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail_at(&draft->error, draft->source, span, "%s", message);
}

bool draft_require_utf8(Draft *draft, Span span)
{
    return draft_ok(draft) && source_require_utf8(draft->source, span, &draft->error);
}

bool draft_check_size(Draft *draft, gsize size, Span span)
{
    if (size > LIMIT_GRAMMAR_SIZE)
        draft_fail(draft, span, "more than the limit of %d symbols in all the rules together",
                   LIMIT_GRAMMAR_SIZE);
    return draft_ok(draft);
}

bool draft_check_depth(Draft *draft, int depth, Span span)
{
    if (depth > LIMIT_GRAMMAR_NESTING)
        draft_fail(draft, span, "nested deeper than the limit of %d", LIMIT_GRAMMAR_NESTING);
    return draft_ok(draft);
}

void draft_check_length(Draft *draft, const char *symbol, Span span)
{
    if (strlen(symbol) > LIMIT_SYMBOL_BYTES)
        draft_fail(draft, span, "longer than the limit of %d bytes for a symbol",
                   LIMIT_SYMBOL_BYTES);
}

DraftSymbol *draft_find(const Draft *draft, Spelling spelling, const char *text)
{
    DraftSymbol *symbol = g_hash_table_lookup(draft->by_text[spelling], text);
    return symbol ? draft_resolve(symbol) : NULL;
}

DraftSymbol *draft_symbol(Draft *draft, Spelling spelling, const char *text, Span span)
{
    DraftSymbol *symbol = draft_find(draft, spelling, text);
    if (symbol)
        return symbol;
    if (draft->symbols->len > LIMIT_SYMBOLS)
        draft_fail(draft, span, "more than the limit of %d symbols", LIMIT_SYMBOLS);
    draft_check_length(draft, text, span);
    symbol = symbol_new(draft, spelling, text, span);
    g_hash_table_insert(draft->by_text[spelling], symbol->text, symbol);
    return symbol;
}

void draft_declare(Draft *draft, DraftSymbol *symbol, SymbolKind kind, Span span)
{
    if (symbol->kind == KIND_UNKNOWN) {
        symbol->kind = kind;
        symbol->order = draft->next_order++;
    } else if (symbol->kind != kind) {
        draft_fail(draft, span,
                   kind == KIND_TERMINAL ? "'%s' is a nonterminal, so it cannot be a token"
                                         : "'%s' is a token, so it cannot have rules",
                   symbol->text);
    }
}

void draft_set_precedence(Draft *draft, DraftSymbol *terminal, int precedence,
                          Associativity associativity, Span span)
{
    draft_declare(draft, terminal, KIND_TERMINAL, span);
    if (terminal->precedence)
        draft_fail(draft, span, "'%s' already has a precedence", terminal->text);
    terminal->precedence = precedence;
    terminal->associativity = associativity;
}

Associativity associativity_named(const char *name)
{
    if (g_str_equal(name, "left"))
        return ASSOC_LEFT;
    if (g_str_equal(name, "right"))
        return ASSOC_RIGHT;
    return g_str_equal(name, "nonassoc") ? ASSOC_NONASSOC : ASSOC_NONE;
}

void draft_merge(DraftSymbol *symbol, DraftSymbol *other)
{
    if (symbol == other)
        return;
    other->same_as = symbol;
    if (other->signature.type.length)
        symbol->signature = other->signature;
    if (other->precedence) {
        symbol->precedence = other->precedence;
        symbol->associativity = other->associativity;
    }
}

void draft_add_rule(Draft *draft, DraftSymbol *lhs, const GPtrArray *rhs,
                    DraftSymbol *precedence_symbol, Span span)
{
    if (draft->rules->len >= LIMIT_RULES)
        draft_fail(draft, span, "more than the limit of %d rules", LIMIT_RULES);
    draft_check_size(draft, draft->rhs_symbols->len + rhs->len, span);
    draft_declare(draft, lhs, KIND_NONTERMINAL, span);
    if (!draft_ok(draft))
        return;
    lhs->has_rules = true;
    DraftRule rule = {.lhs = lhs,
                      .first = draft->rhs_symbols->len,
                      .length = rhs->len,
                      .first_annotation = draft->annotations->len,
                      .precedence_symbol = precedence_symbol,
                      .span = span};
    g_array_append_val(draft->rules, rule);
    for (guint i = 0; i < rhs->len; i++)
        g_ptr_array_add(draft->rhs_symbols, rhs->pdata[i]);
}

void draft_set_action(Draft *draft, Span action)
{
    if (draft_ok(draft))
        draft_rule(draft, draft->rules->len - 1)->action = action;
}

void draft_annotate(Draft *draft, Annotation annotation)
{
    bool is_empty = annotation.kind <= ANNOTATION_OWN_LABEL && annotation.span.length == 0;
    if (is_empty || !draft_check_size(draft, draft->annotations->len / 2, annotation.span))
        return;
    g_array_append_val(draft->annotations, annotation);
    draft_rule(draft, draft->rules->len - 1)->annotation_count++;
}

void draft_add_code(Draft *draft, Span code)
{
    g_array_append_val(draft->semantics.code, code);
}

TokenRule *draft_add_token_rule(Draft *draft, DraftSymbol *terminal, const char *pattern, Span span)
{
    if (draft->token_rules->len >= LIMIT_LEXER_RULES)
        draft_fail(draft, span, "more than the limit of %d lexical rules", LIMIT_LEXER_RULES);
    if (terminal)
        draft_declare(draft, terminal, KIND_TERMINAL, span);
    TokenRule rule = {.role = terminal ? PATTERN_TOKEN : PATTERN_SKIP,
                      .terminal = terminal ? g_strdup(terminal->text) : NULL,
                      .pattern = g_strdup(pattern),
                      .source = source_ref(draft->source),
                      .span = span};
    g_array_append_val(draft->token_rules, rule);
    return &g_array_index(draft->token_rules, TokenRule, draft->token_rules->len - 1);
}
