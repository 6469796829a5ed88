/* Reading and writing what an action can name. */
#include "translate/run/machine.h"

static bool is_token(const Machine *machine, NodeId node)
{
    return grammar_is_terminal(machine->trace->grammar, machine->trace->nodes[node].symbol);
}

/* NULL if the place is no finished symbol. */
static Slot *find_slot(const Machine *machine, const Code *place)
{
    if (place->form == FORM_STACKED) {
        int64_t index = (int64_t)machine->base + place->number;
        return index >= 0 && index < machine->stack->len
                   ? &g_array_index(machine->stack, Slot, index)
                   : NULL;
    }
    for (guint i = machine->bindings->len;
         place->form == FORM_BOUND && i > machine->activation->first_binding; i--) {
        Slot *binding = &g_array_index(machine->bindings, Slot, i - 1);
        if (binding->name == place->name)
            return binding;
    }
    return NULL;
}

static Value *inherited_by(const Machine *machine, const Code *heir)
{
    return &machine->translation
                ->inherited[trace_children(machine->trace, machine->node)[heir->number]];
}

Value read_slot(Machine *machine, Slot *slot)
{
    if (slot->value.sort == SORT_NONE && is_token(machine, slot->node))
        slot->value = machine->translation->values[slot->node] = token_value(machine, slot->node);
    if (slot->value.sort != SORT_NONE)
        record_source(machine->recorder, slot->node);
    return slot->value;
}

/* A number that is read through another member of the union is a different number. */
static Value as_declared(Machine *machine, Value value, Sort type)
{
    if (value.sort == SORT_TOKEN && !machine->token_reader)
        return token_as(value, type, &machine->fault);
    bool is_punned = sort_is_number(value.sort) && sort_is_number(type) && value.sort != type;
    return is_punned && !program_binds_names(machine->program) ? (Value){0} : value;
}

static Value read_symbol(Machine *machine, const Code *place)
{
    Slot *slot = find_slot(machine, place);
    Value value = slot ? read_slot(machine, slot) : (Value){0};
    if (place->form == FORM_BOUND || !place->name)
        return value;
    Value member = value_field(value, place->name);
    return as_declared(machine, member.sort ? member : value, place->type);
}

static Value read_field(Machine *machine, const Code *place)
{
    const Slot *slot = find_slot(machine, place->parts[0]);
    if (slot && is_token(machine, slot->node) && program_binds_names(machine->program)) {
        record_source(machine->recorder, slot->node);
        return machine->translation->values[slot->node] =
                   token_attribute(machine, slot->node, place->name);
    }
    const Code *holder = place->parts[0];
    Value whole = code_is_place(holder) ? read_place(machine, holder) : evaluate(machine, holder);
    if (whole.sort == SORT_UNKNOWN)
        return whole;
    if (whole.sort == SORT_TOKEN && machine->translation) {
        /* Of a struct, no field is certain to be the token's text. */
        bool is_member =
            holder->form == FORM_STACKED && machine->program->grammar->semantics.members.length &&
            holder->symbol != NO_SYMBOL && !machine->program->symbols[holder->symbol].tag;
        return is_member ? as_declared(machine, whole, place->type) : whole;
    }
    Value field = value_field(whole, place->name);
    if (field.sort != SORT_NONE)
        return field;
    if (place->count > 1)
        return read_place(machine, place->parts[1]);
    return slot || holder->form == FORM_OWN ? place->value : (Value){0};
}

static Value read_character(Machine *machine, const Code *place, Value index)
{
    Value string = evaluate(machine, place->parts[0]);
    if (string.sort != SORT_STRING || !sort_is_integer(index.sort))
        return unknown_from(place, (Value[]){string, index}, 2);
    if (!string_reaches(machine, string.text, index.integer))
        machine->fault = FAULT_INDEX;
    return machine->fault ? (Value){0} : value_integer(SORT_CHAR, string.text[index.integer]);
}

Target target_of(Machine *machine, const Code *place)
{
    const Code *root = place;
    while (root->form == FORM_FIELD)
        root = root->parts[0];
    return (Target){place,
                    root->form == FORM_ELEMENT ? evaluate(machine, root->parts[1]) : (Value){0}};
}

