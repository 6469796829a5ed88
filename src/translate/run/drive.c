/* Where every action ends its rule, a bottom-up parser runs it as it reduces, also in subtrees
 * that recovery later throws away. Otherwise the tree is walked from left to right, and each action
 * is dated to the first step at which the parser could have run it. */
#include "translate/run/drive.h"

/* A nonterminal whose children are being gone through. */
typedef struct {
    NodeId node;
    int position;
    guint next_action;
    guint base;
    bool continues;
    Value shown; /* the activation's value when this node last showed it */
} Visit;

typedef struct {
    Machine *machine;
    const Trace *trace;
    Translation *translation;
    GArray *visits;
    GArray *activations;
    StepId now;
    bool is_top_down;
} Driver;

static Visit *top_visit(const Driver *driver)
{
    return &g_array_index(driver->visits, Visit, driver->visits->len - 1);
}

static Activation *top_activation(const Driver *driver)
{
    return &g_array_index(driver->activations, Activation, driver->activations->len - 1);
}

static const Scheme *scheme_of(const Driver *driver, NodeId node)
{
    return &driver->machine->program->schemes[driver->trace->nodes[node].rule];
}

static bool is_result(const Program *program, const Activation *activation, int field)
{
    const GArray *attributes = program->symbols[activation->symbol].attributes;
    for (guint i = 0; attributes && i < attributes->len; i++) {
        const Attribute *attribute = &g_array_index(attributes, Attribute, i);
        if (attribute->name == activation->own.term->arguments[field].label)
            return attribute->is_result;
    }
    return field >= activation->inherited_count;
}

/* The activation's value without its parameters and locals. */
static Value result_of(const Driver *driver)
{
    const Machine *machine = driver->machine;
    const Activation *activation = top_activation(driver);
    Value own = activation->own;
    int count = 0;
    for (int i = 0; own.sort == SORT_RECORD && i < own.term->count; i++)
        count += is_result(machine->program, activation, i);
    if (own.sort != SORT_RECORD || count == own.term->count)
        return own;
    Value result = {0};
    for (int i = 0; i < own.term->count; i++) {
        if (is_result(machine->program, activation, i))
            result = store_with_field(machine->store, result, own.term->arguments[i]);
    }
    return result;
}

static void record(Driver *driver, NodeId node, NodeId target, bool is_copy)
{
    const Translation *translation = driver->translation;
    driver->now = MAX(driver->now, driver->trace->nodes[node].settled);
    Value result = (target == node ? translation->values : translation->inherited)[target];
    record_evaluation(
        driver->machine->recorder,
        (Evaluation){.step = driver->now,
                     .node = node,
                     .target = target,
                     .is_copy = is_copy,
                     .keeps_first = target == node && top_activation(driver)->is_default,
                     .result = result});
}

static void show_own(Driver *driver, Visit *visit)
{
    Activation *activation = top_activation(driver);
    if (value_is_same(visit->shown, activation->own))
        return;
    driver->translation->values[visit->node] = result_of(driver);
    visit->shown = activation->own;
    activation->shown_at = visit->node;
}

static bool is_due(const Visit *visit, const RuleAction *action)
{
    return action->when == ANNOTATION_ACTION || !visit->continues;
}

static void run_action(Driver *driver, Visit *visit, const RuleAction *action, bool is_followed)
{
    Machine *machine = driver->machine;
    machine->node = visit->node;
    machine->base = visit->base;
    machine->activation = top_activation(driver);
    if (action->code) {
        execute(machine, action->code);
        machine->flow = machine->flow == FLOW_STOP ? FLOW_STOP : FLOW_ON;
    } else if (machine->activation->own.sort == SORT_NONE) {
        /* An action that follows will say for itself what it reads. */
        Recorder *recorder = machine->recorder;
        machine->recorder = is_followed ? NULL : recorder;
        machine->activation->own =
            read_slot(machine, &g_array_index(machine->stack, Slot, visit->base));
        machine->recorder = recorder;
        machine->activation->is_default = true;
        if (is_followed && !machine->fault)
            return;
        record_default(recorder, machine->activation->own);
    }
    if (!machine->fault)
        show_own(driver, visit);
    NodeId target = action->heir == NO_HEIR
                        ? visit->node
                        : trace_children(driver->trace, visit->node)[action->heir];
    if (action->code || machine->fault || machine->activation->own.sort != SORT_NONE)
        record(driver, visit->node, target, !action->code);
}

