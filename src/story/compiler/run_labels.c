/* What the panels of the machine and its captions share. */
#include "lexer/visible.h"
#include "story/compiler/run_panels.h"
#include "story/phrase.h"

enum { EXCERPT_CHARACTERS = 28, EXCERPT_BYTES = 400, MOST_ARGUMENTS = 4, ARRAY_COLOR_SHIFT = 2 };

Color array_color(const Theme *theme, int32_t number)
{
    if (number == EMPTY_ARRAY)
        return theme->colors.muted;
    return g_array_index(theme->palette, Color,
                         ((guint)number + ARRAY_COLOR_SHIFT) % theme->palette->len);
}

static double widest_in(const Strip *strip, const Canvas *gauge, double widest)
{
    for (int i = strip->first; i < strip_end(strip); i++) {
        g_autofree char *text = word_text(strip_at(strip, i)->word);
        widest = fmax(widest, canvas_measure(gauge, text, SYMBOL_BOLD));
    }
    return widest;
}

double widest_value(const RunScript *script, const Canvas *gauge, bool of_elements)
{
    double widest = 1;
    for (int number = 0; number < (int)script->steps->len; number++) {
        const RunStep *step = run_step(script, number);
        for (guint i = 0; of_elements && i < step->arrays->len; i++)
            widest = widest_in(&g_array_index(step->arrays, ArrayShot, i).elements, gauge, widest);
        for (guint i = 0; !of_elements && i < step->frames->len; i++) {
            widest = widest_in(&run_frame(step, i)->locals, gauge, widest);
            widest = widest_in(&run_frame(step, i)->operands, gauge, widest);
        }
    }
    return widest;
}

char *frame_title(const RunScript *script, const FrameShot *frame)
{
    const Declaration *function = symbol_table_at(script->compilation->symbols, frame->function);
    int known = frame->locals.first == 0 ? MIN(frame->locals.total, MOST_ARGUMENTS) : 0;
    GString *title = g_string_append_c(g_string_new(function->name), '(');
    for (int i = 0; i < MIN(function->parameter_count, known + 1); i++) {
        g_autofree char *value =
            i < known ? word_text(strip_at(&frame->locals, i)->word) : g_strdup("…");
        g_string_append_printf(title, "%s%s", i > 0 ? ", " : "", value);
    }
    return g_string_free(g_string_append_c(title, ')'), FALSE);
}

char *node_excerpt(const Compilation *compilation, AbstractId node)
{
    const Tokens *tokens = compilation->tokens;
    Span whole = syntax_shape(compilation->syntax, node)->span;
    uint32_t end = whole.offset;
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Token *token = &tokens->items[source_rows_token_from(tokens, (int)whole.offset)];
         end < whole.offset + whole.length && text->len < EXCERPT_BYTES; token++) {
        g_string_append(text, token->span.offset > end ? " " : "");
        g_string_append_len(text, tokens->source->text + token->span.offset, token->span.length);
        end = token->span.offset + token->span.length;
    }
    return visible_excerpt(text->str, text->len - (text->str[text->len - 1] == ';'),
                           EXCERPT_CHARACTERS);
}

void remark_draw(const Canvas *canvas, ShapeId id, const char *key, int count, Rect room,
                 Align align)
{
    g_autofree char *text =
        wording_plain(canvas->theme, key, (Filler[]){{"count", .number = count}, {0}});
    if (canvas_measure(canvas, text, PROSE) * TYPE_FLOOR <= room.width)
        canvas_text(canvas, id, text, (Point){room.x + room.width * align / 2, rect_center(room).y},
                    align, (TextStyle){PROSE, TYPE_FLOOR, canvas->theme->colors.muted});
}
