#include "support/bison.h"

#include "analysis/analysis.h"
#include "support/files.h"
#include "support/grammars.h"

#include <glib/gstdio.h>
#include <stdlib.h>

/* Reads Bison's XML report and checks each fact as it comes. */
typedef struct {
    const char *path;
    const Analysis *analysis;
    GHashTable *symbols; /* from Bison's name to a SymbolId, learnt from the rules */
    RuleId rule;
    int position; /* in the rule; -1 at its left side */
    StateId state;
    Action *row; /* Bison's actions in the state, by symbol */
    bool *is_nonassociative;
} Comparison;

static const char *attribute(const char **names, const char **values, const char *wanted)
{
    while (*names && !g_str_equal(*names, wanted)) {
        names++;
        values++;
    }
    g_assert_nonnull(*names);
    return *values;
}

static int number(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

static SymbolId named_symbol(const Comparison *comparison, const char **names, const char **values)
{
    const char *name = attribute(names, values, "symbol");
    gpointer symbol = NULL;
    g_assert_true(g_hash_table_lookup_extended(comparison->symbols, name, NULL, &symbol));
    return GPOINTER_TO_INT(symbol);
}

static void read_reduction(Comparison *comparison, const char **names, const char **values)
{
    const char *rule = attribute(names, values, "rule");
    if (g_str_equal(rule, "accept")) {
        comparison->row[END_MARKER] = (Action){ACTION_ACCEPT, 0};
    } else if (g_str_equal(attribute(names, values, "enabled"), "true")) {
        SymbolId symbol = named_symbol(comparison, names, values);
        /* Bison's parser tests for these first, whatever its report goes on to list. */
        if (!comparison->is_nonassociative[symbol] && comparison->row[symbol].kind != ACTION_ACCEPT)
            comparison->row[symbol] = (Action){ACTION_REDUCE, number(rule)};
    }
}

static void start_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *element,
                          const char **names, const char **values, gpointer data,
                          G_GNUC_UNUSED GError **error)
{
    Comparison *comparison = data;
    if (g_str_equal(element, "rule")) {
        comparison->rule = number(attribute(names, values, "number"));
        comparison->position = -1;
        g_assert_cmpint(comparison->rule, <, comparison->analysis->grammar->rule_count);
        g_assert_cmpint(comparison->analysis->grammar->rules[comparison->rule].useless, ==,
                        g_str_equal(attribute(names, values, "usefulness"), "useless-in-grammar"));
    } else if (g_str_equal(element, "state")) {
        comparison->state = number(attribute(names, values, "number"));
        g_assert_cmpint(comparison->state, <, analysis_row_count(comparison->analysis));
    } else if (g_str_equal(element, "transition")) {
        bool shifts = g_str_equal(attribute(names, values, "type"), "shift");
        comparison->row[named_symbol(comparison, names, values)] = (Action){
            shifts ? ACTION_SHIFT : ACTION_GOTO, number(attribute(names, values, "state"))};
    } else if (g_str_equal(element, "error")) {
        comparison->is_nonassociative[named_symbol(comparison, names, values)] = true;
    } else if (g_str_equal(element, "reduction")) {
        read_reduction(comparison, names, values);
    }
}

static void compare_row(Comparison *comparison)
{
    const Grammar *grammar = comparison->analysis->grammar;
    for (SymbolId symbol = 0; symbol < grammar->symbol_count; symbol++) {
        Action ours = table_action(comparison->analysis->table, comparison->state, symbol);
        Action theirs = comparison->row[symbol];
        if (ours.kind != theirs.kind || ours.target != theirs.target)
            g_error("%s, %s, state %d, %s: yacv has '%s' and Bison '%s'", comparison->path,
                    method_title(comparison->analysis->method), comparison->state,
                    grammar->symbols[symbol].name, cell_text((Cell){.action = ours}),
                    cell_text((Cell){.action = theirs}));
        comparison->row[symbol] = (Action){ACTION_ERROR, 0};
        comparison->is_nonassociative[symbol] = false;
    }
}

static void end_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *element,
                        gpointer data, G_GNUC_UNUSED GError **error)
{
    Comparison *comparison = data;
    const Grammar *grammar = comparison->analysis->grammar;
    if (g_str_equal(element, "rule"))
        g_assert_cmpint(comparison->position, ==, grammar->rules[comparison->rule].length);
    else if (g_str_equal(element, "state"))
        compare_row(comparison);
}

