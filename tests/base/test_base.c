#include "base/bitset.h"
#include "base/diagnostic.h"
#include "base/suggest.h"
#include "base/yaml_file.h"
#include "support/files.h"

#include <string.h>

static void saved_forms_give_the_same_text(void)
{
    g_autoptr(Source) source = source_new("f", "\xEF\xBB\xBFone\r\ntwo\rλ x\n");
    g_assert_cmpstr(source->text, ==, "one\ntwo\nλ x\n");
    Position position = source_position(source, 11);
    g_assert_cmpint(position.line, ==, 3);
    g_assert_cmpint(position.column, ==, 3);
}

static void caret_stands_under_the_fault(void)
{
    g_autoptr(Source) source = source_new("f", "a\n\t名 \033 bad end\n");
    g_autofree char *text = diagnostic_format(source, (Span){9, 3}, "no");
    g_assert_cmpstr(text, ==, "f:2:6: no\n   名 \uFFFD bad end\n        ^~~");
}

static void long_lines_are_cut_around_the_fault(void)
{
    g_autofree char *line = g_strnfill(100000, 'x');
    g_autoptr(Source) source = source_new("f", line);
    g_autofree char *text = diagnostic_format(source, (Span){50000, 1}, "no");
    g_assert_true(g_str_has_prefix(text, "f:1:50001: no\n  …x"));
    g_assert_cmpuint(strlen(text), <, 300);
}

static void unreadable_files_are_named(void)
{
    const char *utf16 = scratch_file("utf16.y");
    g_assert_true(g_file_set_contents(utf16, "\xFF\xFES\0", 4, NULL));
    const char *cases[][2] = {
        {utf16, "not UTF-8"}, {scratch_file("none.y"), "cannot read"}, {"/dev/zero", "limit"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(source_load(cases[i][0], &error));
        g_assert_true(g_str_has_prefix(error->message, cases[i][0]));
        assert_contains(error->message, cases[i][1]);
    }
}

static void near_words_are_suggested(void)
{
    const char *const choices[] = {"colors", "fonts", "pace", NULL};
    g_assert_cmpstr(suggest("colours", choices), ==, "colors");
    g_assert_cmpstr(suggest("fnots", choices), ==, "fonts");
    g_assert_null(suggest("wording", choices));
    g_assert_null(suggest("glr", (const char *[]){"ll1", "lr1", NULL}));
}

static void bit_sets_cross_words(void)
{
    BitWord set[2] = {0};
    BitWord other[2] = {0};
    bitset_add(other, 3);
    bitset_add(other, 64);
    g_assert_true(bitset_union(set, other, 2));
    g_assert_false(bitset_union(set, other, 2));
    g_assert_cmpint(bitset_next(set, 2, 4), ==, 64);
    g_assert_cmpint(bitset_next(set, 2, 65), ==, -1);
}

static void yaml_faults_have_positions(void)
{
    g_autofree char *deep = g_strnfill(100000, '[');
    g_autoptr(GString) anchors = g_string_new(NULL);
    for (int i = 0; i < 2000; i++)
        g_string_append_printf(anchors, "- &a%d []\n", i);
    const char *cases[][2] = {
        {"a: 1\na: 2\n", "f:2:1: 'a' is given twice"},
        {"a:\n\tb: 1\n", "f:2:1: not valid YAML: indent with spaces"},
        {"a: 1\n---\nb: 2\n", "f:3:1: a second YAML document"},
        {"a: ! x\n", "f:1:4: text that starts with '!' needs quotes"},
        {"a: !!str 1\nb: !!x + y\n", "f:2:4: text that starts with '!' needs quotes"},
        {"a: &n 1\nb: *n\nc: &x + y\nd: &z 2\n", "f:3:4: no alias uses this anchor"},
        {"a: caf\xE9\n", "f:1:7: this is not UTF-8"},
        {"é: \"\u2028\"\nb: 1\nb: 2\n", "f:3:1: 'b' is given twice"},
        {"é: \"\u2028\"\nb: !x y\n", "f:2:4: text that starts with '!' needs quotes"},
        {"a: &n [1]\nb: &n [2]\n", "f:2:4: not valid YAML: an anchor of this name"},
        {"a: *x\n", "f:1:4: not valid YAML: found undefined alias; text that starts with '*'"},
        {"%TAG !a! b\n---\na: 1\n", "f:1:1: jobs and themes have no tags"},
        {anchors->str, "f:1001:3: past the limit of 1000 anchors"},
        {deep, "f:1:33: nested deeper"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Source) source = source_new("f", cases[i][0]);
        g_autoptr(GError) error = NULL;
        g_assert_null(yaml_file_parse(source, &error));
        g_assert_true(g_str_has_prefix(error->message, cases[i][1]));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/source/saved-forms", saved_forms_give_the_same_text);
    g_test_add_func("/source/unreadable", unreadable_files_are_named);
    g_test_add_func("/diagnostic/caret", caret_stands_under_the_fault);
    g_test_add_func("/diagnostic/long-line", long_lines_are_cut_around_the_fault);
    g_test_add_func("/suggest/near", near_words_are_suggested);
    g_test_add_func("/bitset/words", bit_sets_cross_words);
    g_test_add_func("/yaml/faults", yaml_faults_have_positions);
    return g_test_run();
}
