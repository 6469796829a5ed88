#include "grammar/read.h"

#include "base/suggest.h"
#include "grammar/cursor.h"
#include "grammar/readers.h"

/* How much of a file decides its notation. */
enum { TELLING_BYTES = 4 * 1024 * 1024 };

typedef void Reader(Draft *draft);

static const char *const NAMES[] = {"yacc",    "lemon", "cup", "antlr", "jflap", "bnf",
                                    "compact", "ebnf",  "w3c", "plain", "exact", NULL};
static Reader *const READERS[] = {read_yacc,  read_lemon, read_cup,     read_antlr,
                                  read_jflap, read_bnf,   read_compact, read_ebnf,
                                  read_w3c,   read_plain, read_exact};
G_STATIC_ASSERT(G_N_ELEMENTS(NAMES) == G_N_ELEMENTS(READERS) + 1);

/* Spaces, tabs and no-break spaces. */
#define BLANKS "[ \\t\\xC2\\xA0]*+"
#define GAP "[\\s\\xC2\\xA0]++"

/* The first row that fits decides. A row fits if the file has one of its extensions, when it lists
 * any, and its pattern matches, when it has one. Patterns see the file from its first lexeme. */
static const struct {
    Reader *reader;
    const char *extensions;
    const char *pattern;
} SIGNS[] = {
    {read_exact, NULL, "^" BLANKS "%notation" GAP "exact\\b"},
    {read_jflap, NULL, "\\A<(\\?xml|!--|structure>\\s*+<type)"},
    {read_antlr, NULL, "\\A((lexer|parser)" GAP ")?grammar" GAP "\\w++" BLANKS ";"},
    {read_antlr, ".g4", NULL},
    {read_cup, ".cup", NULL},
    {read_yacc, NULL, "^" BLANKS "%%" BLANKS "($|/[*/]|[\\w.-]++\\s*+:(?!:=))"},
    {read_cup, NULL, "^" BLANKS "non" BLANKS "terminal" GAP "[\\w.]++[^=\\n]*+$"},
    {read_lemon, ".y .yy .lemon .lem",
     "^" BLANKS "[a-z]\\w*+" BLANKS "(\\(\\w++\\)" BLANKS ")?::="},
    {read_lemon, NULL,
     "^" BLANKS
     "(%(include|name|token_type|start_symbol|syntax_error)\\b|[a-z]\\w*+\\(\\w++\\)" BLANKS
     "::=|%(left|right|nonassoc)[A-Z_ \\t]++\\.$)"},
    {read_yacc, NULL, "\\A%(?=[a-z{%])(?s:.*?)(%%|%\\{|%union\\b)|\\A%%"},
    {read_yacc, NULL,
     "\\A(?!(?s:.*?)^[^\\s{}=]++" BLANKS
     "(\\xE2\\x86\\x92|->\\s|::=)|[^\\n{]*?(->|\\xE2\\x86\\x92))(?s:.*?)\\{" BLANKS "\\$\\$" BLANKS
     "="},
    {read_yacc, ".y .yy .ypp .y++ .yxx .yacc",
     "\\A(%[{%]|%[a-z](?![^\\n]*+(?s:.*?)(->|\\xE2\\x86\\x92))|[\\w.-]++\\s*+:)"},
};

const char *const *grammar_notation_names(void)
{
    return NAMES;
}

static bool has_extension(const Source *source, const char *extensions)
{
    const char *dot = strrchr(source->name, '.');
    g_auto(GStrv) listed = g_strsplit(extensions, " ", -1);
    g_autofree char *extension = g_ascii_strdown(dot ? dot : "", -1);
    return g_strv_contains((const char *const *)listed, extension);
}

static Reader *detect_reader(Source *source)
{
    /* A comment that is never closed is for the chosen reader to judge. */
    g_autoptr(Draft) scratch = draft_new(source, (ReadOptions){0}, NULL);
    Cursor cursor = cursor_start(scratch);
    cursor_skip_space(&cursor, COMMENTS_C);
    g_autofree char *start = g_strndup(cursor.at, strnlen(cursor.at, TELLING_BYTES));
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNS); i++) {
        if ((!SIGNS[i].extensions || has_extension(source, SIGNS[i].extensions)) &&
            (!SIGNS[i].pattern ||
             g_regex_match_simple(SIGNS[i].pattern, start, G_REGEX_RAW | G_REGEX_MULTILINE, 0)))
            return SIGNS[i].reader;
    }
    return draft_ok(scratch) ? read_textbook : read_yacc;
}

static Reader *find_reader(Source *source, const char *name, GError **error)
{
    if (!name)
        return detect_reader(source);
    for (size_t i = 0; NAMES[i]; i++) {
        if (g_ascii_strcasecmp(name, NAMES[i]) == 0)
            return READERS[i];
    }
    g_autofree char *hint = suggestion_text(name, NAMES);
    fail(error, "unknown notation '%s'%s", name, hint);
    return NULL;
}

void grammar_list_imports(Source *source, const char *notation, GHashTable *paths)
{
    if (find_reader(source, notation, NULL) == read_antlr)
        list_antlr_imports(source, paths);
}

Grammar *grammar_read(Source *source, ReadOptions options, Notes *notes, GError **error)
{
    Reader *reader = find_reader(source, options.notation, error);
    if (!reader)
        return NULL;
    g_autoptr(Draft) draft = draft_new(source, options, notes);
    reader(draft);
    Numbering own = reader == read_yacc ? NUMBERING_BISON : NUMBERING_DRAGON;
    return draft_finish(draft, options.numbering ? options.numbering : own, error);
}
