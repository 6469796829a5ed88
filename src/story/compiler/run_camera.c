#include "story/compiler/run_camera.h"

/* What is remembered, and by which number. */
typedef enum {
    KEY_VALUE,      /* a place: its id */
    KEY_FRAME_BORN, /* a level: a step */
    KEY_FRAME_FOCUS,
    KEY_ARRAY_BORN, /* an array: a step */
    KEY_ARRAY_USED,
    KEY_ARRAY_FOCUS,
} KeyKind;

/* An expression whose value waits on the stack. */
typedef struct {
    AbstractId node;
    int below; /* an index of Pending, or -1 */
} Pending;

struct RunCamera {
    const Vm *vm;
    GHashTable *memory;
    int cut;
    int global_focus;
    DeclarationId *globals; /* by slot */
    GArray *pending;
    int *pending_tops; /* by address: the top one before the instruction */
};

typedef struct {
    uint64_t key, value;
} Memory;

static uint64_t key_of(KeyKind kind, int64_t number)
{
    return shape_id("", kind, number);
}

static uint64_t recall(const RunCamera *camera, KeyKind kind, int64_t number, uint64_t otherwise)
{
    uint64_t key = key_of(kind, number);
    const Memory *found = g_hash_table_lookup(camera->memory, &key);
    return found ? found->value : otherwise;
}

static int recall_int(const RunCamera *camera, KeyKind kind, int64_t number, int otherwise)
{
    return (int)recall(camera, kind, number, (uint64_t)otherwise);
}

static void remember(RunCamera *camera, KeyKind kind, int64_t number, uint64_t value)
{
    g_hash_table_add(camera->memory,
                     g_memdup2(&(Memory){key_of(kind, number), value}, sizeof(Memory)));
}

static int push_pending(RunCamera *camera, AbstractId node, int below)
{
    g_array_append_vals(camera->pending, &(Pending){node, below}, 1);
    return (int)camera->pending->len - 1;
}

static Pending pending_at(const RunCamera *camera, int index)
{
    return g_array_index(camera->pending, Pending, index);
}

/* The stack has the same expressions on it whenever an instruction is reached. The GOTO of an `and`
 * or an `or` takes that operator's value along to its target. */
static void find_pending(RunCamera *camera, const Bytecode *code)
{
    Address count = (Address)code->instructions->len;
    g_autofree AbstractId *joins = g_new0(AbstractId, (gsize)count);
    int top = -1;
    for (Address address = 0; address < count; address++) {
        const Instruction *instruction = bytecode_at(code, address);
        if (joins[address])
            top = push_pending(camera, joins[address], pending_at(camera, top).below);
        camera->pending_tops[address] = top;
        bool carries = instruction->opcode == OP_GOTO && top >= 0;
        if (carries && !joins[instruction->operand])
            joins[instruction->operand] = instruction->node;
        for (int pops = bytecode_pops(code, address) + carries; pops > 0; pops--)
            top = pending_at(camera, top).below;
        if (bytecode_pushes(code, address) > 0)
            top = push_pending(camera, instruction->node, top);
    }
}

RunCamera *run_camera_new(const Vm *vm)
{
    const SymbolTable *symbols = vm->code->symbols;
    RunCamera *camera = g_new(RunCamera, 1);
    *camera = (RunCamera){
        .vm = vm,
        .memory = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .globals = g_new(DeclarationId, (gsize)symbols->global_count),
        .pending = g_array_new(FALSE, FALSE, sizeof(Pending)),
        .pending_tops = g_new(int, vm->code->instructions->len),
    };
    for (DeclarationId id = 0; id < (DeclarationId)symbols->declarations->len; id++) {
        if (symbol_table_at(symbols, id)->kind == DECLARED_GLOBAL)
            camera->globals[symbol_table_at(symbols, id)->slot] = id;
    }
    find_pending(camera, vm->code);
    return camera;
}

void run_camera_free(RunCamera *camera)
{
    g_hash_table_unref(camera->memory);
    g_array_unref(camera->pending);
    g_free(camera->pending_tops);
    g_free(camera->globals);
    g_free(camera);
}

void run_camera_cut(RunCamera *camera, int step)
{
    g_hash_table_remove_all(camera->memory);
    camera->cut = step;
}

