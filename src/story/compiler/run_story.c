#include "story/compiler/code_listing.h"
#include "story/compiler/run_values.h"
#include "story/compiler/run_wording.h"
#include "story/guide/grammar_guide.h"
#include "story/window.h"

static const double STEP_MOTION = 1.4;
static const double QUICK_MOTION = 2.5; /* which the theme shortens */

enum {
    NARROW_BODY = 1250,
    WIDEST_BODY = 2400,
    GAP_ACROSS = 44,
    GAP_DOWN = 22,
    LEAST_LISTING_HEIGHT = HEADING_HEIGHT + 106,
    LEAST_STACK_HEIGHT = 380,
    NARROWEST_STACK = 390,
    WIDEST_STACK = 600,
    CODE_TYPE = 27,
};

typedef struct {
    Story story;
    RunScript script;
    Header header;
    SourceListing *source;
    CodeListing *code;
    StackPanel stack;
    StorePanel store;
    StreamsPanel streams;
} RunStory;

static Wording wording_at(Story *story, int step)
{
    return run_wording(&((RunStory *)story)->script, story->direction.theme, step);
}

static GArray *draw_machine(const RunStory *self, const Canvas *canvas, int step)
{
    GArray *spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    run_stack_draw(&self->stack, &self->script, canvas, step, spots);
    store_panel_draw(&self->store, &self->script, canvas, step, spots);
    return spots;
}

static GArray *spots_at(const RunStory *self, const Canvas *canvas, int step)
{
    g_autoptr(Scene) unseen = scene_new(canvas->scene->background, canvas->scene->easing);
    Canvas aside = *canvas;
    aside.scene = unseen;
    return draw_machine(self, &aside, step);
}

/* Returns where the instruction's operand is. */
static Point draw_listings(const RunStory *self, const Canvas *canvas, int step)
{
    const Colors *colors = &canvas->theme->colors;
    const RunStep *shot = run_step(&self->script, step);
    Accent accent = shot->kind == RUN_ERROR ? colors->error : colors->lookahead;
    Canvas light = canvas_with(canvas, LAYER_LIGHT, window_motion());
    light.motion.tint = light.motion.enter = light.motion.move;
    source_listing_draw(self->source, &light, step, accent);
    bool has_jumped = shot->kind == RUN_INSTRUCTION && shot->counter != shot->done + 1;
    code_listing_draw(self->code, &light, step,
                      (CodeView){G_MAXINT, G_MAXINT, .accent = accent, .has_arrow = has_jumped,
                                 .has_counter = true});
    if (shot->done == NO_ADDRESS)
        return (Point){0};
    Rect operand = code_listing_operand(self->code, step, shot->done);
    return (Point){operand.x + operand.height / 2, rect_center(operand).y};
}

static void draw(Story *story, int step, Scene *scene)
{
    const RunStory *self = (RunStory *)story;
    Canvas canvas = canvas_for(story, scene);
    canvas.motion = run_motion();
    header_draw(&self->header, story, step, scene);
    g_autoptr(GArray) spots = draw_machine(self, &canvas, step);
    g_autoptr(GArray) before = spots_at(self, &canvas, MAX(step - 1, 0));
    Point instruction = draw_listings(self, &canvas, step);
    Point stream = streams_panel_draw(&self->streams, &self->script, &canvas, step);
    run_values_draw(&self->script, &canvas, step, (ValueStage){spots, before, instruction, stream});
}

static Caption caption(Story *story, int step)
{
    return wording_to_caption(wording_at(story, step));
}

static StepPace pace(Story *story, int step)
{
    bool is_quick = run_step(&((RunStory *)story)->script, step)->is_familiar;
    return (StepPace){is_quick ? QUICK_MOTION : STEP_MOTION, is_quick};
}

static void finish(Story *story)
{
    RunStory *self = (RunStory *)story;
    source_listing_free(self->source);
    code_listing_free(self->code);
    g_free(self->store.globals);
    run_script_finish(&self->script);
}

static const StoryClass RUN_STORY = {draw, caption, pace, finish};

static GPtrArray *outlines(Story *story)
{
    return run_outlines(&((RunStory *)story)->script, story->direction.theme);
}

static Question *question(Story *story, int step)
{
    return run_question(&((RunStory *)story)->script, story->direction.theme, step);
}

static Gloss *gloss(Story *story, Topic topic)
{
    return run_gloss(&((RunStory *)story)->script, story->direction.theme, topic);
}

static GArray *tokens(Story *story)
{
    const Compilation *compilation = ((RunStory *)story)->script.compilation;
    return token_list(compilation->grammar, compilation->tokens);
}

static const Source *source(Story *story)
{
    return ((RunStory *)story)->script.compilation->source;
}

static const GuideClass RUN_GUIDE = {outlines, question, gloss, tokens, NULL, source};

static Span lit_span(const void *data, int number)
{
    const RunScript *script = data;
    const RunStep *step = run_step(script, number);
    if (step->kind == RUN_ERROR)
        return script->finished->fault.span;
    if (step->kind == RUN_OPENING)
        return NO_SPAN;
    return bytecode_at(script->compilation->code,
                       step->kind == RUN_SKIP ? step->counter : step->done)
        ->span;
}

static CodeFocus code_focus(const void *script, int step)
{
    return (CodeFocus){run_step(script, step)->done, run_step(script, step)->counter};
}

