/* A grammar's numbered rules in columns, or those in play if there is no room for all. */
#pragma once

#include "story/productions.h"
#include "story/window.h"

typedef struct RuleList RuleList;

/* `colors` has one for each rule, and must outlive the list. The rules are topics of `topic_kind`.
 * `widest` is what widest_rule() gives. */
RuleList *rule_list_new(const Canvas *gauge, const Grammar *grammar, const Color *colors,
                        int topic_kind, double widest);
void rule_list_free(RuleList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RuleList, rule_list_free)

/* Puts a text beside each rule that has one. `notes` holds one or NULL for each rule, and must
 * outlive the list. */
void rule_list_add_notes(RuleList *list, const Canvas *gauge, const GPtrArray *notes);

/* The room for a few rules and for all, at the floor of type size and with the heading. The heights
 * are for the given width. */
Size rule_list_least(const RuleList *list, double width);
Size rule_list_whole(const RuleList *list, double width);

/* The width of so many columns at a type size. */
double rule_list_width(const RuleList *list, int columns, double size);

/* Settles the type, the columns and each step's page. `needs` gives a step's rules, of which the
 * first are kept if there is no room for all; it may be NULL. */
void rule_list_place(RuleList *list, Rect area, double largest_type, int step_count,
                     NeedsFunc needs, const void *data);

/* The part of its area that a placed list fills. */
Rect rule_list_bounds(const RuleList *list);

/* The rules that a step lights, and how the light comes. */
typedef struct {
    const RuleId *rules;
    int count;
    Motion motion;
} LitRules;

/* `heading` is a key of the wording. */
void rule_list_draw(const RuleList *list, const Canvas *canvas, const char *heading, int step,
                    LitRules lit);
