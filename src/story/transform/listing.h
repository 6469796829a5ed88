/* A whole grammar at one time in a transformation, or as much of it as there is room for. */
#pragma once

#include "story/transform/sheet.h"

typedef struct {
    const Transformation *transformation;
    const GPtrArray *definitions;
    GHashTable *lit; /* the definitions that get a band, or NULL; the first is kept in view */
    const char *heading;
    ShapeId place;
    double size;
    double lhs_width; /* in ems; the widest of any time, so that the arrows stay put */
} Listing;

/* The room that it takes, heading included, when no row is wider than `width`. The height is
 * infinite if it is more than `most_height`, if a name would be shortened, or if
 * large type would break an alternative. */
Size listing_extent(const Canvas *gauge, const Listing *listing, double width, double most_height);

/* The largest type, up to `largest`, at which all of it shows; else the floor. */
double listing_fitting_type(const Canvas *gauge, Listing listing, Rect area, int largest);

enum { LISTING_GUTTER = 64 };

/* Makes two areas of one: across a wide frame, and down any other. */
void listings_divide(Rect body, bool is_wide, double share, Rect *first, Rect *second);

void listing_draw(const Canvas *canvas, const Listing *listing, Rect area);

/* The set of those in `own` that `other` lacks, for a listing to light. */
GHashTable *definitions_not_in(const GPtrArray *own, const GPtrArray *other);

/* The grammar at the start or at the end, with what is not in the other lit. */
Listing listing_at_end(const Canvas *gauge, const Transformation *transformation, bool is_result);
void listing_clear(Listing *listing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listing, listing_clear)
