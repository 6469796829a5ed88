/* The instructions that the inner loop leaves: those that allocate, read, print, halt or fail. */
#include "student/vm.h"

#include "base/limits.h"
#include "student/operations.h"

#include <inttypes.h>

enum { STEPS_BETWEEN_ECHOES = 10000000 };

/* What arrays cost in steps, so that every endless program takes about as long to be stopped. */
enum { STEPS_AN_ARRAY = 60, WORDS_A_STEP = 2 };

/* The most that a frame which starts within the limit can reach past it. */
static gsize stack_margin(const Bytecode *code)
{
    int margin = 0;
    for (guint i = 0; i < code->routines->len; i++)
        margin = MAX(margin, g_array_index(code->routines, Routine, i).operand_count);
    return (gsize)margin + code->symbols->declarations->len;
}

Vm *vm_new(const Bytecode *code, VmOptions options)
{
    const SymbolTable *symbols = code->symbols;
    Vm *vm = g_new(Vm, 1);
    /* The stacks never move, and take memory only as they are used. */
    *vm = (Vm){
        .code = code,
        .stack = g_new(Word, LIMIT_RUN_STACK_WORDS + stack_margin(code)),
        .calls = g_new(CallRecord, LIMIT_RUN_CALLS),
        .globals = g_new(Word, (gsize)symbols->global_count),
        .step_limit = options.step_limit,
        .plain = operations_new(code, false),
        .fused = operations_new(code, true),
    };
    for (DeclarationId id = 0; id < (DeclarationId)symbols->declarations->len; id++) {
        const Declaration *declaration = symbol_table_at(symbols, id);
        if (declaration->kind == DECLARED_GLOBAL)
            vm->globals[declaration->slot] = (Word){0, declaration->type};
    }
    arrays_init(&vm->heap);
    streams_init(&vm->streams, options.input, options.more_input, options.echo);
    return vm;
}

Vm *vm_again(const Vm *vm)
{
    return vm_new(vm->code,
                  (VmOptions){.input = vm->streams.input->str, .step_limit = vm->step_limit});
}

void vm_free(Vm *vm)
{
    if (!vm)
        return;
    arrays_finish(&vm->heap);
    streams_finish(&vm->streams);
    fault_clear(&vm->fault);
    g_free(vm->stack);
    g_free(vm->calls);
    g_free(vm->globals);
    g_free(vm->plain);
    g_free(vm->fused);
    g_free(vm);
}

static int32_t base_of(const Vm *vm, int32_t level)
{
    return level == vm->depth ? vm->base : vm->calls[level].caller_base;
}

VmFrame vm_frame(const Vm *vm, int32_t level)
{
    bool is_top = level == vm->depth;
    VmFrame frame = {
        .at = is_top ? vm->counter : vm->calls[level].from,
        .base = base_of(vm, level),
        .end = is_top ? vm->height : base_of(vm, level + 1),
    };
    frame.routine = bytecode_routine_at(vm->code, frame.at);
    frame.locals = bytecode_at(vm->code, frame.at)->locals;
    frame.first_operand = frame.base;
    if (level > 0)
        frame.first_operand +=
            symbol_table_at(vm->code->symbols, frame.routine->function)->slot_count;
    return frame;
}

static void collect_garbage(Vm *vm)
{
    const SymbolTable *symbols = vm->code->symbols;
    arrays_mark(&vm->heap, vm->globals, symbols->global_count);
    for (int32_t level = 0; level <= vm->depth; level++) {
        VmFrame frame = vm_frame(vm, level);
        if (frame.locals != NO_DECLARATION)
            arrays_mark(&vm->heap, vm->stack + frame.base,
                        symbol_table_at(symbols, frame.locals)->slot + 1);
        arrays_mark(&vm->heap, vm->stack + frame.first_operand, frame.end - frame.first_operand);
    }
    int roots = symbols->global_count + vm->height + vm->depth;
    vm->surcharge += roots;
    arrays_sweep(&vm->heap, roots);
}

/* These return NULL, or what went wrong. */