/* A name must stand for the same symbol in every rule. */
static void read_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data,
                      G_GNUC_UNUSED GError **error)
{
    Comparison *comparison = data;
    const char *element = g_markup_parse_context_get_element(context);
    if (comparison->state != NO_STATE ||
        !(g_str_equal(element, "lhs") || g_str_equal(element, "symbol")))
        return;
    const Rule *rule = &comparison->analysis->grammar->rules[comparison->rule];
    int position = comparison->position++;
    g_assert_cmpint(position, <, rule->length);
    SymbolId symbol = position < 0 ? rule->lhs : rule->rhs[position];

    char *name = g_strndup(text, length);
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(comparison->symbols, name, NULL, &known))
        g_assert_cmpint(GPOINTER_TO_INT(known), ==, symbol);
    g_hash_table_insert(comparison->symbols, name, GINT_TO_POINTER(symbol));
}

static void compare_tables(const char *path, const Analysis *analysis, const char *xml)
{
    static const GMarkupParser PARSER = {start_element, end_element, read_text, NULL, NULL};
    size_t symbol_count = (size_t)analysis->grammar->symbol_count;
    g_autoptr(GHashTable) symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree Action *row = g_new0(Action, symbol_count);
    g_autofree bool *is_nonassociative = g_new0(bool, symbol_count);
    Comparison comparison = {path, analysis, symbols, NO_RULE, 0, NO_STATE, row, is_nonassociative};

    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&PARSER, 0, &comparison, NULL);
    g_autoptr(GError) error = NULL;
    g_markup_parse_context_parse(context, xml, -1, &error);
    g_assert_no_error(error);
    g_assert_cmpint(comparison.rule + 1, ==, analysis->grammar->rule_count);
    g_assert_cmpint(comparison.state + 1, ==, analysis_row_count(analysis));
}

/* Adds up lines such as "State 4 conflicts: 1 shift/reduce, 2 reduce/reduce". */
static int count_conflicts(const char *report, const char *kind)
{
    int total = 0;
    for (const char *at = strstr(report, kind); at; at = strstr(at + 1, kind)) {
        const char *digits = at;
        while (g_ascii_isdigit(digits[-1]))
            digits--;
        total += number(digits);
    }
    return total;
}

/* Returns NULL if there is no such file. */
static char *take_scratch_file(const char *name)
{
    if (!g_file_test(scratch_file(name), G_FILE_TEST_EXISTS))
        return NULL;
    char *text = g_strdup(scratch_read(name));
    g_remove(scratch_file(name));
    return text;
}

/* An empty skeleton saves the time that Bison would spend on writing a parser. */
static void run_bison(const char *path, Method method)
{
    const char *command[] = {
        "bison",
        "--skeleton",
        scratch_write("bison.m4", ""),
        method == METHOD_LR1 ? "-Flr.type=canonical-lr" : "-Flr.type=lalr",
        "-Flr.default-reduction=accepting",
        "--report=states",
        "--report-file=bison.output",
        "--xml=bison.xml",
        "--output=bison.c",
        path,
        NULL,
    };
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
    g_autoptr(GError) error = NULL;
    g_spawn_sync(scratch_file("."), (char **)command, environment,
                 G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL, NULL,
                 &error);
    g_assert_no_error(error);
}

bool assert_agrees_with_bison(const char *path, Method method)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    run_bison(absolute, method);
    g_autofree char *xml = take_scratch_file("bison.xml");
    g_autofree char *report = take_scratch_file("bison.output");
    if (!xml)
        return false;

    g_autoptr(Grammar) grammar = grammar_from_file(path);
    g_autoptr(Analysis) analysis = analysis_new(grammar, method, NULL, NULL);
    g_assert_nonnull(analysis);
    compare_tables(path, analysis, xml);
    Conflicts conflicts = table_conflicts(analysis->table);
    g_assert_cmpint(conflicts.shift_reduce, ==, count_conflicts(report, " shift/reduce"));
    g_assert_cmpint(conflicts.reduce_reduce, ==, count_conflicts(report, " reduce/reduce"));
    return true;
}
