#include "translate/melt/marks.h"

#include "lexer/classes.h"
#include "lexer/conventions.h"

#include <string.h>

/* Rules from slides write keywords and classes of words alike, as in "if noun". */
static const char KEYWORDS[] =
    "and begin break by case class const continue def div do done downto elif else elsif end "
    "endif endwhile esac fi fn for fun function goto if in lambda let loop mod new not od of or "
    "print proc procedure program read repeat return switch then to until var when where while "
    "write xor λ";

/* What the tokens of one terminal have in common. */
typedef struct {
    Span first; /* empty if there is none */
    bool vary;
    bool are_signs;
} Usage;

static bool is_sign(const char *text, size_t length)
{
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        if (g_unichar_isalnum(g_utf8_get_char(at)) || strchr("\"_", *at))
            return false;
    }
    return length > 0 && (length == 1 || *text != '\'');
}

static Usage *find_usages(const Grammar *grammar, const Tokens *tokens)
{
    Usage *usages = g_new0(Usage, (gsize)grammar->terminal_count);
    const char *text = tokens->source->text;
    for (const Token *token = tokens->items; token < tokens->items + tokens->count; token++) {
        Usage *usage = &usages[token->symbol];
        Span span = token->span;
        if (usage->first.length == 0)
            *usage = (Usage){span, false, true};
        usage->are_signs = usage->are_signs && is_sign(text + span.offset, span.length);
        usage->vary =
            usage->vary || span.length != usage->first.length ||
            g_ascii_strncasecmp(text + span.offset, text + usage->first.offset, span.length) != 0;
    }
    return usages;
}

static Marking mark_spelled(const char *text)
{
    char sign = text[0] && !text[1] ? text[0] : 0;
    if (!is_sign(text, strlen(text)))
        return (Marking){sign || !g_unichar_isalpha(g_utf8_get_char(text)) ? CATEGORY_OPERAND
                                                                           : CATEGORY_KEYWORD,
                         0};
    Category category = !sign                  ? CATEGORY_SIGN
                        : strchr(",;\n", sign) ? CATEGORY_SEPARATOR
                        : strchr("([{", sign)  ? CATEGORY_OPENER
                        : strchr(")]}", sign)  ? CATEGORY_CLOSER
                                               : CATEGORY_SIGN;
    return (Marking){category, sign};
}

static bool has_usual_name(const char *key)
{
    for (const Convention *convention = CONVENTIONS; convention->keys; convention++) {
        if (word_rank(convention->keys, key) >= 0)
            return true;
    }
    return false;
}

static Marking mark_terminal(const Symbol *symbol, Usage usage, const Source *input)
{
    static const Marking OPERAND = {CATEGORY_OPERAND, 0};
    if (symbol->literal)
        return mark_spelled(symbol->literal);
    if (is_sign(symbol->text, strlen(symbol->text)) || word_rank(KEYWORDS, symbol->text) >= 0)
        return usage.vary ? OPERAND : mark_spelled(symbol->text);
    g_autofree char *key = name_key(symbol->text);
    if (usage.first.length == 0 || is_class_key(key))
        return OPERAND;
    g_autofree char *text = source_slice(input, usage.first);
    if (usage.are_signs)
        return !usage.vary && has_usual_name(key) ? mark_spelled(text)
                                                  : (Marking){CATEGORY_OPERATOR, 0};
    g_autofree char *text_key = name_key(text);
    bool is_keyword = !usage.vary && g_str_equal(key, text_key) && !g_str_equal(text, symbol->text);
    return is_keyword ? mark_spelled(text) : OPERAND;
}

static bool chooses_among_signs(const Grammar *grammar, const Marking *markings, SymbolId symbol)
{
    int count;
    const RuleId *rules = grammar_rules_of(grammar, symbol, &count);
    bool has_sign = false;
    for (int i = 0; i < count; i++) {
        const Rule *rule = &grammar->rules[rules[i]];
        if (rule->length == 0)
            continue;
        Category category = markings[rule->rhs[0]].category;
        if (rule->length > 1 || category < CATEGORY_SIGN)
            return false;
        has_sign |= category != CATEGORY_KEYWORD;
    }
    return has_sign;
}

Marking *markings_new(const Grammar *grammar, const Tokens *tokens)
{
    Marking *markings = g_new0(Marking, (gsize)grammar->symbol_count);
    g_autofree Usage *usages = find_usages(grammar, tokens);
    for (SymbolId id = END_MARKER + 1; id < grammar->terminal_count; id++)
        markings[id] = mark_terminal(&grammar->symbols[id], usages[id], tokens->source);
    markings[END_MARKER].category = CATEGORY_SEPARATOR;
    for (SymbolId id = grammar->symbol_count - 1; id > grammar->terminal_count; id--) {
        if (chooses_among_signs(grammar, markings, id))
            markings[id].category = CATEGORY_OPERATOR;
    }
    return markings;
}
