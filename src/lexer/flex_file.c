#include "lexer/flex_file.h"

#include "base/limits.h"
#include "base/suggest.h"

/* The start conditions of a prefix or a scope. */
typedef struct {
    BitWord modes[MODE_WORDS];
    bool given;
    Span span;
} Conditions;

static char *text_since(const Cursor *cursor, const char *start)
{
    return g_strndup(start, (gsize)(cursor->at - start));
}

static bool going(const Cursor *cursor)
{
    return *cursor->at && draft_ok(cursor->draft);
}

static void keep_code(FlexFile *file, const Cursor *cursor, const char *start)
{
    Span span = cursor_span(cursor, start);
    g_array_append_val(file->code, span);
}

/* An action, or a line of C: it goes on past its line only inside braces or a comment. */
static void skip_statement(Cursor *cursor)
{
    const char *start = cursor->at;
    if (cursor_take(cursor, "%{"))
        cursor_skip_past(cursor, "%}", cursor_span(cursor, start), "'%{'");
    while (*cursor->at && *cursor->at != '\n') {
        if (*cursor->at == '{')
            cursor_skip_braces(cursor);
        else
            cursor_skip_code_piece(cursor);
    }
}

/* Reads C that stands between definitions or rules: a %{ %} block, a comment or an indented line.
 */
static bool read_code(FlexFile *file, Cursor *cursor, bool is_indented)
{
    const char *start = cursor->at;
    if (cursor_take(cursor, "%{")) {
        cursor_skip_past(cursor, "%}", cursor_span(cursor, start), "'%{'");
    } else if (is_indented) {
        while (*cursor->at && *cursor->at != '\n')
            cursor_skip_code_piece(cursor);
    } else {
        return cursor_skip_comment(cursor, COMMENTS_C);
    }
    keep_code(file, cursor, start);
    return true;
}

int flex_file_mode(const FlexFile *file, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(file->modes, name)) - 1;
}

static void add_mode(FlexFile *file, const char *name, bool is_inclusive, Span span)
{
    int mode = (int)file->mode_names->len;
    if (flex_file_mode(file, name) >= 0)
        return;
    if (mode == LIMIT_LEXER_MODES) {
        draft_fail(file->draft, span, "more than the limit of %d start conditions", mode);
        return;
    }
    char *copy = g_strdup(name);
    g_ptr_array_add(file->mode_names, copy);
    g_hash_table_insert(file->modes, copy, GINT_TO_POINTER(mode + 1));
    if (is_inclusive)
        bitset_add(file->inclusive, mode);
}

static void set_option(FlexFile *file, const char *option)
{
    bool on = true;
    for (; option[0] == 'n' && option[1] == 'o'; option += 2)
        on = !on;
    if (g_str_equal(option, "caseless") || g_str_equal(option, "case-insensitive"))
        file->any_case = on;
    else if (g_str_equal(option, "caseful") || g_str_equal(option, "case-sensitive"))
        file->any_case = !on;
    else if (g_str_equal(option, "default"))
        file->no_default = !on;
}

/* After a "%". Directives that only shape the generated code are passed over. */
static void read_directive(FlexFile *file, Cursor *cursor)
{
    const char *start = cursor->at;
    cursor_take_word(cursor, "");
    g_autofree char *directive = g_ascii_strdown(start, cursor->at - start);
    cursor_skip_blanks(cursor);
    if (g_str_equal(directive, "top") && *cursor->at == '{') {
        start = cursor->at + 1;
        cursor_skip_braces(cursor);
        keep_code(file, cursor, start);
    }
    while (*cursor->at && *cursor->at != '\n') {
        start = cursor->at;
        if (!cursor_take_word(cursor, "-")) {
            cursor_skip_code_piece(cursor);
            continue;
        }
        g_autofree char *word = text_since(cursor, start);
        if (g_str_equal(directive, "option"))
            set_option(file, word);
        else if (directive[0] == 's' || directive[0] == 'x')
            add_mode(file, word, directive[0] == 's', cursor_span(cursor, start));
    }
}

