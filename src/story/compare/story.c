/* Each side is a small parse story, with its own narration, camera and stack. */
#include "story/compare/story.h"

#include "story/compare/scores.h"
#include "story/compare/wording.h"
#include "story/panel/panel.h"
#include "story/tree/camera.h"

enum {
    GUTTER = 56,
    STACKED_GUTTER = 36,
    BANNER_LINE = 56,
    BANNER_PADDING = 20,
    GAP = 14,
    /* A narrower side has two lines in its banner, and no stack. */
    ROOMY_SIDE = 620,
};

static const double ENDING_MOTION = 2;

typedef struct {
    Narration narration;
    Forest *forest;
    Camera *camera;
    void *stack; /* the panel's plan, or NULL */
    Rect banner, stack_area;
    TraceGuide *guide; /* NULL until it is needed */
} Side;

/* The beat that each side shows. */
typedef struct {
    int beats[2];
} Showing;

typedef struct {
    Story story;
    const Comparison *comparison;
    Side sides[2];
    GArray *showings; /* one for each step but the ending */
    Header header;
    TreePair *pair;
} CompareStory;

static bool is_ending(const CompareStory *self, int step)
{
    return step >= (int)self->showings->len;
}

static int beat_at(const CompareStory *self, int step, int side)
{
    return g_array_index(self->showings, Showing, step).beats[side];
}

static bool acts_at(const CompareStory *self, int step, int side)
{
    return step > 0 && beat_at(self, step, side) != beat_at(self, step - 1, side);
}

static Stance stance_at(const CompareStory *self, int step, int side)
{
    const Narration *narration = &self->sides[side].narration;
    return (Stance){&self->comparison->sides[side], narration,
                    narration_moment(narration, beat_at(self, step, side)),
                    acts_at(self, step, side)};
}

static bool some_camera_moves(const CompareStory *self, int step)
{
    for (int i = 0; i < 2; i++) {
        if (acts_at(self, step, i) &&
            camera_moves_at(self->sides[i].camera, beat_at(self, step, i)))
            return true;
    }
    return false;
}

static Wording wording_at(Story *story, int step)
{
    const CompareStory *self = (CompareStory *)story;
    if (is_ending(self, step))
        return ending_wording(story->direction.theme, self->comparison,
                              tree_pair_differs(self->pair));
    return round_wording((Stance[]){stance_at(self, step, 0), stance_at(self, step, 1)});
}

/* The parser's name and its move, on a band that is outlined while the parser acts. */
static void draw_banner(const Canvas *canvas, const Stance *stance, bool is_opening, Rect area)
{
    const Theme *theme = canvas->theme;
    Paint paint = {theme->colors.surface, color_fade(theme->colors.muted, stance->acts),
                   theme->lines.outline, corner_radius(theme->terminal_corners, BANNER_LINE), 0};
    Canvas behind = canvas_with(canvas, LAYER_BAND, canvas->motion);
    canvas_box(&behind, shape_id("banner", 0, 0), area, paint);

    bool has_two_lines = area.height > BANNER_LINE;
    double width = area.width - 2 * BANNER_PADDING;
    double name_room = has_two_lines ? width : width * 0.44;
    g_autoptr(Phrase) name = phrase_of(stance->contender->title, PROSE_BOLD, theme->colors.text);
    double ems = fmax(phrase_measure(canvas, name), 1);
    double size = CLAMP(floor(name_room / ems), TYPE_FLOOR, TYPE_BODY);
    Point at = {area.x + BANNER_PADDING, area.y + BANNER_LINE / 2.0};
    phrase_draw(canvas, shape_id("banner-name", 0, 0), name, at, ALIGN_LEFT, size, name_room);

    double indent = has_two_lines ? 0 : fmin(ems * size, name_room) + 1.5 * BANNER_PADDING;
    g_autoptr(Phrase) move = stance_phrase(stance, is_opening);
    size = floor((width - indent) / fmax(phrase_measure(canvas, move), 1));
    size = CLAMP(size, TYPE_FLOOR, TYPE_BODY);
    phrase_draw(canvas, shape_id("banner-move", lround(size), 0), move,
                (Point){at.x + indent, rect_bottom(area) - BANNER_LINE / 2.0}, ALIGN_LEFT, size,
                width - indent);
}

static void draw_side(const CompareStory *self, const Canvas *canvas, int step, int index)
{
    const Side *side = &self->sides[index];
    Stance stance = stance_at(self, step, index);
    stance.moment.prelude = some_camera_moves(self, step) ? CAMERA_SHARE : 0;
    guint first_shape = canvas->scene->shapes->len;
    guint first_exit = canvas->scene->exits->len;
    draw_banner(canvas, &stance, step == 0, side->banner);
    camera_draw(side->camera, canvas, &stance.moment);
    if (side->stack)
        STACK_ROW_PANEL.draw(side->stack, canvas, &side->narration, &stance.moment,
                             side->stack_area);
    scene_rename(canvas->scene, first_shape, first_exit, index);
}

