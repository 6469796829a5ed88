#include "story/panel/choice.h"

#include "base/suggest.h"
#include "story/values/commentary.h"

const char *const PANEL_NAMES[] = {"tree",       "stack",     "input",     "grammar",
                                   "table",      "items",     "automaton", "derivation",
                                   "source",     "history",   "errors",    "procedures",
                                   "evaluation", "variables", "output",    NULL};

/* In the order of the names. The first three have places of their own. */
static const PanelClass *const SIDE_PANELS[] = {NULL,
                                                NULL,
                                                NULL,
                                                &GRAMMAR_PANEL,
                                                &TABLE_PANEL,
                                                &ITEMS_PANEL,
                                                &AUTOMATON_PANEL,
                                                &DERIVATION_PANEL,
                                                &SOURCE_PANEL,
                                                &HISTORY_PANEL,
                                                &ERRORS_PANEL,
                                                &PROCEDURES_PANEL,
                                                &EVALUATION_PANEL,
                                                &VARIABLES_PANEL,
                                                &OUTPUT_PANEL};

static const Translation *shown_translation(const Narration *narration)
{
    return narration->commentary ? narration->commentary->translation : NULL;
}

static bool suits_parse(const Narration *narration, const PanelClass *class, const char *name,
                        GError **error)
{
    if (narration->top_down && (class == &ITEMS_PANEL || class == &AUTOMATON_PANEL))
        return fail(error, "the panel '%s' shows LR states, and %s has none", name,
                    narration->descends ? "recursive descent" : "LL(1)");
    if (narration->descends && class == &DERIVATION_PANEL)
        return fail(error,
                    "the panel '%s' follows one derivation, and recursive descent may try many",
                    name);
    if (!narration->descends && class == &PROCEDURES_PANEL)
        return fail(error, "the panel '%s' needs -a rd", name);
    if (class == &ITEMS_PANEL
            ? !narration_automaton(narration)
            : !narration->analysis && (class == &TABLE_PANEL || class == &AUTOMATON_PANEL))
        return fail(error,
                    "the panel '%s' shows yacv's own analysis, which this log does not follow",
                    name);
    bool needs_actions =
        class == &EVALUATION_PANEL || class == &VARIABLES_PANEL || class == &OUTPUT_PANEL;
    if (needs_actions && !shown_translation(narration))
        return fail(error, "the panel '%s' shows what actions compute, and none run here", name);
    return true;
}

static bool choose_panel(const Narration *narration, const char *name, PanelChoice *choice,
                         GError **error)
{
    int index = 0;
    while (PANEL_NAMES[index] && g_ascii_strcasecmp(PANEL_NAMES[index], name) != 0)
        index++;
    if (!PANEL_NAMES[index]) {
        g_autofree char *hint = suggestion_text(name, PANEL_NAMES);
        return fail(error, "there is no panel '%s'%s", name, hint);
    }
    const PanelClass *class = SIDE_PANELS[index];
    if (!suits_parse(narration, class, name, error))
        return false;
    bool *const own_places[] = {&choice->tree, &choice->stack, &choice->input};
    if (narration->plates && g_str_equal(PANEL_NAMES[index], "input")) {
        class = &HYPERGRAPH_PANEL;
        if (!plates_begin(narration->plates, error))
            return false;
    } else if (index < (int)G_N_ELEMENTS(own_places)) {
        *own_places[index] = true;
        return true;
    }
    for (int i = 0; i < choice->side_count; i++) {
        if (choice->sides[i] == class)
            return true;
    }
    choice->sides[choice->side_count++] = class;
    return true;
}

static char *usual_panels(const Narration *narration)
{
    bool lists_errors = narration->recovers && narration->trace->error_count > 0;
    if (narration->plates)
        return g_strdup("tree,stack,grammar,input");
    const Translation *translation = shown_translation(narration);
    bool has_variables = translation && translation->changes->len > 0;
    bool prints = translation && translation->output->len > 0;
    if (narration->descends)
        return g_strconcat("tree,stack,procedures", prints ? ",output" : "", NULL);
    return g_strconcat("tree,stack,grammar", translation ? ",evaluation" : "",
                       has_variables ? ",variables" : "", prints ? ",output" : "",
                       has_variables + prints + lists_errors > 1 ? ""
                       : narration->analysis                     ? ",table"
                       : narration_automaton(narration)          ? ",items"
                                                                 : "",
                       lists_errors ? ",errors" : "", NULL);
}

bool panels_choose(const Narration *narration, const char *list, PanelChoice *choice,
                   GError **error)
{
    g_autofree char *usual = usual_panels(narration);
    g_auto(GStrv) names = g_strsplit_set(list ? list : usual, ", ", -1);
    for (char **name = names; *name; name++) {
        if (**name && !choose_panel(narration, *name, choice, error))
            return false;
    }
    if (!choice->tree && !choice->stack && !choice->input && choice->side_count == 0)
        return fail(error, "the list of panels is empty");
    return true;
}
