/* printf and its kin. What cannot be known is a gap in the output. */
#include "translate/run/machine.h"

#include "base/limits.h"

#include <math.h>

enum { WIDEST_FIELD = 400, LONGEST_TERM = 2000, FORMAT_WORK = 10 };

/* Whether what is printed is still kept. If not, it need not be worked out. */
static bool has_room_to_print(const Machine *machine)
{
    Translation *translation = machine->translation;
    if (!translation)
        return false;
    translation->output_has_gaps |= translation->output->len >= LIMIT_OUTPUT_BYTES;
    return translation->output->len < LIMIT_OUTPUT_BYTES;
}

static void print_text(const Machine *machine, const char *text)
{
    if (has_room_to_print(machine))
        g_string_append(machine->translation->output, text);
}

void print_gap(Machine *machine)
{
    print_text(machine, "?");
    if (machine->translation)
        machine->translation->output_has_gaps = true;
}

/* Java writes 3.0, and from ten million on 1.0E7. */
static void append_java_real(GString *text, Value value)
{
    double size = fabs(value.real);
    bool is_plain = size == 0 || (size >= 1e-3 && size < 1e7);
    char digits[G_ASCII_DTOSTR_BUF_SIZE + 16];
    for (int places = 1; places < 21; places++) {
        g_autofree char *format = g_strdup_printf("%%.%d%c", places, is_plain ? 'f' : 'e');
        double back =
            g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, format, value.real), NULL);
        if ((value.sort == SORT_FLOAT ? (float)back : back) == value.real)
            break;
    }
    const char *exponent = strchr(digits, 'e');
    g_string_append_len(text, digits, exponent ? exponent - digits : -1);
    if (exponent)
        g_string_append_printf(text, "E%d", (int)g_ascii_strtoll(exponent + 1, NULL, 10));
}

bool append_as_text(const Machine *machine, GString *text, Value value)
{
    const Program *program = machine->program;
    bool is_textbook = program->style == ACTIONS_TEXTBOOK;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (value.sort == SORT_STRING && store_is_full(machine->store))
        return false;
    if (value.sort == SORT_STRING)
        g_string_append(text, value.text);
    else if (value.sort == SORT_CHAR && value.integer > 0)
        g_string_append_c(text, (char)value.integer);
    else if (sort_is_real(value.sort) && program->is_java)
        append_java_real(text, value);
    else if (sort_is_real(value.sort) && !is_textbook)
        g_string_append(text, g_ascii_formatd(digits, sizeof digits, "%g", value.real));
    else if (value.sort == SORT_BOOL && !program->is_java && !is_textbook)
        g_string_append_c(text, value.integer ? '1' : '0');
    else if (sort_is_number(value.sort) || (value_is_known(value) && is_textbook) ||
             (value.sort == SORT_NULL && program->is_java))
        value_append(text, value, LONGEST_TERM);
    else
        return false;
    return true;
}

/* One % of a format. */
typedef struct {
    char flags[6];
    int width, precision; /* the latter is -1 if it is not given */
    bool is_long;
    char letter;
} Conversion;

typedef struct {
    const Machine *machine;
    const Value *next, *end;
    GString *text;
    bool has_gaps;
} Formatter;

static int read_count(Formatter *formatter, const char **at)
{
    if (**at != '*') {
        char *end = NULL;
        guint64 count = g_ascii_isdigit(**at) ? g_ascii_strtoull(*at, &end, 10) : 0;
        *at = end ? end : *at;
        return (int)MIN(count, WIDEST_FIELD + 1);
    }
    ++*at;
    Value count = formatter->next < formatter->end ? *formatter->next++ : (Value){0};
    return sort_is_integer(count.sort) && count.integer >= 0
               ? (int)MIN(count.integer, WIDEST_FIELD + 1)
               : WIDEST_FIELD + 1;
}

static Conversion read_conversion(Formatter *formatter, const char **at)
{
    Conversion conversion = {.precision = -1};
    size_t flags = strspn(*at, "-+ #0");
    memcpy(conversion.flags, *at, MIN(flags, sizeof conversion.flags - 1));
    *at += flags;
    conversion.width = read_count(formatter, at);
    if (**at == '.') {
        ++*at;
        conversion.precision = read_count(formatter, at);
    }
    conversion.is_long = strspn(*at, "lzjt") > 0;
    *at += strspn(*at, "lzjt");
    conversion.letter = **at;
    *at += **at != '\0';
    return conversion;
}

