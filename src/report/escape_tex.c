#include "report/escape.h"

#include "report/append.h"

#include <stdbool.h>

typedef struct {
    gunichar character;
    const char *tex;
} Spelling;

/* Brackets and stars are in braces because a row's \\ would take them for its argument. */
static const Spelling IN_TEXT[] = {
    {U'\\', "\\textbackslash{}"},
    {U'{', "\\{"},
    {U'}', "\\}"},
    {U'&', "\\&"},
    {U'#', "\\#"},
    {U'%', "\\%"},
    {U'_', "\\_"},
    {U'^', "\\textasciicircum{}"},
    {U'~', "\\textasciitilde{}"},
    {U'<', "\\textless{}"},
    {U'>', "\\textgreater{}"},
    {U'|', "\\textbar{}"},
    {U'"', "\\texttt{\\char34}"},
    {U'\'', "\\textquotesingle{}"},
    {U'`', "\\textasciigrave{}"},
    {U'[', "{[}"},
    {U']', "{]}"},
    {U'*', "{*}"},
    {U'…', "\\dots{}"},
    {U'ß', "\\ss{}"},
    {U'æ', "\\ae{}"},
    {U'Æ', "\\AE{}"},
    {U'œ', "\\oe{}"},
    {U'Œ', "\\OE{}"},
    {U'ø', "\\o{}"},
    {U'Ø', "\\O{}"},
    {U'ł', "\\l{}"},
    {U'Ł', "\\L{}"},
    {U'§', "\\S{}"},
    {U'£', "\\pounds{}"},
    {U'‘', "{`}"},
    {U'’', "{'}"},
    {U'“', "{``}"},
    {U'”', "{''}"},
    {U'–', "{--}"},
    {U'—', "{---}"},
};

/* The dollar is here because that of text mode is a bitmap on many installations. */
static const Spelling IN_MATH[] = {
    {U'$', "\\$"},
    {U'α', "\\alpha"},
    {U'β', "\\beta"},
    {U'γ', "\\gamma"},
    {U'δ', "\\delta"},
    {U'ε', "\\varepsilon"},
    {U'ϵ', "\\epsilon"},
    {U'ζ', "\\zeta"},
    {U'η', "\\eta"},
    {U'θ', "\\theta"},
    {U'ι', "\\iota"},
    {U'κ', "\\kappa"},
    {U'λ', "\\lambda"},
    {U'μ', "\\mu"},
    {U'ν', "\\nu"},
    {U'ξ', "\\xi"},
    {U'π', "\\pi"},
    {U'ρ', "\\rho"},
    {U'ς', "\\varsigma"},
    {U'σ', "\\sigma"},
    {U'τ', "\\tau"},
    {U'υ', "\\upsilon"},
    {U'φ', "\\varphi"},
    {U'ϕ', "\\phi"},
    {U'χ', "\\chi"},
    {U'ψ', "\\psi"},
    {U'ω', "\\omega"},
    {U'Γ', "\\Gamma"},
    {U'Δ', "\\Delta"},
    {U'Θ', "\\Theta"},
    {U'Λ', "\\Lambda"},
    {U'Ξ', "\\Xi"},
    {U'Π', "\\Pi"},
    {U'Σ', "\\Sigma"},
    {U'Υ', "\\Upsilon"},
    {U'Φ', "\\Phi"},
    {U'Ψ', "\\Psi"},
    {U'Ω', "\\Omega"},
    {U'→', "\\rightarrow"},
    {U'←', "\\leftarrow"},
    {U'↔', "\\leftrightarrow"},
    {U'⇒', "\\Rightarrow"},
    {U'⇐', "\\Leftarrow"},
    {U'⇔', "\\Leftrightarrow"},
    {U'↦', "\\mapsto"},
    {U'↑', "\\uparrow"},
    {U'↓', "\\downarrow"},
    {U'•', "\\bullet"},
    {U'·', "\\cdot"},
    {U'×', "\\times"},
    {U'÷', "\\div"},
    {U'±', "\\pm"},
    {U'≤', "\\leq"},
    {U'≥', "\\geq"},
    {U'≠', "\\neq"},
    {U'≡', "\\equiv"},
    {U'≈', "\\approx"},
    {U'¬', "\\neg"},
    {U'∧', "\\wedge"},
    {U'∨', "\\vee"},
    {U'∀', "\\forall"},
    {U'∃', "\\exists"},
    {U'∈', "\\in"},
    {U'∪', "\\cup"},
    {U'∩', "\\cap"},
    {U'⊂', "\\subset"},
    {U'⊆', "\\subseteq"},
    {U'∅', "\\emptyset"},
    {U'∘', "\\circ"},
    {U'⊕', "\\oplus"},
    {U'⊗', "\\otimes"},
    {U'⊢', "\\vdash"},
    {U'⊣', "\\dashv"},
    {U'⊤', "\\top"},
    {U'⊥', "\\bot"},
    {U'∞', "\\infty"},
    {U'⟨', "\\langle"},
    {U'⟩', "\\rangle"},
    {U'−', "-"},
    {U'′', "'"},
    {U'₀', "_0"},
    {U'₁', "_1"},
    {U'₂', "_2"},
    {U'₃', "_3"},
    {U'₄', "_4"},
    {U'₅', "_5"},
    {U'₆', "_6"},
    {U'₇', "_7"},
    {U'₈', "_8"},
    {U'₉', "_9"},
};

