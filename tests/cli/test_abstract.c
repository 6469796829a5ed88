/* `tree --ast`, and trees as XML, through the real program. */
#include "support/program.h"

static void test_text_and_json(void)
{
    assert_prints("yacv tree --ast calc '1 - 2 * 3'", "-\n├─ 1\n└─ *\n   ├─ 2\n   └─ 3");
    assert_prints(
        "yacv tree --ast calc '1 -\n 2' -f json",
        "{\"version\": 1, \"root\": 0, \"roots\": [0],\n \"nodes\": [\n"
        "  {\"label\": \"-\", \"kind\": \"expr\", \"text\": \"-\", \"line\": 1, \"column\": 1, "
        "\"end_line\": 2, \"end_column\": 3, \"origin\": 2, \"children\": [1, 2]},\n"
        "  {\"label\": \"1\", \"kind\": \"NUM\", \"text\": \"1\", \"line\": 1, \"column\": 1, "
        "\"end_line\": 1, \"end_column\": 2, \"origin\": 0},\n"
        "  {\"label\": \"2\", \"kind\": \"NUM\", \"text\": \"2\", \"line\": 2, \"column\": 2, "
        "\"end_line\": 2, \"end_column\": 3, \"origin\": 3}]}");
    assert_contains(run_ok("yacv tree --ast calc '1 - 2' -f tex"), "[{1}]\n  [{2}]]\n");
    assert_contains(run_ok("yacv tree --ast calc '1 - 2' -f dot | dot -Tplain"), "edge n0 n2");
    assert_prints("yacv tree --ast minus-right '8 - 3 - 2' -a glr",
                  "-\n├─ 8\n└─ -\n   ├─ 3\n   └─ 2");
    assert_contains(run("yacv tree --ast calc 1 --collapse-units -o a.svg").err, "no effect");
}

static void test_xml(void)
{
    scratch_write("odd.y",
                  "%token ANY /[^ ]+/\n%skip / /\n%%\ns: ANY \"<&\\\"\" ANY e; e: %empty;");
    scratch_write("odd.in", "]]></x>&amp; <&\" a\n\t\033'é");
    run_ok("yacv tree odd.y -i odd.in -o parse.xml && yacv tree --ast odd.y -i odd.in -o ast.xml");
    assert_prints("xmllint --xpath 'string(/parse-tree/node/token[1])' parse.xml", "]]></x>&amp;");
    assert_prints("xmllint --xpath 'string(//token[2]/@symbol)' parse.xml", "<&\"");
    assert_prints("xmllint --xpath 'count(//node[@symbol=\"e\"]/empty)' parse.xml", "1");
    assert_prints("xmllint --xpath 'string(//atom[3])' ast.xml", "a\n\t␛'é");
    assert_prints("xmllint --xpath 'string(//atom[3]/@column)' ast.xml", "18");
    assert_prints(
        "yacv tree expr.txt 'id + )' --expect-error -f xml | xmllint --xpath 'count(/*/*)' -", "2");
    assert_refused("yacv sets expr.txt -f xml", "has no xml form");
}

static void test_actions(void)
{
    scratch_write("t.y", "%token ID NUM\n%left '+'\n%%\n"
                         "s: ID '=' e ';' { $$ = new Assign($1, $3); }\n"
                         " | \"loop\" e s { $$ = node(WHILE, $2, $3); }\n"
                         " | \"twice\" s { $$ = Seq($2, $2); }\n"
                         " | \"name\" ID s { $$ = $3; $$->name = $2; }\n"
                         " | \"drop\" ID s { $$ = $3; } ;\n"
                         "e: e '+' e { $$ = mknode('+', $1, $3); } | '(' e ')' { $$ = $2; }\n"
                         " | NUM { $$ = Num($1); } | ID ;\n");
    assert_prints(
        "yacv tree --ast t.y 'loop n x = (n + 1);'",
        "WHILE\n├─ n\n└─ Assign\n   ├─ x\n   └─ +\n      ├─ n\n      └─ Num\n         └─ 1");
    assert_prints(
        "yacv tree --ast t.y 'x = (n + 1);' -f json | jq -c '[.nodes[] | [.kind, .column]]'",
        "[[\"Assign\",1],[\"ID\",1],[\"mknode\",6],[\"ID\",6],[\"Num\",10],[\"NUM\",10]]");
    assert_prints("yacv tree --ast t.y 'twice x = y;' | grep -c Assign", "2");
    assert_prints("yacv tree --ast t.y 'name a x = y;'", "Assign\n├─ x\n├─ y\n└─ name: a");
    assert_prints("yacv tree --ast t.y 'drop a x = y;' | head -1", "drop");
    assert_prints("yacv tree --ast t.y 'x = y;' --values off | head -1", "=");
    assert_contains(run_ok("yacv tree --ast t.y 'x = (n + 1);' -o t.srt && cat t.srt"),
                    "Run the actions");
    assert_refused("yacv tree --ast t.y \"$(yes twice | head -70) x = y;\"", "more than the limit");
}

static void test_student(void)
{
    scratch_write("a.student", "int[] a; void main() {}");
    assert_prints("yacv compile a.student --stage ast -f xml | xmllint --xpath "
                  "'string(//node[@text=\"a\"]/@type)' -",
                  "int[]");
    assert_contains(run_ok("yacv compile a.student --stage ast --figure -o a.svg && cat a.svg"),
                    "void main()");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/abstract/text-and-json", test_text_and_json);
    g_test_add_func("/abstract/actions", test_actions);
    g_test_add_func("/abstract/student", test_student);
    g_test_add_func("/abstract/xml", test_xml);
    return g_test_run();
}
