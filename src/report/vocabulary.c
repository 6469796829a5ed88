#include "report/vocabulary.h"

#include "report/forest.h"
#include "report/wording.h"

enum { LONGEST_TOKEN = 24 /* characters */ };

static void spell_token(Vocabulary *vocabulary, TokenId token, CellWord *word)
{
    GString *label = emptied(vocabulary->text);
    append_token_label(label, vocabulary->trace->tokens, vocabulary->trace->grammar, token);
    if (label->len > LONGEST_TOKEN && g_utf8_strlen(label->str, -1) > LONGEST_TOKEN) {
        append_until(label, g_utf8_offset_to_pointer(label->str, LONGEST_TOKEN - 1));
        append_text(label, "…");
    }
    word_spell(word, vocabulary->format, label->str);
}

Vocabulary *vocabulary_new(const Trace *trace, ReportFormat format)
{
    Vocabulary *vocabulary = g_new0(Vocabulary, 1);
    vocabulary->trace = trace;
    vocabulary->format = format;
    vocabulary->text = g_string_new(NULL);
    vocabulary->symbols = g_new0(CellWord, (size_t)trace->grammar->symbol_count);
    for (SymbolId symbol = 0; symbol < trace->grammar->symbol_count; symbol++)
        word_spell(&vocabulary->symbols[symbol], format, grammar_label(trace->grammar, symbol));
    spell_token(vocabulary, trace->tokens->count, &vocabulary->end_of_input);
    word_spell(&vocabulary->ellipsis, format, "…");
    return vocabulary;
}

void vocabulary_free(Vocabulary *vocabulary)
{
    for (int i = 0; i < KEPT_WORDS; i++) {
        word_clear(&vocabulary->moves[i].word);
        word_clear(&vocabulary->states[i].word);
    }
    word_clear(&vocabulary->token);
    for (SymbolId symbol = 0; symbol < vocabulary->trace->grammar->symbol_count; symbol++)
        word_clear(&vocabulary->symbols[symbol]);
    word_clear(&vocabulary->end_of_input);
    word_clear(&vocabulary->ellipsis);
    g_string_free(vocabulary->text, TRUE);
    g_free(vocabulary->symbols);
    g_free(vocabulary);
}

const CellWord *vocabulary_token(Vocabulary *vocabulary, TokenId token)
{
    spell_token(vocabulary, token, &vocabulary->token);
    return &vocabulary->token;
}

const CellWord *vocabulary_state(Vocabulary *vocabulary, StateId state)
{
    KeptWord *kept = &vocabulary->states[(unsigned)state % KEPT_WORDS];
    if (kept->key == state && kept->word.text)
        return &kept->word;
    kept->key = state;
    if (state == NO_STATE)
        word_spell(&kept->word, vocabulary->format, "-");
    else
        word_spell_number(&kept->word, vocabulary->format, state);
    return &kept->word;
}

static void append_action(GString *cell, const Trace *trace, const Step *step)
{
    StateId state = trace->entries[step->top].state;
    if (step->action == ACTION_SHIFT_ERROR) {
        append_action_text(cell, (Action){ACTION_SHIFT, state});
        append_text(cell, ": ");
        append_text(cell, grammar_label(trace->grammar, trace->grammar->error_token));
    } else if (step->action == ACTION_GIVE_UP) {
        append_text(cell, "give up");
    } else if (step->action == ACTION_RETURN || step->action == ACTION_BACKTRACK) {
        append_text(cell, step->action == ACTION_RETURN ? "return from" : "backtrack to");
    } else if (trace->ancestry && step->remark == REMARK_QUIET) {
        append_text(cell, "dead end");
    } else {
        append_action_text(
            cell, (Action){step->action, step->action == ACTION_SHIFT ? state : step->rule});
    }
}

/* The symbol that a move without a rule names, or NO_SYMBOL. */
static SymbolId subject_of(const Trace *trace, const Step *step)
{
    if (step->action == ACTION_MATCH || step->action == ACTION_POP ||
        step->action == ACTION_RETURN || step->action == ACTION_BACKTRACK)
        return trace->nodes[step->node].symbol;
    return step->action == ACTION_DISCARD ? trace->tokens->items[step->lookahead].symbol
                                          : NO_SYMBOL;
}

