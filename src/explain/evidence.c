/* The searches that back a cause up: for two trees, and for inputs that reach it. */
#include "base/limits.h"
#include "explain/causes.h"
#include "explain/context.h"

/* Most ambiguities are found at once, so every cause gets a glance before any gets a long look. */
typedef struct {
    guint sites;
    int64_t steps; /* for each pair of actions at each site */
} Round;

static const Round ROUNDS[] = {{6, 2000}, {2, 30000}, {1, 250000}};

/* A small automaton has shown what it has well before the last round would end. */
enum { STEPS_A_STATE = 6000, SITES_TRIED_FOR_INPUT = 6 };

/* Made when first asked for. */
static Atlas *inquiry_atlas(Inquiry *inquiry, Method method)
{
    bool is_top_down = method == METHOD_LL1 && inquiry->top_down_yields;
    if (!inquiry->atlases[method])
        inquiry->atlases[method] =
            atlas_new(inquiry->check->analyses[method],
                      is_top_down ? inquiry->top_down_yields : inquiry->yields);
    return inquiry->atlases[method];
}

/* Whether it is a reduction before a token that never follows its nonterminal. */
static bool is_idle(const Analysis *analysis, Action action, SymbolId lookahead)
{
    return action.kind == ACTION_REDUCE &&
           !bitset_has(sets_follow(analysis->sets, analysis->grammar->rules[action.target].lhs),
                       lookahead);
}

static int compare_sites(gconstpointer a, gconstpointer b, gpointer data)
{
    const Atlas *atlas = data;
    const Analysis *analysis = atlas->analysis;
    Cost costs[2];
    for (int i = 0; i < 2; i++) {
        const Site *site = i == 0 ? a : b;
        int row = site->rows[analysis->method];
        costs[i] = yields_cost(atlas->yields, site->lookahead);
        if (!analysis->automaton)
            continue;
        /* LR(0) also has conflicts on tokens that no action could use, which teach less. */
        Action action = table_action(analysis->table, row, site->lookahead);
        costs[i] +=
            atlas->distances[row] + (is_idle(analysis, action, site->lookahead) ? NO_YIELD : 0);
    }
    return (costs[0] > costs[1]) - (costs[0] < costs[1]);
}

/* Those that the method has, the easiest to reach first. */
static GArray *sites_under(const Cause *cause, Atlas *atlas)
{
    GArray *sites = g_array_new(FALSE, FALSE, sizeof(Site));
    for (guint i = 0; i < cause->sites->len; i++) {
        if (g_array_index(cause->sites, Site, i).rows[atlas->analysis->method] != NO_STATE)
            g_array_append_val(sites, g_array_index(cause->sites, Site, i));
    }
    g_array_sort_with_data(sites, compare_sites, atlas);
    return sites;
}

static CellPlace site_cell(Site site, const Atlas *atlas)
{
    return (CellPlace){site.rows[atlas->analysis->method], site.lookahead};
}

/* Without the error that %nonassoc may have put over them. */
static GArray *cell_actions(const Atlas *atlas, CellPlace place)
{
    Cell cell = table_cell(atlas->analysis->table, place.row, place.column);
    GArray *actions = g_array_new(FALSE, FALSE, sizeof(Action));
    if (cell.action.kind != ACTION_ERROR)
        g_array_append_val(actions, cell.action);
    return g_array_append_vals(actions, cell.rivals, (guint)cell.rival_count);
}

static Ambiguity *search_cell(Atlas *atlas, CellPlace place, int64_t steps, int64_t *work)
{
    g_autoptr(GArray) actions = cell_actions(atlas, place);
    Ambiguity *found = NULL;
    for (guint j = 1; j < MIN(actions->len, MOST_CHOICES); j++) {
        for (guint i = 0; i < j && !found && *work > 0; i++) {
            Action pair[] = {g_array_index(actions, Action, i), g_array_index(actions, Action, j)};
            int64_t left = MIN(steps, *work);
            *work -= left;
            found = ambiguity_search(atlas, place, pair, &left);
            *work += left;
        }
    }
    return found;
}

