#include "story/cyk/wording.h"

#include "story/cyk/triangle.h"
#include "story/glr/gallery.h"
#include "story/parse/wording.h"

enum { MOST_SYMBOLS_NAMED = 4, MOST_EXPECTED = 6, LONGEST_LABEL = 10, LONGEST_TEXT = 12 };

typedef struct {
    const CykScript *script;
    const CykStep *step;
    const Canvas *gauge;
    const Theme *theme;
    const Color *rule_colors;
    Wording wording;
} Writer;

static void headline(Writer *writer, const char *key, Color color, const Filler *fillers)
{
    phrase_add_wording(writer->wording.headline, writer->theme, key, PROSE_BOLD, color, fillers);
}

static void reason(Writer *writer, const char *key, const Filler *fillers)
{
    phrase_add_sentence(writer->wording.reason, writer->theme, key, fillers);
}

/* A headline, and the sentence whose key adds "-reason". */
static void tell(Writer *writer, const char *key, Color color, const Filler *fillers)
{
    g_autofree char *reason_key = g_strconcat(key, "-reason", NULL);
    headline(writer, key, color, fillers);
    reason(writer, reason_key, fillers);
}

static Filler in_ink(const Writer *writer, const char *name, const char *text)
{
    return (Filler){name, text, .font = &SYMBOL_BOLD, .color = &writer->theme->colors.text};
}

static char *short_label(const Writer *writer, SymbolId symbol)
{
    return canvas_shorten(writer->gauge, grammar_label(writer->script->chart->grammar, symbol),
                          SYMBOL_BOLD, LONGEST_LABEL, CUT_MIDDLE);
}

static char *text_of(const Writer *writer, TokenId start, TokenId end)
{
    return segment_text(writer->script, writer->gauge, (Segment){start, end}, LONGEST_TEXT);
}

/* The left sides of the step's first rules, each in its rule's colour. */
static Phrase *left_sides(const Writer *writer, int count)
{
    const Theme *theme = writer->theme;
    const RuleId *rules = cyk_step_rules(writer->script, writer->step);
    Phrase *phrase = phrase_new();
    int named = 0;
    for (; named < MIN(count, MOST_SYMBOLS_NAMED) &&
           phrase_measure(writer->gauge, phrase) < LONGEST_LABEL;
         named++) {
        if (named > 0)
            phrase_add_wording(phrase, theme, "comma", PROSE, theme->colors.muted, NULL);
        g_autofree char *label =
            short_label(writer, writer->script->chart->grammar->rules[rules[named]].lhs);
        phrase_add(phrase, label, SYMBOL_BOLD, writer->rule_colors[rules[named]]);
    }
    if (named < count)
        phrase_add_wording(phrase, theme, "cyk-and-more", PROSE, theme->colors.muted,
                           (Filler[]){{"count", .number = count - named}, {0}});
    return phrase;
}

static void write_cell(Writer *writer)
{
    const CykStep *step = writer->step;
    bool is_pair = step->act == CYK_PAIR;
    const Rule *rule =
        &writer->script->chart->grammar->rules[cyk_step_rules(writer->script, step)[0]];
    g_autoptr(Phrase) added = left_sides(writer, step->fresh > 0 ? step->fresh : step->rules.count);
    g_autoptr(Phrase) all = left_sides(writer, step->rules.count);
    g_autofree char *text = text_of(writer, step->cell.start, step->cell.end);
    g_autofree char *left = short_label(writer, rule->rhs[0]);
    g_autofree char *right = short_label(writer, rule->rhs[is_pair]);
    g_autofree char *left_text = is_pair ? text_of(writer, step->cell.start, step->split) : NULL;
    g_autofree char *right_text = is_pair ? text_of(writer, step->split, step->cell.end) : NULL;
    const Filler fillers[] = {{"added", .phrase = added},        {"symbols", .phrase = all},
                              in_ink(writer, "text", text),      {"split", .number = step->split},
                              in_ink(writer, "left", left),      in_ink(writer, "right", right),
                              {"first", .text = left_text},      {"second", .text = right_text},
                              {"count", .number = step->passed}, {0}};
    headline(writer, step->fresh > 0 ? "cyk-add" : "cyk-again", writer->theme->colors.text,
             fillers);
    reason(writer, is_pair ? "cyk-pair-reason" : "cyk-token-reason", fillers);
    if (is_pair && step->fresh == 0)
        reason(writer, "cyk-again-reason", fillers);
    if (step->passed > 0)
        reason(writer, step->passed > 1 ? "cyk-passed" : "cyk-passed-one", fillers);
}

static void write_nothing(Writer *writer)
{
    Segment cell = writer->step->cell;
    g_autofree char *text = text_of(writer, cell.start, cell.end);
    const Filler fillers[] = {
        in_ink(writer, "text", text), {"count", .number = cell.end - cell.start - 1}, {0}};
    static const char *const REASONS[] = {"cyk-nothing-token", "cyk-nothing-split",
                                          "cyk-nothing-splits"};
    headline(writer, "cyk-nothing", writer->theme->colors.text, fillers);
    reason(writer, REASONS[MIN(cell.end - cell.start - 1, 2)], fillers);
}

