#include "student/operations.h"

#include "base/limits.h"

/* The machine's state as local variables, which the C compiler keeps in registers once the
 * functions below are inlined. */
typedef struct {
    Vm *vm;
    const Operation *operations;
    const Operation *next;
    Word *top; /* one past the top of the stack */
    Word *base;
    CallRecord *call; /* one past the latest */
} Registers;

static inline int32_t wrap(int64_t number)
{
    return (int32_t)(uint32_t)number;
}

static inline bool compares(const Operation *operation, int32_t left, int32_t right)
{
    return (operation->orders >> ((left >= right) + (left > right))) & 1;
}

/* Each of these moves on to the next operation and returns true, or else changes nothing. */

static inline bool go_on(Registers *at, int length, int stack_change)
{
    at->next += length;
    at->top += stack_change;
    return true;
}

static inline bool jump(Registers *at, int stack_change)
{
    at->next = at->operations + at->next->target;
    return go_on(at, 0, stack_change);
}

static inline bool branch(Registers *at, bool holds, int length, int stack_change)
{
    return holds ? go_on(at, length, stack_change) : jump(at, stack_change);
}

/* Replaces `pops` values by one. */
static inline bool give(Registers *at, int length, int pops, Word result)
{
    at->top[-pops] = result;
    return go_on(at, length, 1 - pops);
}

static inline bool give_int(Registers *at, int length, int pops, int64_t result)
{
    return give(at, length, pops, (Word){wrap(result), TYPE_INT});
}

static inline bool store(Registers *at, Word *variable)
{
    *variable = at->top[-1];
    return go_on(at, 1, -1);
}

static inline bool divide(Registers *at, bool wants_remainder)
{
    int32_t dividend = at->top[-2].bits;
    int32_t divisor = at->top[-1].bits;
    if (divisor == -1) /* the processor would trap on the least int */
        return give_int(at, 1, 2, wants_remainder ? 0 : -(int64_t)dividend);
    return divisor != 0 &&
           give_int(at, 1, 2, wants_remainder ? dividend % divisor : dividend / divisor);
}

static inline bool access_element(Registers *at, bool stores)
{
    const Word *operands = at->top - 2 - stores;
    const HeapArray *array = &at->vm->heap.arrays[operands[0].bits];
    int32_t index = operands[1].bits;
    if ((uint32_t)index >= (uint32_t)array->length)
        return false;
    if (!stores)
        return give(at, 1, 2, (Word){array->elements[index], at->next->type});
    array->elements[index] = operands[2].bits;
    return go_on(at, 1, -3);
}

/* The arguments stay where they are, and become the first slots. */
static inline bool call(Registers *at)
{
    Word *base = at->top - at->next->first;
    Word *top = base + at->next->second;
    if (at->call == at->vm->calls + LIMIT_RUN_CALLS || top > at->vm->stack + LIMIT_RUN_STACK_WORDS)
        return false;
    *at->call++ =
        (CallRecord){(Address)(at->next - at->operations), (int32_t)(at->base - at->vm->stack)};
    at->base = base;
    at->top = top;
    return jump(at, 0);
}

static inline bool leave(Registers *at, const Word *result)
{
    if (result)
        at->base[0] = *result;
    at->top = at->base;
    at->call--;
    at->base = at->vm->stack + at->call->caller_base;
    at->next = at->operations + at->call->from;
    return go_on(at, 1, result != NULL);
}

static inline bool perform(Registers *at)
{
    const Operation *it = at->next;
    Word *top = at->top;
    Word *slots = at->base;
    /* clang-format off */
    switch (it->opcode) {
    case OP_ICONST:      return give(at, 1, 0, (Word){it->first, it->type});
    case OP_ILOAD:       return give(at, 1, 0, slots[it->first]);
    case OP_ISTORE:      return store(at, &slots[it->first]);
    case OP_GLOAD:       return give(at, 1, 0, at->vm->globals[it->first]);
    case OP_GSTORE:      return store(at, &at->vm->globals[it->first]);
    case OP_IALOAD:      return access_element(at, false);
    case OP_IASTORE:     return access_element(at, true);
    case OP_ARRAYLENGTH: return give_int(at, 1, 1, at->vm->heap.arrays[top[-1].bits].length);
    case OP_IADD:        return give_int(at, 1, 2, (int64_t)top[-2].bits + top[-1].bits);
    case OP_ISUB:        return give_int(at, 1, 2, (int64_t)top[-2].bits - top[-1].bits);
    case OP_IMUL:        return give_int(at, 1, 2, (int64_t)top[-2].bits * top[-1].bits);
    case OP_IDIV:        return divide(at, false);
    case OP_IREM:        return divide(at, true);
    case OP_INEG:        return give_int(at, 1, 1, -(int64_t)top[-1].bits);
    case OP_NOT:         return give(at, 1, 1, (Word){!top[-1].bits, TYPE_BOOL});
    case OP_IF_FALSE:    return branch(at, top[-1].bits, 1, -1);
    case OP_GOTO:        return jump(at, 0);
    case OP_CALL:        return call(at);
    case OP_RETURN:      return leave(at, NULL);
    case OP_IRETURN:     return leave(at, &top[-1]);
    case OP_POP:         return go_on(at, 1, -1);
    case OP_ICMPEQ:
        return give(at, 1, 2, (Word){compares(it, top[-2].bits, top[-1].bits), TYPE_BOOL});
    case FUSED_TEST:
        return branch(at, compares(it, top[-2].bits, top[-1].bits), 2, -2);
    case FUSED_TEST_CONSTANT:
        return branch(at, compares(it, top[-1].bits, it->first), 3, -1);
    case FUSED_TEST_LOCAL_CONSTANT:
        return branch(at, compares(it, slots[it->first].bits, it->second), 4, 0);
    case FUSED_TEST_LOCALS:
        return branch(at, compares(it, slots[it->first].bits, slots[it->second].bits), 4, 0);
    case FUSED_ADD_LOCAL_CONSTANT:
        return give_int(at, 3, 0, (int64_t)slots[it->first].bits + it->second);
    case FUSED_STORE_LOCAL_CONSTANT:
        slots[it->target] = (Word){wrap((int64_t)slots[it->first].bits + it->second), TYPE_INT};
        return go_on(at, 4, 0);
    case FUSED_LOAD_TWO:
        return give(at, 1, 0, slots[it->first]) && give(at, 1, 0, slots[it->second]);
    case FUSED_ADD_CONSTANT:
        return give_int(at, 2, 1, (int64_t)top[-1].bits + it->first);
    case FUSED_STORE_SUM:
        slots[it->first] = (Word){wrap((int64_t)top[-2].bits + top[-1].bits), TYPE_INT};
        return go_on(at, 2, -2);
    case FUSED_ALWAYS:
        return go_on(at, 2, 0);
    case FUSED_RETURN_LOCAL:
        return leave(at, &slots[it->first]);
    default:
        return false;
    }
    /* clang-format on */
}

int64_t operations_run(Vm *vm, const Operation *operations, int64_t count)
{
    Registers at = {vm,
                    operations,
                    operations + vm->counter,
                    vm->stack + vm->height,
                    vm->stack + vm->base,
                    vm->calls + vm->depth};
    int64_t left = count;
    do
        left -= at.next->length;
    while (left >= 0 && perform(&at));
    vm->counter = (Address)(at.next - operations);
    vm->height = (int32_t)(at.top - vm->stack);
    vm->base = (int32_t)(at.base - vm->stack);
    vm->depth = (int32_t)(at.call - vm->calls);
    return count - left - at.next->length;
}
