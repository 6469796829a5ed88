#include "story/cyk/conversion.h"

enum { LARGEST_TYPE = 68, LEAST_GOAL_TYPE = 48 };

/* From one form of rule to the next, in ems. */
static const double GOAL_PITCH = 2.6;

Conversion conversion_plan(const CykScript *script, const Canvas *gauge, Rect body)
{
    const Transformation *transformation = script->chart->form->transformation;
    Conversion conversion = {.transformation = transformation};
    listings_divide(body, body.width > 1.4 * body.height, 0.5, &conversion.areas[0],
                    &conversion.areas[1]);
    for (int step = 0; step < script->chart_step; step++) {
        Extent rewrites = cyk_step(script, step)->rewrites;
        g_autoptr(GPtrArray) version =
            transformation_after(transformation, rewrites.first + rewrites.count);
        conversion.lhs_width =
            fmax(conversion.lhs_width,
                 sheet_lhs_width(gauge, transformation, (const Definition **)version->pdata,
                                 (int)version->len));
    }
    return conversion;
}

static void draw_goal(const Canvas *canvas, Rect area, double size)
{
    static const char *const FORMS[] = {"cyk-form-pair", "cyk-form-terminal"};
    const Colors *colors = &canvas->theme->colors;
    area = canvas_heading(canvas, "cyk-normal-form", area);
    for (int i = 0; i < (int)G_N_ELEMENTS(FORMS); i++) {
        g_autofree char *key = g_strconcat(FORMS[i], "-note", NULL);
        g_autoptr(Phrase) form =
            phrase_of(theme_word(canvas->theme, FORMS[i]), SYMBOL_BOLD, colors->text);
        g_autoptr(Phrase) note = phrase_of(theme_word(canvas->theme, key), PROSE, colors->muted);
        Point at = {area.x, area.y + (0.83 + GOAL_PITCH * i) * size};
        phrase_draw(canvas, shape_id("form", i, 0), form, at, ALIGN_LEFT, size, area.width);
        at.y += 0.65 * size + 0.65 * TYPE_BODY;
        phrase_draw(canvas, shape_id("form", i, 1), note, at, ALIGN_LEFT, TYPE_BODY, area.width);
    }
}

/* How far down the listings go, so that short ones do not hang at the top of an empty frame. */
static double drop_for(const Conversion *conversion, const Canvas *gauge, const Listing listings[2],
                       double least_height)
{
    Rect area = conversion->areas[0];
    double height = least_height;
    for (int side = 0; side < 2; side++)
        height =
            fmax(height, listing_extent(gauge, &listings[side], area.width, area.height).height);
    return fmax(area.height - height, 0) / 2.5;
}

/* What one stage leaves on the right slides to the left for the next. */
void conversion_draw(const Conversion *conversion, const Canvas *canvas, const CykStep *step)
{
    const Transformation *transformation = conversion->transformation;
    const int times[] = {step->rewrites.first, step->rewrites.first + step->rewrites.count};
    g_autoptr(GPtrArray) before = transformation_after(transformation, times[0]);
    g_autoptr(GPtrArray) after = transformation_after(transformation, times[1]);
    g_autoptr(GHashTable) old = definitions_not_in(before, after);
    g_autoptr(GHashTable) fresh = definitions_not_in(after, before);
    bool is_opening = step->act == CYK_GRAMMAR;
    Listing listings[] = {{transformation, before, old, is_opening ? "grammar" : "before",
                           shape_id("version", times[0], 0), .lhs_width = conversion->lhs_width},
                          {transformation, after, fresh, "after", shape_id("version", times[1], 0),
                           .lhs_width = conversion->lhs_width}};
    double size = LARGEST_TYPE;
    for (int side = 0; side < 2; side++)
        size = listing_fitting_type(canvas, listings[side], conversion->areas[side], (int)size);
    listings[0].size = listings[1].size = size;
    double goal_size = fmin(fmax(size, LEAST_GOAL_TYPE),
                            (conversion->areas[1].height - HEADING_HEIGHT) / (2 * GOAL_PITCH));
    double drop =
        drop_for(conversion, canvas, listings, HEADING_HEIGHT + 2 * GOAL_PITCH * goal_size);

    Canvas sliding = *canvas;
    sliding.motion.leave = (Phase){0, 0.1};
    sliding.motion.move = (Phase){0.1, 0.55};
    for (int side = 0; side < 2; side++) {
        Rect area = conversion->areas[side];
        area.y += drop;
        area.height -= drop;
        sliding.motion.enter = side ? (Phase){0.7, 0.95} : (Phase){0.52, 0.7};
        if (is_opening && side == 1)
            draw_goal(&sliding, area, goal_size);
        else
            listing_draw(&sliding, &listings[side], area);
    }
}
