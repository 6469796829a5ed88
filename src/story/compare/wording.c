#include "story/compare/wording.h"

#include "story/parse/wording.h"

static bool has_ended(const Stance *stance)
{
    return stance->moment.is_final;
}

/* A dead end of recursive descent, or a quiet error, is just another move. */
static bool fails(const Stance *stance)
{
    return stance->moment.failed && (stance->moment.error || has_ended(stance));
}

static Filler name_filler(const char *placeholder, const Contender *side, const Theme *theme)
{
    return (Filler){placeholder, side->name, .font = &PROSE_BOLD, .color = &theme->colors.text};
}

/* A move is the method's, so that names the side unless both use it. */
static Filler mover_filler(const char *placeholder, const Stance *stance, const Stance *other)
{
    Filler filler = name_filler(placeholder, stance->contender, stance->narration->gauge.theme);
    Method method = stance->contender->trace->method;
    if (method != other->contender->trace->method)
        filler.text = method_title(method);
    return filler;
}

/* Of two that act, the one with more to explain. */
static int urgency(const Stance *stance)
{
    if (!stance->acts)
        return 0;
    return stance->moment.failed ? 3 : stance->moment.cell.settlement != SETTLED_NOTHING ? 2 : 1;
}

static const char *headline_key(const Stance *lead, const Stance *other)
{
    if (fails(lead))
        return other->acts && fails(other) ? "compare-both-fail" : "compare-fail";
    if (has_ended(lead))
        return other->acts ? "compare-both-accept" : "compare-accept";
    if (!step_ends_token(lead->contender->trace, lead->moment.last))
        return "compare-lookahead";
    return other->acts ? "compare-both-read" : "compare-read";
}

static const char *reason_key(const Stance *lead, const Stance *other, bool share_token)
{
    if (!other->acts && !has_ended(other) && !lead->moment.failed)
        return "compare-waiting-reason";
    if (!other->acts || urgency(lead) > 1)
        return "compare-one-reason";
    if (lead->moment.action == ACTION_STOP)
        return "compare-one-reason";
    if (has_ended(lead))
        return "compare-accept-reason";
    if (!step_ends_token(lead->contender->trace, lead->moment.last))
        return lead->moment.token == lead->contender->trace->tokens->count
                   ? "compare-finishing-reason"
                   : "compare-working-reason";
    return share_token ? "compare-read-reason" : "compare-cut-reason";
}

static Span token_span(const Stance *stance)
{
    return stance->contender->trace->tokens->items[stance->moment.token].span;
}

Wording round_wording(const Stance stances[2])
{
    const Stance *lead = &stances[urgency(&stances[1]) > urgency(&stances[0])];
    const Stance *other = &stances[lead == stances];
    const Theme *theme = lead->narration->gauge.theme;
    const Trace *trace = lead->contender->trace;
    const Moment *moment = &lead->moment;
    g_auto(Wording) own = parse_wording(lead->narration, moment);
    g_autofree char *token = tokens_label(trace->tokens, trace->grammar, moment->token);
    Accent accent = moment_accent(moment, theme);
    const Filler fillers[] = {mover_filler("parser", lead, other),
                              mover_filler("other", other, lead),
                              {"token", token, .font = &SYMBOL_BOLD, .color = &accent.text},
                              {"reason", .phrase = own.reason},
                              {0}};
    if (!lead->acts)
        return wording_new(theme, "compare", theme->colors.text, NULL, fillers);
    bool share_token = token_span(lead).length == token_span(other).length;
    const char *headline = headline_key(lead, other);
    if (!share_token && g_str_equal(headline, "compare-both-read"))
        headline = "compare-cut";
    return wording_new(theme, headline, has_ended(lead) ? accent.text : theme->colors.text,
                       reason_key(lead, other, share_token), fillers);
}

Phrase *stance_phrase(const Stance *stance, bool is_opening)
{
    const Theme *theme = stance->narration->gauge.theme;
    if (stance->acts || has_ended(stance)) {
        g_auto(Wording) wording = parse_wording(stance->narration, &stance->moment);
        return g_steal_pointer(&wording.headline);
    }
    const char *key = !is_opening                   ? "compare-waits"
                      : stance->narration->top_down ? "compare-top-down"
                                                    : "compare-bottom-up";
    return phrase_of(theme_word(theme, key), PROSE, theme->colors.muted);
}

Wording ending_wording(const Theme *theme, const Comparison *comparison, bool trees_differ)
{
    const Contender *sides = comparison->sides;
    int accepted = (sides[0].trace->outcome == OUTCOME_ACCEPTED) +
                   (sides[1].trace->outcome == OUTCOME_ACCEPTED);
    int lead = accepted == 1 && sides[1].trace->outcome == OUTCOME_ACCEPTED;
    bool stopped =
        sides[0].trace->outcome == OUTCOME_STOPPED || sides[1].trace->outcome == OUTCOME_STOPPED;
    const char *key = stopped                                              ? "ending-stopped"
                      : accepted == 0                                      ? "ending-neither"
                      : accepted == 1                                      ? "ending-one"
                      : sides[0].trace->grammar != sides[1].trace->grammar ? "ending-grammars"
                      : trees_differ                                       ? "ending-different"
                                                                           : "ending-same";

    return wording_new(theme, key, theme->colors.text, NULL,
                       (Filler[]){name_filler("parser", &sides[lead], theme),
                                  name_filler("other", &sides[!lead], theme),
                                  {0}});
}
