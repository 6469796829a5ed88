#include "story/header.h"

enum {
    TOP_LINE_HEIGHT = 44,
    HEADLINE_HEIGHT = 68,
    REASON_HEIGHT = 44,
    GAP_BELOW = 30,
    HEADLINE_SIZE = 52,
    COUNTER_SIZE = 28,
    NARROW_FRAME = 1400,
    /* Measuring every caption of a long story would cost more than it gains: a caption that needs
     * more lines than its fellows is set smaller. */
    CAPTIONS_MEASURED = 200,
};

Wording wording_new(const Theme *theme, const char *headline, Color color, const char *reason,
                    const Filler *fillers)
{
    g_autofree char *usual = g_strconcat(headline, "-reason", NULL);
    return (Wording){phrase_worded(theme, headline, PROSE_BOLD, color, fillers),
                     phrase_muted(theme, reason ? reason : usual, fillers)};
}

void wording_clear(Wording *wording)
{
    g_clear_pointer(&wording->headline, phrase_free);
    g_clear_pointer(&wording->reason, phrase_free);
}

Caption wording_to_caption(Wording wording)
{
    Caption caption = {phrase_plain(wording.headline), phrase_plain(wording.reason)};
    wording_clear(&wording);
    return caption;
}

static Wording edited_wording(const Header *header, Story *story, int step)
{
    const Colors *colors = &story->direction.theme->colors;
    const StepEdit *edit = story_edit(story, step);
    Wording wording = header->wording(story, step);
    if (edit->headline) {
        phrase_free(wording.headline);
        wording.headline = phrase_of(edit->headline, PROSE_BOLD, colors->text);
    }
    if (edit->reason) {
        phrase_free(wording.reason);
        wording.reason = phrase_of(edit->reason, PROSE, colors->muted);
    }
    return wording;
}

static void reserve_lines(Header *header, Story *story, int step, int most_lines)
{
    Canvas gauge = canvas_for(story, NULL);
    g_auto(Wording) wording = edited_wording(header, story, step);
    g_autoptr(GPtrArray) lines =
        phrase_wrap(&gauge, wording.reason, header->body.width / TYPE_BODY, most_lines);
    int added = MAX((int)lines->len - header->reason_lines, 0);
    header->reason_lines += added;
    header->body.y += added * REASON_HEIGHT;
    header->body.height -= added * REASON_HEIGHT;
}

static int most_lines_in(Size frame)
{
    return frame.height > frame.width ? 4 : frame.width < NARROW_FRAME ? 3 : 2;
}

void header_make_room(Header *header, Story *story, int step)
{
    reserve_lines(header, story, step, most_lines_in(story->direction.size));
}

Header header_plan(Story *story, const char *subject, int counted_steps, WordingFunc wording)
{
    const Direction *direction = &story->direction;
    Size frame = direction->size;
    bool narrow = frame.width < NARROW_FRAME;
    Header header = {subject, counted_steps,
                     wording, narrow || direction->title,
                     1,       .body = {MARGIN_ACROSS, 0, frame.width - 2 * MARGIN_ACROSS, 0}};
    header.body.y = MARGIN_DOWN + header.has_top_line * TOP_LINE_HEIGHT + HEADLINE_HEIGHT +
                    header.reason_lines * REASON_HEIGHT + GAP_BELOW;
    header.body.height = frame.height - MARGIN_DOWN - header.body.y;

    for (int step = counted_steps; step >= 0; step -= counted_steps / CAPTIONS_MEASURED + 1)
        header_make_room(&header, story, step);
    for (int i = 0; i < direction->edit_count; i++) {
        if (direction->edits[i].step <= counted_steps)
            reserve_lines(&header, story, direction->edits[i].step, most_lines_in(frame) + 1);
    }
    return header;
}

bool header_require_glyphs(const Story *story, GError **error)
{
    const Direction *direction = &story->direction;
    g_autoptr(GString) text = g_string_new(direction->title);
    for (int i = 0; i < direction->edit_count; i++) {
        const StepEdit *edit = &direction->edits[i];
        g_string_append(text, edit->headline ? edit->headline : "");
        g_string_append(text, edit->reason ? edit->reason : "");
    }
    g_autoptr(GList) wording = g_hash_table_get_values(direction->theme->wording);
    for (const GList *link = wording; link; link = link->next)
        g_string_append(text, link->data);
    Canvas gauge = canvas_for(story, NULL);
    return canvas_require_glyphs(&gauge, text->str, error);
}

