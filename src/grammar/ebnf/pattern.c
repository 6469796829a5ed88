#include "grammar/ebnf/pattern.h"

#include "base/limits.h"

enum { FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF };

typedef struct {
    Ebnf *ebnf;
    GString *text;
    GHashTable *open; /* the definitions being written out */
} Writer;

static bool write_expression(Writer *writer, const Expression *expression, int depth);

static void write_character(GString *text, gunichar character, const char *special)
{
    static const char CONTROLS[] = "\n\r\t";
    bool is_ascii = character > 0 && character < 0x7F;
    const char *control = is_ascii ? strchr(CONTROLS, (int)character) : NULL;
    if (control)
        g_string_append_printf(text, "\\%c", "nrt"[control - CONTROLS]);
    else if (!is_ascii || character < ' ')
        g_string_append_printf(text, "\\x{%X}", character);
    else
        g_string_append_printf(text, "%s%c", strchr(special, (int)character) ? "\\" : "",
                               (char)character);
}

/* Grammars written for UTF-16 name surrogates, which UTF-8 text never holds. */
static void write_class(GString *text, const Expression *class)
{
    g_autoptr(GString) members = g_string_new(class->properties ? class->properties->str : "");
    for (guint i = 0; i < class->ranges->len; i++) {
        CharacterRange range = g_array_index(class->ranges, CharacterRange, i);
        if (range.first >= FIRST_SURROGATE && range.first <= LAST_SURROGATE)
            range.first = LAST_SURROGATE + 1;
        if (range.last >= FIRST_SURROGATE && range.last <= LAST_SURROGATE)
            range.last = FIRST_SURROGATE - 1;
        if (range.first <= range.last)
            write_character(members, range.first, "\\[]^-:.=");
        if (range.first < range.last) {
            g_string_append_c(members, '-');
            write_character(members, range.last, "\\[]^-:.=");
        }
    }
    if (members->len)
        g_string_append_printf(text, "[%s%s]", class->is_negated ? "^" : "", members->str);
    else
        g_string_append(text, class->is_negated ? "[\\s\\S]" : "[^\\s\\S]");
}

static bool write_between(Writer *writer, const char *before, const Expression *expression,
                          const char *after, int depth)
{
    g_string_append(writer->text, before);
    bool written = write_expression(writer, expression, depth + 1);
    g_string_append(writer->text, after);
    return written;
}

static bool write_symbol(Writer *writer, DraftSymbol *symbol, int depth)
{
    if (symbol == writer->ebnf->draft->end_marker) {
        g_string_append(writer->text, "\\z");
        return true;
    }
    if (symbol->spelling != SPELLED_NAME) {
        for (const char *at = symbol->text; *at; at = g_utf8_next_char(at))
            write_character(writer->text, g_utf8_get_char(at), "\\^$.[]|()?*+{}");
        return true;
    }
    Definition *definition = ebnf_definition(writer->ebnf, symbol);
    if (!definition || !g_hash_table_add(writer->open, definition))
        return false;
    bool written = write_expression(writer, definition->body, depth + 1);
    g_hash_table_remove(writer->open, definition);
    return written;
}

static bool write_sequence(Writer *writer, const Expression *sequence, int depth)
{
    bool written = true;
    for (guint i = 0; written && i < expression_count(sequence); i++)
        written = write_expression(writer, expression_item(sequence, i), depth + 1);
    return written;
}

static bool write_choice(Writer *writer, const Expression *choice, int depth)
{
    guint count = expression_count(choice);
    bool written = true;
    g_string_append(writer->text, count > 1 ? "(?:" : "");
    for (guint i = 0; written && i < count; i++)
        written = write_between(writer, i ? "|" : "", expression_item(choice, i), "", depth);
    g_string_append(writer->text, count > 1 ? ")" : "");
    return written;
}

static bool write_repetition(Writer *writer, const Expression *repetition, char sign, int depth)
{
    const Expression *body = expression_unwrap(expression_item(repetition, 0));
    bool is_atom = body->kind == EXPRESSION_CLASS || body->kind == EXPRESSION_CHOICE;
    bool written = write_between(writer, is_atom ? "" : "(?:", body, is_atom ? "" : ")", depth);
    g_string_append_printf(writer->text, "%c%s", sign, repetition->is_lazy ? "?" : "");
    return written;
}

static bool write_expression(Writer *writer, const Expression *expression, int depth)
{
    Ebnf *ebnf = writer->ebnf;
    /* Each visit counts too, since rules that match nothing write nothing. */
    if (++ebnf->pattern_bytes + writer->text->len > LIMIT_GRAMMAR_PATTERN_BYTES)
        draft_fail(ebnf->draft, expression->span,
                   "the lexical rules, written out, are past the limit of %d MiB",
                   LIMIT_GRAMMAR_PATTERN_BYTES >> 20);
    if (!draft_check_depth(ebnf->draft, depth, expression->span))
        return false;
    switch (expression->kind) {
    case EXPRESSION_SYMBOL:
        return write_symbol(writer, expression->symbol, depth);
    case EXPRESSION_CLASS:
        write_class(writer->text, expression);
        return true;
    case EXPRESSION_SEQUENCE:
        return write_sequence(writer, expression, depth);
    case EXPRESSION_CHOICE:
        return write_choice(writer, expression, depth);
    case EXPRESSION_OPTION:
        return write_repetition(writer, expression, '?', depth);
    case EXPRESSION_STAR:
        return write_repetition(writer, expression, '*', depth);
    case EXPRESSION_PLUS:
        return write_repetition(writer, expression, '+', depth);
    default:
        return write_between(writer, "(?!", expression_item(expression, 1), ")", depth) &&
               write_expression(writer, expression_item(expression, 0), depth + 1);
    }
}

char *ebnf_pattern(Ebnf *ebnf, const Expression *expression)
{
    g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
    Writer writer = {ebnf, g_string_new(NULL), open};
    bool written = write_expression(&writer, expression, 0);
    ebnf->pattern_bytes += writer.text->len;
    return g_string_free(writer.text, !written);
}
