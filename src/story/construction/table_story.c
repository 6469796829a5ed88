/* Beside the table stand a state's items, or the grammar, and under them the evidence from which
 * each entry travels to its cell. */
#include "story/construction/card.h"
#include "story/construction/stories.h"
#include "story/construction/table_grid.h"

/* A table of many rows has small type, which the card must not dwarf. */
enum { LARGEST_CARD_TYPE = 40, MANY_ROWS = 14, MOST_STATES_MEASURED = 200 };

/* The most that the card takes of the body. */
static const double CARD_SHARE = 0.38;

/* In ems. */
static const double NARROWEST_CARD = 11.5;
static const double EVIDENCE_HEADING = 2.1;
static const double EVIDENCE_INDENT = 0.55;
static const double EVIDENCE_LINES = 2;

typedef struct {
    Lesson lesson;
    TableScript script;
    TableGrid grid;
    double size;
    Rect card_area, evidence_area;
} TableStory;

static Wording wording_at(Story *story, int step)
{
    const TableStory *self = (TableStory *)story;
    return table_wording(&self->lesson, &self->script, step);
}

static bool lists_items(const TableStory *self, int row)
{
    return self->script.analysis->automaton && row >= 0;
}

/* The caller frees `items` after the card. */
static Card card_of_row(const TableStory *self, int row, ItemSet **items)
{
    const Lesson *lesson = &self->lesson;
    if (!lists_items(self, row))
        return card_of_grammar(lesson, self->size, lesson_label(lesson, "grammar", NULL));
    *items = automaton_items(self->script.analysis->automaton, row);
    Card card =
        card_start(lesson, shape_id("items", 0, 0), shape_id("state", row, 0), self->size,
                   lesson_label(lesson, "figure-state", (Filler[]){{"state", .number = row}, {0}}));
    card.shaded_from = (*items)->kernel_count;
    card_add_items(&card, *items, (*items)->count);
    return card;
}

static void light_if_cause(const Grammar *grammar, CardLine *line, Claim claim)
{
    Item item = line->item;
    const Rule *rule = &grammar->rules[item.rule];
    ActionKind kind = claim.action.kind;
    if (kind == ACTION_SHIFT || kind == ACTION_GOTO) {
        if (item.dot < rule->length && rule->rhs[item.dot] == claim.column) {
            line->lit = true;
            line->cause = item.dot;
        }
    } else if (item.rule == (kind == ACTION_ACCEPT ? START_RULE : claim.action.target)) {
        line->lit |= item.dot < 0 || item.dot == rule->length;
    }
}

static void draw_evidence(const TableStory *self, const Canvas *canvas, const Evidence *evidence,
                          double top)
{
    if (!evidence->heading)
        return;
    Canvas paged = canvas_with(canvas, LAYER_MAIN, window_motion());
    Rect area = self->evidence_area;
    area.height += area.y - top;
    area.y = top;
    double heading = EVIDENCE_HEADING * self->size;
    phrase_draw(&paged, shape_id("evidence-heading", lround(top), 0), evidence->heading,
                (Point){area.x, area.y + heading * 0.66}, ALIGN_LEFT,
                fmax(self->size * 0.85, TYPE_FLOOR), area.width);
    chips_draw(evidence->chips, &paged, shape_id("evidence-note", 0, 0),
               (Rect){area.x, area.y + heading, area.width, area.height - heading}, self->size);
}

static void draw(Story *story, int step, Scene *scene)
{
    const TableStory *self = (TableStory *)story;
    Canvas canvas = canvas_for(story, scene);
    header_draw(&self->lesson.header, story, step, scene);

    int row = table_script_step(&self->script, step)->row;
    g_autoptr(ItemSet) items = NULL;
    g_auto(Card) card = card_of_row(self, row, &items);
    g_autoptr(GPtrArray) entries = table_script_entries(&self->script, step);
    for (int i = 0; i < (int)card.lines->len; i++) {
        for (guint e = 0; e < entries->len; e++)
            light_if_cause(self->lesson.grammar, card_line(&card, i),
                           ((const Entry *)entries->pdata[e])->claim);
    }
    card_arrange(&card, &canvas,
                 row < 0 ? rect_union(self->card_area, self->evidence_area) : self->card_area);
    card_draw(&card, &canvas);

    g_auto(Evidence) evidence = evidence_of(&self->lesson, &self->script, &canvas, step);
    draw_evidence(self, &canvas, &evidence, rect_bottom(card.box));
    table_grid_draw(&self->grid, &canvas, step, evidence.chips, rect_center(self->evidence_area));
}

static StepPace pace(Story *story, int number)
{
    const FillStep *step = table_script_step(&((TableStory *)story)->script, number);
    bool is_calm = step->row < 0 || (step->kind == FILL_CONFLICT && !step->quick);
    return (StepPace){is_calm ? 1.25 : LESSON_MOTION, step->quick};
}

