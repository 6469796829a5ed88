#include "lexer/recognisers.h"

#include "grammar/cursor.h"

#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz" /* rules are found by their lower-cased first byte */

static const char *here(const Place *place)
{
    return place->text + place->offset;
}

static uint32_t length_to(const Place *place, const char *end)
{
    return (uint32_t)(end - here(place));
}

static char byte_before(const Place *place)
{
    return (char)(place->offset ? here(place)[-1] : '\n');
}

/* Unlike g_str_has_prefix(), this does not measure the whole text. */
static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_ascii(char byte)
{
    return (unsigned char)byte < 0x80;
}

/* A letter that is a terminal by itself, as λ is in "λx.x", belongs to no word. */
static bool continues_word(const RuleSet *rules, const char *at)
{
    if (is_ascii(*at))
        return is_word_byte(*at);
    gunichar character = g_utf8_get_char(at);
    char alone[8] = {0};
    g_unichar_to_utf8(character, alone);
    return is_word_character(character) && !rule_set_spells(rules, alone);
}

/* Whether a word is terminals run together, the identifiers' own among them, as in "idid". Someone
 * who writes "id" for an identifier is not naming a variable. */
static bool is_run_of_names(const RuleSet *rules, const char *word, const char *end)
{
    bool has_identifier = false;
    int pieces = 0;
    for (; word < end; pieces++) {
        const LexRule *rule = rule_set_longest_text(rules, word);
        if (!rule || rule->minor)
            return false;
        has_identifier |= g_str_equal(rule->text, rules->identifier_name);
        word += strlen(rule->text);
    }
    return has_identifier && pieces > 1 && word == end;
}

static uint32_t match_identifier(Place *place)
{
    const char *start = here(place);
    bool starts_word = is_ascii(*start) || g_unichar_isalpha(g_utf8_get_char(start));
    if (!starts_word || place->offset < place->split_end)
        return 0;
    const char *end = start;
    while (continues_word(place->rules, end))
        end = g_utf8_next_char(end);
    if (!is_run_of_names(place->rules, start, end))
        return length_to(place, end);
    place->split_end = (uint32_t)(end - place->text);
    return 0;
}

static const char *skip_digits(const char *at)
{
    while (g_ascii_isdigit(*at))
        at++;
    return at;
}

static const char *skip_minus(const char *at)
{
    if (*at == '-')
        return at + 1;
    if (!is_ascii(*at) && (starts_with(at, "−") || starts_with(at, "–")))
        return g_utf8_next_char(at);
    return at;
}

/* Straight after an operand, a minus or a point is no part of a number. */
static bool follows_operand(const Place *place)
{
    char before = byte_before(place);
    return is_word_byte(before) || before == ')' || before == '.';
}

static const char *skip_sign(const Place *place)
{
    bool allowed = place->rules->signed_numbers && !follows_operand(place);
    return allowed ? skip_minus(here(place)) : here(place);
}

static uint32_t match_integer(Place *place)
{
    const char *at = skip_sign(place);
    if (at[0] == '0' && fold_case(at[1]) == 'x' && g_ascii_isxdigit(at[2]))
        return length_to(place, at + 2 + strspn(at + 2, DIGITS "abcdefABCDEF"));
    return g_ascii_isdigit(*at) ? length_to(place, skip_digits(at)) : 0;
}

static uint32_t match_real(Place *place)
{
    if (place->offset < place->digits_end)
        return 0;
    const char *start = skip_sign(place);
    const char *whole = skip_digits(start);
    const char *end = whole;
    if (end[0] == '.' && g_ascii_isdigit(end[1]) && (whole > start || !follows_operand(place)))
        end = skip_digits(end + 1);
    if (end > start && fold_case(*end) == 'e') {
        const char *exponent = end[1] == '+' ? end + 2 : skip_minus(end + 1);
        if (g_ascii_isdigit(*exponent))
            end = skip_digits(exponent);
    }
    if (end > whole)
        return length_to(place, end);
    place->digits_end = (uint32_t)(whole - place->text);
    return 0;
}

static uint32_t match_ascii_byte(Place *place)
{
    return is_ascii(*here(place));
}

static uint32_t match_letter(Place *place)
{
    const char *at = here(place);
    return g_unichar_isalpha(g_utf8_get_char(at)) ? length_to(place, g_utf8_next_char(at)) : 0;
}

