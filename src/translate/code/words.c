#include "translate/code/words.h"

#include "base/limits.h"
#include "grammar/textbook/signs.h"
#include "lexer/conventions.h"

static const char *const SIGNS[] = {
    "<<=", ">>=", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=",
    "&&",  "||",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", NULL};

static const char *const TYPESET_SIGNS[][2] = {{":=", "="}, {"←", "="},  {"×", "*"}, {"∗", "*"},
                                               {"÷", "/"},  {"−", "-"},  {"–", "-"}, {"≤", "<="},
                                               {"≥", ">="}, {"≠", "!="}, {"‖", "||"}};

static const char JAVA_QUALIFIERS[] =
    "Math Integer Long Float Double Boolean String System System.out System.err";

bool word_is_any(const Word *word, const char *list)
{
    return (word->kind == WORD_SIGN || word->kind == WORD_NAME) && word_rank(list, word->text) >= 0;
}

static bool take_indexed_name(Cursor *cursor, GString *text)
{
    const char *start = cursor->at;
    while (cursor_take_word(cursor, "") ||
           (cursor->at > start && prime_count(cursor_peek(cursor)) && cursor_next(cursor)))
        continue;
    g_autoptr(GString) index = g_string_new(NULL);
    split_index(start, (gsize)(cursor->at - start), text, index);
    g_string_append(text, index->str);
    return cursor->at > start;
}

static bool take_qualified_name(Cursor *cursor, GString *text)
{
    for (const char *start = cursor->at; cursor_take_word(cursor, ""); start = cursor->at) {
        g_string_append_len(text, start, cursor->at - start);
        if (cursor_take(cursor, "::"))
            g_string_append(text, "::");
        else if (*cursor->at == '.' && word_rank(JAVA_QUALIFIERS, text->str) >= 0)
            g_string_append_c(text, *cursor->at++);
        if (g_str_equal(text->str, "std::"))
            g_string_truncate(text, 0);
    }
    return text->len > 0;
}

static void read_number_text(Cursor *cursor, GString *text)
{
    const char *start = cursor->at;
    bool is_hexadecimal = g_ascii_strncasecmp(start, "0x", 2) == 0;
    while (cursor_take_word(cursor, ".") && strchr(is_hexadecimal ? "pP" : "eE", cursor->at[-1]) &&
           (cursor_take(cursor, "+") || cursor_take(cursor, "-")))
        continue;
    g_string_append_len(text, start, cursor->at - start);
}

/* Returns false for one with no end, or with a character that a C string cannot hold. */
static bool read_literal(Cursor *cursor, GString *text)
{
    Cursor inside = *cursor;
    cursor_skip_code_piece(cursor);
    char family = quote_family(cursor_next(&inside));
    while (inside.at < cursor->at) {
        gunichar character = cursor_next(&inside);
        if (inside.at == cursor->at)
            return quote_family(character) == family;
        character = character == '\\' ? cursor_read_escape(&inside) : character;
        if (character == 0 || !g_unichar_validate(character))
            return family == '\'' && character == 0 && inside.at[-1] == '0';
        g_string_append_unichar(text, character);
    }
    return false;
}

static void read_reference(Cursor *cursor, bool is_textbook, Word *word, GString *text)
{
    const char *start = cursor->at;
    if (*start == '<') {
        cursor->at += strcspn(start, ">\n}");
        while (cursor_take(cursor, ">"))
            continue;
        word->tag = cursor_span(cursor, start);
    }
    bool is_bracketed = cursor_take(cursor, "[");
    start = cursor->at;
    if (is_textbook && take_indexed_name(cursor, text))
        return;
    if (!cursor_take(cursor, "$")) {
        cursor_take(cursor, "-");
        cursor_take_word(cursor, is_bracketed ? ".-" : "");
    }
    g_string_append_len(text, start, cursor->at - start);
    if (is_bracketed)
        cursor_take(cursor, "]");
}

static void read_sign(Cursor *cursor, bool is_textbook, GString *text)
{
    for (gsize i = 0; is_textbook && i < G_N_ELEMENTS(TYPESET_SIGNS); i++) {
        if (cursor_take(cursor, TYPESET_SIGNS[i][0])) {
            g_string_append(text, TYPESET_SIGNS[i][1]);
            return;
        }
    }
    const char *start = cursor->at;
    if (!cursor_take_any(cursor, SIGNS))
        cursor_next(cursor);
    g_string_append_len(text, start, cursor->at - start);
}

static WordKind read_word(Cursor *cursor, bool is_textbook, Word *word, GString *text)
{
    char quote = quote_family(cursor_peek(cursor));
    if (quote && read_literal(cursor, text))
        return quote == '"' || is_textbook ? WORD_STRING : WORD_CHARACTER;
    if (quote) {
        g_string_assign(text, "'");
        return WORD_SIGN;
    }
    if (g_ascii_isdigit(cursor->at[*cursor->at == '.'])) {
        read_number_text(cursor, text);
        return WORD_NUMBER;
    }
    if (cursor_take(cursor, "$")) {
        read_reference(cursor, is_textbook, word, text);
        return WORD_REFERENCE;
    }
    if (is_textbook ? take_indexed_name(cursor, text) : take_qualified_name(cursor, text))
        return WORD_NAME;
    read_sign(cursor, is_textbook, text);
    return *text->str == '#' ? WORD_DIRECTIVE : *text->str == '\n' ? WORD_LINE_END : WORD_SIGN;
}

/* An opening bracket with no partner reaches to the end of its directive, or of the text. */
static void pair_brackets(Word *words)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    Word *directive = NULL;
    for (Word *word = words;; word++) {
        word->last = word;
        bool ends = word->kind == WORD_END || word->kind == WORD_LINE_END;
        bool closes = word->kind == WORD_SIGN && strchr(")]}", *word->text);
        while (open->len > 0 && (ends || (closes && open->pdata[open->len - 1] != directive))) {
            Word *opener = g_ptr_array_steal_index(open, open->len - 1);
            opener->last = word;
            if (closes || (opener == directive && word->kind != WORD_END))
                break;
        }
        if (word->kind == WORD_END)
            return;
        if (word->kind == WORD_DIRECTIVE)
            directive = word;
        if (word == directive || (word->kind == WORD_SIGN && strchr("([{", *word->text)))
            g_ptr_array_add(open, word);
    }
}

