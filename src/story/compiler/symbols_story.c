/* The checker at work: scopes open and close, names enter the table and are looked up in it, and
 * types flow up the tree. */
#include "story/abstract/tree_panel.h"
#include "story/compiler/symbols_wording.h"
#include "story/guide/grammar_guide.h"

typedef struct {
    Story story;
    SymbolsScript script;
    Header header;
    StageFrame frame;
    SourceListing *listing;
    TreePanel *tree;
    AbstractId *anchors;
    int *first_steps;
} SymbolsStory;

typedef struct {
    const SymbolsStory *story;
    int step;
} Showing;

static AbstractId node_at(const void *data, int step)
{
    const SymbolsScript *script = &((const SymbolsStory *)data)->script;
    return step == 0 || symbols_is_verdict(script, step) ? NO_ABSTRACT
                                                         : symbols_turn(script, step)->event.node;
}

static bool is_kind(const SymbolsStory *self, int step, CheckEventKind kind)
{
    return step > 0 && symbols_turn(&self->script, step)->event.kind == kind;
}

static TreeFocus focus_at(const void *data, int step)
{
    const SymbolsStory *self = data;
    AbstractId node = MAX(node_at(self, step), 0);
    /* What is declared or closed need not be opened to be seen. */
    bool is_glanced_at = is_kind(self, step, CHECKED_DECLARE) || is_kind(self, step, CHECKED_CLOSE);
    return (TreeFocus){node, self->anchors[node], is_glanced_at && node > 0};
}

static double badge_width(const void *data, AbstractId node)
{
    const SymbolsStory *self = data;
    Canvas gauge = canvas_for(&self->story, NULL);
    bool is_expression = self->script.syntax->nodes[node].kind >= SYNTAX_CALL;
    return is_expression ? badge_measure(&gauge, type_name(self->script.table->types[node])) : 0;
}

static Span lit_span(const void *data, int step)
{
    const SymbolsStory *self = data;
    const Syntax *syntax = self->script.syntax;
    AbstractId node = node_at(self, step);
    if (is_kind(self, step, CHECKED_ERROR))
        return self->script.compilation->fault.span;
    if (node <= 0)
        return NO_SPAN;
    Span span = syntax_shape(syntax, node)->span;
    if (is_kind(self, step, CHECKED_CLOSE))
        return (Span){span.offset + span.length - 1, 1};
    bool is_name = is_kind(self, step, CHECKED_DECLARE) || is_kind(self, step, CHECKED_RESOLVE);
    return is_name ? syntax->nodes[node].token : syntax_head(syntax, node);
}

/* A name's type comes from the table, as does a call's; any other from the first operand. */
static ShapeId badge_origin(const SymbolsStory *self, AbstractId node)
{
    const SymbolsScript *script = &self->script;
    if (script->table->named[node] != NO_DECLARATION)
        return declared_type_shape(script->table->named[node]);
    if (syntax_shape(script->syntax, node)->child_count == 0)
        return NO_SHAPE;
    return badge_shape(syntax_look(script->syntax, self->story.direction.theme, node + 1).id);
}

static NodeLook look_at(const void *data, AbstractId node)
{
    const SymbolsStory *self = ((const Showing *)data)->story;
    int step = ((const Showing *)data)->step;
    const SymbolsScript *script = &self->script;
    const Theme *theme = self->story.direction.theme;
    NodeLook look = syntax_look(script->syntax, theme, node);
    AbstractId current = node_at(self, step);
    bool takes_value =
        is_kind(self, step, CHECKED_FIT) && syntax_shape(script->syntax, current)->parent == node;
    if (node == current || takes_value)
        look.standing = is_kind(self, step, CHECKED_ERROR) ? STANDING_FAULTY : STANDING_LIT;
    else if (step > 0 && self->first_steps[node] > step)
        look.standing = STANDING_FAINT;
    if (script->typed_at[node] > step)
        return look;
    g_strlcpy(look.badge, type_name(script->table->types[node]), sizeof look.badge);
    look.badge_color = type_color(theme, script->table->types[node]);
    look.badge_is_new = script->typed_at[node] == step;
    look.badge_origin = badge_origin(self, node);
    return look;
}

static Wording wording_at(Story *story, int step)
{
    return symbols_wording(&((SymbolsStory *)story)->script, story->direction.theme, step);
}

static void draw(Story *story, int step, Scene *scene)
{
    const SymbolsStory *self = (SymbolsStory *)story;
    Canvas canvas = canvas_for(story, scene);
    const Colors *colors = &canvas.theme->colors;
    header_draw(&self->header, story, step, scene);
    source_listing_draw(self->listing, &canvas, step,
                        is_kind(self, step, CHECKED_ERROR) ? colors->error
                        : is_kind(self, step, CHECKED_FIT) ? colors->success
                                                           : colors->lookahead);
    canvas_heading(&canvas, "ast-title", self->frame.tree);
    Showing showing = {self, step};
    GlimpseView view = tree_panel_view(self->tree, step, look_at, &showing);
    Canvas moving = tree_panel_canvas(self->tree, step, &canvas);
    glimpse_draw(&view, &moving);
    symbols_panel_draw(&self->script, &canvas, step, self->frame.side, view.action);
}

