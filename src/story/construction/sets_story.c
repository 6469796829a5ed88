/* The grammar stands beside the sets, and each addition travels from the symbol that causes it. */
#include "story/construction/card.h"
#include "story/construction/sets_sheet.h"
#include "story/construction/stories.h"

/* How many additions with one reason are told at leisure. */
enum { AT_LEISURE = 5 };

/* The most that the grammar takes of the body, and the least width of its heading in ems. */
static const double GRAMMAR_SHARE = 0.38;
static const double NARROWEST_GRAMMAR = 9;

typedef enum { FROM_TERMINAL, FROM_NONTERMINAL, FROM_LEFT_SIDE, ORIGIN_COUNT } Origin;

typedef struct {
    Lesson lesson;
    SetsScript script;
    SetsSheet sheet;
    Rect grammar_area;
    Window *rows;
    bool *quick; /* by step */
} SetsStory;

static Origin origin_of(const SetsScript *script, const SetsStep *step)
{
    if (step->source == LEFT_SIDE)
        return FROM_LEFT_SIDE;
    return grammar_is_terminal(script->grammar, sets_script_symbol(script, step, step->source))
               ? FROM_TERMINAL
               : FROM_NONTERMINAL;
}

/* How many nullable symbols the addition looks past. */
static int symbols_between(const SetsScript *script, const SetsStep *step)
{
    int length = script->grammar->rules[step->rule].length;
    return (step->source == LEFT_SIDE ? length : step->source) - step->place - 1;
}

static const char *reason_key(const SetsScript *script, const SetsStep *step)
{
    static const char *const KEYS[SET_KIND_COUNT][ORIGIN_COUNT][2] = {
        [SET_NULLABLE][FROM_LEFT_SIDE] = {"sets-empty-reason", "sets-vanishes-reason"},
        [SET_FIRST] = {{"sets-first-terminal-reason", "sets-first-past-terminal-reason"},
                       {"sets-first-reason", "sets-first-past-reason"}},
        [SET_FOLLOW] = {{"sets-follow-terminal-reason", "sets-follow-past-terminal-reason"},
                        {"sets-follow-reason", "sets-follow-past-reason"},
                        {"sets-follow-end-reason", "sets-follow-past-end-reason"}},
    };
    if (step->rule == START_RULE)
        return "sets-follow-start-reason";
    return KEYS[step->kind][origin_of(script, step)][symbols_between(script, step) > 0];
}

static Wording addition_wording(const SetsStory *self, int number, const char *set)
{
    const Lesson *lesson = &self->lesson;
    const SetsScript *script = &self->script;
    const SetsStep *step = sets_script_step(script, number);
    SymbolId gainer = sets_script_symbol(script, step, step->place);
    SymbolId giver = sets_script_symbol(script, step, step->source);
    g_autofree SymbolId *added = g_new0(SymbolId, (size_t)script->member_count);
    int count = 0;
    for (int member = 0; member < script->member_count - 1; member++) {
        if (sets_script_arrival(script, script->row_of[gainer], step->kind, member) == number)
            added[count++] = lesson->grammar->columns[member];
    }
    g_autoptr(Phrase) terminals = lesson_symbols(lesson, added, count);
    g_array_index(terminals, TextRun, 0).color = lesson->rule_colors[step->rule];
    g_autoptr(Phrase) symbol = lesson_symbols(lesson, &gainer, 1);
    g_autoptr(Phrase) source = lesson_symbols(lesson, &giver, 1);
    int skipped = symbols_between(script, step);
    g_autoptr(Phrase) between = lesson_symbols(
        lesson, skipped > 0 ? &lesson->grammar->rules[step->rule].rhs[step->place + 1] : NULL,
        skipped);
    g_autoptr(Phrase) rule = lesson_rule(lesson, step->rule, -1);
    return lesson_wording(lesson, step->kind == SET_NULLABLE ? "sets-vanishes" : "sets-gains",
                          reason_key(script, step),
                          (Filler[]){{"set", .text = set},
                                     {"symbol", .phrase = symbol},
                                     {"source", .phrase = source},
                                     {"between", .phrase = between},
                                     {"terminals", .phrase = terminals},
                                     {"rule", .phrase = rule},
                                     {0}});
}