const Word *words_cut(Store *store, Source *source, Span span, bool is_textbook)
{
    g_autoptr(Draft) scratch = draft_new(source, (ReadOptions){0}, NULL);
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(Word));
    g_autoptr(GString) text = g_string_new(NULL);
    Cursor cursor = {scratch, source->text + span.offset};
    const char *end = cursor.at + span.length;
    bool in_directive = false;
    bool starts_line = true;
    while (cursor.at < end && words->len < LIMIT_ACTION_TOKENS) {
        if (!in_directive && cursor_take(&cursor, "\n")) {
            starts_line = true;
        } else if (!cursor_skip_blanks(&cursor) && !cursor_take(&cursor, "\\\n") &&
                   !cursor_skip_comment(&cursor, COMMENTS_C)) {
            const char *start = cursor.at;
            Word word = {.starts_line = starts_line};
            word.kind = read_word(&cursor, is_textbook, &word, g_string_truncate(text, 0));
            word.kind = in_directive && word.kind == WORD_DIRECTIVE ? WORD_SIGN : word.kind;
            word.text = store_name(store, text->str);
            word.span = cursor_span(&cursor, start);
            g_array_append_val(words, word);
            in_directive =
                word.kind == WORD_DIRECTIVE || (in_directive && word.kind != WORD_LINE_END);
            starts_line = false;
        }
    }
    /* A few ends more let readers look ahead without testing for one. */
    const Word past = {WORD_END, "", {span.offset + span.length, 0}, .starts_line = true};
    g_array_append_vals(words, (Word[]){past, past, past, past}, 4);
    gsize size = words->len * sizeof(Word);
    Word *kept = memcpy(store_allocate(store, size), words->data, size);
    pair_brackets(kept);
    return kept;
}
