/* Each rewriting takes two steps: the first shows what is wrong, and the second mends it. */
#include "story/transform/story.h"

#include "story/productions.h"
#include "story/transform/bench.h"
#include "story/transform/listing.h"
#include "story/transform/wording.h"

enum { LARGEST_TYPE = 76, LARGEST_SIDE_TYPE = 46 };

/* Symbols travel once to show the fault, and in two waves to mend it. */
static const double FINDING_MOTION = 1.3;
static const double MENDING_MOTION = 1.8;

typedef struct {
    Story story;
    const Transformation *transformation;
    Header header;
    Listing original, result; /* side by side in the last step */
    Rect original_area, result_area;
    Listing opening;
    Rect opening_area;
    Listing side; /* lacks its definitions, which change */
    Rect side_area, bench_area;
} TransformStory;

static int last_step_of(const Transformation *transformation)
{
    return 2 * (int)transformation->rewrites->len + 1;
}

static Wording wording_at(Story *story, int step)
{
    const Transformation *transformation = ((TransformStory *)story)->transformation;
    const Theme *theme = story->direction.theme;
    if (step == 0)
        return transform_opening_wording(theme, transformation);
    if (step == last_step_of(transformation))
        return verdict_wording(theme, transformation);
    return rewrite_wording(theme, transformation,
                           transformation_rewrite(transformation, (step - 1) / 2), step % 2 == 0);
}

static void draw_rewrite(const TransformStory *self, const Canvas *canvas, int index, bool is_done)
{
    const Rewrite *rewrite = transformation_rewrite(self->transformation, index);
    g_autoptr(GPtrArray) definitions = transformation_after(self->transformation, index + is_done);
    g_auto(Listing) listing = self->side;
    listing.definitions = definitions;
    listing.lit = g_hash_table_new(NULL, NULL);
    if (!is_done)
        g_hash_table_add(listing.lit, (void *)rewrite->before[0]);
    for (guint i = 0; is_done && i < rewrite->after->len; i++)
        g_hash_table_add(listing.lit, rewrite->after->pdata[i]);

    /* The grammar turns to the rules first, and takes in the new ones last. */
    Canvas side = *canvas;
    side.motion.move = is_done ? (Phase){0.76, 0.92} : (Phase){0.04, 0.32};
    side.motion.enter = is_done ? (Phase){0.88, 1} : (Phase){0.26, 0.4};
    side.motion.leave = is_done ? (Phase){0, 0.12} : (Phase){0.7, 0.8};
    listing_draw(&side, &listing, self->side_area);
    bench_draw(canvas, self->transformation, index, is_done, self->bench_area, listing.place);
}

static void draw(Story *story, int step, Scene *scene)
{
    const TransformStory *self = (TransformStory *)story;
    Canvas canvas = canvas_for(story, scene);
    header_draw(&self->header, story, step, scene);
    if (step == 0 || self->transformation->rewrites->len == 0) {
        listing_draw(&canvas, &self->opening, self->opening_area);
    } else if (step < story->last_step) {
        draw_rewrite(self, &canvas, (step - 1) / 2, step % 2 == 0);
    } else {
        canvas.motion.move = (Phase){0.12, 0.7};
        canvas.motion.enter = (Phase){0.65, 1};
        listing_draw(&canvas, &self->original, self->original_area);
        listing_draw(&canvas, &self->result, self->result_area);
    }
}

static Caption caption(Story *story, int step)
{
    return wording_to_caption(wording_at(story, step));
}

static StepPace pace(G_GNUC_UNUSED Story *story, int step)
{
    return (StepPace){step % 2 == 0 ? MENDING_MOTION : FINDING_MOTION, false};
}

static void finish(Story *story)
{
    listing_clear(&((TransformStory *)story)->original);
    listing_clear(&((TransformStory *)story)->result);
}

static const StoryClass TRANSFORM_STORY = {draw, caption, pace, finish};

static void plan(TransformStory *self)
{
    Canvas gauge = canvas_for(&self->story, NULL);
    Rect body = self->header.body;
    bool is_wide = self->story.direction.size.width > 1.2 * FRAME_UNITS;
    self->original = listing_at_end(&gauge, self->transformation, false);
    self->result = listing_at_end(&gauge, self->transformation, true);

    self->side = self->result;
    self->side.lit = NULL;
    self->side.heading = "grammar";
    self->side.lhs_width = fmax(self->original.lhs_width, self->result.lhs_width);
    double wanted =
        listing_extent(&gauge, &self->side, body.width, body.height).width + LISTING_GUTTER;
    listings_divide(body, is_wide, is_wide ? CLAMP(wanted / body.width, 0.33, 0.42) : 0.38,
                    &self->side_area, &self->bench_area);
    self->side.size = listing_fitting_type(&gauge, self->side, self->side_area, LARGEST_SIDE_TYPE);

    self->opening = self->side;
    self->opening.definitions = self->transformation->first;
    self->side.size =
        listing_fitting_type(&gauge, self->opening, self->side_area, (int)self->side.size);
    self->opening.size = listing_fitting_type(&gauge, self->opening, body, LARGEST_TYPE);
    Size extent = listing_extent(&gauge, &self->opening, body.width, body.height);
    self->opening_area = body;
    if (self->opening.size > TYPE_BODY)
        self->opening_area =
            rect_grow(body, -fmax(body.width - extent.width - LISTING_GUTTER, 0) / 2,
                      -fmax(body.height - extent.height - 2 * LISTING_GUTTER, 0) / 2.5);

    listings_divide(body, is_wide, is_wide ? 0.5 : 0.42, &self->original_area, &self->result_area);
    self->original.size = self->result.size =
        fmin(listing_fitting_type(&gauge, self->original, self->original_area, LARGEST_TYPE),
             listing_fitting_type(&gauge, self->result, self->result_area, LARGEST_TYPE));
}

Story *transform_story_new(const Transformation *transformation, const Direction *direction,
                           GError **error)
{
    g_autofree char *title = g_path_get_basename(transformation->original->source->name);
    TransformStory *self = story_new(&TRANSFORM_STORY, sizeof *self, direction, title);
    g_autoptr(Story) story = &self->story;
    self->transformation = transformation;
    Canvas gauge = canvas_for(story, NULL);
    if (!story_set_length(story, last_step_of(transformation), error) ||
        !grammar_require_glyphs(&gauge, transformation->original, error) ||
        !header_require_glyphs(story, error))
        return NULL;
    self->header = header_plan(story, theme_word(direction->theme, "transform-subject"),
                               story->last_step, wording_at);
    plan(self);
    return g_steal_pointer(&story);
}
