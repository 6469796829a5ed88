/* Builds the expression of each right side, once its operators are marked. */
#include "grammar/textbook/textbook.h"

#include "base/limits.h"

/* The empty string if they only ever stand alone, since λ x . E has a terminal λ. */
static const char *const LONE_EPSILONS[] = {
    "λ",     "Λ",        "€",       "∈",         "∊",        "є",   "Є",
    "Ɛ",     "eps",      "epsilon", "Epsilon",   "EPSILON",  "EPS", "lambda",
    "empty", "\\lambda", "<empty>", "<epsilon>", "<lambda>", "<ε>", NULL};

typedef struct {
    Textbook *book;
    Ebnf *ebnf;
    const Piece *at;
    Span previous;
    GHashTable *accompanied; /* the lone epsilons that do not always stand alone */
} Parser;

static Expression *read_choice(Parser *parser, int depth);

static const Piece *advance(Parser *parser)
{
    parser->previous = parser->at->span;
    return parser->at++;
}

static bool is_operator(const Piece *piece, const char *signs)
{
    return piece->is_operator && piece_is_any(piece, signs);
}

static bool take_operator(Parser *parser, const char *signs)
{
    return is_operator(parser->at, signs) && advance(parser);
}

static bool ends_alternative(const Piece *piece)
{
    return piece->kind == PIECE_END || is_operator(piece, "|)]}");
}

DraftSymbol *textbook_symbol(Textbook *book, const char *text, bool is_quoted, Span span)
{
    Spelling spelling = is_quoted ? SPELLED_STRING : SPELLED_NAME;
    DraftSymbol *own = draft_find(book->draft, spelling, text);
    DraftSymbol *other = draft_find(book->draft, is_quoted ? SPELLED_NAME : SPELLED_STRING, text);
    /* Where terminals are quoted, the keyword "string" is not the token string. */
    if (!own && other && !is_head(book, text) &&
        (!book->is_strict || other->precedence || !is_word_character(g_utf8_get_char(text))))
        return other;
    return draft_symbol(book->draft, spelling, text, span);
}

static bool is_epsilon(const Parser *parser, const Piece *piece)
{
    if (piece->kind == PIECE_QUOTED || piece->kind == PIECE_CLASS)
        return !piece->text[0];
    if (is_head(parser->book, piece->text))
        return false;
    const DraftSymbol *declared = draft_find(parser->book->draft, SPELLED_NAME, piece->text);
    return !declared && (is_epsilon_sign(piece->text) ||
                         (g_strv_contains(LONE_EPSILONS, piece->text) &&
                          !g_hash_table_contains(parser->accompanied, piece->text)));
}

static gunichar read_member(Cursor *cursor)
{
    const char *at = cursor->at;
    bool is_code = at[0] == '#' && at[1] == 'x' && g_ascii_isxdigit(at[2]);
    if (!is_code && (at[0] != '\\' || !at[1] || !strchr("nrt\\]-", at[1])))
        return cursor_next(cursor);
    cursor->at++;
    return is_code || g_ascii_isalpha(at[1]) ? cursor_read_escape(cursor) : cursor_next(cursor);
}

static Expression *class_of(Parser *parser, const Piece *piece)
{
    Expression *class = expression_new(parser->ebnf, EXPRESSION_CLASS, piece->span);
    Cursor cursor = {parser->book->draft, piece->text};
    class->is_negated = piece->text[1] && cursor_take(&cursor, "^");
    while (*cursor.at) {
        gunichar first = read_member(&cursor);
        bool is_range = cursor.at[0] && cursor.at[1] && cursor_take(&cursor, "-");
        expression_add_range(parser->ebnf, class, first, is_range ? read_member(&cursor) : first);
    }
    return class;
}

static Expression *symbol_of(Parser *parser, const Piece *piece, const char *text)
{
    DraftSymbol *symbol =
        textbook_symbol(parser->book, text, piece->kind == PIECE_QUOTED, piece->span);
    return expression_of_symbol(parser->ebnf, symbol, piece->span);
}

static Expression *read_group(Parser *parser, const Piece *opener, int depth)
{
    Expression *group = read_choice(parser, depth + 1);
    take_operator(parser, ")]}");
    group->span = span_join(opener->span, parser->previous);
    /* In {x}+ the braces only group. */
    if (opener->text[0] == '(' || (opener->text[0] == '{' && is_operator(parser->at, "*+")))
        return group;
    return expression_around(parser->ebnf,
                             opener->text[0] == '[' ? EXPRESSION_OPTION : EXPRESSION_STAR, group);
}

static Expression *read_operand(Parser *parser, int depth)
{
    if (ends_alternative(parser->at))
        draft_fail(parser->book->draft, parser->previous, "expected a symbol after this");
    if (!draft_check_depth(parser->ebnf->draft, depth, parser->at->span))
        return expression_new(parser->ebnf, EXPRESSION_SEQUENCE, parser->previous);
    const Piece *piece = advance(parser);
    if (is_operator(piece, "([{"))
        return read_group(parser, piece, depth);
    if (piece->is_operator)
        draft_fail(parser->book->draft, piece->span, "expected a symbol before this");
    if (is_epsilon(parser, piece))
        return expression_new(parser->ebnf, EXPRESSION_SEQUENCE, piece->span);
    if (piece->kind == PIECE_CLASS)
        return class_of(parser, piece);
    if (parser->at->is_operator && parser->at->text[0] == '.') {
        advance(parser);
        const Piece *last = advance(parser);
        return expression_of_range(parser->ebnf, piece->text, last->text,
                                   span_join(piece->span, last->span));
    }
    return symbol_of(parser, piece, piece->text);
}