static void append_move(GString *cell, const Trace *trace, const Step *step)
{
    static const char *const SETTLEMENTS[] = {
        [SETTLED_NOTHING] = "",
        [SETTLED_PRECEDENCE] = "  (by precedence)",
        [SETTLED_LEFT] = "  (left-associative)",
        [SETTLED_RIGHT] = "  (right-associative)",
        [SETTLED_NONASSOC] = "  (non-associative)",
        [SETTLED_BY_DEFAULT] = "  (conflict)",
    };
    static const char *const REMARKS[REMARK_COUNT] = {
        [REMARK_NONE] = "",
        [REMARK_DEFAULT] = "  (by default)",
        [REMARK_QUIET] = "  (not reported)",
        [REMARK_CHOICE] = "  (a guess)",
        [REMARK_CLEARED] = "  (yyclearin)",
        [REMARK_RAISED] = "  (by an action)",
        [REMARK_UNLOGGED] = "  (not in the log)",
        [REMARK_ABORTED] = "  (YYABORT)",
        [REMARK_ACCEPTED] = "  (YYACCEPT)",
    };
    append_action(cell, trace, step);
    if (step->rule != NO_RULE) {
        append_text(cell, ": ");
        append_rule_text(cell, trace->grammar, step->rule, -1);
    } else if (subject_of(trace, step) != NO_SYMBOL) {
        append_text(cell, " ");
        append_text(cell, grammar_label(trace->grammar, subject_of(trace, step)));
    } else if (trace->repeats_from != NO_STEP && step == &trace->steps[trace->step_count - 1]) {
        append_text(cell, ": ");
        append_text(cell, outcome_text(trace->outcome));
    } else if (trace->graph && step->action == ACTION_ACCEPT) {
        append_text(cell, ": ");
        append_tree_count(cell, trace->trees);
    }
    if (!trace->graph || step->settlement != SETTLED_BY_DEFAULT)
        append_text(cell, SETTLEMENTS[step->settlement]);
    if (step->remark != REMARK_QUIET || !trace->ancestry)
        append_text(cell, REMARKS[step->remark]);
}

/* All that the words of a move depend on. */
static int64_t move_key(const Trace *trace, StepId id)
{
    const Step *step = &trace->steps[id];
    bool shifts = step->action == ACTION_SHIFT || step->action == ACTION_SHIFT_ERROR;
    int64_t operand = step->rule != NO_RULE ? step->rule
                      : shifts              ? trace->entries[step->top].state
                                            : subject_of(trace, step);
    return (operand + 1) << 25 | (id == trace->step_count - 1) << 24 | step->remark << 16 |
           step->settlement << 8 | (int)step->action;
}

const CellWord *vocabulary_move(Vocabulary *vocabulary, StepId id)
{
    const uint64_t prime = KEPT_WORDS - 3;
    const Trace *trace = vocabulary->trace;
    int64_t key = move_key(trace, id);
    KeptWord *kept = &vocabulary->moves[(uint64_t)key % prime];
    if (kept->key != key || !kept->word.text) {
        kept->key = key;
        append_move(emptied(vocabulary->text), trace, &trace->steps[id]);
        word_spell(&kept->word, vocabulary->format, vocabulary->text->str);
    }
    return &kept->word;
}

const char *outcome_text(Outcome outcome)
{
    static const char *const RESULTS[] = {
        [OUTCOME_ACCEPTED] = "accepted",
        [OUTCOME_RECOVERED] = "recovered",
        [OUTCOME_SYNTAX_ERROR] = "syntax error",
        [OUTCOME_LEFT_RECURSION] = "left recursion",
        [OUTCOME_ENDLESS_RECOVERY] = "endless recovery",
        [OUTCOME_ENDLESS_REDUCTIONS] = "endless reductions",
        [OUTCOME_STOPPED] = "stopped",
    };
    return RESULTS[outcome];
}
