#include "story/glr/forest_panel.h"

#include "base/gallop.h"
#include "story/glr/plot_view.h"
#include "story/token_boxes.h"
#include "story/window.h"

enum {
    LARGEST_TYPE = 38,
    EASY_TYPE = 28,
    FOLDED_TYPE = 26,
    MOST_SPOTS = 96,
    LONGEST_STRETCH = 512, /* in steps, on either side of its first */
};

/* How much of the panel the past may fill when a stretch begins. */
static const double PAST_SHARE = 0.72;

/* Above the easy type size, room is better spent on telling the edges apart. */
static const double EASE = 0.84;

struct ForestPanel {
    const Narration *narration;
    const Lives *lives;
    Rect frame; /* with the heading */
    Rect area;
    double size;
    GArray *stretches; /* of Stretch */
    GArray *starts;    /* of StepId: the first step of each */
    Plot *plot;        /* the one drawn last */
};

static Stretch whole_story(const Narration *narration)
{
    return (Stretch){0, 0, narration->trace->step_count - 1, USUAL_THRIFT};
}

Size forest_panel_whole(const Narration *narration, const Lives *lives, double size)
{
    g_autoptr(Plot) plot = plot_new(narration, lives, whole_story(narration), MOST_SPOTS);
    if (!plot)
        return (Size){0, 0};
    Size extent = plot_extent(plot);
    return (Size){extent.width * size, extent.height * size + HEADING_HEIGHT + TOKEN_NOTE_HEIGHT};
}

/* The largest type at which a stretch fits a share of the panel; 0 if it is too crowded. */
static double fitting_size(const ForestPanel *panel, Stretch stretch, double share)
{
    g_autoptr(Plot) plot =
        plot_new(panel->narration, panel->lives, stretch, (int)(MOST_SPOTS * share));
    if (!plot)
        return 0;
    Size extent = plot_extent(plot);
    return fmin(share * panel->area.width / extent.width, panel->area.height / extent.height);
}

static bool fits(const ForestPanel *panel, Stretch stretch, double share)
{
    return fitting_size(panel, stretch, share) >= panel->size;
}

/* A stretch that is tried out, with one of its ends moved. */
typedef struct {
    const ForestPanel *panel;
    Stretch *stretch;
    StepId *end;
    double share;
} Trial;

static bool fits_with_end(StepId end, void *data)
{
    const Trial *trial = data;
    *trial->end = end;
    return fits(trial->panel, *trial->stretch, trial->share);
}

/* Moves one end of a stretch towards `goal` for as long as it fits. */
static void extend(const ForestPanel *panel, Stretch *stretch, StepId *end, StepId goal,
                   double share)
{
    *end = gallop(*end, goal, 2, fits_with_end, &(Trial){panel, stretch, end, share});
}

static Stretch plan_stretch(const ForestPanel *panel, StepId first)
{
    Stretch stretch = {first, first, first, USUAL_THRIFT};
    while (stretch.thrift < THRIFT_LEVELS - 1 && !fits(panel, stretch, 1))
        stretch.thrift++;
    StepId goal = MIN(first + LONGEST_STRETCH, panel->narration->trace->step_count - 1);
    /* The future comes first, so that the view holds still for a few steps at least. */
    extend(panel, &stretch, &stretch.last, MIN(first + 3, goal), 1);
    extend(panel, &stretch, &stretch.horizon, MAX(first - LONGEST_STRETCH, 0), PAST_SHARE);
    extend(panel, &stretch, &stretch.last, goal, 1);
    extend(panel, &stretch, &stretch.horizon, MAX(first - LONGEST_STRETCH, 0), 1);
    return stretch;
}

static void add_stretch(ForestPanel *panel, Stretch stretch)
{
    g_array_append_val(panel->stretches, stretch);
    g_array_append_val(panel->starts, stretch.first);
}

ForestPanel *forest_panel_new(const Narration *narration, const Lives *lives, Rect area)
{
    ForestPanel *panel = g_new(ForestPanel, 1);
    *panel = (ForestPanel){
        .narration = narration,
        .lives = lives,
        .frame = area,
        .area = {area.x, area.y + HEADING_HEIGHT, area.width,
                 area.height - HEADING_HEIGHT - TOKEN_NOTE_HEIGHT},
        .stretches = g_array_new(FALSE, FALSE, sizeof(Stretch)),
        .starts = g_array_new(FALSE, FALSE, sizeof(StepId)),
    };
    double fitting = fitting_size(panel, whole_story(narration), 1);
    panel->size = floor(fmin(CLAMP(fitting * EASE, EASY_TYPE, LARGEST_TYPE), fitting));
    if (panel->size >= TYPE_FLOOR) {
        add_stretch(panel, whole_story(narration));
        return panel;
    }
    panel->size = FOLDED_TYPE;
    for (StepId first = 0; first < narration->trace->step_count;) {
        Stretch stretch = plan_stretch(panel, first);
        add_stretch(panel, stretch);
        first = stretch.last + 1;
    }
    return panel;
}

void forest_panel_free(ForestPanel *panel)
{
    if (!panel)
        return;
    g_array_unref(panel->stretches);
    g_array_unref(panel->starts);
    plot_free(panel->plot);
    g_free(panel);
}

static Stretch stretch_at(const ForestPanel *panel, int beat)
{
    int index = last_at_most((const void *)panel->starts->data, (int)panel->starts->len,
                             panel->narration->beats[beat].first);
    return g_array_index(panel->stretches, Stretch, index);
}

bool forest_panel_hides_some(const ForestPanel *panel)
{
    return panel->stretches->len > 1;
}

bool forest_panel_moves_at(const ForestPanel *panel, int beat)
{
    return beat > 1 && stretch_at(panel, beat).first == panel->narration->beats[beat].first;
}

void forest_panel_draw(ForestPanel *panel, const Canvas *canvas, const Moment *moment)
{
    Stretch stretch = stretch_at(panel, moment->beat);
    if (!panel->plot || panel->plot->stretch.first != stretch.first) {
        plot_free(panel->plot);
        panel->plot = plot_new(panel->narration, panel->lives, stretch, MOST_SPOTS);
        double margins = plot_extent(panel->plot).width - panel->plot->width;
        plot_arrange(panel->plot, panel->area.width / panel->size - margins);
    }
    canvas_heading(canvas, "glr-forest", panel->frame);
    Canvas own = *canvas;
    own.motion.move = moment_phase(moment, 0.3, 0.7);
    if (moment->prelude > 0) {
        own.motion = motion_in((Phase){0, moment->prelude});
        own.motion.enter.start = moment->prelude * 0.7;
    }
    PlotView view = {panel->narration, panel->lives, panel->plot, panel->area, panel->size};
    plot_draw(&view, &own, moment);
}
