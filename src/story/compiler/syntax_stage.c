#include "story/compiler/syntax_stage.h"

#include "story/abstract/stories.h"
#include "story/guide/grammar_guide.h"

enum {
    GAP_ACROSS = 36,
    GAP_DOWN = 24,
    THREE_COLUMNS = 1600, /* the least width for them */
    THREE_ROWS = 1250,    /* likewise the least height */
    NARROWEST_SOURCE = 380,
    EXCERPT_CHARACTERS = 34,
};

static const double SOURCE_SHARE_ACROSS = 0.335;
static const double SOURCE_SHARE_DOWN = 0.27;
static const double SIDE_SHARE_DOWN = 0.42;

/* Takes a panel off one side of the room. */
static Rect take_left(Rect *room, double width)
{
    Rect taken = {room->x, room->y, width, room->height};
    room->x += width + GAP_ACROSS;
    room->width -= width + GAP_ACROSS;
    return taken;
}

static Rect take_top(Rect *room, double height)
{
    Rect taken = {room->x, room->y, room->width, height};
    room->y += height + GAP_DOWN;
    room->height -= height + GAP_DOWN;
    return taken;
}

StageFrame stage_frame(const Compilation *compilation, const Canvas *gauge, Rect body,
                       double side_width)
{
    StageFrame frame = {0};
    bool is_wide = body.width >= THREE_COLUMNS;
    double most = is_wide ? body.width * SOURCE_SHARE_ACROSS : body.width;
    Size extent = source_listing_extent(compilation_text(compilation), gauge, most / TYPE_FLOOR);
    if (is_wide)
        frame.source = take_left(&body, CLAMP(extent.width * TYPE_BODY, NARROWEST_SOURCE, most));
    else
        frame.source = take_top(&body, fmin(extent.height * TYPE_BODY + HEADING_HEIGHT,
                                            body.height * SOURCE_SHARE_DOWN));
    if (side_width == 0)
        frame.tree = body;
    else if (is_wide || frame.source.height + body.height < THREE_ROWS)
        frame.tree = take_left(&body, fmax(body.width - side_width, body.width / 2) - GAP_ACROSS);
    else
        frame.tree = take_top(&body, body.height * (1 - SIDE_SHARE_DOWN));
    frame.side = body;
    return frame;
}

Rect under_heading(Rect panel)
{
    return (Rect){panel.x, panel.y + HEADING_HEIGHT, panel.width, panel.height - HEADING_HEIGHT};
}

Color syntax_color(const void *syntax, const Theme *theme, AbstractId node)
{
    enum { NONE, DEFINITION, OPERATION, CONTROL, ACTION, CALL };
    static const guint CLASSES[SYNTAX_STRING + 1] = {
        [SYNTAX_FUNCTION] = DEFINITION, [SYNTAX_PARAMETER] = DEFINITION,
        [SYNTAX_VARIABLE] = DEFINITION, [SYNTAX_IF] = CONTROL,
        [SYNTAX_WHILE] = CONTROL,       [SYNTAX_RETURN] = CONTROL,
        [SYNTAX_ASSIGN] = ACTION,       [SYNTAX_READ] = ACTION,
        [SYNTAX_PRINT] = ACTION,        [SYNTAX_BINARY] = OPERATION,
        [SYNTAX_UNARY] = OPERATION,     [SYNTAX_INDEX] = OPERATION,
        [SYNTAX_NEW_ARRAY] = OPERATION, [SYNTAX_LENGTH] = OPERATION,
        [SYNTAX_CALL] = CALL,
    };
    guint class = CLASSES[((const Syntax *)syntax)->nodes[node].kind];
    return class == NONE ? theme->colors.muted
                         : g_array_index(theme->palette, Color, (class - 1) % theme->palette->len);
}

NodeLook syntax_look(const Syntax *syntax, const Theme *theme, AbstractId node)
{
    return (NodeLook){shape_id("abstract", node, 0), topic_of(TOPIC_ABSTRACT, node, 0),
                      .color = syntax_color(syntax, theme, node)};
}

static bool has_block(SyntaxKind kind)
{
    return kind == SYNTAX_FUNCTION || kind == SYNTAX_IF || kind == SYNTAX_WHILE;
}

static bool holds_statements(SyntaxKind kind)
{
    return kind == SYNTAX_PROGRAM || kind == SYNTAX_BLOCK;
}

bool syntax_is_statement(const Syntax *syntax, AbstractId node)
{
    SyntaxKind kind = syntax->nodes[node].kind;
    return !holds_statements(kind) &&
           (has_block(kind) ||
            holds_statements(syntax->nodes[syntax_shape(syntax, node)->parent].kind));
}