static void read_definition(FlexFile *file, Cursor *cursor)
{
    const char *start = cursor->at;
    if (!cursor_take_word(cursor, "-")) {
        cursor_fail_unexpected(cursor);
        return;
    }
    Span span = cursor_span(cursor, start);
    if (!draft_require_utf8(file->draft, span))
        return;
    char *name = text_since(cursor, start);
    cursor_skip_blanks(cursor);
    if (*cursor->at == '\n' || !*cursor->at)
        draft_fail(file->draft, span, "the definition of '%s' has no pattern", name);
    else if (g_hash_table_contains(file->definitions, name))
        draft_fail(file->draft, span, "'%s' is defined twice", name);
    g_hash_table_replace(file->definitions, name, (gpointer)cursor->at);
    cursor_skip_line(cursor);
}

static void read_definitions(FlexFile *file, Cursor *cursor)
{
    while (going(cursor)) {
        if (cursor_take(cursor, "\n"))
            continue;
        if (cursor_take(cursor, "%%")) {
            skip_statement(cursor);
            return;
        }
        if (read_code(file, cursor, cursor_skip_blanks(cursor)))
            continue;
        if (*cursor->at == '#')
            cursor_skip_line(cursor);
        else if (cursor_take(cursor, "%"))
            read_directive(file, cursor);
        else
            read_definition(file, cursor);
    }
    draft_fail(file->draft, (Span){0},
               "this is not a Flex file: no line of '%%%%' opens its rules");
}

static void read_condition(FlexFile *file, Cursor *cursor, Conditions *conditions)
{
    const char *start = cursor->at;
    if (cursor_take(cursor, "*")) {
        for (guint mode = 0; mode < g_hash_table_size(file->modes); mode++)
            bitset_add(conditions->modes, (int)mode);
        return;
    }
    if (!cursor_take_word(cursor, "-")) {
        draft_fail(file->draft, cursor_span(cursor, start),
                   "expected a start condition; to match a '<' here, write \"<\"");
        return;
    }
    g_autofree char *name = text_since(cursor, start);
    int mode = flex_file_mode(file, name);
    if (mode >= 0) {
        bitset_add(conditions->modes, mode);
        return;
    }
    g_autofree char *hint = suggestion_text(name, (const char *const *)file->mode_names->pdata);
    draft_fail(file->draft, cursor_span(cursor, start), "undeclared start condition '%s'%s", name,
               hint);
}

/* Adds those of a prefix such as <A,B>, if there is one. */
static bool read_conditions(FlexFile *file, Cursor *cursor, Conditions *conditions)
{
    const char *start = cursor->at;
    if (cursor_is_at(cursor, "<<EOF>>") || !cursor_take(cursor, "<"))
        return false;
    do {
        cursor_skip_blanks(cursor);
        read_condition(file, cursor, conditions);
        cursor_skip_blanks(cursor);
    } while (cursor_take(cursor, ","));
    if (!cursor_take(cursor, ">"))
        draft_fail(file->draft, cursor_span(cursor, start), "expected '>' after these conditions");
    conditions->given = true;
    conditions->span = cursor_span(cursor, start);
    return true;
}

/* The brace of a scope, and not that of a definition's name. */
static bool take_scope_opener(Cursor *cursor)
{
    Cursor ahead = *cursor;
    cursor_skip_space(&ahead, 0);
    if (!cursor_take(&ahead, "{") || is_word_character(cursor_peek(&ahead)))
        return false;
    *cursor = ahead;
    return true;
}

static void read_rule(FlexFile *file, Cursor *cursor, const Conditions *conditions)
{
    const char *start = cursor->at;
    FlexRule flex = {0};
    LexRule *rule = &flex.rule;
    bool is_for_end = cursor_take(cursor, "<<EOF>>");
    if (!is_for_end)
        flex_read_pattern(file, cursor, rule);
    rule->source = source_ref(file->draft->source);
    rule->span = cursor_span(cursor, start);
    rule->shown = g_utf8_make_valid(start, rule->span.length);
    rule->modes = g_memdup2(conditions->given ? conditions->modes : file->inclusive,
                            sizeof conditions->modes);
    if (is_for_end && !conditions->given) {
        memset(rule->modes, 0xFF, sizeof conditions->modes);
        rule->fallback = true;
    }

    cursor_skip_blanks(cursor);
    start = cursor->at;
    skip_statement(cursor);
    flex.action = cursor_span(cursor, start);
    g_array_append_val(file->rules, flex);
    if (file->rules->len > LIMIT_LEXER_RULES)
        draft_fail(file->draft, rule->span, "more than the limit of %d lexical rules",
                   LIMIT_LEXER_RULES);
}

