/* The built-in grammars, and completion. */
#include "support/program.h"

static void test_every_file_is_listed(void)
{
    const char *list = run_ok("yacv grammars");
    g_autoptr(GDir) folder = g_dir_open(project_file("grammars"), 0, NULL);
    for (const char *file = g_dir_read_name(folder); file; file = g_dir_read_name(folder)) {
        g_autofree char *name = g_strndup(file, strcspn(file, "."));
        g_autofree char *start = g_strdup_printf("    yacv %s '", name);
        assert_contains(list, start);
    }
    assert_contains(list, "\nlambda: The untyped lambda calculus.\n");
    assert_contains(list, "    yacv binary '.101' -a ll1\n");
    run_ok("yacv grammars | sed -n 's/^    yacv.*/& -q --expect-error/p' | sh -e");
    assert_prints("yacv grammars list-left | tail -1", "list -> list , id | id");
    assert_refused("yacv grammars lamda", "did you mean 'lambda'?");
}

static void test_naming(void)
{
    assert_prints("yacv check pairs -f json | jq .rules", "3");
    run_ok("mkdir talk && printf 'command: check\\ngrammar: pairs\\n' >talk/job.yml");
    scratch_write("pairs", "S -> a");
    assert_prints("yacv check pairs -f json | jq .rules", "1");
    assert_prints("yacv talk/job.yml -f json | jq .rules", "3");
    assert_refused("yacv check json.y", "no file json.y; did you mean the shipped grammar 'json'?");
    assert_refused("yacv check talk/json", "talk/json: cannot read it");
    assert_refused("yacv lamda x", "did you mean 'lambda'?");
}

static void test_completion(void)
{
    assert_prints("yacv --complete ta | cut -f 1 | xargs", "files table");
    assert_prints("yacv --complete table ta | cut -f 1 | xargs", "files");
    assert_prints("yacv --complete -t dark dang | cut -f 1 | xargs", "files dangling-else");
    assert_prints("yacv --complete calc --sp | cut -f 1 | xargs", "words --speed");
    assert_prints("yacv --complete calc -a ll1,la | cut -f 1 | xargs", "words ll1,lalr1");
    assert_prints("yacv --complete calc -o '' | xargs", "files");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/shipped/every-file-is-listed", test_every_file_is_listed);
    g_test_add_func("/shipped/naming", test_naming);
    g_test_add_func("/shipped/completion", test_completion);
    return g_test_run();
}
