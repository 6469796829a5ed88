/* Checks a draft and numbers its symbols and rules. */
#include "grammar/draft.h"

#include "base/suggest.h"
#include "grammar/naming.h"
#include "grammar/slips.h"
#include "grammar/useless.h"

static bool fail_undefined(Draft *draft, const DraftSymbol *undefined)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < draft->symbols->len; i++) {
        DraftSymbol *symbol = draft->symbols->pdata[i];
        if (symbol->kind != KIND_UNKNOWN && symbol->spelling == SPELLED_NAME &&
            symbol != draft->end_marker)
            g_ptr_array_add(names, symbol->text);
    }
    g_ptr_array_add(names, NULL);
    const char *meant = suggest(undefined->text, (const char *const *)names->pdata);
    g_autofree char *hint = meant ? g_strdup_printf("; did you mean '%s'?", meant) : g_strdup("");
    return draft_fail(draft, undefined->span,
                      "'%s' is used, but it is not declared as a token and has no rules%s",
                      undefined->text, hint);
}

/* Decides the start symbol, and the kind of each symbol that a rule uses. */
static bool settle_kinds(Draft *draft)
{
    if (draft->rules->len == 0)
        return draft_fail(draft, (Span){draft->source->length, 0}, "the grammar has no rules");
    draft->start = draft->start ? draft_resolve(draft->start) : draft_rule(draft, 0)->lhs;
    if (!draft->start->has_rules)
        return draft_fail(draft, draft->start->span, "the start symbol '%s' has no rules",
                          draft->start->text);
    if (!draft->terminals_are_declared)
        draft_warn_of_slips(draft);
    for (guint i = 0; i < draft->rhs_symbols->len; i++) {
        DraftSymbol *symbol = draft_resolve(draft->rhs_symbols->pdata[i]);
        if (symbol->kind != KIND_UNKNOWN)
            continue;
        if (draft->terminals_are_declared)
            return fail_undefined(draft, symbol);
        draft_declare(draft, symbol, KIND_TERMINAL, symbol->span);
    }
    return true;
}

static int compare_order(gconstpointer left, gconstpointer right)
{
    return (*(DraftSymbol *const *)left)->order - (*(DraftSymbol *const *)right)->order;
}

/* The draft's symbols in the order of their ids. */
static GPtrArray *order_symbols(Grammar *grammar, const Draft *draft, DraftSymbol *added_start)
{
    g_autoptr(GPtrArray) nonterminals = g_ptr_array_new();
    GPtrArray *ordered = g_ptr_array_new();
    for (guint i = 0; i < draft->symbols->len; i++) {
        DraftSymbol *symbol = draft->symbols->pdata[i];
        if (symbol->kind != KIND_UNKNOWN && !symbol->same_as)
            g_ptr_array_add(symbol->kind == KIND_TERMINAL ? ordered : nonterminals, symbol);
    }
    g_ptr_array_sort(ordered, compare_order);
    g_ptr_array_sort(nonterminals, compare_order);
    grammar->terminal_count = (int)ordered->len;
    g_ptr_array_add(ordered, added_start);
    for (int late = 0; late <= 1; late++) {
        for (guint i = 0; i < nonterminals->len; i++) {
            DraftSymbol *symbol = nonterminals->pdata[i];
            if (late == (grammar->numbering == NUMBERING_BISON && !symbol->useful))
                g_ptr_array_add(ordered, symbol);
        }
    }
    return ordered;
}

