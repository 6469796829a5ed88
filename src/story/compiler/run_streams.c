/* Each character is a shape, so that what is there stays still while more is printed. */
#include "story/compiler/run_panels.h"

enum {
    TYPE_SIZE = 28,
    LINE_HEIGHT = 38,
    PADDING_ACROSS = 14,
    PADDING_DOWN = 6,
    PANEL_GAP = 16,
    MOST_LINES = 4,
    LOOK_BACK = 1024, /* bytes, which fill more lines than are ever shown */
};

typedef struct {
    const char *key;
    const GString *text;
    Rect rect;
    size_t end;      /* of what exists yet */
    size_t from, to; /* what the step read or printed; the line of `to` is in view */
    bool is_input;   /* it runs on past line breaks, and what has been read is muted */
} Tape;

typedef struct {
    size_t offset;
    char text[8];
    bool is_sign; /* it stands for a control character */
    int line;
    double x, width;
} Letter;

static Letter letter_at(const Canvas *gauge, const GString *text, size_t offset, size_t *length)
{
    gunichar character = g_utf8_get_char_validated(text->str + offset, -1);
    bool is_valid = g_unichar_validate(character);
    Letter letter = {offset, .is_sign = !is_valid || g_unichar_iscntrl(character)};
    *length = is_valid ? (size_t)g_unichar_to_utf8(character, NULL) : 1;
    if (letter.is_sign)
        character = character == '\n' ? 0x21B5 : g_ascii_isspace(text->str[offset]) ? ' ' : 0xB7;
    g_unichar_to_utf8(character, letter.text);
    letter.width = canvas_measure(gauge, letter.text, CODE) * TYPE_SIZE;
    return letter;
}

/* An array of Letter, up to the end of the line that is in view. */
static GArray *set_letters(const Tape *tape, const Canvas *gauge)
{
    GArray *letters = g_array_new(FALSE, FALSE, sizeof(Letter));
    size_t offset = (MAX(tape->to, LOOK_BACK) - LOOK_BACK) / LOOK_BACK * LOOK_BACK;
    while (offset < tape->end && continues_character(tape->text->str[offset]))
        offset++;
    Letter before = {0};
    for (size_t length = 0; offset < tape->end; offset += length) {
        Letter letter = letter_at(gauge, tape->text, offset, &length);
        bool follows_break =
            !tape->is_input && letters->len > 0 && tape->text->str[before.offset] == '\n';
        letter.x = before.x + before.width;
        letter.line = before.line;
        if (follows_break || letter.x + letter.width > tape->rect.width - 2 * PADDING_ACROSS) {
            if (offset >= tape->to)
                break;
            letter.x = 0;
            letter.line++;
        }
        g_array_append_val(letters, letter);
        before = letter;
    }
    return letters;
}

static int last_line(const GArray *letters)
{
    return letters->len > 0 ? g_array_index(letters, Letter, letters->len - 1).line : 0;
}

/* Takes room for a heading and some lines off the bottom of `room`, if it has it. */
static Rect take_lines(Rect *room, int lines)
{
    double frame = HEADING_HEIGHT + 2 * PADDING_DOWN;
    lines = MIN(lines, (int)floor((room->height - frame) / LINE_HEIGHT));
    if (lines < 1)
        return (Rect){0};
    double height = lines * LINE_HEIGHT + 2 * PADDING_DOWN;
    Rect rect = {room->x, rect_bottom(*room) - height, room->width, height};
    room->height -= HEADING_HEIGHT + height + PANEL_GAP;
    return rect;
}

StreamsPanel streams_panel_plan(const RunScript *script, const Canvas *gauge, Rect room)
{
    const Streams *streams = &script->finished->streams;
    size_t length = streams->output->len;
    g_autoptr(GArray) letters =
        set_letters(&(Tape){NULL, streams->output, room, length, length, length, false}, gauge);
    double bottom = rect_bottom(room);
    StreamsPanel panel = {.output = take_lines(&room, MIN(last_line(letters) + 1, MOST_LINES))};
    panel.input = take_lines(&room, streams->input->len > 0);
    double top = fmin(rect_bottom(room) + PANEL_GAP, bottom);
    panel.area = (Rect){room.x, top, room.width, bottom - top};
    return panel;
}

/* Returns the middle of the first line of what is new. */
static Point draw_tape(const Tape *tape, const Canvas *canvas)
{
    const Colors *colors = &canvas->theme->colors;
    Rect rect = tape->rect;
    Rect fresh = {0};
    if (rect_is_empty(rect))
        return (Point){0};
    canvas_heading(canvas, tape->key, (Rect){rect.x, rect.y - HEADING_HEIGHT, rect.width, 0});
    Canvas band = canvas_with(canvas, LAYER_BAND, canvas->motion);
    canvas_box(&band, shape_id(tape->key, 0, -1), rect,
               (Paint){.fill = colors->surface, .radius = 10});

    g_autoptr(GArray) letters = set_letters(tape, canvas);
    int top = MAX(last_line(letters) + 1 - (int)(rect.height / LINE_HEIGHT), 0);
    Canvas light = canvas_with(canvas, LAYER_LIGHT, canvas->motion);
    for (guint i = 0; i < letters->len; i++) {
        const Letter *letter = &g_array_index(letters, Letter, i);
        Rect cell = {rect.x + PADDING_ACROSS + letter->x,
                     rect.y + PADDING_DOWN + (letter->line - top) * LINE_HEIGHT, letter->width,
                     LINE_HEIGHT};
        if (letter->line < top)
            continue;
        bool is_muted = letter->is_sign || (tape->is_input && letter->offset < tape->from);
        canvas_text(canvas, shape_id(tape->key, (int64_t)letter->offset, 0), letter->text,
                    rect_center(cell), ALIGN_CENTER,
                    (TextStyle){CODE, TYPE_SIZE, is_muted ? colors->muted : colors->text});
        if (letter->offset >= tape->from && letter->offset < tape->to)
            fresh = cell.y == fresh.y ? rect_union(fresh, cell) : cell;
    }
    if (rect_is_empty(fresh))
        return rect_center(rect);
    light.motion.enter = tape->is_input ? (Phase){0.1, 0.3} : light.motion.enter;
    Paint paint = paint_accent(canvas->theme, colors->lookahead, 5);
    paint.line_width = 1.5;
    canvas_box(&light, shape_id(tape->key, (int64_t)tape->to, 1), rect_grow(fresh, 2, -1), paint);
    return rect_center(fresh);
}

Point streams_panel_draw(const StreamsPanel *panel, const RunScript *script, const Canvas *canvas,
                         int step)
{
    const Streams *streams = &script->finished->streams;
    const RunStep *now = run_step(script, step);
    const RunStep *before = run_step(script, step - (now->kind == RUN_INSTRUCTION));
    Tape input = {"run-input",      streams->input, panel->input, streams->input->len,
                  before->consumed, now->consumed,  true};
    while (input.from < input.to && g_ascii_isspace(input.text->str[input.from]))
        input.from++;
    Tape output = {"run-output",    streams->output, panel->output, now->printed,
                   before->printed, now->printed,    false};
    Point read = draw_tape(&input, canvas);
    Point printed = draw_tape(&output, canvas);
    return input.from < input.to ? read : printed;
}
