#include "grammar/textbook/asides.h"

#include "base/limits.h"
#include "grammar/textbook/signs.h"

/* How many bytes at the start of an action decide what it is. */
enum { GLANCE = 200 };

/* Patterns see bytes, so any that is not ASCII may be part of a name, but for those of → and of
 * the no-break space. */
#define NAME "(?:(?!\\xE2\\x86|\\xC2\\xA0)[\\w'\\x80-\\xFF])++"
#define SPACE "(?:\\s|\\xC2\\xA0)"
#define BLANK "(?:[ \\t]|\\xC2\\xA0)"
#define BRACKETS "\\[[^\\]\\n]*+\\]"
#define ARROW "(?:->|\\xE2\\x86\\x92|::=)"

typedef enum { HEAD, ATTRIBUTE, PRINTING, STATEMENT, CALL, SIGNATURE, LABEL, SHAPE_COUNT } Shape;

static const char *const SHAPES[] = {
    [HEAD] = "(?m)^" BLANK "*+(?:\\(?\\d++[.)]" BLANK "*+)?(" NAME ")(?:" BRACKETS ")?" SPACE
             "*+(?:returns\\b|" ARROW "|[:=])",
    [ATTRIBUTE] =
        "\\A" SPACE "*+(?:\\$\\$(?:\\.\\w++)?|(" NAME ")\\.\\w++)" SPACE "*+[-+*/:]?=(?!=)",
    [PRINTING] = "\\A" SPACE
                 "*+(?:print|emit|put|write)\\w*+\\((?:['\"]|\\xE2\\x80[\\x98\\x9C]|\\$\\d|(" NAME
                 ")\\.\\w)",
    [STATEMENT] = "\\A" SPACE "*+(?:\\$[\\w$]|if" SPACE "*+\\(|(?:int|long|double|float) \\w|" NAME
                  "(?:\\.\\w++)*+(?:" BRACKETS ")?(?:\\(|\\+\\+|--|" SPACE
                  "*+[-+*/:]?=(?![\\w'\"(][^;}]*+\\{)))",
    [CALL] = "\\A\\w++\\([^\\n]*?\\w\\.\\w",
    [SIGNATURE] = "\\A(\\[[A-Za-z][^\\]\\n]*+\\])?(?:" SPACE "++returns" SPACE "*+(" BRACKETS
                  "))?(?:" SPACE "++locals" SPACE "*+(" BRACKETS "))?(?(2)(?=" SPACE "*+(?:" ARROW
                  "|[:=]))|(?=" BLANK "*+" ARROW "))",
    [LABEL] = "\\A(\\w++)=[\\w'\"(]",
};

/* All that follows or labels one piece. */
typedef struct {
    Span label, arguments;
    Signature signature;
    GArray *actions; /* of Span */
} Aside;

struct Asides {
    Draft *draft;
    GRegex *shapes[SHAPE_COUNT];
    GHashTable *heads;      /* names that start a line, before an arrow */
    GHashTable *takers;     /* those of them that have parameters */
    GHashTable *referenced; /* the names after a $ */
    bool are_present;
    GHashTable *by_anchor; /* from the offset past a piece to its Aside */
    uint32_t anchor;       /* past the last piece */
    Span label;            /* for the next piece */
};

static void aside_free(gpointer data)
{
    g_array_unref(((Aside *)data)->actions);
    g_free(data);
}

static GHashTable *names_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* With its primes in plain spelling, and with or without its index. The caller frees it. */
static char *plain_name(const char *name, gsize length, bool keeps_index)
{
    GString *stem = g_string_new(NULL);
    g_autoptr(GString) index = g_string_new(NULL);
    if (g_utf8_validate_len(name, length, NULL))
        split_index(name, length, stem, index);
    return g_string_free(g_string_append(stem, keeps_index ? index->str : ""), FALSE);
}

static void collect(const GRegex *pattern, const char *text, GHashTable *names)
{
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(pattern, text, 0, &match);
    for (int count = 0; g_match_info_matches(match) && count < LIMIT_GRAMMAR_SIZE; count++) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_hash_table_add(names, plain_name(name, strlen(name), true));
        g_match_info_next(match, NULL);
    }
}

Asides *asides_new(Draft *draft)
{
    Asides *asides = g_new(Asides, 1);
    *asides = (Asides){.draft = draft,
                       .heads = names_new(),
                       .takers = names_new(),
                       .referenced = names_new(),
                       .by_anchor = g_hash_table_new_full(NULL, NULL, NULL, aside_free)};
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
        asides->shapes[shape] = g_regex_new(SHAPES[shape], G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) reference = g_regex_new("\\$(\\w++)", G_REGEX_RAW, 0, NULL);
    collect(asides->shapes[HEAD], draft->source->text, asides->heads);
    collect(reference, draft->source->text, asides->referenced);
    return asides;
}

