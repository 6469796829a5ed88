/* The files of lemon, CUP, ANTLR and JFLAP. */
#include "reading.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/runs.h"

static void test_lemon(void)
{
    const char *text = sample_text("lemon.y");
    assert_rules(text, "program → expr\nexpr → expr PLUS expr | expr MINUS expr | expr TIMES expr "
                       "| MINUS expr | ID | NUM");
    g_assert_cmpstr(tree_of(text, METHOD_LALR1, "- 1 * 2 - 3 + 4"), ==, "((((- 1) * 2) - 3) + 4)");
    static const char LENIENT[] = "%name P\n%fallback ID IF.\n%wildcard ANY.\n"
                                  "s ::= IF n ANY.\nn ::= ID.";
    g_assert_cmpstr(tree_of(LENIENT, METHOD_LALR1, "if if x"), ==, "(if if x)");
    g_assert_cmpstr(tree_of(LENIENT, METHOD_LL1, "if if if"), ==, "(if if if)");
    g_assert_cmpstr(tree_of(LENIENT, METHOD_LALR1, "x x x"), ==, "rejected");
    assert_said("%name P\n%fallback s IF.\ns ::= IF.", NULL, "g:2:11: expected a token");
    assert_said("%name P\ns ::= t.", NULL, "g:2:7: 't' is used, but");
    assert_said("%name P\n%ifdef X\ns ::= A.", NULL, "g:2:1: this condition is never closed");

    /* Of two reductions, the one with the higher precedence wins, not the earlier one. */
    static const char RANKED[] =
        "%left A.\n%left B.\ns ::= C x. s ::= y.\nx ::= D. [A]\ny ::= C D. [B]";
    g_autoptr(Run) run = run_new(grammar_from_text(RANKED), METHOD_LALR1, "C D");
    g_assert_cmpint(run->trace->nodes[run->trace->root].rule, ==, 2);

    /* The first terminal that has a precedence gives the rule's, not the last. */
    const Grammar *grammar = read_text("%left A.\n%left B.\ns ::= C A B.").grammar;
    g_assert_cmpstr(grammar_label(grammar, grammar->rules[1].precedence_symbol), ==, "A");
}

static void test_cup(void)
{
    const char *text = sample_text("calc.cup");
    assert_rules(text, "expr → expr PLUS expr\nNT$0 → ε\nexpr → expr TIMES NT$0 expr | MINUS expr "
                       "| NUM\nstart → expr | error | ε");
    g_assert_cmpstr(tree_of(text, METHOD_LALR1, "- 1 + 2 * 3"), ==, "((- 1) + (2 * 3))");
    assert_said("terminal A;\nnon terminal s;\ns ::= A", NULL, "g:3:7: expected ';' after this");
}

static void test_antlr_rules(void)
{
    assert_rules(
        sample_text("calc.g4"),
        "prog → prog stat | stat\nstat → expr ; | print STRING ; | print STRING stat_list ;\n"
        "stat_list → stat_list , STRING | , STRING\n"
        "expr → expr ^ expr | - expr | expr * expr | expr / expr | expr + expr | expr - expr | INT "
        "| ID | ( expr )");
    assert_said("grammar G;\ns : {ok()}? A ;", "s → A", "g:2:5: warning: predicates are not run");
    assert_said("grammar G;\ns : C ;\nC : '(' C? ')' ;", "s → C", "this lexer rule is left out");
    assert_rules("grammar G;\ns : ~(A | 'b') | C . ;\nB : 'b' ;", "s → C | C A | C C | C b");
    assert_said("grammar G;\ns : ~A ;", NULL, "g:2:6: the grammar has no token that");
    assert_said("lexer grammar G;\nA : 'a' ;", NULL, "g:1:1: a lexer grammar has nothing");
    assert_said("grammar G;\ns : t ;", NULL, "g:2:5: 't' is used, but");
    assert_said("grammar G;\ns : A\nt : B ;", NULL, "g:3:3: expected ';' here");
}