static Wording wording_at(Story *story, int number)
{
    const SetsStory *self = (SetsStory *)story;
    const SetsStep *step = sets_script_step(&self->script, number);
    const char *set = theme_word(story->direction.theme, SET_KEYS[step->kind]);
    if (number == 0)
        return lesson_wording(&self->lesson, "sets-title", "sets-opening-reason", NULL);
    if (step->rule != NO_RULE)
        return addition_wording(self, number, set);
    if (step->kind == SET_NULLABLE && step->pass == 1)
        return lesson_wording(&self->lesson, "sets-none-nullable", "sets-none-nullable-reason",
                              NULL);
    return lesson_wording(
        &self->lesson, step->kind == SET_NULLABLE ? "sets-nullable-done" : "sets-done",
        "sets-done-reason", (Filler[]){{"set", .text = set}, {"pass", .number = step->pass}, {0}});
}

static Phrase *grammar_heading(const SetsStory *self, int number)
{
    const SetsStep *step = sets_script_step(&self->script, number);
    const char *set = theme_word(self->lesson.story.direction.theme, SET_KEYS[step->kind]);
    return lesson_label(&self->lesson, number > 0 ? "sets-pass" : "grammar",
                        (Filler[]){{"set", .text = set}, {"pass", .number = step->pass}, {0}});
}

static void draw(Story *story, int number, Scene *scene)
{
    const SetsStory *self = (SetsStory *)story;
    const SetsStep *step = sets_script_step(&self->script, number);
    Canvas canvas = canvas_for(story, scene);
    header_draw(&self->lesson.header, story, number, scene);

    g_auto(Card) card =
        card_of_grammar(&self->lesson, self->sheet.size, grammar_heading(self, number));
    CardLine *line = card_find(&card, step->rule, -1);
    if (line) {
        line->lit = true;
        line->subject = step->place;
        line->cause = step->kind == SET_NULLABLE ? 0 : step->source;
    }
    card_arrange(&card, &canvas, self->grammar_area);
    card_draw(&card, &canvas);

    /* The end marker comes from the added rule, which is not listed. */
    Point from = line ? card_point(&card, line, line->cause)
                      : card_point(&card, card_line(&card, 0), LEFT_SIDE);
    canvas.motion = window_motion();
    sets_sheet_draw(
        &self->sheet, &canvas,
        (SetsView){number, window_page(self->rows, number), self->lesson.rule_colors, from});
}

static StepPace pace(Story *story, int number)
{
    const SetsStory *self = (SetsStory *)story;
    bool adds = sets_script_step(&self->script, number)->rule != NO_RULE;
    return (StepPace){adds ? LESSON_MOTION : 1, self->quick[number]};
}

static void finish(Story *story)
{
    SetsStory *self = (SetsStory *)story;
    g_free(self->quick);
    window_free(self->rows);
    sets_sheet_finish(&self->sheet);
    sets_script_finish(&self->script);
    lesson_finish(&self->lesson);
}

static const StoryClass SETS_STORY = {draw, lesson_caption, pace, finish};

static char *section_title(Story *story, int number)
{
    g_autoptr(Phrase) heading = grammar_heading((SetsStory *)story, number);
    return phrase_plain(heading);
}

static GPtrArray *outlines(Story *story)
{
    return lesson_outlines(story, section_title);
}

static Gloss *gloss(Story *story, Topic topic)
{
    Gloss *found = lesson_gloss(story, topic);
    for (int step = 1; found && step <= story->last_step; step++) {
        if (sets_script_step(&((SetsStory *)story)->script, step)->rule == topic_first(topic))
            g_array_append_val(found->steps, step);
    }
    return found;
}

static const GuideClass SETS_GUIDE = {.outlines = outlines, .gloss = gloss};

static int rows_needed(const void *data, int number, int needed[WINDOW_MOST_NEEDED])
{
    const SetsScript *script = data;
    const SetsStep *step = sets_script_step(script, number);
    if (step->rule == NO_RULE)
        return 0;
    needed[0] = script->row_of[sets_script_symbol(script, step, step->place)];
    if (step->rule == START_RULE || origin_of(script, step) == FROM_TERMINAL)
        return 1;
    needed[1] = script->row_of[sets_script_symbol(script, step, step->source)];
    return 2;
}

