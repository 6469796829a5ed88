/* Precedence and %dprec, against GLR parsers that the real Bison generates. */
#include "parse/glr.h"
#include "support/commands.h"
#include "support/derivations.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/runs.h"
#include "trace/trees.h"

/* Each rule's value is its tree, spelled as spell_tree() does. */
static const char PROLOGUE[] = "%{\n#define _GNU_SOURCE\n#include <stdio.h>\n"
                               "static const char *input, *tree;\n"
                               "static int yylex(void);\n"
                               "static void yyerror(const char *message) { tree = message; }\n"
                               "%}\n%glr-parser\n%define api.value.type {char *}\n";
static const char EPILOGUE[] =
    "%%\nstatic int yylex(void) { yylval = \"s\"; return *input ? *input++ : 0; }\n"
    "int main(int count, char **words) {\n"
    "  for (int i = 1; i < count; i++) { input = words[i]; yyparse(); puts(tree); }\n}\n";

/* The grammar's rules again, with their actions. `text` gives the declarations. */
static const char *generate_parser(const char *text, const Grammar *grammar)
{
    g_autoptr(GString) file = g_string_new(PROLOGUE);
    g_string_append_len(file, text, strstr(text, "%%") - text);
    g_string_append(file, "%%\n");
    for (RuleId id = 1; id < grammar->rule_count; id++) {
        const Rule *rule = &grammar->rules[id];
        g_string_append_printf(file, "%s:", grammar->symbols[rule->lhs].name);
        for (int i = 0; i < rule->length; i++)
            g_string_append_printf(file,
                                   grammar_is_terminal(grammar, rule->rhs[i]) ? " '%s'" : " %s",
                                   grammar->symbols[rule->rhs[i]].text);
        if (rule->dynamic_precedence > 0)
            g_string_append_printf(file, " %%dprec %d", rule->dynamic_precedence);
        g_string_append(file, " { char *own; asprintf(&own, \"");
        for (int i = 0; i < rule->length; i++)
            g_string_append(file, "%s");
        g_string_append_printf(file, "%d.\"", id);
        for (int i = 0; i < rule->length; i++)
            g_string_append_printf(file, ", $%d", i + 1);
        g_string_append(file, "); tree = $$ = own; };\n");
    }
    g_string_append(file, EPILOGUE);
    return generate_program("bison", file->str);
}

typedef struct {
    int preferred, ambiguous, rejected;
} Tally;

static void compare(const Trace *trace, const char *verdict, Tally *tally)
{
    /* Bison's stacks do not merge at the top, so they may be too many. */
    if (g_str_equal(verdict, "memory exhausted"))
        return;
    if (g_str_equal(verdict, "syntax error")) {
        g_assert_cmpstr(trace->trees, ==, "0");
        tally->rejected++;
    } else if (g_str_equal(verdict, "syntax is ambiguous")) {
        /* Bison gives up at the first tie, even if a later reading would beat both, or a syntax
         * error follows. */
        g_assert_true(packed_has_choice(trace->packed));
        tally->ambiguous += trees_count_value(trace->trees) > 1;
    } else {
        g_assert_cmpstr(trace->trees, ==, "1");
        g_autoptr(Trace) tree = trees_pick(trace, NULL, 1, NULL);
        g_autofree char *spelling = spell_tree(tree);
        g_assert_cmpstr(spelling, ==, verdict);
        for (StepId step = 0; step < trace->step_count; step++)
            tally->preferred += trace->steps[step].action == ACTION_PREFER;
    }
}

