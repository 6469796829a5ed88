#include "lexer/match/perl.h"

#include "base/diagnostic.h"
#include "base/foreign.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEAP_KIB = 128 * 1024,
    DFA_DEPTH = 500, /* that matcher recurses on the system's stack */
    SPARE_STATES = 32,
    INTS_PER_STATE = 12, /* in its workspace, with the state's callout */
    FIRST_WINDOW = 256,
    ITEM_COST = 16, /* of trying one item of a pattern at one place */
    BYTE_COST = 4,  /* of passing over a byte within an item */
};

/* PCRE2's DFA matcher finds the longest match among alternatives, as a lexer should. Patterns that
 * it would misread or cannot run go to the backtracking matcher. */
struct PerlPattern {
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *context;
    int *workspace;
    size_t workspace_size;
    bool backtracks;
    int64_t free_per_byte; /* enough to try each item once */

    int64_t cost, most; /* of the match under way */
    PCRE2_SIZE position;
};

static pcre2_code *compile(const char *expression, uint32_t options, GError **error)
{
    /* Which line break is the default depends on how PCRE2 was built. */
    pcre2_compile_context *context = allocated(pcre2_compile_context_create(NULL));
    pcre2_set_newline(context, PCRE2_NEWLINE_LF);
    options |= PCRE2_ANCHORED | PCRE2_NEVER_BACKSLASH_C | PCRE2_UTF | PCRE2_UCP | PCRE2_MULTILINE;
    int problem = 0;
    PCRE2_SIZE where = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED, options,
                                     &problem, &where, context);
    pcre2_compile_context_free(context);
    if (!code) {
        PCRE2_UCHAR message[256] = "";
        pcre2_get_error_message(problem, message, sizeof message);
        fail(error, "%s", (const char *)message);
    }
    return code;
}

bool perl_check(const char *expression, GError **error)
{
    pcre2_code *code = compile(expression, 0, error);
    bool is_valid = code != NULL;
    pcre2_code_free(code);
    return is_valid;
}

/* The DFA matcher would take a lazy repeat for a greedy one, and it refuses a back reference only
 * on the inputs that reach it. */
static bool needs_backtracking(const pcre2_code *code, const char *expression)
{
    static const char LAZY[] = "(?:\\\\Q.*?\\\\E|\\\\[pPx]\\{.*?\\}|\\\\.|"
                               "\\[\\^?\\]?(?:\\[:\\w+:\\]|\\\\.|[^]])*+\\])(*SKIP)(*FAIL)|"
                               "[*+?}]\\?|\\(\\?[a-zA-Z]*U";
    uint32_t references = 0;
    pcre2_pattern_info(code, PCRE2_INFO_BACKREFMAX, &references);
    return references > 0 ||
           g_regex_match_simple(LAZY, expression, G_REGEX_DOTALL | G_REGEX_RAW, 0);
}

/* PCRE2's match limit is for one call and does not tell how much was used, so the work is counted
 * here, before each item. */
static int count_item(pcre2_callout_block *block, void *data)
{
    PerlPattern *pattern = data;
    int64_t distance = llabs((int64_t)block->current_position - (int64_t)pattern->position);
    pattern->position = block->current_position;
    pattern->cost += ITEM_COST + BYTE_COST * distance;
    return pattern->cost > pattern->most ? PCRE2_ERROR_CALLOUT : 0;
}

PerlPattern *perl_pattern_new(const char *expression, GError **error)
{
    pcre2_code *code = compile(expression, PCRE2_AUTO_CALLOUT, error);
    if (!code)
        return NULL;
    size_t size = strlen(expression);
    PerlPattern *pattern = g_new(PerlPattern, 1);
    *pattern = (PerlPattern){
        .code = code,
        .match = allocated(pcre2_match_data_create(1, NULL)),
        .context = allocated(pcre2_match_context_create(NULL)),
        /* A pattern that outgrows this is one whose states multiply. */
        .workspace_size = INTS_PER_STATE * (size + SPARE_STATES),
        .backtracks = needs_backtracking(code, expression),
        .free_per_byte = ITEM_COST * (int64_t)size,
    };
    pattern->workspace = g_new(int, pattern->workspace_size);
    pcre2_set_heap_limit(pattern->context, HEAP_KIB);
    pcre2_set_match_limit(pattern->context, UINT32_MAX);
    pcre2_set_callout(pattern->context, count_item, pattern);
    return pattern;
}

void perl_pattern_free(PerlPattern *pattern)
{
    if (!pattern)
        return;
    pcre2_code_free(pattern->code);
    pcre2_match_data_free(pattern->match);
    pcre2_match_context_free(pattern->context);
    g_free(pattern->workspace);
    g_free(pattern);
}

