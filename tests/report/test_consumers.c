/* Real programs read the reports of awkward symbols, and find them as text. */
#include "support/commands.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/reports.h"

static const char MARKUP[] = "%%\ns: \"[x]\" \"*y*\" \"a|b\" \"`c`\" \"\\\\N\" \"&lt;\" \"~^{#}\" "
                             "\"--\" \"\\\\input{z}\" \"Ω⇒é中\" e '[' '*'; e: %empty;";

/* Parses the grammar's one sentence, or without its last token. */
static Run *run_sentence(Grammar *grammar, Method method, bool whole)
{
    Run *run = run_new(grammar, method, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    g_autoptr(GArray) sentence = random_sentence(random, grammar, 0);
    g_array_set_size(sentence, sentence->len - !whole);
    run->tokens = sentence_tokens(grammar, sentence);
    run->trace = parse_run(run->analysis, run->tokens, NULL);
    return run;
}

static GPtrArray *awkward_runs(void)
{
    const char *odd_names = project_file("tests/cases/odd-names.y");
    GPtrArray *runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
    g_ptr_array_add(runs, run_sentence(grammar_from_file(odd_names), METHOD_LR1, true));
    g_ptr_array_add(runs, run_sentence(grammar_from_file(odd_names), METHOD_LL1, true));
    g_ptr_array_add(runs, run_sentence(grammar_from_text(MARKUP), METHOD_LALR1, true));
    return runs;
}

static bool has_report(const Run *run, ReportSubject subject, ReportFormat format)
{
    return report_supports(subject, format) &&
           (subject != SUBJECT_AUTOMATON || run->analysis->automaton);
}

static void assert_labels_in_markup(const Run *run, const char *markup)
{
    g_autoptr(GString) text = g_string_new(markup);
    static const char *const ENTITIES[][2] = {
        {"&lt;", "<"},  {"&gt;", ">"},  {"&quot;", "\""},
        {"&#39;", "'"}, {"&#45;", "-"}, {"&amp;", "&"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ENTITIES); i++)
        g_string_replace(text, ENTITIES[i][0], ENTITIES[i][1], 0);
    assert_lacks(markup, "</script>");
    for (int i = 0; i < run->tokens->count; i++)
        assert_contains(text->str, grammar_label(run->grammar, run->tokens->items[i].symbol));
}

static void test_markup(ReportFormat format, const char *command)
{
    g_autoptr(GPtrArray) runs = awkward_runs();
    for (guint i = 0; i < runs->len; i++) {
        for (ReportSubject subject = 0; subject <= SUBJECT_CHECK; subject++) {
            if (!has_report(runs->pdata[i], subject, format) || subject == SUBJECT_SETS)
                continue;
            g_autofree char *report = run_report(runs->pdata[i], subject, format, false);
            scratch_write("report", report);
            const char *markup = run_program("sh", "-c", command);
            assert_labels_in_markup(runs->pdata[i], markup);
            if (format == REPORT_MD)
                assert_contains(markup, subject == SUBJECT_TREE ? "<pre>" : "<table>");
        }
    }
}

static void test_markdown(void)
{
    test_markup(REPORT_MD, "cmark-gfm --unsafe -e table -e strikethrough report");
}

static void test_dot(void)
{
    test_markup(REPORT_DOT, "dot -Tsvg report");
}

static void test_json(void)
{
    g_autoptr(GPtrArray) runs = awkward_runs();
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = runs->pdata[i];
        for (ReportSubject subject = 0; subject <= SUBJECT_CHECK; subject++) {
            if (has_report(run, subject, REPORT_JSON))
                json_decref(run_report_json(run, subject));
        }
        g_autoptr(json_t) json = run_report_json(run, SUBJECT_TOKENS);
        for (int k = 0; k < run->tokens->count; k++) {
            const json_t *token = json_array_get(json_object_get(json, "tokens"), (size_t)k);
            const char *name = run->grammar->symbols[run->tokens->items[k].symbol].name;
            g_assert_cmpstr(json_string_value(json_object_get(token, "symbol")), ==, name);
            g_assert_cmpstr(json_string_value(json_object_get(token, "text")), ==, name);
        }
    }
}

static void append_tex_pages(GString *document, const Run *run, bool with_tree)
{
    for (ReportSubject subject = 0; subject <= SUBJECT_CHECK; subject++) {
        for (int blank = 0; blank <= report_supports_blank(subject, REPORT_TEX); blank++) {
            if (!has_report(run, subject, REPORT_TEX) || (subject == SUBJECT_TREE && !with_tree))
                continue;
            g_autofree char *report = run_report(run, subject, REPORT_TEX, blank);
            g_string_append_printf(document, "%s\\newpage\n", report);
        }
    }
}

static void test_tex(void)
{
    g_autoptr(GPtrArray) runs = awkward_runs();
    g_ptr_array_add(runs, run_sentence(grammar_from_text("S -> a b c"), METHOD_LR0, false));
    g_ptr_array_add(runs, run_sentence(grammar_from_text("S -> a"), METHOD_LR0, false));
    g_autoptr(GString) document = g_string_new("\\documentclass{article}\n\\usepackage{forest}\n"
                                               "\\pdfpagewidth=120cm\n\\begin{document}\n");
    for (guint i = 0; i < runs->len; i++)
        append_tex_pages(document, runs->pdata[i], true);
    scratch_write("all.tex", g_string_append(document, "\\end{document}\n")->str);
    run_program("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex");

    const char *text = run_program("pdftotext", "-raw", "all.pdf", "-");
    static const char *const PARTS[] = {"</script>", "=1+1", "->",   "λ",     "[x]",
                                        "*y*",       "a|b",  "&lt;", "--",    "\\input{z}",
                                        "⇒",         "ε",    "•",    "U+4E2D"};
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        assert_contains(text, PARTS[i]);
}

/* Too wide for plain type, for one line a cell and for one band of columns; too long for a page. */
static void test_tex_fits_the_page(void)
{
    static const struct {
        const char *grammar;
        Method method;
        const char *input;
    } CASES[] = {
        {"grammars/expr-ll1.txt", METHOD_LL1, "( a + b ) * c + d * ( e * f + g ) * h + i"},
        {"grammars/statements-ll1.txt", METHOD_LL1, "a"},
        {"grammars/json.y", METHOD_LALR1, "{\"AWholeSentenceAsOneLongKey\": [1, true, null]}"},
    };
    g_autoptr(GString) document =
        g_string_new("\\documentclass[11pt]{article}\n\\begin{document}\n");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Run) run = run_new(grammar_from_file(project_file(CASES[i].grammar)),
                                     CASES[i].method, CASES[i].input);
        append_tex_pages(document, run, false);
    }
    scratch_write("fit.tex", g_string_append(document, "\\end{document}\n")->str);
    const char *log =
        run_program("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "fit.tex");
    assert_lacks(log, "Overfull");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/consumers/markdown", test_markdown);
    g_test_add_func("/consumers/dot", test_dot);
    g_test_add_func("/consumers/json", test_json);
    g_test_add_func("/consumers/tex", test_tex);
    g_test_add_func("/consumers/tex-fits-the-page", test_tex_fits_the_page);
    return g_test_run();
}
