/* A grid as LaTeX that fits the pages of `article`, at any of its type sizes and with no package.
 * What is too wide is set smaller, then has its widest cells wrapped, and at last is cut into bands
 * of columns. A band is cut into a tabular for each page. Widths are in hundredths of an em. */
#include "report/grid_parts.h"

typedef struct {
    const char *commands;
    int line;       /* the width of the text */
    int padding;    /* on both sides of a column */
    int page_lines; /* under the headings */
} Setting;

static const Setting PLAIN = {"", 3100, 125, 34};
static const Setting SMALL = {"\\footnotesize\\setlength{\\tabcolsep}{0.6em}", 3850, 125, 41};
static const Setting TIGHT = {"\\footnotesize\\setlength{\\tabcolsep}{0.35em}", 3850, 75, 41};

/* A column is made no narrower than its title, up to a point, nor than these. */
enum { NARROWEST_WRAPPED = 700, NARROWEST_BLANK = 400, WIDEST_TITLE = 1200 };

enum { WRITING_MARGIN = 100, WIDE_LETTER = 75 };

/* The first column, and those from `first` up to `end`. */
typedef struct {
    GridWriter *writer;
    const Setting *setting;
    int *least; /* the width that each column needs */
    int first, end;
    int cap; /* no column is wider, unless it needs to be */
} Band;

#define FOR_EACH_COLUMN(column, band)                                                              \
    for (int column = 0; (column) < (band)->end; (column) = (column) ? (column) + 1 : (band)->first)

static int width_of(const Band *band, int column)
{
    return MIN(band->writer->widths[column], MAX(band->cap, band->least[column]));
}

static bool fits(const Band *band)
{
    int64_t total = 0;
    FOR_EACH_COLUMN (column, band)
        total += width_of(band, column) + band->setting->padding;
    return total <= band->setting->line;
}

static void measure(Band *band)
{
    GridWriter *writer = band->writer;
    grid_measure(writer, SMALL.line);
    for (int column = 0; column < writer->grid->column_count; column++) {
        bool is_blank = grid_is_blank(writer, 0, column);
        int title = words_width(grid_words(writer, TITLE_ROW, column), TEX_SPACE);
        band->least[column] =
            CLAMP(title, is_blank ? NARROWEST_BLANK : NARROWEST_WRAPPED, WIDEST_TITLE);
        /* Handwriting is larger than print. */
        if (is_blank && writer->grid->columns[column].alignment != GRID_CENTRE)
            writer->widths[column] += writer->widths[column] / 2;
        writer->widths[column] += is_blank ? WRITING_MARGIN : 0;
    }
}

/* Takes as many columns as can fit, and then makes them as wide as they can be. */
static void next_band(Band *band)
{
    int count = band->writer->grid->column_count;
    band->first = band->end;
    band->cap = 0;
    do
        band->end++;
    while (band->end <= count && fits(band));
    band->end = CLAMP(band->end - 1, band->first + 1, count);
    for (band->cap = band->setting->line; band->cap > 0 && !fits(band);)
        band->cap -= TEX_DIGIT / 2;
}

static void append_length(GString *out, const Band *band, int column)
{
    int thousandths = width_of(band, column) * 1000 / band->setting->line;
    append_numbered(out,
                    thousandths < 10    ? "{0.00"
                    : thousandths < 100 ? "{0.0"
                                        : "{0.",
                    MIN(thousandths, 999));
    append_text(out, "\\linewidth}");
}

static bool has_long_word(const char *tex, int most)
{
    for (int run = 0; *tex; tex++) {
        run = *tex == ' ' ? 0 : run + 1;
        if (run > most)
            return true;
    }
    return false;
}

/* Lets a line break inside a name that is longer than `most` characters, though not in a command.
 */
static void append_breakable(GString *out, const char *tex, int most)
{
    bool in_command = false;
    for (int at = 0, run = 0, depth = 0; tex[at]; at++) {
        bool is_escaped = in_command && tex[at - 1] == '\\';
        in_command = tex[at] == '\\' || (in_command && g_ascii_isalpha(tex[at]));
        depth += is_escaped ? 0 : (tex[at] == '{') - (tex[at] == '}');
        if (tex[at] == ' ')
            run = 0;
        else if (!in_command && depth == 0 && g_ascii_isalnum(tex[at]) && ++run > most) {
            append_text(out, "\\penalty100{}");
            run = 1;
        }
        g_string_append_c(out, tex[at]);
    }
}