bool perl_pattern_can_start_with(const PerlPattern *pattern, int byte)
{
    uint32_t type = 0;
    pcre2_pattern_info(pattern->code, PCRE2_INFO_FIRSTCODETYPE, &type);
    if (type == 1) {
        /* PCRE2 does not tell whether that first byte is caseless. */
        uint32_t first = 0;
        pcre2_pattern_info(pattern->code, PCRE2_INFO_FIRSTCODEUNIT, &first);
        return g_ascii_tolower((char)first) == g_ascii_tolower((char)byte) ||
               (first >= 0x80 && byte >= 0x80);
    }
    const uint8_t *bitmap = NULL;
    pcre2_pattern_info(pattern->code, PCRE2_INFO_FIRSTBITMAP, &bitmap);
    return !bitmap || (bitmap[byte / 8] >> (byte % 8)) & 1;
}

static int run(PerlPattern *pattern, const char *text, uint32_t end, uint32_t offset,
               uint32_t options)
{
    PCRE2_SPTR subject = (PCRE2_SPTR)text;
    options |= PCRE2_NO_UTF_CHECK;
    pattern->position = offset;
    if (!pattern->backtracks) {
        pcre2_set_depth_limit(pattern->context, DFA_DEPTH);
        int status = pcre2_dfa_match(pattern->code, subject, end, offset, options, pattern->match,
                                     pattern->context, pattern->workspace, pattern->workspace_size);
        if (status >= PCRE2_ERROR_PARTIAL || status == PCRE2_ERROR_CALLOUT)
            return status;
    }
    pcre2_set_depth_limit(pattern->context, UINT32_MAX);
    return pcre2_match(pattern->code, subject, end, offset, options, pattern->match,
                       pattern->context);
}

/* An item that fails does not say how far it read, so PCRE2 is shown a window that doubles while it
 * wants more. */
int64_t perl_pattern_match(PerlPattern *pattern, const char *text, uint32_t length, uint32_t offset,
                           int64_t *allowance)
{
    int status = PCRE2_ERROR_PARTIAL;
    pattern->cost = 0;
    for (uint32_t window = FIRST_WINDOW; status == PCRE2_ERROR_PARTIAL; window *= 2) {
        uint32_t end = MIN(offset + window, length);
        while (end < length && continues_character(text[end]))
            end++;
        pattern->most = *allowance + pattern->free_per_byte * (end - offset);
        status = run(pattern, text, end, offset, end < length ? PCRE2_PARTIAL_HARD : 0);
        pattern->cost += status == PCRE2_ERROR_PARTIAL ? (int64_t)BYTE_COST * window : 0;
    }
    if (status < PCRE2_ERROR_NOMATCH) {
        *allowance = -1;
        return RUNAWAY;
    }
    /* A status of 0 is a match with more groups or lengths than there is room for. */
    int64_t matched =
        status < 0 ? NO_MATCH : (int64_t)pcre2_get_ovector_pointer(pattern->match)[1] - offset;
    return pay_for_match(allowance, pattern->cost, pattern->free_per_byte * MAX(matched, 1),
                         matched);
}

typedef struct {
    char *expression;
    pcre2_code *code; /* NULL until the set is asked, which most never are */
} PerlSet;

void *perl_set_new(char *expression)
{
    return g_memdup2(&(PerlSet){expression, NULL}, sizeof(PerlSet));
}

static void perl_set_free(void *data)
{
    PerlSet *set = data;
    g_free(set->expression);
    pcre2_code_free(set->code);
    g_free(set);
}

static bool perl_set_holds(void *data, gunichar character)
{
    PerlSet *set = data;
    if (!set->expression[1] && set->expression[0] != '.')
        return character == (gunichar)set->expression[0];
    if (!set->code)
        set->code = allocated(compile(set->expression, 0, NULL));
    char text[8] = "";
    int length = character == END_OF_TEXT ? 0 : g_unichar_to_utf8(character, text);
    pcre2_match_data *match = allocated(pcre2_match_data_create(1, NULL));
    int status = pcre2_match(set->code, (PCRE2_SPTR)text, (PCRE2_SIZE)length, 0, 0, match, NULL);
    pcre2_match_data_free(match);
    return status >= 0;
}

/* Of a, [aA] and (?i)a. Unicode has a third case for k and for s. */
static char perl_set_sole_byte(const void *data)
{
    const char *text = ((const PerlSet *)data)->expression;
    bool any_case = g_str_has_prefix(text, "(?i)");
    text += any_case ? strlen("(?i)") : 0;
    bool is_pair = strlen(text) == strlen("[aA]") && text[0] == '[' &&
                   g_ascii_tolower(text[1]) == g_ascii_tolower(text[2]);
    char byte = g_ascii_tolower(text[is_pair]);
    if ((!is_pair && text[1]) || !(g_ascii_isalnum(byte) || byte == '_') ||
        (any_case && strchr("ks", byte)))
        return 0;
    return byte;
}

const Alphabet PERL_SETS = {perl_set_holds, perl_set_sole_byte, perl_set_free, .is_utf8 = true};
