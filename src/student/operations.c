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

static inline bool compares(const Operation *operation, int64_t left, int64_t right)
{
    return (operation->orders >> ((left >= right) + (left > right))) & 1;
}

/* The top of the stack has depth 1. Both are widened, so that arithmetic on them cannot overflow.
 */
static inline int64_t operand(const Registers *at, int depth)
{
    return at->top[-depth].bits;
}

static inline int64_t local(const Registers *at, int32_t slot)
{
    return at->base[slot].bits;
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

static inline bool test(Registers *at, int64_t left, int64_t right, int length, int stack_change)
{
    return branch(at, compares(at->next, left, right), length, stack_change);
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

static inline bool give_bool(Registers *at, int pops, bool result)
{
    return give(at, 1, pops, (Word){result, TYPE_BOOL});
}

static inline bool load_two(Registers *at)
{
    const Operation *both = at->next;
    return give(at, 1, 0, at->base[both->first]) && give(at, 1, 0, at->base[both->second]);
}

static inline bool store_int(Registers *at, int length, int pops, int64_t result)
{
    at->base[at->next->target] = (Word){wrap(result), TYPE_INT};
    return go_on(at, length, -pops);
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

/* clang-format off */
#define EACH_OPERATION(DO)                                                                         \
    DO(OP_ICONST,                  give(at, 1, 0, (Word){it->first, it->type}))                    \
    DO(OP_ILOAD,                   give(at, 1, 0, at->base[it->first]))                            \
    DO(OP_ISTORE,                  store(at, &at->base[it->first]))                                \
    DO(OP_GLOAD,                   give(at, 1, 0, vm->globals[it->first]))                         \
    DO(OP_GSTORE,                  store(at, &vm->globals[it->first]))                             \
    DO(OP_IALOAD,                  access_element(at, false))                                      \
    DO(OP_IASTORE,                 access_element(at, true))                                       \
    DO(OP_ARRAYLENGTH,             give_int(at, 1, 1, vm->heap.arrays[operand(at, 1)].length))     \
    DO(OP_IADD,                    give_int(at, 1, 2, operand(at, 2) + operand(at, 1)))            \
    DO(OP_ISUB,                    give_int(at, 1, 2, operand(at, 2) - operand(at, 1)))            \
    DO(OP_IMUL,                    give_int(at, 1, 2, operand(at, 2) * operand(at, 1)))            \
    DO(OP_IDIV,                    divide(at, false))                                              \
    DO(OP_IREM,                    divide(at, true))                                               \
    DO(OP_INEG,                    give_int(at, 1, 1, -operand(at, 1)))                            \
    DO(OP_NOT,                     give_bool(at, 1, !operand(at, 1)))                              \
    DO(OP_ICMPEQ,                  give_bool(at, 2, compares(it, operand(at, 2), operand(at, 1)))) \
    DO(OP_IF_FALSE,                branch(at, operand(at, 1), 1, -1))                              \
    DO(OP_GOTO,                    jump(at, 0))                                                    \
    DO(OP_CALL,                    call(at))                                                       \
    DO(OP_RETURN,                  leave(at, NULL))                                                \
    DO(OP_IRETURN,                 leave(at, &at->top[-1]))                                        \
    DO(OP_POP,                     go_on(at, 1, -1))                                               \
    DO(OP_NEWARRAY,                false)                                                          \
    DO(OP_READ,                    false)                                                          \
    DO(OP_PRINT,                   false)                                                          \
    DO(OP_PRINTS,                  false)                                                          \
    DO(OP_HALT,                    false)                                                          \
    DO(FUSED_TEST,                 test(at, operand(at, 2), operand(at, 1), 2, -2))                \
    DO(FUSED_TEST_CONSTANT,        test(at, operand(at, 1), it->first, 3, -1))                     \
    DO(FUSED_TEST_LOCAL_CONSTANT,  test(at, local(at, it->first), it->second, 4, 0))               \
    DO(FUSED_TEST_LOCALS,          test(at, local(at, it->first), local(at, it->second), 4, 0))    \
    DO(FUSED_ADD_LOCAL_CONSTANT,   give_int(at, 3, 0, local(at, it->first) + it->second))          \
    DO(FUSED_STORE_LOCAL_CONSTANT, store_int(at, 4, 0, local(at, it->first) + it->second))         \
    DO(FUSED_LOAD_TWO,             load_two(at))                                                   \
    DO(FUSED_ADD_CONSTANT,         give_int(at, 2, 1, operand(at, 1) + it->first))                 \
    DO(FUSED_STORE_SUM,            store_int(at, 2, 2, operand(at, 2) + operand(at, 1)))           \
    DO(FUSED_ALWAYS,               go_on(at, 2, 0))                                                \
    DO(FUSED_RETURN_LOCAL,         leave(at, &at->base[it->first]))

/* Each operation ends in a jump of its own to the next. A processor foresees those far better than
 * the one jump of a switch, which takes twice as long. */
#define DISPATCH()                                                                                 \
    it = at->next;                                                                                 \
    left -= it->length;                                                                            \
    if (left < 0)                                                                                  \
        goto stop;                                                                                 \
    goto *HANDLERS[it->opcode];
#define ADDRESS(opcode, deed) [opcode] = &&on_##opcode,
#define HANDLER(opcode, deed) on_##opcode: if (!(deed)) goto stop; DISPATCH()
/* clang-format on */

/* Labels as values are an extension of GCC and Clang. */
#pragma GCC diagnostic ignored "-Wpedantic"

int64_t operations_run(Vm *vm, const Operation *operations, int64_t count)
{
    static const void *const HANDLERS[] = {EACH_OPERATION(ADDRESS)};
    Registers *at = &(Registers){vm,
                                 operations,
                                 operations + vm->counter,
                                 vm->stack + vm->height,
                                 vm->stack + vm->base,
                                 vm->calls + vm->depth};
    const Operation *it = NULL;
    int64_t left = count;
    DISPATCH()
    EACH_OPERATION(HANDLER)
stop:
    vm->counter = (Address)(at->next - operations);
    vm->height = (int32_t)(at->top - vm->stack);
    vm->base = (int32_t)(at->base - vm->stack);
    vm->depth = (int32_t)(at->call - vm->calls);
    return count - left - it->length;
}