/* By combining mark. */
static const Spelling ACCENTS[] = {
    {0x300, "`"}, {0x301, "'"},  {0x302, "^"}, {0x303, "~"}, {0x304, "="}, {0x306, "u"},
    {0x307, "."}, {0x308, "\""}, {0x30A, "r"}, {0x30B, "H"}, {0x30C, "v"}, {0x327, "c"},
};

static const char *find_spelling(const Spelling *spellings, size_t count, gunichar character)
{
    for (size_t i = 0; i < count; i++) {
        if (spellings[i].character == character)
            return spellings[i].tex;
    }
    return NULL;
}

static bool append_accented_letter(GString *out, gunichar character)
{
    gunichar letter = 0;
    gunichar mark = 0;
    if (!g_unichar_decompose(character, &letter, &mark) || letter > 'z' ||
        !g_ascii_isalpha((char)letter))
        return false;
    const char *accent = find_spelling(ACCENTS, G_N_ELEMENTS(ACCENTS), mark);
    if (accent)
        g_string_append_printf(out, "\\%s{%s%c}", accent, letter == 'i' ? "\\" : "", (char)letter);
    return accent != NULL;
}

/* XeTeX and LuaTeX take any character. pdfTeX would stop at it, so it gets the code point. */
static void append_for_unicode_engines(GString *out, gunichar character)
{
    g_string_append(out, "{\\ifdefined\\Umathchar ");
    g_string_append_unichar(out, character);
    g_string_append_printf(out, "\\else U+%04X\\fi}", character);
}

static void append_character(GString *out, gunichar character)
{
    const char *text = find_spelling(IN_TEXT, G_N_ELEMENTS(IN_TEXT), character);
    if (text) {
        append_text(out, text);
        return;
    }
    if (character <= '~' && character != '$') {
        g_string_append_unichar(out, character);
        return;
    }
    const char *math = find_spelling(IN_MATH, G_N_ELEMENTS(IN_MATH), character);
    if (math) {
        append_text(out, "\\(");
        append_text(out, math);
        append_text(out, "\\)");
    } else if (!append_accented_letter(out, character)) {
        append_for_unicode_engines(out, character);
    }
}

/* In Computer Modern, or a little more. */
static int width_of(gunichar character)
{
    if (character > '~')
        return g_unichar_isalpha(character) ? 65 * character_cells(character) : 110;
    static const uint8_t UNUSUAL[0x80] = {
        [' '] = TEX_SPACE, ['\''] = 30, [','] = 34, ['.'] = 40, [';'] = 34,  [':'] = 40,
        ['('] = 39,        [')'] = 39,  ['*'] = 50, ['$'] = 50, ['/'] = 50,  ['f'] = 38,
        ['i'] = 28,        ['j'] = 31,  ['l'] = 28, ['r'] = 40, ['s'] = 40,  ['t'] = 39,
        ['m'] = 84,        ['w'] = 73,  ['I'] = 37, ['M'] = 92, ['W'] = 103,
    };
    if (UNUSUAL[character])
        return UNUSUAL[character];
    return g_ascii_isdigit(character) ? TEX_DIGIT : g_ascii_islower(character) ? 54 : 78;
}

int escape_tex(GString *out, const char *text)
{
    int64_t width = 0;
    const char *word = text;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = (unsigned char)*at < 0x80 ? (gunichar)*at : g_utf8_get_char(at);
        if (g_ascii_isalnum(*at) || *at == ' ')
            g_string_append_c(out, *at);
        else if (*at == '\'' && g_unichar_isalpha(g_utf8_get_char(word)))
            append_text(out, "\\('\\)"); /* the prime of E' */
        else
            append_character(out, character);
        if ((*at == '-' || *at == ',') && at[1] == *at)
            append_text(out, "{}"); /* or the two would join into a dash or a quote */
        if (*at == ' ')
            word = at + 1;
        width += width_of(character);
    }
    return (int)MIN(width, G_MAXINT / 128);
}
