/* Conflicts are grouped by the actions that they set against each other. The LR methods are taken
 * from the strongest down, so a cell that a stronger method has too joins that method's cause. */
#include "explain/causes.h"

#include "analysis/pool.h"

typedef struct {
    Cause *cause;
    guint site;
} Filing;

typedef struct {
    Inquiry *inquiry;
    Pool *keys;      /* numbered as the check's causes are */
    GArray *key;     /* of int64_t; working space */
    Pool *cores;     /* kernels without their lookaheads */
    Pool *sites;     /* a core and a lookahead */
    GArray *filings; /* of Filing, one for each of `sites` */
} Sorter;

static void add_to_key(Sorter *sorter, int64_t number)
{
    g_array_append_val(sorter->key, number);
}

/* Empties the key. */
static int intern_key(Sorter *sorter, Pool *pool)
{
    int number = pool_intern(pool, sorter->key->data, (int)sorter->key->len);
    g_array_set_size(sorter->key, 0);
    return number;
}

/* Adds a site to the cause that the key, the kind and the method name. */
static Filing file_site(Sorter *sorter, CauseKind kind, Method method, SymbolId lookahead)
{
    GPtrArray *causes = sorter->inquiry->check->causes;
    add_to_key(sorter, kind);
    /* Beside the stronger methods, a weak one's further lookaheads are no new cause. */
    if (sorter->inquiry->check->method != METHOD_NONE)
        add_to_key(sorter, method);
    guint number = (guint)intern_key(sorter, sorter->keys);
    if (number == causes->len) {
        Cause *cause = g_new(Cause, 1);
        *cause = (Cause){kind, method, .sites = g_array_new(FALSE, FALSE, sizeof(Site))};
        g_ptr_array_add(causes, cause);
    }
    Site site = {.lookahead = lookahead};
    for (int i = 0; i < TABLE_METHODS_END; i++)
        site.rows[i] = NO_STATE;
    Cause *cause = causes->pdata[number];
    g_array_append_val(cause->sites, site);
    return (Filing){cause, cause->sites->len - 1};
}

static void count_cell(Filing filing, Method method, int row)
{
    int *first = &g_array_index(filing.cause->sites, Site, filing.site).rows[method];
    if (*first == NO_STATE)
        *first = row;
    filing.cause->cells[method]++;
}

/* Of a shift against one reduction. */
static CauseKind shift_reduce_kind(const Grammar *grammar, const ItemSet *items, RuleId reduced,
                                   SymbolId lookahead)
{
    const Rule *complete = &grammar->rules[reduced];
    SymbolId last = complete->length > 0 ? complete->rhs[complete->length - 1] : END_MARKER;
    for (int i = 0; i < items->kernel_count && !grammar_is_terminal(grammar, last); i++) {
        const Rule *rule = &grammar->rules[items->items[i].rule];
        int dot = items->items[i].dot;
        if (dot == rule->length || rule->rhs[dot] != lookahead || rule->lhs != complete->lhs)
            continue;
        if (dot == 1 && last == rule->lhs && complete->length > 1)
            return CAUSE_OPERATORS;
        if (dot == complete->length)
            return CAUSE_OPTIONAL_TAIL;
    }
    return CAUSE_SHIFT_REDUCE;
}

static Filing file_lr_cell(Sorter *sorter, const Analysis *analysis, const ItemSet *items,
                           CellPlace place)
{
    Cell cell = table_cell(analysis->table, place.row, place.column);
    bool shifts = cell.action.kind == ACTION_SHIFT || cell.action.kind == ACTION_ACCEPT;
    CauseKind kind = shifts ? CAUSE_SHIFT_REDUCE : CAUSE_REDUCE_REDUCE;
    /* Under a weaker method the lookahead may be one that cannot follow at all. */
    if (shifts && cell.rival_count == 1 && analysis->method >= METHOD_LALR1)
        kind = shift_reduce_kind(analysis->grammar, items, cell.rivals[0].target, place.column);
    if (kind == CAUSE_SHIFT_REDUCE && place.column == END_MARKER)
        kind = CAUSE_ACCEPT_REDUCE;
    for (int i = 0; i <= cell.rival_count; i++) {
        Action action = cell_action_at(cell, i);
        if (action.kind == ACTION_REDUCE)
            add_to_key(sorter, kind == CAUSE_OPERATORS ? analysis->grammar->rules[action.target].lhs
                                                       : action.target);
    }
    return file_site(sorter, kind, analysis->method, place.column);
}

