/* The boxes of the input row: read, lookahead or still to come. */
#pragma once

#include "story/narration.h"

/* In ems. */
static const double TOKEN_HEIGHT = 1.8;
static const double LONGEST_TOKEN = 11;

/* The room under the row for the word that marks the lookahead. */
enum { TOKEN_NOTE_HEIGHT = 42 };

ShapeId token_shape(TokenId token);

/* The width, in ems, of the box around a text. */
double token_box_width(double text_ems);

/* The width of a token's text, in ems. */
double token_text_width(const Narration *narration, TokenId token);

/* The tokens with spaces between them, and an ellipsis for the middle if there are more than
 * `most`. The caller frees it. */
char *tokens_spelled(const Trace *trace, TokenId from, TokenId end, int most);

/* The same, with as many of them as fit in `ems`. */
char *tokens_fitted(const Canvas *gauge, const Trace *trace, TokenId from, TokenId end, int most,
                    double ems);

/* A box in the style of read input, or of input still to come. */
void token_box_draw(const Canvas *canvas, ShapeId id, const char *text, Rect rect, double size,
                    bool read);

/* A box that is struck out, as of input that recovery threw away. */
void token_box_draw_thrown(const Canvas *canvas, ShapeId id, const char *text, Rect rect,
                           double size);

/* A box in an accent's colours, as of the lookahead. */
void token_box_draw_lit(const Canvas *canvas, ShapeId id, const char *text, Rect rect, double size,
                        Accent accent);

/* Draws a token as it stands at `moment`; with no moment, as read. The note under the lookahead
 * stays within `area`. */
void token_draw(const Canvas *canvas, const Narration *narration, const Moment *moment,
                TokenId token, Rect rect, double size, Rect area);
