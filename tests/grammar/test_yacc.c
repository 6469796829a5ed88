#include "reading.h"
#include "support/bison.h"
#include "support/commands.h"
#include "support/files.h"

static void test_syntax(void)
{
    assert_rules(sample_text("bison.y"),
                 "program → ε | program statement\n$@1 → ε\nstatement → ID := $@1 expr \\n\n"
                 "@2 → ε\nstatement → dotted.name-x @2 ? | error \\n\n"
                 "expr → expr + expr | expr - expr | expr * expr | - expr | ' expr \\ | number");
    g_assert_true(
        assert_agrees_with_bison(project_file("tests/grammar/samples/bison.y"), METHOD_LALR1));
    const Grammar *grammar = read_text(sample_text("bison.y")).grammar;
    g_assert_cmpint(grammar_find_symbol(grammar, "END"), ==, END_MARKER);
    g_assert_cmpint(grammar->expected_shift_reduce, ==, 0);
    g_assert_cmpint(grammar->expected_reduce_reduce, ==, -1);
    assert_rules("%token A, B\n%%\ns: A = { $$ = 1'000; } | B;", "s → A | B");
    assert_rules("%token A %% s: A %%", "s → A");
    assert_rules("e: e '+' N { $$ = $1 + $3; } | N;", "e → e + N | N");
}

static void test_declared_method(void)
{
    g_assert_cmpint(read_text("%%\ns:;").grammar->declared_method, ==, METHOD_LALR1);
    g_assert_cmpint(read_text("%define lr.type \"canonical-lr\"\n%%\ns:;").grammar->declared_method,
                    ==, METHOD_LR1);
    g_assert_cmpint(read_text("%define lr.type ielr\n%%\ns:;").grammar->declared_method, ==,
                    METHOD_LR1);
    assert_said("%define lr.type ielr\n%%\ns:;", "s → ε", "canonical LR(1) stands in for IELR(1)");
    const Grammar *general =
        read_text("%glr-parser\n%%\ns: %?{ ok } %dprec 3 %merge <pick> %expect 1;").grammar;
    g_assert_true(general->declares_glr);
    g_assert_cmpint(general->rules[1].dynamic_precedence, ==, 3);
    g_assert_cmpint(general->rules[1].merger.length, ==, strlen("<pick>"));
    assert_said("%start b a\n%%\na: 'x'; b: a;", "a → x\nb → a",
                "1:10: warning: a parse has one start symbol");
}

static void test_faults(void)
{
    static const char *const FAULTS[][2] = {
        {"%token NUM\n%%\ns: NUN;", "g:3:4: 'NUN' is used, but it is not declared as a token and "
                                    "has no rules; did you mean 'NUM'?"},
        {"%token A\n%%\nA: ;", "g:3:1: 'A' is a token, so it cannot have rules"},
        {"%tokn A\n%%\ns: ;", "g:1:1: unknown declaration '%tokn'; did you mean '%token'?"},
        {"%%\ns: 'a' { f(;\n", "g:2:8: this '{' is never closed"},
        {"%%\ns: 'a;\n", "g:2:4: this quote is never closed"},
        {"%%\ns: /* a", "g:2:4: this comment is never closed"},
        {"%{\nint x;\n%%\ns: ;", "g:1:1: this '%{' is never closed"},
        {"%%\ns: '\\q';", "g:2:5: this escape is not valid"},
        {"%%\ns: '';", "g:2:4: an empty character literal"},
        {"%%\ns: 'a' %empty;", "g:2:8: %empty in a rule that is not empty"},
        {"%%\ns: 'a' + 'b';", "g:2:8: expected a symbol, an action, '|' or ';' here"},
        {"%%\ns 'a';", "g:2:3: expected ':' after the rule's name here"},
        {"%left A\n%right A\n%%\ns: A;", "g:2:8: 'A' already has a precedence"},
        {"%start t\n%%\ns: ;", "g:1:8: the start symbol 't' has no rules"},
        {"%define lr.type best\n%%\ns: ;", "g:1:17: lr.type must be"},
        {"%token A\ns: A;\n%%", "g:2:1: a rule before the '%%'"},
        {"%%\n%%", "the grammar has no rules"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTS); i++)
        assert_said(FAULTS[i][0], NULL, FAULTS[i][1]);
}

