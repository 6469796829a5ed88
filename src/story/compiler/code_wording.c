#include "story/compiler/code_wording.h"

#include "story/compiler/code_listing.h"

char *emitted_text(const Bytecode *code, const Theme *theme, Address address)
{
    if (!jumps_forward(code, address))
        return instruction_text(code, address, false);
    return g_strconcat(opcode_name(bytecode_at(code, address)->opcode), " ",
                       theme_word(theme, "listing-open"), NULL);
}

static const char *jump_reason(const SyntaxNode *node, bool is_test)
{
    if (node->kind == SYNTAX_IF)
        return is_test ? "code-if-test" : "code-if-skip";
    if (node->kind == SYNTAX_WHILE)
        return is_test ? "code-while-test" : "code-while-back";
    if (node->operation == OPERATOR_AND)
        return is_test ? "code-and-test" : "code-and-skip";
    return is_test ? "code-or-test" : "code-or-skip";
}

static const char *constant_reason(SyntaxKind kind)
{
    return kind == SYNTAX_CONSTANT   ? "code-constant"
           : kind == SYNTAX_BINARY   ? "code-short-circuit"
           : kind == SYNTAX_VARIABLE ? "code-zero"
                                     : "code-no-result";
}

static const char *emit_reason(const Instruction *instruction, const SyntaxNode *node)
{
    static const char *const KEYS[OPCODE_COUNT] = {[OP_ILOAD] = "code-load",
                                                   [OP_ALOAD] = "code-load",
                                                   [OP_GLOAD] = "code-load-global",
                                                   [OP_ISTORE] = "code-store",
                                                   [OP_ASTORE] = "code-store",
                                                   [OP_GSTORE] = "code-store-global",
                                                   [OP_NEWARRAY] = "code-new",
                                                   [OP_IALOAD] = "code-element",
                                                   [OP_IASTORE] = "code-store-element",
                                                   [OP_ARRAYLENGTH] = "code-unary",
                                                   [OP_INEG] = "code-unary",
                                                   [OP_NOT] = "code-unary",
                                                   [OP_CALL] = "code-call",
                                                   [OP_RETURN] = "code-return",
                                                   [OP_IRETURN] = "code-result",
                                                   [OP_ARETURN] = "code-result",
                                                   [OP_POP] = "code-pop",
                                                   [OP_READ] = "code-read",
                                                   [OP_PRINT] = "code-print",
                                                   [OP_PRINTS] = "code-print-string",
                                                   [OP_HALT] = "code-halt"};
    Opcode opcode = instruction->opcode;
    if (opcode_jumps(opcode))
        return jump_reason(node, opcode == OP_IF_FALSE);
    if (opcode == OP_ICONST || opcode == OP_AEMPTY)
        return constant_reason(node->kind);
    if (opcode == OP_CALL && node->kind == SYNTAX_PROGRAM)
        return "code-call-main";
    return KEYS[opcode] ? KEYS[opcode] : "code-binary";
}

static Wording routine_wording(const Bytecode *code, const Theme *theme, Address start)
{
    DeclarationId function = bytecode_routine_at(code, start)->function;
    if (function == NO_DECLARATION)
        return stage_wording(theme, "code-start", NULL, NULL);
    Color color = routine_color(theme, code, function);
    return stage_wording(theme, "code-function", NULL,
                         (Filler[]){{"name", .text = symbol_table_at(code->symbols, function)->name,
                                     .color = &color},
                                    {"address", .number = start},
                                    {0}});
}

Wording code_wording(const Bytecode *code, const Theme *theme, int step)
{
    if (step == 0)
        return stage_wording(theme, "code-opening", NULL, NULL);
    if (step > (int)code->events->len)
        return stage_wording(theme, "code-closing", NULL,
                             (Filler[]){{"count", .number = (int)code->instructions->len}, {0}});
    const CodeEvent *event = &g_array_index(code->events, CodeEvent, step - 1);
    if (event->kind == CODED_ROUTINE)
        return routine_wording(code, theme, event->address);
    const Syntax *syntax = code->symbols->syntax;
    const Instruction *instruction = bytecode_at(code, event->address);
    g_autofree char *text = emitted_text(code, theme, event->address);
    Color color = syntax_color(syntax, theme, event->node);
    const char *name = instruction->subject == NO_DECLARATION
                           ? ""
                           : symbol_table_at(code->symbols, instruction->subject)->name;
    const Color *plain = &theme->colors.text;
    const Filler fillers[] = {
        {"instruction", .text = text},
        {"opcode", .text = opcode_name(instruction->opcode), .font = &SYMBOL_BOLD, .color = plain},
        {"node", .text = syntax_shape(syntax, event->node)->label, .font = &SYMBOL_BOLD,
         .color = &color},
        {"name", .text = name, .font = &SYMBOL_BOLD, .color = plain},
        {"address", .number = event->address, .font = &SYMBOL_BOLD, .color = plain},
        {"operand", .number = instruction->operand, .font = &SYMBOL_BOLD, .color = plain},
        {0}};
    if (event->kind == CODED_PATCH)
        return stage_wording(theme, "code-patch", NULL, fillers);
    Wording wording = stage_wording(theme, "code-emit",
                                    emit_reason(instruction, &syntax->nodes[event->node]), fillers);
    if (jumps_forward(code, event->address))
        phrase_add_sentence(wording.reason, theme, "code-open", NULL);
    return wording;
}
