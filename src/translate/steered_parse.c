/* The actions run on a stack of their own as the parser moves. There is no trace yet, so a stand-in
 * has a node for each token, and then one for `error` and one for all the nonterminals. */
#include "translate/steered_parse.h"

#include "lexer/c_tokens.h"
#include "translate/run/drive.h"

enum { LONGEST_COMPLAINT = 200 };

typedef struct {
    Steersman steersman;
    TranslationOptions options;
    const bool *is_conditional; /* for each rule */
    Trace stand_in;

    Translation *translation; /* NULL until the parser starts */
    Machine machine;
    Value result; /* of the latest action */
    StepId step;
    bool has_recovered;
    GArray *steered;
    Span doubt;
} Helm;

static void steered_clear(Steered *steered)
{
    g_free(steered->complaint);
}

static void stop(Helm *helm)
{
    if (!helm->translation)
        return;
    machine_finish(&helm->machine);
    program_free(helm->machine.program);
    g_clear_pointer(&helm->translation, translation_free);
    g_array_unref(helm->steered);
}

static void start(Steersman *steersman)
{
    Helm *helm = (Helm *)steersman;
    stop(helm);
    helm->translation = translation_prepare(&helm->stand_in, helm->options, &helm->machine);
    helm->steered = g_array_new(FALSE, FALSE, sizeof(Steered));
    g_array_set_clear_func(helm->steered, (GDestroyNotify)steered_clear);
    helm->step = 0;
    helm->has_recovered = false;
    helm->doubt = (Span){0};
}

/* Before the first error, yyerrok changes nothing. */
static void note_doubt(Helm *helm, Span doubt)
{
    const char *code = helm->stand_in.grammar->source->text + doubt.offset;
    bool is_yyerrok = strncmp(code, "yyerrok", strlen("yyerrok")) == 0;
    if (helm->doubt.length == 0 && (helm->has_recovered || !is_yyerrok))
        helm->doubt = doubt;
}

static Steering run_action(Steersman *steersman, RuleId rule, Steering certain)
{
    Helm *helm = (Helm *)steersman;
    Machine *machine = &helm->machine;
    bool is_run = !machine_has_stopped(machine);
    helm->result = is_run ? machine_rehearse(machine, rule) : (Value){0};
    if (!helm->is_conditional[rule])
        return certain;
    if (!is_run || machine->fault) {
        note_doubt(helm, helm->stand_in.grammar->rules[rule].action);
        return certain;
    }
    Steered steered = {helm->step, machine->steering, NULL};
    if (machine->doubt.length) {
        note_doubt(helm, machine->doubt);
        steered.steering = steering_join(steered.steering, certain);
    }
    if (machine->message)
        steered.complaint = value_text(value_string(machine->message), LONGEST_COMPLAINT);
    g_array_append_val(helm->steered, steered);
    return steered.steering;
}

static void follow(Steersman *steersman, Move move, TokenId lookahead)
{
    Helm *helm = (Helm *)steersman;
    GArray *stack = helm->machine.stack;
    NodeId nonterminal = helm->stand_in.node_count - 1;
    helm->step++;
    helm->has_recovered |= move.action == ACTION_SHIFT_ERROR;
    if (move.action == ACTION_POP) {
        stack->len--;
    } else if (move.action == ACTION_REDUCE) {
        stack->len -= (guint)helm->stand_in.grammar->rules[move.rule].length;
        g_array_append_val(stack, ((Slot){.node = nonterminal, .value = helm->result}));
    } else if (move.action == ACTION_SHIFT || move.action == ACTION_SHIFT_ERROR) {
        Slot slot = {.node = move.action == ACTION_SHIFT ? lookahead : nonterminal - 1};
        g_array_append_val(stack, slot);
    }
}

/* NULL if the parse needs none of them followed. One that cannot recover ends where an action
 * raises an error, and the translation shows that better, as a fault. */
static bool *find_conditional_rules(const Analysis *analysis, Recovery recovery)
{
    const Grammar *grammar = analysis->grammar;
    if (!analysis->automaton || grammar->semantics.style != ACTIONS_YACC)
        return NULL;
    g_autofree bool *is_conditional = g_new(bool, (gsize)grammar->rule_count);
    bool recovers = parse_recovers(analysis, recovery);
    bool matters = false;
    for (RuleId rule = 0; rule < grammar->rule_count; rule++) {
        Span action = grammar->rules[rule].action;
        is_conditional[rule] = steering_is_conditional(grammar, rule);
        matters |=
            is_conditional[rule] && (recovers || c_mentions(grammar->source, action, "YYACCEPT") ||
                                     c_mentions(grammar->source, action, "yyclearin"));
    }
    return matters ? g_steal_pointer(&is_conditional) : NULL;
}

static Trace stand_in_for(const Grammar *grammar, const Tokens *tokens)
{
    Trace trace = {.grammar = grammar, .tokens = tokens, .node_count = tokens->count + 3};
    trace.nodes = g_new(Node, (gsize)trace.node_count);
    for (TokenId token = 0; token <= tokens->count; token++)
        trace.nodes[token] = (Node){tokens->items[token].symbol, .token = token};
    trace.nodes[trace.node_count - 2] = (Node){grammar->error_token, .token = NO_TOKEN};
    trace.nodes[trace.node_count - 1] = (Node){grammar->start, .token = NO_TOKEN};
    return trace;
}

Trace *steered_parse(const Analysis *analysis, const Tokens *tokens, Recovery recovery,
                     TranslationOptions options, Notes *notes, GError **error)
{
    g_autofree bool *is_conditional = find_conditional_rules(analysis, recovery);
    if (!is_conditional)
        return parse_run_with(analysis, tokens, recovery, NULL, error);
    Helm helm = {{start, run_action, follow},
                 options,
                 is_conditional,
                 .stand_in = stand_in_for(analysis->grammar, tokens)};
    Trace *trace = parse_run_with(analysis, tokens, recovery, &helm.steersman, error);
    if (trace)
        trace->steered = g_array_ref(helm.steered);
    if (helm.doubt.length)
        warn_at(notes, analysis->grammar->source, helm.doubt,
                "whether this steers the parser cannot be evaluated, so the parse goes on as if "
                "it did not, and may differ from Bison's");
    stop(&helm);
    g_free(helm.stand_in.nodes);
    return trace;
}