/* JFlex has its options where Flex has its rules. */
static bool is_at_jflex_option(Cursor ahead)
{
    static const char *const OPTIONS[] = {"%class", "%cup", "%standalone", "%unicode", NULL};
    return cursor_take_any(&ahead, OPTIONS);
}

static void read_rule_or_scope(FlexFile *file, Cursor *cursor, GArray *scopes)
{
    Conditions conditions = g_array_index(scopes, Conditions, scopes->len - 1);
    if (!read_conditions(file, cursor, &conditions) || !take_scope_opener(cursor))
        read_rule(file, cursor, &conditions);
    else if (draft_check_depth(file->draft, (int)scopes->len, conditions.span))
        g_array_append_val(scopes, conditions);
}

static void read_rules(FlexFile *file, Cursor *cursor)
{
    g_autoptr(GArray) scopes = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Conditions)), 1);
    while (going(cursor) && !cursor_take(cursor, "%%")) {
        /* Inside a scope, rules may be indented. */
        bool in_scope = scopes->len > 1;
        bool is_indented = cursor_skip_blanks(cursor) && !in_scope;
        if (!*cursor->at || cursor_take(cursor, "\n") || read_code(file, cursor, is_indented))
            continue;
        if (is_at_jflex_option(*cursor))
            draft_fail(file->draft, cursor_span(cursor, cursor->at),
                       "this is a JFlex file, and only Flex files are read; leave it out, or give "
                       "patterns with --token NAME=PATTERN");
        else if (in_scope && cursor_take(cursor, "}"))
            g_array_set_size(scopes, scopes->len - 1);
        else
            read_rule_or_scope(file, cursor, scopes);
    }
    if (scopes->len > 1)
        draft_fail(file->draft, g_array_index(scopes, Conditions, scopes->len - 1).span,
                   "this scope is never closed");
}

/* An action of "|" is that of the next rule. */
static void share_actions(FlexFile *file)
{
    for (guint i = file->rules->len; i-- > 0;) {
        FlexRule *rule = &g_array_index(file->rules, FlexRule, i);
        if (file->draft->source->text[rule->action.offset] != '|')
            continue;
        if (i + 1 == file->rules->len)
            draft_fail(file->draft, rule->action, "no rule follows to give this '|' its action");
        else
            rule->action = rule[1].action;
    }
}

static void flex_rule_clear(gpointer data)
{
    lex_rule_clear(&((FlexRule *)data)->rule);
}

FlexFile *flex_file_read(Source *source)
{
    FlexFile *file = g_new(FlexFile, 1);
    *file = (FlexFile){
        .draft = draft_new(source, (ReadOptions){0}, NULL),
        .definitions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .mode_names = g_ptr_array_new_with_free_func(g_free),
        .modes = g_hash_table_new(g_str_hash, g_str_equal),
        .inclusive = g_new0(BitWord, MODE_WORDS),
        .rules = g_array_new(FALSE, FALSE, sizeof(FlexRule)),
        .code = g_array_new(FALSE, FALSE, sizeof(Span)),
    };
    g_array_set_clear_func(file->rules, flex_rule_clear);
    add_mode(file, FIRST_MODE_NAME, true, (Span){0});

    Cursor cursor = cursor_start(file->draft);
    read_definitions(file, &cursor);
    g_ptr_array_add(file->mode_names, NULL);
    read_rules(file, &cursor);
    share_actions(file);
    const char *epilogue = cursor.at;
    cursor.at = source->text + source->length;
    keep_code(file, &cursor, epilogue);
    return file;
}

void flex_file_free(FlexFile *file)
{
    draft_free(file->draft);
    g_hash_table_unref(file->definitions);
    g_hash_table_unref(file->modes);
    g_ptr_array_unref(file->mode_names);
    g_free(file->inclusive);
    g_array_unref(file->rules);
    g_array_unref(file->code);
    g_free(file);
}