static void add_symbols(Grammar *grammar, const Draft *draft)
{
    static const char QUOTES[SPELLING_COUNT] = {[SPELLED_CHARACTER] = '\'', [SPELLED_STRING] = '"'};
    g_autofree char *added_name = grammar->numbering == NUMBERING_BISON ? g_strdup("$accept")
                                  : draft->added_start ? g_strdup(draft->added_start->text)
                                                       : g_strconcat(draft->start->text, "'", NULL);
    DraftSymbol added_start = {.text = added_name, .useful = true, .span = draft->start->span};
    g_autoptr(GPtrArray) ordered = order_symbols(grammar, draft, &added_start);
    grammar->symbol_count = (int)ordered->len;
    grammar->symbols = g_new(Symbol, ordered->len);
    for (SymbolId id = 0; id < grammar->symbol_count; id++) {
        DraftSymbol *symbol = ordered->pdata[id];
        symbol->id = id;
        grammar->symbols[id] = (Symbol){.text = g_strdup(symbol->text),
                                        .quote = QUOTES[symbol->spelling],
                                        .has_alias = symbol->alias != NULL,
                                        .precedence = symbol->precedence,
                                        .associativity = symbol->associativity,
                                        .useless = !symbol->useful,
                                        .is_helper = symbol->is_helper,
                                        .signature = symbol->signature,
                                        .span = symbol->span};
    }
    for (SymbolId id = 0; id < grammar->terminal_count; id++) {
        const DraftSymbol *fallback = ((DraftSymbol *)ordered->pdata[id])->fallback;
        grammar->symbols[id].fallback = fallback ? fallback->id : END_MARKER;
    }
    grammar->wildcard = draft->wildcard ? draft->wildcard->id : END_MARKER;
    grammar->start = draft->start->id;
    grammar->error_token = draft->error_token ? draft->error_token->id : NO_SYMBOL;
    grammar->invalid_token = draft->invalid_token ? draft->invalid_token->id : NO_SYMBOL;
    grammar_name_symbols(grammar, draft, ordered);
}

static SymbolId precedence_symbol_of(const Draft *draft, const DraftRule *rule)
{
    const DraftSymbol *chosen = NULL;
    for (guint i = 0; i < rule->length; i++) {
        const DraftSymbol *symbol = draft_rhs(draft, rule, i);
        bool wins = draft->default_precedence == PRECEDENCE_OF_LAST
                        ? symbol->kind == KIND_TERMINAL
                        : draft->default_precedence == PRECEDENCE_OF_FIRST_RANKED && !chosen &&
                              symbol->precedence;
        if (wins)
            chosen = symbol;
    }
    if (rule->precedence_symbol)
        chosen = draft_resolve(rule->precedence_symbol);
    return chosen && chosen->precedence ? chosen->id : NO_SYMBOL;
}

static void add_rules(Grammar *grammar, const Draft *draft)
{
    bool is_bison = grammar->numbering == NUMBERING_BISON;
    SymbolId *rhs = grammar->rhs_symbols = g_new(SymbolId, draft->rhs_symbols->len + 2);
    grammar->rules = g_new(Rule, draft->rules->len + 1);
    grammar->rules[grammar->rule_count++] = (Rule){.lhs = grammar->terminal_count,
                                                   .rhs = rhs,
                                                   .length = is_bison ? 2 : 1,
                                                   .precedence_symbol = NO_SYMBOL,
                                                   .written_lhs = NO_SYMBOL,
                                                   .span = draft->start->span};
    *rhs++ = grammar->start;
    *rhs++ = END_MARKER;
    for (int late = 0; late <= 1; late++) {
        for (guint index = 0; index < draft->rules->len; index++) {
            const DraftRule *rule = draft_rule(draft, index);
            if (late != (is_bison && !rule->useful))
                continue;
            grammar->rules[grammar->rule_count++] =
                (Rule){.lhs = rule->lhs->id,
                       .rhs = rhs,
                       .length = (int)rule->length,
                       .precedence_symbol = precedence_symbol_of(draft, rule),
                       .useless = !rule->useful,
                       .action = rule->action,
                       .dynamic_precedence = rule->dynamic_precedence,
                       .merger = rule->merger,
                       .annotations = rule->annotation_count
                                          ? &g_array_index(draft->annotations, Annotation,
                                                           rule->first_annotation)
                                          : NULL,
                       .annotation_count = rule->annotation_count,
                       .written_lhs = rule->written_lhs ? rule->written_lhs->id : NO_SYMBOL,
                       .span = rule->span};
            for (guint i = 0; i < rule->length; i++)
                *rhs++ = draft_rhs(draft, rule, i)->id;
        }
    }
}

