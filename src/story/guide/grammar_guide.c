#include "story/guide/grammar_guide.h"

#include "story/construction/automaton_figure.h"
#include "story/construction/table_figure.h"
#include "story/productions.h"

/* A real grammar's state can have a thousand items; its kernel, which comes first, tells most. */
enum { MOST_ITEMS = 40 };

void gloss_add_line(Gloss *gloss, char *line)
{
    g_autofree char *earlier = gloss->detail;
    gloss->detail = earlier ? g_strconcat(earlier, "\n", line, NULL) : g_strdup(line);
    g_free(line);
}

char *action_in_words(const Grammar *grammar, const Theme *theme, Action action)
{
    bool has_rule = action.kind == ACTION_REDUCE || action.kind == ACTION_PREDICT;
    g_autofree char *rule = has_rule ? grammar_rule_text(grammar, action.target, -1) : NULL;
    if (action.kind == ACTION_SHIFT && action.target == NO_STATE)
        return wording_plain(theme, "choice-shift", NULL);
    g_autofree char *key = g_strconcat(
        action.kind == ACTION_SHIFT || action.kind == ACTION_GOTO ? "gloss-" : "choice-",
        action_key(action.kind), NULL);
    return wording_plain(
        theme, key, (Filler[]){{"rule", .text = rule}, {"state", .number = action.target}, {0}});
}

static Gloss *rule_gloss(const Grammar *grammar, const Theme *theme, RuleId rule)
{
    g_autofree char *text = grammar_rule_text(grammar, rule, -1);
    return gloss_new(wording_plain(
        theme, "gloss-rule", (Filler[]){{"number", .number = rule}, {"rule", .text = text}, {0}}));
}

char *state_title(const Theme *theme, StateId state)
{
    return wording_plain(theme, "figure-state", (Filler[]){{"state", .number = state}, {0}});
}

static Gloss *state_gloss(const Analysis *analysis, const Theme *theme, StateId state)
{
    Gloss *gloss = gloss_new(state_title(theme, state));
    g_autoptr(ItemSet) set = automaton_items(analysis->automaton, state);
    g_autofree Color *colors = production_colors(theme, analysis->grammar);
    for (int i = 0; i < MIN(set->count, MOST_ITEMS); i++) {
        g_autoptr(Phrase) item = item_phrase(theme, analysis->grammar, colors, set->items[i]);
        gloss_add_line(gloss, phrase_plain(item));
    }
    if (set->count > MOST_ITEMS)
        gloss_add_line(
            gloss, wording_plain(theme, "more",
                                 (Filler[]){{"count", .number = set->count - MOST_ITEMS}, {0}}));
    return gloss;
}

static Gloss *cell_gloss(const Analysis *analysis, const Theme *theme, int row, SymbolId column)
{
    const Grammar *grammar = analysis->grammar;
    Gloss *gloss = gloss_new(wording_plain(
        theme, analysis->automaton ? "gloss-cell" : "gloss-cell-ll",
        (Filler[]){{"row", analysis->automaton ? NULL : grammar_label(grammar, row), .number = row},
                   {"column", .text = grammar_label(grammar, column)},
                   {0}}));
    Cell cell = table_cell(analysis->table, row, column);
    gloss_add_line(gloss, action_in_words(grammar, theme, cell.action));
    for (int i = 0; i < cell.rival_count; i++) {
        g_autofree char *rival = action_in_words(grammar, theme, cell.rivals[i]);
        gloss_add_line(gloss,
                       wording_plain(theme,
                                     cell.settlement == SETTLED_BY_DEFAULT ? "gloss-conflict"
                                                                           : "gloss-overruled",
                                     (Filler[]){{"action", .text = rival}, {0}}));
    }
    if (cell.action.kind == ACTION_REDUCE || cell.action.kind == ACTION_PREDICT) {
        Topic rule = topic_of(TOPIC_RULE, cell.action.target, 0);
        g_array_append_val(gloss->marks, rule);
    }
    return gloss;
}

Gloss *grammar_gloss(const Grammar *grammar, const Analysis *analysis, const Theme *theme,
                     Topic topic)
{
    if (topic_kind(topic) == TOPIC_RULE)
        return rule_gloss(grammar, theme, topic_first(topic));
    if (topic_kind(topic) == TOPIC_STATE && analysis && analysis->automaton)
        return state_gloss(analysis, theme, topic_first(topic));
    if (topic_kind(topic) == TOPIC_CELL && analysis && analysis->table)
        return cell_gloss(analysis, theme, topic_first(topic), topic_second(topic));
    return NULL;
}

Gloss *token_gloss(const Grammar *grammar, const Tokens *tokens, const Theme *theme, TokenId token)
{
    if (token == tokens->count)
        return gloss_new(wording_plain(theme, "gloss-end", NULL));
    const Token *found = &tokens->items[token];
    const char *kind = grammar_label(grammar, found->symbol);
    g_autofree char *text = tokens_label(tokens, grammar, token);
    Gloss *gloss =
        gloss_new(wording_plain(theme, g_str_equal(text, kind) ? "token" : "token-with-text",
                                (Filler[]){{"symbol", .text = kind}, {"text", .text = text}, {0}}));
    gloss->span = found->span;
    return gloss;
}

GArray *token_list(const Grammar *grammar, const Tokens *tokens)
{
    GArray *list = g_array_sized_new(FALSE, FALSE, sizeof(GuideToken), (guint)tokens->count);
    for (TokenId token = 0; token < tokens->count; token++) {
        GuideToken line = {topic_of(TOPIC_TOKEN, token, 0),
                           grammar_label(grammar, tokens->items[token].symbol),
                           tokens->items[token].span};
        g_array_append_val(list, line);
    }
    return list;
}

void appendices_add_analysis(GPtrArray *appendices, const Analysis *analysis, const Theme *theme)
{
    Direction direction = direction_defaults(theme);
    Story *figures[] = {
        analysis->table ? table_figure_new(analysis, &direction, false, NULL) : NULL,
        analysis->automaton ? automaton_figure_new(analysis, &direction, NULL) : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        if (figures[i])
            appendices_add(appendices, g_strdup(story_title(figures[i])), figures[i]);
    }
}