AbstractId *syntax_anchors(const Syntax *syntax)
{
    AbstractId *anchors = g_new0(AbstractId, (gsize)syntax->tree->count);
    for (AbstractId id = 1; id < syntax->tree->count; id++) {
        AbstractId parent = syntax_shape(syntax, id)->parent;
        SyntaxKind above = syntax->nodes[parent].kind;
        anchors[id] = has_block(above) || holds_statements(above) ? id : anchors[parent];
    }
    return anchors;
}

Span syntax_head(const Syntax *syntax, AbstractId node)
{
    Span span = syntax_shape(syntax, node)->span;
    SyntaxKind kind = syntax->nodes[node].kind;
    if (holds_statements(kind))
        return kind == SYNTAX_BLOCK ? (Span){span.offset, 1} : NO_SPAN;
    if (!has_block(kind))
        return span;
    AbstractId block = node + 1;
    while (syntax->nodes[block].kind != SYNTAX_BLOCK)
        block = syntax_shape(syntax, block)->end;
    span.length = syntax_shape(syntax, block)->span.offset - span.offset;
    while (g_ascii_isspace(syntax->tree->source->text[span.offset + span.length - 1]))
        span.length--;
    return span;
}

int syntax_line(const Syntax *syntax, AbstractId node)
{
    return source_line_number(syntax->tree->source, syntax_shape(syntax, node)->span.offset);
}

char *syntax_excerpt(const Syntax *syntax, AbstractId node)
{
    Span head = node == 0 ? (Span){0} : syntax_head(syntax, node);
    return span_excerpt(syntax->tree->source, head, EXCERPT_CHARACTERS);
}

/* Extends the latest section at a depth if it has the title, and else starts one. */
static void extend_section(Outline *outline, int *latest, char *title, int depth, int step)
{
    Section *section = *latest < 0 ? NULL : &g_array_index(outline->sections, Section, *latest);
    if (section && section->steps.last == step - 1 && g_str_equal(section->title, title)) {
        section->steps.last = step;
        g_free(title);
        return;
    }
    latest[0] = (int)outline->sections->len;
    latest[1] = -1;
    outline_add(outline, title, depth, (StepRange){step, step});
}

void syntax_outline(Outline *outline, const Syntax *syntax, const Theme *theme, int last_step,
                    NodeAtFunc node_at, const void *data)
{
    g_autofree AbstractId *definitions = g_new0(AbstractId, (gsize)syntax->tree->count);
    for (AbstractId id = 1; id < syntax->tree->count; id++) {
        AbstractId parent = syntax_shape(syntax, id)->parent;
        definitions[id] = parent == 0 ? id : definitions[parent];
    }
    int latest[] = {-1, -1, -1};
    for (int step = 0; step <= last_step; step++) {
        AbstractId node = node_at(data, step);
        if (node <= 0)
            continue;
        extend_section(outline, &latest[0],
                       g_strdup(syntax_shape(syntax, definitions[node])->label), 0, step);
        if (syntax->nodes[definitions[node]].kind == SYNTAX_FUNCTION && node != definitions[node])
            extend_section(
                outline, &latest[1],
                wording_plain(theme, "syntax-line",
                              (Filler[]){{"line", .number = syntax_line(syntax, node)}, {0}}),
                1, step);
    }
}

Gloss *syntax_gloss(const Compilation *compilation, const Theme *theme, Topic topic)
{
    if (topic_kind(topic) == TOPIC_TOKEN)
        return token_gloss(compilation->grammar, compilation->tokens, theme, topic_first(topic));
    return topic_kind(topic) == TOPIC_ABSTRACT
               ? abstract_gloss(compilation->syntax->tree, theme, topic)
               : NULL;
}

Story *compiler_ast_figure_new(const Compilation *compilation, const Direction *direction,
                               GError **error)
{
    return abstract_figure_colored(compilation->syntax->tree, syntax_color, compilation->syntax,
                                   direction, error);
}

GPtrArray *syntax_appendices(const Compilation *compilation, const Theme *theme)
{
    Direction direction = direction_defaults(theme);
    GPtrArray *all = appendices_new();
    Story *figure = compiler_ast_figure_new(compilation, &direction, NULL);
    if (figure)
        appendices_add(all, g_strdup(theme_word(theme, "ast-title")), figure);
    return all;
}

Wording stage_wording(const Theme *theme, const char *key, const char *reason,
                      const Filler *fillers)
{
    return wording_new(theme, key, theme->colors.text, reason, fillers);
}
