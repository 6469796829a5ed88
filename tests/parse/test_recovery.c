/* Error recovery: against parsers that the real Bison generates, and against the Dragon book. */
#include "support/commands.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/reports.h"

/* It parses each argument, and prints Bison's own log. A parse that goes on and on is cut off. */
static const char PROLOGUE[] =
    "%define parse.trace\n"
    "%printer { fprintf(yyo, \"#%d\", $$); } <>\n"
    "%{\n#include <setjmp.h>\n#include <stdio.h>\n#include <stdarg.h>\n"
    "static jmp_buf cut_off; static int budget, count; static const char *input;\n"
    "static int yylex(void);\n"
    "static void yyerror(const char *text) { puts(\"Reported\"); }\n"
    "static int say(FILE *unused, const char *format, ...) {\n"
    "  va_list rest; va_start(rest, format); vprintf(format, rest); va_end(rest);\n"
    "  if (format[0] == 'E' && --budget == 0) longjmp(cut_off, 1);\n"
    "  return 0; }\n"
    "#define YYFPRINTF say\n#define fprintf say\n#define YYMAXDEPTH 2000\n%}\n";
static const char EPILOGUE[] =
    "\n%%\nstatic int yylex(void) { yylval = count; return input[count] ? input[count++] : 0; }\n"
    "int main(int argc, char **argv) {\n"
    "  yydebug = 1;\n"
    "  for (volatile int i = 1; i < argc; i++) {\n"
    "    input = argv[i]; count = 0; budget = 600;\n"
    "    if (setjmp(cut_off)) puts(\"\\nEndless\"); else printf(\"Result %d\\n\", yyparse());\n"
    "    puts(\"====\"); } }\n";

static const char *const GRAMMARS[] = {
    /* Statements, with precedence and %nonassoc. */
    "%nonassoc '<'\n%left '+'\n%left '*'\n%%\n"
    "list: | list stmt ;\n"
    "stmt: 'i' '=' e ';' | '{' list '}' | error ';' { yyerrok; } | '{' list error '}' ;\n"
    "e: e '<' e | e '+' e | e '*' e | '(' e ')' | '(' error ')' | 'n' | 'i' ;",
    /* Recovery that ends at once, and one from the middle of a rule. */
    "%%\ns: item | s ',' item | s error { yyclearin; yyerrok; } ;\n"
    "item: 'a' | '[' s ']' | '[' error { yyerrok; } 'b' ']' | 'c' option 'd' { yyclearin; } ;\n"
    "option: | 'b' | error ;",
    /* Only some states can recover; the names in a comment or a string do nothing. */
    "%%\ns: 'a' t 'b' u ;\nt: | t 'x' | t '(' t ')' ;\n"
    "u: 'y' | u 'y' | u error 'z' { /* yyerrok; */ (void)\"yyclearin\"; } ;",
    /* Actions that steer, and some that only might. */
    "%%\nlist: | list stmt ;\n"
    "stmt: 'i' e ';' | error ';' { if (!input) yyerrok; } | '{' list '}' | 'q' 'q' { YYABORT; }\n"
    "  | '.' '.' { YYACCEPT; } '.' | 'k' { if (input) break; YYERROR; } | '[' error { YYERROR; } "
    ";\n"
    "e: 'n' { if (!input) YYERROR; } | '!' 'n' { yyclearin; YYERROR; } | '(' e ')' | '(' error ')' "
    ";",
};

static const char *const SETTINGS[] = {
    "%define lr.default-reduction consistent\n", "%define lr.default-reduction accepting\n",
    "%define lr.type canonical-lr\n", "%define parse.lac full\n"};