static void draw(Story *story, int step, Scene *scene)
{
    const CompareStory *self = (CompareStory *)story;
    Canvas canvas = canvas_for(story, scene);
    header_draw(&self->header, story, step, scene);
    if (is_ending(self, step)) {
        ending_draw(&canvas, self->comparison, self->pair, self->header.body);
        return;
    }
    for (int i = 0; i < 2; i++)
        draw_side(self, &canvas, step, i);
}

static Caption caption(Story *story, int step)
{
    return wording_to_caption(wording_at(story, step));
}

static StepPace pace(Story *story, int step)
{
    const CompareStory *self = (CompareStory *)story;
    if (is_ending(self, step))
        return (StepPace){ENDING_MOTION, false};
    if (some_camera_moves(self, step))
        return (StepPace){1 / (1 - CAMERA_SHARE), false};
    bool quick = step > 0;
    for (int i = 0; i < 2; i++)
        quick &=
            !acts_at(self, step, i) || self->sides[i].narration.beats[beat_at(self, step, i)].quick;
    return (StepPace){1, quick};
}

static void finish(Story *story)
{
    CompareStory *self = (CompareStory *)story;
    for (Side *side = self->sides; side < self->sides + 2; side++) {
        g_clear_pointer(&side->stack, STACK_ROW_PANEL.free_plan);
        trace_guide_free(side->guide);
        camera_free(side->camera);
        forest_free(side->forest);
        narration_finish(&side->narration);
    }
    g_array_unref(self->showings);
    tree_pair_free(self->pair);
}

static const StoryClass COMPARE_STORY = {draw, caption, pace, finish};

static const TraceGuide *guide_of(CompareStory *self, int index)
{
    Side *side = &self->sides[index];
    if (side->guide)
        return side->guide;
    const Narration *narration = &side->narration;
    int *shown_at = g_new(int, (gsize)narration->trace->step_count);
    for (int step = 1; !is_ending(self, step); step++) {
        Beat beat = narration->beats[beat_at(self, step, index)];
        for (StepId own = beat.first; own <= beat.last && acts_at(self, step, index); own++)
            shown_at[own] = step;
    }
    side->guide =
        trace_guide_new(narration->trace, narration->analysis, narration->gauge.theme, shown_at);
    return side->guide;
}

static Gloss *gloss(Story *story, Topic topic)
{
    Gloss *found =
        trace_gloss(guide_of((CompareStory *)story, topic_owner(topic)), topic_owned(topic, 0));
    if (found)
        gloss_set_owner(found, topic_owner(topic));
    return found;
}

/* Where both act, they take turns to be asked about. */
static Question *question(Story *story, int step)
{
    CompareStory *self = (CompareStory *)story;
    for (int turn = 0; turn < 2 && !is_ending(self, step); turn++) {
        int side = (step + turn) % 2;
        Beat beat = self->sides[side].narration.beats[beat_at(self, step, side)];
        Question *found =
            acts_at(self, step, side) ? trace_question(guide_of(self, side), beat.first) : NULL;
        if (!found)
            continue;
        g_autofree char *own = found->prompt;
        found->prompt =
            wording_plain(story_theme(story), "compare-question",
                          (Filler[]){{"parser", .text = self->comparison->sides[side].name},
                                     {"question", .text = own},
                                     {0}});
        return found;
    }
    return NULL;
}

static GArray *tokens(Story *story)
{
    const Trace *trace = ((CompareStory *)story)->sides[0].narration.trace;
    return token_list(trace->grammar, trace->tokens);
}

static const Source *source(Story *story)
{
    return ((CompareStory *)story)->sides[0].narration.trace->tokens->source;
}

static uint32_t lookahead_offset(const Stance *stance)
{
    return stance->narration->trace->tokens->items[stance->moment.token].span.offset;
}

/* Of the sides that act, the one that is further behind; their lexers may cut the text otherwise.
 */
static Stance hindmost_at(const CompareStory *self, int step)
{
    Stance one = stance_at(self, step, 0);
    Stance other = stance_at(self, step, 1);
    return !one.acts || (other.acts && lookahead_offset(&other) < lookahead_offset(&one)) ? other
                                                                                          : one;
}

static GPtrArray *outlines(Story *story)
{
    const CompareStory *self = (CompareStory *)story;
    const Theme *theme = story_theme(story);
    GPtrArray *all = outlines_new();
    Outline *outline = outlines_add(all, wording_plain(theme, "outline-tokens", NULL));
    for (int first = 1, last = 1; !is_ending(self, first); first = ++last) {
        Stance lead = hindmost_at(self, first);
        for (; !is_ending(self, last + 1); last++) {
            Stance next = hindmost_at(self, last + 1);
            if (lookahead_offset(&next) != lookahead_offset(&lead))
                break;
        }
        const Trace *trace = lead.narration->trace;
        g_autoptr(Gloss) token =
            token_gloss(trace->grammar, trace->tokens, theme, lead.moment.token);
        outline_add(outline, g_steal_pointer(&token->title), 0, (StepRange){first, last});
    }
    return all;
}