static void write_stage(Writer *writer)
{
    const Transformation *transformation = writer->script->chart->form->transformation;
    Extent rewrites = writer->step->rewrites;
    const Rewrite *first = transformation_rewrite(transformation, rewrites.first);
    g_autofree char *key = g_strconcat("cyk-stage-", rewrite_key(first->kind), NULL);
    const Filler fillers[] = {
        in_ink(writer, "symbol", transformation_symbol(transformation, first->subject)->label),
        in_ink(writer, "start",
               transformation_symbol(transformation, transformation->start)->label),
        {0}};
    tell(writer, key, writer->theme->colors.text, fillers);
    if (first->kind == REWRITE_EMPTY &&
        normal_form_empty_rule(writer->script->chart->form) != NO_RULE)
        reason(writer, "cyk-stage-empty-start", fillers);
    if (transformation_rewrite(transformation, rewrites.first + rewrites.count - 1)->kind ==
        REWRITE_UNUSED)
        reason(writer, "cyk-stage-unused", NULL);
}

static void write_chart(Writer *writer)
{
    bool is_empty = writer->script->trace->tokens->count == 0;
    bool is_converted = normal_form_is_converted(writer->script->chart->form);
    headline(writer,
             !is_converted ? "cyk-opening"
             : is_empty    ? "cyk-chart-empty"
                           : "cyk-chart",
             writer->theme->colors.text, NULL);
    if (!is_converted)
        reason(writer, "cyk-in-normal-form", NULL);
    reason(writer, is_empty ? "cyk-chart-empty-reason" : "cyk-chart-reason", NULL);
}

static void explain_rejection(Writer *writer)
{
    const Trace *trace = writer->script->trace;
    TokenId token = trace->errors[0].token;
    bool is_short = token == trace->tokens->count;
    g_autofree char *text = text_of(writer, 0, token + !is_short);
    g_autoptr(Phrase) expected = expected_phrase(
        &(Narration){.trace = trace, .grammar = trace->grammar, .gauge = *writer->gauge},
        trace->errors, MOST_EXPECTED, writer->theme->colors.success.text);
    const Filler fillers[] = {in_ink(writer, "text", text),
                              {"expected", .phrase = expected},
                              {"position", .number = token},
                              {0}};
    if (trace->tokens->count > 0)
        reason(writer, is_short ? "cyk-stops-short" : "cyk-goes-wrong", fillers);
    if (trace->errors[0].expected_count > 0)
        reason(writer, is_short ? "expected" : "cyk-expected", fillers);
}

static void tell_count(Writer *writer)
{
    const Trace *trace = writer->script->trace;
    if (g_str_equal(trace->trees, "1"))
        return;
    g_autofree char *count = tree_count_text(writer->theme, trace->trees);
    reason(writer, "cyk-trees", (Filler[]){{"count", .text = count}, {0}});
    if (writer->script->chart->form->transformation->drops_precedence)
        reason(writer, "cyk-precedence", NULL);
}

static void write_verdict(Writer *writer)
{
    const Trace *trace = writer->script->trace;
    const Colors *colors = &writer->theme->colors;
    bool accepts = trace->outcome == OUTCOME_ACCEPTED;
    g_autofree char *start = short_label(writer, writer->script->chart->grammar->start);
    g_autofree char *key = g_strconcat(accepts ? "cyk-accept" : "cyk-reject",
                                       trace->tokens->count > 0 ? "-reason" : "-empty", NULL);
    headline(writer, accepts ? "accept" : "cyk-reject",
             accepts ? colors->success.text : colors->error.text, NULL);
    reason(writer, key, (Filler[]){in_ink(writer, "start", start), {0}});
    if (accepts)
        tell_count(writer);
    else
        explain_rejection(writer);
}

static void write_tree(Writer *writer)
{
    const CykScript *script = writer->script;
    bool is_converted = normal_form_is_converted(script->chart->form);
    tell(writer, is_converted ? "cyk-tree-original" : "cyk-tree", writer->theme->colors.text, NULL);
    tell_count(writer);
}

Wording cyk_wording(const CykScript *script, const Canvas *gauge, const Color *rule_colors,
                    int step)
{
    Writer writer = {script,      cyk_step(script, step),      gauge, gauge->theme,
                     rule_colors, {phrase_new(), phrase_new()}};
    Color ink = gauge->theme->colors.text;
    switch (writer.step->act) {
    case CYK_GRAMMAR:
        tell(&writer, "cyk-opening", ink, NULL);
        break;
    case CYK_CONVERT:
        write_stage(&writer);
        break;
    case CYK_CHART:
        write_chart(&writer);
        break;
    case CYK_TOKEN:
    case CYK_PAIR:
        write_cell(&writer);
        break;
    case CYK_NOTHING:
        write_nothing(&writer);
        break;
    case CYK_VERDICT:
        write_verdict(&writer);
        break;
    case CYK_BRANCHES:
        tell(&writer, "cyk-branches", ink, NULL);
        break;
    case CYK_TREE:
        write_tree(&writer);
        break;
    case CYK_GALLERY: /* it has wording of its own */
        break;
    }
    if (step == 0 && script->chart->form->transformation->drops_precedence)
        reason(&writer, "cyk-precedence", NULL);
    return writer.wording;
}
