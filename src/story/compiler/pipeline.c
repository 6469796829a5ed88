#include "story/compiler/pipeline.h"

#include "story/compiler/samples.h"
#include "story/guide/grammar_guide.h"
#include "story/header.h"

#include <inttypes.h>

enum {
    NARROW_BODY = 1250,
    GAP = 48,
    CARD_GAP = 18,
    CARD_PADDING = 22,
    CARD_TITLE_HEIGHT = 66,
    CARD_TITLE_SIZE = 30,
    CARD_COLUMNS = 2,
    WIDEST_CARDS = 1500,
    LEAST_CARD_HEIGHT = 185,
    LINE_HEIGHT = 34,
    MOST_LINES = 12,
    ROOMY_LINES = 4,
    ROOMY_WIDTH = 360,
};

typedef struct {
    Story story;
    const Compilation *compilation;
    const Vm *vm;
    Header header;
    SourceListing *source;
    Rect cards;
} Pipeline;

static bool has_failed(const Pipeline *self, int step)
{
    return step == PIPELINE_ENDING && self->compilation->fault.message;
}

/* The stage that is about to begin, or that failed; -1 before them all, STAGE_COUNT after. */
static int stage_at(const Pipeline *self, int step)
{
    return has_failed(self, step) ? (int)self->compilation->reached : step - PIPELINE_FIRST_STAGE;
}

static char *key_for(CompilerStage stage, const char *suffix)
{
    return g_strconcat("pipeline-", stage_names()[stage], suffix, NULL);
}

char *pipeline_stage_title(const Theme *theme, CompilerStage stage)
{
    g_autofree char *key = key_for(stage, "");
    return wording_plain(theme, key, NULL);
}

static Color stage_color(const Theme *theme, CompilerStage stage)
{
    return g_array_index(theme->palette, Color, stage % theme->palette->len);
}

static Wording wording_at(Story *story, int step)
{
    const Pipeline *self = (Pipeline *)story;
    const Theme *theme = story->direction.theme;
    const ProgramFault *fault = &self->compilation->fault;
    int stage = stage_at(self, step);
    bool is_stage = stage >= 0 && stage < STAGE_COUNT;
    g_autofree char *name = is_stage ? pipeline_stage_title(theme, stage) : g_strdup("");
    Color color = stage_color(theme, is_stage ? stage : 0);
    const Filler fillers[] = {
        {"file", .text = story->title},
        {"number", .number = stage + 1},
        {"stage", name, .color = &color},
        {"line", .number = source_line_number(self->compilation->source, fault->span.offset)},
        {"message", .text = fault->message ? fault->message : ""},
        {0},
    };
    bool failed = has_failed(self, step);
    const char *key = failed      ? "pipeline-error"
                      : is_stage  ? "pipeline-stage"
                      : stage < 0 ? "pipeline-opening"
                                  : "pipeline-summary";
    g_autofree char *reason = is_stage && !failed ? key_for(stage, "-reason") : NULL;
    return wording_new(theme, key, failed ? theme->colors.error.text : theme->colors.text, reason,
                       fillers);
}

static Rect card_rect(const Pipeline *self, CompilerStage stage)
{
    const int rows = STAGE_COUNT / CARD_COLUMNS;
    int row = (int)stage / CARD_COLUMNS;
    double across = (self->cards.width + CARD_GAP) / CARD_COLUMNS;
    double down = (self->cards.height + CARD_GAP) / rows;
    return (Rect){self->cards.x + stage % CARD_COLUMNS * across, self->cards.y + row * down,
                  across - CARD_GAP, down - CARD_GAP};
}

static int line_count(Rect inside)
{
    return MIN((int)((inside.height - CARD_TITLE_HEIGHT - 8) / LINE_HEIGHT), MOST_LINES);
}

static void draw_line(const Canvas *canvas, CompilerStage stage, guint line, const Phrase *phrase,
                      Rect inside, double size)
{
    double pitch = LINE_HEIGHT * size / TYPE_FLOOR;
    Point at = {inside.x, inside.y + CARD_TITLE_HEIGHT + (line + 0.5) * pitch};
    phrase_draw(canvas, shape_id("card-line", stage, line), phrase, at, ALIGN_LEFT, size,
                inside.width);
}

static void draw_promise(const Canvas *canvas, CompilerStage stage, Rect inside, Color color)
{
    g_autofree char *key = key_for(stage, "-promise");
    g_autoptr(Phrase) promise = phrase_of(theme_word(canvas->theme, key), PROSE, color);
    bool is_roomy = line_count(inside) >= ROOMY_LINES && inside.width >= ROOMY_WIDTH;
    double size = is_roomy ? CARD_TITLE_SIZE : TYPE_FLOOR;
    g_autoptr(GPtrArray) lines =
        phrase_wrap(canvas, promise, inside.width / size, MAX(line_count(inside) - is_roomy, 1));
    for (guint i = 0; i < lines->len; i++)
        draw_line(canvas, stage, i, lines->pdata[i], inside, size);
}

static void draw_sample(const Pipeline *self, const Canvas *canvas, CompilerStage stage,
                        Rect inside, double title_width)
{
    const Colors *colors = &canvas->theme->colors;
    StageSample sample = stage_sample(self->compilation, self->vm, stage, line_count(inside));
    for (guint i = 0; i < sample.lines->len; i++) {
        g_autoptr(Phrase) line = phrase_of(sample.lines->pdata[i], CODE, colors->text);
        draw_line(canvas, stage, i, line, inside, TYPE_FLOOR);
    }
    g_ptr_array_unref(sample.lines);

    g_autofree char *key = key_for(stage, "-amount");
    g_autofree char *count = g_strdup_printf("%" PRId64, sample.amount);
    g_autofree char *amount =
        wording_plain(canvas->theme, key, (Filler[]){{"count", .text = count}, {0}});
    if (title_width + (canvas_measure(canvas, amount, PROSE) + 0.5) * TYPE_FLOOR <= inside.width)
        canvas_text(canvas, shape_id("card-amount", stage, 0), amount,
                    (Point){rect_right(inside), inside.y + CARD_TITLE_HEIGHT * 0.56}, ALIGN_RIGHT,
                    (TextStyle){PROSE, TYPE_FLOOR, colors->muted});
}