static Caption caption(Story *story, int step)
{
    return wording_to_caption(wording_at(story, step));
}

static StepPace pace(Story *story, int step)
{
    StepPace usual = tree_panel_pace(((SymbolsStory *)story)->tree, step);
    return (StepPace){usual.motion * 1.25, false};
}

static void finish(Story *story)
{
    SymbolsStory *self = (SymbolsStory *)story;
    g_free(self->first_steps);
    g_free(self->anchors);
    tree_panel_free(self->tree);
    source_listing_free(self->listing);
    symbols_script_finish(&self->script);
}

static GPtrArray *outlines(Story *story)
{
    const Theme *theme = story->direction.theme;
    GPtrArray *all = outlines_new();
    syntax_outline(outlines_add(all, g_strdup(theme_word(theme, "syntax-outline"))),
                   ((SymbolsStory *)story)->script.syntax, theme, story->last_step, node_at, story);
    return all;
}

static Question *question(Story *story, int step)
{
    const SymbolsStory *self = (SymbolsStory *)story;
    AbstractId node = node_at(self, step);
    if (node == NO_ABSTRACT || self->script.typed_at[node] != step)
        return NULL;
    DataType type = self->script.table->types[node];
    if (type == TYPE_VOID || self->script.syntax->nodes[node].kind >= SYNTAX_CONSTANT)
        return NULL;
    g_autofree char *text = syntax_excerpt(self->script.syntax, node);
    Question *asked = question_new(wording_plain(story->direction.theme, "symbols-question",
                                                 (Filler[]){{"text", .text = text}, {0}}));
    for (DataType choice = TYPE_INT; choice <= TYPE_CHAR_ARRAY; choice++)
        g_ptr_array_add(asked->choices, g_strdup(type_name(choice)));
    asked->answer = (int)type - TYPE_INT;
    return asked;
}

/* It marks the nodes that declare and use the name. */
static Gloss *declaration_gloss(const SymbolsStory *self, DeclarationId id)
{
    const SymbolsScript *script = &self->script;
    const Declaration *declaration = symbol_table_at(script->table, id);
    g_autofree char *type = symbol_table_type_text(script->table, id);
    Gloss *gloss = gloss_new(g_strdup(declaration->name));
    gloss->span = script->syntax->nodes[declaration->node].token;
    gloss_add_line(
        gloss,
        wording_plain(self->story.direction.theme, "symbols-gloss",
                      (Filler[]){{"type", .text = type},
                                 {"line", .number = syntax_line(script->syntax, declaration->node)},
                                 {0}}));
    for (int step = 1; step <= self->story.last_step; step++) {
        const CheckEvent *event = &symbols_turn(script, step)->event;
        if (event->declaration != id)
            continue;
        g_array_append_val(gloss->steps, step);
        if (script->syntax->nodes[event->node].kind == SYNTAX_NAME)
            g_array_append_vals(gloss->marks, &(Topic){topic_of(TOPIC_ABSTRACT, event->node, 0)},
                                1);
    }
    return gloss;
}

static Gloss *gloss(Story *story, Topic topic)
{
    const SymbolsStory *self = (SymbolsStory *)story;
    if (topic_kind(topic) == TOPIC_DECLARATION)
        return declaration_gloss(self, topic_first(topic));
    return syntax_gloss(self->script.compilation, story->direction.theme, topic);
}

static GPtrArray *appendices(Story *story)
{
    return syntax_appendices(((SymbolsStory *)story)->script.compilation, story->direction.theme);
}

static const Source *source(Story *story)
{
    return ((SymbolsStory *)story)->script.compilation->source;
}

static const StoryClass SYMBOLS_STORY = {draw, caption, pace, finish};
static const GuideClass SYMBOLS_GUIDE = {outlines, question, gloss, NULL, appendices, source};

Story *compiler_symbols_story_new(const Compilation *compilation, const Direction *direction,
                                  GError **error)
{
    g_autofree char *title = g_path_get_basename(compilation->source->name);
    SymbolsStory *self = story_new(&SYMBOLS_STORY, sizeof *self, direction, title);
    g_autoptr(Story) story = &self->story;
    story->guide = &SYMBOLS_GUIDE;
    symbols_script_init(&self->script, compilation);
    int last_step = (int)self->script.turns->len;
    if (!story_set_length(story, last_step, error) || !header_require_glyphs(story, error))
        return NULL;

    const Syntax *syntax = compilation->syntax;
    Canvas gauge = canvas_for(story, NULL);
    self->anchors = syntax_anchors(syntax);
    self->first_steps = syntax_first_steps(syntax, last_step, node_at, self);
    self->header =
        header_plan(story, theme_word(direction->theme, "symbols-subject"), last_step, wording_at);
    self->frame = stage_frame(compilation, &gauge, self->header.body,
                              symbols_panel_width(&self->script, &gauge));
    self->listing =
        source_listing_new((SourceListingSpec){compilation_text(compilation), self->frame.source,
                                               TYPE_BODY, last_step + 1, lit_span, self},
                           &gauge);
    self->tree = tree_panel_new(&(GlimpseSubject){syntax->tree, gauge, badge_width, self},
                                under_heading(self->frame.tree), last_step + 1, focus_at);
    return g_steal_pointer(&story);
}