static char *bison_events(const char *log)
{
    GString *events = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *number = strrchr(*line, '#');
        int token = number ? (int)g_ascii_strtoll(number + 1, NULL, 10) : -1;
        if (g_str_has_prefix(*line, "Shifting token error"))
            g_string_append(events, " !");
        else if (g_str_has_prefix(*line, "Shifting token '"))
            g_string_append_printf(events, " s%d", token);
        else if (g_str_has_prefix(*line, "Reducing stack by rule "))
            g_string_append_printf(events, " r%d", (int)g_ascii_strtoll(*line + 23, NULL, 10));
        else if (g_str_has_prefix(*line, "Error: popping"))
            g_string_append(events, " pop");
        else if (g_str_has_prefix(*line, "Error: discarding"))
            g_string_append_printf(events, " d%d", token);
        else if (g_str_equal(*line, "Reported") || g_str_has_prefix(*line, "Result") ||
                 g_str_equal(*line, "Endless"))
            g_string_append_printf(events, " %s", *line);
    }
    return g_string_free(events, FALSE);
}

/* Bison does not log what yyclearin drops, but the numbers of later tokens show it. */
static char *trace_events(const Trace *trace)
{
    GString *events = g_string_new(NULL);
    for (StepId id = 0; id < trace->step_count - (trace->repeats_from != NO_STEP); id++) {
        const Step *step = &trace->steps[id];
        if (step->remark == REMARK_RAISED) {
            if (step->action == ACTION_ERROR)
                g_string_append_printf(events, " r%d%s", step->rule,
                                       id + 1 == trace->step_count ? " Result 1" : "");
        } else if (step->action == ACTION_SHIFT_ERROR)
            g_string_append(events, " !");
        else if (step->action == ACTION_SHIFT && step->lookahead < trace->tokens->count)
            g_string_append_printf(events, " s%d", step->lookahead);
        else if (step->action == ACTION_REDUCE)
            g_string_append_printf(events, " r%d", step->rule);
        else if (step->action == ACTION_POP)
            g_string_append(events, " pop");
        else if (step->action == ACTION_DISCARD && step->remark != REMARK_CLEARED)
            g_string_append_printf(events, " d%d", step->lookahead);
        else if (step->action == ACTION_STOP)
            g_string_append(events, " Result 0");
        else if (trace_error_at(trace, id))
            g_string_append(events, " Reported");
        else if (step->action == ACTION_ACCEPT || step->action == ACTION_GIVE_UP)
            g_string_append_printf(events, " Result %d", step->action == ACTION_GIVE_UP);
    }
    return g_string_free(events, FALSE);
}

static void compare_with_bison(const char *text, GRand *random, int input_count, int outcomes[])
{
    g_autoptr(Grammar) grammar = grammar_from_text(text);
    g_autoptr(Analysis) analysis = analysis_new(grammar, METHOD_NONE, NULL, NULL);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func((GDestroyNotify)tokens_free);
    g_auto(GStrv) arguments = g_new0(char *, (size_t)input_count + 2);
    arguments[0] = g_strdup(generate_program("bison", text_of("%s%s%s", PROLOGUE, text, EPILOGUE)));
    for (int i = 0; i < input_count; i++) {
        g_autoptr(GArray) sentence = random_faulty_sentence(random, grammar, 3 + i % 16);
        g_ptr_array_add(inputs, sentence_tokens(grammar, sentence));
        arguments[i + 1] = g_new0(char, sentence->len + 1);
        for (guint at = 0; at < sentence->len; at++)
            arguments[i + 1][at] = grammar->symbols[g_array_index(sentence, SymbolId, at)].text[0];
    }
    const char *output = command_output((const char *const *)arguments, false);
    g_auto(GStrv) logs = g_strsplit(output, "====\n", -1);
    for (int i = 0; i < input_count && !g_test_failed(); i++) {
        g_autoptr(Trace) trace = parse_run(analysis, inputs->pdata[i], NULL);
        g_autofree char *own = trace_events(trace);
        g_autofree char *real = bison_events(logs[i]);
        bool agrees = trace->repeats_from == NO_STEP
                          ? g_str_equal(real, own)
                          : g_str_has_prefix(real, own) && g_str_has_suffix(real, "Endless");
        if (!agrees)
            g_test_fail_printf("%s\non %s\nBison:%.900s\nyacv: %.900s", text, arguments[i + 1],
                               real, own);
        outcomes[trace->outcome]++;
    }
}

