#include "story/cyk/closing.h"

#include "story/tree/camera.h"
#include "story/tree/overview.h"
#include "story/values/commentary.h"

enum { GUTTER = 48 };

/* The most that the rules take of the body's width, or of its height. */
static const double SIDE_SHARE = 0.34;
static const double TOP_SHARE = 0.27;

Rect share_with_rules(const RuleList *rules, Rect body, Rect *rules_area)
{
    Rect rest = *rules_area = body;
    if (body.width < 1.4 * body.height) {
        double roomy = rule_list_whole(rules, body.width * TYPE_FLOOR / RULES_TYPE).height *
                       RULES_TYPE / TYPE_FLOOR;
        rules_area->height = fmin(roomy, body.height * TOP_SHARE);
        rest.y += rules_area->height + GUTTER / 2.0;
        rest.height -= rules_area->height + GUTTER / 2.0;
        return rest;
    }
    double most = body.width * SIDE_SHARE;
    double width = fmin(rule_list_width(rules, 1, RULES_TYPE), most);
    bool is_long = rule_list_whole(rules, 0).height > body.height * 0.9;
    if (is_long && rule_list_width(rules, 2, TYPE_FLOOR) <= most)
        width = fmin(rule_list_width(rules, 2, RULES_TYPE), most);
    rules_area->x += body.width - width;
    rules_area->width = width;
    rest.width -= width + GUTTER;
    return rest;
}

static void place_rules(Closing *closing)
{
    const Narration *narration = &closing->narration;
    g_autoptr(RuleList) rules =
        rule_list_new(&narration->gauge, narration->grammar, narration->rule_colors, TOPIC_RULE,
                      narration->widest_rule);
    Rect area;
    Rect rest = share_with_rules(rules, closing->tree_area, &area);
    if (rule_list_whole(rules, area.width).height > area.height ||
        camera_whole_size(camera_survey(closing->forest).extent, (Size){rest.width, rest.height}) <
            TYPE_FLOOR)
        return;
    rule_list_place(rules, area, RULES_TYPE, 1, NULL, NULL);
    closing->rules = g_steal_pointer(&rules);
    closing->tree_area = rest;
}

void closing_init(Closing *closing, const Trace *trace, Canvas gauge, Rect body, ParseView view)
{
    *closing = (Closing){.tree_area = body};
    narration_init(&closing->narration, trace, NULL, gauge, view.collapse_units);
    narration_add_values(&closing->narration, view.values);
    closing->forest = forest_new(&closing->narration, false);
    place_rules(closing);
}

void closing_finish(Closing *closing)
{
    rule_list_free(closing->rules);
    forest_free(closing->forest);
    narration_finish(&closing->narration);
}

void closing_draw(const Closing *closing, const Canvas *canvas)
{
    overview_draw(closing->forest, canvas, closing->tree_area);
    if (closing->rules)
        rule_list_draw(closing->rules, canvas, "grammar", 0, (LitRules){0});
}
