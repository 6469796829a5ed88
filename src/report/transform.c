#include "report/grid.h"
#include "report/json.h"

static const char *name_of(const Transformation *transformation, SymbolId symbol)
{
    return transformation_symbol(transformation, symbol)->name;
}

static json_t *json_rules(const Transformation *transformation,
                          const Definition *const *definitions, int count)
{
    json_t *rules = json_array();
    for (int which = 0; which < count && definitions[which]; which++) {
        const Definition *definition = definitions[which];
        for (int i = 0; i < definition_count(definition); i++) {
            const Alternative *alternative = definition_at(definition, i);
            json_t *rhs = json_array();
            for (int at = 0; at < alternative->length; at++)
                json_array_append_new(
                    rhs, json_string(name_of(transformation, alternative->symbols[at])));
            json_array_append_new(
                rules,
                json_pack("{ss so}", "lhs", name_of(transformation, definition->lhs), "rhs", rhs));
        }
    }
    return rules;
}

static void append_rewrite(GString *text, int index, void *data)
{
    const Transformation *transformation = data;
    const Rewrite *rewrite = transformation_rewrite(transformation, index);
    bool reads_other = rewrite->kind == REWRITE_SUBSTITUTE || rewrite->kind == REWRITE_UNIT;
    const char *other =
        rewrite->other == NO_SYMBOL ? NULL : name_of(transformation, rewrite->other);
    append_json(
        text, json_pack("{ss ss ss* so so}", "kind", rewrite_key(rewrite->kind), "nonterminal",
                        name_of(transformation, rewrite->subject),
                        reads_other ? "substituted" : "new", other, "before",
                        json_rules(transformation, rewrite->before, G_N_ELEMENTS(rewrite->before)),
                        "after",
                        json_rules(transformation, (const Definition **)rewrite->after->pdata,
                                   (int)rewrite->after->len)));
}

static void write_json(FILE *stream, const Transformation *transformation)
{
    g_auto(Printer) printer = printer_start(stream);
    if (transformation->goal == GOAL_TOP_DOWN) {
        int conflicts = table_conflicts(transformation->analysis->table).cells;
        g_string_append_printf(printer.text, "{\"ll1\": %s, \"conflicts\": %d,",
                               conflicts == 0 ? "true" : "false", conflicts);
    } else {
        append_text(printer.text, "{\"normal_form\": \"chomsky\",");
    }
    printer_line(&printer, " \"precedence_dropped\": %s,",
                 transformation->drops_precedence ? "true" : "false");
    print_json_grammar(&printer, transformation->result);
    printer_line(&printer, ",");
    print_json_list(&printer, "steps", (int)transformation->rewrites->len, append_rewrite,
                    (void *)transformation);
    printer_line(&printer, ",");
    append_json(g_string_append(printer.text, " \"text\": "), json_string(transformation->text));
    printer_line(&printer, "}");
}

enum { COLUMN_NUMBER, COLUMN_LHS, COLUMN_RHS };

static void append_cell(GString *cell, int row, int column, void *data)
{
    const Grammar *grammar = data;
    const Rule *rule = &grammar->rules[row + 1];
    if (column == COLUMN_NUMBER)
        append_number(cell, row + 1);
    else if (column == COLUMN_LHS)
        append_text(cell, grammar_label(grammar, rule->lhs));
    else if (rule->length == 0)
        append_text(cell, "ε");
    for (int at = 0; column == COLUMN_RHS && at < rule->length; at++)
        g_string_append_printf(cell, "%s%s", at > 0 ? " " : "",
                               grammar_label(grammar, rule->rhs[at]));
}

void report_transform(Report report, const Transformation *transformation)
{
    static const GridColumn COLUMNS[] = {
        [COLUMN_NUMBER] = {"Rule", GRID_RIGHT, ALL_ROWS, NULL},
        [COLUMN_LHS] = {"Left side", GRID_LEFT, ALL_ROWS, NULL},
        [COLUMN_RHS] = {"Right side", GRID_LEFT, ALL_ROWS, NULL},
    };
    if (report.format == REPORT_TEXT)
        fputs(transformation->text, report.stream);
    else if (report.format == REPORT_JSON)
        write_json(report.stream, transformation);
    else
        grid_write(report,
                   &(Grid){COLUMNS, G_N_ELEMENTS(COLUMNS), transformation->result->rule_count - 1,
                           append_cell, transformation->result, NULL});
}
