/* The generator at work: each instruction leaves its node for the listing, and a jump forward waits
 * there until its target is known. */
#include "base/order.h"
#include "story/compiler/code_listing.h"
#include "story/compiler/code_wording.h"
#include "story/compiler/walk_story.h"

enum {
    LISTING_TYPE = 26,
    CONTEXT_ROWS = 5, /* stay in view above a new instruction */
    MOST_ROWS = 200,  /* that any frame has room for */
    QUIZ_CHOICES = 4,
    QUIZ_REACH = 40,
};

typedef struct {
    int emitted, patched; /* steps; the same unless it jumps forward */
    Address next;         /* from the same node, or NO_ADDRESS */
} History;

typedef struct {
    WalkStory walk;
    const Bytecode *code;
    CodeListing *listing;
    History *histories;       /* by address */
    Address *first_addresses; /* by node */
} CodeStory;

/* NULL for the opening and the closing. */
static const CodeEvent *event_at(const CodeStory *self, int step)
{
    bool has_one = step > 0 && step <= (int)self->code->events->len;
    return has_one ? &g_array_index(self->code->events, CodeEvent, step - 1) : NULL;
}

static AbstractId node_at(const void *data, int step)
{
    const CodeEvent *event = event_at(data, step);
    return event ? event->node : NO_ABSTRACT;
}

static TreeFocus focus_at(const void *data, int step)
{
    const CodeStory *self = data;
    const CodeEvent *event = event_at(self, step);
    if (!event)
        return (TreeFocus){0};
    /* A jump or a return belongs to its node more than to what is under it. */
    SyntaxKind kind = self->walk.compilation->syntax->nodes[event->node].kind;
    bool is_compound = kind == SYNTAX_IF || kind == SYNTAX_WHILE || kind == SYNTAX_FUNCTION ||
                       kind == SYNTAX_PROGRAM;
    return (TreeFocus){event->node, self->walk.anchors[event->node],
                       is_compound && event->kind != CODED_ROUTINE};
}

static Span lit_span(const void *data, int step)
{
    const CodeStory *self = data;
    const CodeEvent *event = event_at(self, step);
    const Syntax *syntax = self->walk.compilation->syntax;
    if (!event || event->kind != CODED_EMIT)
        return event ? syntax_head(syntax, event->node) : NO_SPAN;
    return bytecode_at(self->code, event->address)->span;
}

static CodeFocus listing_focus(const void *data, int step)
{
    const CodeStory *self = data;
    const CodeEvent *event = event_at(self, step);
    if (!event || event->kind == CODED_ROUTINE)
        return (CodeFocus){NO_ADDRESS, event ? event->address : step > 0 ? 0 : NO_ADDRESS};
    const Instruction *instruction = bytecode_at(self->code, event->address);
    bool has_target =
        opcode_jumps(instruction->opcode) && self->histories[event->address].patched == step;
    return (CodeFocus){event->address,
                       has_target ? instruction->operand : MAX(event->address - CONTEXT_ROWS, 0)};
}

static double badge_width(const void *data, AbstractId node)
{
    const CodeStory *self = data;
    if (self->first_addresses[node] == NO_ADDRESS)
        return 0;
    Canvas gauge = canvas_for(&self->walk.story, NULL);
    return badge_measure(&gauge, "") +
           1.1 * canvas_digits_width(&gauge, (int)self->code->instructions->len);
}

/* A node wears the address of its latest instruction, or of the jump that is being patched. */
static void dress(const void *data, int step, AbstractId node, NodeLook *look)
{
    const CodeStory *self = data;
    const Colors *colors = &self->walk.story.direction.theme->colors;
    const CodeEvent *event = event_at(self, step);
    Address worn = NO_ADDRESS;
    for (Address at = self->first_addresses[node];
         at != NO_ADDRESS && self->histories[at].emitted <= step; at = self->histories[at].next)
        worn = at;
    if (event && event->node == node) {
        look->standing = STANDING_LIT;
        worn = event->kind == CODED_PATCH ? event->address : worn;
    }
    if (worn == NO_ADDRESS)
        return;
    g_snprintf(look->badge, sizeof look->badge, "%d", worn);
    look->badge_color = self->histories[worn].patched > step ? colors->error.text : colors->muted;
    look->badge_is_new = self->histories[worn].emitted == step;
}

static Address count_at(const CodeStory *self, int step)
{
    const CodeEvent *event = event_at(self, step);
    if (!event)
        return step == 0 ? 0 : (Address)self->code->instructions->len;
    if (event->kind == CODED_PATCH)
        return bytecode_at(self->code, event->address)->operand;
    return event->address + (event->kind == CODED_EMIT);
}

/* An instruction comes from its node, and a target from the place that it names. */
static Motion arrival_of(const CodeStory *self, const GlimpseView *view, int step)
{
    const CodeEvent *event = event_at(self, step);
    Rect row = code_listing_row(self->listing, step, event->address);
    Point to = {row.x + 2 * LISTING_TYPE, rect_center(row).y};
    Point from = rect_center(glimpse_box(view, event->node));
    double start = lerp(view->action.start, 1, 0.25);
    if (event->kind == CODED_PATCH) {
        Rect target = code_listing_row(self->listing, step, count_at(self, step));
        from = (Point){to.x, rect_is_empty(target) ? to.y : rect_center(target).y};
    }
    Motion motion = motion_in((Phase){start, 1});
    motion.enter.end = lerp(start, 1, 0.4);
    motion.from = transform_between(to, from, 1);
    return motion;
}