/* A number for a place, which changes with a cut, and when an array's number is used again. */
static int64_t place_key(const RunCamera *camera, Place place)
{
    int born = place.kind == PLACE_ELEMENT
                   ? recall_int(camera, KEY_ARRAY_BORN, place.array, camera->cut)
                   : camera->cut;
    return (int64_t)shape_id("place", (int64_t)shape_id("", place.kind, born),
                             (int64_t)place.array << 32 | place.index);
}

Held run_camera_look(const RunCamera *camera, Place place)
{
    const Vm *vm = camera->vm;
    int64_t key = place_key(camera, place);
    Held held = {{0}, recall(camera, KEY_VALUE, key, (uint64_t)key), NO_DECLARATION, NO_ABSTRACT};
    if (place.kind == PLACE_STACK) {
        held.word = vm->stack[place.index];
    } else if (place.kind == PLACE_GLOBAL) {
        held.word = vm->globals[place.index];
        held.variable = camera->globals[place.index];
    } else {
        const HeapArray *array = &vm->heap.arrays[place.array];
        held.word = (Word){array->elements[place.index], array->element_type};
    }
    return held;
}

void run_camera_follow(RunCamera *camera, Place place, ShapeId id, int step)
{
    const Vm *vm = camera->vm;
    if (id != NO_SHAPE)
        remember(camera, KEY_VALUE, place_key(camera, place), id);
    if (place.kind == PLACE_GLOBAL) {
        camera->global_focus = place.index;
    } else if (place.kind == PLACE_ELEMENT) {
        remember(camera, KEY_ARRAY_FOCUS, place.array, (uint64_t)place.index);
        remember(camera, KEY_ARRAY_USED, place.array, (uint64_t)step);
    } else if (place.index < vm_frame(vm, vm->depth).first_operand) {
        remember(camera, KEY_FRAME_FOCUS, vm->depth, (uint64_t)(place.index - vm->base));
    }
}

void run_camera_note_call(RunCamera *camera, int step)
{
    remember(camera, KEY_FRAME_BORN, camera->vm->depth, (uint64_t)step);
    remember(camera, KEY_FRAME_FOCUS, camera->vm->depth, 0);
}

void run_camera_note_array(RunCamera *camera, int32_t number, int step)
{
    remember(camera, KEY_ARRAY_BORN, number, (uint64_t)step);
    remember(camera, KEY_ARRAY_USED, number, (uint64_t)step);
    remember(camera, KEY_ARRAY_FOCUS, number, 0);
}

/* Of the `total` places from `start` on. */
static Strip shoot_strip(const RunCamera *camera, Place start, int total, int focus)
{
    Strip strip = {total, MAX(MIN(focus, total - 1), 0), 0, NULL};
    strip.first = MAX(strip.focus - STRIP_REACH, 0);
    strip.kept = g_new(Held, (gsize)(strip_end(&strip) - strip.first));
    for (int i = strip.first; i < strip_end(&strip); i++)
        strip.kept[i - strip.first] =
            run_camera_look(camera, (Place){start.kind, start.array, start.index + i});
    return strip;
}

static void name_locals(const SymbolTable *symbols, DeclarationId latest, Strip *locals)
{
    for (int slot = locals->total - 1; slot >= locals->first; slot--) {
        if (slot < strip_end(locals))
            locals->kept[slot - locals->first].variable = latest;
        latest = symbol_table_at(symbols, latest)->follows;
    }
}

/* A caller's arguments have become the slots of the frame above. */
static void name_operands(const RunCamera *camera, VmFrame frame, bool waits, Strip *operands)
{
    int top = camera->pending_tops[frame.at];
    for (int given = waits ? bytecode_pops(camera->vm->code, frame.at) : 0; given > 0; given--)
        top = pending_at(camera, top).below;
    for (int i = operands->total - 1; i >= operands->first; i--) {
        operands->kept[i - operands->first].node = pending_at(camera, top).node;
        top = pending_at(camera, top).below;
    }
}

