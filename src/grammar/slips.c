#include "grammar/slips.h"

#include "grammar/textbook/textbook.h"

enum {
    MOST_SYMBOLS = 2000, /* a larger grammar was not typed */
    SHORTEST_NAME = 3,
    LONGEST_NAME = 60,
    TELLING_LENGTH = 6, /* shorter words in small letters are often one letter apart by chance */
    MOST_WARNINGS = 5,
};

typedef enum { UNRELATED, SIMILAR, MISSPELLED } Likeness;

typedef struct {
    const DraftSymbol *symbol;
    char key[LONGEST_NAME + 1]; /* in small letters, without brackets and joiners */
    size_t length;
} Name;

static Name name_of(const DraftSymbol *symbol)
{
    Name name = {.symbol = symbol};
    for (const char *at = symbol->text; *at && name.length < LONGEST_NAME; at++) {
        if (!strchr("<> -_", *at))
            name.key[name.length++] = g_ascii_tolower(*at);
    }
    return name;
}

/* Books tell terminals from nonterminals by these. */
typedef enum { LOOK_SMALL, LOOK_CAPITALISED, LOOK_CAPITALS, LOOK_ANGLED } Look;

static Look look_of(const char *text)
{
    if (*text == '<')
        return LOOK_ANGLED;
    if (!g_ascii_isupper(*text))
        return LOOK_SMALL;
    return strpbrk(text, "abcdefghijklmnopqrstuvwxyz") ? LOOK_CAPITALISED : LOOK_CAPITALS;
}

static bool are_swapped(const char *one, const char *other)
{
    return g_ascii_isalpha(one[0]) && g_ascii_isalpha(other[0]) && one[0] == other[1] &&
           one[1] == other[0] && g_str_equal(one + 2, other + 2);
}

/* Given the keys from their first difference. Related names differ on purpose in a plural's s, a
 * last letter or a digit. */
static bool are_a_letter_apart(const char *shorter, const char *longer, size_t length)
{
    if (!g_ascii_isalpha(*longer) || g_str_equal(longer, "s"))
        return false;
    if (g_str_equal(shorter, longer + 1))
        return true;
    return length > SHORTEST_NAME && g_ascii_isalpha(*shorter) && shorter[1] &&
           g_str_equal(shorter + 1, longer + 1);
}

static Likeness likeness(const Name *used, const Name *defined)
{
    size_t same = 0;
    while (used->key[same] && used->key[same] == defined->key[same])
        same++;
    /* lvalue and rvalue differ on purpose too. */
    if (same == 0)
        return UNRELATED;
    const char *rest = used->key + same;
    const char *other_rest = defined->key + same;
    Look look = look_of(used->symbol->text);
    bool look_alike = look == look_of(defined->symbol->text);
    if (!*other_rest && *rest == '\'')
        return look_alike ? MISSPELLED : UNRELATED;
    if (!*rest && !*other_rest && (look_alike || look == LOOK_ANGLED))
        return MISSPELLED;
    size_t length = MIN(used->length, defined->length);
    if (length < SHORTEST_NAME || is_common_word(used->symbol->text))
        return UNRELATED;
    if (!*rest && !*other_rest)
        return look == LOOK_CAPITALS ? UNRELATED : SIMILAR;
    if (look_alike && are_swapped(rest, other_rest))
        return MISSPELLED;
    bool is_shorter = used->length < defined->length;
    if (!look_alike ||
        !are_a_letter_apart(is_shorter ? rest : other_rest, is_shorter ? other_rest : rest, length))
        return UNRELATED;
    return look == LOOK_SMALL && length < TELLING_LENGTH ? SIMILAR : MISSPELLED;
}

/* A keyword opens a rule, or stands in a rule of the nonterminal that is named after it. Both are
 * recorded as the nonterminals in whose rules a symbol stands, with NULL for an opening. */
static GHashTable *find_places(const Draft *draft)
{
    GHashTable *places =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    for (guint i = 0; i < draft->symbols->len; i++)
        g_hash_table_insert(places, draft->symbols->pdata[i], g_hash_table_new(NULL, NULL));
    for (guint index = 0; index < draft->rules->len; index++) {
        const DraftRule *rule = draft_rule(draft, index);
        for (guint i = 0; i < rule->length; i++)
            g_hash_table_add(g_hash_table_lookup(places, draft_rhs(draft, rule, i)),
                             i > 0 ? rule->lhs : NULL);
    }
    return places;
}

static const DraftSymbol *find_meant(const DraftSymbol *symbol, const GArray *nonterminals,
                                     GHashTable *places)
{
    Name used = name_of(symbol);
    for (guint i = 0; i < nonterminals->len; i++) {
        const Name *defined = &g_array_index(nonterminals, Name, i);
        Likeness found = likeness(&used, defined);
        if (found == MISSPELLED || (found == SIMILAR && !g_hash_table_contains(places, NULL) &&
                                    !g_hash_table_contains(places, defined->symbol)))
            return defined->symbol;
    }
    return NULL;
}

void draft_warn_of_slips(const Draft *draft)
{
    if (!draft->notes || draft->symbols->len > MOST_SYMBOLS)
        return;
    g_autoptr(GArray) nonterminals = g_array_new(FALSE, FALSE, sizeof(Name));
    for (guint i = 0; i < draft->symbols->len; i++) {
        const DraftSymbol *symbol = draft->symbols->pdata[i];
        Name name = name_of(symbol);
        if (symbol->kind == KIND_NONTERMINAL && !symbol->is_helper && name.length < LONGEST_NAME)
            g_array_append_val(nonterminals, name);
    }
    g_autoptr(GHashTable) places = find_places(draft);
    for (guint i = 0, count = 0; i < draft->symbols->len && count < MOST_WARNINGS; i++) {
        const DraftSymbol *symbol = draft->symbols->pdata[i];
        GHashTable *own_places = g_hash_table_lookup(places, symbol);
        bool is_suspect = symbol->kind == KIND_UNKNOWN && symbol->spelling == SPELLED_NAME &&
                          g_hash_table_size(own_places) > 0;
        const DraftSymbol *meant = is_suspect ? find_meant(symbol, nonterminals, own_places) : NULL;
        if (meant)
            warn_at(
                draft->notes, draft->source, symbol->span,
                "'%s' has no rules, so it is read as a terminal; did you mean '%s'? If not, put "
                "it in quotes",
                symbol->text, meant->text);
        count += meant != NULL;
    }
}