/* Places both panels for one size of type. Returns whether all is shown at that size. */
static bool place_at(SetsStory *self, const Canvas *gauge, Size grammar_ems, double size)
{
    Rect body = self->lesson.header.body;
    Size wanted = {fmax(grammar_ems.width, NARROWEST_GRAMMAR) * size, grammar_ems.height * size};
    bool stacked = body.width < body.height * 1.5;
    Rect rules = {body.x, body.y, fmin(wanted.width, body.width * (stacked ? 1 : GRAMMAR_SHARE)),
                  body.height};
    Rect sets = body;
    if (stacked)
        sets.height = body.height * (1 - GRAMMAR_SHARE) - LESSON_GAP / 2.0;
    else
        sets.x += rules.width + LESSON_GAP;
    sets = rect_intersect(sets, body);
    sets_sheet_finish(&self->sheet);
    self->sheet =
        sets_sheet_plan(&self->script, gauge, size, (Size){sets.width, sets.height / 2 - size});

    /* Above the sets, the grammar also gets the room that they do not need. */
    if (stacked) {
        rules.height = fmin(wanted.height, body.height * GRAMMAR_SHARE +
                                               fmax(sets.height - self->sheet.height - 1, 0));
        sets.y += rules.height + LESSON_GAP / 2.0;
        sets.height = rect_bottom(body) - sets.y;
    }
    self->grammar_area = rules;
    self->sheet.corner = (Point){sets.x, sets.y};
    double spare = sets.width - self->sheet.lefts[SET_KIND_COUNT];
    double widening = fmin(spare / 2, 8 * size);
    self->sheet.lefts[SET_FOLLOW] += widening;
    self->sheet.lefts[SET_KIND_COUNT] += 2 * widening;
    return wanted.width <= rules.width && wanted.height <= rules.height &&
           self->sheet.height <= sets.height && (spare > 0.5 || size <= TYPE_BODY);
}

static void place_panels(SetsStory *self, const Canvas *gauge)
{
    g_auto(Card) card = card_of_grammar(&self->lesson, 0, NULL);
    Size grammar_ems = card_measure(&card, gauge);
    double tallest = self->lesson.header.body.height / grammar_ems.height;
    int size = CLAMP((int)tallest / 2 * 2, TYPE_FLOOR, LARGEST_TYPE);
    while (!place_at(self, gauge, grammar_ems, size) && size > TYPE_FLOOR)
        size -= 2;
    SetsSheet *sheet = &self->sheet;
    sets_sheet_loosen(sheet, rect_bottom(self->lesson.header.body) - sheet->corner.y);
    double room = rect_bottom(self->lesson.header.body) - sheet->corner.y - sheet->heading_height;
    self->rows =
        window_plan((WindowSpec){self->script.row_count, sheet->heights, room,
                                 (int)self->script.steps->len, rows_needed, &self->script});
}

static void find_repetitions(SetsStory *self)
{
    const SetsScript *script = &self->script;
    int told[SET_KIND_COUNT][ORIGIN_COUNT][2] = {0};
    self->quick = g_new0(bool, script->steps->len);
    for (int number = 0; number < (int)script->steps->len; number++) {
        const SetsStep *step = sets_script_step(script, number);
        self->quick[number] =
            step->rule != NO_RULE &&
            is_repetition(
                &told[step->kind][origin_of(script, step)][symbols_between(script, step) > 0],
                AT_LEISURE);
    }
}

Story *sets_story_new(const Grammar *grammar, const Direction *direction, GError **error)
{
    SetsStory *self = lesson_new(&SETS_STORY, sizeof *self, grammar, direction);
    g_autoptr(Story) story = &self->lesson.story;
    story->guide = &SETS_GUIDE;
    if (!sets_script_init(&self->script, grammar, error) ||
        !lesson_open(&self->lesson, theme_word(direction->theme, "sets-subject"),
                     (int)self->script.steps->len - 1, wording_at, error))
        return NULL;
    Canvas gauge = canvas_for(story, NULL);
    place_panels(self, &gauge);
    find_repetitions(self);
    return g_steal_pointer(&story);
}
