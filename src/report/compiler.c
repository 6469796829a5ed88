#include "report/compiler_parts.h"

static void write_lexemes(FILE *stream, const Compilation *compilation)
{
    const Tokens *tokens = compilation->tokens;
    g_auto(Printer) printer = printer_start(stream);
    for (TokenId token = 0; token < tokens->count; token++) {
        g_autofree char *text = tokens_label(tokens, compilation->grammar, token);
        printer_line(&printer, "%s : %s",
                     compilation->grammar->symbols[tokens->items[token].symbol].name, text);
    }
}

static json_t *json_fault(const Source *source, const ProgramFault *fault, CompilerStage stage)
{
    Position position = source_position(source, fault->span.offset);
    return json_pack("{ss ss si si}", "stage", stage_names()[stage], "message", fault->message,
                     "line", position.line, "column", position.column);
}

static void write_json(FILE *stream, const Compilation *compilation, const Vm *vm,
                       CompilerStage stage)
{
    g_auto(Printer) printer = printer_start(stream);
    printer_line(&printer, "{");
    if (stage == STAGE_SYMBOLS && compilation->symbols)
        print_symbols_json(&printer, compilation->symbols);
    if (stage == STAGE_CODE && compilation->code)
        print_code_json(&printer, compilation->code);
    if (vm) {
        const GString *output = vm->streams.output;
        append_text(printer.text, " \"output\": ");
        append_json_string(printer.text, output->str, output->len);
        printer_line(&printer, ",");
        print_json_member(&printer, "steps", json_integer(vm->steps));
    }
    const ProgramFault *fault = compilation_fault(compilation, vm);
    if (fault)
        print_json_member(
            &printer, "error",
            json_fault(compilation->source, fault, vm ? STAGE_RUN : compilation->reached));
    printer_line(&printer, " \"stage\": \"%s\"", stage_names()[stage]);
    printer_line(&printer, "}");
}

void report_stage(Report report, const Compilation *compilation, const Vm *vm, CompilerStage stage)
{
    bool is_json = report.format == REPORT_JSON;
    if (stage == STAGE_TOKENS && report.format == REPORT_TEXT)
        write_lexemes(report.stream, compilation);
    else if (stage == STAGE_TOKENS && !(is_json && compilation->fault.message))
        report_tokens(report, compilation->grammar, compilation->tokens);
    else if (stage == STAGE_PARSE && compilation->trace)
        report_parse(report, compilation->trace);
    else if (stage == STAGE_AST && compilation->syntax)
        report_abstract_tree(report, compilation->syntax->tree);
    else if (is_json)
        write_json(report.stream, compilation, vm, stage);
    else if (stage == STAGE_SYMBOLS && compilation->symbols)
        write_symbols_grid(report, compilation->symbols);
    else if (stage == STAGE_CODE && compilation->code)
        write_code(report, compilation->code);
    else if (vm)
        (void)fwrite(vm->streams.output->str, 1, vm->streams.output->len, report.stream);
}