/* LALR(1) has the fewest states that know their lookaheads, so it is searched where it can be. */
static void search_cause(Inquiry *inquiry, Cause *cause, Round round, int64_t *work)
{
    Atlas *atlas =
        inquiry_atlas(inquiry, cause->cells[METHOD_LALR1] ? METHOD_LALR1 : cause->strongest);
    round.steps = MIN(round.steps, (int64_t)atlas->state_count * STEPS_A_STATE);
    g_autoptr(GArray) sites = sites_under(cause, atlas);
    for (guint i = 0; i < MIN(sites->len, round.sites); i++) {
        Site site = g_array_index(sites, Site, i);
        Ambiguity *found = search_cell(atlas, site_cell(site, atlas), round.steps, work);
        if (found && (!cause->ambiguity ||
                      found->whole.tokens->count < cause->ambiguity->whole.tokens->count)) {
            ambiguity_free(cause->ambiguity);
            cause->ambiguity = g_steal_pointer(&found);
            cause->site = site;
        }
        ambiguity_free(found);
    }
}

void causes_find_ambiguities(Inquiry *inquiry)
{
    const GPtrArray *causes = inquiry->check->causes;
    int64_t work = LIMIT_AMBIGUITY_STEPS;
    for (size_t round = 0; round < G_N_ELEMENTS(ROUNDS); round++) {
        for (guint i = 0; i < causes->len && work > 0; i++) {
            Cause *cause = causes->pdata[i];
            if (cause->strongest != METHOD_LL1 && cause->remedy == METHOD_NONE && !cause->ambiguity)
                search_cause(inquiry, cause, ROUNDS[round], &work);
        }
    }
}

/* The items that call for the action, as an array of Use. */
static GArray *items_for(Atlas *atlas, CellPlace cell, Action action)
{
    GArray *items = g_array_new(FALSE, FALSE, sizeof(Use));
    RuleId rule = action.kind == ACTION_ACCEPT ? START_RULE : action.target;
    if (action.kind == ACTION_SHIFT) {
        atlas_find_uses(atlas, cell.row, cell.column, items);
    } else {
        Use item = {rule,
                    action.kind == ACTION_PREDICT ? 0 : yields_rule_length(atlas->yields, rule)};
        g_array_append_val(items, item);
    }
    return items;
}

/* Takes what comes before the conflict as the cause's input, if it is the shortest so far. */
static void offer_input(Cause *cause, const Context *context, const Atlas *atlas)
{
    g_autoptr(Example) input = example_new();
    context_open(context, atlas, input);
    example_mark(input);
    example_shift(input, cause->cell.column);
    if ((cause->input && cause->input->dot <= input->dot) ||
        !example_reaches(input, atlas->analysis, cause->cell))
        return;
    example_free(cause->input);
    cause->input = g_steal_pointer(&input);
}

static Choice find_choice(Inquiry *inquiry, Cause *cause, Atlas *atlas, Action action)
{
    bool top_down = action.kind == ACTION_PREDICT;
    StateId state = top_down ? 0 : cause->cell.row;
    g_autoptr(GArray) items = items_for(atlas, cause->cell, action);
    Use first = g_array_index(items, Use, 0);
    Choice choice = {action, {first.rule, top_down ? -1 : first.dot, NULL}, NULL};

    g_autofree BitWord *lookahead = bitset_new_rows(1, atlas->words);
    bitset_add(lookahead, cause->cell.column);
    g_autoptr(Context) context =
        is_idle(atlas->analysis, action, cause->cell.column)
            ? NULL
            : context_at_items(atlas, state, items, lookahead, &inquiry->work);
    if (context)
        offer_input(cause, context, atlas);
    /* An LR parser may also come this way in an input that no action can save. */
    g_autoptr(Context) any =
        top_down ? NULL : context_at_items(atlas, state, items, NULL, &inquiry->work);
    if (any)
        offer_input(cause, any, atlas);
    if (!context)
        return choice;
    g_autoptr(Example) example = example_new();
    context_open(context, atlas, example);
    example_mark(example);
    context_close(context, atlas, example);
    if (action.kind == ACTION_SHIFT)
        example_find_shifted_item(example, atlas->grammar, &choice.item);
    if (example_is_valid(example, atlas->analysis))
        choice.example = g_steal_pointer(&example);
    return choice;
}

