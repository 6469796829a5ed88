#include "student/code.h"

#include "lexer/visible.h"

/* The counts are -1 where they depend on the called function. */
static const struct {
    const char *name;
    int pops;
    int pushes;
} OPCODES[OPCODE_COUNT] = {
    [OP_ICONST] = {"ICONST", 0, 1},     [OP_AEMPTY] = {"AEMPTY", 0, 1},
    [OP_ILOAD] = {"ILOAD", 0, 1},       [OP_ISTORE] = {"ISTORE", 1, 0},
    [OP_ALOAD] = {"ALOAD", 0, 1},       [OP_ASTORE] = {"ASTORE", 1, 0},
    [OP_GLOAD] = {"GLOAD", 0, 1},       [OP_GSTORE] = {"GSTORE", 1, 0},
    [OP_NEWARRAY] = {"NEWARRAY", 1, 1}, [OP_IALOAD] = {"IALOAD", 2, 1},
    [OP_IASTORE] = {"IASTORE", 3, 0},   [OP_ARRAYLENGTH] = {"ARRAYLENGTH", 1, 1},
    [OP_IADD] = {"IADD", 2, 1},         [OP_ISUB] = {"ISUB", 2, 1},
    [OP_IMUL] = {"IMUL", 2, 1},         [OP_IDIV] = {"IDIV", 2, 1},
    [OP_IREM] = {"IREM", 2, 1},         [OP_ICMPLT] = {"ICMPLT", 2, 1},
    [OP_ICMPLE] = {"ICMPLE", 2, 1},     [OP_ICMPGT] = {"ICMPGT", 2, 1},
    [OP_ICMPGE] = {"ICMPGE", 2, 1},     [OP_ICMPEQ] = {"ICMPEQ", 2, 1},
    [OP_ICMPNE] = {"ICMPNE", 2, 1},     [OP_INEG] = {"INEG", 1, 1},
    [OP_NOT] = {"NOT", 1, 1},           [OP_IF_FALSE] = {"IF_FALSE", 1, 0},
    [OP_GOTO] = {"GOTO", 0, 0},         [OP_CALL] = {"CALL", -1, -1},
    [OP_RETURN] = {"RETURN", 0, 0},     [OP_IRETURN] = {"IRETURN", 1, 0},
    [OP_ARETURN] = {"ARETURN", 1, 0},   [OP_POP] = {"POP", 1, 0},
    [OP_READ] = {"READ", 0, 1},         [OP_PRINT] = {"PRINT", 1, 0},
    [OP_PRINTS] = {"PRINTS", 0, 0},     [OP_HALT] = {"HALT", 0, 0},
};

void bytecode_free(Bytecode *code)
{
    if (!code)
        return;
    g_array_unref(code->instructions);
    g_array_unref(code->routines);
    g_clear_pointer(&code->events, g_array_unref);
    g_free(code);
}

const char *opcode_name(Opcode opcode)
{
    return OPCODES[opcode].name;
}

static const Declaration *subject_of(const Bytecode *code, Address address)
{
    return symbol_table_at(code->symbols, bytecode_at(code, address)->subject);
}

int bytecode_pops(const Bytecode *code, Address address)
{
    int count = OPCODES[bytecode_at(code, address)->opcode].pops;
    return count >= 0 ? count : subject_of(code, address)->parameter_count;
}

int bytecode_pushes(const Bytecode *code, Address address)
{
    int count = OPCODES[bytecode_at(code, address)->opcode].pushes;
    return count >= 0 ? count : subject_of(code, address)->type != TYPE_VOID;
}

char *bytecode_operand_text(const Bytecode *code, Address address)
{
    const Instruction *instruction = bytecode_at(code, address);
    const Syntax *syntax = code->symbols->syntax;
    switch (instruction->opcode) {
    case OP_ICONST:
        return word_text((Word){instruction->operand, instruction->type});
    case OP_NEWARRAY:
    case OP_AEMPTY:
        return g_strdup(type_name(type_element_of(instruction->type)));
    case OP_READ:
        return g_strdup(type_name(instruction->type));
    case OP_CALL:
        return g_strdup(subject_of(code, address)->name);
    case OP_PRINTS: {
        Span string = syntax->nodes[instruction->operand].token;
        return visible_text(syntax->tree->source->text + string.offset, string.length);
    }
    default:
        if (opcode_jumps(instruction->opcode) || instruction->subject != NO_DECLARATION)
            return g_strdup_printf("%d", instruction->operand);
        return g_strdup("");
    }
}

const char *bytecode_variable(const Bytecode *code, Address address)
{
    const Instruction *instruction = bytecode_at(code, address);
    if (instruction->subject == NO_DECLARATION || instruction->opcode == OP_CALL)
        return NULL;
    return subject_of(code, address)->name;
}

/* Routines are in the order of their addresses and of their functions alike. */
static const Routine *last_routine_within(const Bytecode *code, Address address,
                                          DeclarationId function)
{
    const Routine *routines = &g_array_index(code->routines, Routine, 0);
    guint low = 0;
    for (guint high = code->routines->len; high - low > 1;) {
        guint middle = low + (high - low) / 2;
        if (routines[middle].start <= address && routines[middle].function <= function)
            low = middle;
        else
            high = middle;
    }
    return &routines[low];
}

const Routine *bytecode_routine_at(const Bytecode *code, Address address)
{
    return last_routine_within(code, address, INT32_MAX);
}

const Routine *bytecode_routine_of(const Bytecode *code, DeclarationId function)
{
    return last_routine_within(code, INT32_MAX, function);
}
