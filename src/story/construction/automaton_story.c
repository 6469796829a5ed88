/* The cards of the desk stand beside the growing graph. The story ends on the automaton's figure
 * if that can be read in a frame, and else on the whole graph. */
#include "story/construction/automaton_desk.h"
#include "story/construction/automaton_figure.h"
#include "story/construction/automaton_view.h"
#include "story/construction/automaton_wording.h"
#include "story/construction/stories.h"

enum {
    LARGEST_CARD_TYPE = 44,
    MOST_STATES_IN_FULL = 40,
    LEAST_CARD_WIDTH = 470,
    GOOD_CARD_TYPE = 30
};

/* The most that the desk takes of the body with its cards side by side and above each other, and
 * the first card of such a pair. */
static const double ROW_SHARE = 0.54;
static const double COLUMN_SHARE = 0.44;
static const double FIRST_SHARE = 0.58;

static const double LEAST_FIGURE_SCALE = 0.5;
static const double MOST_FIGURE_SCALE = 1.5;

/* A transition also has the dot's hop. */
static const double TRANSITION_MOTION = 2.75;

typedef struct {
    Lesson lesson;
    AutomatonScript script;
    AutomatonMap map;
    Desk desk;
    Scene *figure; /* placed in the body; or NULL */
} AutomatonStory;

static Wording wording_at(Story *story, int step)
{
    const AutomatonStory *self = (AutomatonStory *)story;
    return automaton_wording(&self->lesson, &self->script, step);
}

static void draw(Story *story, int step, Scene *scene)
{
    const AutomatonStory *self = (AutomatonStory *)story;
    GrowKind kind = automaton_script_step(&self->script, step)->kind;
    Canvas canvas = canvas_for(story, scene);
    header_draw(&self->lesson.header, story, step, scene);
    if (kind == GROW_CLOSING && self->figure) {
        for (guint i = 0; i < self->figure->shapes->len; i++)
            scene_add(scene, &g_array_index(self->figure->shapes, Shape, i));
    } else if (kind == GROW_CLOSING) {
        automaton_map_draw_whole(&self->map, &canvas, self->lesson.header.body);
    } else {
        automaton_map_draw(&self->map, &canvas, step);
        if (kind != GROW_CORES)
            desk_draw(&self->desk, &canvas, step);
    }
}

static StepPace pace(Story *story, int number)
{
    const GrowStep *step = automaton_script_step(&((AutomatonStory *)story)->script, number);
    return (StepPace){step->target != NO_STATE ? TRANSITION_MOTION : LESSON_MOTION, step->quick};
}

static void finish(Story *story)
{
    AutomatonStory *self = (AutomatonStory *)story;
    scene_free(self->figure);
    automaton_map_finish(&self->map);
    automaton_script_finish(&self->script);
    lesson_finish(&self->lesson);
}

static const StoryClass AUTOMATON_STORY = {draw, lesson_caption, pace, finish};

static char *section_title(Story *story, int step)
{
    StateId state = automaton_script_step(&((AutomatonStory *)story)->script, step)->state;
    return state == NO_STATE ? NULL : state_title(story->direction.theme, state);
}

static GPtrArray *outlines(Story *story)
{
    return lesson_outlines(story, section_title);
}

/* A state lists the steps that find it, take it in hand and merge into it. */
static Gloss *gloss(Story *story, Topic topic)
{
    Gloss *found = lesson_gloss(story, topic);
    if (topic_kind(topic) != TOPIC_STATE)
        return found;
    const StateHistory *history = &((AutomatonStory *)story)->script.states[topic_first(topic)];
    const int steps[] = {history->found, history->taken, history->merged};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        if (steps[i] > (i > 0 ? steps[i - 1] : 0))
            g_array_append_val(found->steps, steps[i]);
    }
    return found;
}

static const GuideClass AUTOMATON_GUIDE = {
    .outlines = outlines, .gloss = gloss, .appendices = lesson_appendices};

static double card_type(double size)
{
    return CLAMP(floor(size), TYPE_FLOOR, LARGEST_CARD_TYPE);
}

