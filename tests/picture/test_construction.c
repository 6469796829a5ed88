/* What the stories of the sets, the automaton and the table say. The expected values are those of
 * the Dragon book's worked examples. */
#include "story/construction/stories.h"
#include "story/productions.h"
#include "support/files.h"
#include "support/floors.h"
#include "support/grammars.h"
#include "support/stories.h"

typedef enum { SETS, SETS_FIGURE, AUTOMATON, TABLE } Kind;

typedef struct {
    Grammar *grammar;
    Analysis *analysis;
    Theme *theme;
    Story *story;
    int last;
} Told;

static Told tell(Grammar *grammar, Method method, Kind kind)
{
    Told told = {grammar, analysis_new(grammar, method, NULL, NULL), theme_load("light", NULL),
                 NULL, 0};
    Direction direction = direction_defaults(told.theme);
    told.story = kind == SETS          ? sets_story_new(grammar, &direction, NULL)
                 : kind == SETS_FIGURE ? sets_figure_new(grammar, &direction, false, NULL)
                 : kind == TABLE       ? table_story_new(told.analysis, &direction, NULL)
                                       : automaton_story_new(told.analysis, &direction, NULL);
    told.last = story_range(told.story).last;
    return told;
}

static void told_clear(Told *told)
{
    story_free(told->story);
    theme_free(told->theme);
    analysis_free(told->analysis);
    grammar_free(told->grammar);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Told, told_clear)

static Told tell_file(const char *name, Method method, Kind kind)
{
    return tell(grammar_from(name, METHOD_NONE), method, kind);
}

typedef struct {
    const char *text;
    double left, middle, y;
} Ink;

static int compare_inks(gconstpointer a, gconstpointer b)
{
    const Ink *one = a;
    const Ink *other = b;
    return (int)(fabs(one->y - other->y) > 1 ? one->y - other->y : one->left - other->left);
}

/* The texts that are below and to the right of `corner`, in reading order. */
static GArray *inks_from(Frame frame, const char *corner)
{
    GArray *inks = g_array_new(FALSE, FALSE, sizeof(Ink));
    Ink origin = {0};
    for (int round = 0; round < 2; round++) {
        for (const Mark *mark = frame.marks; mark < frame.marks + frame.count; mark++) {
            if (mark->kind != MARK_TEXT)
                continue;
            Ink ink = {mark->text.shaped->string, mark->text.origin.x,
                       rect_center(mark_bounds(mark)).x,
                       mark->text.origin.y - 0.36 * mark->text.size};
            if (round == 0 && g_str_equal(ink.text, corner))
                origin = ink;
            if (round == 1 && ink.left >= origin.left && ink.y > origin.y - 1)
                g_array_append_val(inks, ink);
        }
    }
    g_array_sort(inks, compare_inks);
    return inks;
}

/* Reads the last picture by position, as a person does: each text is given with the column that it
 * stands under. `first` is the first column's label. */
static void assert_table_shown(const Told *told, const char *corner, const char *first,
                               const char *expected)
{
    g_autoptr(Tween) still = story_still(told->story, told->last);
    g_autoptr(GArray) inks = inks_from(tween_frame(still, 1), corner);
    const Ink *labels = &g_array_index(inks, Ink, 0);
    const Ink *end = labels + inks->len;
    while (!g_str_equal(labels->text, first))
        labels++;
    const Ink *cells = labels;
    while (cells->y < labels->y + 1)
        cells++;
    g_autoptr(GString) shown = g_string_new(NULL);
    const Ink *before = NULL;
    for (const Ink *ink = cells; ink < end; ink++) {
        const Ink *label = cells - 1;
        while (label > labels && label->left > ink->middle)
            label--;
        bool starts_row = ink->y > ink[-1].y + 1;
        if (starts_row || label != before)
            g_string_append_printf(shown, "%s%s:",
                                   ink == cells ? ""
                                   : starts_row ? "\n"
                                                : "  ",
                                   label->text);
        g_string_append_printf(shown, " %s", ink->text);
        before = label;
    }
    g_assert_cmpstr(shown->str, ==, expected);
}

/* The same from the data. */
static void assert_table(const Told *told, const char *corner, const char *first,
                         const char *expected)
{
    const Analysis *analysis = told->analysis;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int row = 0; row < analysis_row_count(analysis); row++) {
        const char *lead = row > 0 ? "\n" : "";
        for (int i = 0; i < analysis_column_count(analysis); i++) {
            Cell cell =
                table_cell(analysis->table, analysis_row(analysis, row), told->grammar->columns[i]);
            if (cell.action.kind == ACTION_ERROR)
                continue;
            g_autofree char *entry = analysis->automaton
                                         ? cell_text(cell)
                                         : grammar_rule_text(told->grammar, cell.action.target, -1);
            g_string_append_printf(text, "%s%s: %s", lead,
                                   grammar_label(told->grammar, told->grammar->columns[i]), entry);
            lead = "  ";
        }
    }
    g_assert_cmpstr(text->str, ==, expected);
    assert_table_shown(told, corner, first, expected);
}

