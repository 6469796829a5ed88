#include "story/check/parts.h"

enum { SYMBOLS_NAMED = 4 };

static void add_symbols(Phrase *phrase, const Theme *theme, const Grammar *grammar,
                        const GArray *symbols)
{
    for (guint i = 0; i < MIN(symbols->len, SYMBOLS_NAMED); i++) {
        if (i > 0)
            phrase_add_wording(phrase, theme, "comma", PROSE, theme->colors.muted, NULL);
        phrase_add(phrase, grammar_label(grammar, g_array_index(symbols, SymbolId, i)), SYMBOL_BOLD,
                   theme->colors.text);
    }
    if (symbols->len > SYMBOLS_NAMED)
        phrase_add_wording(phrase, theme, "check-and-others", PROSE, theme->colors.muted,
                           (Filler[]){{"count", .number = (int)symbols->len - SYMBOLS_NAMED}, {0}});
}

static void add_about(Phrase *reason, const Theme *theme, const char *key, const Grammar *grammar,
                      const GArray *symbols)
{
    g_autoptr(Phrase) names = phrase_new();
    add_symbols(names, theme, grammar, symbols);
    if (symbols->len > 0)
        phrase_add_sentence(reason, theme, key, (Filler[]){{"symbols", .phrase = names}, {0}});
}

/* The nonterminals, or else the rules, of all the slide's recursions. */
static GArray *join_recursions(const Check *check, Slide slide, bool nonterminals)
{
    const GArray *recursions = slide.kind == SLIDE_CYCLES
                                   ? check->structure->cycles
                                   : check->top_down_structure->left_recursions;
    GArray *all = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (guint i = 0; i < recursions->len; i++) {
        const Recursion *recursion = &g_array_index(recursions, Recursion, i);
        const GArray *part = nonterminals ? recursion->nonterminals : recursion->rules;
        g_array_append_vals(all, part->data, part->len);
    }
    return all;
}

GArray *slide_rules(const Check *check, Slide slide)
{
    if (slide.kind == SLIDE_CYCLES || slide.kind == SLIDE_LEFT_RECURSION)
        return join_recursions(check, slide, false);
    return slide.kind == SLIDE_USELESS ? g_array_copy(check->structure->useless_rules)
                                       : g_array_new(FALSE, FALSE, sizeof(RuleId));
}

static const char *word_structure(const Showing *showing, Slide slide, Phrase *reason)
{
    const Check *check = showing->check;
    const Theme *theme = showing->theme;
    if (slide.kind == SLIDE_USELESS) {
        add_about(reason, theme, "check-unproductive", check->grammar,
                  check->structure->unproductive);
        add_about(reason, theme, "check-unreachable", check->grammar,
                  check->structure->unreachable);
        add_about(reason, theme, "check-unused", check->grammar, check->structure->unused);
        return "check-useless";
    }
    g_autoptr(GArray) members = join_recursions(check, slide, true);
    if (slide.kind == SLIDE_CYCLES) {
        add_about(reason, theme, "check-cycles-reason", check->grammar, members);
        return "check-cycles";
    }
    add_about(reason, theme,
              structure_defeats_lr(check->top_down_structure) ? "check-hidden-recursion-reason"
                                                              : "check-left-recursion-reason",
              check_top_down_grammar(check), members);
    return "check-left-recursion";
}

/* The keys of a headline and a reason. The caller frees them. */
typedef struct {
    char *headline, *reason;
} Keys;

static Keys keys_named(const char *stem, const char *variant)
{
    return (Keys){g_strconcat("check-", stem, variant, NULL),
                  g_strconcat("check-", stem, variant, "-reason", NULL)};
}

