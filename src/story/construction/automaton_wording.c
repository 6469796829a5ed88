#include "story/construction/automaton_wording.h"

enum { MOST_MEMBERS_LISTED = 5 };

static Phrase *terminals_phrase(const Lesson *lesson, const BitWord *set)
{
    const Grammar *grammar = lesson->grammar;
    g_autofree SymbolId *terminals = g_new0(SymbolId, (size_t)grammar->terminal_column_count);
    int count = 0;
    for (int i = 0; set && i < grammar->terminal_column_count; i++) {
        if (bitset_has(set, grammar->columns[i]))
            terminals[count++] = grammar->columns[i];
    }
    Phrase *phrase = lesson_symbols(lesson, terminals, count);
    g_array_index(phrase, TextRun, 0).color = lesson->story.direction.theme->colors.lookahead.text;
    return phrase;
}

static Phrase *events_phrase(const Lesson *lesson, const AutomatonScript *script,
                             const GrowStep *step)
{
    int count = step->end - step->first;
    g_autofree SymbolId *symbols = g_new0(SymbolId, (size_t)count);
    for (int i = 0; i < count; i++)
        symbols[i] = automaton_script_event(script, step->first + i)->symbol;
    return step->kind == GROW_CLOSURE ? lesson_names(lesson, symbols, count)
                                      : lesson_symbols(lesson, symbols, count);
}

static Wording closure_wording(const Lesson *lesson, const AutomatonScript *script,
                               const GrowStep *step)
{
    const BuildEvent *event = automaton_script_event(script, step->first);
    g_autoptr(ItemSet) items = automaton_items(script->analysis->automaton, step->state);
    Item cause = items->items[event->item];
    const Rule *rule = &lesson->grammar->rules[cause.rule];
    int rest_length = rule->length - cause.dot - 1;
    int count = step->end - step->first;

    const char *headline = "build-lookaheads";
    const char *reason = rest_length > 0 ? "build-handover-past-reason" : "build-handover-reason";
    if (step->kind == GROW_CLOSURE) {
        headline = count > 1 ? "build-closures" : "build-closure";
        reason = count > 1 ? "build-closures-reason" : "build-closure-reason";
    } else if (step->kind == GROW_FIRST) {
        reason = grammar_is_terminal(lesson->grammar, rule->rhs[cause.dot + 1])
                     ? "build-next-reason"
                     : "build-first-reason";
    }
    g_autoptr(Phrase) item = lesson_rule(lesson, cause.rule, cause.dot);
    g_autoptr(Phrase) symbols = events_phrase(lesson, script, step);
    g_autoptr(Phrase) rest = lesson_symbols(lesson, rule->rhs + cause.dot + 1, rest_length);
    g_autoptr(Phrase) terminals = terminals_phrase(lesson, event->added);
    return lesson_wording(lesson, headline, reason,
                          (Filler[]){{"state", .number = step->state},
                                     {"item", .phrase = item},
                                     {"symbol", .phrase = symbols},
                                     {"symbols", .phrase = symbols},
                                     {"rest", .phrase = rest},
                                     {"terminals", .phrase = terminals},
                                     {0}});
}

static Wording transition_wording(const Lesson *lesson, const AutomatonScript *script,
                                  const GrowStep *step)
{
    g_autoptr(Phrase) symbol = events_phrase(lesson, script, step);
    g_array_index(symbol, TextRun, 0).color = lesson->story.direction.theme->colors.lookahead.text;
    if (step->kind == GROW_ALL_KNOWN)
        return lesson_wording(
            lesson, "build-all-known", "build-all-known-reason",
            (Filler[]){{"state", .number = step->state}, {"symbols", .phrase = symbol}, {0}});
    StateId twin = script->states[step->target].twin;
    return lesson_wording(lesson, "build-transition",
                          step->kind == GROW_KNOWN ? "build-known-reason"
                          : twin == step->target   ? "build-new-reason"
                                                   : "build-split-reason",
                          (Filler[]){{"state", .number = step->state},
                                     {"target", .number = step->target},
                                     {"twin", .number = twin},
                                     {"symbol", .phrase = symbol},
                                     {0}});
}

bool merging_makes_conflict(const AutomatonScript *script, const GrowStep *step)
{
    const GArray *members = script->states[step->state].members;
    for (guint i = 0; i < members->len; i++) {
        if (analysis_row_has_conflict(script->canonical, g_array_index(members, StateId, i)))
            return false;
    }
    return analysis_row_has_conflict(script->analysis, step->state);
}

static Wording merge_wording(const Lesson *lesson, const AutomatonScript *script,
                             const GrowStep *step)
{
    const GArray *members = script->states[step->state].members;
    const char *comma = theme_word(lesson->story.direction.theme, "comma");
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < members->len && i < MOST_MEMBERS_LISTED; i++)
        g_string_append_printf(list, "%s%d", i > 0 ? comma : "",
                               g_array_index(members, StateId, i));
    if (members->len > MOST_MEMBERS_LISTED)
        g_string_append_printf(list, "%s…", comma);
    Filler fillers[] = {{"state", .number = step->state}, {"members", .text = list->str}, {0}};
    if (step->kind == GROW_ALONE)
        return lesson_wording(lesson, "build-alone", "build-alone-reason", fillers);
    return lesson_wording(lesson, "build-merge",
                          merging_makes_conflict(script, step) ? "build-merge-conflict-reason"
                                                               : "build-merge-reason",
                          fillers);
}

static Wording framing_wording(const Lesson *lesson, const AutomatonScript *script, GrowKind kind)
{
    const Analysis *canonical = script->canonical;
    g_autoptr(Phrase) item = lesson_rule(lesson, START_RULE, 0);
    int canonical_count = canonical ? automaton_state_count(canonical->automaton) : 0;
    bool some_merge = canonical && canonical_count != script->state_count;
    Filler fillers[] = {{"method", .text = method_title(script->analysis->method)},
                        {"item", .phrase = item},
                        {"count", .number = script->state_count},
                        {"canonical", .number = canonical_count},
                        {0}};
    if (kind == GROW_OPENING)
        return lesson_wording(lesson, "build-opening",
                              canonical ? "build-opening-reason-lalr" : "build-opening-reason",
                              fillers);
    if (kind == GROW_CORES)
        return lesson_wording(lesson, "build-cores",
                              some_merge ? "build-cores-reason" : "build-cores-reason-same",
                              fillers);
    return lesson_wording(lesson, "build-closing",
                          some_merge ? "build-closing-reason-lalr" : "build-closing-reason",
                          fillers);
}

Wording automaton_wording(const Lesson *lesson, const AutomatonScript *script, int step)
{
    const GrowStep *now = automaton_script_step(script, step);
    if (now->target != NO_STATE || now->kind == GROW_ALL_KNOWN)
        return transition_wording(lesson, script, now);
    if (now->end > now->first)
        return closure_wording(lesson, script, now);
    if (now->kind == GROW_MERGE || now->kind == GROW_ALONE)
        return merge_wording(lesson, script, now);
    return framing_wording(lesson, script, now->kind);
}
