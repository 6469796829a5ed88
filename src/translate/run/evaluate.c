/* Expressions. */
#include "translate/run/machine.h"

Value unknown_from(const Code *code, const Value *operands, int count)
{
    for (int i = 0; i < count; i++) {
        if (operands[i].sort == SORT_UNKNOWN && operands[i].cause.length)
            return operands[i];
    }
    return value_unknown(code->span);
}

Verdict verdict_of(Value value)
{
    if (sort_is_number(value.sort))
        return number_as_real(value) != 0 ? TRUTH_TRUE : TRUTH_FALSE;
    return value.sort == SORT_NULL     ? TRUTH_FALSE
           : value.sort == SORT_STRING ? TRUTH_TRUE
                                       : TRUTH_UNKNOWN;
}

static bool is_textbook(const Machine *machine)
{
    return machine->program->style == ACTIONS_TEXTBOOK;
}

static Value truth(const Machine *machine, bool holds)
{
    return value_integer(machine->program->is_java || is_textbook(machine) ? SORT_BOOL : SORT_INT,
                         holds);
}

static bool is_distinct_name(const Machine *machine, const char *name)
{
    return is_textbook(machine) || g_hash_table_contains(machine->program->constants, name) ||
           grammar_find_symbol(machine->program->grammar, name) != NO_SYMBOL;
}

/* Of values that are not both numbers. Outside textbooks, == on strings may compare pointers. */
static Verdict are_equal(const Machine *machine, Value left, Value right)
{
    if (left.sort == SORT_NULL || right.sort == SORT_NULL) {
        Value other = left.sort == SORT_NULL ? right : left;
        if (machine->program->is_java && sort_is_number(other.sort))
            return TRUTH_FALSE;
        Verdict is_set = verdict_of(other);
        return is_set == TRUTH_UNKNOWN ? is_set : is_set == TRUTH_TRUE ? TRUTH_FALSE : TRUTH_TRUE;
    }
    bool are_names = left.sort == SORT_NAME && right.sort == SORT_NAME;
    bool are_texts = is_textbook(machine) && left.sort == SORT_STRING && right.sort == SORT_STRING;
    if (!are_names && !are_texts)
        return TRUTH_UNKNOWN;
    if (g_str_equal(left.text, right.text))
        return TRUTH_TRUE;
    return is_distinct_name(machine, left.text) && is_distinct_name(machine, right.text)
               ? TRUTH_FALSE
               : TRUTH_UNKNOWN;
}

static Value concatenate(Machine *machine, Value left, Value right)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (!append_as_text(machine, text, left) || !append_as_text(machine, text, right))
        return (Value){0};
    return store_string(machine->store, text->str, text->len);
}

bool string_reaches(Machine *machine, const char *text, int64_t index)
{
    enum { BYTES_AN_OPERATION = 256 };
    gsize length = index < 0 ? 0 : strnlen(text, (gsize)index);
    machine_charge(machine, length / BYTES_AN_OPERATION);
    return (int64_t)length == index;
}

/* In C a string plus a number is a pointer into it, and in C++ a string plus a char is longer. */
static Value add_to_string(Machine *machine, Value left, Value right)
{
    if (machine->program->is_java || is_textbook(machine) || left.sort == right.sort ||
        left.sort == SORT_CHAR || right.sort == SORT_CHAR)
        return concatenate(machine, left, right);
    bool is_inside = left.sort == SORT_STRING && sort_is_integer(right.sort) &&
                     string_reaches(machine, left.text, right.integer);
    return is_inside ? value_string(left.text + right.integer) : (Value){0};
}

Value apply_operator(Machine *machine, const Code *code, Value left, Value right)
{
    Operator operation = code->form == FORM_SWITCH ? OPERATOR_EQUAL : code->operation;
    Value result = {0};
    if (sort_is_number(left.sort) && sort_is_number(right.sort)) {
        result = operate(operation, left, right, &machine->fault);
        if (operation >= OPERATOR_LESS && value_is_known(result))
            result = truth(machine, result.integer);
    } else if (operation == OPERATOR_ADD &&
               (left.sort == SORT_STRING || right.sort == SORT_STRING)) {
        result = add_to_string(machine, left, right);
    } else if (operation >= OPERATOR_EQUAL) {
        Verdict equal = are_equal(machine, left, right);
        if (equal != TRUTH_UNKNOWN)
            result = truth(machine, (equal == TRUTH_TRUE) == (operation == OPERATOR_EQUAL));
    }
    return value_is_known(result) ? result : unknown_from(code, (Value[]){left, right}, 2);
}

