/* What stories of abstract trees share beyond the drawing. */
#pragma once

#include "scene/guide.h"
#include "story/phrase.h"
#include "translate/abstract_tree.h"

/* Its numbers are the node and, where a story has several trees, the tree. */
enum { TOPIC_ABSTRACT = TOPIC_OWN };

/* A node's kind and its text. It marks the children. */
Gloss *abstract_gloss(const AbstractTree *tree, const Theme *theme, Topic topic);

/* The start of a span's text, on one line. The caller frees it. */
char *span_excerpt(const Source *source, Span span, int characters);

/* Fails if no installed font can draw one of the labels. */
bool abstract_require_glyphs(const Canvas *canvas, const AbstractTree *tree, GError **error);
