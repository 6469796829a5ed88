#include "replay/logged_tokens.h"

#include "base/limits.h"

static const LoggedToken *token_at(const Logbook *book, TokenId token)
{
    return &g_array_index(book->tokens, LoggedToken, token);
}

static Tokens *tokens_with_room(int count)
{
    Tokens *tokens = g_new0(Tokens, 1);
    tokens->items = g_new0(Token, (gsize)count + 1);
    tokens->count = count;
    return tokens;
}

static Tokens *end_with(Tokens *tokens, Source *source)
{
    tokens->source = source_ref(source);
    tokens->items[tokens->count] = (Token){END_MARKER, {source->length, 0}};
    return tokens;
}

static const char *text_of(const Logbook *book, const LoggedToken *token)
{
    const Symbol *symbol = &book->grammar->symbols[token->symbol];
    if (token->text)
        return token->text;
    if (token->symbol == book->grammar->invalid_token)
        return "?";
    return symbol->literal ? symbol->literal : symbol->label;
}

static bool is_before(Position one, Position other)
{
    return one.line < other.line || (one.line == other.line && one.column < other.column);
}

/* A text that is being written, and the position of its end. */
typedef struct {
    GString *text;
    Position end;
} Page;

static void write_character(Page *page, gunichar character)
{
    /* A source has neither of these, so they would shift the tokens after them. */
    if (character == '\r' || (character == 0xFEFF && page->text->len == 0))
        character = 0xFFFD;
    g_string_append_unichar(page->text, character);
    page->end = character == '\n' ? (Position){page->end.line + 1, 1}
                                  : (Position){page->end.line, page->end.column + 1};
}

static void move_to(Page *page, Position position)
{
    while (page->end.line < position.line && page->text->len <= LIMIT_FILE_BYTES)
        write_character(page, '\n');
    bool has_column = position.column > 0 && !is_before(position, page->end);
    if (!has_column && page->end.column > 1)
        write_character(page, ' ');
    while (has_column && page->end.column < position.column && page->text->len <= LIMIT_FILE_BYTES)
        write_character(page, ' ');
}

static char *lay_out(Logbook *book, Tokens *tokens)
{
    Page page = {g_string_new(NULL), {1, 1}};
    tokens->is_unplaced = true;
    for (TokenId id = 0; id < tokens->count && !book->error; id++) {
        const LoggedToken *token = token_at(book, id);
        move_to(&page, token->position);
        tokens->is_unplaced &= token->position.line == 0;
        uint32_t start = (uint32_t)page.text->len;
        for (const char *at = text_of(book, token); *at; at = g_utf8_next_char(at))
            write_character(&page, g_utf8_get_char(at));
        tokens->items[id] = (Token){token->symbol, {start, (uint32_t)page.text->len - start}};
        book->place = token->place;
        if (page.text->len > LIMIT_FILE_BYTES)
            logbook_fail(book, "the input would be larger than the limit of %d MiB",
                         LIMIT_FILE_BYTES >> 20);
    }
    return g_string_free(page.text, FALSE);
}

/* A token without a column is the next piece of the source that has its text. */
static void locate(Logbook *book, Tokens *tokens, const Source *source)
{
    const char *at = source->text;
    Position position = {1, 1};
    for (TokenId id = 0; id < tokens->count && !book->error; id++) {
        const LoggedToken *token = token_at(book, id);
        const char *text = text_of(book, token);
        for (; *at && is_before(position, token->position); at = g_utf8_next_char(at))
            position = *at == '\n' ? (Position){position.line + 1, 1}
                                   : (Position){position.line, position.column + 1};
        const char *start = token->position.column > 0 ? at : strstr(at, text);
        book->place = token->place;
        if (!start || strncmp(start, text, strlen(text)) != 0) {
            logbook_fail(book, "the 'source' does not have this token's 'text' in its place");
            return;
        }
        Span span = {(uint32_t)(start - source->text), (uint32_t)strlen(text)};
        tokens->items[id] = (Token){token->symbol, span};
        position = source_advance(source, position, (uint32_t)(at - source->text),
                                  span.offset + span.length);
        at = start + span.length;
    }
}

Tokens *logged_tokens_new(Logbook *book, const char *text)
{
    g_autoptr(Tokens) tokens = tokens_with_room((int)book->tokens->len);
    tokens->is_open = !book->has_end;
    g_autofree char *made = text ? NULL : lay_out(book, tokens);
    g_autofree char *name = g_strdup_printf("<input of %s>", book->log->name);
    g_autoptr(Source) source = source_new(name, text ? text : made);
    if (text)
        locate(book, tokens, source);
    return book->error ? NULL : end_with(g_steal_pointer(&tokens), source);
}