static bool is_text(Value value)
{
    return value.sort == SORT_STRING || value.sort == SORT_TERM || value.sort == SORT_NAME;
}

/* In a textbook, || also joins strings. */
static Value evaluate_logic(Machine *machine, const Code *code)
{
    Value left = evaluate(machine, code->parts[0]);
    bool may_join = code->form == FORM_OR && is_textbook(machine) && left.sort != SORT_BOOL;
    if (may_join) {
        Value right = evaluate(machine, code->parts[1]);
        if (is_text(left) || is_text(right) || !sort_is_number(left.sort) ||
            !sort_is_number(right.sort)) {
            Value joined = concatenate(machine, left, right);
            return value_is_known(joined) ? joined : unknown_from(code, (Value[]){left, right}, 2);
        }
        return truth(machine, verdict_of(left) == TRUTH_TRUE || verdict_of(right) == TRUTH_TRUE);
    }
    Verdict verdict = verdict_of(left);
    if (verdict == TRUTH_UNKNOWN) {
        lose_effects(machine, code->parts[1], unknown_from(code, &left, 1));
        return unknown_from(code, &left, 1);
    }
    if ((verdict == TRUTH_TRUE) == (code->form == FORM_OR))
        return truth(machine, verdict == TRUTH_TRUE);
    Value right = evaluate(machine, code->parts[1]);
    verdict = verdict_of(right);
    return verdict == TRUTH_UNKNOWN ? unknown_from(code, &right, 1)
                                    : truth(machine, verdict == TRUTH_TRUE);
}

static Value evaluate_choice(Machine *machine, const Code *code)
{
    Value condition = evaluate(machine, code->parts[0]);
    Verdict verdict = verdict_of(condition);
    if (verdict != TRUTH_UNKNOWN)
        return cast(evaluate(machine, code->parts[verdict == TRUTH_TRUE ? 1 : 2]), code->type,
                    &machine->fault);
    Value unknown = unknown_from(code, &condition, 1);
    lose_effects(machine, code->parts[1], unknown);
    lose_effects(machine, code->parts[2], unknown);
    return unknown;
}

static Value evaluate_assignment(Machine *machine, const Code *code)
{
    Value value = evaluate(machine, code->parts[1]);
    Target target = target_of(machine, code->parts[0]);
    if (code->operation == OPERATOR_NONE)
        return write_target(machine, target, value);
    Value old = read_target(machine, target);
    Value changed = write_target(machine, target, apply_operator(machine, code, old, value));
    return code->form == FORM_POSTFIX ? old : changed;
}

static Value evaluate_unary(Machine *machine, const Code *code)
{
    Value operand = evaluate(machine, code->parts[0]);
    Verdict verdict = verdict_of(operand);
    if (code->form == FORM_CAST)
        return cast(operand, code->type, &machine->fault);
    if (code->form == FORM_NOT && verdict != TRUTH_UNKNOWN)
        return truth(machine, verdict == TRUTH_FALSE);
    return sort_is_number(operand.sort) ? negate(operand, &machine->fault)
                                        : unknown_from(code, &operand, 1);
}

static Value call_library(Machine *machine, const Code *code)
{
    Value arguments[LIMIT_ARGUMENTS];
    for (int i = 0; i < code->count; i++) {
        arguments[i] = evaluate(machine, code->parts[i]);
        if (arguments[i].sort == SORT_STRING && machine->loop_depth > 0)
            machine_charge(machine, strlen(arguments[i].text));
    }
    Value result =
        machine_has_stopped(machine) ? (Value){0} : code->builtin->run(machine, code, arguments);
    return value_is_known(result) ? result : unknown_from(code, arguments, code->count);
}

static Value build_term(Machine *machine, const Code *code)
{
    Term *term = store_term(machine->store, code->name, code->count, machine->node);
    for (int i = 0; i < code->count; i++)
        term->arguments[i].value = evaluate(machine, code->parts[i]);
    note_unknown_code(machine, code);
    return (Value){SORT_TERM, .term = term};
}

