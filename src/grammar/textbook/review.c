/* Looks at the terminals once the rules are cut up, for those that only seem to be terminals. */
#include "grammar/textbook/textbook.h"

/* The nonterminal that this word is with an index, as E is of E₁, E_1 and E1; else NULL. */
static const char *indexed_head(const Textbook *book, const Piece *piece, bool *is_subscript)
{
    const char *word = piece->kind == PIECE_WORD ? piece->text : "";
    const char *index = word;
    while (*index && !g_ascii_isdigit(*index) &&
           g_unichar_type(g_utf8_get_char(index)) != G_UNICODE_OTHER_NUMBER)
        index = g_utf8_next_char(index);
    if (index == word || !is_one_character(index))
        return NULL;
    bool has_underscore = index[-1] == '_';
    *is_subscript = has_underscore || !g_ascii_isdigit(*index);
    g_autofree char *stem = g_strndup(word, (gsize)(index - word) - has_underscore);
    return g_hash_table_lookup(book->heads, stem);
}

static bool is_undeclared_terminal(const Textbook *book, const Piece *piece)
{
    return piece->kind != PIECE_QUOTED && piece->kind != PIECE_CLASS && !piece->is_operator &&
           !is_head(book, piece->text) && !draft_find(book->draft, SPELLED_NAME, piece->text);
}

/* An undeclared terminal in its right side. */
typedef struct {
    const Textbook *book;
    const Piece *at;
    int before;        /* how many pieces precede it */
    bool is_recursive; /* the left side is among those */
} Suspect;

static bool seems_indexed(Suspect suspect)
{
    bool is_subscript = false;
    const char *head = indexed_head(suspect.book, suspect.at, &is_subscript);
    /* S1 gets the advice on compact rules instead. */
    return head && !(is_one_character(head) && g_ascii_isupper(*head));
}

static bool seems_next_rule(Suspect suspect)
{
    const Piece *at = suspect.at;
    return arrow_of(at) == suspect.book->arrow && is_strong(suspect.book->arrow) &&
           suspect.before >= 2 && piece_is_name(at - 1) && at[-2].kind != PIECE_SIGN;
}

static bool seems_epsilon(Suspect suspect)
{
    const Piece *at = suspect.at;
    return suspect.is_recursive && is_one_character(at->text) && strchr("e^#@", *at->text) &&
           piece_is_any(at - 1, "|") && at[1].kind == PIECE_END &&
           (suspect.before < 3 || !piece_is_any(at - 3, "|"));
}

static bool seems_remark(Suspect suspect)
{
    const Piece *at = suspect.at;
    return (piece_is_any(at, "({;%") || piece_is_sign(at, "--")) && at->is_far && at->indent < 0 &&
           suspect.before > 0 && !piece_is_any(at - 1, "|") && at[1].kind == PIECE_WORD &&
           at[1].indent < 0 && is_undeclared_terminal(suspect.book, at + 1);
}

static const struct {
    bool (*applies)(Suspect);
    const char *advice;
} DOUBTS[] = {
    {seems_indexed, "if it is a nonterminal with an index, drop the number or put _ before it"},
    {seems_next_rule, "if it belongs to another rule, start that on a new line"},
    {seems_epsilon, "if it is the empty string, write ε or ''"},
    {seems_remark, "if it starts a remark, put # before it"},
};

static void refuse_latex(Draft *draft, const Piece *at)
{
    if (*at->text == '\\' && piece_is_any(at + 1, "{") && !at[1].is_spaced)
        draft_fail(draft, at->span, "LaTeX's '%s' is not read; write the symbol without it",
                   at->text);
}

/* `doubted` takes, for each doubt, the first piece that raises it. */
static void review_production(Suspect suspect, const Production *production, const Piece **doubted)
{
    for (Piece *at = pieces_first(production->body); at->kind; at++, suspect.before++) {
        refuse_latex(suspect.book->draft, at);
        bool is_subscript = false;
        const char *head = indexed_head(suspect.book, at, &is_subscript);
        if (head && is_subscript && is_undeclared_terminal(suspect.book, at))
            at->text = head;
        suspect.at = at;
        suspect.is_recursive |= piece_is_name(at) && g_str_equal(at->text, production->head.text);
        if (!is_undeclared_terminal(suspect.book, at))
            continue;
        for (size_t i = 0; i < G_N_ELEMENTS(DOUBTS); i++)
            note_first(&doubted[i], at, DOUBTS[i].applies(suspect));
    }
}

void textbook_review_symbols(Textbook *book)
{
    const Piece *doubted[G_N_ELEMENTS(DOUBTS)] = {0};
    for (guint i = 0; i < book->productions->len; i++)
        review_production((Suspect){.book = book}, production_at(book, i), doubted);
    for (size_t i = 0; i < G_N_ELEMENTS(DOUBTS); i++) {
        if (doubted[i] && book->style == STYLE_UNKNOWN && draft_ok(book->draft))
            warn_at(book->draft->notes, book->draft->source, doubted[i]->span,
                    "'%s' is read as a terminal; %s", doubted[i]->text, DOUBTS[i].advice);
    }
}
