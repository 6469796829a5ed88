#include "translate/value.h"

#include <math.h>

Value value_field(Value record, const char *label)
{
    for (int i = 0; record.sort == SORT_RECORD && i < record.term->count; i++) {
        if (record.term->arguments[i].label == label)
            return record.term->arguments[i].value;
    }
    return (Value){0};
}

Value value_unwrap(Value value)
{
    bool is_single = value.sort == SORT_RECORD && value.term->count == 1;
    return is_single ? value.term->arguments[0].value : value;
}

/* The fewest digits that give the number back. */
static void append_real(GString *text, Value real)
{
    static const char *const FLOAT_FORMATS[] = {"%.6g", "%.7g", "%.8g", "%.9g", NULL};
    static const char *const DOUBLE_FORMATS[] = {"%.15g", "%.16g", "%.17g", NULL};
    bool is_float = real.sort == SORT_FLOAT;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (const char *const *format = is_float ? FLOAT_FORMATS : DOUBLE_FORMATS; *format; format++) {
        double back =
            g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, *format, real.real), NULL);
        if ((is_float ? (float)back : back) == real.real)
            break;
    }
    g_string_append(text, digits);
}

/* `quote` is 0 for none. */
static void append_escaped(GString *text, const char *string, char quote, gsize end)
{
    static const char SPECIAL[] = "\n\t\r\\";
    if (quote)
        g_string_append_c(text, quote);
    while (*string && text->len < end) {
        gunichar character = g_utf8_get_char_validated(string, -1);
        bool is_valid = g_unichar_validate(character);
        const char *special = strchr(SPECIAL, *string);
        if (special || *string == quote)
            g_string_append_printf(text, "\\%c", special ? "ntr\\"[special - SPECIAL] : quote);
        else if (!is_valid || g_ascii_iscntrl(*string))
            g_string_append_printf(text, "\\%03o", (unsigned char)*string);
        else
            g_string_append_unichar(text, character);
        string = is_valid ? g_utf8_next_char(string) : string + 1;
    }
    if (*string)
        g_string_append(text, "…");
    if (quote)
        g_string_append_c(text, quote);
}

static void append_plain(GString *text, Value value, gsize end)
{
    if (value.sort == SORT_BOOL)
        g_string_append(text, value.integer ? "true" : "false");
    else if (value.sort == SORT_CHAR && value.integer > 0)
        append_escaped(text, (char[]){(char)value.integer, 0}, '\'', G_MAXSIZE);
    else if (value.sort == SORT_UNSIGNED_LONG)
        g_string_append_printf(text, "%" G_GUINT64_FORMAT, (guint64)value.integer);
    else if (sort_is_integer(value.sort))
        g_string_append_printf(text, "%" G_GINT64_FORMAT, value.integer);
    else if (sort_is_real(value.sort))
        append_real(text, value);
    else if (value.sort == SORT_STRING || value.sort == SORT_NAME || value.sort == SORT_TOKEN)
        append_escaped(text, value.text, value.sort == SORT_STRING ? '"' : 0, end);
    else
        g_string_append(text, value.sort == SORT_NULL ? "null" : "?");
}

typedef struct {
    const Term *term;
    int next;
} Opened;

/* Closes the terms that are complete. Returns false if no argument is left to write. */
static bool next_argument(GString *text, GArray *opened, gsize end, Value *value)
{
    while (opened->len > 0) {
        Opened *top = &g_array_index(opened, Opened, opened->len - 1);
        if (top->next < top->term->count) {
            const Argument *argument = &top->term->arguments[top->next];
            g_string_append(text, top->next++ > 0 ? ", " : "");
            if (text->len + opened->len < end) {
                if (argument->label)
                    g_string_append_printf(text, "%s = ", argument->label);
                *value = argument->value;
                return true;
            }
            g_string_append(text, "…");
            end = 0;
        }
        g_string_append_c(text, top->term->name ? ')' : '}');
        g_array_set_size(opened, opened->len - 1);
    }
    return false;
}

void value_append(GString *text, Value value, gsize most_bytes)
{
    gsize end = text->len + most_bytes;
    if (value.sort < SORT_TERM) {
        append_plain(text, value, end);
        return;
    }
    g_autoptr(GArray) opened = g_array_new(FALSE, FALSE, sizeof(Opened));
    do {
        if (value.sort < SORT_TERM) {
            append_plain(text, value, end);
            continue;
        }
        g_string_append(text, value.term->name ? value.term->name : "");
        g_string_append_c(text, value.term->name ? '(' : '{');
        g_array_append_val(opened, ((Opened){value.term, 0}));
    } while (next_argument(text, opened, end, &value));
}

char *value_text(Value value, gsize most_bytes)
{
    GString *text = g_string_new(NULL);
    value_append(text, value, most_bytes);
    return g_string_free(text, FALSE);
}