void asides_free(Asides *asides)
{
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
        g_regex_unref(asides->shapes[shape]);
    g_hash_table_unref(asides->heads);
    g_hash_table_unref(asides->takers);
    g_hash_table_unref(asides->referenced);
    g_hash_table_unref(asides->by_anchor);
    g_free(asides);
}

void asides_restart(Asides *asides)
{
    g_hash_table_remove_all(asides->by_anchor);
    asides->anchor = 0;
    asides->label = (Span){0};
}

bool asides_were_found(Asides *asides)
{
    if (asides->are_present || g_hash_table_size(asides->by_anchor) == 0)
        return false;
    asides->draft->semantics.style = ACTIONS_TEXTBOOK;
    return asides->are_present = true;
}

static Aside *current_aside(Asides *asides)
{
    gpointer anchor = GUINT_TO_POINTER(asides->anchor);
    Aside *aside = g_hash_table_lookup(asides->by_anchor, anchor);
    if (!aside) {
        aside = g_new(Aside, 1);
        *aside = (Aside){.actions = g_array_new(FALSE, FALSE, sizeof(Span))};
        g_hash_table_insert(asides->by_anchor, anchor, aside);
    }
    return aside;
}

enum { MOST_GROUPS = 4 };

/* `groups` takes the whole match and what it captures. */
static bool has_shape(const Asides *asides, Shape shape, const char *at, Span groups[MOST_GROUPS])
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(asides->shapes[shape], at, (gssize)strnlen(at, GLANCE), 0, 0, &match,
                            NULL))
        return false;
    for (int i = 0; i < MOST_GROUPS; i++) {
        int start = 0;
        int end = 0;
        bool is_set = g_match_info_fetch_pos(match, i, &start, &end) && start >= 0;
        groups[i] = is_set ? (Span){(uint32_t)(at + start - asides->draft->source->text),
                                    (uint32_t)(end - start)}
                           : (Span){0};
    }
    return true;
}

static bool is_among(const Asides *asides, GHashTable *names, Span span, bool keeps_index)
{
    g_autofree char *name =
        plain_name(asides->draft->source->text + span.offset, span.length, keeps_index);
    return g_hash_table_contains(names, name);
}

static bool is_evident(const Asides *asides, const char *at)
{
    Span groups[MOST_GROUPS];
    return (has_shape(asides, ATTRIBUTE, at, groups) || has_shape(asides, PRINTING, at, groups)) &&
           (groups[1].length == 0 || is_among(asides, asides->heads, groups[1], false) ||
            is_among(asides, asides->heads, groups[1], true));
}

/* Moves over one name with its primes, one literal or one character. Returns whether that is a
 * nonterminal which stands as it would in a rule. */
static bool skip_part(const Asides *asides, Cursor *cursor)
{
    const char *start = cursor->at;
    if (!cursor_take_word(cursor, "")) {
        cursor_skip_code_piece(cursor);
        return false;
    }
    while (prime_count(cursor_peek(cursor)))
        cursor_next(cursor);
    return !strchr("$.", start[-1]) && *cursor->at != '.' && *cursor->at != '(' &&
           is_among(asides, asides->heads, cursor_span(cursor, start), true);
}

/* At an opening bracket: moves past its partner. Returns whether a nonterminal stands between. */
static bool skip_brackets(const Asides *asides, Cursor *cursor)
{
    Span opened = {cursor_span(cursor, cursor->at).offset, 1};
    const char *pair = *cursor->at == '{' ? "{}" : "[]";
    bool holds_nonterminal = false;
    int depth = 0;
    do {
        depth += (*cursor->at == pair[0]) - (*cursor->at == pair[1]);
        holds_nonterminal |= skip_part(asides, cursor);
    } while (depth > 0 && depth <= LIMIT_GRAMMAR_NESTING && *cursor->at);
    if (depth > 0)
        draft_fail(asides->draft, opened, "this '%c' is never closed", pair[0]);
    return holds_nonterminal;
}

static bool skip_braced_action(const Asides *asides, Cursor *cursor)
{
    Span groups[MOST_GROUPS];
    bool is_certain = is_evident(asides, cursor->at + 1);
    if (!is_certain &&
        !(asides->are_present && has_shape(asides, STATEMENT, cursor->at + 1, groups)))
        return false;
    Cursor ahead = *cursor;
    if (skip_brackets(asides, &ahead) && !is_certain)
        return false;
    *cursor = ahead;
    return true;
}

/* A syntax-directed definition has its semantic rules in a second column, with no braces. */
static bool skip_column(const Asides *asides, Cursor *cursor)
{
    Span groups[MOST_GROUPS];
    if (!is_evident(asides, cursor->at) &&
        !(asides->are_present && has_shape(asides, CALL, cursor->at, groups)))
        return false;
    for (Cursor ahead = *cursor; *ahead.at && !strchr("\n#", *ahead.at);) {
        skip_part(asides, &ahead);
        *cursor = ahead;
        cursor_skip_blanks(&ahead);
    }
    return true;
}

