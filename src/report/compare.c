#include "report/grid.h"
#include "report/json.h"
#include "report/trace_json.h"
#include "report/vocabulary.h"

enum { COLUMN_PARSER, COLUMN_RESULT, COLUMN_STEPS, COLUMN_DEPTH, COLUMN_STATES, COLUMN_CONFLICTS };

static void append_score(GString *cell, int row, int column, void *data)
{
    const Contender *side = &((const Comparison *)data)->sides[row];
    const int numbers[] = {[COLUMN_STEPS] = side->trace->step_count,
                           [COLUMN_DEPTH] = side->stack_depth,
                           [COLUMN_STATES] = side->states,
                           [COLUMN_CONFLICTS] = side->conflicts};
    if (column == COLUMN_PARSER) {
        g_autofree char *title = g_strdup(side->title);
        append_text(cell, g_strdelimit(title, "\r\n\t", ' '));
    } else if (column == COLUMN_RESULT) {
        append_text(cell, outcome_text(side->trace->outcome));
    } else if (numbers[column] >= 0) {
        append_number(cell, numbers[column]);
    }
}

static void write_scores(Report report, const Comparison *comparison)
{
    static const GridColumn COLUMNS[] = {
        [COLUMN_PARSER] = {"Parser", GRID_LEFT, ALL_ROWS, NULL},
        [COLUMN_RESULT] = {"Result", GRID_LEFT, ALL_ROWS, NULL},
        [COLUMN_STEPS] = {"Steps", GRID_RIGHT, ALL_ROWS, NULL},
        [COLUMN_DEPTH] = {"Stack depth", GRID_RIGHT, ALL_ROWS, NULL},
        [COLUMN_STATES] = {"States", GRID_RIGHT, ALL_ROWS, NULL},
        [COLUMN_CONFLICTS] = {"Conflicts", GRID_RIGHT, ALL_ROWS, NULL},
    };
    grid_write(report,
               &(Grid){COLUMNS, G_N_ELEMENTS(COLUMNS), 2, append_score, (void *)comparison, NULL});
}

typedef struct {
    const Comparison *comparison;
    Vocabulary *vocabularies[2];
    CellWord number;
} RoundTable;

/* After the round's number, each side has a column for its lookahead and one for its move. */
static void list_round_cell(WordList *list, int row, int column, void *data)
{
    RoundTable *table = data;
    int side = column > 2;
    Vocabulary *vocabulary = table->vocabularies[side];
    const Trace *trace = vocabulary->trace;
    StepId step = comparison_step(table->comparison, row + 1, side);
    if (column == 0) {
        word_spell_number(&table->number, vocabulary->format, row + 1);
        words_add(list, &table->number);
    } else if (step != NO_STEP && column % 2 == 0) {
        words_add(list, vocabulary_move(vocabulary, step));
    } else if (step != NO_STEP) {
        SymbolId lookahead = trace->tokens->items[trace->steps[step].lookahead].symbol;
        words_add(list, &vocabulary->symbols[lookahead]);
    }
}

static void write_rounds(Report report, const Comparison *comparison)
{
    const Contender *sides = comparison->sides;
    const GridColumn columns[] = {
        {"Step", GRID_RIGHT, ALL_ROWS, NULL},        {"Lookahead", GRID_LEFT, ALL_ROWS, NULL},
        {sides[0].title, GRID_LEFT, ALL_ROWS, NULL}, {"Lookahead", GRID_LEFT, ALL_ROWS, NULL},
        {sides[1].title, GRID_LEFT, ALL_ROWS, NULL},
    };
    g_autoptr(Vocabulary) left = vocabulary_new(sides[0].trace, report.format);
    g_autoptr(Vocabulary) right = vocabulary_new(sides[1].trace, report.format);
    RoundTable table = {comparison, {left, right}, {0}};
    grid_write(report, &(Grid){columns, G_N_ELEMENTS(columns), (int)comparison->rounds->len - 1,
                               NULL, &table, &(GridWords){.list = list_round_cell}});
    word_clear(&table.number);
}

static void append_round(GString *text, int index, void *comparison)
{
    for (int side = 0; side < 2; side++) {
        StepId step = comparison_step(comparison, index + 1, side);
        append_text(text, side == 0 ? "[" : ", ");
        if (step == NO_STEP)
            append_text(text, "null");
        else
            append_number(text, step);
    }
    append_text(text, "]");
}

/* The caller closes the object, once it has written the trace. */
static void open_side(FILE *stream, const Contender *side)
{
    g_auto(Printer) printer = printer_start(stream);
    append_json(g_string_append(printer.text, "{\"name\": "), json_string(side->title));
    g_string_append_printf(printer.text, ", \"steps\": %d, \"stack_depth\": %d, \"states\": ",
                           side->trace->step_count, side->stack_depth);
    append_json(printer.text, side->states < 0 ? json_null() : json_integer(side->states));
    printer_line(&printer, ", \"conflicts\": %d, \"parse\":", side->conflicts);
}

static void write_json(FILE *stream, const Comparison *comparison)
{
    fputs("{\"parsers\": [\n", stream);
    for (int i = 0; i < 2; i++) {
        open_side(stream, &comparison->sides[i]);
        write_trace_json(stream, comparison->sides[i].trace, NULL, true);
        fputs(i == 0 ? "},\n" : "}],\n", stream);
    }
    g_auto(Printer) printer = printer_start(stream);
    print_json_list(&printer, "rounds", (int)comparison->rounds->len - 1, append_round,
                    (void *)comparison);
    printer_line(&printer, "}");
}

void report_compare(Report report, const Comparison *comparison)
{
    if (report.format == REPORT_JSON) {
        write_json(report.stream, comparison);
        return;
    }
    if (report.format == REPORT_TEXT) {
        write_rounds(report, comparison);
        fputc('\n', report.stream);
    }
    write_scores(report, comparison);
}