/* The lower part of an area, which leaves `kept` above it. */
static Rect below(Rect area, double kept)
{
    return (Rect){area.x, area.y + kept + GAP_DOWN, area.width, area.height - kept - GAP_DOWN};
}

static void leave_room(Rect *area, Rect taken)
{
    if (taken.height > 0)
        area->height = taken.y - GAP_DOWN - area->y;
}

typedef struct {
    Rect source, code, stack;
} Columns;

/* The source, the code and the stack side by side. The globals and the heap are under the source,
 * and the streams under whichever listing has more room to spare. */
static Columns place_wide(RunStory *self, const Canvas *gauge, Rect body, Size text, Size code)
{
    body = rect_grow(body, fmin((WIDEST_BODY - body.width) / 2, 0), 0);
    Columns at = {body, body, body};
    double room = body.width - 2 * GAP_ACROSS;
    double spare = room - text.width * TYPE_FLOOR - code.width * TYPE_FLOOR - NARROWEST_STACK;
    at.code.width =
        code.width * TYPE_FLOOR + CLAMP(spare * 0.3, 0, code.width * (TYPE_BODY - TYPE_FLOOR));
    at.stack.width = CLAMP(NARROWEST_STACK + spare * 0.3, NARROWEST_STACK, WIDEST_STACK);
    at.source.width = room - at.code.width - at.stack.width;
    at.code.x = rect_right(at.source) + GAP_ACROSS;
    at.stack.x = rect_right(at.code) + GAP_ACROSS;

    self->store = store_panel_plan(&self->script, gauge, below(at.source, body.height * 0.42));
    leave_room(&at.source, self->store.area);
    Rect *shared = self->store.area.height > 0 ? &at.code : &at.source;
    self->streams = streams_panel_plan(&self->script, gauge, below(*shared, body.height * 0.5));
    leave_room(shared, self->streams.area);
    return at;
}

/* The source, the globals and the heap above the code and the stack. */
static Columns place_narrow(RunStory *self, const Canvas *gauge, Rect body, Size text, Size code)
{
    Columns at = {body, body, body};
    at.source.height = fmin(body.height * 0.47, body.height - GAP_DOWN - LEAST_STACK_HEIGHT);
    self->store = store_panel_plan(
        &self->script, gauge, below(at.source, fmax(LEAST_LISTING_HEIGHT, at.source.height * 0.4)));
    double unused = at.source.height - self->store.area.height - GAP_DOWN - HEADING_HEIGHT -
                    text.height * TYPE_BODY;
    at.source.height -= fmax(unused, 0);
    self->store.area.y -= fmax(unused, 0);

    at.code = at.stack = below(body, at.source.height);
    leave_room(&at.source, self->store.area);
    at.code.width = fmin(code.width * CODE_TYPE, (body.width - GAP_ACROSS) * 0.52);
    at.stack.x = rect_right(at.code) + GAP_ACROSS;
    at.stack.width = rect_right(body) - at.stack.x;
    self->streams = streams_panel_plan(
        &self->script, gauge, below(at.code, fmax(LEAST_LISTING_HEIGHT, at.code.height * 0.5)));
    leave_room(&at.code, self->streams.area);
    return at;
}

static void place_panels(RunStory *self, const Canvas *gauge)
{
    const RunScript *script = &self->script;
    const Bytecode *code = script->compilation->code;
    ListedText text = compilation_text(script->compilation);
    int count = (int)script->steps->len;
    Columns at = (self->header.body.width < NARROW_BODY ? place_narrow : place_wide)(
        self, gauge, self->header.body, source_listing_extent(text, gauge, HUGE_VAL),
        code_listing_extent(code, gauge));
    self->source = source_listing_new(
        (SourceListingSpec){text, at.source, TYPE_BODY, count, lit_span, script}, gauge);
    self->code = code_listing_new(
        (CodeListingSpec){code, at.code, TYPE_BODY - 2, count, code_focus, script}, gauge);
    self->stack = run_stack_plan(script, gauge, at.stack);
}

/* What is printed comes from the source or from the input. */
static bool require_glyphs(const RunStory *self, const Canvas *gauge, GError **error)
{
    g_autofree char *input = g_utf8_make_valid(self->script.finished->streams.input->str, -1);
    return canvas_require_glyphs(gauge, input, error) && header_require_glyphs(&self->story, error);
}

Story *run_story_new(const Compilation *compilation, const Vm *finished, int most_steps,
                     const Direction *direction, GError **error)
{
    g_autofree char *title = g_path_get_basename(compilation->source->name);
    RunStory *self = story_new(&RUN_STORY, sizeof *self, direction, title);
    g_autoptr(Story) story = &self->story;
    Canvas gauge = canvas_for(story, NULL);
    story->guide = &RUN_GUIDE;
    run_script_init(&self->script, compilation, finished, most_steps);
    int last_step = (int)self->script.steps->len - 1;
    if (!story_set_length(story, last_step, error) || !require_glyphs(self, &gauge, error))
        return NULL;
    self->header =
        header_plan(story, theme_word(direction->theme, "run-subject"), last_step, wording_at);
    header_make_room(&self->header, story, 0);
    place_panels(self, &gauge);
    return g_steal_pointer(&story);
}
