#include "grammar/textbook/signs.h"

enum { LONGEST_SIGN = 8 };

/* Here and below, the private use area holds the signs of the Symbol and Wingdings fonts. */
static const char *const ARROWS[] = {"-->",  "->",   "–>",     "—>",     "−>",     "→",
                                     "⟶",    "➔",    "➝",      "➞",      "➜",      "⭢",
                                     "🡒", "🡪", "\uF0AE", "\uF0E0", "\uF0E8", NULL};

static const char *const LATEX_ARROWS[] = {"\\to", "\\rightarrow", "\\longrightarrow", NULL};
static const char *const LATEX_BARS[] = {"\\mid", "\\vert", NULL};

static const char *const OPERATORS[] = {"...", "..", ":=", "==", "!=", "<=", ">=", "=>",
                                        "<>",  "&&", "||", "++", "--", "**", "::", "<<",
                                        ">>",  "+=", "-=", "*=", "/=", "$$", NULL};

static const struct {
    const char *typographic;
    const char *plain;
} SPELLINGS[] = {
    {"::=", "::="},  {"∷=", "::="},   {"⩴", "::="},    {"≔", ":="},     {"⇒", "=>"},
    {"⟹", "=>"},     {"–", "-"},      {"−", "-"},      {"‐", "-"},      {"‑", "-"},
    {"∗", "*"},      {"∣", "|"},      {"│", "|"},      {"｜", "|"},     {"¦", "|"},
    {"…", "..."},    {"\uF065", "ε"}, {"\uF06C", "λ"}, {"\uF07C", "|"}, {"\uF02B", "+"},
    {"\uF02D", "-"}, {"\uF02A", "*"}, {"\uF0B7", "•"}, {"\uF0A7", "•"}, {"\\{", "{"},
    {"\\}", "}"},
};

int prime_count(gunichar character)
{
    if (quote_family(character) == '\'' || character == '`' || character == U'′' ||
        character == U'´')
        return 1;
    return character == U'″' ? 2 : 0;
}

static bool take_command(Cursor *cursor, const char *const *commands)
{
    Cursor ahead = *cursor;
    if (!cursor_take_any(&ahead, commands) || g_ascii_islower(*ahead.at))
        return false;
    *cursor = ahead;
    return true;
}

bool is_at_latex_sign(Cursor cursor)
{
    return take_command(&cursor, LATEX_ARROWS) || take_command(&cursor, LATEX_BARS);
}

/* Brackets, separators and bars never join a run. */
static bool take_run(Cursor *cursor)
{
    size_t length = strspn(cursor->at, "!#$%&*+-./:<=>?@\\^~");
    Cursor ahead = {cursor->draft, cursor->at + length};
    if (length == 0 || length > LONGEST_SIGN || !cursor_is_at_gap(&ahead))
        return false;
    *cursor = ahead;
    return true;
}

void cursor_take_sign(Cursor *cursor, bool is_spaced, GString *text)
{
    const char *start = cursor->at;
    bool is_plain_arrow = cursor_is_at(cursor, "→");
    if (take_command(cursor, LATEX_BARS)) {
        g_string_append_c(text, '|');
        return;
    }
    if (cursor_take_any(cursor, ARROWS) || take_command(cursor, LATEX_ARROWS)) {
        g_string_append(text, is_plain_arrow ? "→" : "->");
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++) {
        if (cursor_take(cursor, SPELLINGS[i].typographic)) {
            g_string_append(text, SPELLINGS[i].plain);
            return;
        }
    }
    if ((is_spaced && take_run(cursor)) || cursor_take_any(cursor, OPERATORS)) {
        g_string_append_len(text, start, cursor->at - start);
    } else if (is_printable(cursor_peek(cursor))) {
        g_string_append_unichar(text, cursor_next(cursor));
    } else {
        cursor_fail_unexpected(cursor);
        g_string_append_c(text, '?');
    }
}
