#include "story/cyk/closing.h"

#include "story/tree/camera.h"
#include "story/tree/overview.h"
#include "trace/trees.h"

enum { GUTTER = 48, MOST_NODES_PAIRED = 300 };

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
        rule_list_new(&narration->gauge, narration->grammar, narration->rule_colors, TOPIC_RULE);
    Rect area;
    Rect rest = share_with_rules(rules, closing->body, &area);
    if (rule_list_whole(rules, area.width).height > area.height ||
        camera_whole_size(camera_whole_extent(closing->forest), (Size){rest.width, rest.height}) <
            TYPE_FLOOR)
        return;
    rule_list_place(rules, area, RULES_TYPE, 1, NULL, NULL);
    closing->rules = g_steal_pointer(&rules);
    closing->tree_area = rest;
}

static void find_rival(Closing *closing, const Trace *trace)
{
    if (trees_count_value(trace->trees) < 2 || trace->node_count > MOST_NODES_PAIRED)
        return;
    g_autoptr(Trace) rival = trees_pick(trace, NULL, trace->nth == 1 ? 2 : 1, NULL);
    if (!rival || rival->node_count > MOST_NODES_PAIRED)
        return;
    Size room = {closing->body.width, closing->body.height};
    g_autoptr(TreePair) pair = tree_pair_new(trace, rival, closing->narration.gauge, room);
    if (tree_pair_type_size(pair, room) >= TYPE_FLOOR) {
        closing->rival = g_steal_pointer(&rival);
        closing->pair = g_steal_pointer(&pair);
    }
}

void closing_init(Closing *closing, const Trace *trace, Canvas gauge, Rect body,
                  bool collapse_units)
{
    *closing = (Closing){.body = body, .tree_area = body};
    narration_init(&closing->narration, trace, NULL, gauge, collapse_units);
    closing->forest = forest_new(&closing->narration, false);
    place_rules(closing);
    find_rival(closing, trace);
}

void closing_finish(Closing *closing)
{
    tree_pair_free(closing->pair);
    trace_free(closing->rival);
    rule_list_free(closing->rules);
    forest_free(closing->forest);
    narration_finish(&closing->narration);
}

void closing_draw_tree(const Closing *closing, const Canvas *canvas)
{
    overview_draw(closing->forest, canvas, closing->tree_area);
    if (closing->rules)
        rule_list_draw(closing->rules, canvas, "grammar", 0, (LitRules){0});
}

static Phrase *title_of(const Theme *theme, const Trace *tree)
{
    g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, tree->nth);
    Phrase *title = phrase_new();
    phrase_add_wording(title, theme, "cyk-tree-number", PROSE_BOLD, theme->colors.muted,
                       (Filler[]){{"number", .text = number}, {0}});
    return title;
}

void closing_draw_rivals(const Closing *closing, const Canvas *canvas)
{
    g_autoptr(Phrase) own = title_of(canvas->theme, closing->narration.trace);
    g_autoptr(Phrase) other = title_of(canvas->theme, closing->rival);
    tree_pair_draw(closing->pair, canvas, closing->body, (const Phrase *[]){own, other}, 2, 0);
}
