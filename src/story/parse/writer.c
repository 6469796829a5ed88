#include "story/parse/writer.h"

#include "grammar/cursor.h"

enum { MOST_EXPECTED = 10 };

Writer writer_start(const Narration *narration, const Moment *moment, const char *cell)
{
    return (Writer){
        .narration = narration,
        .moment = moment,
        .theme = narration->gauge.theme,
        .wording = {phrase_new(), phrase_new()},
        .lookahead = grammar_label(narration->grammar, moment->lookahead),
        .top =
            grammar_label(narration->grammar, narration_entry(narration, moment->before)->symbol),
        .cell = cell,
    };
}

void writer_headline(Writer *writer, const char *key, Color color, const Filler *fillers)
{
    phrase_add_wording(writer->wording.headline, writer->theme, key, PROSE_BOLD, color, fillers);
}

/* In a sentence, a symbol that is also punctuation needs quotes to be seen. Narrow spaces keep
 * kerning from pulling them over it. */
static const char *in_prose(const char *label)
{
    static const char *const QUOTED[][2] = {{",", "‘\u202F,\u202F’"},
                                            {".", "‘\u202F.\u202F’"},
                                            {":", "‘\u202F:\u202F’"},
                                            {";", "‘\u202F;\u202F’"}};
    for (size_t i = 0; i < G_N_ELEMENTS(QUOTED); i++) {
        if (g_str_equal(label, QUOTED[i][0]))
            return QUOTED[i][1];
    }
    return label;
}

Filler writer_symbol(const Writer *writer, const char *name, const char *label)
{
    return (Filler){name, in_prose(label), .font = &SYMBOL_BOLD,
                    .color = &writer->theme->colors.text};
}

void writer_reason(Writer *writer, const char *key, const Filler *own)
{
    Color cell_color =
        action_color(writer->theme, writer->narration->rule_colors, writer->moment->cell.action);
    Filler fillers[12] = {
        {"state", .number = writer->moment->row},
        writer_symbol(writer, "lookahead", writer->lookahead),
        writer_symbol(writer, "top", writer->top),
        {"cell", writer->cell, .font = &SYMBOL_BOLD, .color = &cell_color},
    };
    for (int i = 0; own && own[i].name; i++)
        fillers[4 + i] = own[i];
    phrase_add_sentence(writer->wording.reason, writer->theme, key, fillers);
}

Phrase *token_phrase(const Narration *narration, TokenId token, Color color)
{
    const Tokens *tokens = narration->trace->tokens;
    const Symbol *symbol = &narration->grammar->symbols[tokens->items[token].symbol];
    g_autofree char *whole = tokens_label(tokens, narration->grammar, token);
    g_autofree char *text =
        canvas_shorten(&narration->gauge, whole, SYMBOL, LONGEST_TOKEN_EMS, CUT_MIDDLE);
    if (tokens->graph && g_str_has_prefix(whole, symbol->label))
        return phrase_of(text, SYMBOL_BOLD, color);
    const char *form = g_str_equal(whole, symbol->label) || g_strcmp0(whole, symbol->literal) == 0
                           ? "token"
                       : quote_family(g_utf8_get_char(whole)) ? "token-with-string"
                                                              : "token-with-text";
    return phrase_worded(
        narration->gauge.theme, form, SYMBOL_BOLD, color,
        (Filler[]){{"symbol", .text = symbol->label}, {"text", text, .font = &SYMBOL}, {0}});
}

void writer_token_headline(Writer *writer, const char *key, Color color, Color token_color)
{
    g_autoptr(Phrase) token = token_phrase(writer->narration, writer->moment->token, token_color);
    writer_headline(writer, key, color, (Filler[]){{"token", .phrase = token}, {0}});
}

void writer_rule_headline(Writer *writer, const char *key)
{
    g_autofree char *rule = grammar_rule_text(writer->narration->grammar, writer->moment->rule, -1);
    writer_headline(
        writer, key, writer->theme->colors.text,
        (Filler[]){{"rule", rule, .font = &SYMBOL_BOLD, .color = &writer->moment->color}, {0}});
}

void writer_chain_headline(Writer *writer)
{
    const Narration *narration = writer->narration;
    const Moment *moment = writer->moment;
    const char *result =
        grammar_label(narration->grammar, narration_entry(narration, moment->after)->symbol);
    writer_headline(writer, narration->top_down ? "predict-chain" : "reduce-chain",
                    writer->theme->colors.text,
                    (Filler[]){{"top", writer->top, .font = &SYMBOL_BOLD},
                               {"symbol", result, .font = &SYMBOL_BOLD, .color = &moment->color},
                               {0}});
}

Phrase *terminals_phrase(const Narration *narration, const SymbolId *terminals, int count, int most,
                         Color color)
{
    const Theme *theme = narration->gauge.theme;
    int named = count <= most ? count : most - 1;
    Phrase *phrase = phrase_new();
    for (int i = 0; i < named; i++) {
        if (i > 0)
            phrase_add_wording(phrase, theme, i + 1 == count ? "or" : "comma", PROSE,
                               theme->colors.muted, NULL);
        phrase_add(phrase, in_prose(grammar_label(narration->grammar, terminals[i])), SYMBOL_BOLD,
                   color);
    }
    if (named < count)
        phrase_add_wording(phrase, theme, "or-others", PROSE, theme->colors.muted,
                           (Filler[]){{"count", .number = count - named}, {0}});
    return phrase;
}

Phrase *expected_phrase(const Narration *narration, const ParseError *error, int most, Color color)
{
    return terminals_phrase(narration, error->expected, error->expected_count, most, color);
}

void writer_expected(Writer *writer, const ParseError *error)
{
    g_autoptr(Phrase) expected = expected_phrase(writer->narration, error, MOST_EXPECTED,
                                                 writer->theme->colors.success.text);
    writer_reason(writer, expected->len ? "expected" : "expected-nothing",
                  (Filler[]){{"expected", .phrase = expected}, {0}});
}

bool rule_starts_with_lookahead(const Writer *writer)
{
    const Grammar *grammar = writer->narration->grammar;
    const Rule *rule = &grammar->rules[writer->moment->rule];
    g_autofree BitWord *first = bitset_new_rows(1, bitset_words(grammar->terminal_count));
    sets_first_of(writer->narration->analysis->sets, rule->rhs, rule->length, first);
    return bitset_has(first, writer->moment->lookahead);
}
