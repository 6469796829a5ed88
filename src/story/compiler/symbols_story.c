/* The checker at work: scopes open and close, names enter the table and are looked up in it, and
 * types flow up the tree. */
#include "story/compiler/symbols_wording.h"
#include "story/compiler/walk_story.h"
#include "story/guide/grammar_guide.h"

typedef struct {
    WalkStory walk;
    SymbolsScript script;
} SymbolsStory;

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
    return (TreeFocus){node, self->walk.anchors[node], is_glanced_at && node > 0};
}

static double badge_width(const void *data, AbstractId node)
{
    const SymbolsStory *self = data;
    Canvas gauge = canvas_for(&self->walk.story, NULL);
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
    if (is_kind(self, step, CHECKED_CLOSE))
        return syntax_closing_sign(syntax, node);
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
    return badge_shape(syntax_look(script->syntax, self->walk.story.direction.theme, node + 1).id);
}

static void dress(const void *data, int step, AbstractId node, NodeLook *look)
{
    const SymbolsStory *self = data;
    const SymbolsScript *script = &self->script;
    AbstractId current = node_at(self, step);
    bool takes_value =
        is_kind(self, step, CHECKED_FIT) && syntax_shape(script->syntax, current)->parent == node;
    if (node == current || takes_value)
        look->standing = is_kind(self, step, CHECKED_ERROR) ? STANDING_FAULTY : STANDING_LIT;
    if (script->typed_at[node] > step)
        return;
    g_strlcpy(look->badge, type_name(script->table->types[node]), sizeof look->badge);
    look->badge_color = type_color(self->walk.story.direction.theme, script->table->types[node]);
    look->badge_is_new = script->typed_at[node] == step;
    look->badge_origin = badge_origin(self, node);
}

static Wording wording_at(Story *story, int step)
{
    return symbols_wording(&((SymbolsStory *)story)->script, story->direction.theme, step);
}

static void draw(Story *story, int step, Scene *scene)
{
    SymbolsStory *self = (SymbolsStory *)story;
    Canvas canvas = canvas_for(story, scene);
    const Colors *colors = &canvas.theme->colors;
    GlimpseView view = walk_story_draw(&self->walk, &canvas, step,
                                       is_kind(self, step, CHECKED_ERROR) ? colors->error
                                       : is_kind(self, step, CHECKED_FIT) ? colors->success
                                                                          : colors->lookahead);
    symbols_panel_draw(&self->script, &canvas, step, self->walk.frame.side, view.action);
}

static void finish(Story *story)
{
    walk_story_finish(story);
    symbols_script_finish(&((SymbolsStory *)story)->script);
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
        wording_plain(self->walk.story.direction.theme, "symbols-gloss",
                      (Filler[]){{"type", .text = type},
                                 {"line", .number = syntax_line(script->syntax, declaration->node)},
                                 {0}}));
    for (int step = 1; step <= self->walk.story.last_step; step++) {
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

static const StoryClass SYMBOLS_STORY = {draw, walk_story_caption, walk_story_pace, finish};
static const GuideClass SYMBOLS_GUIDE = {walk_story_outlines,   question,         gloss, NULL,
                                         walk_story_appendices, walk_story_source};
static const Walker SYMBOLS_WALKER = {"symbols-subject", wording_at,  node_at, focus_at,
                                      lit_span,          badge_width, dress};

Story *compiler_symbols_story_new(const Compilation *compilation, const Direction *direction,
                                  GError **error)
{
    SymbolsStory *self =
        walk_story_new(&SYMBOLS_STORY, sizeof *self, &SYMBOLS_WALKER, compilation, direction);
    g_autoptr(Story) story = &self->walk.story;
    story->guide = &SYMBOLS_GUIDE;
    symbols_script_init(&self->script, compilation);
    Canvas gauge = canvas_for(story, NULL);
    if (!walk_story_plan(&self->walk, (int)self->script.turns->len,
                         symbols_panel_width(&self->script, &gauge), error))
        return NULL;
    return g_steal_pointer(&story);
}