static void run_actions(Driver *driver, Visit *visit)
{
    const GArray *actions = scheme_of(driver, visit->node)->actions;
    while (actions && visit->next_action < actions->len && !machine_has_stopped(driver->machine)) {
        const RuleAction *action = &g_array_index(actions, RuleAction, visit->next_action);
        if (action->position > visit->position)
            return;
        bool is_followed = ++visit->next_action < actions->len &&
                           action[1].position == action->position && is_due(visit, action + 1);
        if (is_due(visit, action))
            run_action(driver, visit, action, is_followed);
    }
}

static void bind(Driver *driver, const char *name, Slot slot)
{
    GArray *bindings = driver->machine->bindings;
    if (!name)
        return;
    guint place = top_activation(driver)->first_binding;
    while (place < bindings->len && g_array_index(bindings, Slot, place).name != name)
        place++;
    slot.name = name;
    g_array_set_size(bindings, MAX(bindings->len, place + 1));
    g_array_index(bindings, Slot, place) = slot;
}

/* The visit's next child is finished. */
static void pass_child(Driver *driver, Visit *visit, Slot slot)
{
    const RuleChild *child = &scheme_of(driver, visit->node)->children[visit->position++];
    if (child->continues || !program_binds_names(driver->machine->program))
        return;
    bind(driver, child->label, slot);
    bind(driver, child->name, slot);
}

static bool has_actions(const Driver *driver, NodeId node)
{
    return driver->machine->program->symbols[driver->trace->nodes[node].symbol].has_actions;
}

/* Top-down, what a rule has computed so far goes down into its repetition. */
static void hand_down(Driver *driver, NodeId parent, NodeId child)
{
    Activation *activation = top_activation(driver);
    Value so_far = result_of(driver);
    if (!driver->is_top_down || !has_actions(driver, child) || so_far.sort == SORT_NONE)
        return;
    driver->translation->inherited[child] = so_far;
    record_source(driver->machine->recorder, activation->shown_at);
    activation->shown_at = child;
    record(driver, parent, child, true);
}

static Visit open_visit(Driver *driver, NodeId node, guint base, bool continues)
{
    Value *inherited = driver->translation->inherited;
    if (continues)
        return (Visit){.node = node, .base = base, .continues = true};
    Activation activation = {.own = inherited ? inherited[node] : (Value){0},
                             .shown_at = node,
                             .symbol = driver->trace->nodes[node].symbol,
                             .first_binding = driver->machine->bindings->len};
    activation.inherited_count =
        activation.own.sort == SORT_RECORD ? activation.own.term->count : 0;
    g_array_append_val(driver->activations, activation);
    return (Visit){.node = node, .base = base, .shown = activation.own};
}

/* Leaves the node on the stack in place of its children. */
static Slot close_visit(Driver *driver, Visit *visit)
{
    Machine *machine = driver->machine;
    Activation *activation = top_activation(driver);
    bool is_silent = visit->continues && !has_actions(driver, visit->node);
    if (!is_silent && !machine->fault && !value_is_same(visit->shown, activation->own)) {
        record_source(machine->recorder, activation->shown_at);
        show_own(driver, visit);
        record(driver, visit->node, visit->node, true);
    }
    Slot slot = {.node = visit->node, .value = activation->own};
    g_array_set_size(machine->stack, visit->base);
    g_array_append_val(machine->stack, slot);
    if (!visit->continues) {
        g_array_set_size(machine->bindings, activation->first_binding);
        g_array_set_size(driver->activations, driver->activations->len - 1);
    }
    return slot;
}

