#include "story/tokens/story.h"

#include "base/gallop.h"
#include "story/guide/grammar_guide.h"
#include "story/tokens/list.h"
#include "story/tokens/rules.h"
#include "story/tokens/style.h"
#include "story/tokens/text.h"
#include "story/tokens/wording.h"

/* A step has four phases where a parser's has two. */
static const double STEP_MOTION = 2;

/* Shares of the body. */
static const double TEXT_HEIGHT_SHARE = 0.34;
static const double STACKED_TEXT_HEIGHT_SHARE = 0.24;
static const double RULES_SHARE = 0.58;

enum { NARROW_BODY = 1250, WIDEST_BODY = 2400, GAP_ACROSS = 48, GAP_DOWN = 32 };

typedef struct {
    Story story;
    TokensScript script;
    Header header;
    TextPanel text;
    RulesPanel rules;
    ListPanel list;
} TokensStory;

static Wording wording_at(Story *story, int step)
{
    return tokens_wording(&((TokensStory *)story)->script, step);
}

static void draw(Story *story, int step, Scene *scene)
{
    const TokensStory *self = (TokensStory *)story;
    Canvas canvas = canvas_for(story, scene);
    header_draw(&self->header, story, step, scene);
    text_panel_draw(&self->text, &self->script, &canvas, step);
    Point winner = rules_panel_draw(&self->rules, &self->script, &canvas, step);
    list_panel_draw(&self->list, &self->script, &canvas, step, winner);
}

static Caption caption(Story *story, int step)
{
    return wording_to_caption(wording_at(story, step));
}

static StepPace pace(G_GNUC_UNUSED Story *story, G_GNUC_UNUSED int step)
{
    return (StepPace){STEP_MOTION, false};
}

static void finish(Story *story)
{
    TokensStory *self = (TokensStory *)story;
    rules_panel_finish(&self->rules);
    text_panel_finish(&self->text);
    tokens_script_finish(&self->script);
}

static const StoryClass TOKENS_STORY = {draw, caption, pace, finish};

typedef struct {
    const TokensScript *script;
    TokenId token;
} Sought;

static bool lacks_token(int step, void *data)
{
    const Sought *sought = data;
    return script_turn(sought->script, step)->token_count <= sought->token;
}

/* A token leads to the turn that made it. */
static Gloss *gloss(Story *story, Topic topic)
{
    Sought sought = {&((TokensStory *)story)->script, topic_first(topic)};
    const TokensScript *script = sought.script;
    Gloss *found = token_gloss(script->grammar, script->tokens, script->theme, sought.token);
    found->jump = gallop(0, story->last_step - 1, 1, lacks_token, &sought) + 1;
    return found;
}

static GArray *tokens(Story *story)
{
    const TokensScript *script = &((TokensStory *)story)->script;
    return token_list(script->grammar, script->tokens);
}

static const Source *source(Story *story)
{
    return ((TokensStory *)story)->script.tokens->source;
}

static const GuideClass TOKENS_GUIDE = {.gloss = gloss, .tokens = tokens, .source = source};

/* The text is on top. Under it the rules stand beside the tokens, or above them in a narrow frame,
 * where either may have the room that the other does not need. */
static void place_panels(TokensStory *self, const Canvas *gauge)
{
    const TokensScript *script = &self->script;
    Rect body = self->header.body;
    bool is_stacked = body.width < NARROW_BODY;
    Rect text = body;
    text.height *= is_stacked ? STACKED_TEXT_HEIGHT_SHARE : TEXT_HEIGHT_SHARE;
    text_panel_init(&self->text, script, gauge, text);

    double top = rect_bottom(self->text.area) + GAP_DOWN;
    Rect rules = {body.x, top, fmin(body.width, WIDEST_BODY), rect_bottom(body) - top};
    rules = rect_grow(rules, SCAN_INDENT, 0); /* so that text, and not a band, lines up */
    Rect list = rules;
    if (is_stacked) {
        double room = rules.height - GAP_DOWN;
        rules.height = fmin(rules_panel_height(script),
                            fmax(room * RULES_SHARE, room - list_panel_height(script)));
        list.y = rect_bottom(rules) + GAP_DOWN;
        list.height = room - rules.height;
    } else {
        rules.width = (rules.width - GAP_ACROSS) * RULES_SHARE;
        list.x = rect_right(rules) + GAP_ACROSS;
        list.width -= rules.width + GAP_ACROSS;
    }
    rules_panel_init(&self->rules, script, gauge, rules);
    list_panel_init(&self->list, script, gauge, list, self->rules.size);
}

static bool require_glyphs(const TokensStory *self, const Canvas *gauge, GError **error)
{
    const TokensScript *script = &self->script;
    g_autoptr(GString) text = g_string_new(script->tokens->source->text);
    for (int row = 0; row < (int)script->rows->len; row++) {
        const char *pattern = script_rule(script, row)->pattern;
        g_string_append(text, pattern ? pattern : "");
    }
    for (SymbolId terminal = 0; terminal < script->grammar->terminal_count; terminal++)
        g_string_append(text, script->grammar->symbols[terminal].name);
    return canvas_require_glyphs(gauge, text->str, error) &&
           header_require_glyphs(&self->story, error);
}

Story *tokens_story_new(Lexer *lexer, const Grammar *grammar, Source *input,
                        const Direction *direction, GError **error)
{
    g_autofree char *title = g_path_get_basename(grammar->source->name);
    TokensStory *self = story_new(&TOKENS_STORY, sizeof *self, direction, title);
    g_autoptr(Story) story = &self->story;
    Canvas gauge = canvas_for(story, NULL);
    story->guide = &TOKENS_GUIDE;
    self->script = (TokensScript){.grammar = grammar, .theme = direction->theme};
    if (!tokens_script_init(&self->script, lexer, input, error))
        return NULL;
    int last_step = (int)self->script.turns->len - 1;
    if (!story_set_length(story, last_step, error) || !require_glyphs(self, &gauge, error))
        return NULL;
    self->header =
        header_plan(story, theme_word(direction->theme, "scan-subject"), last_step, wording_at);
    place_panels(self, &gauge);
    return g_steal_pointer(&story);
}
