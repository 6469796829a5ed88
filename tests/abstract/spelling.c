#include "spelling.h"

char *spell_abstract_tree(const AbstractTree *tree)
{
    GString *text = g_string_new(NULL);
    for (AbstractId id = 0; id < tree->count; id++) {
        const AbstractNode *node = &tree->nodes[id];
        bool opens = node->form == FORM_CONSTRUCT;
        g_string_append_printf(text, "%s%s%s", node->place > 0 ? " " : "", node->label,
                               opens ? "<" : "");
        int next_depth = id + 1 < tree->count ? tree->nodes[id + 1].depth : 0;
        for (int depth = node->depth + opens; depth > next_depth; depth--)
            g_string_append_c(text, '>');
    }
    return g_string_free(text, FALSE);
}