static void test_antlr_on_text(void)
{
    const char *text = sample_text("calc.g4");
    g_assert_cmpstr(tree_of(text, METHOD_LALR1, "1-2-3*x1;"), ==, "(((1 - 2) - (3 * x1)) ;)");
    g_assert_cmpstr(tree_of(text, METHOD_LALR1, "-2^3^4*éta;"), ==,
                    "(((- (2 ^ (3 ^ 4))) * éta) ;)");
    g_assert_cmpstr(tree_of(text, METHOD_LALR1, "1 /* a */ + /* b */ 2; // c"), ==, "((1 + 2) ;)");
    g_assert_cmpstr(tree_of(text, METHOD_LALR1, "print \"a\\\"b\", \"c\";"), ==,
                    "(print \"a\\\"b\" (, \"c\") ;)");
    static const char CASELESS[] = "grammar G;\noptions { caseInsensitive = true; }\n"
                                   "s : 'go' ID ;\nID : [a-z]+ ;\nS : ' ' -> skip ;";
    g_assert_cmpstr(tree_of(CASELESS, METHOD_LALR1, "GO Home"), ==, "(GO Home)");
    g_assert_cmpstr(
        tree_of("grammar G;\ns : 'a' 'b' ;\nS : ' '+ { skip(); } ;", METHOD_LALR1, "a b"), ==,
        "(a b)");
    static const char CASED[] = "grammar G;\noptions { caseInsensitive = true; }\ns : A B ;\n"
                                "A options { caseInsensitive = false; } : 'n' ;\nB : [a-z] ;";
    g_assert_cmpstr(tree_of(CASED, METHOD_LALR1, "nN"), ==, "(n N)");
    static const char OPEN_ENDED[] =
        "grammar G;\ns : A A ;\nA : '!' .*? '!' | '!!!' .*? ('!!!' | EOF) ;";
    g_assert_cmpstr(tree_of(OPEN_ENDED, METHOD_LALR1, "!!!a!!!!!!b"), ==, "(!!!a!!! !!!b)");
    static const char LAZY[] = "grammar G;\ns : A A ;\nA : '<' BODY '>' ;\nfragment BODY : .*? ;";
    g_assert_cmpstr(tree_of(LAZY, METHOD_LALR1, "<a><b>"), ==, "(<a> <b>)");
    static const char LINES[] = "grammar G;\nlines : line+ ;\nline : 'a' (';' | EOF) ;";
    g_assert_cmpstr(tree_of(LINES, METHOD_LALR1, "a;a"), !=, "rejected");
}

static char *tokens_by_file(const char *path, const char *input)
{
    g_autoptr(Source) source = source_load(path, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Grammar) grammar = grammar_read(source, (ReadOptions){0}, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(Run) run = run_new(g_steal_pointer(&grammar), METHOD_LALR1, input);
    g_assert_cmpint(run->trace->root, >=, 0);
    GString *text = g_string_new(NULL);
    for (TokenId token = 0; token < run->tokens->count; token++) {
        Token item = run->tokens->items[token];
        g_string_append_printf(text, "%s[%.*s]", run->grammar->symbols[item.symbol].name,
                               (int)item.span.length, input + item.span.offset);
    }
    return g_string_free(text, FALSE);
}

static void test_antlr_files(void)
{
    scratch_write("Words.g4", "lexer grammar Words;\nimport Tags;\nfragment LETTER : [a-z] ;\n"
                              "TEXT : 'overridden' ;");
    scratch_write("Tags.g4", "lexer grammar Tags;\nimport Words;\n"
                             "OPEN : '<' -> pushMode(TAG) ;\nTEXT : ~('<' | '&')+ ;\n"
                             "mode TAG;\nCLOSE : '>' -> popMode ;\nNAME : LETTER+ ;\n"
                             "S : ' ' -> skip ;\nQUOTE : '\"' -> more, mode(QUOTED) ;\n"
                             "mode QUOTED;\nSTRING : '\"' -> mode(TAG) ;\nANY : . -> more ;");
    scratch_write("Parts.g4", "parser grammar Parts;\ntag : '<' NAME value '>' ;\nvalue : NAME ;");
    const char *path = scratch_write("Page.g4", "parser grammar Page;\n"
                                                "options { tokenVocab = Tags; }\nimport Parts;\n"
                                                "page : (TEXT | tag)* EOF ;\nvalue : STRING ;");
    g_autofree char *tokens = tokens_by_file(path, "a b<i \"> \">>");
    g_assert_cmpstr(tokens, ==, "TEXT[a b]OPEN[<]NAME[i]STRING[\"> \"]CLOSE[>]TEXT[>]");

    scratch_write("Bad.g4", "lexer grammar Bad;\nA : 'a ;");
    assert_contains(read_named(path, "grammar G; import Bad; s : A ;", (ReadOptions){0}).said,
                    "Bad.g4:2:5: this quote is never closed");
    assert_said("parser grammar P;\noptions { tokenVocab=Lost; }\ns : A ;", "s → A",
                "g:2:22: warning: there is no file Lost.g4");
    assert_said("grammar G;\nimport Lost;\ns : A ;", NULL,
                "g:2:8: there is no file Lost.g4 to import");
    assert_said("grammar G;\ns : A ;\nA : 'a' -> popMode, popMode ;", "s → a",
                "it changes the mode twice");
}

static void test_jflap(void)
{
    assert_rules(sample_text("letters.jff"), "S → a S < B | ε\nB → 1");
    assert_said("<structure><type>fa</type></structure>", NULL, "holds an automaton");
    assert_said(
        "<structure><type>grammar</type>\n<production><left>aB</left></production></structure>",
        NULL, "g:2:1: this production is not context-free");
    assert_said("<structure><type>grammar</type>\n<production></structure>", NULL,
                "g:2:1: this is not well-formed XML");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/generators/lemon", test_lemon);
    g_test_add_func("/generators/cup", test_cup);
    g_test_add_func("/generators/antlr-rules", test_antlr_rules);
    g_test_add_func("/generators/antlr-on-text", test_antlr_on_text);
    g_test_add_func("/generators/antlr-files", test_antlr_files);
    g_test_add_func("/generators/jflap", test_jflap);
    return g_test_run();
}