static void collect_lr(Sorter *sorter, const Analysis *analysis)
{
    g_autoptr(GArray) places = table_conflict_places(analysis->table);
    g_autoptr(ItemSet) items = NULL;
    int core = 0;
    for (guint i = 0; i < places->len; i++) {
        const CellPlace *place = &g_array_index(places, CellPlace, i);
        if (i == 0 || place[-1].row != place->row) {
            item_set_free(items);
            items = automaton_items(analysis->automaton, place->row);
            for (int j = 0; j < items->kernel_count; j++)
                add_to_key(sorter, (int64_t)items->items[j].rule << 32 | items->items[j].dot);
            core = intern_key(sorter, sorter->cores);
        }
        add_to_key(sorter, (int64_t)core << 32 | place->column);
        guint site = (guint)intern_key(sorter, sorter->sites);
        if (site == sorter->filings->len) {
            Filing filing = file_lr_cell(sorter, analysis, items, *place);
            g_array_append_val(sorter->filings, filing);
        }
        count_cell(g_array_index(sorter->filings, Filing, site), analysis->method, place->row);
    }
}

static bool can_start_with(const Analysis *analysis, const Rule *rule, SymbolId terminal)
{
    g_autofree BitWord *first = bitset_new_rows(1, bitset_words(analysis->grammar->terminal_count));
    sets_first_of(analysis->sets, rule->rhs, rule->length, first);
    return bitset_has(first, terminal);
}

/* Apart from left recursion, the cell's first two rules decide. */
static CauseKind top_down_kind(const Analysis *analysis, const Structure *structure, Cell cell,
                               SymbolId lookahead)
{
    for (int i = 0; i <= cell.rival_count; i++) {
        if (structure->is_left_recursive[cell_action_at(cell, i).target])
            return CAUSE_LEFT_RECURSION;
    }
    const Rule *a = &analysis->grammar->rules[cell.action.target];
    const Rule *b = &analysis->grammar->rules[cell.rivals[0].target];
    int starting = can_start_with(analysis, a, lookahead) + can_start_with(analysis, b, lookahead);
    if (starting < 2)
        return starting == 1 ? CAUSE_FIRST_FOLLOW : CAUSE_FOLLOW_FOLLOW;
    return a->rhs[0] == b->rhs[0] ? CAUSE_COMMON_PREFIX : CAUSE_FIRST_FIRST;
}

static void collect_ll(Sorter *sorter, const Analysis *analysis)
{
    const Structure *structure = sorter->inquiry->check->top_down_structure;
    g_autoptr(GArray) places = table_conflict_places(analysis->table);
    for (guint i = 0; i < places->len; i++) {
        CellPlace place = g_array_index(places, CellPlace, i);
        Cell cell = table_cell(analysis->table, place.row, place.column);
        CauseKind kind = top_down_kind(analysis, structure, cell, place.column);
        add_to_key(sorter, place.row);
        for (int j = 0; j < 2 && kind != CAUSE_LEFT_RECURSION; j++)
            add_to_key(sorter, cell_action_at(cell, j).target);
        count_cell(file_site(sorter, kind, METHOD_LL1, place.column), METHOD_LL1, place.row);
    }
}

void causes_collect(Inquiry *inquiry)
{
    g_autoptr(Pool) keys = pool_new();
    g_autoptr(Pool) cores = pool_new();
    g_autoptr(Pool) sites = pool_new();
    g_autoptr(GArray) key = g_array_new(FALSE, FALSE, sizeof(int64_t));
    g_autoptr(GArray) filings = g_array_new(FALSE, FALSE, sizeof(Filing));
    Sorter sorter = {inquiry, keys, key, cores, sites, filings};
    Analysis *const *analyses = inquiry->check->analyses;
    for (Method method = METHOD_LR1; method >= METHOD_LR0; method--) {
        if (analyses[method])
            collect_lr(&sorter, analyses[method]);
    }
    if (analyses[METHOD_LL1])
        collect_ll(&sorter, analyses[METHOD_LL1]);
}

/* The nonterminal that a shift/reduce cause would reduce to, and its lookaheads. */
static int likeness(const Check *check, const Cause *cause, Pool *likenesses)
{
    const Analysis *analysis = check->analyses[cause->strongest];
    const Site *sites = &g_array_index(cause->sites, Site, 0);
    int words = bitset_words(check->grammar->terminal_count);
    g_autofree BitWord *key = bitset_new_rows(1, words + 3);
    for (guint i = 0; i < cause->sites->len; i++) {
        if (sites[i].rows[cause->strongest] != NO_STATE)
            bitset_add(key, sites[i].lookahead);
    }
    Cell cell = table_cell(analysis->table, sites[0].rows[cause->strongest], sites[0].lookahead);
    key[words] = (BitWord)check->grammar->rules[cell.rivals[0].target].lhs;
    key[words + 1] = cause->strongest;
    key[words + 2] = cause->ambiguity != NULL;
    return pool_intern(likenesses, key, words + 3);
}

