/* The program is run again on the input that it had, one instruction at a time where it is shown.
 */
#include "story/compiler/run_script.h"

#include "story/compiler/run_camera.h"
#include "story/compiler/run_route.h"

enum { FAMILIAR_VISITS = 2, FAMILIAR_USES = 3 };

typedef struct {
    RunScript *script;
    Vm *vm;
    RunCamera *camera;
    int *visits; /* by address */
    int uses[OPCODE_COUNT];
} Rerun;

static void add_step(Rerun *rerun, RunStep step)
{
    const Vm *vm = rerun->vm;
    step.counter = vm->has_halted || step.kind == RUN_ERROR ? NO_ADDRESS : vm->counter;
    step.steps = vm->steps;
    step.consumed = vm->streams.consumed;
    step.printed = vm->streams.output->len;
    run_camera_shoot(rerun->camera, &step);
    g_array_append_val(rerun->script->steps, step);
}

static Place on_stack(int32_t index)
{
    return (Place){PLACE_STACK, 0, index};
}

/* The next instruction, with the operands that it is about to take. */
static RunStep begin_step(const Rerun *rerun, RunStepKind kind)
{
    const Vm *vm = rerun->vm;
    RunStep step = {.kind = kind, .done = vm->counter};
    if (bytecode_at(vm->code, vm->counter)->opcode != OP_CALL)
        step.taken_count = bytecode_pops(vm->code, vm->counter);
    for (int i = 0; i < step.taken_count; i++)
        step.taken[i] = run_camera_look(rerun->camera, on_stack(vm->height - step.taken_count + i));
    return step;
}

/* The variable or the element that an instruction loads or stores. */
static Place place_named(const Vm *vm, const Instruction *instruction, const Held *taken)
{
    if (instruction->opcode == OP_IALOAD || instruction->opcode == OP_IASTORE)
        return (Place){PLACE_ELEMENT, taken[0].word.bits, taken[1].word.bits};
    if (instruction->opcode == OP_GLOAD || instruction->opcode == OP_GSTORE)
        return (Place){PLACE_GLOBAL, 0, instruction->operand};
    if (instruction->subject != NO_DECLARATION)
        return on_stack(vm->base + instruction->operand);
    return (Place){PLACE_NONE, 0, 0};
}

/* A stored or returned value is the one that was on top; any other that is pushed is new. */
static void follow_values(Rerun *rerun, RunStep *step, int number)
{
    const Vm *vm = rerun->vm;
    const Instruction *instruction = bytecode_at(vm->code, step->done);
    bool pushes = bytecode_pushes(vm->code, step->done) > 0;
    bool returns = instruction->opcode == OP_IRETURN || instruction->opcode == OP_ARETURN;
    Place named = place_named(vm, instruction, step->taken);
    Place target = pushes || returns ? on_stack(vm->height - 1) : named;
    if (target.kind == PLACE_NONE)
        return;
    if (pushes && named.kind != PLACE_NONE) {
        step->copied = run_camera_look(rerun->camera, named).id;
        run_camera_follow(rerun->camera, named, NO_SHAPE, number);
    }
    ShapeId id = pushes ? shape_id("value", number, 0) : step->taken[step->taken_count - 1].id;
    run_camera_follow(rerun->camera, target, id, number);
    step->given = run_camera_look(rerun->camera, target);
    if (instruction->opcode == OP_NEWARRAY)
        run_camera_note_array(rerun->camera, step->given.word.bits, number);
}

/* Any instruction is after a few visits, and so is a plain push once there have been a few. */
static bool is_familiar(Rerun *rerun, Address address)
{
    Opcode opcode = bytecode_at(rerun->vm->code, address)->opcode;
    bool is_plain =
        opcode == OP_ICONST || opcode == OP_ILOAD || opcode == OP_ALOAD || opcode == OP_GLOAD;
    bool is_usual = rerun->uses[opcode]++ >= FAMILIAR_USES && is_plain;
    return rerun->visits[address]++ >= FAMILIAR_VISITS || is_usual;
}

static void add_instruction(Rerun *rerun)
{
    int number = (int)rerun->script->steps->len;
    RunStep step = begin_step(rerun, RUN_INSTRUCTION);
    step.is_familiar = is_familiar(rerun, step.done);
    vm_advance(rerun->vm, 1);
    if (bytecode_at(rerun->vm->code, step.done)->opcode == OP_CALL)
        run_camera_note_call(rerun->camera, number);
    else
        follow_values(rerun, &step, number);
    add_step(rerun, step);
}

static void add_skip(Rerun *rerun, int64_t goal)
{
    vm_advance(rerun->vm, goal - rerun->vm->steps);
    run_camera_cut(rerun->camera, (int)rerun->script->steps->len);
    add_step(rerun, (RunStep){.kind = RUN_SKIP, .done = NO_ADDRESS});
    rerun->script->is_abridged = true;
}

void run_script_init(RunScript *script, const Compilation *compilation, const Vm *finished,
                     int most_steps)
{
    *script = (RunScript){compilation, finished, g_array_new(FALSE, FALSE, sizeof(RunStep)), false};
    g_array_set_clear_func(script->steps, (GDestroyNotify)run_shots_clear);
    g_autoptr(GArray) legs = run_route_new(finished, most_steps);
    g_autoptr(Vm) vm = vm_again(finished);
    g_autoptr(RunCamera) camera = run_camera_new(vm);
    g_autofree int *visits = g_new0(int, vm->code->instructions->len);
    Rerun rerun = {script, vm, camera, visits, {0}};

    add_step(&rerun, (RunStep){.kind = RUN_OPENING, .done = NO_ADDRESS});
    for (guint i = 0; i < legs->len; i++) {
        Leg leg = g_array_index(legs, Leg, i);
        if (vm->steps < leg.start)
            add_skip(&rerun, leg.start);
        for (int64_t done = leg.start; done < leg.end; done++)
            add_instruction(&rerun);
    }
    if (finished->fault.message)
        add_step(&rerun, begin_step(&rerun, RUN_ERROR));
}

void run_script_finish(RunScript *script)
{
    g_array_unref(script->steps);
}
