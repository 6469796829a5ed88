#include "report/compiler_parts.h"
#include "report/grid.h"

enum {
    COLUMN_ADDRESS,
    COLUMN_OPCODE,
    COLUMN_OPERAND,
    COLUMN_VARIABLE,
    COLUMN_ROUTINE,
    COLUMN_LINE
};
enum { OPCODE_WIDTH = 11, OPERAND_WIDTH = 10 };

static int line_of(const Bytecode *code, Address address)
{
    return source_line_number(code->symbols->syntax->tree->source,
                              bytecode_at(code, address)->span.offset);
}

/* NULL for the routine that calls main. */
static const char *routine_name(const Bytecode *code, const Routine *routine)
{
    if (routine->function == NO_DECLARATION)
        return NULL;
    return symbol_table_at(code->symbols, routine->function)->name;
}

/* A comment names the variable, and the line of the source wherever it changes. */
static void print_instruction(Printer *printer, const Bytecode *code, Address address, int width)
{
    g_autofree char *operand = bytecode_operand_text(code, address);
    const char *variable = bytecode_variable(code, address);
    GString *text = printer->text;
    g_string_append_printf(text, "%*d  %-*s %-*s", width, address, OPCODE_WIDTH,
                           opcode_name(bytecode_at(code, address)->opcode), OPERAND_WIDTH, operand);
    if (address == 0 || line_of(code, address) != line_of(code, address - 1))
        g_string_append_printf(text, " ; line %d%s%s", line_of(code, address), variable ? ": " : "",
                               variable ? variable : "");
    else if (variable)
        g_string_append_printf(text, " ; %s", variable);
    while (text->str[text->len - 1] == ' ')
        g_string_truncate(text, text->len - 1);
    printer_end_line(printer);
}

static void write_listing(FILE *stream, const Bytecode *code)
{
    g_auto(Printer) printer = printer_start(stream);
    int width = snprintf(NULL, 0, "  %u", code->instructions->len - 1);
    for (Address address = 0; address < (Address)code->instructions->len; address++) {
        const Routine *routine = bytecode_routine_at(code, address);
        if (address > 0 && routine->start == address)
            printer_line(&printer, "\n%s:", routine_name(code, routine));
        print_instruction(&printer, code, address, width);
    }
}

static void append_cell(GString *cell, int row, int column, void *data)
{
    const Bytecode *code = data;
    if (column == COLUMN_ADDRESS || column == COLUMN_LINE) {
        append_number(cell, column == COLUMN_LINE ? line_of(code, row) : row);
        return;
    }
    g_autofree char *operand = bytecode_operand_text(code, row);
    const char *text = column == COLUMN_OPCODE    ? opcode_name(bytecode_at(code, row)->opcode)
                       : column == COLUMN_OPERAND ? operand
                       : column == COLUMN_VARIABLE
                           ? bytecode_variable(code, row)
                           : routine_name(code, bytecode_routine_at(code, row));
    append_text(cell, text ? text : "");
}

void write_code(Report report, const Bytecode *code)
{
    static const GridColumn COLUMNS[] = {
        [COLUMN_ADDRESS] = {"Address", GRID_RIGHT, ALL_ROWS, NULL},
        [COLUMN_OPCODE] = {"Instruction", GRID_LEFT, ALL_ROWS, NULL},
        [COLUMN_OPERAND] = {"Operand", GRID_LEFT, ALL_ROWS, NULL},
        [COLUMN_VARIABLE] = {"Variable", GRID_LEFT, ALL_ROWS, NULL},
        [COLUMN_ROUTINE] = {"Function", GRID_LEFT, ALL_ROWS, NULL},
        [COLUMN_LINE] = {"Line", GRID_RIGHT, ALL_ROWS, NULL},
    };
    if (report.format == REPORT_TEXT)
        write_listing(report.stream, code);
    else
        grid_write(report, &(Grid){COLUMNS, G_N_ELEMENTS(COLUMNS), (int)code->instructions->len,
                                   append_cell, (void *)code, NULL});
}

/* NULL if there is none. */
static json_t *json_operand(const Bytecode *code, Address address)
{
    const Instruction *instruction = bytecode_at(code, address);
    if (instruction->opcode == OP_CALL)
        return json_integer(bytecode_routine_of(code, instruction->subject)->start);
    if (instruction->opcode == OP_PRINTS) {
        const SyntaxNode *string = &code->symbols->syntax->nodes[instruction->operand];
        return json_stringn(string->text, (size_t)string->constant);
    }
    bool is_number = instruction->opcode == OP_ICONST || opcode_jumps(instruction->opcode) ||
                     instruction->subject != NO_DECLARATION;
    return is_number ? json_integer(instruction->operand) : NULL;
}

static void append_instruction(GString *text, int address, void *data)
{
    const Bytecode *code = data;
    const Instruction *instruction = bytecode_at(code, address);
    const char *name = instruction->subject == NO_DECLARATION
                           ? NULL
                           : symbol_table_at(code->symbols, instruction->subject)->name;
    const char *type = instruction->type == TYPE_VOID ? NULL : type_name(instruction->type);
    append_json(text, json_pack("{si ss so* ss* ss* si si}", "address", address, "opcode",
                                opcode_name(instruction->opcode), "operand",
                                json_operand(code, address), "type", type, "name", name, "node",
                                instruction->node, "line", line_of(code, address)));
}

static void append_function(GString *text, int index, void *data)
{
    const Bytecode *code = data;
    const Routine *routine = &g_array_index(code->routines, Routine, index + 1);
    const Declaration *function = symbol_table_at(code->symbols, routine->function);
    append_json(text, json_pack("{ss si si si si}", "name", function->name, "address",
                                routine->start, "parameters", function->parameter_count, "slots",
                                function->slot_count, "operands", routine->operand_count));
}

void print_code_json(Printer *printer, const Bytecode *code)
{
    print_json_list(printer, "functions", (int)code->routines->len - 1, append_function,
                    (void *)code);
    printer_line(printer, ",");
    print_json_list(printer, "instructions", (int)code->instructions->len, append_instruction,
                    (void *)code);
    printer_line(printer, ",");
}
