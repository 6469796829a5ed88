#include "story/parse/pseudocode.h"

#include "story/parse/wording.h"
#include "trace/descent.h"

static const double INDENT = 1.1;
static const double GAP = 0.75;

enum { MOST_TOKENS_NAMED = 6 };

typedef struct {
    const Narration *narration;
    const Theme *theme;
    SymbolId procedure;
    double ems;
    bool is_compact;
    Pseudocode *code;
} Setter;

static void statement_clear(gpointer statement)
{
    phrase_free(((Statement *)statement)->text);
}

static Phrase *worded(const Setter *setter, const char *key, Filler filler)
{
    return phrase_worded(setter->theme, key, SYMBOL, setter->theme->colors.muted,
                         (Filler[]){filler, {0}});
}

/* Takes over the text, and leaves its place to be set. */
static void add(Setter *setter, RuleId rule, int position, Phrase *text)
{
    Statement statement = {{setter->procedure, rule, position},
                           text,
                           0,
                           0,
                           phrase_measure(&setter->narration->gauge, text)};
    g_array_append_val(setter->code->statements, statement);
}

/* Sets the statements from `first` on in new lines: compactly all in one if they fit, or else a
 * test alone and its body under it. */
static void set_lines(Setter *setter, guint first, double indent)
{
    Pseudocode *code = setter->code;
    Statement *start = &g_array_index(code->statements, Statement, first);
    Statement *end = start + (code->statements->len - first);
    double total = indent - GAP;
    for (const Statement *statement = start; statement < end; statement++)
        total += statement->width + GAP;
    double x = indent;
    for (Statement *statement = start; statement < end; statement++) {
        bool leaves_test =
            statement == start + 1 && start->address.position == AT_TEST && total > setter->ems;
        if (statement > start &&
            (!setter->is_compact || leaves_test || x + statement->width > setter->ems)) {
            code->line_count++;
            x = indent + (start->address.position == AT_TEST ? INDENT : 0);
        }
        statement->line = code->line_count;
        statement->x = x;
        statement->width = fmin(statement->width, setter->ems - x);
        code->width = fmax(code->width, x + statement->width);
        x += statement->width + GAP;
    }
    code->line_count++;
}

static Phrase *statement_for(const Setter *setter, SymbolId symbol, Color color)
{
    const Narration *narration = setter->narration;
    if (!grammar_is_terminal(narration->grammar, symbol))
        return phrase_of(narration->calls[symbol], SYMBOL_BOLD, color);
    const char *label = grammar_label(narration->grammar, symbol);
    return phrase_worded(setter->theme,
                         strpbrk(label, "()") ? "rd-code-match-bracket" : "rd-code-match", SYMBOL,
                         color, (Filler[]){{"token", label, .font = &SYMBOL_BOLD}, {0}});
}

static Phrase *test_for(const Setter *setter, const BitWord *lookaheads, bool is_guess)
{
    const Grammar *grammar = setter->narration->grammar;
    g_autofree SymbolId *terminals = g_new0(SymbolId, (gsize)grammar->terminal_column_count);
    int count = 0;
    for (int i = 0; i < grammar->terminal_column_count; i++) {
        if (bitset_has(lookaheads, grammar->columns[i]))
            terminals[count++] = grammar->columns[i];
    }
    for (int most = MOST_TOKENS_NAMED;; most--) {
        g_autoptr(Phrase) tokens =
            terminals_phrase(setter->narration, terminals, count, most, setter->theme->colors.text);
        g_autoptr(Phrase) test = worded(setter, is_guess ? "rd-code-try" : "rd-code-if",
                                        (Filler){"tokens", .phrase = tokens});
        if (most == 2 || INDENT + phrase_measure(&setter->narration->gauge, test) <= setter->ems)
            return g_steal_pointer(&test);
    }
}

static void add_rule(Setter *setter, RuleId id, Phrase *test)
{
    const Rule *rule = &setter->narration->grammar->rules[id];
    Color color = setter->narration->rule_colors[id];
    guint first = setter->code->statements->len;
    add(setter, id, AT_TEST, test);
    for (int i = 0; i < rule->length; i++)
        add(setter, id, i, statement_for(setter, rule->rhs[i], color));
    add(setter, id, rule->length,
        phrase_of(theme_word(setter->theme, "rd-code-return"), SYMBOL, color));
    set_lines(setter, first, INDENT);
}

