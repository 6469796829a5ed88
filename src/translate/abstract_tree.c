#include "translate/abstract_tree.h"

#include "base/grow.h"

enum { STRING_BLOCK = 4096 };

AbstractTree *abstract_tree_new(Source *source)
{
    AbstractTree *tree = g_new0(AbstractTree, 1);
    tree->source = source_ref(source);
    tree->strings = g_string_chunk_new(STRING_BLOCK);
    return tree;
}

void abstract_tree_free(AbstractTree *tree)
{
    if (!tree)
        return;
    source_unref(tree->source);
    g_string_chunk_free(tree->strings);
    g_free(tree->nodes);
    g_free(tree);
}

static const char *keep(AbstractTree *tree, const char *string)
{
    return string ? g_string_chunk_insert(tree->strings, string) : NULL;
}

AbstractId abstract_tree_add(AbstractTree *tree, AbstractId parent, AbstractNode node)
{
    g_assert(parent >= NO_ABSTRACT && parent < tree->count);
    GROW(tree->nodes, tree->capacity, tree->count + 1);
    bool shows_text = node.text && g_str_equal(node.text, node.label);
    node.label = keep(tree, node.label);
    node.text = shows_text ? node.label : keep(tree, node.text);
    node.kind = keep(tree, node.kind);
    node.type = keep(tree, node.type);
    node.parent = parent;
    node.end = tree->count + 1;
    node.child_count = 0;
    node.depth = parent == NO_ABSTRACT ? 0 : tree->nodes[parent].depth + 1;
    node.previous = NO_ABSTRACT;
    node.place = parent == NO_ABSTRACT ? tree->root_count++ : tree->nodes[parent].child_count++;
    tree->nodes[tree->count] = node;
    return tree->count++;
}

void abstract_tree_close(AbstractTree *tree)
{
    for (AbstractId id = tree->count - 1; id >= 0; id--) {
        const AbstractNode *node = &tree->nodes[id];
        if (node->end < tree->count && tree->nodes[node->end].parent == node->parent)
            tree->nodes[node->end].previous = id;
        if (node->parent == NO_ABSTRACT)
            continue;
        AbstractNode *parent = &tree->nodes[node->parent];
        parent->end = MAX(parent->end, node->end);
        parent->span = span_union(parent->span, node->span);
    }
}

AbstractTree *abstract_tree_filter(const AbstractTree *tree, const bool *kept)
{
    AbstractTree *copy = abstract_tree_new(tree->source);
    g_autofree AbstractId *nearest = g_new0(AbstractId, (gsize)tree->count);
    for (AbstractId id = 0; id < tree->count; id++) {
        AbstractId parent = tree->nodes[id].parent;
        nearest[id] = parent == NO_ABSTRACT ? NO_ABSTRACT : nearest[parent];
        if (!kept || kept[id])
            nearest[id] = abstract_tree_add(copy, nearest[id], tree->nodes[id]);
    }
    abstract_tree_close(copy);
    return copy;
}

Span span_union(Span a, Span b)
{
    if (a.length == 0 || b.length == 0)
        return b.length == 0 ? a : b;
    uint32_t start = MIN(a.offset, b.offset);
    return (Span){start, MAX(a.offset + a.length, b.offset + b.length) - start};
}