static char *make_array(Vm *vm, DataType type)
{
    Word *size = &vm->stack[vm->height - 1];
    if (size->bits < 0)
        return g_strdup_printf("the size of an array cannot be negative, and this is %d",
                               size->bits);
    if (arrays_crowded(&vm->heap, size->bits))
        collect_garbage(vm);
    int32_t number = arrays_make(&vm->heap, type_element_of(type), size->bits);
    if (number < 0)
        return g_strdup_printf("out of memory: an array of %d elements does not fit the heap of "
                               "%d MiB, of which %" PRId64 " MiB are in use",
                               size->bits, LIMIT_RUN_HEAP_BYTES >> 20, vm->heap.bytes >> 20);
    vm->surcharge += STEPS_AN_ARRAY + size->bits / WORDS_A_STEP;
    *size = (Word){number, type};
    return NULL;
}

static char *explain_index(const Vm *vm, const Word *operands)
{
    int32_t length = vm->heap.arrays[operands[0].bits].length;
    if (operands[0].bits == EMPTY_ARRAY)
        return g_strdup_printf("index %d is out of bounds: no array was ever assigned here",
                               operands[1].bits);
    return g_strdup_printf("index %d is out of bounds for an array of length %d", operands[1].bits,
                           length);
}

static char *explain_overflow(const Vm *vm, const Instruction *call)
{
    return g_strdup_printf("stack overflow: there is no room to call '%s', with %d calls under way",
                           symbol_table_at(vm->code->symbols, call->subject)->name, vm->depth);
}

static char *perform(Vm *vm, const Instruction *instruction)
{
    Word *top = vm->stack + vm->height;
    switch (instruction->opcode) {
    case OP_NEWARRAY:
        return make_array(vm, instruction->type);
    case OP_READ:
        return streams_read(&vm->streams, instruction->type, top);
    case OP_PRINT:
        return streams_print(&vm->streams, top[-1]);
    case OP_PRINTS: {
        const SyntaxNode *string = &vm->code->symbols->syntax->nodes[instruction->operand];
        return streams_write(&vm->streams, string->text, (size_t)string->constant);
    }
    case OP_HALT:
        vm->has_halted = true;
        return NULL;
    case OP_IALOAD:
    case OP_IASTORE:
        return explain_index(vm, top - bytecode_pops(vm->code, vm->counter));
    case OP_CALL:
        return explain_overflow(vm, instruction);
    default:
        return g_strdup("division by zero");
    }
}

/* Takes the message. */
static void stop(Vm *vm, char *message)
{
    const Instruction *instruction = bytecode_at(vm->code, vm->counter);
    vm->fault = (ProgramFault){.span = instruction->span, .node = instruction->node};
    vm->fault.message = message;
    if (instruction->opcode == OP_IASTORE)
        vm->fault.span = syntax_shape(vm->code->symbols->syntax, instruction->node + 1)->span;
}

static void step_slowly(Vm *vm)
{
    char *problem = perform(vm, bytecode_at(vm->code, vm->counter));
    if (problem) {
        stop(vm, problem);
        return;
    }
    vm->height += bytecode_pushes(vm->code, vm->counter) - bytecode_pops(vm->code, vm->counter);
    vm->counter += !vm->has_halted;
    vm->steps++;
}

void vm_advance(Vm *vm, int64_t count)
{
    for (int64_t goal = vm->steps + count; vm_is_running(vm) && vm->steps < goal;) {
        int64_t bound = MIN(goal, vm->step_limit - vm->surcharge);
        if (vm->steps >= bound) {
            stop(vm, g_strdup_printf("the program is still running at the limit of %" PRId64
                                     " steps; --max-steps sets another",
                                     vm->step_limit));
            return;
        }
        vm->steps += operations_run(vm, vm->fused, bound - vm->steps);
        vm->steps += operations_run(vm, vm->plain, bound - vm->steps);
        if (vm->steps < bound)
            step_slowly(vm);
    }
}

void vm_run(Vm *vm)
{
    while (vm_is_running(vm)) {
        vm_advance(vm, STEPS_BETWEEN_ECHOES);
        streams_flush(&vm->streams);
    }
}
