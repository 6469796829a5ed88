#include "story/transform/wording.h"

#include "story/transform/sheet.h"

Wording transform_opening_wording(const Theme *theme, const Transformation *transformation)
{
    static const char *const KEYS[][2] = {[GOAL_TOP_DOWN] = {"transform-nothing", "transform"},
                                          [GOAL_CHOMSKY] = {"chomsky-nothing", "chomsky"}};
    return wording_new(theme, KEYS[transformation->goal][transformation->rewrites->len > 0],
                       theme->colors.text, NULL, NULL);
}

static Phrase *symbol_phrase(const Theme *theme, const Transformation *transformation, SymbolId id)
{
    if (id == NO_SYMBOL)
        return phrase_new();
    return phrase_of(transformation_symbol(transformation, id)->label, SYMBOL_BOLD,
                     symbol_color(theme, transformation, id));
}

/* Appends a wording in which the Greek letters have the colours of their parts. */
static void add_lettered(Phrase *phrase, const Theme *theme, const char *key, TextStyle style,
                         const Phrase *subject, const Phrase *other)
{
    const Color colors[] = {role_color(theme, ROLE_ALPHA), role_color(theme, ROLE_BETA),
                            role_color(theme, ROLE_GAMMA), role_color(theme, ROLE_DELTA)};
    const Filler fillers[] = {
        {"symbol", .phrase = subject},
        {"other", .phrase = other},
        {"alpha", theme_word(theme, "part-alpha"), .font = &SYMBOL_BOLD, .color = &colors[0]},
        {"beta", theme_word(theme, "part-beta"), .font = &SYMBOL_BOLD, .color = &colors[1]},
        {"gamma", theme_word(theme, "part-gamma"), .font = &SYMBOL_BOLD, .color = &colors[2]},
        {"delta", theme_word(theme, "part-delta"), .font = &SYMBOL_BOLD, .color = &colors[3]},
        {0}};
    phrase_add_wording(phrase, theme, key, style.font, style.color, fillers);
}

Wording rewrite_wording(const Theme *theme, const Transformation *transformation,
                        const Rewrite *rewrite, bool is_done)
{
    g_autoptr(Phrase) subject = symbol_phrase(theme, transformation, rewrite->subject);
    g_autoptr(Phrase) other = symbol_phrase(theme, transformation, rewrite->other);
    g_autofree char *key =
        g_strconcat(is_done ? "rewrite-" : "found-", rewrite_key(rewrite->kind), NULL);
    g_autofree char *reason = g_strconcat(key, "-reason", NULL);
    Wording wording = {phrase_new(), phrase_new()};
    add_lettered(wording.headline, theme, key, (TextStyle){PROSE_BOLD, .color = theme->colors.text},
                 subject, other);
    add_lettered(wording.reason, theme, reason, (TextStyle){PROSE, .color = theme->colors.muted},
                 subject, other);
    return wording;
}

Phrase *pattern_phrase(const Theme *theme, RewriteKind kind, bool is_done)
{
    g_autofree char *key =
        g_strconcat("pattern-", rewrite_key(kind), is_done ? "-after" : "", NULL);
    Phrase *phrase = phrase_new();
    add_lettered(phrase, theme, key, (TextStyle){SYMBOL, .color = theme->colors.muted}, NULL, NULL);
    return phrase;
}

static Wording top_down_verdict(const Theme *theme, const Transformation *transformation)
{
    g_autoptr(GArray) places = table_conflict_places(transformation->analysis->table);
    if (places->len == 0)
        return wording_new(theme, "verdict-ll1", theme->colors.success.text, NULL, NULL);
    CellPlace place = g_array_index(places, CellPlace, 0);
    const Color *ink = &theme->colors.text;
    const Filler fillers[] = {{"symbol", grammar_label(transformation->result, place.row),
                               .font = &SYMBOL_BOLD, .color = ink},
                              {"lookahead", grammar_label(transformation->result, place.column),
                               .font = &SYMBOL_BOLD, .color = ink},
                              {"count", .number = (int)places->len},
                              {0}};
    Wording wording =
        wording_new(theme, "verdict-not-ll1", theme->colors.error.text, NULL, fillers);
    if (places->len > 1)
        phrase_add_sentence(wording.reason, theme, "verdict-conflicts", fillers);
    return wording;
}

Wording verdict_wording(const Theme *theme, const Transformation *transformation)
{
    Wording wording =
        transformation->goal == GOAL_TOP_DOWN
            ? top_down_verdict(theme, transformation)
            : wording_new(theme, "verdict-chomsky", theme->colors.success.text, NULL, NULL);
    if (transformation->drops_precedence)
        phrase_add_sentence(wording.reason, theme, "verdict-precedence", NULL);
    return wording;
}