/* `first` and `second` are in ems. */
static void place_in_row(Desk *desk, Rect room, Size first, Size second)
{
    double height = fmax(first.height, second.height);
    double size = card_type(
        fmin((room.width - ARROW_GAP) / (first.width + second.width), room.height / height));
    desk->size = size;
    desk->first = (Rect){room.x, room.y, first.width * size, fmin(height * size, room.height)};
    desk->second = (Rect){rect_right(desk->first) + ARROW_GAP, room.y, second.width * size,
                          desk->first.height};
}

static void place_in_column(Desk *desk, Rect room, Size first, Size second)
{
    bool upright = lesson_is_upright(desk->lesson);
    double width = fmax(first.width, second.width);
    double height = room.height - ARROW_GAP;
    double size = card_type(fmin(room.width / width, height / (first.height + second.height)));
    double upper =
        fmin(first.height * size, fmax(height * FIRST_SHARE, height - second.height * size));
    desk->size = size;
    desk->first = (Rect){room.x, room.y, fmin(width * size, room.width), upper};
    desk->second = (Rect){room.x, room.y + upper + ARROW_GAP, desk->first.width,
                          upright ? fmin(second.height * size, height - upper) : height - upper};
}

static void place_panels(AutomatonStory *self, const Canvas *gauge)
{
    Desk *desk = &self->desk;
    *desk = (Desk){&self->lesson, &self->script, .has_targets = !self->map.all_arrows};
    Size first;
    Size second;
    desk_measure(desk, gauge, &first, &second);
    double least_row = (first.width + second.width) * TYPE_FLOOR + ARROW_GAP;

    Rect body = self->lesson.header.body;
    bool upright = lesson_is_upright(&self->lesson);
    Rect room = body;
    *(upright ? &room.height : &room.width) *= ROW_SHARE;
    bool suits_column =
        !upright && (first.height + second.height) * GOOD_CARD_TYPE + ARROW_GAP <= body.height;
    bool in_row = least_row <= room.width && !suits_column;
    if (!upright && !in_row)
        room.width = fmax(body.width * COLUMN_SHARE, LEAST_CARD_WIDTH);
    /* The cards give up some size if the whole graph then fits. */
    double beside_map = body.width - LESSON_GAP - automaton_map_width(&self->map);
    if (!upright &&
        beside_map >= (in_row ? least_row : fmax(first.width, second.width) * TYPE_FLOOR))
        room.width = fmin(room.width, beside_map);
    (in_row ? place_in_row : place_in_column)(desk, room, first, second);

    Rect map = body;
    if (upright)
        map.y = rect_bottom(desk->second) + LESSON_GAP / 2.0;
    else
        map.x = rect_right(desk->second) + LESSON_GAP;
    automaton_map_place(&self->map, rect_intersect(map, body));
}

static bool place_figure(AutomatonStory *self, GError **error)
{
    if (self->script.state_count > MOST_STATES_IN_FULL)
        return true;
    Direction direction = direction_defaults(self->lesson.story.direction.theme);
    g_autoptr(Story) figure = automaton_figure_new(self->script.analysis, &direction, error);
    if (!figure)
        return false;
    Rect body = self->lesson.header.body;
    Size size = story_size(figure);
    double scale =
        fmin(fmin(body.width / size.width, body.height / size.height), MOST_FIGURE_SCALE);
    if (scale < LEAST_FIGURE_SCALE)
        return true;
    self->figure = story_scene(figure, 0);
    Transform placement =
        transform_between((Point){size.width / 2, size.height / 2}, rect_center(body), scale);
    for (guint i = 0; i < self->figure->shapes->len; i++)
        mark_transform(&g_array_index(self->figure->shapes, Shape, i).mark, placement);
    return true;
}

Story *automaton_story_new(const Analysis *analysis, const Direction *direction, GError **error)
{
    AutomatonStory *self = lesson_new(&AUTOMATON_STORY, sizeof *self, analysis->grammar, direction);
    g_autoptr(Story) story = &self->lesson.story;
    Canvas gauge = canvas_for(story, NULL);
    story->guide = &AUTOMATON_GUIDE;
    self->lesson.analysis = analysis;
    if (!automaton_script_init(&self->script, analysis, error) ||
        !lesson_open(&self->lesson, method_title(analysis->method),
                     (int)self->script.steps->len - 1, wording_at, error) ||
        !automaton_map_init(&self->map, &self->script, &gauge, error) || !place_figure(self, error))
        return NULL;
    place_panels(self, &gauge);
    return g_steal_pointer(&story);
}
