/* Instructions become operations. */
#include "student/operations.h"

enum { LONGEST_FUSION = 4 };

static uint8_t orders_of(Opcode opcode)
{
    static const uint8_t ORDERS[OPCODE_COUNT] = {
        [OP_ICMPLT] = ORDER_LESS,    [OP_ICMPLE] = ORDER_LESS | ORDER_EQUAL,
        [OP_ICMPGT] = ORDER_GREATER, [OP_ICMPGE] = ORDER_GREATER | ORDER_EQUAL,
        [OP_ICMPEQ] = ORDER_EQUAL,   [OP_ICMPNE] = ORDER_LESS | ORDER_GREATER,
    };
    return ORDERS[opcode];
}

/* The inner loop knows one opcode for those that differ only in type or in order. */
static Opcode general_form(Opcode opcode)
{
    switch (opcode) {
    case OP_AEMPTY:
        return OP_ICONST;
    case OP_ALOAD:
        return OP_ILOAD;
    case OP_ASTORE:
        return OP_ISTORE;
    case OP_ARETURN:
        return OP_IRETURN;
    default:
        return orders_of(opcode) ? OP_ICMPEQ : opcode;
    }
}

static Operation plain_operation(const Bytecode *code, const Instruction *instruction)
{
    Operation operation = {
        .opcode = (uint8_t)general_form(instruction->opcode),
        .length = 1,
        .orders = orders_of(instruction->opcode),
        .type = (uint8_t)instruction->type,
        .first = instruction->operand,
        .target = instruction->operand,
    };
    if (instruction->opcode == OP_CALL) {
        const Declaration *function = symbol_table_at(code->symbols, instruction->subject);
        operation.first = function->parameter_count;
        operation.second = function->slot_count;
        operation.target = bytecode_routine_of(code, instruction->subject)->start;
    }
    return operation;
}

static bool is_test(const Operation *run)
{
    return run[0].opcode == OP_ICMPEQ && run[1].opcode == OP_IF_FALSE;
}

static Operation fuse_test(uint8_t opcode, const Operation *run, uint8_t length)
{
    return (Operation){opcode,
                       length,
                       run[length - 2].orders,
                       .first = run[0].first,
                       .second = run[1].first,
                       .target = run[length - 1].target};
}

static bool adds_constant(const Operation *run)
{
    return run[0].opcode == OP_ICONST && (run[1].opcode == OP_IADD || run[1].opcode == OP_ISUB);
}

static int32_t added_constant(const Operation *run)
{
    uint32_t constant = (uint32_t)run[0].first;
    return (int32_t)(run[1].opcode == OP_ISUB ? -constant : constant);
}

static Operation fuse_addition(const Operation *run)
{
    bool stores = run[3].opcode == OP_ISTORE;
    return (Operation){stores ? FUSED_STORE_LOCAL_CONSTANT : FUSED_ADD_LOCAL_CONSTANT,
                       stores ? 4 : 3, .first = run[0].first, .second = added_constant(run + 1),
                       .target = run[3].first};
}

static Operation fuse(const Operation *run)
{
    if (is_test(run))
        return fuse_test(FUSED_TEST, run, 2);
    if (run[0].opcode == OP_ICONST && is_test(run + 1))
        return fuse_test(FUSED_TEST_CONSTANT, run, 3);
    if (run[0].opcode == OP_ICONST && run[0].first && run[1].opcode == OP_IF_FALSE)
        return (Operation){FUSED_ALWAYS, .length = 2};
    if (adds_constant(run))
        return (Operation){FUSED_ADD_CONSTANT, 2, .first = added_constant(run)};
    if (run[0].opcode == OP_IADD && run[1].opcode == OP_ISTORE)
        return (Operation){FUSED_STORE_SUM, 2, .target = run[1].first};
    if (run[0].opcode != OP_ILOAD)
        return run[0];
    if (run[1].opcode == OP_ICONST && is_test(run + 2))
        return fuse_test(FUSED_TEST_LOCAL_CONSTANT, run, 4);
    if (run[1].opcode == OP_ILOAD && is_test(run + 2))
        return fuse_test(FUSED_TEST_LOCALS, run, 4);
    if (adds_constant(run + 1))
        return fuse_addition(run);
    if (run[1].opcode == OP_ILOAD)
        return (Operation){FUSED_LOAD_TWO, 2, .first = run[0].first, .second = run[1].first};
    if (run[1].opcode == OP_IRETURN)
        return (Operation){FUSED_RETURN_LOCAL, 2, .first = run[0].first};
    return run[0];
}

Operation *operations_new(const Bytecode *code, bool fuses)
{
    Address count = (Address)code->instructions->len;
    Operation *operations = g_new0(Operation, (gsize)count + LONGEST_FUSION);
    for (Address address = 0; address < count + LONGEST_FUSION; address++)
        operations[address] = address < count ? plain_operation(code, bytecode_at(code, address))
                                              : (Operation){.opcode = OP_HALT, .length = 1};
    for (Address address = 0; fuses && address < count; address++)
        operations[address] = fuse(&operations[address]);
    return operations;
}
