#include "scanning.h"

#include "support/files.h"
#include "support/grammars.h"

#define ADVICE                                                                                     \
    "; yacv runs no C, so say what this text is with --token NAME=PATTERN or --skip PATTERN"

static const char GRAMMAR[] = "%token IF ID NUM STR T_PLUS END 0\n%%\n"
                              "s: | s IF | s ID | s NUM | s STR | s T_PLUS | s '-' | s '\\n';";

static Setup flex(const char *text)
{
    return (Setup){.grammar = GRAMMAR, .flex = text};
}

/* What the text "-" becomes under one action, with `code` ahead of the rules. */
static void assert_action(const char *code, const char *action, const char *expected)
{
    g_autofree char *text = g_strdup_printf("%%%%\n\"-\" %s\n%%%%\n%s\n", action, code);
    g_autofree char *error = g_strconcat(
        "error: in:1:1: '-' matches the rule at scan.l:2, whose action ", expected, NULL);
    assert_scans(flex(text), "-", g_ascii_islower(*expected) ? error : expected, NULL);
}

/* clang-format off */
static void test_layout(void)
{
    assert_scans(flex(
        "\xEF\xBB\xBF/* caf\xE9 %% */\r\n"
        "%top{\n#include <x.h>\n}\n"
        "%option noyywrap prefix=\"caseless\"\n%e 2000\n"
        "%{\nchar *s = \"\\n%%\";\n%}\n"
        "  int indented;\n"
        "D\t[0-9]  \nN-2 {D}+|x{D}\n"
        "%%\n"
        "  /* a comment\nover two lines */\n"
        "if |\n“when”\u00A0{ /* } */ puts(\"}\"); char c = '}';\n return IF; } // it's done\n"
        "{N-2}y? %{ return NUM;\n%}\n"
        "[a-z]+\treturn ID;\n"
        "[ \\t]\n"
        "%%\nint main() { return 0; }"),
        "if when iffy 12y x1 x", "IF:if IF:when ID:iffy NUM:12y NUM:x1 ID:x", NULL);
}

static void test_tokens_of_actions(void)
{
    const char *const wrapped[] = {
        "return(NUM);", "{ return TOK_NUM; }", "return yy::parser::make_NUM(yytext, loc);",
        "return token::NUM;", "return tokNUM;", "yylval.op = T_PLUS; return NUM;", "TOKEN(NUM);", "emit(TOK_NUM);",
        "return log(NUM, '-', MAX_ID);", "{ int t = NUM; return t; }", "/* ID */ return NUM;",
        "puts(\"ID\"); return NUM;", "if (big) yyerror(\"range\"); return NUM;",
        "if (big) { yyerror(\"range\"); return ID; } return NUM;",
        "if (ok) return NUM; else yyerror(\"range\");", "if (a) return NUM; else return NUM;",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(wrapped); i++)
        assert_action("", wrapped[i], "NUM:-");
    assert_action("", "RET(PLUS);", "T_PLUS:-");
    assert_action("#define T(x) do { count(); \\\n return T_##x; } while (0)", "T(PLUS);", "T_PLUS:-");
    assert_action("#define A B\n#define B return (NUM)\n#define NUM 258", "A;", "NUM:-");
    assert_action("static int tok(int t) { last = t; return t; }", "return tok(NUM);", "NUM:-");
    assert_action("int check(void) { return ID; }", "return check();", "ID:-");
    assert_action("int log(void) { return ID; }", "log(); return NUM;", "NUM:-");
    assert_action("", "return '-';", "-");
    assert_action("", "return yytext[0];", "-");
    assert_action("", "return (int) *yytext;", "-");
    assert_action("", "RETURN(yytext[0]);", "-");
    assert_action("#define ONE return yytext[0]", "ONE;", "-");
}

static void test_logged_tokens(void)
{
    assert_scans(flex("%{\n#define LOG(t) printf(\"%d\", t)\nvoid add_token(int t) { n++; }\n%}\n%%\n"
                      "1 return NUM;\na printf(\"%d\", STR);\nb LOG(STR);\nc add_token(STR);\n"
                      "d print_token(STR);\ne token(ID);\nf KEYWORD(IF);\ng RETURN_ID;"),
        "1abcdefg", "NUM:1 ID:e IF:f ID:g", NULL);
    assert_action("", "RETURN_WORD;", "computes its token" ADVICE);
}

