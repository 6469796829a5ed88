#include "lexer/flex_class.h"

int flex_read_byte(Cursor *cursor)
{
    static const char LETTERS[] = "abfnrtv";
    if (cursor->at[0] != '\\' || cursor->at[1] == '\0' || cursor->at[1] == '\n')
        return (unsigned char)*cursor->at++;
    char letter = *++cursor->at;
    if (letter >= '0' && letter <= '7')
        return cursor_read_number(cursor, 8, 3) % BYTE_VALUES;
    cursor->at++;
    if (letter == 'x' && g_ascii_isxdigit(*cursor->at))
        return cursor_read_number(cursor, 16, 2);
    const char *known = strchr(LETTERS, letter);
    return known ? "\a\b\f\n\r\t\v"[known - LETTERS] : (unsigned char)letter;
}

static int other_case(int byte)
{
    return g_ascii_isalpha(byte) ? byte ^ ('a' - 'A') : byte;
}

void byte_set_add(ByteSet *set, int byte, bool any_case)
{
    bitset_add(set->bits, byte);
    if (any_case)
        bitset_add(set->bits, other_case(byte));
}

void byte_set_invert(ByteSet *set)
{
    for (size_t i = 0; i < G_N_ELEMENTS(set->bits); i++)
        set->bits[i] = ~set->bits[i];
}

static void add_range(ByteSet *set, int low, int high)
{
    for (int byte = low; byte <= high; byte++)
        bitset_add(set->bits, byte);
}

/* Each as pairs of its ranges' ends. NUL is left out, since no input holds it. */
static const char *const POSIX_CLASSES[][2] = {
    {"alnum", "09AZaz"},   {"alpha", "AZaz"},   {"blank", "\t\t  "}, {"cntrl", "\1\37\177\177"},
    {"digit", "09"},       {"graph", "!~"},     {"lower", "az"},     {"print", " ~"},
    {"punct", "!/:@[`{~"}, {"space", "\t\r  "}, {"upper", "AZ"},     {"xdigit", "09AFaf"},
};

static bool read_posix_class(Cursor *cursor, ByteSet *set, bool any_case)
{
    Cursor ahead = *cursor;
    if (!cursor_take(&ahead, "[:"))
        return false;
    bool negated = cursor_take(&ahead, "^");
    const char *start = ahead.at;
    cursor_take_word(&ahead, "");
    g_autofree char *name = g_ascii_strdown(start, ahead.at - start);
    if (!*name || !cursor_take(&ahead, ":]"))
        return false;

    const char *ranges = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(POSIX_CLASSES); i++) {
        if (g_str_equal(name, POSIX_CLASSES[i][0]))
            ranges = POSIX_CLASSES[i][1];
    }
    if (!ranges)
        draft_fail(cursor->draft, cursor_span(&ahead, cursor->at), "there is no class '%s'", name);
    ByteSet members = {0};
    for (; ranges && *ranges; ranges += 2) {
        for (int byte = (unsigned char)ranges[0]; byte <= ranges[1]; byte++)
            byte_set_add(&members, byte, any_case);
    }
    if (negated)
        byte_set_invert(&members);
    bitset_union(set->bits, members.bits, G_N_ELEMENTS(members.bits));
    *cursor = ahead;
    return true;
}

static bool ends_line(const char *at)
{
    return *at == '\0' || *at == '\n';
}

static void read_range(Cursor *cursor, ByteSet *set, bool any_case)
{
    const char *start = cursor->at;
    int low = flex_read_byte(cursor);
    int high = low;
    if (cursor->at[0] == '-' && cursor->at[1] != ']' && !ends_line(cursor->at + 1)) {
        cursor->at++;
        high = flex_read_byte(cursor);
    }
    if (high < low)
        draft_fail(cursor->draft, cursor_span(cursor, start), "this range runs backwards");
    add_range(set, low, high);
    /* Flex adds the other case only for a range from a letter to a letter. */
    if (any_case && g_ascii_isalpha(low) && g_ascii_isalpha(high))
        add_range(set, other_case(low), other_case(high));
}

static ByteSet read_brackets(Cursor *cursor, bool any_case)
{
    Span opener = {cursor_span(cursor, cursor->at).offset, 1};
    ByteSet set = {0};
    cursor->at++;
    bool negated = cursor_take(cursor, "^");
    do {
        if (ends_line(cursor->at)) {
            draft_fail(cursor->draft, opener, "this '[' is never closed");
            break;
        }
        if (!read_posix_class(cursor, &set, any_case))
            read_range(cursor, &set, any_case);
    } while (!cursor_take(cursor, "]"));
    if (negated)
        byte_set_invert(&set);
    return set;
}

ByteSet flex_read_class(Cursor *cursor, bool any_case)
{
    ByteSet set = read_brackets(cursor, any_case);
    while (cursor_take(cursor, "{-}[") || cursor_take(cursor, "{+}[")) {
        bool subtracts = cursor->at[-3] == '-';
        cursor->at--;
        ByteSet other = read_brackets(cursor, any_case);
        for (size_t i = 0; i < G_N_ELEMENTS(set.bits); i++)
            set.bits[i] = subtracts ? set.bits[i] & ~other.bits[i] : set.bits[i] | other.bits[i];
    }
    return set;
}

static bool byte_set_holds(void *set, gunichar byte)
{
    return bitset_has(((const ByteSet *)set)->bits, (int)byte);
}

static char byte_set_sole_byte(const void *data)
{
    const ByteSet *set = data;
    int first = bitset_next(set->bits, G_N_ELEMENTS(set->bits), 0);
    BITSET_FOR_EACH (byte, set->bits, G_N_ELEMENTS(set->bits)) {
        if (byte != first && byte != other_case(first))
            return 0;
    }
    return fold_case((char)MAX(first, 0));
}

const Alphabet BYTE_SETS = {byte_set_holds, byte_set_sole_byte, g_free, .is_utf8 = false};