static void finish(Story *story)
{
    TableStory *self = (TableStory *)story;
    table_grid_finish(&self->grid);
    table_script_finish(&self->script);
    lesson_finish(&self->lesson);
}

static const StoryClass TABLE_STORY = {draw, lesson_caption, pace, finish};

static char *section_title(Story *story, int step)
{
    const Analysis *analysis = ((Lesson *)story)->analysis;
    int row = table_script_step(&((TableStory *)story)->script, step)->row;
    if (row < 0)
        return NULL;
    return analysis->automaton
               ? state_title(story->direction.theme, row)
               : g_strdup(grammar_label(analysis->grammar, analysis_row(analysis, row)));
}

static GPtrArray *outlines(Story *story)
{
    return lesson_outlines(story, section_title);
}

/* A cell lists the steps that write and judge its entries. */
static Gloss *gloss(Story *story, Topic topic)
{
    const TableScript *script = &((TableStory *)story)->script;
    Gloss *found = lesson_gloss(story, topic);
    if (topic_kind(topic) != TOPIC_CELL)
        return found;
    int row = 0;
    while (analysis_row(script->analysis, row) != topic_first(topic))
        row++;
    int judged = 0;
    for (int i = script->row_starts[row]; i < script->row_starts[row + 1]; i++) {
        const Entry *entry = table_script_entry(script, i);
        if (entry->claim.column != topic_second(topic))
            continue;
        g_array_append_val(found->steps, entry->written);
        judged = entry->judged;
    }
    if (judged > 0)
        g_array_append_val(found->steps, judged);
    return found;
}

static const GuideClass TABLE_GUIDE = {
    .outlines = outlines, .gloss = gloss, .appendices = lesson_appendices};

/* In ems. Beside items, the grammar comes only first and last, when it has more room. */
static Size largest_card(const TableStory *self, const Canvas *gauge)
{
    const Automaton *automaton = self->script.analysis->automaton;
    int states = automaton ? MIN(automaton_state_count(automaton), MOST_STATES_MEASURED) : 0;
    Size largest = {NARROWEST_CARD, 0};
    for (int row = -1; row < states; row++) {
        g_autoptr(ItemSet) items = NULL;
        g_auto(Card) card = card_of_row(self, row, &items);
        Size own = card_measure(&card, gauge);
        largest.width = fmax(largest.width, own.width);
        largest.height = fmax(largest.height, row < 0 && automaton ? 0 : own.height);
    }
    return largest;
}

static void place_panels(TableStory *self, const Canvas *gauge)
{
    Rect body = self->lesson.header.body;
    bool upright = lesson_is_upright(&self->lesson);
    Size room = {body.width * (upright ? 1 : CARD_SHARE), body.height * (upright ? CARD_SHARE : 1)};
    Size card = largest_card(self, gauge);
    double evidence = EVIDENCE_HEADING + EVIDENCE_LINES * CHIP_PITCH + 0.01;
    double size =
        floor(fmin(room.width * 0.9 / card.width, room.height / (card.height + evidence)));
    size = CLAMP(size, TYPE_FLOOR,
                 analysis_row_count(self->script.analysis) > MANY_ROWS ? TYPE_BODY
                                                                       : LARGEST_CARD_TYPE);
    self->size = size;
    self->card_area = (Rect){body.x, body.y, fmin(card.width * size, room.width),
                             fmin(card.height * size, room.height - evidence * size)};
    Rect below = {body.x, rect_bottom(self->card_area),
                  upright ? body.width : self->card_area.width,
                  upright ? evidence * size : room.height - self->card_area.height};
    self->evidence_area = rect_grow(below, -EVIDENCE_INDENT * size, 0);

    Rect table = body;
    if (upright)
        table.y = rect_bottom(below) + LESSON_GAP / 2.0;
    else
        table.x = rect_right(below) + LESSON_GAP;
    /* The grammar has no frame, so it is its heading that the table's must be level with. */
    if (!upright && !self->script.analysis->automaton)
        table.y += card_heading_middle(size) - TYPE_HEADING * 0.6;
    table_grid_init(&self->grid, &self->lesson, &self->script, gauge, rect_intersect(table, body),
                    size + 8);
}

Story *table_story_new(const Analysis *analysis, const Direction *direction, GError **error)
{
    TableStory *self = lesson_new(&TABLE_STORY, sizeof *self, analysis->grammar, direction);
    g_autoptr(Story) story = &self->lesson.story;
    story->guide = &TABLE_GUIDE;
    self->lesson.analysis = analysis;
    if (!table_script_init(&self->script, analysis, error) ||
        !lesson_open(&self->lesson, method_title(analysis->method),
                     (int)self->script.steps->len - 1, wording_at, error))
        return NULL;
    Canvas gauge = canvas_for(story, NULL);
    place_panels(self, &gauge);
    return g_steal_pointer(&story);
}