bool asides_skip(Asides *asides, Cursor *cursor, const Piece *gap)
{
    const char *start = cursor->at;
    Span groups[MOST_GROUPS];
    if (asides->anchor == 0 || !draft_ok(asides->draft))
        return false;
    if (*start == '{' ? skip_braced_action(asides, cursor)
                      : gap->is_far && skip_column(asides, cursor)) {
        Span action = cursor_span(cursor, start);
        g_array_append_val(current_aside(asides)->actions, action);
        return true;
    }
    if (!asides->are_present || gap->indent == 0 || !has_shape(asides, LABEL, start, groups) ||
        !is_among(asides, asides->referenced, groups[1], true))
        return false;
    asides->label = groups[1];
    cursor->at += groups[1].length + 1;
    return true;
}

static void take_index(Asides *asides, Cursor *cursor, Piece *piece, GString *text)
{
    const char *start = asides->draft->source->text + piece->span.offset;
    Cursor ahead = *cursor;
    if (g_str_has_suffix(text->str, "'"))
        cursor_take_word(&ahead, "");
    Span whole = cursor_span(&ahead, start);
    if (is_among(asides, asides->heads, whole, true) ||
        !is_among(asides, asides->heads, whole, false))
        return;
    g_autofree char *stem = plain_name(start, whole.length, false);
    g_string_assign(text, stem);
    asides->label = piece->span = whole;
    *cursor = ahead;
}

static bool take_signature(Asides *asides, Cursor *cursor, const char *name)
{
    Span groups[MOST_GROUPS];
    if (!has_shape(asides, SIGNATURE, cursor->at, groups) || groups[0].length == 0 ||
        (!groups[2].length && g_hash_table_size(asides->referenced) == 0))
        return false;
    current_aside(asides)->signature =
        (Signature){.parameters = groups[1], .results = groups[2], .locals = groups[3]};
    if (groups[1].length)
        g_hash_table_add(asides->takers, g_strdup(name));
    cursor->at += groups[0].length;
    return true;
}

void asides_follow(Asides *asides, Cursor *cursor, Piece *piece, GString *text)
{
    if (asides->are_present && piece->kind == PIECE_WORD)
        take_index(asides, cursor, piece, text);
    asides->anchor = piece->span.offset + piece->span.length;
    if (asides->label.length)
        current_aside(asides)->label = asides->label;
    asides->label = (Span){0};
    if (!piece_is_name(piece) || (piece->indent >= 0 && take_signature(asides, cursor, text->str)))
        return;
    const char *start = cursor->at;
    if (asides->are_present && *start == '[' && g_hash_table_contains(asides->takers, text->str)) {
        skip_brackets(asides, cursor);
        current_aside(asides)->arguments = cursor_span(cursor, start);
    }
}

static Aside *aside_of(const Asides *asides, Span piece)
{
    return g_hash_table_lookup(asides->by_anchor, GUINT_TO_POINTER(piece.offset + piece.length));
}

void asides_annotate_symbol(Asides *asides, Ebnf *ebnf, Span span, Expression *symbol)
{
    const Aside *aside = aside_of(asides, span);
    if (!aside)
        return;
    expression_label(ebnf, symbol, aside->label);
    expression_annotate(ebnf, symbol, ANNOTATION_ARGUMENTS, aside->arguments);
}

void asides_annotate_sequence(Asides *asides, Ebnf *ebnf, Span span, Expression *sequence)
{
    const Aside *aside = aside_of(asides, span);
    if (!aside)
        return;
    for (guint i = 0; i < aside->actions->len; i++)
        expression_annotate(ebnf, sequence, ANNOTATION_ACTION,
                            g_array_index(aside->actions, Span, i));
    g_array_set_size(aside->actions, 0);
}

static void declare_part(Draft *draft, Span *declared, Span part)
{
    const char *text = draft->source->text;
    if (declared->length == 0)
        *declared = part;
    else if (part.length && (part.length != declared->length ||
                             memcmp(text + part.offset, text + declared->offset, part.length) != 0))
        draft_fail(draft, part,
                   "an earlier rule for this nonterminal declares something else here");
}

void asides_declare(Asides *asides, Span span, DraftSymbol *head)
{
    const Aside *aside = aside_of(asides, span);
    if (!aside)
        return;
    declare_part(asides->draft, &head->signature.parameters, aside->signature.parameters);
    declare_part(asides->draft, &head->signature.results, aside->signature.results);
    declare_part(asides->draft, &head->signature.locals, aside->signature.locals);
}

void asides_check(const Asides *asides)
{
    Span first = {G_MAXUINT32, 0};
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, asides->by_anchor);
    for (gpointer data; g_hash_table_iter_next(&iterator, NULL, &data);) {
        const GArray *actions = ((const Aside *)data)->actions;
        if (actions->len > 0 && g_array_index(actions, Span, 0).offset < first.offset)
            first = g_array_index(actions, Span, 0);
    }
    if (first.length)
        draft_fail(asides->draft, first,
                   "this action is in no alternative; put it among the symbols of one, before any "
                   "closing sign");
}
