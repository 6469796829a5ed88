#include "report/check_parts.h"
#include "report/json.h"

/* For each method when all are checked, and for one that is checked alone. */
enum { CONFLICTS_IN_SUMMARY = 5, CONFLICTS_IN_FULL = 10000 };

static json_t *json_conflicts(const Analysis *analysis, guint most)
{
    g_autoptr(GArray) places = table_conflict_places(analysis->table);
    json_t *list = json_array();
    for (guint i = 0; i < MIN(places->len, most); i++) {
        CellPlace place = g_array_index(places, CellPlace, i);
        json_t *conflict = json_row(analysis, place.row);
        json_object_set_new(conflict, "lookahead",
                            json_string(analysis->grammar->symbols[place.column].name));
        json_object_set_new(conflict, "cell",
                            json_cell(table_cell(analysis->table, place.row, place.column)));
        json_array_append_new(list, conflict);
    }
    return list;
}

static json_t *json_verdict(const Check *check, Method method)
{
    const Analysis *analysis = check->analyses[method];
    if (!analysis)
        return json_pack("{ss}", "error", check->refusals[method]->message);
    Conflicts conflicts = table_conflicts(analysis->table);
    if (!analysis->automaton)
        return json_pack("{si}", "conflicts", conflicts.cells);
    return json_pack("{si si si}", "states", automaton_state_count(analysis->automaton),
                     "shift_reduce", conflicts.shift_reduce, "reduce_reduce",
                     conflicts.reduce_reduce);
}

static json_t *json_names(const Grammar *grammar, const GArray *symbols)
{
    return json_symbols(grammar, (const void *)symbols->data, (int)symbols->len);
}

static json_t *json_numbers(const GArray *numbers)
{
    json_t *list = json_array();
    for (guint i = 0; i < numbers->len; i++)
        json_array_append_new(list, json_integer(g_array_index(numbers, int32_t, i)));
    return list;
}

static json_t *json_recursions(const Grammar *grammar, const GArray *recursions)
{
    json_t *list = json_array();
    for (guint i = 0; i < recursions->len; i++) {
        const Recursion *recursion = &g_array_index(recursions, Recursion, i);
        json_array_append_new(list, json_pack("{so so}", "nonterminals",
                                              json_names(grammar, recursion->nonterminals), "rules",
                                              json_numbers(recursion->rules)));
    }
    return list;
}

static json_t *json_example(const Grammar *grammar, const Example *example)
{
    if (!example)
        return json_null();
    return json_pack("{so si}", "tokens", json_names(grammar, example->sentence), "dot",
                     example->dot);
}

/* In the shape that `parse` gives a tree. */
static json_t *json_tree(const Trace *trace, Action action)
{
    json_t *nodes = json_array();
    for (NodeId id = 0; id < trace->node_count; id++) {
        const Node *node = &trace->nodes[id];
        json_t *children = json_array();
        for (int i = 0; i < node->child_count; i++)
            json_array_append_new(children, json_integer(trace_children(trace, id)[i]));
        bool is_leaf = node->rule == NO_RULE;
        json_array_append_new(
            nodes, json_pack("{ss si so}", "symbol", trace->grammar->symbols[node->symbol].name,
                             is_leaf ? "token" : "rule", is_leaf ? node->token : node->rule,
                             "children", children));
    }
    return json_pack("{so so si}", "takes", json_cell((Cell){.action = action}), "nodes", nodes,
                     "root", trace->root);
}

static json_t *json_ambiguity(const Grammar *grammar, const Ambiguity *ambiguity)
{
    json_t *object = json_example(grammar, ambiguity->examples[0]);
    json_object_set_new(object, "nonterminal",
                        json_string(grammar->symbols[ambiguity->nonterminal].name));
    json_object_set_new(object, "trees",
                        json_pack("[oo]",
                                  json_tree(ambiguity->whole.trees[0], ambiguity->actions[0]),
                                  json_tree(ambiguity->whole.trees[1], ambiguity->actions[1])));
    return object;
}

