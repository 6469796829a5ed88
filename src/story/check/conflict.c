/* One cause of conflicts: the input that reaches it, its actions, and its two trees. */
#include "story/check/parts.h"
#include "story/token_boxes.h"

enum {
    INPUT_GAP = 36,
    INPUT_SIZE = 44,
    CARD_HEIGHT = 156,
    NARROW = 1200,
    CARD_GAP = 12,
    CARD_PADDING = 24,
    ITEM_SIZE = 46,
};

/* In ems. */
static const double TOKEN_GAP = 0.3;
static const double SIGN_WIDTH = 1.3;

static double token_width(const Canvas *canvas, const Grammar *grammar, SymbolId token)
{
    return token_box_width(
        fmin(canvas_measure(canvas, grammar_label(grammar, token), SYMBOL_BOLD), LONGEST_TOKEN));
}

/* Returns where the next thing starts. */
static double draw_sign(const Canvas *canvas, ShapeId id, const char *sign, Point left, double size)
{
    canvas_text(canvas, id, sign, (Point){left.x + (SIGN_WIDTH - TOKEN_GAP) * size / 2, left.y},
                ALIGN_CENTER, (TextStyle){SYMBOL_BOLD, size, canvas->theme->colors.text});
    return left.x + SIGN_WIDTH * size;
}

/* Of a long input, only the end is shown. */
static void draw_input(const Canvas *canvas, const Cause *cause, Rect area, double size)
{
    const Theme *theme = canvas->theme;
    const Grammar *grammar = cause->analysis->grammar;
    const Example *input = cause->input;
    Rect row = canvas_heading(canvas, input ? "check-input" : "check-no-input", area);
    if (!input)
        return;
    int first = input->dot;
    double used = token_width(canvas, grammar, cause->cell.column) + 2 * SIGN_WIDTH;
    for (; first > 0; first--) {
        used += token_width(canvas, grammar, example_token(input, first - 1)) + TOKEN_GAP;
        if (used * size > row.width)
            break;
    }
    Point at = {row.x + 2, row.y + 4 + TOKEN_HEIGHT * size / 2};
    if (first > 0)
        at.x = draw_sign(canvas, shape_id("input-cut", cause->number, 0), "…", at, size);
    for (int i = first; i <= input->dot; i++) {
        SymbolId token = example_token(input, i);
        ShapeId id = shape_id("input", cause->number, i);
        if (i == input->dot)
            at.x = draw_sign(canvas, id + 2, "•", at, size);
        Rect box = {at.x, row.y + 4, token_width(canvas, grammar, token) * size,
                    TOKEN_HEIGHT * size};
        if (i < input->dot)
            token_box_draw(canvas, id, grammar_label(grammar, token), box, size, true);
        else
            token_box_draw_lit(canvas, id, grammar_label(grammar, token), box, size,
                               theme->colors.lookahead);
        at.x = rect_right(box) + TOKEN_GAP * size;
    }
}

/* Symbols with a dot among them. */
typedef struct {
    const Grammar *grammar;
    const SymbolId *symbols;
    int count;
    int dot; /* -1 for none */
    Color color;
} Dotted;

static void add_dotted_part(Phrase *phrase, const Theme *theme, Dotted row, int first, int end)
{
    g_autoptr(GString) text = g_string_new(first > 0 ? " …" : "");
    for (int i = first; i <= end; i++) {
        if (i == row.dot) {
            phrase_add(phrase, text->str, SYMBOL, row.color);
            phrase_add(phrase, " •", SYMBOL_BOLD, theme->colors.text);
            g_string_truncate(text, 0);
        }
        if (i < end)
            g_string_append_printf(text, " %s", grammar_label(row.grammar, row.symbols[i]));
    }
    g_string_append(text, end < row.count ? " …" : row.count == 0 && row.dot < 0 ? " ε" : "");
    phrase_add(phrase, text->str, SYMBOL, row.color);
}

/* `lead`, then as many of the symbols around the dot as fit. */
static Phrase *dotted_phrase(const Canvas *gauge, TextRun lead, Dotted row, double ems)
{
    const int most_a_side = 24;
    int middle = MAX(row.dot, 0);
    int first = MAX(middle - most_a_side, 0);
    int end = MIN(middle + most_a_side, row.count);
    while (true) {
        g_autoptr(Phrase) phrase = phrase_of(lead.text, lead.font, lead.color);
        add_dotted_part(phrase, gauge->theme, row, first, end);
        if (phrase_measure(gauge, phrase) <= ems || (first == middle && end <= middle + 1))
            return g_steal_pointer(&phrase);
        if (middle - first >= end - middle)
            first++;
        else
            end--;
    }
}

