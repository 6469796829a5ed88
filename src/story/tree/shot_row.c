/* The bottom row of a shot: tokens, and the texts that stand for several. */
#include "story/token_boxes.h"
#include "story/tree/builder.h"

enum { MOST_TOKENS_SPELLED = 7, LEAST_TOKENS_SKIPPED = 2 };

char *tokens_fold_text(const Narration *narration, TokenId from, TokenId end, double ems)
{
    return tokens_fitted(&narration->gauge, narration->trace, from, end,
                         end - from <= MOST_TOKENS_SPELLED ? MOST_TOKENS_SPELLED : 2, ems);
}

char *fold_text(const Forest *forest, const Piece *piece, double ems)
{
    return tokens_fold_text(forest->narration, piece->first, piece->end, fmin(ems, LONGEST_FOLD));
}

double row_token_width(const Builder *builder, TokenId token)
{
    double limit = builder->shot->framing.label_ems;
    return token_box_width(fmin(builder->forest->token_ems[token], limit > 0 ? limit : 4));
}

void row_cover(Builder *builder, TokenId first, TokenId end)
{
    builder->first_token = MIN(builder->first_token, first);
    builder->end_token = MAX(builder->end_token, end);
    builder->next_token = end;
}

double row_span_width(const Builder *builder, const Piece *piece)
{
    if (piece->token != NO_TOKEN)
        return row_token_width(builder, piece->token);
    g_autofree char *text = fold_text(builder->forest, piece, builder->shot->framing.label_ems);
    return token_box_width(canvas_measure(&builder->forest->narration->gauge, text, SYMBOL_BOLD));
}

/* Takes the next piece of the tokens before `end` that were thrown away and are under no tree on
 * show. Those from before the horizon share one. */
static bool take_thrown(Builder *builder, TokenId end, Piece *piece)
{
    TokenId first = builder->next_token;
    if (first >= end || trace_thrown_at(builder->trace, first) == NEVER)
        return false;
    TokenId old_end = MIN(end, builder->trace->steps[builder->shot->framing.horizon].lookahead);
    bool are_many = old_end - first >= LEAST_TOKENS_SKIPPED;
    *piece = are_many ? (Piece){PIECE_SKIPPED, NO_NODE, NO_TOKEN, NO_NODE, first, old_end}
                      : builder_piece(builder, PIECE_TOKEN, NO_NODE, first);
    row_cover(builder, first, are_many ? old_end : first + 1);
    return true;
}

void row_add_thrown(Builder *builder, TokenId end, int parent)
{
    for (Piece piece; take_thrown(builder, end, &piece);)
        builder_add(builder, piece,
                    (Place){PLACE_TOKEN, parent, .width = row_span_width(builder, &piece)});
}

void shot_measure_extent(Shot *shot, bool token_row_only)
{
    shot->left = HUGE_VAL;
    shot->right = -HUGE_VAL;
    for (int i = 0; i < (int)shot->places->len; i++) {
        const Place *place = shot_place(shot, i);
        shot->top_rank = MAX(shot->top_rank, place->rank);
        if (place->rank == 0 || !token_row_only) {
            shot->left = fmin(shot->left, place->x - place->width / 2);
            shot->right = fmax(shot->right, place->x + place->width / 2);
        }
    }
}

static void add_to_row(Builder *builder, Piece piece, double width, double left)
{
    builder_add(builder, piece, (Place){PLACE_TOKEN, -1, width, .x = left + width / 2});
}

void row_add_input(Builder *builder)
{
    Shot *shot = builder->shot;
    const Trace *trace = builder->trace;
    shot_measure_extent(shot, false);
    double start = shot->places->len ? shot->left : 0;
    shot_measure_extent(shot, true);
    bool row_is_empty = shot->left > shot->right;
    double x = row_is_empty ? start : shot->right + PIECE_GAP;
    TokenId lookahead = trace->steps[builder->version].lookahead;
    for (Piece piece; take_thrown(builder, lookahead, &piece);
         x += row_span_width(builder, &piece) + PIECE_GAP)
        add_to_row(builder, piece, row_span_width(builder, &piece), x);
    TokenId next = MAX(builder->end_token, lookahead);
    if (MIN(builder->first_token, next) > 0)
        add_to_row(builder, builder_piece(builder, PIECE_EARLIER, NO_NODE, NO_TOKEN),
                   ELLIPSIS_WIDTH,
                   (row_is_empty ? start : shot->left) - PIECE_GAP - ELLIPSIS_WIDTH);
    TokenId last = lookahead + shot->framing.ahead;
    if (last >= trace->tokens->count - 1)
        last = trace->tokens->count;
    for (; next <= last; next++) {
        add_to_row(builder, builder_piece(builder, PIECE_TOKEN, NO_NODE, next),
                   row_token_width(builder, next), x);
        x += row_token_width(builder, next) + PIECE_GAP;
    }
    if (last < trace->tokens->count)
        add_to_row(builder, builder_piece(builder, PIECE_LATER, NO_NODE, NO_TOKEN), ELLIPSIS_WIDTH,
                   x);
}