static void assert_told(const Told *told, const char *headline, const char *part_of_reason)
{
    for (int step = 0; step <= told->last; step++) {
        g_auto(Caption) caption = story_caption(told->story, step);
        if (g_str_equal(caption.headline, headline) && strstr(caption.reason, part_of_reason))
            return;
    }
    g_error("no step says '%s' and '%s'", headline, part_of_reason);
}

static void test_sets(void)
{
    static const char EXPECTED[] = "Nullable: no  FIRST: id (  FOLLOW: ) $\n"
                                   "Nullable: yes  FIRST: + ε  FOLLOW: ) $\n"
                                   "Nullable: no  FIRST: id (  FOLLOW: + ) $\n"
                                   "Nullable: yes  FIRST: * ε  FOLLOW: + ) $\n"
                                   "Nullable: no  FIRST: id (  FOLLOW: + * ) $";
    g_auto(Told) figure = tell_file("expr-ll1.txt", METHOD_LL1, SETS_FIGURE);
    assert_table_shown(&figure, "Nullable", "Nullable", EXPECTED);
    g_assert_null(resting_fault(figure.story, 0, false));

    g_auto(Told) told = tell_file("expr-ll1.txt", METHOD_LL1, SETS);
    assert_table_shown(&told, "Nullable", "Nullable", EXPECTED);
    assert_told(&told, "FOLLOW(T) gains +", "In E → T E', E' comes right after T");
    assert_told(&told, "FOLLOW(T) gains $", "E' can be empty, so what can follow E can follow T");
    assert_told(&told, "The FIRST sets are complete", "Pass 4 ");
    assert_told(&told, "The FOLLOW sets are complete", "Pass 3 ");
}

static void test_tables(void)
{
    g_auto(Told) ll = tell_file("expr-ll1.txt", METHOD_LL1, TABLE);
    assert_table(&ll, "Rule to predict", "id",
                 "id: E → T E'  (: E → T E'\n"
                 "+: E' → + T E'  ): E' → ε  $: E' → ε\n"
                 "id: T → F T'  (: T → F T'\n"
                 "+: T' → ε  *: T' → * F T'  ): T' → ε  $: T' → ε\n"
                 "id: F → id  (: F → ( E )");
    g_auto(Told) slr = tell_file("expr.txt", METHOD_SLR1, TABLE);
    assert_table(&slr, "Action", "id",
                 "id: s5  (: s4  E: 1  T: 2  F: 3\n+: s6  $: acc\n+: r2  *: s7  ): r2  $: r2\n"
                 "+: r4  *: r4  ): r4  $: r4\nid: s5  (: s4  E: 8  T: 2  F: 3\n"
                 "+: r6  *: r6  ): r6  $: r6\nid: s5  (: s4  T: 9  F: 3\nid: s5  (: s4  F: 10\n"
                 "+: s6  ): s11\n+: r1  *: s7  ): r1  $: r1\n+: r3  *: r3  ): r3  $: r3\n"
                 "+: r5  *: r5  ): r5  $: r5");
    g_auto(Told) canonical = tell_file("pairs.txt", METHOD_LR1, TABLE);
    assert_table(&canonical, "Action", "c",
                 "c: s3  d: s4  S: 1  C: 2\n$: acc\nc: s6  d: s7  C: 5\nc: s3  d: s4  C: 8\n"
                 "c: r3  d: r3\n$: r1\nc: s6  d: s7  C: 9\n$: r3\nc: r2  d: r2\n$: r2");
    /* The book's states 36, 47 and 89 are 3, 4 and 6. */
    g_auto(Told) merged = tell_file("pairs.txt", METHOD_LALR1, TABLE);
    assert_table(&merged, "Action", "c",
                 "c: s3  d: s4  S: 1  C: 2\n$: acc\nc: s3  d: s4  C: 5\nc: s3  d: s4  C: 6\n"
                 "c: r3  d: r3  $: r3\n$: r1\nc: r2  d: r2  $: r2");
}