static Phrase *action_phrase(const Theme *theme, Action action)
{
    g_autofree char *key = g_strconcat("check-action-", action_key(action.kind), NULL);
    return phrase_worded(theme, key, PROSE_BOLD, theme->colors.text,
                         (Filler[]){{"target", .number = action.target}, {0}});
}

typedef struct {
    Rect rect;
    double indent;    /* of the item and the example */
    double size;      /* of the first line */
    double item_size; /* no larger, and the same on every card */
    bool has_example;
} Card;

static void draw_card(const Showing *showing, const Canvas *canvas, const Cause *cause, int index,
                      Card card)
{
    const Theme *theme = canvas->theme;
    const Grammar *grammar = cause->analysis->grammar;
    const Choice *choice = &cause->choices[index];
    const Rule *rule = &grammar->rules[choice->item.rule];
    Color color = showing_colors(showing, grammar)[choice->item.rule];
    ShapeId id = shape_id("choice", cause->number, index);
    canvas_box(canvas, id, card.rect, paint_lit(theme, color, 14));

    double upper = card.rect.y + card.rect.height * 0.31;
    double lower = card.rect.y + card.rect.height * 0.73;
    double left = card.rect.x + CARD_PADDING;
    g_autoptr(Phrase) action = action_phrase(theme, choice->action);
    phrase_draw(canvas, id + 1, action, (Point){left, upper}, ALIGN_LEFT, card.size, card.indent);
    g_autoptr(Phrase) line =
        phrase_muted(theme, "check-line",
                     (Filler[]){{"line", .number = rule_line(grammar, choice->item.rule)}, {0}});
    phrase_draw(canvas, id + 2, line, (Point){left, lower}, ALIGN_LEFT, TYPE_FLOOR,
                card.indent - 8);

    double width = card.rect.width - 2 * CARD_PADDING - card.indent;
    bool has_example = card.has_example && choice->example;
    g_autofree char *lhs = canvas_shorten(canvas, grammar_label(grammar, rule->lhs), SYMBOL,
                                          width / card.item_size * 0.45, CUT_MIDDLE);
    g_autofree char *lead = g_strconcat(lhs, " →", NULL);
    g_autoptr(Phrase) item =
        dotted_phrase(canvas, (TextRun){lead, SYMBOL, color},
                      (Dotted){grammar, rule->rhs, rule->length, choice->item.dot, color},
                      width / card.item_size);
    phrase_draw(canvas, id + 3, item,
                (Point){left + card.indent, has_example ? upper : rect_center(card.rect).y},
                ALIGN_LEFT, card.item_size, width);
    if (!has_example)
        return;
    const GArray *sentence = choice->example->sentence;
    double size = fmax(card.size * 0.8, TYPE_FLOOR);
    g_autoptr(Phrase) example = dotted_phrase(
        canvas, (TextRun){(char *)theme_word(theme, "check-right-in"), PROSE, theme->colors.muted},
        (Dotted){grammar, (const void *)sentence->data, (int)sentence->len, choice->example->dot,
                 theme->colors.text},
        width / size);
    Canvas late = canvas_with(canvas, canvas->layer, canvas->motion);
    late.motion.enter = (Phase){0.65, 1};
    phrase_draw(&late, id + 4, example, (Point){left + card.indent, lower}, ALIGN_LEFT, size,
                width);
}

static Card plan_cards(const Canvas *gauge, const Cause *cause, Rect area)
{
    double pitch = fmin((area.height + CARD_GAP) / cause->choice_count, CARD_HEIGHT + CARD_GAP);
    Card card = {.rect = {area.x + 2, area.y, area.width - 4, pitch - CARD_GAP - 2}};
    card.size = CLAMP(floor(card.rect.height * 0.33), TYPE_FLOOR,
                      area.width < NARROW ? TYPE_BODY : ITEM_SIZE);
    double widest = 1;
    for (int i = 0; i < cause->choice_count; i++) {
        const Choice *choice = &cause->choices[i];
        g_autoptr(Phrase) action = action_phrase(gauge->theme, choice->action);
        g_autofree char *item =
            grammar_rule_text(cause->analysis->grammar, choice->item.rule, choice->item.dot);
        card.indent = fmax(card.indent, (phrase_measure(gauge, action) + 1.2) * card.size);
        widest = fmax(widest, canvas_measure(gauge, item, SYMBOL) + 0.5);
    }
    card.indent = fmin(card.indent, area.width * 0.4);
    double width = card.rect.width - 2 * CARD_PADDING - card.indent;
    card.item_size = CLAMP(floor(width / widest), TYPE_FLOOR, card.size);
    return card;
}

