/* The input as it was written, with the lookahead marked. */
#include "story/panel/panel.h"
#include "story/source_listing.h"

enum { FEWEST_LINES = 3, MOST_LINES = 12, WIDEST = 860 };

static ListedText text_of(const Narration *narration)
{
    const Tokens *tokens = narration->trace->tokens;
    return (ListedText){tokens->source, narration->grammar, tokens};
}

static Needs needs(const Narration *narration, double width)
{
    const Canvas *gauge = &narration->gauge;
    double height = source_listing_extent(text_of(narration), gauge, width / TYPE_FLOOR).height;
    double whole = source_listing_extent(text_of(narration), gauge, HUGE_VAL).width * TYPE_FLOOR;
    whole = CLAMP(whole, 300, WIDEST);
    return (Needs){{fmin(whole, 380),
                    HEADING_HEIGHT + fmin(height, FEWEST_LINES * LISTING_PITCH) * TYPE_FLOOR},
                   {whole, HEADING_HEIGHT + fmin(height, MOST_LINES * LISTING_PITCH) * TYPE_FLOOR}};
}

static Span lookahead_at(const void *data, int beat)
{
    const Narration *narration = data;
    return narration->trace->tokens->items[narration_moment(narration, beat).token].span;
}

static void *plan(const Narration *narration, Rect area)
{
    SourceListingSpec spec = {text_of(narration),    area,         narration->largest_type,
                              narration->beat_count, lookahead_at, narration};
    return source_listing_new(spec, &narration->gauge);
}

static void draw(const void *listing, const Canvas *canvas,
                 G_GNUC_UNUSED const Narration *narration, const Moment *moment,
                 G_GNUC_UNUSED Rect area)
{
    Canvas light = canvas_with(canvas, LAYER_LIGHT, moment_cause(moment));
    source_listing_draw(listing, &light, moment->beat, moment_accent(moment, canvas->theme));
}

const PanelClass SOURCE_PANEL = {.needs = needs,
                                 .plan = plan,
                                 .draw = draw,
                                 .free_plan = (GDestroyNotify)source_listing_free,
                                 .reflows = true};