static void test_preprocessor_conditions(void)
{
    const char *const returning[] = {
        "#ifndef ALONE\n#define R return ID\n#else\n#define R\n#endif",
        "#define ON 1\n#if 0\n#if 1\n#define R\n#endif\n#elif ON\n#define R return ID\n#else\n#define R\n#endif",
        "#define A\n#undef A\n#define R return ID\n#if defined(A)\n#define R\n#endif",
        "#if A > 2 || !B\n#define R return ID\n#endif",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(returning); i++)
        assert_action(returning[i], "R;", "ID:-");
    assert_action("", "{\n#ifdef KEEP\nreturn STR;\n#endif\n}", "");
    assert_action("#define KEEP", "{\n#ifdef KEEP\nreturn STR;\n#endif\n}", "STR:-");
    assert_action("", "{\n#if 0\nreturn IF;\n#endif\nreturn ID; }", "ID:-");
}

static void test_actions_without_tokens(void)
{
    const char *const skips[] = {"", ";", "ECHO;", "*p++ = '\\n';", "put('-');", "state = STR;",
        "if (n > 9) yyerror(\"long\");", "printf(\"%s\", yytext);", "return END;", "return 0;",
        "yyterminate();", "add(c, PLUS);", "note(BAD_NUM);"};
    for (size_t i = 0; i < G_N_ELEMENTS(skips); i++)
        assert_action("", skips[i], "");
    const char *const errors[] = {"yyerror(\"x\");", "exit(1);", "throw oops();", "lexError(1);",
        "printf(\"Illegal character\");", "return YYerror;", "return make_YYUNDEF(loc);",
        "{ yyerror(\"x\"); return 0; }"};
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++)
        assert_action("", errors[i], "reports an error");
    assert_action("int hex(int c) { if (c < 16) return c; exit(1); }", "add(hex(c));", "");
    assert_action("void stop(void) { exit(1); }", "stop();", "reports an error");
    assert_action("", "return BAD;", "returns BAD, which is not a terminal of the grammar");
    assert_action("", "return '+';", "returns '+', which is not a terminal of the grammar");
    assert_action("", "return -1;",
        "returns a negative number, which is not a terminal of the grammar");
}

static void test_undecided_actions(void)
{
    assert_action("", "return is_if(yytext) ? IF : ID;", "returns IF or ID" ADVICE);
    assert_action("", "if (k) return IF; return ID;", "returns IF or ID" ADVICE);
    assert_action("", "return lookup(yytext);", "computes its token" ADVICE);
    assert_action("", "return k ? k->token : ID;", "computes its token" ADVICE);
    assert_action("int find() { for (;;) if (hit) return table[i].token; return ID; }",
        "return find();", "computes its token" ADVICE);
    assert_action("", "if (k) return IF;", "returns only under a condition" ADVICE);
    assert_action("", "REJECT;", "uses REJECT" ADVICE);
    assert_action("", "unput('a');", "puts text back with unput()" ADVICE);
    assert_action("void eat() { input(); }", "eat();", "reads on with input()" ADVICE);
    assert_action("", "yyless(n);", "computes how much text to give back" ADVICE);
    assert_action("", "if (k) BEGIN 0;",
        "changes the start condition only under a condition" ADVICE);

    Setup lookup = flex("%%\n[0-9]+ return NUM;\nnil return STR;\n[a-z]+ return lookup(yytext);");
    assert_scans(lookup, "1 nil", "NUM:1 STR:nil", NULL);
    lookup.override = "ID=[a-z]+";
    assert_scans(lookup, "1 nil if x", "NUM:1 STR:nil IF:if ID:x", NULL);
}

