/* What the stories of the stages that walk the abstract tree share. */
#pragma once

#include "story/abstract/abstract_guide.h"
#include "story/abstract/glimpse_view.h"
#include "story/compiler/stories.h"
#include "story/header.h"

/* The three panels of a frame, each with its heading. */
typedef struct {
    Rect source, tree, side;
} StageFrame;

/* With a `side_width` of 0 there is no side panel. */
StageFrame stage_frame(const Compilation *compilation, const Canvas *gauge, Rect body,
                       double side_width);

/* The room under a panel's heading. */
Rect under_heading(Rect panel);

/* One colour for definitions, one for control, and so on. */
Color syntax_color(const void *syntax, const Theme *theme, AbstractId node);

/* How a node looks when nothing is happening to it. */
NodeLook syntax_look(const Syntax *syntax, const Theme *theme, AbstractId node);

/* Whether the node is a definition or a statement other than a block. */
bool syntax_is_statement(const Syntax *syntax, AbstractId node);

/* For each node, the simple statement or the condition that holds it; else the node itself. The
 * caller frees the array. */
AbstractId *syntax_anchors(const Syntax *syntax);

/* A node's source, up to its first block if it has one. */
Span syntax_head(const Syntax *syntax, AbstractId node);

int syntax_line(const Syntax *syntax, AbstractId node);

/* The start of syntax_head(), for a caption. The caller frees it. */
char *syntax_excerpt(const Syntax *syntax, AbstractId node);

/* The node that a step is about, or NO_ABSTRACT. */
typedef AbstractId (*NodeAtFunc)(const void *data, int step);

/* By definition, and within each by line. */
void syntax_outline(Outline *outline, const Syntax *syntax, const Theme *theme, int last_step,
                    NodeAtFunc node_at, const void *data);

/* Of a token or a node; else NULL. */
Gloss *syntax_gloss(const Compilation *compilation, const Theme *theme, Topic topic);

/* The whole tree, to pan and zoom. */
GPtrArray *syntax_appendices(const Compilation *compilation, const Theme *theme);

/* As wording_new(), with a headline in the colour of text. */
Wording stage_wording(const Theme *theme, const char *key, const char *reason,
                      const Filler *fillers);