static void compare_with_bison(const char *text, GRand *random, Tally *tally)
{
    enum { INPUTS = 80, LONGEST = 10 };
    g_autoptr(Run) run = run_new(grammar_from_text(text), METHOD_GLR, NULL);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func((GDestroyNotify)tokens_free);
    g_auto(GStrv) arguments = g_new0(char *, INPUTS + 2);
    arguments[0] = g_strdup(generate_parser(text, run->grammar));
    for (int i = 0; i < INPUTS; i++) {
        g_autoptr(GArray) sentence = random_sentence(random, run->grammar, 2 + i % 9);
        if (i % 5 == 0)
            damage_sentence(random, run->grammar, sentence);
        g_array_set_size(sentence, MIN(sentence->len, LONGEST));
        g_ptr_array_add(inputs, sentence_tokens(run->grammar, sentence));
        arguments[i + 1] = g_new0(char, sentence->len + 1);
        for (guint at = 0; at < sentence->len; at++)
            arguments[i + 1][at] =
                run->grammar->symbols[g_array_index(sentence, SymbolId, at)].text[0];
    }
    const char *output = command_output((const char *const *)arguments, false);
    g_auto(GStrv) verdicts = g_strsplit(output, "\n", -1);
    for (int i = 0; i < INPUTS; i++) {
        g_autoptr(Trace) trace = glr_run(run->analysis, inputs->pdata[i], NULL);
        compare(trace, verdicts[i], tally);
    }
}

static void test_written(void)
{
    const char *const grammars[] = {
        "%right '='\n%left '+'\n%%\n"
        "prog: %empty | prog stmt;\n"
        "stmt: expr ';' %dprec 1 | decl %dprec 2;\n"
        "expr: 'x' | 'T' '(' expr ')' | expr '+' expr | expr '=' expr;\n"
        "decl: 'T' name ';' | 'T' name '=' expr ';';\n"
        "name: 'x' | '(' name ')';",

        "%%\ns: 'i' s %dprec 2 | 'i' s 'e' s %dprec 1 | e;\n"
        "e: e '+' e %dprec 2 | e '*' e %dprec 1 | e '!' | 'n';",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(74);
    Tally tally = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(grammars); i++)
        compare_with_bison(grammars[i], random, &tally);
    g_assert_cmpint(tally.preferred, >, 3);
    g_assert_cmpint(tally.ambiguous, >, 3);
    g_assert_cmpint(tally.rejected, >, 3);
}

/* Bison's parser loops on cycles and hidden left recursion, so no rule is empty, and a unit rule
 * names a later symbol. */
static char *random_ranked_grammar(GRand *random)
{
    enum { SYMBOLS = 3, RULES = 4 };
    GString *text = g_string_new(g_rand_boolean(random) ? "%left 'a'\n%%\n" : "%%\n");
    for (int lhs = 0; lhs < SYMBOLS; lhs++) {
        g_string_append_printf(text, "n%d: '%c'", lhs, 'a' + g_rand_int_range(random, 0, 2));
        if (lhs + 1 < SYMBOLS)
            g_string_append_printf(text, " %%dprec %d | n%d", RULES + 2, lhs + 1);
        for (int rule = 1; rule <= RULES; rule++) {
            g_string_append_printf(text, " %%dprec %d |", rule);
            for (int length = g_rand_int_range(random, 2, 4); length > 0; length--) {
                if (g_rand_boolean(random))
                    g_string_append_printf(text, " n%d", g_rand_int_range(random, 0, SYMBOLS));
                else
                    g_string_append_printf(text, " '%c'", 'a' + g_rand_int_range(random, 0, 4));
            }
        }
        g_string_append_printf(text, " %%dprec %d;\n", RULES + 1);
    }
    return g_string_free(text, FALSE);
}

static void test_random(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(75);
    Tally tally = {0};
    for (int round = 0; round < (g_test_slow() ? 60 : 1); round++) {
        g_autofree char *text = random_ranked_grammar(random);
        g_test_message("%s", text);
        compare_with_bison(text, random, &tally);
    }
    g_assert_cmpint(tally.preferred, >, 3);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/glr-bison/written", test_written);
    g_test_add_func("/glr-bison/random", test_random);
    return g_test_run();
}