static void test_start_conditions(void)
{
    assert_scans(flex(
        "%x S C\n%s I\n%%\n"
        "\\\" BEGIN(S);\n"
        "<S>{\n  \\\" { BEGIN(INITIAL); return STR; }\n  [^\"]\n  <<EOF>> yyerror(\"open\");\n}\n"
        "<*>\"{\" yy_push_state(C);\n<C>\"}\" yy_pop_state();\n<C>.|\\n\n"
        "! BEGIN I;\n<I>x return IF;\n[a-z] return ID;"),
        "x \"a b\" x", "ID:x STR:\"a b\" ID:x",
        "x!x{ {x} x}y", "ID:x IF:x ID:y",
        "x \"a", "error: in:1:3: the input ends before this is closed, and the action of the rule "
                 "at scan.l:8 reports an error",
        NULL);
    assert_scans(flex(
        "%x C\n%s I\n%%\n! BEGIN I;\n<I>x return IF;\n"
        "# caller = YY_START; BEGIN(C);\n<C>; BEGIN(caller);"),
        "!x#x;x", "IF:x IF:x", NULL);
}

static void test_comments(void)
{
    assert_scans(flex(
        "%x C\n%%\n\"(*\" { depth = 1; BEGIN C; }\n<C>\"(*\" depth++;\n"
        "<C>\"*)\" { if (--depth == 0) BEGIN INITIAL; }\n<C>.\n[a-z] return ID;"),
        "a (* b (* c *) d *) e (* f *) g", "ID:a ID:e ID:g", NULL);
    assert_scans(flex(
        "%%\n\"/*\" comment();\n\"#\" { while (input() != '\\n'); }\n\"//\".*\\n\n[a-z] return ID;\n"
        "%%\nvoid comment() { while (input() != '*' || input() != '/'); }"),
        "a /* b */ c # d\ne // f", "ID:a ID:c ID:e",
        "a /* b", "error: in:1:3: this comment is never closed",
        NULL);
}

static void test_text_changes(void)
{
    assert_scans(flex("%%\nx yymore();\n[0-9]+ return NUM;\n[a-c]+! { yyless(yyleng - 1); return ID; }\n"
                      "!-- { yyless(1); return IF; }\n- return '-';\nz yyless(0);"),
        "xx12 ab!--", "NUM:xx12 ID:ab IF:! - -",
        "z", "error: in:1:1: 'z' matches the rule at scan.l:7, which takes none of it, so the "
             "scanner would never move on",
        NULL);
    assert_scans(flex("%%\n[a-c]+/[0-9]*; return ID;\n[0-9]+$ return NUM;\n. return STR;"),
        "ab1;é2", "ID:ab STR:1 STR:; STR:é NUM:2", NULL);
}

static void test_ends(void)
{
    Setup closed = {.grammar = "%token NL STOP\n%%\ns: 'a' NL STOP;",
                    .flex = "%%\na return 'a';\n\\n return NL;\n<<EOF>> return STOP;"};
    assert_scans(closed, "a", "a NL STOP", "a\n", "a NL:\\n STOP", NULL);
    assert_scans(flex("%option nodefault\n%%\na return ID;"),
        "a", "ID:a",
        "a?", "error: in:1:2: unknown token '?'; the terminals are: IF ID NUM STR T_PLUS - \\n",
        NULL);
}

static void test_what_people_type(void)
{
    assert_scans(flex("%%\n[0-9]+ return NUM;\n[a-zA-Z]+ return ID;\n\" \"\n. return *yytext;"),
        "NUM - ID T_PLUS", "NUM - ID T_PLUS",
        "NUM - x", "ID:NUM - ID:x",
        "1\u00A0− 2 $", "NUM:1 -:− NUM:2",
        "1 @", "error: in:1:3: unknown token '@'; the terminals are: IF ID NUM STR T_PLUS - \\n",
        NULL);
}

