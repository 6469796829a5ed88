#include "translate/run/machine.h"

void machine_init(Machine *machine, Program *program, const Trace *trace)
{
    *machine = (Machine){.program = program,
                         .store = program->store,
                         .trace = trace,
                         .stack = g_array_new(FALSE, FALSE, sizeof(Slot)),
                         .bindings = g_array_new(FALSE, FALSE, sizeof(Slot)),
                         .node = NO_NODE,
                         .elements = elements_new(),
                         .holders = g_ptr_array_new()};
}

void machine_finish(Machine *machine)
{
    token_reader_free(machine->token_reader);
    recorder_free(machine->recorder);
    g_array_unref(machine->stack);
    g_array_unref(machine->bindings);
    g_hash_table_unref(machine->elements);
    g_ptr_array_unref(machine->holders);
}

/* An initial value is no news, and a fault in one is none of the input's. */
static void run_prelude(Machine *machine)
{
    const GPtrArray *prelude = machine->program->prelude;
    for (guint i = 0; i < prelude->len; i++) {
        const Code *initialiser = prelude->pdata[i];
        Variable *variable = initialiser->parts[0]->variable;
        Value value =
            convert(evaluate(machine, initialiser->parts[1]), variable->type, &machine->fault);
        variable->value = variable->exposure == EXPOSED_TO_LEXER ? (Value){0} : value;
        machine->fault = FAULT_NONE;
    }
    execute(machine, machine->program->initial_action);
    machine->fault = FAULT_NONE;
    machine->flow = FLOW_ON;
}

void machine_start(Machine *machine, Program *program, Translation *translation)
{
    machine_init(machine, program, translation->trace);
    machine->translation = translation;
    if (translation->options.flex_file && program->style == ACTIONS_YACC)
        machine->token_reader =
            token_reader_new(program, translation->trace, translation->options.lexer);
    run_prelude(machine);
}

Value machine_rehearse(Machine *machine, RuleId rule)
{
    const Rule *written = &machine->trace->grammar->rules[rule];
    const GArray *actions = machine->program->schemes[rule].actions;
    Activation activation = {.shown_at = NO_NODE, .symbol = written->lhs};
    Recorder *recorder = g_steal_pointer(&machine->recorder);
    machine->node = NO_NODE;
    machine->base = machine->stack->len - (guint)written->length;
    machine->activation = &activation;
    machine->is_heard = true;
    machine->message = NULL;
    machine->steering = (Steering){0};
    machine->doubt = (Span){0};
    for (guint i = 0; actions && i < actions->len; i++) {
        const Code *code = g_array_index(actions, RuleAction, i).code;
        if (code)
            execute(machine, code);
        else
            activation.own =
                read_slot(machine, &g_array_index(machine->stack, Slot, machine->base));
    }
    if (machine->flow != FLOW_STOP || machine->steering.jump == JUMP_ERROR)
        machine->flow = FLOW_ON;
    machine->is_heard = false;
    machine->activation = NULL;
    machine->recorder = recorder;
    return activation.own;
}
