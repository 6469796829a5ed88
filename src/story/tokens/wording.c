#include "story/tokens/wording.h"

#include "grammar/cursor.h"
#include "lexer/visible.h"

enum { QUOTED_CHARACTERS = 24 };

static Phrase *counted(const Theme *theme, const char *one, const char *many, int count)
{
    return phrase_muted(theme, count == 1 ? one : many,
                        (Filler[]){{"count", .number = count}, {0}});
}

static Phrase *characters(const TokensScript *script, const Turn *turn, uint32_t length)
{
    return counted(script->theme, "scan-character", "scan-characters",
                   script_characters(script, turn, length));
}

static const char *headline_key(const TokensScript *script, const Turn *turn, const char *name,
                                const char *text)
{
    switch (turn->kind) {
    case TURN_OPENING:
        return "scan-opening";
    case TURN_END:
        return "scan-end";
    case TURN_TOKEN:
        if (quote_family(g_utf8_get_char(text)) && !g_str_equal(name, text))
            return "scan-token-with-string";
        return !*text || g_str_equal(name, text) ? "scan-token" : "scan-token-with-text";
    default:
        if (g_strcmp0(script_rule(script, script_bids(script, turn)->row)->outcome, "end") == 0)
            return "scan-stop";
        return !*text ? "scan-skip-nothing" : turn->is_blank ? "scan-skip-space" : "scan-skip";
    }
}

static Phrase *headline_of(const TokensScript *script, const Turn *turn)
{
    const Token *token =
        turn->kind == TURN_TOKEN ? &script->tokens->items[turn->token_count - 1] : NULL;
    Span span = token ? token->span : turn->taken;
    const char *name = token ? script->grammar->symbols[token->symbol].name : "";
    g_autofree char *text =
        visible_excerpt(script->tokens->source->text + span.offset, span.length, QUOTED_CHARACTERS);
    Color color = script_turn_color(script, turn);
    return phrase_worded(script->theme, headline_key(script, turn, name, text), PROSE_BOLD,
                         script->theme->colors.text,
                         (Filler[]){{"symbol", name, .font = &SYMBOL_BOLD, .color = &color},
                                    {"text", text, .font = &SYMBOL_BOLD},
                                    {0}});
}

static const char *contest_key(const TokensScript *script, const Turn *turn)
{
    const Bid *bids = script_bids(script, turn);
    if (bids[0].length == 0)
        return "scan-end-rule-reason";
    if (turn->is_supplied)
        return "scan-supplied-reason";
    if (turn->repeats > 1)
        return "scan-repeat-reason";
    if (turn->by_fallback && !turn->is_blank)
        return "scan-fallback-reason";
    if (turn->bid_count == 1)
        return "scan-only-reason";
    return bids[0].length == bids[1].length ? "scan-tie-reason" : "scan-longest-reason";
}

static void explain_contest(Phrase *reason, const TokensScript *script, const Turn *turn)
{
    const Theme *theme = script->theme;
    Bid winner = script_bids(script, turn)[0];
    Bid rival = script_bids(script, turn)[turn->bid_count > 1];
    g_autoptr(Phrase) length = characters(script, turn, winner.length);
    g_autoptr(Phrase) taken = characters(script, turn, turn->taken.length);
    const Filler fillers[] = {
        {"rule", .number = winner.row + 1},
        {"rival", .number = rival.row + 1},
        {"length", .phrase = length},
        {"shorter", .number = script_characters(script, turn, rival.length)},
        {"taken", .phrase = taken},
        {"count", .number = turn->repeats},
        {"mode", script->listing->mode_names[turn->next_mode], .color = &theme->colors.text},
        {0},
    };
    phrase_add_sentence(reason, theme, contest_key(script, turn), fillers);
    if (turn->repeats == 1 && script_characters(script, turn, turn->taken.length) !=
                                  script_characters(script, turn, winner.length))
        phrase_add_sentence(reason, theme, "scan-taken", fillers);
    if (turn->next_mode != turn->mode)
        phrase_add_sentence(reason, theme, "scan-next-mode", fillers);
    else if (turn->is_blank && turn->taken.length > 0)
        phrase_add_sentence(reason, theme, "scan-space-again", fillers);
}

Wording tokens_wording(const TokensScript *script, int step)
{
    const Turn *turn = script_turn(script, step);
    Wording wording = {headline_of(script, turn), phrase_new()};
    if (turn->kind == TURN_OPENING) {
        phrase_add_sentence(wording.reason, script->theme, "scan-opening-reason", NULL);
    } else if (turn->kind == TURN_END) {
        g_autoptr(Phrase) count =
            counted(script->theme, "scan-one-token", "scan-many-tokens", script->tokens->count);
        phrase_add_sentence(wording.reason, script->theme, "scan-end-reason",
                            (Filler[]){{"tokens", .phrase = count}, {0}});
    } else {
        explain_contest(wording.reason, script, turn);
    }
    return wording;
}