/* A real lexer may tell apart what yacv's cannot, such as a type's name from a variable's. */
static bool may_stand_for(const Grammar *grammar, SymbolId scanned, SymbolId logged)
{
    const Symbol *one = &grammar->symbols[scanned];
    const Symbol *other = &grammar->symbols[logged];
    return scanned == logged || logged == grammar->invalid_token || logged == grammar->wildcard ||
           one->fallback == logged ||
           (!one->quote && !other->quote && scanned != grammar->invalid_token);
}

/* The tokeniser supplies or drops a last line break as the grammar needs it. */
static bool is_line_break(const Grammar *grammar, SymbolId terminal)
{
    return g_strcmp0(grammar->symbols[terminal].literal, "\n") == 0;
}

/* How many of the log's tokens the scanned ones agree with, from `first` on. */
static int agreement(const Logbook *book, const Tokens *scanned, TokenId first)
{
    int count = 0;
    for (; count < (int)book->tokens->len; count++) {
        SymbolId logged = token_at(book, count)->symbol;
        if (first + count >= scanned->count)
            return count +
                   (first + count == scanned->count && is_line_break(book->grammar, logged));
        if (!may_stand_for(book->grammar, scanned->items[first + count].symbol, logged))
            break;
    }
    return count;
}

static char *describe_token(const Grammar *grammar, const Tokens *scanned, TokenId token)
{
    const Source *source = scanned->source;
    if (token >= scanned->count)
        return g_strdup_printf("%s has ended", source->name);
    Position position = source_position(source, scanned->items[token].span.offset);
    return g_strdup_printf("%s:%d:%d has %s", source->name, position.line, position.column,
                           grammar_label(grammar, scanned->items[token].symbol));
}

static void fail_disagreement(Logbook *book, const Tokens *scanned, TokenId first, int agreed)
{
    bool is_at_end = agreed == (int)book->tokens->len;
    g_autofree char *found = describe_token(book->grammar, scanned, first + agreed);
    book->place = is_at_end ? book->end_place : token_at(book, agreed)->place;
    logbook_fail(book,
                 "the parser read %s here, but %s; -l or --token can tell yacv how the text is "
                 "tokenised",
                 is_at_end ? "the end of the input"
                           : grammar_label(book->grammar, token_at(book, agreed)->symbol),
                 found);
}

static void warn_of_other_kind(const Logbook *book, const Tokens *scanned, TokenId first,
                               Notes *notes)
{
    const Grammar *grammar = book->grammar;
    for (TokenId id = 0; id < (int)book->tokens->len && first + id < scanned->count; id++) {
        Token own = scanned->items[first + id];
        SymbolId logged = token_at(book, id)->symbol;
        if (own.symbol == logged || logged == grammar->invalid_token ||
            logged == grammar->wildcard || logged == grammar->symbols[own.symbol].fallback)
            continue;
        warn_at(notes, scanned->source, own.span,
                "yacv reads this as %s and the parser read it as %s; the log is followed",
                grammar_label(grammar, own.symbol), grammar_label(grammar, logged));
        return;
    }
}

Tokens *logged_tokens_in(Logbook *book, const Tokens *scanned, int tokens_before, Notes *notes)
{
    int logged = (int)book->tokens->len;
    /* The text may be the input of all the parses, or of this one alone. */
    TokenId first = MAX(tokens_before, 0);
    if (agreement(book, scanned, first) < agreement(book, scanned, 0))
        first = 0;
    int agreed = agreement(book, scanned, first);
    int left = MAX(scanned->count - first - logged, 0);
    bool is_longer = book->has_end && tokens_before < 0 && left > 0 &&
                     scanned->items[first + logged].span.length > 0;
    if (agreed < logged || is_longer) {
        fail_disagreement(book, scanned, first, agreed);
        return NULL;
    }
    warn_of_other_kind(book, scanned, first, notes);
    Tokens *tokens = tokens_with_room(logged + (book->has_end ? 0 : left));
    for (TokenId id = 0; id < tokens->count; id++) {
        tokens->items[id] = scanned->items[MIN(first + id, scanned->count)];
        if (id < logged)
            tokens->items[id].symbol = token_at(book, id)->symbol;
    }
    return end_with(tokens, scanned->source);
}