static void written_grammars_recover_as_in_bison(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    int outcomes[OUTCOME_COUNT] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(GRAMMARS); i++)
        compare_with_bison(GRAMMARS[i], random, g_test_slow() ? 3000 : 150, outcomes);
    for (size_t i = 0; i < G_N_ELEMENTS(SETTINGS); i++) {
        g_autofree char *text = g_strconcat(SETTINGS[i], GRAMMARS[0], NULL);
        if (g_test_slow() || i + 1 == G_N_ELEMENTS(SETTINGS))
            compare_with_bison(text, random, g_test_slow() ? 1000 : 100, outcomes);
    }
    g_assert_cmpint(outcomes[OUTCOME_RECOVERED], >, 50);
    g_assert_cmpint(outcomes[OUTCOME_SYNTAX_ERROR], >, 50);
    g_assert_cmpint(outcomes[OUTCOME_ENDLESS_RECOVERY], >, 0);
    g_assert_cmpint(outcomes[OUTCOME_STOPPED], >, 0);
}

static void random_grammars_recover_as_in_bison(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1975);
    int outcomes[OUTCOME_COUNT] = {0};
    for (int round = 0; round < (g_test_slow() ? 300 : 1) && !g_test_failed(); round++) {
        g_autofree char *rules = random_recovering_grammar_text(random);
        /* Bison's canonical LR loses lookaheads in some of these grammars, and its lookahead
         * correction would not come back from their endless reductions. */
        g_autofree char *text = g_strconcat(round % 8 < 6 ? "" : SETTINGS[round % 2], rules, NULL);
        compare_with_bison(text, random, 60, outcomes);
    }
    g_test_message("%d recovered, %d gave up, %d looped in recovery", outcomes[OUTCOME_RECOVERED],
                   outcomes[OUTCOME_SYNTAX_ERROR], outcomes[OUTCOME_ENDLESS_RECOVERY]);
}

static Run *panic_run(const char *input)
{
    Run *run = run_new(grammar_from_file(project_file("grammars/expr-ll1.txt")), METHOD_LL1, input);
    trace_free(run->trace);
    run->trace = parse_run_with(run->analysis, run->tokens, RECOVER_ALWAYS, NULL, NULL);
    return run;
}

static void panic_mode_follows_the_dragon_book(void)
{
    const char *const cases[][2] = {
        {") id * + id", " Reported d0 Reported pop Result 0"},
        {"id id id * id", " Reported d1 d2 Result 0"},
        {"( id", " Reported pop Result 0"},
        {"id ) id", " Reported d1 d2 Result 0"},
        {"", " Reported pop Result 0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = panic_run(cases[i][0]);
        g_autofree char *events = trace_events(run->trace);
        g_assert_cmpstr(events, ==, cases[i][1]);
        g_assert_cmpint(run->trace->outcome, ==, OUTCOME_RECOVERED);
    }
}

/* Its first error is that of the plain parser, and it accounts for every token. */
static void panic_mode_always_ends(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1986);
    for (int round = 0; round < (g_test_slow() ? 20000 : 500); round++) {
        g_autofree char *text = random_grammar_text(random, false);
        g_autoptr(Run) run = run_new(grammar_from_text(text), METHOD_LL1, NULL);
        g_autoptr(GArray) sentence = random_faulty_sentence(random, run->grammar, 8);
        run->tokens = sentence_tokens(run->grammar, sentence);
        g_autoptr(Trace) plain = parse_run(run->analysis, run->tokens, NULL);
        g_autoptr(Trace) trace =
            parse_run_with(run->analysis, run->tokens, RECOVER_ALWAYS, NULL, NULL);
        g_assert_cmpint(trace->error_count > 0, ==, plain->error_count);
        if (plain->error_count > 0)
            g_assert_cmpint(trace->errors[0].step, ==, plain->errors[0].step);
        if (trace->repeats_from != NO_STEP)
            continue;
        int taken = 0;
        for (StepId step = 0; step < trace->step_count; step++)
            taken += trace->steps[step].action == ACTION_MATCH ||
                     trace->steps[step].action == ACTION_DISCARD;
        g_assert_cmpint(taken, ==, run->tokens->count);
    }
}

