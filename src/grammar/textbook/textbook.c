#include "grammar/textbook/textbook.h"

#include "grammar/ebnf/lexical.h"
#include "grammar/ebnf/lower.h"
#include "grammar/readers.h"

static void production_clear(gpointer data)
{
    g_array_unref(((Production *)data)->body);
}

/* In W3C's style all brackets are classes, and there are no braces. */
static bool looks_like_w3c(const Textbook *book, const GArray *pieces)
{
    bool has_class = false;
    for (const Piece *at = pieces_first(pieces); at->kind != PIECE_END; at++) {
        if (piece_is_any(at, "{"))
            return false;
        has_class |= at->kind == PIECE_CLASS;
    }
    return has_class && book->arrow == ARROW_DEFINE;
}

static bool has_angle_names(const GArray *pieces)
{
    const Piece *at = pieces_first(pieces);
    while (at->kind != PIECE_END && at->kind != PIECE_ANGLE)
        at++;
    return at->kind == PIECE_ANGLE;
}

/* Whether the first arrow is LaTeX's. */
static bool is_latex(const Source *source)
{
    g_autoptr(GRegex) arrow =
        g_regex_new("\\\\(to|(long)?rightarrow)(?![a-z])|->|→|::=", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    return g_regex_match(arrow, source->text, 0, &match) &&
           g_match_info_fetch_pos(match, 0, &start, NULL) && source->text[start] == '\\';
}

/* How < and [ are cut depends on the rules' left sides, which a first cut finds. */
static void find_productions(Textbook *book)
{
    static const ClassReading CLASSES[] = {[STYLE_UNKNOWN] = CLASSES_EVIDENT,
                                           [STYLE_BNF] = CLASSES_NONE,
                                           [STYLE_COMPACT] = CLASSES_NONE,
                                           [STYLE_EBNF] = CLASSES_EVIDENT,
                                           [STYLE_W3C] = CLASSES_ALL};
    Draft *draft = book->draft;
    g_auto(Comments) comments = comments_survey(draft);
    PieceOptions options = {.classes = CLASSES[book->style],
                            .is_latex = is_latex(draft->source),
                            .heads = book->heads,
                            .asides = book->asides};
    g_autoptr(GArray) pieces = pieces_cut(draft, &comments, options, book->texts);
    if (asides_were_found(book->asides)) {
        g_array_unref(pieces);
        pieces = pieces_cut(draft, &comments, options, book->texts);
    }
    if (!draft_ok(draft))
        return;
    textbook_split_productions(book, pieces);
    options.angles_stand_apart = !book->has_angle_heads && has_angle_names(pieces);
    if (book->style == STYLE_UNKNOWN && looks_like_w3c(book, pieces))
        options.classes = CLASSES_LIKELY;
    if (options.angles_stand_apart || options.classes == CLASSES_LIKELY) {
        g_autoptr(GArray) recut = pieces_cut(draft, &comments, options, book->texts);
        textbook_split_productions(book, recut);
    }
    if (book->stray.length)
        draft_fail(draft, book->stray, "%s",
                   book->stray_has_arrow
                       ? "expected one nonterminal before the arrow, as in a context-free rule"
                       : "expected a rule such as A -> B c; a comment starts with #, and a "
                         "continued rule is indented");
    else
        comments_warn(&comments, draft);
}

static void read_in_style(Draft *draft, Style style)
{
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    g_autoptr(GArray) productions = g_array_new(FALSE, FALSE, sizeof(Production));
    g_autoptr(GArray) directives = g_array_new(FALSE, FALSE, sizeof(Span));
    g_autoptr(GHashTable) heads = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Asides) asides = asides_new(draft);
    g_array_set_clear_func(productions, production_clear);
    Textbook book = {.draft = draft,
                     .style = style,
                     .texts = texts,
                     .asides = asides,
                     .productions = productions,
                     .directives = directives,
                     .heads = heads};
    void (*const stages[])(Textbook *) = {find_productions,          textbook_read_directives,
                                          textbook_trim_productions, textbook_join_iso_names,
                                          textbook_split_words,      textbook_mark_operators,
                                          textbook_review_symbols};
    for (size_t i = 0; i < G_N_ELEMENTS(stages) && draft_ok(draft); i++)
        stages[i](&book);
    if (!draft_ok(draft) || productions->len == 0)
        return;
    g_autoptr(Ebnf) ebnf = ebnf_new(draft);
    textbook_define_productions(&book, ebnf);
    asides_check(asides);
    ebnf_separate_tokens(ebnf);
    ebnf_lower(ebnf, draft->options.method);
    textbook_settle_start_rule(draft, production_at(&book, 0)->number == 0);
}

void read_textbook(Draft *draft)
{
    read_in_style(draft, STYLE_UNKNOWN);
}

void read_bnf(Draft *draft)
{
    read_in_style(draft, STYLE_BNF);
}

void read_compact(Draft *draft)
{
    read_in_style(draft, STYLE_COMPACT);
}

void read_ebnf(Draft *draft)
{
    read_in_style(draft, STYLE_EBNF);
}

void read_w3c(Draft *draft)
{
    read_in_style(draft, STYLE_W3C);
}