/* Curly quotes inside straight ones are text. */
static uint32_t match_quoted(const Place *place, char family)
{
    const char *start = here(place);
    if (quote_family(g_utf8_get_char(start)) != family)
        return 0;
    for (const char *at = g_utf8_next_char(start); *at && *at != '\n'; at = g_utf8_next_char(at)) {
        if (*at == '\\')
            at++;
        else if (is_ascii(*start) ? *at == *start : quote_family(g_utf8_get_char(at)) == family)
            return length_to(place, g_utf8_next_char(at));
    }
    return 0;
}

static uint32_t match_double_quoted(Place *place)
{
    return match_quoted(place, '"');
}

static uint32_t match_single_quoted(Place *place)
{
    return match_quoted(place, '\'');
}

static uint32_t match_character(Place *place)
{
    uint32_t length = match_single_quoted(place);
    bool is_escape = length && *g_utf8_next_char(here(place)) == '\\';
    return is_escape || g_utf8_strlen(here(place), length) == 3 ? length : 0;
}

static uint32_t match_pascal_equals(Place *place)
{
    return place->assigns_with_colon && *here(place) == '=';
}

static bool is_space(const char *at)
{
    if (is_ascii(*at))
        return g_ascii_isspace(*at) || *at == '\v';
    return is_blank(g_utf8_get_char(at));
}

static uint32_t match_space(Place *place)
{
    const char *end = here(place);
    if (!is_space(end))
        return 0;
    if (!is_ascii(*end))
        return length_to(place, g_utf8_next_char(end));
    while (*end == *here(place))
        end++;
    return length_to(place, end);
}

static uint32_t match_line_comment(Place *place)
{
    const char *at = here(place);
    return at[0] == '/' && at[1] == '/' ? (uint32_t)strcspn(at, "\n") : 0;
}

static uint32_t match_block_comment(Place *place)
{
    const char *at = here(place);
    if (at[0] != '/' || at[1] != '*' || place->has_open_comment)
        return 0;
    for (at += 2; *at; at++) {
        if (at[0] == '*' && at[1] == '/')
            return length_to(place, at + 2);
    }
    place->has_open_comment = true;
    return 0;
}

static const char *skip_spaces(const char *at)
{
    while (is_space(at))
        at = g_utf8_next_char(at);
    return at;
}

static uint32_t match_end_marker(Place *place)
{
    return *here(place) == '$' && *skip_spaces(here(place) + 1) == '\0';
}

static uint32_t match_empty_input(Place *place)
{
    const char *at = here(place);
    if (!starts_with(at, "ε") && !starts_with(at, "ϵ"))
        return 0;
    const char *end = g_utf8_next_char(at);
    return *skip_spaces(end) == '\0' && skip_spaces(place->text) == at ? length_to(place, end) : 0;
}

const Recogniser RECOGNISE_IDENTIFIER = {"identifier", LETTERS "_", match_identifier};
const Recogniser RECOGNISE_INTEGER = {"integer", DIGITS "-", match_integer};
const Recogniser RECOGNISE_REAL = {"real", DIGITS "-.", match_real};
const Recogniser RECOGNISE_DIGIT = {"digit", DIGITS, match_ascii_byte};
const Recogniser RECOGNISE_LETTER = {"letter", LETTERS, match_letter};
const Recogniser RECOGNISE_DOUBLE_QUOTED = {"double-quoted", "\"", match_double_quoted};
const Recogniser RECOGNISE_SINGLE_QUOTED = {"single-quoted", "'", match_single_quoted};
const Recogniser RECOGNISE_CHARACTER = {"character", "'", match_character};
const Recogniser RECOGNISE_PASCAL_EQUALS = {"equals", "=", match_pascal_equals};
const Recogniser RECOGNISE_SPACE = {"space", " \t\n\v\f", match_space};
const Recogniser RECOGNISE_UNUSUAL_SPACE = {"space", "", match_space};
const Recogniser RECOGNISE_LINE_COMMENT = {"line-comment", "/", match_line_comment};
const Recogniser RECOGNISE_BLOCK_COMMENT = {"block-comment", "/", match_block_comment};
const Recogniser RECOGNISE_END_MARKER = {"end-marker", "$", match_end_marker};
const Recogniser RECOGNISE_EMPTY_INPUT = {"empty-input", "", match_empty_input};
