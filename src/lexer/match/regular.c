/* Only the structure is read here. What a class or an escape holds is left to PCRE2. */
#include "lexer/match/regular.h"

#include "grammar/cursor.h"
#include "lexer/match/perl.h"

#include <string.h>

enum { BASE_STATES = 1024, STATES_PER_BYTE = 8 };

typedef enum { ANY_CASE = 1, DOT_TAKES_ALL = 2 } Options;

typedef struct {
    const char *at;
    Nfa *nfa;
    Options options;
    GArray *outer_options; /* of each open group */
} Reader;

/* Each of these returns the end of what starts at `at`, or NULL if it is not a plain set. */
static const char *escape_end(const char *at)
{
    char letter = at[1];
    if (!g_ascii_isalnum(letter) || strchr("adDefhHnrsStvVwWz", letter))
        return g_utf8_next_char(at + 1);
    if (!strchr("pPx", letter))
        return NULL;
    if (at[2] == '{')
        return strchr(at, '}') + 1;
    if (letter != 'x')
        return at + 3;
    return g_ascii_isxdigit(at[2]) && g_ascii_isxdigit(at[3]) ? at + 4 : NULL;
}

static const char *posix_class_end(const char *at)
{
    at += 2 + (at[2] == '^');
    at += strspn(at, "abcdefghijklmnopqrstuvwxyz");
    return at[0] == ':' && at[1] == ']' ? at + 2 : NULL;
}

static const char *class_end(const char *at)
{
    at += 1 + (at[1] == '^');
    do {
        if (*at == '\\')
            at = escape_end(at);
        else if (at[0] == '[' && strchr(":.=", at[1]))
            at = at[1] == ':' ? posix_class_end(at) : NULL;
        else
            at++;
    } while (at && *at != ']');
    return at ? at + 1 : NULL;
}

static bool read_set(Reader *reader)
{
    static const char *const PREFIXES[] = {"", "(?i)", "(?s)", "(?is)"};
    const char *start = reader->at;
    reader->at = *start == '\\'  ? escape_end(start)
                 : *start == '[' ? class_end(start)
                                 : g_utf8_next_char(start);
    if (!reader->at)
        return false;
    GString *set = g_string_new(PREFIXES[reader->options]);
    g_string_append_len(set, start, reader->at - start);
    nfa_add_set(reader->nfa, perl_set_new(g_string_free(set, FALSE)));
    return true;
}

/* "(", "(?i:" or "(?i)". */
static bool read_opening(Reader *reader)
{
    Options outer = reader->options;
    if (*++reader->at == '*')
        return false;
    if (*reader->at == '?') {
        for (reader->at++; *reader->at == 'i' || *reader->at == 's'; reader->at++)
            reader->options |= *reader->at == 'i' ? ANY_CASE : DOT_TAKES_ALL;
        char closer = *reader->at++;
        if (closer != ':')
            return closer == ')';
    }
    g_array_append_val(reader->outer_options, outer);
    nfa_open(reader->nfa);
    return true;
}

static void read_closing(Reader *reader)
{
    GArray *outer = reader->outer_options;
    reader->at++;
    reader->options = g_array_index(outer, Options, outer->len - 1);
    g_array_set_size(outer, outer->len - 1);
    nfa_close(reader->nfa);
}

static int read_count(Reader *reader)
{
    Cursor cursor = {.at = reader->at};
    int count = cursor_read_number(&cursor, 10, G_MAXINT);
    reader->at = cursor.at;
    return count;
}

static bool read_repeat(Reader *reader)
{
    char sign = *reader->at++;
    int least = sign == '+';
    int most = sign == '?' ? 1 : UNBOUNDED;
    if (sign == '{') {
        if (!g_ascii_isdigit(*reader->at))
            return false;
        least = most = read_count(reader);
        if (*reader->at == ',')
            most = g_ascii_isdigit(*++reader->at) ? read_count(reader) : UNBOUNDED;
        if (*reader->at++ != '}')
            return false;
    }
    bool is_lazy = *reader->at == '?';
    reader->at += is_lazy;
    return *reader->at != '+' && nfa_repeat(reader->nfa, least, most, is_lazy);
}

static bool read_item(Reader *reader)
{
    switch (*reader->at) {
    case '^':
    case '$':
        return false;
    case '(':
        return read_opening(reader);
    case ')':
        read_closing(reader);
        return true;
    case '|':
        reader->at++;
        nfa_add_alternative(reader->nfa);
        return true;
    default:
        return strchr("*+?{", *reader->at) ? read_repeat(reader) : read_set(reader);
    }
}

Nfa *regular_read(const char *expression)
{
    g_autoptr(Nfa) nfa =
        nfa_new(&PERL_SETS, BASE_STATES + STATES_PER_BYTE * (gint64)strlen(expression));
    g_autoptr(GArray) outer_options = g_array_new(FALSE, FALSE, sizeof(Options));
    Reader reader = {expression, nfa, 0, outer_options};
    nfa_open(nfa);
    while (*reader.at) {
        if (!read_item(&reader) || !nfa_fits(nfa))
            return NULL;
    }
    nfa_close(nfa);
    return g_steal_pointer(&nfa);
}
