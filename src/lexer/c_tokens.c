#include "lexer/c_tokens.h"

#include "grammar/cursor.h"
#include "lexer/conventions.h"

static const char *const OPERATORS[] = {"::", "->", "++", "--", "##", "+=", "-=", "==", "<<", NULL};

static void read_character(Cursor *cursor, GString *text)
{
    Cursor inside = *cursor;
    cursor_skip_code_piece(cursor);
    cursor_next(&inside);
    g_string_assign(text, "'");
    if (inside.at == cursor->at)
        return;
    gunichar character = cursor_next(&inside);
    if (character == '\\')
        character = cursor_read_escape(&inside);
    if (character && character != NOT_UTF8)
        g_string_append_unichar(text, character);
}

static void read_token(Cursor *cursor, GString *text)
{
    const char *start = cursor->at;
    char quote = quote_family(cursor_peek(cursor));
    if (quote == '\'') {
        read_character(cursor, text);
        return;
    }
    if (!cursor_take_word(cursor, "") && !cursor_take_any(cursor, OPERATORS))
        cursor_skip_code_piece(cursor);
    g_string_assign(text, quote ? "\"" : "");
    g_string_append_len(text, start, cursor->at - start);
}

void c_tokenise(Draft *draft, Span span, GStringChunk *strings, GArray *tokens)
{
    Cursor cursor = {draft, draft->source->text + span.offset};
    const char *end = cursor.at + span.length;
    g_autoptr(GString) text = g_string_new(NULL);
    bool in_directive = false;
    while (cursor.at < end) {
        if (cursor_skip_blanks(&cursor) || cursor_take(&cursor, "\\\n") ||
            cursor_take(&cursor, "%{") || cursor_take(&cursor, "%}") ||
            cursor_skip_comment(&cursor, COMMENTS_C) ||
            (!in_directive && cursor_take(&cursor, "\n")))
            continue;
        read_token(&cursor, text);
        CToken token = {.text = g_string_chunk_insert_const(strings, text->str)};
        g_array_append_val(tokens, token);
        in_directive = g_str_equal(token.text, "#") || (in_directive && *token.text != '\n');
        /* Only a space tells `#define A (x)` from a macro with a parameter. */
        if (c_is(tokens, tokens->len - 2, "define") && *cursor.at != '(')
            g_array_append_val(tokens, ((CToken){.text = " "}));
    }
    if (in_directive)
        g_array_append_val(tokens, ((CToken){.text = "\n"}));
}

bool c_mentions(Source *source, Span code, const char *name)
{
    Draft draft = {.source = source};
    g_autoptr(GStringChunk) strings = g_string_chunk_new(code.length + 1);
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(CToken));
    c_tokenise(&draft, code, strings, tokens);
    g_clear_error(&draft.error);
    bool found = false;
    for (guint i = 0; i < tokens->len; i++)
        found |= c_is(tokens, i, name);
    return found;
}

static int bracket_change(const char *text)
{
    if (*text == '(' || *text == '{' || *text == '[')
        return 1;
    return *text == ')' || *text == '}' || *text == ']' ? -1 : 0;
}

guint c_skip_brackets(const GArray *tokens, guint open)
{
    int depth = 0;
    do
        depth += bracket_change(c_text(tokens, open++));
    while (depth > 0 && open < tokens->len);
    return open;
}

guint c_directive_end(const GArray *tokens, guint start)
{
    while (start < tokens->len && !c_is(tokens, start, "\n"))
        start++;
    return start;
}

bool is_mode_call(const char *name)
{
    return word_rank("BEGIN yy_push_state yy_pop_state", name) >= 0;
}

static bool holds_any(const char *text, const char *const *parts)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    while (*parts && !strstr(lower, *parts))
        parts++;
    return *parts != NULL;
}

bool c_reports_error(const GArray *tokens, guint index)
{
    static const char *const CALLS[] = {"error", "fatal", "panic", "illegal", "invalid", NULL};
    static const char *const PRINTS[] = {"print", "puts", "cout", "cerr", NULL};
    static const char *const COMPLAINTS[] = {
        "err",      "illegal", "invalid", "unknown",     "unexpected",  "unrecogni", "unterminated",
        "unclosed", "mystery", "bad ",    "not allowed", "not recogni", "undefined", NULL};
    enum { PRINTED_TOKENS = 12 };

    const char *text = c_text(tokens, index);
    if (!c_is_name(text))
        return false;
    if (word_rank("throw exit _exit abort die fail err errx ereport", text) >= 0)
        return g_str_equal(text, "throw") || c_is(tokens, index + 1, "(");
    if (holds_any(text, CALLS))
        return c_is(tokens, index + 1, "(") && !g_str_has_prefix(text, "make_");
    if (!holds_any(text, PRINTS))
        return false;
    for (guint i = index; i < index + PRINTED_TOKENS && !c_is(tokens, i, ";"); i++) {
        if (*c_text(tokens, i) == '"' && holds_any(c_text(tokens, i), COMPLAINTS))
            return true;
    }
    return false;
}

/* The index just past the statement that starts at `start`, without any `else`. */
static guint skip_statement(const GArray *tokens, guint start)
{
    for (guint i = start; i < tokens->len;) {
        const char *text = c_text(tokens, i);
        if (bracket_change(text) < 0)
            return i;
        i = c_skip_brackets(tokens, i);
        if (*text == ';' || *text == '{')
            return i;
    }
    return tokens->len;
}

static void mark_branch(GArray *tokens, guint start, guint end, bool is_otherwise)
{
    bool reports = false;
    bool branches = false;
    for (guint i = start; i < end; i++) {
        reports |= c_reports_error(tokens, i);
        branches |= word_rank("if switch", c_text(tokens, i)) >= 0;
    }
    for (guint i = start; i < end; i++) {
        CToken *token = c_token(tokens, i);
        token->conditional = true;
        token->otherwise = is_otherwise;
        token->guarded = reports && !branches;
    }
}

static void mark_branches(GArray *tokens)
{
    for (guint i = 0; i < tokens->len;) {
        bool is_else = c_is(tokens, i, "else") && !c_is(tokens, i + 1, "if");
        bool has_condition = word_rank("if while for switch", c_text(tokens, i)) >= 0;
        bool is_switch = c_is(tokens, i++, "switch");
        if (!is_else && !has_condition)
            continue;
        guint start = is_else ? i : c_skip_brackets(tokens, i);
        i = skip_statement(tokens, start);
        mark_branch(tokens, start, i, is_else);
        for (guint inside = start; is_switch && inside < i; inside++)
            c_token(tokens, inside)->guarded = false;
    }
}

/* Each arm of `return a ? b : c` is a result of its own. Returns the index after the last. */
static guint mark_result(GArray *tokens, guint start, int *results)
{
    guint end = skip_statement(tokens, start);
    int outer_depth = c_is(tokens, start, "(");
    int depth = 0;
    guint arm = start;
    ++*results;
    for (guint i = start; i < end && !c_is(tokens, i, ";"); i++) {
        depth += bracket_change(c_text(tokens, i));
        c_token(tokens, i)->result = *results;
        if (depth > outer_depth || word_rank("? :", c_text(tokens, i)) < 0)
            continue;
        for (guint condition = c_is(tokens, i, "?") ? arm : i; condition <= i; condition++)
            c_token(tokens, condition)->result = 0;
        arm = i + 1;
        ++*results;
    }
    return end;
}

void c_mark(GArray *tokens, int *results)
{
    mark_branches(tokens);
    for (guint i = 0; i < tokens->len;)
        i = c_is(tokens, i, "return") ? mark_result(tokens, i + 1, results) : i + 1;
}
