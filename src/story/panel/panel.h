/* One part of a parse's frame. */
#pragma once

#include "story/narration.h"

/* At the floor of type size, heading included. */
typedef struct {
    Size least;
    Size whole; /* more than this only buys larger type */
} Needs;

typedef struct {
    /* The heights are for the given width. */
    Needs (*needs)(const Narration *narration, double width);
    /* Settles all that depends on the area. With no `plan`, `draw` gets NULL. */
    void *(*plan)(const Narration *narration, Rect area);
    void (*draw)(const void *plan, const Canvas *canvas, const Narration *narration,
                 const Moment *moment, Rect area);
    GDestroyNotify free_plan;

    bool reflows; /* else `needs` is the same for any width */
} PanelClass;

extern const PanelClass STACK_COLUMN_PANEL, STACK_ROW_PANEL, INPUT_PANEL, GRAMMAR_PANEL,
    TABLE_PANEL, ITEMS_PANEL, AUTOMATON_PANEL, DERIVATION_PANEL, SOURCE_PANEL, HISTORY_PANEL,
    ERRORS_PANEL, HYPERGRAPH_PANEL, PROCEDURES_PANEL, EVALUATION_PANEL, VARIABLES_PANEL,
    OUTPUT_PANEL;

/* A box lit in the colour of the beat's rule, or else in its accent. */
static inline Paint moment_paint(const Moment *moment, const Theme *theme)
{
    return moment->rule == NO_RULE ? paint_accent(theme, moment_accent(moment, theme), 0)
                                   : paint_lit(theme, moment->color, 0);
}

/* Lines of a list, in ems. */
static const double LINE_PITCH = 1.6;

/* A list's lines are about as long as a rule with a few words before it. */
static inline double list_line_ems(const Narration *narration)
{
    return narration->widest_rule + 7;
}

static inline double list_type_size(const Narration *narration, Rect area)
{
    const int lines_before_larger_type = 5;
    double size = fmin(area.width / list_line_ems(narration),
                       (area.height - HEADING_HEIGHT) / (lines_before_larger_type * LINE_PITCH));
    return CLAMP(floor(size), TYPE_FLOOR, narration->largest_type);
}

/* How many lines of a list fit below the heading. */
static inline int list_lines(const Narration *narration, Rect area)
{
    return (int)((area.height - HEADING_HEIGHT + 0.5) /
                 (list_type_size(narration, area) * LINE_PITCH));
}

static inline Needs list_needs(const Narration *narration, G_GNUC_UNUSED double width)
{
    const double pitch = TYPE_FLOOR * LINE_PITCH;
    double whole_width = CLAMP(list_line_ems(narration) * TYPE_FLOOR, 420, 760);
    return (Needs){{380, HEADING_HEIGHT + 3 * pitch}, {whole_width, HEADING_HEIGHT + 11 * pitch}};
}

/* A list drops its oldest line and moves up before it takes a new one. */
static inline Motion list_motion(void)
{
    Motion motion = motion_default();
    motion.move = (Phase){0.12, 0.55};
    motion.enter = (Phase){0.5, 0.85};
    return motion;
}
