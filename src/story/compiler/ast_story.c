/* The parse tree is tidied by the rules that hold for any grammar. Then each statement in turn is
 * shown beside the abstract tree that the compiler makes of it. */
#include "story/abstract/melting.h"
#include "story/abstract/overview.h"
#include "story/abstract/tree_panel.h"
#include "story/compiler/syntax_stage.h"
#include "story/guide/grammar_guide.h"

enum { GAP = 30, LARGEST_TYPE = 36, NARROWEST_PART = 260 };

/* Within a statement's step, the abstract tree follows the parse tree. */
static const Phase BUILDING = {0.4, 1};

typedef struct {
    Story story;
    const Compilation *compilation;
    const Syntax *syntax;
    Header header;
    StageFrame frame;
    SourceListing *listing;
    Melting *melting;
    int tidy_step; /* the last of the melting */
    const AbstractTree *tidy;
    AbstractId *tidy_nodes; /* by parse node */
    GArray *statements;     /* of AbstractId: one a step after the melting */
    Glimpse *overview;
} AstStory;

/* A statement before and after. */
typedef struct {
    const AstStory *story;
    AbstractId statement;
    Glimpse *parsed, *built;
    Rect parsed_area, built_area;
    double size;
} Pair;

static void pair_clear(Pair *pair)
{
    g_clear_pointer(&pair->parsed, glimpse_free);
    g_clear_pointer(&pair->built, glimpse_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

static int closing_step(const AstStory *self)
{
    return self->tidy_step + (int)self->statements->len + 1;
}

static AbstractId statement_at(const void *data, int step)
{
    const AstStory *self = data;
    if (step <= self->tidy_step || step >= closing_step(self))
        return NO_ABSTRACT;
    return g_array_index(self->statements, AbstractId, step - self->tidy_step - 1);
}

/* The smallest part of the tidied parse tree that holds a node's source. */
static AbstractId parsed_part(const AstStory *self, AbstractId node)
{
    const AbstractNode *shape = syntax_shape(self->syntax, node);
    AbstractId id = self->tidy_nodes[shape->origin];
    while (self->tidy->nodes[id].span.length < shape->span.length)
        id = self->tidy->nodes[id].parent;
    return id;
}

static bool parsed_stays_folded(const void *data, AbstractId node)
{
    const char *kind = ((const AstStory *)data)->tidy->nodes[node].kind;
    return g_str_equal(kind, "block") || g_str_equal(kind, "conditional");
}

static bool built_stays_folded(const void *data, AbstractId node)
{
    SyntaxKind kind = ((const AstStory *)data)->syntax->nodes[node].kind;
    return kind == SYNTAX_BLOCK || kind == SYNTAX_IF;
}

/* Cuts the tree's panel in two, and gives the second part this share of the room. */
static void share_room(Pair *pair, bool is_stacked, double share)
{
    Rect whole = pair->story->frame.tree;
    pair->parsed_area = pair->built_area = whole;
    if (is_stacked) {
        pair->built_area.height =
            HEADING_HEIGHT + (whole.height - GAP - 2 * HEADING_HEIGHT) * share;
        pair->parsed_area.height -= pair->built_area.height + GAP;
        pair->built_area.y = rect_bottom(pair->parsed_area) + GAP;
    } else {
        pair->built_area.width = fmax((whole.width - GAP) * share, NARROWEST_PART);
        pair->parsed_area.width -= pair->built_area.width + GAP;
        pair->built_area.x = rect_right(pair->parsed_area) + GAP;
    }
}

static double length_of(Size size, bool is_stacked)
{
    return is_stacked ? size.height : size.width;
}

/* The abstract tree takes what it needs of half the room, and the parse tree has the rest. */
static Pair arrange_pair(const AstStory *self, const Canvas *gauge, AbstractId statement,
                         bool is_stacked)
{
    Pair pair = {self, .statement = statement};
    share_room(&pair, is_stacked, 0.5);
    Size half = glimpse_room_in(under_heading(pair.built_area));
    pair.built = glimpse_around(&(GlimpseSubject){self->syntax->tree, *gauge, NULL, self},
                                (GlimpseAim){statement, half, true, built_stays_folded, 0});
    double built = length_of(pair.built->extent, is_stacked);
    share_room(&pair, is_stacked, 0.5 * built / length_of(half, is_stacked));
    pair.parsed = glimpse_around(&(GlimpseSubject){self->tidy, *gauge, NULL, self},
                                 (GlimpseAim){parsed_part(self, statement),
                                              glimpse_room_in(under_heading(pair.parsed_area)),
                                              true, parsed_stays_folded, 0});
    share_room(&pair, is_stacked, built / (built + length_of(pair.parsed->extent, is_stacked)));
    pair.size = fmin(fmin(glimpse_size_in(pair.parsed, under_heading(pair.parsed_area)),
                          glimpse_size_in(pair.built, under_heading(pair.built_area))),
                     LARGEST_TYPE);
    return pair;
}

static guint count_shown(const Pair *pair)
{
    return pair->size < TYPE_FLOOR ? 0 : pair->parsed->sights->len + pair->built->sights->len;
}

/* Side by side, unless more can be seen with one above the other. */
static Pair choose_pair(const AstStory *self, const Canvas *gauge, AbstractId statement)
{
    Pair beside = arrange_pair(self, gauge, statement, false);
    Pair stacked = arrange_pair(self, gauge, statement, true);
    bool is_tall = self->frame.tree.height > self->frame.tree.width;
    bool stacks = count_shown(&stacked) + is_tall > count_shown(&beside);
    pair_clear(stacks ? &beside : &stacked);
    return stacks ? stacked : beside;
}

static NodeLook parsed_look(const void *data, AbstractId node)
{
    const Pair *pair = data;
    const AstStory *self = pair->story;
    NodeLook look = melting_last_look(self->melting, node);
    look.id = shape_id("parsed", node, pair->statement);
    for (int i = 0; i < (int)pair->built->sights->len; i++) {
        const Sight *sight = glimpse_sight(pair->built, i);
        if (!sight->hidden &&
            self->tidy_nodes[syntax_shape(self->syntax, sight->node)->origin] == node)
            look.standing = STANDING_LIT;
    }
    return look;
}

static NodeLook built_look(const void *data, AbstractId node)
{
    const Pair *pair = data;
    const AstStory *self = pair->story;
    NodeLook look = syntax_look(self->syntax, self->story.direction.theme, node);
    AbstractId token = self->tidy_nodes[syntax_shape(self->syntax, node)->origin];
    look.id = shape_id("built", node, pair->statement);
    look.is_new = true;
    if (glimpse_find(pair->parsed, token) >= 0)
        look.origin = shape_id("parsed", token, pair->statement);
    return look;
}

static void draw_pair(const AstStory *self, const Canvas *canvas, AbstractId statement)
{
    g_auto(Pair) pair = choose_pair(self, canvas, statement);
    Canvas early = canvas_with(canvas, LAYER_MAIN, motion_in((Phase){0.12, 0.3}));
    early.motion.leave = (Phase){0, 0.1};
    glimpse_draw(&(GlimpseView){pair.parsed,
                                canvas_heading(&early, "syntax-parse-tree", pair.parsed_area),
                                pair.size,
                                {0.2, 0.6},
                                parsed_look,
                                &pair},
                 &early);
    glimpse_draw(&(GlimpseView){pair.built, canvas_heading(&early, "ast-title", pair.built_area),
                                pair.size, BUILDING, built_look, &pair},
                 &early);
}

static NodeLook overview_look(const void *data, AbstractId node)
{
    const AstStory *self = data;
    return syntax_look(self->syntax, self->story.direction.theme, node);
}

static Span lit_span(const void *data, int step)
{
    const AstStory *self = data;
    if (step <= self->tidy_step) {
        Span span = melting_focus(self->melting, step);
        return span.length > 0 ? span : NO_SPAN;
    }
    return step < closing_step(self) ? syntax_head(self->syntax, statement_at(self, step))
                                     : NO_SPAN;
}

static const char *reason_key(const Syntax *syntax, AbstractId node)
{
    static const char *const KEYS[] = {
        [SYNTAX_FUNCTION] = "syntax-function", [SYNTAX_VARIABLE] = "syntax-variable",
        [SYNTAX_ASSIGN] = "syntax-assign",     [SYNTAX_IF] = "syntax-if",
        [SYNTAX_WHILE] = "syntax-while",       [SYNTAX_RETURN] = "syntax-return",
        [SYNTAX_READ] = "syntax-read",         [SYNTAX_PRINT] = "syntax-print",
        [SYNTAX_CALL] = "syntax-call"};
    SyntaxKind kind = syntax->nodes[node].kind;
    if (syntax_shape(syntax, node)->child_count == 0 &&
        (kind == SYNTAX_VARIABLE || kind == SYNTAX_RETURN))
        return kind == SYNTAX_VARIABLE ? "syntax-bare-variable" : "syntax-bare-return";
    return KEYS[kind];
}

static Wording wording_at(Story *story, int step)
{
    const AstStory *self = (AstStory *)story;
    const Theme *theme = story->direction.theme;
    if (step <= self->tidy_step)
        return melting_wording(self->melting, step);
    if (step == closing_step(self))
        return abstract_overview_wording(theme, self->syntax->tree,
                                         melting_tree(self->melting, 0)->count);
    AbstractId node = statement_at(self, step);
    Color color = syntax_color(self->syntax, theme, node);
    return stage_wording(
        theme, "syntax-build", reason_key(self->syntax, node),
        (Filler[]){{"node", .text = syntax_shape(self->syntax, node)->label, .color = &color},
                   {"line", .number = syntax_line(self->syntax, node)},
                   {0}});
}

static void draw(Story *story, int step, Scene *scene)
{
    const AstStory *self = (AstStory *)story;
    Canvas canvas = canvas_for(story, scene);
    header_draw(&self->header, story, step, scene);
    if (step == closing_step(self)) {
        abstract_overview_draw(self->overview, &canvas, self->header.body, overview_look, self);
        return;
    }
    source_listing_draw(self->listing, &canvas, step, canvas.theme->colors.lookahead);
    if (step > self->tidy_step) {
        draw_pair(self, &canvas, statement_at(self, step));
        return;
    }
    canvas_heading(&canvas, "syntax-parse-tree", self->frame.tree);
    melting_draw(self->melting, &canvas, step);
}

static Caption caption(Story *story, int step)
{
    return wording_to_caption(wording_at(story, step));
}

static StepPace pace(Story *story, int step)
{
    const AstStory *self = (AstStory *)story;
    return step <= self->tidy_step ? melting_pace(self->melting, step) : (StepPace){2.4, false};
}

static void finish(Story *story)
{
    AstStory *self = (AstStory *)story;
    glimpse_free(self->overview);
    g_clear_pointer(&self->statements, g_array_unref);
    g_free(self->tidy_nodes);
    source_listing_free(self->listing);
    melting_free(self->melting);
}

static GPtrArray *outlines(Story *story)
{
    const AstStory *self = (AstStory *)story;
    const Theme *theme = story->direction.theme;
    GPtrArray *all = outlines_new();
    Outline *outline = outlines_add(all, g_strdup(theme_word(theme, "syntax-outline")));
    melting_outline(self->melting, outline);
    syntax_outline(outline, self->syntax, theme, story->last_step, statement_at, self);
    return all;
}

static Gloss *gloss(Story *story, Topic topic)
{
    const AstStory *self = (AstStory *)story;
    if (topic_kind(topic) == TOPIC_ABSTRACT && topic_second(topic) > 0)
        return melting_gloss(self->melting, topic);
    return syntax_gloss(self->compilation, story->direction.theme, topic);
}

static GPtrArray *appendices(Story *story)
{
    return syntax_appendices(((AstStory *)story)->compilation, story->direction.theme);
}

static const Source *source(Story *story)
{
    return ((AstStory *)story)->compilation->source;
}

static const StoryClass AST_STORY = {draw, caption, pace, finish};
static const GuideClass AST_GUIDE = {outlines, NULL, gloss, NULL, appendices, source};

static void tidy_parse_tree(AstStory *self)
{
    static const MeltRule RULES[] = {MELT_EMPTY, MELT_TAILS, MELT_LISTS, MELT_CHAINS};
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++)
        melting_add_rule(self->melting, RULES[i]);
    self->tidy_step = melting_last_step(self->melting);
    self->tidy = melting_tree(self->melting, self->tidy_step);
    self->tidy_nodes = g_new0(AbstractId, (gsize)self->compilation->trace->node_count);
    for (AbstractId id = 0; id < self->tidy->count; id++)
        self->tidy_nodes[self->tidy->nodes[id].origin] = id;
}

static void plan_pictures(AstStory *self, const Canvas *gauge)
{
    Rect body = self->header.body;
    self->frame = stage_frame(self->compilation, gauge, body, 0);
    melting_plan(self->melting, under_heading(self->frame.tree));
    self->listing = source_listing_new((SourceListingSpec){compilation_text(self->compilation),
                                                           self->frame.source, TYPE_BODY,
                                                           closing_step(self) + 1, lit_span, self},
                                       gauge);
    self->overview = abstract_overview_new(self->syntax->tree, *gauge, body);
    if (!self->overview)
        self->overview = glimpse_around(&(GlimpseSubject){self->syntax->tree, .gauge = *gauge},
                                        (GlimpseAim){0, .room = glimpse_room_in(body)});
}

Story *compiler_ast_story_new(const Compilation *compilation, const Direction *direction,
                              GError **error)
{
    g_autofree char *title = g_path_get_basename(compilation->source->name);
    AstStory *self = story_new(&AST_STORY, sizeof *self, direction, title);
    g_autoptr(Story) story = &self->story;
    story->guide = &AST_GUIDE;
    self->compilation = compilation;
    self->syntax = compilation->syntax;
    Canvas gauge = canvas_for(story, NULL);
    self->melting = melting_new(compilation->trace, gauge, error);
    if (!self->melting)
        return NULL;
    tidy_parse_tree(self);
    self->statements = g_array_new(FALSE, FALSE, sizeof(AbstractId));
    for (AbstractId id = 1; id < self->syntax->tree->count; id++) {
        if (syntax_is_statement(self->syntax, id))
            g_array_append_val(self->statements, id);
    }
    if (!story_set_length(story, closing_step(self), error) || !header_require_glyphs(story, error))
        return NULL;
    self->header =
        header_plan(story, theme_word(direction->theme, "ast-title"), story->last_step, wording_at);
    plan_pictures(self, &gauge);
    return g_steal_pointer(&story);
}
