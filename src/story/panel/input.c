/* The input as a row of its own, for frames without the tree. */
#include "story/panel/panel.h"
#include "story/token_boxes.h"

static const double GAP = 0.4; /* ems */

/* Tokens that a new page repeats from the one before. */
enum { OVERLAP = 2 };

static double width_of(const Narration *narration, TokenId token)
{
    return token_box_width(token_text_width(narration, token)) * TYPE_BODY;
}

static double more_width(void)
{
    return (token_box_width(0) + GAP) * TYPE_BODY;
}

/* One past the last token of the page that starts at `first`. */
static TokenId page_end(const Narration *narration, TokenId first, double room)
{
    TokenId last = narration->trace->tokens->count;
    double used = first > 0 ? more_width() : 0;
    TokenId end = first;
    for (; end <= last; end++) {
        used += width_of(narration, end) + GAP * TYPE_BODY;
        if (used + (end < last ? more_width() : 0) > room && end > first)
            break;
    }
    return end;
}

static Needs needs(G_GNUC_UNUSED const Narration *narration, G_GNUC_UNUSED double width)
{
    Size size = {700, HEADING_HEIGHT + TOKEN_HEIGHT * TYPE_BODY + TOKEN_NOTE_HEIGHT};
    return (Needs){size, size};
}

/* For each token, the first of the page on which it is the lookahead. */
static void *plan(const Narration *narration, Rect area)
{
    int count = narration->trace->tokens->count + 1;
    TokenId *firsts = g_new0(TokenId, (gsize)count);
    for (TokenId token = 0; token < count;) {
        TokenId first = MAX(token - OVERLAP, 0);
        while (page_end(narration, first, area.width) <= token)
            first++;
        for (TokenId end = page_end(narration, first, area.width); token < end; token++)
            firsts[token] = first;
    }
    return firsts;
}

static void draw_more(const Canvas *canvas, int side, Rect rect)
{
    rect.width = token_box_width(0) * TYPE_BODY;
    canvas_label(canvas, shape_id("input-more", side, lround(rect.x)), "…", rect,
                 (TextStyle){SYMBOL_BOLD, TYPE_BODY, canvas->theme->colors.muted});
}

static void draw(const void *firsts, const Canvas *canvas, const Narration *narration,
                 const Moment *moment, Rect area)
{
    Rect rect = canvas_heading(canvas, "input", area);
    rect.height = TOKEN_HEIGHT * TYPE_BODY;
    TokenId first = ((const TokenId *)firsts)[moment->token];
    TokenId end = page_end(narration, first, area.width);
    Canvas row = *canvas;
    row.motion.move = (Phase){0.05, 0.5};
    row.motion.enter = (Phase){0.42, 0.6};
    if (first > 0) {
        draw_more(&row, 0, rect);
        rect.x += more_width();
    }
    for (TokenId token = first; token < end; token++) {
        rect.width = width_of(narration, token);
        token_draw(&row, narration, moment, token, rect, TYPE_BODY, area);
        rect.x += rect.width + GAP * TYPE_BODY;
    }
    if (end <= narration->trace->tokens->count)
        draw_more(&row, 1, rect);
}

const PanelClass INPUT_PANEL = {.needs = needs, .plan = plan, .draw = draw, .free_plan = g_free};