static void test_disputes(void)
{
    g_auto(Told) calc = tell_file("calc.y", METHOD_LALR1, TABLE);
    assert_told(&calc, "Precedence chooses s10",
                "14 on *, s10 wins over r1: * has higher precedence than +");
    assert_told(&calc, "Precedence chooses r1",
                "14 on +, r1 wins over s8: they are of one level, which associates to the left");
    assert_told(&calc, "Precedence chooses s12", "associates to the right");
    g_autofree char *settled = story_texts(calc.story, calc.last);
    assert_lacks(settled, "s8\n/\n");

    g_auto(Told) dangling = tell_file("dangling-else.y", METHOD_LALR1, TABLE);
    assert_told(&dangling, "Shift/reduce conflict on else", "s8 and r1");
    g_auto(Told) chained =
        tell(grammar_from_text("%nonassoc '<'\n%%\ne: e '<' e | 'n';"), METHOD_LALR1, TABLE);
    assert_told(&chained, "Precedence empties the cell", "< is non-associative");
    g_auto(Told) recursive = tell_file("expr.txt", METHOD_LL1, TABLE);
    assert_told(&recursive, "Conflict for E on id", "E → E + T from E → T");
}

/* In the data, and on the cards that the story ends on. */
static void assert_item_sets(const Told *told, const char *const *expected, int count)
{
    g_assert_cmpint(automaton_state_count(told->analysis->automaton), ==, count);
    g_autofree Color *colors = production_colors(told->theme, told->grammar);
    g_autofree char *texts = story_texts(told->story, told->last);
    g_auto(GStrv) runs = g_strsplit(texts, "\n", -1);
    g_autofree char *shown = g_strjoinv("", runs);
    for (StateId state = 0; state < count; state++) {
        g_autoptr(ItemSet) items = automaton_items(told->analysis->automaton, state);
        g_autoptr(GString) listed = g_string_new(NULL);
        for (int i = 0; i < items->count; i++) {
            g_autoptr(Phrase) phrase =
                item_phrase(told->theme, told->grammar, colors, items->items[i]);
            g_autofree char *text = phrase_plain(phrase);
            g_string_append_printf(listed, "%s%s", i > 0 ? "; " : "", text);
        }
        g_assert_cmpstr(listed->str, ==, expected[state]);
        g_string_replace(listed, "; ", "", 0);
        g_autofree char *card =
            g_strdup_printf("State %d%s%s", state, state == 1 ? ", accepting" : "", listed->str);
        assert_contains(shown, card);
    }
}

static void test_lr0_states(void)
{
    static const char *const EXPECTED[] = {
        "E' → • E; E → • E + T; E → • T; T → • T * F; T → • F; F → • ( E ); F → • id",
        "E' → E •; E → E • + T",
        "E → T •; T → T • * F",
        "T → F •",
        "F → ( • E ); E → • E + T; E → • T; T → • T * F; T → • F; F → • ( E ); F → • id",
        "F → id •",
        "E → E + • T; T → • T * F; T → • F; F → • ( E ); F → • id",
        "T → T * • F; F → • ( E ); F → • id",
        "E → E • + T; F → ( E • )",
        "E → E + T •; T → T • * F",
        "T → T * F •",
        "F → ( E ) •",
    };
    g_auto(Told) told = tell_file("expr.txt", METHOD_SLR1, AUTOMATON);
    assert_item_sets(&told, EXPECTED, G_N_ELEMENTS(EXPECTED));
    assert_told(&told, "Close state 0 over F", "In T → • F ");
    assert_told(&told, "From state 4 on E to state 8", "is new");
    assert_told(&told, "From state 9 on * to state 7", "already");
}

static void test_lr1_states(void)
{
    static const char *const EXPECTED[] = {
        "S' → • S  ahead: $; S → • C C  ahead: $; C → • c C  ahead: c d; C → • d  ahead: c d",
        "S' → S •  ahead: $",
        "S → C • C  ahead: $; C → • c C  ahead: $; C → • d  ahead: $",
        "C → c • C  ahead: c d; C → • c C  ahead: c d; C → • d  ahead: c d",
        "C → d •  ahead: c d",
        "S → C C •  ahead: $",
        "C → c • C  ahead: $; C → • c C  ahead: $; C → • d  ahead: $",
        "C → d •  ahead: $",
        "C → c C •  ahead: c d",
        "C → c C •  ahead: $",
    };
    g_auto(Told) told = tell_file("pairs.txt", METHOD_LR1, AUTOMATON);
    assert_item_sets(&told, EXPECTED, G_N_ELEMENTS(EXPECTED));
    assert_told(&told, "The items of C look ahead to c d",
                "In S → • C C, after the next C comes C");
    assert_told(&told, "The items of C look ahead to $", "In S → C • C nothing follows C");
    assert_told(&told, "From state 2 on c to state 6",
                "the items of state 3 with other lookaheads");
}