static void test_malformed_files(void)
{
    const char *const cases[][2] = {
        {"a b\n", "1:1: this is not a Flex file: no line of '%%' opens its rules"},
        {"%%\n%cup\n%%\na {}", "2:1: this is a JFlex file, and only Flex files are read; leave it "
                               "out, or give patterns with --token NAME=PATTERN"},
        {"D\n%%", "1:1: the definition of 'D' has no pattern"},
        {"%{\n%%", "1:1: this '%{' is never closed"},
        {"%%\n{D} ;", "2:1: 'D' is not defined"},
        {"D a{D}\n%%\n{D} ;", "1:4: 'D' is defined in terms of itself"},
        {"%%\n[a-z ;", "2:1: this '[' is never closed"},
        {"%%\n[z-a] ;", "2:2: this range runs backwards"},
        {"%%\n[[:foo:]] ;", "2:2: there is no class 'foo'"},
        {"%%\n\"a ;", "2:1: this quote is never closed"},
        {"%%\n(a b) ;", "2:1: this '(' is never closed; a space ends a pattern unless it is in quotes"},
        {"%%\n+ ;", "2:1: there is nothing here to repeat; in quotes it matches itself"},
        {"%%\na{3,2} ;", "2:2: this count runs backwards"},
        {"%%\na/b/c ;", "2:4: a pattern can have only one trailing context"},
        {"%x STR\n%%\n<STT>a ;", "3:2: undeclared start condition 'STT'; did you mean 'STR'?"},
        {"%%\n<*>{\na ;", "2:1: this scope is never closed"},
        {"%%\na { f(;", "2:3: this '{' is never closed"},
        {"%%\na |", "2:3: no rule follows to give this '|' its action"},
        {"%%\n\xE9 ;", "2:1: this is not UTF-8 text (byte 0xE9); save the file as UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *expected = g_strconcat("error: scan.l:", cases[i][1], NULL);
        assert_scans(flex(cases[i][0]), "", expected, NULL);
    }
}
/* clang-format on */

static void test_limits(void)
{
    g_autoptr(GString) doubling = g_string_new("D0 a\n");
    for (int i = 1; i <= 60; i++)
        g_string_append_printf(doubling, "D%d {D%d}{D%d}\n", i, i - 1, i - 1);
    g_string_append(doubling, "%%\n{D60} ;");
    assert_scan_fails(flex(doubling->str), "", "the limit of 8 MiB");

    g_autofree char *uses = repeated("B ", 200);
    g_autofree char *again = repeated("C ", 200);
    g_autofree char *macros = g_strdup_printf(
        "%%%%\na A;\n%%%%\n#define A %s\n#define B %s\n#define C %s", uses, again, uses);
    assert_scan_fails(flex(macros), "", "the limit of 2000000 C tokens");

    g_autofree char *letters = repeated("a", 100000);
    assert_scan_fails(flex("%%\na+ yyless(1);"), letters, "runs away");

    g_autofree char *parentheses = repeated("(", 1000);
    g_autofree char *nested = g_strconcat("%%\n", parentheses, NULL);
    assert_scan_fails(flex(nested), "", "nested deeper than the limit of 200");
}

static void test_warnings(void)
{
    g_autoptr(Grammar) grammar = grammar_from_text(GRAMMAR);
    g_autoptr(Source) source = source_new("scan.l", "%%\na return ID;\n; return 0;");
    g_autoptr(GPtrArray) notes = notes_new();
    g_autoptr(Lexer) lexer = lexer_new(grammar, (LexerOptions){.flex_file = source}, notes, NULL);
    g_autofree char *echoed = scanned_text(lexer, grammar, "a ?? a");
    g_autofree char *ended = scanned_text(lexer, grammar, "a; a");
    g_assert_cmpstr(echoed, ==, "ID:a ID:a");
    g_assert_cmpstr(ended, ==, "ID:a");
    g_assert_cmpuint(notes->len, ==, 2);
    g_assert_true(g_str_has_prefix(notes->pdata[0], "in:1:3: warning: no rule of the Flex file"));
    g_assert_true(g_str_has_prefix(notes->pdata[1], "in:1:4: warning: the text from here on"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/flex/layout", test_layout);
    g_test_add_func("/flex/tokens-of-actions", test_tokens_of_actions);
    g_test_add_func("/flex/actions-without-tokens", test_actions_without_tokens);
    g_test_add_func("/flex/undecided-actions", test_undecided_actions);
    g_test_add_func("/flex/start-conditions", test_start_conditions);
    g_test_add_func("/flex/comments", test_comments);
    g_test_add_func("/flex/text-changes", test_text_changes);
    g_test_add_func("/flex/ends", test_ends);
    g_test_add_func("/flex/what-people-type", test_what_people_type);
    g_test_add_func("/flex/malformed-files", test_malformed_files);
    g_test_add_func("/flex/limits", test_limits);
    g_test_add_func("/flex/warnings", test_warnings);
    g_test_add_func("/flex/logged-tokens", test_logged_tokens);
    g_test_add_func("/flex/preprocessor-conditions", test_preprocessor_conditions);
    return g_test_run();
}