/* Returns how many lines it is likely to take. */
static int append_cell(Band *band, int row, int column)
{
    GString *out = band->writer->printer.text;
    const WordList *words = grid_words(band->writer, row, column);
    int room = width_of(band, column);
    int width = words_width(words, TEX_SPACE);
    if (band->writer->report.blank && row == band->writer->grid->columns[column].given_rows) {
        append_text(out, "\\hspace*");
        append_length(out, band, column);
    }
    if (width <= room) {
        append_words(out, words);
        return 1;
    }
    static const char *const ALIGNMENTS[] = {[GRID_LEFT] = "{\\raggedright ",
                                             [GRID_CENTRE] = "{\\centering ",
                                             [GRID_RIGHT] = "{\\raggedleft "};
    append_text(out, "\\parbox[t]");
    append_length(out, band, column);
    append_text(out, ALIGNMENTS[band->writer->grid->columns[column].alignment]);
    gsize start = out->len;
    int most = MAX(room / WIDE_LETTER, 1);
    append_words(out, words);
    if (has_long_word(out->str + start, most)) {
        g_autofree char *whole = g_strdup(out->str + start);
        append_breakable(g_string_truncate(out, start), whole, most);
    }
    append_text(out, "\\strut}");
    return width / MAX(room * 4 / 5, 1) + 1; /* ragged lines are not full */
}

static int append_row(Band *band, int row)
{
    GString *out = band->writer->printer.text;
    int lines = 1;
    FOR_EACH_COLUMN (column, band) {
        if (column > 0)
            append_text(out, " & ");
        int taken = append_cell(band, row, column);
        lines = MAX(lines, taken);
    }
    append_text(out, " \\\\");
    if (band->writer->report.blank || row == TITLE_ROW)
        append_text(out, " \\hline");
    return lines;
}

static void append_groups(Band *band)
{
    const Grid *grid = band->writer->grid;
    GString *out = band->writer->printer.text;
    append_text(out, "\\multicolumn{1}{c|}{}");
    for (int first = band->first; first < band->end; first = grid_group_end(grid, first)) {
        int end = MIN(grid_group_end(grid, first), band->end);
        g_string_append_printf(out, " & \\multicolumn{%d}{c%s}{", end - first,
                               end < band->end ? "|" : "");
        append_words(out, grid_words(band->writer, GROUP_ROW, first));
        append_text(out, "}");
    }
    append_text(out, " \\\\\n");
}

static void append_opening(Band *band)
{
    const Grid *grid = band->writer->grid;
    GString *out = band->writer->printer.text;
    append_text(out, "\\begin{tabular}{");
    FOR_EACH_COLUMN (column, band) {
        bool parts_groups =
            column == band->first ? grid_has_groups(grid) : grid_starts_group(grid, column);
        if (column > 0 && (band->writer->report.blank || parts_groups))
            g_string_append_c(out, '|');
        g_string_append_c(out, "lcr"[grid->columns[column].alignment]);
    }
    append_text(out, "}\n\\hline\n");
    if (grid_has_groups(grid))
        append_groups(band);
    append_row(band, TITLE_ROW);
}

static const char BETWEEN_TABULARS[] = "\\par\\medskip\\noindent\n";

static void write_band(Band *band)
{
    GridWriter *writer = band->writer;
    GString *out = writer->printer.text;
    bool is_ruled = writer->report.blank || writer->grid->row_count == 0;
    const char *closing = is_ruled ? "\n\\end{tabular}" : " \\hline\n\\end{tabular}";
    gsize start = out->len;
    append_opening(band);
    g_autofree char *page_break = g_strconcat(closing, BETWEEN_TABULARS, out->str + start, NULL);
    int page_lines = band->setting->page_lines * (writer->report.blank ? 2 : 3) / 3;
    for (int row = 0, filled = 0; row < writer->grid->row_count; row++) {
        start = out->len;
        append_text(out, "\n");
        int lines = append_row(band, row);
        if (filled > 0 && filled + lines > page_lines) {
            g_string_insert(out, (gssize)start, page_break);
            filled = 0;
        }
        filled += lines;
        printer_pause(&writer->printer);
    }
    append_text(out, closing);
}

void write_grid_tex(GridWriter *writer)
{
    const Grid *grid = writer->grid;
    GString *out = writer->printer.text;
    g_autofree int *least = g_new0(int, (size_t)grid->column_count);
    Band band = {writer, &PLAIN, least, 1, grid->column_count, G_MAXINT};
    measure(&band);
    if (!fits(&band))
        band.setting = &SMALL;
    if (!fits(&band))
        band.setting = &TIGHT;
    bool is_bare =
        band.setting == &PLAIN && !writer->report.blank && grid->row_count <= PLAIN.page_lines;
    if (!is_bare)
        printer_line(&writer->printer, "\\par{%s%s\\noindent", band.setting->commands,
                     writer->report.blank ? "\\renewcommand{\\arraystretch}{1.5}" : "");
    band.end = 1;
    do {
        append_text(out, band.end > 1 ? BETWEEN_TABULARS : "");
        next_band(&band);
        write_band(&band);
    } while (band.end < grid->column_count);
    printer_line(&writer->printer, "%s", is_bare ? "" : "\\par}");
}