/* The format is one that this file has put together from checked parts. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static void append_integer(GString *text, Conversion conversion, int64_t integer)
{
    g_autofree char *format =
        g_strdup_printf("%%%s*.*" G_GINT64_MODIFIER "%c", conversion.flags, conversion.letter);
    g_string_append_printf(text, format, conversion.width, conversion.precision, integer);
}
#pragma GCC diagnostic pop

static void append_floating(GString *text, Conversion conversion, double real)
{
    char digits[3 * WIDEST_FIELD];
    g_autofree char *width =
        conversion.width ? g_strdup_printf("%d", conversion.width) : g_strdup("");
    g_autofree char *format =
        g_strdup_printf("%%%s%s.%d%c", conversion.flags, width,
                        conversion.precision < 0 ? 6 : conversion.precision, conversion.letter);
    g_string_append(text, g_ascii_formatd(digits, sizeof digits, format, real));
}

static bool append_string(Formatter *formatter, Conversion conversion, Value value)
{
    g_autoptr(GString) string = g_string_new(NULL);
    if (!append_as_text(formatter->machine, string, value))
        return false;
    int width = strchr(conversion.flags, '-') ? -conversion.width : conversion.width;
    if (conversion.precision >= 0)
        g_string_truncate(string, (gsize)conversion.precision);
    int padding = MAX(ABS(width) - (int)MIN(string->len, WIDEST_FIELD), 0);
    g_string_append_printf(formatter->text, "%*s%s%*s", width > 0 ? padding : 0, "", string->str,
                           width < 0 ? padding : 0, "");
    return true;
}

/* In C, an argument of another type than the format's prints nonsense. */
static bool append_conversion(Formatter *formatter, Conversion conversion)
{
    const Program *program = formatter->machine->program;
    Value value = formatter->next < formatter->end ? *formatter->next++ : (Value){0};
    bool is_loose = program->style == ACTIONS_TEXTBOOK || program->is_java;
    char letter = conversion.letter;
    if (!letter || conversion.width > WIDEST_FIELD || conversion.precision > WIDEST_FIELD)
        return false;
    if (strchr("feEgG", letter) &&
        (sort_is_real(value.sort) || (is_loose && sort_is_number(value.sort)))) {
        append_floating(formatter->text, conversion, number_as_real(value));
        return true;
    }
    if (letter == 's')
        return (is_loose || value.sort == SORT_STRING) &&
               append_string(formatter, conversion, value);
    if (!sort_is_integer(value.sort))
        return false;
    if (letter == 'c')
        return value.integer > 0 && value.integer < 128 &&
               append_string(formatter, conversion, value_integer(SORT_CHAR, value.integer));
    if (!strchr("diuxXo", letter) ||
        (conversion.is_long && value.sort < SORT_LONG && value.integer < 0))
        return false;
    bool is_wide = conversion.is_long || (is_loose && value.sort >= SORT_LONG);
    Sort sort = (is_wide ? SORT_LONG : SORT_INT) + !strchr("di", letter);
    append_integer(formatter->text, conversion, cast(value, sort, &(FaultKind){0}).integer);
    return true;
}

/* The format is the first of the arguments. Returns whether all of the text is known. */
static bool format_text(Machine *machine, const Value *arguments, int count, GString *text)
{
    Formatter formatter = {machine, arguments + 1, arguments + count, text,
                           arguments[0].sort != SORT_STRING};
    if (formatter.has_gaps)
        g_string_append_c(text, '?');
    for (const char *at = formatter.has_gaps ? "" : arguments[0].text; *at;) {
        char character = *at++;
        if (character != '%') {
            g_string_append_c(text, character);
        } else if (*at == '%' || (*at == 'n' && machine->program->is_java)) {
            g_string_append_c(text, *at++ == '%' ? '%' : '\n');
        } else if (!append_conversion(&formatter, read_conversion(&formatter, &at))) {
            g_string_append_c(text, '?');
            formatter.has_gaps = true;
        }
    }
    machine_charge(machine, FORMAT_WORK + text->len);
    return !formatter.has_gaps;
}

static Value print_formatted(Machine *machine, const Value *arguments, int count)
{
    if (!has_room_to_print(machine))
        return (Value){0};
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_known = format_text(machine, arguments, count, text);
    print_text(machine, text->str);
    machine->translation->output_has_gaps |= !is_known;
    return (Value){0};
}

Value run_printf(Machine *machine, const Code *call, const Value *arguments)
{
    return print_formatted(machine, arguments, call->count);
}

/* Only standard output counts. */
Value run_fprintf(Machine *machine, const Code *call, const Value *arguments)
{
    bool is_standard = arguments[0].sort == SORT_NAME && g_str_equal(arguments[0].text, "stdout");
    return is_standard ? print_formatted(machine, arguments + 1, call->count - 1) : (Value){0};
}

static Value formatted(Machine *machine, const Value *arguments, int count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    return format_text(machine, arguments, count, text)
               ? store_string(machine->store, text->str, text->len)
               : (Value){0};
}

Value run_format(Machine *machine, const Code *call, const Value *arguments)
{
    return formatted(machine, arguments, call->count);
}

Value run_sprintf(Machine *machine, const Code *call, const Value *arguments)
{
    bool has_size = g_str_equal(call->name, "snprintf");
    int skipped = 1 + has_size;
    Value text = formatted(machine, arguments + skipped, call->count - skipped);
    /* A size that is not known, as from sizeof, is taken to be that of the buffer. */
    const Variable *buffer =
        call->parts[0]->form == FORM_VARIABLE ? call->parts[0]->variable : NULL;
    int64_t size = has_size && sort_is_integer(arguments[1].sort) ? arguments[1].integer
                   : buffer                                       ? buffer->length
                                                                  : 0;
    if (text.sort == SORT_STRING && has_size && (int64_t)strlen(text.text) >= size)
        text = size > 0 ? store_string(machine->store, text.text, (gsize)size - 1) : (Value){0};
    write_argument(machine, call, arguments, text);
    return (Value){0};
}

static void print_all(Machine *machine, const Code *call, const Value *arguments,
                      const char *between)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < call->count && has_room_to_print(machine); i++) {
        print_text(machine, i > 0 ? between : "");
        if (append_as_text(machine, g_string_truncate(text, 0), arguments[i]))
            print_text(machine, text->str);
        else
            print_gap(machine);
        machine_charge(machine, FORMAT_WORK + text->len);
    }
}

Value run_print(Machine *machine, const Code *call, const Value *arguments)
{
    print_all(machine, call, arguments, "");
    return (Value){0};
}

Value run_print_line(Machine *machine, const Code *call, const Value *arguments)
{
    print_all(machine, call, arguments, " ");
    print_text(machine, "\n");
    return (Value){0};
}

Value run_putchar(Machine *machine, G_GNUC_UNUSED const Code *call, const Value *arguments)
{
    return print_formatted(machine, (Value[]){value_string("%c"), arguments[0]}, 2);
}
