/* A closing picture of a whole abstract tree, at whatever size fills the area. */
#pragma once

#include "story/abstract/glimpse_view.h"
#include "story/header.h"

/* NULL if its nodes would be too small to see. */
Glimpse *abstract_overview_new(const AbstractTree *tree, Canvas gauge, Rect area);

void abstract_overview_draw(const Glimpse *overview, const Canvas *canvas, Rect area, LookFunc look,
                            const void *data);

Wording abstract_overview_wording(const Theme *theme, const AbstractTree *tree, int parse_nodes);
