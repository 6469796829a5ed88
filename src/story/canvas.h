/* Puts text, boxes and lines into a scene. Every story draws with it. */
#pragma once

#include "scene/story_class.h"
#include "scene/theme.h"
#include "story/topics.h"

/* The floors and the usual sizes of type, and the frame's margins. */
enum {
    SMALLEST_LEGIBLE = 9, /* an overview leaves out smaller text */
    TYPE_FLOOR = 24,
    TYPE_HEADING = 26,
    TYPE_BODY = 32,
    MARGIN_ACROSS = 56,
    MARGIN_DOWN = 46,
    HEADING_HEIGHT = 44,
};

/* Text lies just above the boxes and paths of its layer. */
typedef enum {
    LAYER_BAND = 0,
    LAYER_LIGHT = 2,
    LAYER_LINE = 4,
    LAYER_MAIN = 6,
    LAYER_STRIKE = 7, /* a line that is meant to cross a text of the main layer */
    LAYER_FLYING = 8, /* what travels over other panels */
} Layer;

/* A small value: copy it to draw with another motion, layer or topic. */
typedef struct {
    Scene *scene; /* NULL if it only measures */
    const Theme *theme;
    Typesetter *typesetter;
    Motion motion;
    Layer layer;
    Topic topic;
} Canvas;

typedef struct {
    Font font;
    double size;
    Color color;
} TextStyle;

typedef struct {
    Color fill;
    Color stroke;
    double line_width;
    double radius;
    double dash;
} Paint;

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

static const Font PROSE = {FONT_PROSE, false};
static const Font PROSE_BOLD = {FONT_PROSE, true};
static const Font SYMBOL = {FONT_SYMBOL, false};
static const Font SYMBOL_BOLD = {FONT_SYMBOL, true};
static const Font CODE = {FONT_CODE, false};

Canvas canvas_for(const Story *story, Scene *scene);
Canvas canvas_with(const Canvas *canvas, Layer layer, Motion motion);
Canvas canvas_about(const Canvas *canvas, Topic topic);

/* Widths are in ems: multiply by the type size. */
double canvas_measure(const Canvas *canvas, const char *string, Font font);

/* The room for any number up to `largest`. */
double canvas_digits_width(const Canvas *canvas, int largest);

/* The string, with an ellipsis for its middle or its end if it is too wide. The caller frees it. */
typedef enum { CUT_MIDDLE, CUT_END } Cut;
char *canvas_shorten(const Canvas *canvas, const char *string, Font font, double ems, Cut cut);

/* Fails if no installed font can draw the string. */
bool canvas_require_glyphs(const Canvas *canvas, const char *string, GError **error);

/* `at.y` is the middle of the capitals. */
void canvas_text(const Canvas *canvas, ShapeId id, const char *string, Point at, Align align,
                 TextStyle style);
void canvas_number(const Canvas *canvas, ShapeId id, int number, Point at, Align align,
                   TextStyle style);

/* Centres a text in a rectangle, shortened to its width. */
void canvas_label(const Canvas *canvas, ShapeId id, const char *string, Rect rect, TextStyle style);

void canvas_box(const Canvas *canvas, ShapeId id, Rect rect, Paint paint);

/* `points` are a start and three for each cubic segment. A filled path is closed. */
void canvas_curve(const Canvas *canvas, ShapeId id, const Point *points, int count, Paint paint);

/* Straight segments through up to five points. */
void canvas_lines(const Canvas *canvas, ShapeId id, const Point *points, int count, Paint paint);

/* A filled arrowhead with its tip at `tip`, pointing away from `tail`. */
void canvas_arrowhead(const Canvas *canvas, ShapeId id, Point tail, Point tip, double length,
                      Color color);

/* Draws a panel's name from the wording, and returns the room below it. */
Rect canvas_heading(const Canvas *canvas, const char *key, Rect area);

Paint paint_line(Color color, double width);
Paint paint_accent(const Theme *theme, Accent accent, double radius);

/* A box lit in a production's colour. */
Paint paint_lit(const Theme *theme, Color color, double radius);

double corner_radius(Corners corners, double height);