static Value evaluate_loss(Machine *machine, const Code *code)
{
    const Code *place = code->parts[0];
    bool is_buffer = place->form == FORM_VARIABLE && place->variable->is_buffer;
    Value text = is_buffer ? read_place(machine, place) : (Value){0};
    lose_place(machine, place, value_unknown(code->span));
    return text;
}

static const char *first_text(Machine *machine, const Code *code)
{
    for (int i = 0; i < code->count; i++) {
        Value argument = evaluate(machine, code->parts[i]);
        if (argument.sort == SORT_STRING)
            return argument.text;
    }
    return NULL;
}

/* A rule with `error` in it reports an error that the parser has found already. */
static void reject(Machine *machine, const Code *code)
{
    const Grammar *grammar = machine->trace->grammar;
    const Rule *rule = machine->node == NO_NODE
                           ? NULL
                           : &grammar->rules[machine->trace->nodes[machine->node].rule];
    for (int i = 0; rule && code->name && i < rule->length; i++) {
        if (rule->rhs[i] == grammar->error_token)
            return;
    }
    if (code->name)
        machine->message = first_text(machine, code);
    if (!machine->is_heard || (!code->name && code->steering.jump == JUMP_NONE))
        machine->fault = machine->fault ? machine->fault : FAULT_RAISED;
    else if (!code->name)
        machine->flow = FLOW_STOP;
}

static void steer(Machine *machine, const Code *code)
{
    machine->steering = steering_join(machine->steering, code->steering);
    if (code->form == FORM_RETURN)
        machine->flow = FLOW_STOP;
    else if (code->form == FORM_REJECT)
        reject(machine, code);
}

static Value evaluate_form(Machine *machine, const Code *code)
{
    switch (code->form) {
    case FORM_CONSTANT:
        return code->value;
    case FORM_NEGATION:
    case FORM_NOT:
    case FORM_CAST:
        return evaluate_unary(machine, code);
    case FORM_BINARY: {
        Value left = evaluate(machine, code->parts[0]);
        return apply_operator(machine, code, left, evaluate(machine, code->parts[1]));
    }
    case FORM_AND:
    case FORM_OR:
        return evaluate_logic(machine, code);
    case FORM_CHOICE:
        return evaluate_choice(machine, code);
    case FORM_COMMA:
        evaluate(machine, code->parts[0]);
        return evaluate(machine, code->parts[1]);
    case FORM_ASSIGNMENT:
    case FORM_POSTFIX:
        return evaluate_assignment(machine, code);
    case FORM_LIBRARY:
        return call_library(machine, code);
    case FORM_ROUTINE:
        return call_routine(machine, code);
    case FORM_CALL:
        return build_term(machine, code);
    case FORM_LOSS:
        return evaluate_loss(machine, code);
    case FORM_STATEMENT: {
        Value result = evaluate(machine, code->parts[0]);
        record_statement(machine->recorder, code, result);
        return result;
    }
    case FORM_LEAVE:
        if (code->count > 0)
            evaluate(machine, code->parts[0]);
        machine->leaving = LEAVING_SURELY;
        return (Value){0};
    case FORM_STEER:
    case FORM_RETURN:
    case FORM_REJECT:
        steer(machine, code);
        return (Value){0};
    default:
        lose_effects(machine, code, value_unknown(code->span));
        return (Value){0};
    }
}

Value evaluate(Machine *machine, const Code *code)
{
    machine_charge(machine, 1);
    bool is_place = code_is_place(code);
    Value value = is_place ? read_place(machine, code) : evaluate_form(machine, code);
    if (!value_is_known(value))
        value = unknown_from(code, &value, 1);
    if (is_place)
        record_operand(machine->recorder, code->span, value);
    return value;
}

void replace_shared(Machine *machine, Value old, Value changed)
{
    if (!machine->activation)
        return;
    Value *own = &machine->activation->own;
    if (value_is_same(*own, old))
        set_own(machine->activation, changed);
    for (int i = 0; own->sort == SORT_RECORD && i < own->term->count; i++) {
        if (value_is_same(own->term->arguments[i].value, old))
            *own = store_with_field(machine->store, *own,
                                    (Argument){own->term->arguments[i].label, changed});
    }
    for (guint i = machine->base; i < machine->stack->len; i++) {
        Value *held = &g_array_index(machine->stack, Slot, i).value;
        *held = value_is_same(*held, old) ? changed : *held;
    }
}