static double input_height(double size)
{
    return HEADING_HEIGHT + TOKEN_HEIGHT * size + INPUT_GAP;
}

double conflict_height(const Cause *cause)
{
    return input_height(INPUT_SIZE) + HEADING_HEIGHT +
           cause->choice_count * (CARD_HEIGHT + CARD_GAP) - CARD_GAP;
}

void conflict_draw(const Showing *showing, const Canvas *canvas, Slide slide, Rect area)
{
    const Cause *cause = slide.cause;
    const Theme *theme = canvas->theme;
    bool is_roomy = area.height + 1 >= conflict_height(cause) && area.width >= NARROW;
    double size = is_roomy ? INPUT_SIZE : TYPE_BODY;
    draw_input(canvas, cause, area, size);
    area.y += input_height(size);
    area.height -= input_height(size);

    g_autoptr(Phrase) remark =
        phrase_muted(theme, cause->analysis->automaton ? "check-state" : "check-row",
                     (Filler[]){{"state", .number = cause->cell.row},
                                {"method", .text = method_title(cause->analysis->method)},
                                {0}});
    if (cause->more_choices > 0)
        phrase_add_wording(remark, theme, "check-more-choices", PROSE, theme->colors.muted,
                           (Filler[]){{"count", .number = cause->more_choices}, {0}});
    Card card = plan_cards(canvas, cause, heading_draw(canvas, "check-choices", remark, area));
    card.has_example = slide.kind == SLIDE_FINDING && cause_shows_examples(cause);
    for (int i = 0; i < cause->choice_count; i++) {
        draw_card(showing, canvas, cause, i, card);
        card.rect.y += card.rect.height + CARD_GAP + 2;
    }
}

static TreePair *pair_of(TwoTrees two, Canvas gauge, Size room, bool is_alone)
{
    return (is_alone ? tree_pair_new_apart : tree_pair_new)(two.trees[0], two.trees[1], gauge,
                                                            room);
}

Slide trees_slide_new(const Cause *cause, Canvas gauge, Size room, bool is_alone, TreePair **trees)
{
    const Ambiguity *ambiguity = cause_ambiguity(cause);
    *trees = pair_of(ambiguity->whole, gauge, room, is_alone);
    bool is_part = ambiguity->part.trees[0]->node_count < ambiguity->whole.trees[0]->node_count &&
                   !tree_pair_is_legible(*trees);
    if (is_part) {
        tree_pair_free(*trees);
        *trees = pair_of(ambiguity->part, gauge, room, is_alone);
    }
    return (Slide){SLIDE_BOTH_TREES, cause, *trees, is_part, is_alone};
}

static Phrase *tree_title(const Showing *showing, const Cause *cause, Action action)
{
    const Theme *theme = showing->theme;
    const Grammar *grammar = cause->analysis->grammar;
    bool names_rule = action.kind == ACTION_REDUCE || action.kind == ACTION_PREDICT;
    g_autofree char *rule = grammar_rule_text(grammar, names_rule ? action.target : START_RULE, -1);
    Color color = action_color(theme, showing->rule_colors, action);
    return phrase_worded(theme, action_key(action.kind), PROSE_BOLD, theme->colors.text,
                         (Filler[]){{"token", grammar_label(grammar, cause->cell.column),
                                     .font = &SYMBOL_BOLD, .color = &theme->colors.lookahead.text},
                                    {"rule", rule, .font = &SYMBOL_BOLD, .color = &color},
                                    {0}});
}

void trees_draw(const Showing *showing, const Canvas *canvas, Slide slide, Rect area)
{
    Action actions[2];
    cause_tree_actions(slide.cause, actions);
    g_autoptr(Phrase) left = tree_title(showing, slide.cause, actions[0]);
    g_autoptr(Phrase) right = tree_title(showing, slide.cause, actions[1]);
    const Phrase *const titles[] = {left, right};
    int last = slide.kind != SLIDE_FIRST_TREE;
    if (slide.is_alone)
        tree_pair_draw_one(slide.trees, last, canvas, area, titles[last], -slide.cause->number);
    else
        tree_pair_draw(slide.trees, canvas, area, titles, last + 1, slide.cause->number);
}