/* Whether the explanation is about the rule. Left recursion sets a rule that recurses against one
 * that does not, and the cell's first rule is shown anyway. */
static bool is_at_issue(const Cause *cause, const Check *check, const RuleId parting[2],
                        RuleId first, RuleId rule)
{
    if (cause->shares)
        return rule == parting[0] || rule == parting[1];
    const bool *recurses = check->top_down_structure->is_left_recursive;
    return cause->kind == CAUSE_LEFT_RECURSION && recurses[rule] != recurses[first];
}

/* Keeps the first two actions, and others by their order, but those at issue before the rest. */
static GArray *choose_actions(const GArray *actions, const Cause *cause, const Check *check)
{
    RuleId parting[2] = {NO_RULE, NO_RULE};
    if (cause->shares)
        ambiguity_top_down_cell(cause->shares->ambiguity, parting);
    RuleId first = g_array_index(actions, Action, 0).target;
    g_autofree bool *kept = g_new0(bool, actions->len);
    for (int pass = 0, count = 0; pass < 2; pass++) {
        for (guint i = 0; i < actions->len && count < MOST_CHOICES; i++) {
            RuleId rule = g_array_index(actions, Action, i).target;
            if (!kept[i] &&
                (pass == 1 || i < 2 || is_at_issue(cause, check, parting, first, rule))) {
                kept[i] = true;
                count++;
            }
        }
    }
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(Action));
    for (guint i = 0; i < actions->len; i++) {
        if (kept[i])
            g_array_append_val(chosen, g_array_index(actions, Action, i));
    }
    return chosen;
}

static void gather_at(Inquiry *inquiry, Cause *cause, Atlas *atlas, Site site)
{
    for (int i = 0; i < cause->choice_count; i++)
        example_free(cause->choices[i].example);
    cause->site = site;
    cause->cell = site_cell(site, atlas);
    g_autoptr(GArray) all = cell_actions(atlas, cause->cell);
    g_autoptr(GArray) actions = choose_actions(all, cause, inquiry->check);
    cause->choice_count = (int)actions->len;
    cause->more_choices = (int)(all->len - actions->len);
    for (int i = 0; i < cause->choice_count; i++)
        cause->choices[i] = find_choice(inquiry, cause, atlas, g_array_index(actions, Action, i));
}

void cause_gather_evidence(Inquiry *inquiry, Cause *cause, Method method)
{
    Atlas *atlas = inquiry_atlas(inquiry, method);
    cause->analysis = atlas->analysis;
    if (cause_ambiguity(cause) && cause->site.rows[method] != NO_STATE) {
        gather_at(inquiry, cause, atlas, cause->site);
        if (cause->ambiguity && cause->ambiguity->actions[0].kind == ACTION_SHIFT &&
            cause->choices[0].action.kind == ACTION_SHIFT)
            example_find_shifted_item(cause->ambiguity->examples[0], atlas->grammar,
                                      &cause->choices[0].item);
        return;
    }
    g_autoptr(GArray) sites = sites_under(cause, atlas);
    for (guint i = 0; i < MIN(sites->len, SITES_TRIED_FOR_INPUT) && !cause->input; i++)
        gather_at(inquiry, cause, atlas, g_array_index(sites, Site, i));
}