static Expression *read_term(Parser *parser, int depth)
{
    Span first = parser->at->span;
    Expression *term = read_operand(parser, depth);
    asides_annotate_symbol(parser->book->asides, parser->ebnf, first, term);
    if (take_operator(parser, "*+?"))
        term = expression_around(parser->ebnf, postfix_kind(parser->at[-1].text[0]), term);
    if (take_operator(parser, "-")) {
        term = expression_around(parser->ebnf, EXPRESSION_EXCEPT, term);
        expression_add(term, read_operand(parser, depth));
    }
    return term;
}

/* ISO's 3 * x. */
static bool take_copies(Parser *parser, Expression *sequence)
{
    const Piece *at = parser->at;
    guint64 count = 0;
    if (parser->book->arrow != ARROW_EQUALS || !is_operator(at + 1, "*") ||
        at->kind != PIECE_WORD || !g_ascii_isdigit(at->text[0]))
        return false;
    if (!g_ascii_string_to_unsigned(at->text, 10, 0, LIMIT_EBNF_COUNT, &count, NULL) ||
        (!piece_is_name(at + 2) && at[2].kind != PIECE_QUOTED) || !at[2].text[0])
        return draft_fail(parser->book->draft, at->span,
                          "a count is at most %d, and repeats one symbol", LIMIT_EBNF_COUNT);
    parser->at += 2;
    for (const Piece *piece = advance(parser); count > 0; count--)
        expression_add(sequence, symbol_of(parser, piece, piece->text));
    return true;
}

static bool take_precedence(Parser *parser, Expression *sequence)
{
    const Piece *at = parser->at;
    if (at->kind != PIECE_WORD || !g_str_equal(at->text, "%prec"))
        return false;
    DraftSymbol *terminal = at[1].kind ? symbol_of(parser, at + 1, at[1].text)->symbol : NULL;
    if (!terminal || !terminal->precedence)
        return draft_fail(parser->book->draft, at->span,
                          "%%prec needs a terminal that %%left, %%right or %%nonassoc declares");
    sequence->precedence_symbol = terminal;
    parser->at += 2;
    return true;
}

static Expression *read_sequence(Parser *parser, int depth)
{
    Span start = ends_alternative(parser->at) ? parser->previous : parser->at->span;
    Expression *sequence = expression_new(parser->ebnf, EXPRESSION_SEQUENCE, start);
    while (draft_ok(parser->book->draft)) {
        /* A bar that stands for a line break has the span of the piece after it. */
        if (parser->previous.offset != parser->at->span.offset)
            asides_annotate_sequence(parser->book->asides, parser->ebnf, parser->previous,
                                     sequence);
        if (ends_alternative(parser->at))
            break;
        if (take_operator(parser, ",") || take_precedence(parser, sequence) ||
            take_copies(parser, sequence))
            continue;
        Expression *term = read_term(parser, depth);
        if (term->kind != EXPRESSION_SEQUENCE)
            expression_add(sequence, term);
    }
    return sequence;
}

/* After "a |": takes "... |" if "z" follows, and adds the alternatives between the two. */
static void take_ellipsis(Parser *parser, Expression *choice)
{
    const Piece *at = parser->at;
    const Expression *before = expression_item(choice, expression_count(choice) - 1);
    const DraftSymbol *first = expression_unwrap(before)->symbol;
    if ((!piece_is_sign(at, "...") && !piece_is_sign(at, "..")) || !is_operator(at + 1, "|") ||
        at[2].kind == PIECE_END || !ends_alternative(at + 3) || !first ||
        strlen(first->text) != 1 || strlen(at[2].text) != 1 || first->text[0] >= at[2].text[0] ||
        !g_ascii_isalnum(first->text[0]) || !g_ascii_isalnum(at[2].text[0]))
        return;
    for (char text[2] = {(char)(first->text[0] + 1)}; text[0] < at[2].text[0]; text[0]++) {
        if (g_ascii_isalnum(text[0]))
            expression_add(choice, expression_around(parser->ebnf, EXPRESSION_SEQUENCE,
                                                     symbol_of(parser, at + 2, text)));
    }
    parser->at += 2;
}

static Expression *read_choice(Parser *parser, int depth)
{
    Expression *choice = expression_new(parser->ebnf, EXPRESSION_CHOICE, parser->previous);
    expression_add(choice, read_sequence(parser, depth));
    while (draft_ok(parser->book->draft) && take_operator(parser, "|")) {
        take_ellipsis(parser, choice);
        expression_add(choice, read_sequence(parser, depth));
    }
    return choice;
}

void textbook_define_productions(Textbook *book, Ebnf *ebnf)
{
    g_autoptr(GHashTable) accompanied =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < book->productions->len; i++) {
        const Piece *first = pieces_first(production_at(book, i)->body);
        for (const Piece *at = first; at->kind != PIECE_END; at++) {
            bool is_alone =
                (at == first || is_operator(at - 1, "|([{")) && ends_alternative(at + 1);
            if (!is_alone && at->kind != PIECE_QUOTED && g_strv_contains(LONE_EPSILONS, at->text))
                g_hash_table_add(accompanied, g_strdup(at->text));
        }
    }
    for (guint i = 0; i < book->productions->len && draft_ok(book->draft); i++) {
        const Production *production = production_at(book, i);
        Parser parser = {book, ebnf, pieces_first(production->body), production->arrow,
                         accompanied};
        DraftSymbol *lhs =
            textbook_symbol(book, production->head.text, false, production->head.span);
        asides_declare(book->asides, production->head.span, lhs);
        ebnf_define(ebnf, lhs, read_choice(&parser, 0), production->head.span);
        if (parser.at->kind != PIECE_END)
            draft_fail(book->draft, parser.at->span, "this bracket closes nothing");
    }
}