static void draw_card(const Pipeline *self, const Canvas *canvas, int step, CompilerStage stage)
{
    const double radius = 16;
    const Theme *theme = canvas->theme;
    int ahead = (int)stage - stage_at(self, step);
    Color color = stage_color(theme, stage);
    Paint paint = {.fill = theme->colors.surface, .radius = radius};
    if (ahead == 0 && has_failed(self, step)) {
        paint = paint_accent(theme, theme->colors.error, radius);
        color = theme->colors.error.text;
    } else if (ahead == 0) {
        paint = paint_lit(theme, color, radius);
        paint.line_width = theme->lines.edge;
    } else if (ahead > 0) {
        paint = (Paint){.stroke = theme->colors.line, .line_width = 2, .radius = radius};
        color = step == PIPELINE_OPENING ? color : theme->colors.muted;
    }
    Canvas band = canvas_with(canvas, LAYER_BAND, canvas->motion);
    canvas_box(&band, shape_id("card", stage, 0), card_rect(self, stage), paint);

    Rect inside = rect_grow(card_rect(self, stage), -CARD_PADDING, 0);
    g_autofree char *name = pipeline_stage_title(theme, stage);
    g_autoptr(Phrase) title = phrase_worded(
        theme, "pipeline-card", PROSE_BOLD, color,
        (Filler[]){{"number", .number = (int)stage + 1}, {"stage", .text = name}, {0}});
    phrase_draw(canvas, shape_id("card-title", stage, 0), title,
                (Point){inside.x, inside.y + CARD_TITLE_HEIGHT * 0.54}, ALIGN_LEFT, CARD_TITLE_SIZE,
                inside.width);
    if (ahead < 0)
        draw_sample(self, canvas, stage, inside, phrase_measure(canvas, title) * CARD_TITLE_SIZE);
    else
        draw_promise(canvas, stage, inside, ahead == 0 ? theme->colors.text : theme->colors.muted);
}

static void draw(Story *story, int step, Scene *scene)
{
    const Pipeline *self = (Pipeline *)story;
    Canvas canvas = canvas_for(story, scene);
    header_draw(&self->header, story, step, scene);
    source_listing_draw(self->source, &canvas, step, canvas.theme->colors.error);
    for (CompilerStage stage = 0; stage < STAGE_COUNT; stage++)
        draw_card(self, &canvas, step, stage);
}

static Caption caption(Story *story, int step)
{
    return wording_to_caption(wording_at(story, step));
}

static void finish(Story *story)
{
    source_listing_free(((Pipeline *)story)->source);
}

static const StoryClass PIPELINE_STORY = {draw, caption, NULL, finish};

static Gloss *gloss(Story *story, Topic topic)
{
    const Compilation *compilation = ((Pipeline *)story)->compilation;
    return token_gloss(compilation->grammar, compilation->tokens, story->direction.theme,
                       topic_first(topic));
}

static const Source *source(Story *story)
{
    return ((Pipeline *)story)->compilation->source;
}

static const GuideClass PIPELINE_GUIDE = {.gloss = gloss, .source = source};

static Span lit_span(const void *data, int step)
{
    const Pipeline *self = data;
    return has_failed(self, step) ? self->compilation->fault.span : NO_SPAN;
}

/* The cards stand beside the source, or under it in a narrow frame. */
static Rect place_cards(Pipeline *self, const Canvas *gauge)
{
    const int rows = STAGE_COUNT / CARD_COLUMNS;
    Rect body = self->header.body;
    Rect text = body;
    Size whole = source_listing_extent(compilation_text(self->compilation), gauge, HUGE_VAL);
    if (body.width < NARROW_BODY) {
        double most = fmin(body.height * 0.48, body.height - GAP - rows * LEAST_CARD_HEIGHT);
        text.height = fmin(HEADING_HEIGHT + whole.height * TYPE_BODY, most);
        self->cards = (Rect){body.x, rect_bottom(text) + GAP / 2.0, body.width,
                             body.height - text.height - GAP / 2.0};
    } else {
        text.width = CLAMP(whole.width * TYPE_BODY, body.width * 0.3, body.width * 0.48);
        self->cards = (Rect){rect_right(text) + GAP, body.y,
                             fmin(body.width - text.width - GAP, WIDEST_CARDS), body.height};
    }
    return text;
}

Story *pipeline_story_new(const Compilation *compilation, const Vm *vm, const Direction *direction)
{
    g_autofree char *name = g_filename_display_basename(compilation->source->name);
    Pipeline *self = story_new(&PIPELINE_STORY, sizeof *self, direction, name);
    Story *story = &self->story;
    Canvas gauge = canvas_for(story, NULL);
    story->guide = &PIPELINE_GUIDE;
    story->last_step = PIPELINE_ENDING;
    self->compilation = compilation;
    self->vm = vm;
    self->header = header_plan(story, theme_word(direction->theme, "pipeline-subject"),
                               PIPELINE_ENDING, wording_at);
    SourceListingSpec spec = {compilation_text(compilation),
                              place_cards(self, &gauge),
                              TYPE_BODY,
                              PIPELINE_ENDING + 1,
                              lit_span,
                              self};
    self->source = source_listing_new(spec, &gauge);
    return story;
}