/* Precedence takes the shift out, and Bison drops its state, but two reductions remain. */
static void test_conflict_after_precedence(void)
{
    static const char RULES[] = "%%\ns: x 'a' | y 'a' | z 'a' | 'a' 'a';\n"
                                "x: 'a'; y: 'a' %prec 'q'; z: 'a' %prec 'q';";
    g_autofree char *left = g_strconcat("%left 'a'\n", RULES, NULL);
    g_auto(Told) thinned = tell(grammar_from_text(left), METHOD_LALR1, TABLE);
    assert_told(&thinned, "State 1 shifts on a", "has no number");
    assert_told(&thinned, "Reduce/reduce conflict on a", "leaves r5 and r6");

    g_autofree char *nonassoc = g_strconcat("%nonassoc 'a'\n", RULES, NULL);
    g_auto(Told) emptied = tell(grammar_from_text(nonassoc), METHOD_LALR1, TABLE);
    assert_told(&emptied, "Precedence empties the cell", "non-associative");
}

static void test_merging(void)
{
    g_auto(Told) told = tell_file("pairs.txt", METHOD_LALR1, AUTOMATON);
    assert_told(&told, "LR(1) states 3, 6 fall together", "state 3 gets");
    assert_told(&told, "LR(1) states 4, 7 fall together", "state 4 gets");
    assert_told(&told, "LR(1) states 8, 9 fall together", "state 6 gets");
    assert_told(&told, "The automaton is complete", "10 LR(1) states have become 7");

    g_auto(Told) spoiled = tell_file("lr1-not-lalr.txt", METHOD_LALR1, AUTOMATON);
    assert_told(&spoiled, "LR(1) states 6, 9 fall together", "a conflict that none of them had");

    g_auto(Told) same = tell(grammar_from_text("S -> a S | b"), METHOD_LALR1, AUTOMATON);
    assert_told(&same, "Now for the lookaheads", "none fall together");
}

static void test_quick_steps_rest(void)
{
    g_auto(Told) told = tell_file("small-c.y", METHOD_LALR1, TABLE);
    StepTime time = story_time(told.story, 100);
    g_assert_cmpfloat_with_epsilon(time.motion + time.rest, 0.95, 1e-9);
    g_assert_cmpfloat(time.rest, >, time.motion);
}

/* An entry arrives on a plate, which fades in the next step. */
static void test_plates_stay_behind(void)
{
    g_auto(Told) told = tell_file("expr.txt", METHOD_SLR1, TABLE);
    g_autoptr(Tween) tween = story_motion(told.story, 2);
    int count = 0, plate = -1, entry = -1;
    const Track *tracks = tween_tracks(tween, &count);
    for (int i = 0; i < count; i++) {
        if (tracks[i].before && topic_kind(tracks[i].before->topic) == TOPIC_CELL)
            *(tracks[i].before->mark.kind == MARK_BOX ? &plate : &entry) = i;
    }
    g_assert_cmpint(plate, >=, 0);
    g_assert_cmpint(plate, <, entry);
}

static void assert_refused(const Story *story, GError **error, const char *words)
{
    g_assert_null(story);
    assert_contains((*error)->message, words);
    g_clear_error(error);
}

static void test_limits(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 320; i++)
        g_string_append_printf(text, "N%d -> t%d N%d\n", i, i, i + 1);
    g_autoptr(Grammar) grammar = grammar_from_text(text->str);
    g_autoptr(Analysis) analysis = analysis_new(grammar, METHOD_LR0, NULL, NULL);
    Direction direction = direction_in("light");
    GError *error = NULL;
    assert_refused(sets_story_new(grammar, &direction, &error), &error, "limit of 100000");
    assert_refused(table_story_new(analysis, &direction, &error), &error, "limit of 100000");
    assert_refused(automaton_story_new(analysis, &direction, &error), &error,
                   "limit of 500 states");
}

static void test_arrows_left_out(void)
{
    g_auto(Told) named = tell(grammar_from_text("Expr -> Expr + Term | Term\n"
                                                "Term -> Term * Factor | Factor\n"
                                                "Factor -> ( Expr ) | id"),
                              METHOD_SLR1, AUTOMATON);
    assert_lacks(keep(story_texts(named.story, 1)), "only the first arrow");
    g_auto(Told) dense = tell_file("small-c.y", METHOD_LR0, AUTOMATON);
    assert_shows(dense.story, dense.last, "only the first arrow");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/construction/sets", test_sets);
    g_test_add_func("/construction/tables", test_tables);
    g_test_add_func("/construction/disputes", test_disputes);
    g_test_add_func("/construction/conflict-after-precedence", test_conflict_after_precedence);
    g_test_add_func("/construction/lr0-states", test_lr0_states);
    g_test_add_func("/construction/lr1-states", test_lr1_states);
    g_test_add_func("/construction/merging", test_merging);
    g_test_add_func("/construction/quick-steps-rest", test_quick_steps_rest);
    g_test_add_func("/construction/plates-stay-behind", test_plates_stay_behind);
    g_test_add_func("/construction/arrows-left-out", test_arrows_left_out);
    g_test_add_func("/construction/limits", test_limits);
    return g_test_run();
}