void causes_merge_alike(Check *check)
{
    g_autoptr(Pool) likenesses = pool_new();
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    gsize count = 0;
    g_autofree Cause **causes = (Cause **)g_ptr_array_steal(check->causes, &count);
    for (gsize i = 0; i < count; i++) {
        Cause *cause = causes[i];
        if (cause->kind == CAUSE_SHIFT_REDUCE) {
            guint number = (guint)likeness(check, cause, likenesses);
            if (number < firsts->len) {
                Cause *first = firsts->pdata[number];
                g_array_append_vals(first->sites, cause->sites->data, cause->sites->len);
                for (Method method = 0; method < TABLE_METHODS_END; method++)
                    first->cells[method] += cause->cells[method];
                cause_free(cause);
                continue;
            }
            g_ptr_array_add(firsts, cause);
        }
        g_ptr_array_add(check->causes, cause);
    }
}

void cause_free(Cause *cause)
{
    for (int i = 0; i < cause->choice_count; i++)
        example_free(cause->choices[i].example);
    example_free(cause->input);
    ambiguity_free(cause->ambiguity);
    g_array_unref(cause->sites);
    g_free(cause);
}

GArray *cause_lookaheads(const Cause *cause)
{
    const Grammar *grammar = cause->analysis->grammar;
    g_autofree bool *is_one = g_new0(bool, (gsize)grammar->terminal_count);
    for (guint i = 0; i < cause->sites->len; i++) {
        const Site *site = &g_array_index(cause->sites, Site, i);
        is_one[site->lookahead] |= site->rows[cause->analysis->method] != NO_STATE;
    }
    GArray *lookaheads = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    g_array_append_val(lookaheads, cause->cell.column);
    for (int i = 0; i < grammar->terminal_column_count; i++) {
        if (is_one[grammar->columns[i]] && grammar->columns[i] != cause->cell.column)
            g_array_append_val(lookaheads, grammar->columns[i]);
    }
    return lookaheads;
}

const Ambiguity *cause_ambiguity(const Cause *cause)
{
    return cause->shares ? cause->shares->ambiguity : cause->ambiguity;
}

SymbolId cause_nonterminal(const Cause *cause)
{
    const Choice *choice = cause->choices;
    while (choice->action.kind != ACTION_REDUCE && choice->action.kind != ACTION_PREDICT)
        choice++;
    return cause->analysis->grammar->rules[choice->item.rule].lhs;
}

bool cause_shows_trees(const Cause *cause)
{
    return cause->ambiguity || (cause->shares && cause->shares->number == 0);
}

bool cause_shows_examples(const Cause *cause)
{
    int count = 0;
    for (int i = 0; i < cause->choice_count; i++)
        count += cause->choices[i].example != NULL;
    return count > 1 && cause->finding != FINDING_AMBIGUOUS && cause->kind != CAUSE_LEFT_RECURSION;
}

bool cause_is_mended_by_transform(const Cause *cause)
{
    return cause->kind == CAUSE_LEFT_RECURSION || cause->kind == CAUSE_COMMON_PREFIX;
}

const char *cause_kind_key(CauseKind kind)
{
    static const char *const KEYS[] = {
        [CAUSE_OPERATORS] = "operators",         [CAUSE_OPTIONAL_TAIL] = "optional-tail",
        [CAUSE_SHIFT_REDUCE] = "shift-reduce",   [CAUSE_ACCEPT_REDUCE] = "accept-reduce",
        [CAUSE_REDUCE_REDUCE] = "reduce-reduce", [CAUSE_LEFT_RECURSION] = "left-recursion",
        [CAUSE_COMMON_PREFIX] = "common-prefix", [CAUSE_FIRST_FIRST] = "first-first",
        [CAUSE_FIRST_FOLLOW] = "first-follow",   [CAUSE_FOLLOW_FOLLOW] = "follow-follow",
    };
    return KEYS[kind];
}

void cause_tree_actions(const Cause *cause, Action actions[2])
{
    const Ambiguity *ambiguity = cause_ambiguity(cause);
    RuleId rules[2];
    ambiguity_top_down_cell(ambiguity, rules);
    for (int side = 0; side < 2; side++) {
        actions[side] =
            cause->shares ? (Action){ACTION_PREDICT, rules[side]} : ambiguity->actions[side];
        /* The trees may have been found in another method's table. */
        if (actions[side].kind == ACTION_SHIFT && cause->choices[0].action.kind == ACTION_SHIFT)
            actions[side] = cause->choices[0].action;
    }
}