static json_t *json_choices(const Cause *cause)
{
    const Grammar *grammar = cause->analysis->grammar;
    json_t *list = json_array();
    for (const Choice *choice = cause->choices; choice < cause->choices + cause->choice_count;
         choice++) {
        json_t *object = json_cell((Cell){.action = choice->action});
        json_object_set_new(
            object, "item",
            json_pack("{si si}", "rule", choice->item.rule, "dot", MAX(choice->item.dot, 0)));
        json_object_set_new(object, "line", json_integer(rule_line(grammar, choice->item.rule)));
        json_object_set_new(object, "example", json_example(grammar, choice->example));
        json_array_append_new(list, object);
    }
    return list;
}

static void append_cause(GString *text, int index, void *data)
{
    static const char *const FINDINGS[] = {
        [FINDING_AMBIGUOUS] = "ambiguous",
        [FINDING_BEYOND_LR1] = "not_settled",
        [FINDING_UNKNOWN] = "not_settled",
        [FINDING_REMOVED] = "removed",
    };
    const Check *check = data;
    const Cause *cause = check_cause(check, index);
    const Grammar *grammar = cause->analysis->grammar;
    json_t *cells = json_object();
    for (Method method = METHOD_NONE + 1; method < TABLE_METHODS_END; method++) {
        if (check_covers(check, method) && cause->cells[method] > 0)
            json_object_set_new(cells, method_key(method), json_integer(cause->cells[method]));
    }
    g_autoptr(GArray) lookaheads = cause_lookaheads(cause);
    json_t *object = json_row(cause->analysis, cause->cell.row);
    json_object_update_new(
        object,
        json_pack("{ss ss ss so so so so ss ss* so*}", "lookahead",
                  grammar->symbols[cause->cell.column].name, "algorithm",
                  method_key(cause->analysis->method), "kind", cause_kind_key(cause->kind), "cells",
                  cells, "lookaheads", json_names(grammar, lookaheads), "choices",
                  json_choices(cause), "input", json_example(grammar, cause->input), "finding",
                  FINDINGS[cause->finding], "removed_by",
                  cause->finding == FINDING_REMOVED ? method_key(cause->remedy) : NULL, "ambiguity",
                  cause_ambiguity(cause) ? json_ambiguity(grammar, cause_ambiguity(cause)) : NULL));
    append_json(text, object);
}

static void print_findings(Printer *printer, const Check *check)
{
    const Grammar *grammar = check->grammar;
    const Structure *structure = check->structure;
    Method method = METHOD_NONE;
    Conclusion conclusion = check_conclude(check, &method);
    print_json_member(printer, "conclusion", json_string(conclusion_key(conclusion)));
    print_json_member(printer, "useless",
                      json_pack("{so so so so}", "unproductive",
                                json_names(grammar, structure->unproductive), "unreachable",
                                json_names(grammar, structure->unreachable), "unused",
                                json_names(grammar, structure->unused), "rules",
                                json_numbers(structure->useless_rules)));
    print_json_member(printer, "cycles", json_recursions(grammar, structure->cycles));
    print_json_member(
        printer, "left_recursion",
        json_recursions(check_top_down_grammar(check), check->top_down_structure->left_recursions));
    print_json_list(printer, "causes", check->explained, append_cause, (void *)check);
    printer_line(printer, ",");
    print_json_member(printer, "more_causes", json_integer(check_omitted_count(check)));
}

void write_check_json(Printer *printer, const Check *check)
{
    guint most = check->method == METHOD_NONE ? CONFLICTS_IN_SUMMARY : CONFLICTS_IN_FULL;
    json_t *algorithms = json_object();
    json_t *conflicts = json_object();
    for (Method method = METHOD_NONE + 1; method < TABLE_METHODS_END; method++) {
        if (!check_covers(check, method))
            continue;
        json_object_set_new(algorithms, method_key(method), json_verdict(check, method));
        if (check->analyses[method])
            json_object_set_new(conflicts, method_key(method),
                                json_conflicts(check->analyses[method], most));
    }
    printer_line(printer, "{\"rules\": %d,", check->grammar->rule_count - 1);
    print_json_member(printer, "algorithms", algorithms);
    print_json_member(printer, "conflicts", conflicts);
    print_findings(printer, check);
    print_json_grammar(printer, check->grammar);
    printer_line(printer, "}");
}