static void index_rules(Grammar *grammar)
{
    int *start = grammar->rules_by_lhs_start = g_new0(int, (gsize)grammar->symbol_count + 1);
    grammar->rules_by_lhs = g_new(RuleId, (gsize)grammar->rule_count);
    for (RuleId rule = 0; rule < grammar->rule_count; rule++)
        start[grammar->rules[rule].lhs] += !grammar->rules[rule].useless;
    for (SymbolId symbol = 1; symbol <= grammar->symbol_count; symbol++)
        start[symbol] += start[symbol - 1];
    for (RuleId rule = grammar->rule_count - 1; rule >= 0; rule--) {
        if (!grammar->rules[rule].useless)
            grammar->rules_by_lhs[--start[grammar->rules[rule].lhs]] = rule;
    }
}

typedef enum { COLUMN_WORD, COLUMN_SIGN, COLUMN_ERROR, COLUMN_END, COLUMN_NONTERMINAL } ColumnGroup;

/* Textbooks put words before signs: id + * ( ) $. */
static ColumnGroup column_group(const Grammar *grammar, SymbolId id)
{
    if (!grammar_is_terminal(grammar, id))
        return COLUMN_NONTERMINAL;
    if (id == END_MARKER || id == grammar->error_token)
        return id == END_MARKER ? COLUMN_END : COLUMN_ERROR;
    const Symbol *symbol = &grammar->symbols[id];
    gunichar first = g_utf8_get_char(symbol->literal ? symbol->literal : symbol->label);
    return g_unichar_isalnum(first) ? COLUMN_WORD : COLUMN_SIGN;
}

static void add_columns(Grammar *grammar)
{
    grammar->columns = g_new(SymbolId, (gsize)grammar->symbol_count);
    for (ColumnGroup group = COLUMN_WORD; group <= COLUMN_NONTERMINAL; group++) {
        grammar->terminal_column_count = grammar->column_count;
        for (SymbolId id = 0; id < grammar->symbol_count; id++) {
            if (!grammar->symbols[id].useless && id != grammar->terminal_count &&
                column_group(grammar, id) == group)
                grammar->columns[grammar->column_count++] = id;
        }
    }
}

static void add_invalid_token(Draft *draft)
{
    DraftSymbol *symbol = draft_symbol(draft, SPELLED_NAME, "invalid token", (Span){0});
    if (symbol->kind != KIND_UNKNOWN)
        return;
    draft_declare(draft, symbol, KIND_TERMINAL, (Span){0});
    symbol->order = G_MAXINT / 2;
    draft->invalid_token = symbol;
}

Grammar *draft_finish(Draft *draft, Numbering numbering, GError **error)
{
    if (!draft_ok(draft) || !settle_kinds(draft) || !draft_mark_useful(draft)) {
        g_propagate_error(error, g_steal_pointer(&draft->error));
        return NULL;
    }
    if (draft->options.with_invalid_token)
        add_invalid_token(draft);
    Grammar *grammar = g_new(Grammar, 1);
    *grammar = (Grammar){
        .source = source_ref(draft->source),
        .numbering = numbering,
        .token_rules = g_array_ref(draft->token_rules),
        .annotations = g_array_ref(draft->annotations),
        .semantics = draft->semantics,
        .declared_method = draft->declared_method,
        .declares_glr = draft->declares_glr,
        .expected_shift_reduce = draft->expected_shift_reduce,
        .expected_reduce_reduce = draft->expected_reduce_reduce,
        .ranks_reductions = draft->ranks_reductions,
        .names_start = draft->names_start,
        .depends_on_method = draft->depends_on_method,
        .default_reductions = draft->default_reductions,
        .corrects_lookahead = draft->corrects_lookahead,
        .keep_unreachable_states = draft->keep_unreachable_states,
    };
    g_array_ref(grammar->semantics.code);
    add_symbols(grammar, draft);
    add_rules(grammar, draft);
    index_rules(grammar);
    add_columns(grammar);
    return grammar;
}