static FrameShot shoot_frame(const RunCamera *camera, int32_t level)
{
    const Vm *vm = camera->vm;
    const SymbolTable *symbols = vm->code->symbols;
    VmFrame frame = vm_frame(vm, level);
    int locals =
        frame.locals == NO_DECLARATION ? 0 : symbol_table_at(symbols, frame.locals)->slot + 1;
    int operands = frame.end - frame.first_operand;
    FrameShot shot = {
        frame.routine->function,
        level,
        recall_int(camera, KEY_FRAME_BORN, level, camera->cut),
        level > 0 ? vm->calls[level - 1].from + 1 : NO_ADDRESS,
        shoot_strip(camera, (Place){PLACE_STACK, 0, frame.base}, locals,
                    recall_int(camera, KEY_FRAME_FOCUS, level, 0)),
        shoot_strip(camera, (Place){PLACE_STACK, 0, frame.first_operand}, operands, operands),
    };
    name_locals(symbols, frame.locals, &shot.locals);
    name_operands(camera, frame, level < vm->depth, &shot.operands);
    return shot;
}

static void find_arrays(const Strip *strip, GArray *arrays)
{
    for (int i = strip->first; i < strip_end(strip); i++) {
        const Held *held = strip_at(strip, i);
        if (!type_is_array(held->word.type) || held->word.bits == EMPTY_ARRAY)
            continue;
        guint known = 0;
        while (known < arrays->len &&
               g_array_index(arrays, ArrayShot, known).number != held->word.bits)
            known++;
        if (known == arrays->len)
            g_array_append_vals(arrays, &(ArrayShot){held->word.bits, .variable = NO_DECLARATION},
                                1);
        ArrayShot *array = &g_array_index(arrays, ArrayShot, known);
        array->variable = array->variable == NO_DECLARATION ? held->variable : array->variable;
    }
}

static int latest_used_first(gconstpointer one, gconstpointer other, gpointer camera)
{
    return recall_int(camera, KEY_ARRAY_USED, ((const ArrayShot *)other)->number, 0) -
           recall_int(camera, KEY_ARRAY_USED, ((const ArrayShot *)one)->number, 0);
}

static void shoot_arrays(const RunCamera *camera, RunStep *step)
{
    for (guint i = 0; i < step->frames->len; i++) {
        find_arrays(&run_frame(step, i)->locals, step->arrays);
        find_arrays(&run_frame(step, i)->operands, step->arrays);
    }
    find_arrays(&step->globals, step->arrays);
    g_array_sort_with_data(step->arrays, latest_used_first, (gpointer)camera);
    for (guint i = 0; i < MIN(step->arrays->len, MOST_ARRAYS); i++) {
        ArrayShot *array = &g_array_index(step->arrays, ArrayShot, i);
        array->born = recall_int(camera, KEY_ARRAY_BORN, array->number, camera->cut);
        array->elements = shoot_strip(camera, (Place){PLACE_ELEMENT, array->number, 0},
                                      camera->vm->heap.arrays[array->number].length,
                                      recall_int(camera, KEY_ARRAY_FOCUS, array->number, 0));
    }
}

void run_camera_shoot(const RunCamera *camera, RunStep *step)
{
    const Vm *vm = camera->vm;
    step->frames = g_array_new(FALSE, FALSE, sizeof(FrameShot));
    step->arrays = g_array_new(FALSE, FALSE, sizeof(ArrayShot));
    for (int32_t level = vm->depth; level >= 0 && step->frames->len < MOST_FRAMES; level--) {
        FrameShot frame = shoot_frame(camera, level);
        g_array_append_val(step->frames, frame);
    }
    step->globals = shoot_strip(camera, (Place){PLACE_GLOBAL, 0, 0},
                                vm->code->symbols->global_count, camera->global_focus);
    shoot_arrays(camera, step);
}

void run_shots_clear(RunStep *step)
{
    for (guint i = 0; i < step->frames->len; i++) {
        g_free(run_frame(step, i)->locals.kept);
        g_free(run_frame(step, i)->operands.kept);
    }
    for (guint i = 0; i < step->arrays->len; i++)
        g_free(g_array_index(step->arrays, ArrayShot, i).elements.kept);
    g_free(step->globals.kept);
    g_array_unref(step->frames);
    g_array_unref(step->arrays);
}