static void draw_listing(const CodeStory *self, const Canvas *canvas, const GlimpseView *tree,
                         int step)
{
    const CodeEvent *event = event_at(self, step);
    const Colors *colors = &canvas->theme->colors;
    Address open[2 * MOST_ROWS];
    CodeView view = {count_at(self, step), count_at(self, step) - 1, open,
                     .accent = colors->lookahead};
    Motion arrival;
    if (event && event->kind == CODED_ROUTINE) {
        view.last_label = event->address;
    } else if (event) {
        arrival = arrival_of(self, tree, step);
        view.arrival = event->kind == CODED_EMIT ? &arrival : NULL;
        view.patch = event->kind == CODED_PATCH ? &arrival : NULL;
        view.has_arrow = opcode_jumps(bytecode_at(self->code, event->address)->opcode) &&
                         self->histories[event->address].patched == step;
        view.accent = event->kind == CODED_PATCH ? colors->success : colors->lookahead;
    }
    Address near = event ? event->address : 0;
    for (Address at = MAX(near - MOST_ROWS, 0); at < MIN(near + MOST_ROWS, view.count); at++) {
        if (self->histories[at].patched > step)
            open[view.open_count++] = at;
    }
    code_listing_draw(self->listing, canvas, step, view);
}

static Wording wording_at(Story *story, int step)
{
    return code_wording(((CodeStory *)story)->code, story->direction.theme, step);
}

static void draw(Story *story, int step, Scene *scene)
{
    CodeStory *self = (CodeStory *)story;
    Canvas canvas = canvas_for(story, scene);
    GlimpseView view = walk_story_draw(&self->walk, &canvas, step, canvas.theme->colors.lookahead);
    draw_listing(self, &canvas, &view, step);
}

static void finish(Story *story)
{
    CodeStory *self = (CodeStory *)story;
    g_free(self->first_addresses);
    g_free(self->histories);
    code_listing_free(self->listing);
    walk_story_finish(story);
}

/* The wrong answers are the instructions that follow. */
static Question *question(Story *story, int step)
{
    const CodeStory *self = (CodeStory *)story;
    const CodeEvent *event = event_at(self, step);
    if (!event || event->kind != CODED_EMIT)
        return NULL;
    const Theme *theme = story->direction.theme;
    Question *asked = question_new(g_strdup(theme_word(theme, "code-question")));
    Address count = (Address)self->code->instructions->len;
    for (int i = 0; i < MIN(count, QUIZ_REACH) && asked->choices->len < QUIZ_CHOICES; i++) {
        g_autofree char *text = emitted_text(self->code, theme, (event->address + i) % count);
        if (!g_ptr_array_find_with_equal_func(asked->choices, text, g_str_equal, NULL))
            g_ptr_array_add(asked->choices, g_steal_pointer(&text));
    }
    gpointer right = asked->choices->pdata[0];
    g_ptr_array_sort(asked->choices, compare_strings);
    while (asked->choices->pdata[asked->answer] != right)
        asked->answer++;
    return asked;
}

static Gloss *gloss(Story *story, Topic topic)
{
    const CodeStory *self = (CodeStory *)story;
    if (topic_kind(topic) != TOPIC_INSTRUCTION)
        return syntax_gloss(self->walk.compilation, story->direction.theme, topic);
    Address address = topic_first(topic);
    const History *history = &self->histories[address];
    Gloss *found = gloss_new(instruction_text(self->code, address, true));
    found->span = bytecode_at(self->code, address)->span;
    found->jump = history->emitted;
    g_array_append_val(found->steps, history->emitted);
    if (history->patched != history->emitted)
        g_array_append_val(found->steps, history->patched);
    Topic node = topic_of(TOPIC_ABSTRACT, bytecode_at(self->code, address)->node, 0);
    g_array_append_val(found->marks, node);
    return found;
}

static const StoryClass CODE_STORY = {draw, walk_story_caption, walk_story_pace, finish};
static const GuideClass CODE_GUIDE = {walk_story_outlines,   question,         gloss, NULL,
                                      walk_story_appendices, walk_story_source};
static const Walker CODE_WALKER = {"code-subject", wording_at,  node_at, focus_at,
                                   lit_span,       badge_width, dress};

static void read_events(CodeStory *self)
{
    const Syntax *syntax = self->walk.compilation->syntax;
    self->histories = g_new0(History, self->code->instructions->len);
    self->first_addresses = g_new(Address, (gsize)syntax->tree->count);
    for (AbstractId id = 0; id < syntax->tree->count; id++)
        self->first_addresses[id] = NO_ADDRESS;
    for (int step = (int)self->code->events->len; step > 0; step--) {
        const CodeEvent *event = event_at(self, step);
        History *history = &self->histories[event->address];
        if (event->kind == CODED_PATCH)
            history->patched = step;
        if (event->kind != CODED_EMIT)
            continue;
        *history = (History){step, MAX(history->patched, step), self->first_addresses[event->node]};
        self->first_addresses[event->node] = event->address;
    }
}

Story *compiler_code_story_new(const Compilation *compilation, const Direction *direction,
                               GError **error)
{
    CodeStory *self =
        walk_story_new(&CODE_STORY, sizeof *self, &CODE_WALKER, compilation, direction);
    g_autoptr(Story) story = &self->walk.story;
    story->guide = &CODE_GUIDE;
    const Bytecode *code = self->code = compilation->code;
    int step_count = (int)code->events->len + 2;
    read_events(self);
    Canvas gauge = canvas_for(story, NULL);
    if (!walk_story_plan(&self->walk, step_count - 1,
                         code_listing_extent(code, &gauge).width * TYPE_FLOOR, error))
        return NULL;
    self->listing = code_listing_new((CodeListingSpec){code, self->walk.frame.side, LISTING_TYPE,
                                                       step_count, listing_focus, self},
                                     &gauge);
    return g_steal_pointer(&story);
}