Value read_target(Machine *machine, Target target)
{
    const Code *place = target.code;
    switch (place->form) {
    case FORM_VARIABLE:
        return variable_read(machine, place->variable);
    case FORM_OWN:
        if (!machine->activation)
            return (Value){0};
        if (machine->activation->own.sort != SORT_NONE)
            record_source(machine->recorder, machine->activation->shown_at);
        return machine->activation->own;
    case FORM_HEIR:
        return *inherited_by(machine, place);
    case FORM_FIELD:
        return target.index.sort == SORT_NONE
                   ? read_field(machine, place)
                   : value_field(read_target(machine, (Target){place->parts[0], target.index}),
                                 place->name);
    case FORM_POINTED:
        return unknown_from(place, (Value[]){evaluate(machine, place->parts[0])}, 1);
    case FORM_ELEMENT:
        return place->variable ? element_read(machine, place->variable, target.index)
                               : read_character(machine, place, target.index);
    default:
        return read_symbol(machine, place);
    }
}

Value read_place(Machine *machine, const Code *place)
{
    return read_target(machine, target_of(machine, place));
}

static void store(Machine *machine, Target target, Value value);

/* Reading the whole is no part of what the action shows. */
static Value read_whole(Machine *machine, Target whole)
{
    Recorder *recorder = g_steal_pointer(&machine->recorder);
    Value value =
        code_is_place(whole.code) ? read_target(machine, whole) : evaluate(machine, whole.code);
    machine->recorder = recorder;
    return value;
}

static Value write_field(Machine *machine, Target target, Value value)
{
    const Code *place = target.code;
    Target whole = {place->parts[0], target.index};
    if (place->form == FORM_POINTED && code_is_place(whole.code))
        whole = target_of(machine, whole.code);
    Value old = read_whole(machine, whole);
    bool is_object = old.sort == SORT_TERM;
    if (!is_object && (place->form == FORM_POINTED || !code_is_place(whole.code))) {
        machine->calls[EXPOSED_TO_ALL] += place->form == FORM_POINTED && old.sort != SORT_TOKEN;
        return value;
    }
    value = is_object ? value : convert(value, place->type, &machine->fault);
    Value changed = store_with_field(machine->store, old, (Argument){place->name, value});
    if (is_object)
        replace_shared(machine, old, changed);
    if (code_is_place(whole.code) && whole.code->form != FORM_POINTED)
        store(machine, whole, changed);
    return value;
}

/* Through a pointer, or into a string. */
static void write_elsewhere(Machine *machine, Target target)
{
    const Code *whole = target.code->parts[0];
    Value old = code_is_place(whole)
                    ? read_whole(machine, (Target){whole, value_unknown(whole->span)})
                    : (Value){0};
    machine->calls[EXPOSED_TO_ALL]++;
    if (old.sort != SORT_STRING)
        return;
    replace_shared(machine, old, value_unknown(target.code->span));
    lose_place(machine, whole, value_unknown(target.code->span));
}

static void store(Machine *machine, Target target, Value value)
{
    const Code *place = target.code;
    Slot *slot = find_slot(machine, place);
    if (slot)
        slot->value = value;
    else if (place->form == FORM_VARIABLE)
        variable_write(machine, place->variable, value);
    else if (place->form == FORM_OWN && machine->activation)
        set_own(machine->activation, value);
    else if (place->form == FORM_HEIR)
        *inherited_by(machine, place) = value;
    else if (place->form == FORM_ELEMENT && place->variable)
        element_write(machine, place->variable, target.index, value);
    else if (place->form == FORM_ELEMENT)
        write_elsewhere(machine, target);
    else if (place->form == FORM_FIELD || place->form == FORM_POINTED)
        write_field(machine, target, value);
}

Value write_target(Machine *machine, Target target, Value value)
{
    if (machine->fault)
        return value;
    if (target.code->form == FORM_FIELD || target.code->form == FORM_POINTED)
        return write_field(machine, target, value);
    Value converted = convert(value, target.code->type, &machine->fault);
    if (converted.sort == SORT_UNKNOWN)
        converted = unknown_from(target.code, &value, 1);
    if (!machine->fault)
        store(machine, target, converted);
    return converted;
}

/* No part of the place is evaluated, since the code around it may not run. */
void lose_place(Machine *machine, const Code *place, Value unknown)
{
    const Code *root = place;
    while (root->form == FORM_FIELD || root->form == FORM_POINTED ||
           (root->form == FORM_ELEMENT && !root->variable))
        root = root->parts[0];
    bool is_direct = place == root || (place->parts[0] == root && root->form != FORM_ELEMENT);
    if (!code_is_place(root))
        machine->calls[EXPOSED_TO_ALL]++;
    else
        store(machine,
              (Target){is_direct ? place : root, root->form == FORM_ELEMENT ? unknown : (Value){0}},
              unknown);
}