static Keys finding_keys(const Cause *cause)
{
    if (cause->finding == FINDING_AMBIGUOUS)
        return keys_named("shared", "");
    if (cause->finding == FINDING_REMOVED)
        return (Keys){g_strdup("check-removed"),
                      g_strconcat("check-removed-from-", method_key(cause->strongest),
                                  cause->remedy_has_precedence ? "-precedence" : "", NULL)};
    if (cause_is_mended_by_transform(cause))
        return keys_named("mend-", cause_kind_key(cause->kind));
    return (Keys){
        g_strdup("check-open"),
        g_strdup(cause->finding == FINDING_BEYOND_LR1 ? "check-open-lr1" : "check-open-reason")};
}

static Keys cause_keys(Slide slide)
{
    const Cause *cause = slide.cause;
    if (slide.kind == SLIDE_FINDING)
        return finding_keys(cause);
    if (slide.kind == SLIDE_FIRST_TREE)
        return keys_named("first-tree", slide.is_part ? "-part" : "");
    if (slide.kind == SLIDE_SECOND_TREE)
        return keys_named("second-tree", "");
    if (slide.kind == SLIDE_BOTH_TREES)
        return keys_named("both-trees", slide.is_part ? "-part" : "");
    ActionKind first = cause->choices[0].action.kind;
    return (Keys){g_strdup(first == ACTION_PREDICT  ? "check-which-rule"
                           : first == ACTION_REDUCE ? "check-which-reduction"
                                                    : "check-shift-or-reduce"),
                  g_strconcat("check-cause-", cause_kind_key(cause->kind), NULL)};
}

static Wording word_with(const Theme *theme, Keys keys, const Filler *fillers)
{
    Wording wording = wording_new(theme, keys.headline, theme->colors.text, keys.reason, fillers);
    g_free(keys.headline);
    g_free(keys.reason);
    return wording;
}

static Wording word_cause(const Showing *showing, Slide slide)
{
    const Cause *cause = slide.cause;
    const Colors *colors = &showing->theme->colors;
    const Grammar *grammar = cause->analysis->grammar;
    const Ambiguity *ambiguity = cause_ambiguity(cause);
    return word_with(
        showing->theme, cause_keys(slide),
        (Filler[]){
            {"number", .number = cause->number},
            {"other", .number = cause->shares ? cause->shares->number : 0},
            {"lookahead", grammar_label(grammar, cause->cell.column), .font = &SYMBOL_BOLD,
             .color = &colors->lookahead.text},
            {"symbol",
             grammar_label(grammar,
                           slide.is_part ? ambiguity->nonterminal : cause_nonterminal(cause)),
             .font = &SYMBOL_BOLD, .color = &colors->text},
            {"method", .text = cause->remedy == METHOD_NONE ? "" : method_title(cause->remedy)},
            {0}});
}

static Wording word_conclusion(const Showing *showing)
{
    const Check *check = showing->check;
    Method method = METHOD_NONE;
    Conclusion conclusion = check_conclude(check, &method);
    bool names_method =
        conclusion == CONCLUSION_UNAMBIGUOUS || conclusion == CONCLUSION_BY_PRECEDENCE;
    Wording wording =
        word_with(showing->theme, keys_named(conclusion_key(conclusion), ""),
                  (Filler[]){{"method", .text = names_method ? method_title(method) : ""}, {0}});
    if (check_omitted_count(check) > 0)
        phrase_add_sentence(wording.reason, showing->theme, "check-omitted",
                            (Filler[]){{"count", .number = check_omitted_count(check)}, {0}});
    return wording;
}

Wording slide_wording(const Showing *showing, Slide slide)
{
    const Theme *theme = showing->theme;
    if (slide.cause)
        return word_cause(showing, slide);
    if (slide.kind == SLIDE_CONCLUSION)
        return word_conclusion(showing);
    if (slide.kind == SLIDE_OPENING || slide.kind == SLIDE_VERDICTS)
        return word_with(
            theme, keys_named(slide.kind == SLIDE_OPENING ? "opening" : "verdicts", ""), NULL);
    Wording wording = {phrase_new(), phrase_new()};
    phrase_add_wording(wording.headline, theme, word_structure(showing, slide, wording.reason),
                       PROSE_BOLD, theme->colors.text, NULL);
    return wording;
}