static void reduce(Driver *driver, NodeId node)
{
    GArray *stack = driver->machine->stack;
    int length = driver->trace->nodes[node].child_count;
    Visit visit = open_visit(driver, node, stack->len - (guint)length, false);
    while (visit.position < length)
        pass_child(driver, &visit, g_array_index(stack, Slot, visit.base + (guint)visit.position));
    run_actions(driver, &visit);
    close_visit(driver, &visit);
}

/* An action that raises an error makes no node, but what it printed and assigned before stays. */
static void run_raising_action(Machine *machine, RuleId rule)
{
    if (machine->program->style != ACTIONS_YACC || rule == NO_RULE ||
        machine->stack->len < (guint)machine->trace->grammar->rules[rule].length)
        return;
    machine_rehearse(machine, rule);
    if (machine->fault)
        machine->flow = FLOW_STOP;
    machine->fault = FAULT_NONE;
    machine->message = NULL;
}

static void follow_steps(Driver *driver)
{
    const Trace *trace = driver->trace;
    GArray *stack = driver->machine->stack;
    for (; driver->now < trace->step_count && !machine_has_stopped(driver->machine);
         driver->now++) {
        const Step *step = &trace->steps[driver->now];
        if (step->action == ACTION_ERROR && step->remark == REMARK_RAISED)
            run_raising_action(driver->machine, step->rule);
        if (step->node == NO_NODE)
            continue;
        if (step->action == ACTION_REDUCE)
            reduce(driver, step->node);
        else if (step->action == ACTION_POP)
            g_array_set_size(stack, stack->len - 1);
        else
            g_array_append_val(stack, ((Slot){.node = step->node}));
    }
}

/* Returns false at a child that the parser never got to. */
static bool enter_child(Driver *driver)
{
    Visit *visit = top_visit(driver);
    GArray *stack = driver->machine->stack;
    NodeId id = trace_children(driver->trace, visit->node)[visit->position];
    const Node *child = &driver->trace->nodes[id];
    bool continues = scheme_of(driver, visit->node)->children[visit->position].continues;
    StepId reached = MIN(child->settled, child->died);
    if (reached == NEVER)
        return false;
    if (continues && child->rule != NO_RULE)
        hand_down(driver, visit->node, id);
    if (driver->is_top_down)
        driver->now = MAX(driver->now, reached);
    if (child->rule != NO_RULE) {
        Visit opened = open_visit(driver, id, stack->len, continues);
        g_array_append_val(driver->visits, opened);
        return true;
    }
    /* Recovery gave up on a part of the rule, whose actions might have changed its value. */
    if (continues && has_actions(driver, id))
        top_activation(driver)->own = value_unknown((Span){0});
    g_array_append_val(stack, ((Slot){.node = id}));
    pass_child(driver, visit, (Slot){.node = id});
    return true;
}

static void walk_tree(Driver *driver)
{
    const Trace *trace = driver->trace;
    if (trace->root == NO_NODE || trace->nodes[trace->root].rule == NO_RULE)
        return;
    Visit root = open_visit(driver, trace->root, 0, false);
    g_array_append_val(driver->visits, root);
    while (driver->visits->len > 0) {
        Visit *visit = top_visit(driver);
        run_actions(driver, visit);
        if (machine_has_stopped(driver->machine))
            return;
        if (visit->position < trace->nodes[visit->node].child_count) {
            if (!enter_child(driver))
                return;
            continue;
        }
        Slot slot = close_visit(driver, visit);
        g_array_set_size(driver->visits, driver->visits->len - 1);
        if (driver->visits->len > 0)
            pass_child(driver, top_visit(driver), slot);
    }
}

void machine_drive(Machine *machine)
{
    const Trace *trace = machine->trace;
    g_autoptr(GArray) visits = g_array_new(FALSE, FALSE, sizeof(Visit));
    g_autoptr(GArray) activations = g_array_new(FALSE, FALSE, sizeof(Activation));
    bool is_top_down = trace->root != NO_NODE && trace->nodes[trace->root].born == NO_STEP;
    Driver driver = {machine, trace, machine->translation, visits, activations, 0, is_top_down};
    if (is_top_down || machine->program->needs_a_walk)
        walk_tree(&driver);
    else
        follow_steps(&driver);
    machine->activation = NULL;
}