static void test_token_rules(void)
{
    static const char TEXT[] =
        "%token BITS \"bits\" /[01]+/ SLASH /[/]/\n%skip /_/\n%%\ns: BITS SLASH BITS;";
    g_assert_cmpstr(tree_of(TEXT, METHOD_LALR1, "10_/_01"), ==, "(10 / 01)");
    assert_said("%token A /a\n%%\ns: A;", NULL, "g:1:10: this pattern is never closed");
}

static const char *pick(GRand *random, const char *const *choices)
{
    return choices[g_rand_int_range(random, 0, (int)g_strv_length((char **)choices))];
}

/* State numbers follow from the order of symbols, which follows from that of the declarations. */
static void test_symbol_order(void)
{
    static const char *const SYMBOLS[] = {"A",   "B",   "C",           "\"a\"", "\"b\"",
                                          "'x'", "'y'", "'z'",         "error", "s",
                                          "t",   "u",   "{ $$ = 0; }", "{ }",   NULL};
    const char *declarations[] = {
        "%token A \"a\";",        "%token C B \"b\";",  "%left 'y' C \"b\";",
        "%right \"a\" 'x';",      "%type <v> u 'z' B;", "%nterm t;",
        "%destructor { } 'x' t;", "%union { int v; };", NULL};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    int compared = 0;
    for (int round = 0; round < 100; round++) {
        g_autoptr(GString) text = g_string_new("%start s\n");
        int count = (int)G_N_ELEMENTS(declarations) - 1;
        int split = g_rand_int_range(random, 0, count);
        for (int i = 0; i < count; i++) {
            int other = g_rand_int_range(random, i, count);
            const char *chosen = declarations[other];
            declarations[other] = declarations[i];
            declarations[i] = chosen;
            g_string_append_printf(text, "%s%s\n", i == split ? "%%\n" : "", chosen);
            if (i >= split)
                g_string_append_printf(text, "%c: %s %s 'x';\n", "stu"[i % 3],
                                       pick(random, SYMBOLS), pick(random, SYMBOLS));
        }
        g_string_append(text, "u: A | 'z'; t: B u | C; s: t | u | 'y' %prec A;\n");
        g_string_replace(text, "{ $$ = 0; }", "<v>{ $$ = 0; }", 0);
        compared += assert_agrees_with_bison(scratch_write("order.y", text->str), METHOD_LALR1);
    }
    g_assert_cmpint(compared, >=, 90);
}

static void add_entries(GPtrArray *paths, const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        g_ptr_array_add(paths, g_build_filename(path, name, NULL));
}

/* Debian compresses the larger examples. */
static const char *unpacked(const char *path)
{
    if (!g_str_has_suffix(path, ".gz"))
        return path;
    return scratch_write("unpacked.y", output_of("gzip", "-dc", path));
}

static void test_installed_examples(void)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    add_entries(paths, "/usr/share/doc/bison/examples");
    add_entries(paths, "/usr/share/doc/flex/examples");
    add_entries(paths, "/usr/share/doc/btyacc/examples");
    add_entries(paths, "/usr/share/doc/perl-byacc/examples");
    int compared = 0;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        add_entries(paths, path);
        if (g_regex_match_simple("\\.(y|yy|ypp)(\\.gz)?$", path, 0, 0)) {
            g_test_message("%s", path);
            compared += assert_agrees_with_bison(unpacked(path), METHOD_LALR1);
        }
    }
    g_test_message("%d grammars agree", compared);
    g_assert_cmpint(compared, >=, 18);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/yacc/syntax", test_syntax);
    g_test_add_func("/yacc/declared-method", test_declared_method);
    g_test_add_func("/yacc/faults", test_faults);
    g_test_add_func("/yacc/token-rules", test_token_rules);
    g_test_add_func("/yacc/installed-examples", test_installed_examples);
    g_test_add_func("/yacc/symbol-order", test_symbol_order);
    return g_test_run();
}
