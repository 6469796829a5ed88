#include "lexer/hypergraph.h"

#include "lexer/visible.h"

#include <string.h>

enum { LONGEST_LABEL = 100 }; /* in characters */

Hypergraph *hypergraph_new(void)
{
    Hypergraph *graph = g_new(Hypergraph, 1);
    *graph = (Hypergraph){
        g_ptr_array_new_with_free_func(g_free), g_hash_table_new(g_str_hash, g_str_equal),
        g_array_sized_new(FALSE, FALSE, sizeof(int), 1), g_array_new(FALSE, FALSE, sizeof(int))};
    return graph;
}

void hypergraph_free(Hypergraph *graph)
{
    if (!graph)
        return;
    g_hash_table_unref(graph->numbers);
    g_ptr_array_unref(graph->names);
    g_array_unref(graph->attached);
    g_array_unref(graph->ends);
    g_free(graph);
}

void hypergraph_attach(Hypergraph *graph, TokenId edge, const char *name)
{
    int node = GPOINTER_TO_INT(g_hash_table_lookup(graph->numbers, name)) - 1;
    if (node < 0) {
        node = (int)graph->names->len;
        g_ptr_array_add(graph->names, g_strdup(name));
        g_hash_table_insert(graph->numbers, graph->names->pdata[node], GINT_TO_POINTER(node + 1));
    }
    for (int end = (int)graph->attached->len; (int)graph->ends->len <= edge;)
        g_array_append_val(graph->ends, end);
    g_array_append_val(graph->attached, node);
    g_array_index(graph->ends, int, edge)++;
}

const int *hypergraph_nodes(const Hypergraph *graph, TokenId edge, int *count)
{
    bool is_known = edge < (int)graph->ends->len;
    int first = is_known && edge > 0 ? g_array_index(graph->ends, int, edge - 1) : 0;
    *count = is_known ? g_array_index(graph->ends, int, edge) - first : 0;
    return &g_array_index(graph->attached, int, first);
}

char *hypergraph_label(const Hypergraph *graph, int node)
{
    const char *name = hypergraph_name(graph, node);
    return visible_excerpt(name, strlen(name), LONGEST_LABEL);
}

char *hypergraph_spell(const Hypergraph *graph, TokenId edge, const char *label)
{
    GString *text = g_string_new(label);
    int count = 0;
    const int *nodes = hypergraph_nodes(graph, edge, &count);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%c%s%s", i == 0 ? '(' : ',', hypergraph_name(graph, nodes[i]),
                               i + 1 == count ? ")" : "");
    return g_string_free(text, FALSE);
}
