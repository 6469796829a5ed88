#include "story/figure.h"
#include "story/check/parts.h"
#include "story/check/story.h"

enum {
    LEAST_WIDTH = 1400,
    TREE_TYPE = 34,
    HEADLINE_SIZE = 42,
    HEADLINE_HEIGHT = 62,
    REASON_SIZE = 30,
    REASON_HEIGHT = 42,
    MOST_LINES = 4,
};

/* Trees are abridged only if they would outgrow this. */
static const Size TREE_ROOM = {2200, 1100};

typedef struct {
    Figure page;
    Showing showing;
    Slide slide;
    TreePair *trees;
    Phrase *headline;
    GPtrArray *reason; /* of Phrase, one for each line */
    Rect body;         /* under the words; the rest is as wide */
} CheckFigure;

static void draw(Story *story, G_GNUC_UNUSED int step, Scene *scene)
{
    const CheckFigure *figure = (CheckFigure *)story;
    Canvas canvas = canvas_for(story, scene);
    double width = figure->body.width;
    verdicts_draw(&figure->showing, &canvas, (Slide){.kind = SLIDE_VERDICTS},
                  (Rect){0, 0, width, VERDICTS_HEIGHT});
    double y = VERDICTS_HEIGHT + PANEL_GAP;
    phrase_draw(&canvas, shape_id("headline", 0, 0), figure->headline,
                (Point){0, y + HEADLINE_HEIGHT * 0.45}, ALIGN_LEFT, HEADLINE_SIZE, width);
    for (guint i = 0; i < figure->reason->len; i++)
        phrase_draw(&canvas, shape_id("reason", i, 0), figure->reason->pdata[i],
                    (Point){0, y + HEADLINE_HEIGHT + (i + 0.5) * REASON_HEIGHT}, ALIGN_LEFT,
                    REASON_SIZE, width);
    if (figure->trees)
        trees_draw(&figure->showing, &canvas, figure->slide, figure->body);
    else if (figure->slide.cause)
        conflict_draw(&figure->showing, &canvas, figure->slide, figure->body);
    figure_place(&figure->page, scene);
}

static void finish(Story *story)
{
    CheckFigure *figure = (CheckFigure *)story;
    tree_pair_free(figure->trees);
    phrase_free(figure->headline);
    g_clear_pointer(&figure->reason, g_ptr_array_unref);
    showing_finish(&figure->showing);
}

static const StoryClass CHECK_FIGURE = {draw, figure_caption, NULL, finish};

static void plan_body(CheckFigure *figure, const Check *check, Canvas gauge)
{
    const double looseness = 1.12;
    const Cause *cause = check->explained > 0 ? check_cause(check, 0) : NULL;
    figure->slide = (Slide){cause ? SLIDE_FINDING : SLIDE_CONCLUSION, .cause = cause};
    figure->body = (Rect){0, 0, LEAST_WIDTH, cause ? conflict_height(cause) : 0};
    if (!cause || !cause_ambiguity(cause))
        return;
    figure->slide = trees_slide_new(cause, gauge, TREE_ROOM, false, &figure->trees);
    if (!tree_pair_is_legible(figure->trees)) {
        tree_pair_free(figure->trees);
        Size larger = {2 * TREE_ROOM.width, 2 * TREE_ROOM.height};
        figure->slide = trees_slide_new(cause, gauge, larger, false, &figure->trees);
    }
    Size extent = tree_pair_extent(figure->trees, TREE_TYPE);
    figure->body = (Rect){0, 0, fmax(LEAST_WIDTH, extent.width), extent.height * looseness};
}

/* A finding has no slide before it to say what the conflict is, so it tells both. */
static void plan_words(CheckFigure *figure, const Canvas *gauge)
{
    g_auto(Wording) wording = slide_wording(&figure->showing, figure->slide);
    if (figure->slide.kind == SLIDE_FINDING) {
        g_auto(Wording) conflict =
            slide_wording(&figure->showing, (Slide){SLIDE_CONFLICT, .cause = figure->slide.cause});
        phrase_add(conflict.headline, "  ", PROSE_BOLD, gauge->theme->colors.text);
        phrase_append(conflict.headline, wording.headline);
        figure->headline = g_steal_pointer(&conflict.headline);
    } else {
        figure->headline = g_steal_pointer(&wording.headline);
    }
    double needed = phrase_measure(gauge, figure->headline) * HEADLINE_SIZE + 1;
    figure->body.width = fmax(figure->body.width, fmin(needed, TREE_ROOM.width));
    figure->reason =
        phrase_wrap(gauge, wording.reason, figure->body.width / REASON_SIZE, MOST_LINES);
    figure->body.y = VERDICTS_HEIGHT + PANEL_GAP + HEADLINE_HEIGHT +
                     figure->reason->len * REASON_HEIGHT + (figure->slide.cause ? PANEL_GAP : 0);
}

Story *check_figure_new(const Check *check, const Direction *direction, GError **error)
{
    CheckFigure *figure = story_new(&CHECK_FIGURE, sizeof *figure, direction,
                                    theme_word(direction->theme, "check-subject"));
    g_autoptr(Story) story = &figure->page.story;
    Canvas gauge = canvas_for(story, NULL);
    if (!showing_init(&figure->showing, check, &gauge, error) ||
        !header_require_glyphs(story, error) || !story_set_length(story, 0, error))
        return NULL;
    plan_body(figure, check, gauge);
    plan_words(figure, &gauge);
    figure_crop(&figure->page, (Rect){0, 0, figure->body.width, rect_bottom(figure->body)});
    return g_steal_pointer(&story);
}