/* Returns its width. */
static double draw_counter(const Header *header, const Canvas *canvas, int step, int steps,
                           double y)
{
    g_autoptr(Phrase) counter = phrase_new();
    bool numbered = step > 0 && step <= steps;
    phrase_add_wording(counter, canvas->theme, numbered ? "counter" : "counter-unnumbered", PROSE,
                       canvas->theme->colors.muted,
                       (Filler[]){{"method", .text = header->subject},
                                  {"step", .number = step},
                                  {"steps", .number = steps},
                                  {0}});
    /* Set from the right, with digits given one width, so that only the number changes from step
     * to step. */
    double width = 0;
    for (int i = (int)counter->len - 1; i >= 0; i--) {
        const TextRun *run = &g_array_index(counter, TextRun, i);
        g_autofree char *even = g_strdelimit(g_strdup(run->text), "123456789", '0');
        bool is_step = g_ascii_strtoll(run->text, NULL, 10) == step && step > 0;
        double advance =
            canvas_measure(canvas, is_step ? even : run->text, run->font) * COUNTER_SIZE;
        if (width + advance > header->body.width * 0.6)
            break;
        canvas_text(canvas, shape_id("counter", i, lround(width)), run->text,
                    (Point){rect_right(header->body) - width - advance / 2, y}, ALIGN_CENTER,
                    (TextStyle){run->font, COUNTER_SIZE, run->color});
        width += advance;
    }
    return width;
}

/* Any change in a caption makes all of it a new shape, so that no word is left standing alone. */
static int64_t wording_key(const Phrase *phrase)
{
    g_autofree char *text = phrase_plain(phrase);
    return (int64_t)text_hash(0, text);
}

static void draw_reason(const Header *header, const Canvas *canvas, const Phrase *reason, double y)
{
    double width = header->body.width;
    int size = TYPE_BODY;
    g_autoptr(GPtrArray) lines = phrase_wrap(canvas, reason, width / size, header->reason_lines);
    while (size > TYPE_FLOOR &&
           phrase_measure(canvas, lines->pdata[lines->len - 1]) * size > width) {
        size -= 2;
        g_ptr_array_unref(lines);
        lines = phrase_wrap(canvas, reason, width / size, header->reason_lines);
    }
    /* Narrower lines leave no single word alone on the last. */
    if (lines->len > 1 &&
        phrase_measure(canvas, lines->pdata[lines->len - 1]) * size < width * 0.15) {
        int count = (int)lines->len;
        g_ptr_array_unref(lines);
        lines = phrase_wrap(canvas, reason, width * 0.85 / size, count);
    }
    for (guint i = 0; i < lines->len; i++)
        phrase_draw(canvas, shape_id("reason", i, wording_key(reason)), lines->pdata[i],
                    (Point){header->body.x, y + (i + 0.5) * REASON_HEIGHT}, ALIGN_LEFT, size,
                    width);
}

void header_draw(const Header *header, Story *story, int step, Scene *scene)
{
    const double gap = 40;
    Canvas canvas = canvas_for(story, scene);
    g_auto(Wording) wording = edited_wording(header, story, step);
    double headline_top = MARGIN_DOWN + header->has_top_line * TOP_LINE_HEIGHT;
    Point headline = {header->body.x, headline_top + HEADLINE_HEIGHT * 0.45};
    Point first = {headline.x, header->has_top_line ? MARGIN_DOWN + 16 : headline.y};
    const Billing *billing = story->billing;
    double counter = draw_counter(header, &canvas, billing ? billing->step : step,
                                  billing ? billing->last_step : header->counted_steps, first.y);
    double beside_counter = header->body.width - counter - gap;

    if (story->direction.title) {
        g_autoptr(Phrase) title =
            phrase_of(story->direction.title, PROSE_BOLD, canvas.theme->colors.muted);
        phrase_draw(&canvas, shape_id("title", 0, 0), title, first, ALIGN_LEFT, COUNTER_SIZE,
                    beside_counter);
    }
    double width = header->has_top_line ? header->body.width : beside_counter;
    double size = floor(width / fmax(phrase_measure(&canvas, wording.headline), 1));
    size = CLAMP(size, TYPE_BODY, HEADLINE_SIZE);
    phrase_draw(&canvas, shape_id("headline", wording_key(wording.headline), 0), wording.headline,
                headline, ALIGN_LEFT, size, width);
    draw_reason(header, &canvas, wording.reason, headline_top + HEADLINE_HEIGHT);
}