/* A rule is a guess if a later one fits one of its tokens too. */
static void add_rules(Setter *setter)
{
    const Grammar *grammar = setter->narration->grammar;
    const Sets *sets = setter->narration->analysis->sets;
    int count = 0;
    const RuleId *rules = grammar_rules_of(grammar, setter->procedure, &count);
    int words = bitset_words(grammar->terminal_count);
    g_autofree BitWord *later = bitset_new_rows(1, words);
    g_autofree BitWord *own = bitset_new_rows(1, words);
    g_autofree Phrase **tests = g_new0(Phrase *, (gsize)count);
    for (int i = count - 1; i >= 0; i--) {
        const Rule *rule = &grammar->rules[rules[i]];
        bitset_clear(own, words);
        if (sets_first_of(sets, rule->rhs, rule->length, own))
            bitset_union(own, sets_follow(sets, rule->lhs), words);
        bool is_guess = false;
        for (int word = 0; word < words; word++)
            is_guess |= (own[word] & later[word]) != 0;
        bitset_union(later, own, words);
        tests[i] = test_for(setter, own, is_guess);
    }
    for (int i = 0; i < count; i++)
        add_rule(setter, rules[i], tests[i]);
    add(setter, NO_RULE, AT_FAIL, worded(setter, "rd-code-fail", (Filler){0}));
    set_lines(setter, setter->code->statements->len - 1, INDENT);
}

Pseudocode *pseudocode_new(const Narration *narration, SymbolId procedure, double ems,
                           bool is_compact)
{
    Pseudocode *code = g_new0(Pseudocode, 1);
    code->statements = g_array_new(FALSE, FALSE, sizeof(Statement));
    g_array_set_clear_func(code->statements, statement_clear);
    const Theme *theme = narration->gauge.theme;
    Setter setter = {narration, theme, procedure, ems, is_compact, code};
    add(&setter, NO_RULE, AT_HEADING,
        worded(&setter, "rd-code-procedure",
               (Filler){"call", narration->calls[procedure], .font = &SYMBOL_BOLD,
                        .color = &theme->colors.text}));
    set_lines(&setter, 0, 0);
    if (procedure != END_MARKER) {
        add_rules(&setter);
        return code;
    }
    add(&setter, START_RULE, 0,
        statement_for(&setter, narration->grammar->start, theme->colors.text));
    add(&setter, START_RULE, 1, statement_for(&setter, END_MARKER, theme->colors.text));
    set_lines(&setter, 1, INDENT);
    return code;
}

void pseudocode_free(Pseudocode *code)
{
    if (!code)
        return;
    g_array_unref(code->statements);
    g_free(code);
}

Address address_of_node(const Trace *trace, NodeId node)
{
    if (node == NO_NODE || trace->ancestry[node].parent == NO_NODE)
        return (Address){END_MARKER, START_RULE, node == NO_NODE};
    const Node *parent = &trace->nodes[trace->ancestry[node].parent];
    return (Address){parent->symbol, parent->rule, trace->ancestry[node].position};
}

Address running_address(const Narration *narration, const Moment *moment)
{
    const Trace *trace = narration->trace;
    if (moment->only_evaluates) {
        const Step *latest = &trace->steps[moment->last];
        return latest->action == ACTION_PREDICT
                   ? (Address){trace->nodes[latest->node].symbol, latest->rule, AT_TEST}
                   : address_of_node(trace, latest->node);
    }
    if (moment->is_opening || moment->node == NO_NODE)
        return address_of_node(trace, moment->is_opening ? trace->root : NO_NODE);
    const Node *node = &trace->nodes[moment->node];
    if (grammar_is_terminal(trace->grammar, node->symbol) ||
        (moment->is_final && trace->outcome == OUTCOME_LEFT_RECURSION))
        return address_of_node(trace, moment->node);
    if (moment->failed)
        return (Address){node->symbol, NO_RULE, AT_FAIL};
    return (Address){node->symbol, node->rule,
                     moment->action == ACTION_RETURN ? node->child_count : AT_TEST};
}