static void every_error_is_listed(void)
{
    Grammar *grammar = grammar_from_file(project_file("grammars/recovery.y"));
    g_autoptr(Run) run = run_new(grammar, METHOD_LALR1, "a = 1 + * 2 ;\nb = (3 4) ;");
    g_autofree char *explanation = parse_explain_rejection(run->trace);
    g_assert_cmpstr(explanation, ==,
                    "input:1:9: syntax error: unexpected '*'; expected 'ID', 'NUM' or '('\n"
                    "  a = 1 + * 2 ;\n          ^\n"
                    "input:2:8: syntax error: unexpected NUM '4'; expected '+', '*' or ')'\n"
                    "  b = (3 4) ;\n         ^\n"
                    "input: 2 syntax errors; the parser recovered and reached the end");
    g_autoptr(json_t) json = run_report_json(run, SUBJECT_PARSE);
    int accepted = 1;
    int places[4] = {0};
    g_assert_cmpint(json_unpack(json, "{sb s[{si si} {si si} !]}", "accepted", &accepted, "errors",
                                "token", &places[0], "line", &places[1], "token", &places[2],
                                "column", &places[3]),
                    ==, 0);
    g_assert_false(accepted);
    g_assert_cmpmem(places, sizeof places, ((int[]){4, 1, 11, 8}), sizeof places);
    g_autofree char *tree = run_report(run, SUBJECT_TREE, REPORT_TEXT, false);
    assert_contains(tree, "├─ error\n");

    g_autoptr(Trace) plain = parse_run_with(run->analysis, run->tokens, RECOVER_NEVER, NULL, NULL);
    g_assert_cmpint(plain->outcome, ==, OUTCOME_SYNTAX_ERROR);
    g_assert_cmpint(plain->step_count, ==, 6);
}

/* Trying the end marker unwinds the whole list at each error, so the trials share their results. */
static void errors_on_a_deep_stack_expect_alike(void)
{
    enum { ITEMS = 2000 };
    g_autoptr(GString) input = g_string_new(NULL);
    for (int i = 0; i < ITEMS; i++)
        g_string_append(input, i == ITEMS / 2 ? "( a ; ; ; " : "a ; ; ; ");
    g_string_append(input, ")");
    Grammar *grammar =
        grammar_from_text("%define lr.default-reduction accepting\n%%\n"
                          "s: | 'a' ';' s | error ';' ';' {yyerrok;} s | '(' s ')';");
    g_autoptr(Run) run = run_new(grammar, METHOD_SLR1, input->str);
    g_assert_cmpint(run->trace->error_count, ==, ITEMS);
    for (int i = 0; i < ITEMS; i++) {
        const ParseError *error = &run->trace->errors[i];
        g_assert_cmpint(error->expected_count, ==, 3);
        g_assert_cmpstr(grammar->symbols[error->expected[2]].name, ==, i < ITEMS / 2 ? "$" : ")");
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/recovery/bison/written", written_grammars_recover_as_in_bison);
    g_test_add_func("/recovery/bison/random", random_grammars_recover_as_in_bison);
    g_test_add_func("/recovery/panic/dragon", panic_mode_follows_the_dragon_book);
    g_test_add_func("/recovery/panic/random", panic_mode_always_ends);
    g_test_add_func("/recovery/listed", every_error_is_listed);
    g_test_add_func("/recovery/deep", errors_on_a_deep_stack_expect_alike);
    return g_test_run();
}
