/* Statements. */
#include "translate/run/machine.h"

#include "base/limits.h"

void note_unknown_code(Machine *machine, const Code *code)
{
    bool is_closed = machine->program->style == ACTIONS_TEXTBOOK;
    machine->calls[code->form == FORM_OPAQUE && !is_closed ? EXPOSED_TO_FOREIGN : code->reach]++;
    if (code->prints)
        print_gap(machine);
}

void lose_effects(Machine *machine, const Code *code, Value unknown)
{
    Flow before = machine->flow;
    machine_charge(machine, 1);
    for (int i = 0; i < code->count; i++)
        lose_effects(machine, code->parts[i], unknown);
    if (steering_does_something(code->steering))
        machine->doubt = code->span;
    bool is_lexer = !machine->translation;
    if (code->form == FORM_ASSIGNMENT || code->form == FORM_POSTFIX || code->form == FORM_LOSS)
        lose_place(machine, code->parts[0], unknown);
    else if (code->form == FORM_LIBRARY && code->builtin->written)
        lose_place(machine, code->parts[code->builtin->written - 1], unknown);
    else if (code->form == FORM_LIBRARY || code->form == FORM_ROUTINE || code->form == FORM_CALL ||
             code->form == FORM_OPAQUE)
        note_unknown_code(machine, code);
    else if (code->form == FORM_LEAVE)
        machine->leaving = LEAVING_PERHAPS;
    else if (code->form == FORM_BREAK || code->form == FORM_CONTINUE ||
             (code->form == FORM_RETURN && is_lexer))
        machine->flow = FLOW_UNSURE;
    else if (code->form == FORM_LOOP && !is_lexer)
        machine->flow = before;
}

/* Runs a block's statements from one on. */
static void execute_from(Machine *machine, const Code *block, int first)
{
    for (int i = first; i < block->count && !machine_has_stopped(machine); i++) {
        if (machine->flow == FLOW_UNSURE)
            lose_effects(machine, block->parts[i], value_unknown(block->span));
        else if (machine->flow == FLOW_ON)
            execute(machine, block->parts[i]);
    }
}

/* A call such as append(list, item), whose result is not used, is taken to change the object that
 * it is given. That object is from then on described by the call. */
static void absorb_call(Machine *machine, const Code *call, const Term *term)
{
    bool adds_something = call->is_method && term->count > 1;
    for (int i = 1; i < term->count; i++) {
        Sort sort = term->arguments[i].value.sort;
        adds_something |= !sort_is_number(sort) && sort != SORT_NULL && sort != SORT_NAME;
    }
    if (!adds_something || term->arguments[0].value.sort != SORT_TERM)
        return;
    Value changed = {SORT_TERM, .term = term};
    replace_shared(machine, term->arguments[0].value, changed);
    if (call->parts[0]->form == FORM_VARIABLE)
        variable_write(machine, call->parts[0]->variable, changed);
}

static void execute_statement(Machine *machine, const Code *code)
{
    Value result = evaluate(machine, code);
    const Code *call = code->parts[0];
    if (call->form != FORM_CALL || machine->fault)
        return;
    absorb_call(machine, call, result.term);
    /* A method may change a string or a struct too. */
    Sort object = call->is_method ? result.term->arguments[0].value.sort : SORT_TERM;
    if (object != SORT_TERM && code_is_place(call->parts[0]))
        lose_place(machine, call->parts[0], value_unknown(call->span));
}

static void execute_if(Machine *machine, const Code *code)
{
    Value condition = evaluate(machine, code->parts[0]);
    Verdict verdict = verdict_of(condition);
    if (machine_has_stopped(machine))
        return;
    if (verdict != TRUTH_UNKNOWN) {
        execute(machine, code->parts[verdict == TRUTH_TRUE ? 1 : 2]);
        return;
    }
    lose_effects(machine, code->parts[1], unknown_from(code->parts[0], &condition, 1));
    lose_effects(machine, code->parts[2], unknown_from(code->parts[0], &condition, 1));
}

static void execute_loop(Machine *machine, const Code *code)
{
    machine->loop_depth++;
    for (bool skips_test = code->number; !machine_has_stopped(machine); skips_test = false) {
        Value condition =
            skips_test ? value_integer(SORT_INT, 1) : evaluate(machine, code->parts[0]);
        Verdict verdict = verdict_of(condition);
        if (verdict == TRUTH_FALSE || machine->fault)
            break;
        bool is_followed = verdict == TRUTH_TRUE && machine->work <= LIMIT_LOOP_WORK &&
                           !store_is_full(machine->store);
        if (is_followed)
            execute(machine, code->parts[1]);
        Flow flow = machine->flow;
        machine->flow = flow == FLOW_STOP ? flow : FLOW_ON;
        if (!is_followed || flow == FLOW_UNSURE) {
            lose_effects(machine, code, unknown_from(code, &condition, 1));
            break;
        }
        if (flow == FLOW_BREAK)
            break;
        if (code->count > 2 && !machine_has_stopped(machine))
            evaluate(machine, code->parts[2]);
    }
    machine->loop_depth--;
}

static void execute_switch(Machine *machine, const Code *code)
{
    Value value = evaluate(machine, code->parts[0]);
    const Code *body = code->parts[1];
    int chosen = body->count;
    Verdict verdict = TRUTH_FALSE;
    for (int i = 0; i < body->count && verdict == TRUTH_FALSE; i++) {
        const Code *label = body->parts[i];
        if (label->form == FORM_CASE && label->count > 0)
            verdict = verdict_of(
                apply_operator(machine, code, value, evaluate(machine, label->parts[0])));
        if (label->form == FORM_CASE && (label->count == 0 || verdict == TRUTH_TRUE))
            chosen = i;
    }
    if (verdict == TRUTH_UNKNOWN)
        lose_effects(machine, body, unknown_from(code->parts[0], &value, 1));
    else
        execute_from(machine, body, chosen);
    /* What made the flow unsure was a break of this switch, unless a loop or a lexer is near. */
    if (machine->flow == FLOW_BREAK ||
        (machine->flow == FLOW_UNSURE && machine->loop_depth == 0 && machine->translation))
        machine->flow = FLOW_ON;
}

void execute(Machine *machine, const Code *code)
{
    switch (code->form) {
    case FORM_STATEMENT:
        execute_statement(machine, code);
        break;
    case FORM_BLOCK:
        execute_from(machine, code, 0);
        break;
    case FORM_IF:
        execute_if(machine, code);
        break;
    case FORM_LOOP:
        execute_loop(machine, code);
        break;
    case FORM_SWITCH:
        execute_switch(machine, code);
        break;
    case FORM_CASE:
        break;
    case FORM_BREAK:
    case FORM_CONTINUE:
        machine->flow = code->form == FORM_BREAK ? FLOW_BREAK : FLOW_CONTINUE;
        break;
    default: {
        Value result = evaluate(machine, code);
        if (code->form != FORM_LOSS)
            record_statement(machine->recorder, code, result);
    }
    }
}
