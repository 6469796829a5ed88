/* Calls of the file's own functions. */
#include "translate/run/machine.h"

#include "base/limits.h"

/* A function's variables have one value each, so those of a call further out are put aside. */
static Value run_body(Machine *machine, const Routine *routine, const Value *arguments)
{
    Value outer[LIMIT_ARGUMENTS];
    for (int i = 0; i < routine->local_count; i++) {
        Variable *local = routine->locals[i];
        outer[i] = local->value;
        variable_write(machine, local,
                       i < routine->parameter_count
                           ? convert(arguments[i], local->type, &machine->fault)
                           : (Value){0});
    }
    Recorder *recorder = g_steal_pointer(&machine->recorder);
    machine->loop_depth++;
    machine->call_nesting += routine->body->depth;
    execute(machine, routine->body);
    machine->call_nesting -= routine->body->depth;
    machine->loop_depth--;
    machine->recorder = recorder;
    Value result = routine->result.value;
    for (int i = 0; i < routine->local_count; i++)
        routine->locals[i]->value = outer[i];
    return result;
}

Value call_routine(Machine *machine, const Code *call)
{
    Value arguments[LIMIT_ARGUMENTS] = {0};
    for (int i = 0; i < call->count; i++)
        arguments[i] = evaluate(machine, call->parts[i]);
    if (machine_has_stopped(machine))
        return (Value){0};
    bool is_run = call->routine->body && machine->work <= LIMIT_LOOP_WORK &&
                  machine->call_nesting <= LIMIT_CALL_NESTING;
    Flow before = machine->flow;
    Value result = is_run ? run_body(machine, call->routine, arguments) : (Value){0};
    if (!is_run || machine->leaving == LEAVING_PERHAPS || machine->flow == FLOW_UNSURE) {
        note_unknown_code(machine, call);
        result = (Value){0};
    }
    machine->leaving = LEAVING_NOT;
    machine->flow = machine->flow == FLOW_STOP ? FLOW_STOP : before;
    return value_is_known(result) && result.sort != SORT_TERM
               ? result
               : unknown_from(call, arguments, call->count);
}
