#include "support/derivations.h"

#include "support/files.h"
#include "trace/trees.h"

#include <jansson.h>

int for_each_known_count(bool (*check)(const char *grammar, const char *input, const char *trees))
{
    json_t *cases = json_load_file(project_file("tests/cases/grammars.json"), 0, NULL);
    int judged = 0;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *facts = json_array_get(cases, i);
        const char *input = NULL;
        json_t *count = NULL;
        json_object_foreach(json_object_get(facts, "trees"), input, count)
        {
            g_autofree char *trees = json_is_string(count)
                                         ? g_strdup(json_string_value(count))
                                         : g_strdup_printf("%lld", json_integer_value(count));
            judged += check(json_string_value(json_object_get(facts, "grammar")), input, trees);
        }
    }
    json_decref(cases);
    return judged;
}

char *spell_tree(const Trace *tree)
{
    const Grammar *grammar = tree->grammar;
    GString *text = g_string_new(NULL);
    int leaves = 0;
    for (NodeId id = 0; id < tree->node_count; id++) {
        const Node *node = &tree->nodes[id];
        leaves += node->rule == NO_RULE && node->symbol != END_MARKER;
        g_string_append_printf(text, node->rule == NO_RULE ? "s" : "%d.", node->rule);
        for (int i = 0; i < node->child_count; i++)
            g_assert_cmpint(tree->nodes[trace_children(tree, id)[i]].symbol, ==,
                            grammar->rules[node->rule].rhs[i]);
    }
    g_assert_cmpint(leaves, ==, tree->tokens->count);
    g_assert_cmpint(tree->nodes[tree->root].symbol, ==, grammar->start);
    return g_string_free(text, FALSE);
}

void assert_trees_differ(const Trace *trace, uint64_t most)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    uint64_t count = trees_count_value(trace->trees);
    for (uint64_t nth = 1; nth <= MIN(count, most); nth++) {
        g_autoptr(Trace) tree = trees_pick(trace, NULL, nth, NULL);
        g_assert_true(g_hash_table_add(seen, spell_tree(tree)));
    }
    if (count > 0 && count < UINT64_MAX)
        g_assert_null(trees_pick(trace, NULL, count + 1, NULL));
}