static const GuideClass COMPARE_GUIDE = {
    .outlines = outlines, .question = question, .gloss = gloss, .tokens = tokens, .source = source};

/* A collapsed chain of unit rules shows in the round of its first step. */
static GArray *plan_showings(const CompareStory *self)
{
    const GArray *rounds = self->comparison->rounds;
    GArray *showings = g_array_new(FALSE, FALSE, sizeof(Showing));
    Showing showing = {0};
    for (guint round = 0; round < rounds->len; round++) {
        bool is_new = round == 0;
        for (int i = 0; i < 2; i++) {
            const Beat *shown = &self->sides[i].narration.beats[showing.beats[i]];
            bool moves_on = g_array_index(rounds, Round, round).taken[i] > shown->last + 1;
            showing.beats[i] += moves_on;
            is_new |= moves_on;
        }
        if (is_new)
            g_array_append_val(showings, showing);
    }
    return showings;
}

/* Most captions are short. Those of a wait, a settled choice or a failure may be rare, and long. */
static void make_room_for_captions(CompareStory *self)
{
    enum { MEASURED_OF_A_KIND = 40 };
    int measured[2][2][2] = {0};
    for (int step = 1; !is_ending(self, step); step++) {
        for (int i = 0; i < 2; i++) {
            Stance stance = stance_at(self, step, i);
            bool is_alone = !acts_at(self, step, !i);
            bool is_settled = stance.moment.cell.settlement != SETTLED_NOTHING;
            if (stance.acts &&
                measured[is_alone][is_settled][stance.moment.failed]++ < MEASURED_OF_A_KIND)
                header_make_room(&self->header, &self->story, step);
        }
    }
}

static void plan_side(Side *side, Rect area)
{
    bool is_roomy = area.width >= ROOMY_SIDE;
    side->banner = (Rect){area.x, area.y, area.width, (is_roomy ? 1 : 1.7) * BANNER_LINE};
    Rect tree = {area.x, rect_bottom(side->banner) + GAP, area.width,
                 area.height - side->banner.height - GAP};
    if (is_roomy) {
        double height = STACK_ROW_PANEL.needs(&side->narration, area.width).least.height;
        side->stack_area = (Rect){area.x, rect_bottom(area) - height, area.width, height};
        side->stack = STACK_ROW_PANEL.plan(&side->narration, side->stack_area);
        tree.height -= height + GAP;
    }
    side->forest = forest_new(&side->narration, side->narration.top_down);
    side->camera = camera_new(side->forest, camera_survey(side->forest), tree);
}

static void plan_sides(CompareStory *self)
{
    Rect body = self->header.body;
    Size half = body.height > 1.3 * body.width
                    ? (Size){body.width, (body.height - STACKED_GUTTER) / 2}
                    : (Size){(body.width - GUTTER) / 2, body.height};
    for (int i = 0; i < 2; i++)
        plan_side(&self->sides[i],
                  (Rect){body.x + i * (body.width - half.width),
                         body.y + i * (body.height - half.height), half.width, half.height});
    cameras_match(self->sides[0].camera, self->sides[1].camera);
}

Story *compare_story_new(const Comparison *comparison, const Direction *direction,
                         bool collapse_units, GError **error)
{
    const Contender *contenders = comparison->sides;
    g_autofree char *title = g_strjoin(" – ", contenders[0].title, contenders[1].title, NULL);
    CompareStory *self = story_new(&COMPARE_STORY, sizeof *self, direction, title);
    g_autoptr(Story) story = &self->story;
    Canvas gauge = canvas_for(story, NULL);
    story->guide = &COMPARE_GUIDE;
    self->comparison = comparison;
    for (int i = 0; i < 2; i++)
        narration_init(&self->sides[i].narration, contenders[i].trace, contenders[i].analysis,
                       gauge, collapse_units);
    self->showings = plan_showings(self);
    int ending = (int)self->showings->len;
    if (!story_set_length(story, ending, error) || !header_require_glyphs(story, error) ||
        !names_require_glyphs(&gauge, comparison, error) ||
        !narration_require_glyphs(&self->sides[0].narration, error) ||
        !narration_require_glyphs(&self->sides[1].narration, error))
        return NULL;

    self->header =
        header_plan(story, theme_word(direction->theme, "compare-subject"), ending - 1, wording_at);
    make_room_for_captions(self);
    plan_sides(self);
    self->pair = tree_pair_new(contenders[0].trace, contenders[1].trace, gauge,
                               room_above_scores(self->header.body));
    return g_steal_pointer(&story);
}
