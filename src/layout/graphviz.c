#include "layout/graphviz.h"

#include "base/foreign.h"

#include <glib.h>

static GMutex graphviz_lock;

/* It is made once and kept, since making one reads the list of plugins, and older versions lose
 * memory with each. */
static GVC_t *context;

void graphviz_set(void *object, const char *name, const char *value)
{
    agsafeset(object, (char *)name, (char *)value, (char *)"");
}

void graphviz_set_number(void *object, const char *name, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    graphviz_set(object, name, g_ascii_formatd(text, sizeof text, "%g", value));
}

Agnode_t *graphviz_add_node(Agraph_t *graph, double width, double height)
{
    char name[16];
    g_snprintf(name, sizeof name, "%d", agnnodes(graph));
    Agnode_t *node = agnode(graph, name, 1);
    graphviz_set(node, "shape", "box");
    graphviz_set(node, "label", "");
    graphviz_set(node, "fixedsize", "true");
    graphviz_set_number(node, "width", width / POINTS_TO_AN_INCH);
    graphviz_set_number(node, "height", height / POINTS_TO_AN_INCH);
    return node;
}

bool graphviz_lay_out(const char *engine, GraphFunc build, GraphFunc read, void *data)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&graphviz_lock);
    foreign_set_library("Graphviz");
    agerrlevel_t host_level = agseterr(AGMAX); /* keeps its messages off standard error */
    if (!context)
        context = allocated(gvContext());
    Agraph_t *graph = allocated(agopen((char *)"layout", Agdirected, NULL));
    build(graph, data);
    bool done = gvLayout(context, graph, engine) == 0;
    if (done) {
        read(graph, data);
        gvFreeLayout(context, graph);
    }
    agclose(graph);
    agseterr(host_level);
    foreign_set_library(NULL);
    return done;
}
