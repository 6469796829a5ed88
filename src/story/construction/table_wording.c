#include "story/construction/table_wording.h"

/* A step, with what its sentences are made of. */
typedef struct {
    const Lesson *lesson;
    const Analysis *analysis;
    const FillStep *step;
    GPtrArray *entries;
    SymbolId column; /* of the first entry */
    Action action;   /* that is written, or wins */
    Action rival;
    Cell cell;        /* of a dispute */
    const Rule *rule; /* of the action, or else the start rule */
} Speaker;

char *action_text(Action action)
{
    if (action.kind == ACTION_SHIFT && action.target == NO_STATE)
        return g_strdup("s");
    return cell_text((Cell){action, .settlement = SETTLED_BY_DEFAULT});
}

static bool is_dispute(const FillStep *step)
{
    return step->kind == FILL_PRECEDENCE || step->kind == FILL_CONFLICT;
}

static Speaker speaker_of(const Lesson *lesson, const TableScript *script, int number,
                          GPtrArray *entries)
{
    const FillStep *step = table_script_step(script, number);
    Claim claim = table_script_entry(script, step->entry)->claim;
    Speaker speaker = {lesson,       script->analysis, step,         entries,
                       claim.column, claim.action,     claim.action, .rule = NULL};
    if (is_dispute(step)) {
        speaker.cell = table_script_cell(script, step);
        speaker.action = speaker.cell.action;
        speaker.rival = speaker.cell.rivals[0];
    }
    bool has_rule = speaker.action.kind == ACTION_REDUCE || speaker.action.kind == ACTION_PREDICT;
    speaker.rule = &lesson->grammar->rules[has_rule ? speaker.action.target : START_RULE];
    return speaker;
}

/* The terminal whose precedence speaks for an action, or NO_SYMBOL. */
static SymbolId giver_of(const Speaker *speaker, Action action)
{
    return action.kind == ACTION_REDUCE
               ? speaker->lesson->grammar->rules[action.target].precedence_symbol
               : speaker->column;
}

static int level_of(const Speaker *speaker, Action action)
{
    SymbolId giver = giver_of(speaker, action);
    return giver == NO_SYMBOL ? 0 : speaker->lesson->grammar->symbols[giver].precedence;
}

static bool same_action(Action a, Action b)
{
    return a.kind == b.kind && a.target == b.target;
}

/* Whether precedence takes the action out of a disputed cell, in which a conflict may remain. */
static bool is_overruled(const Speaker *speaker, Action action)
{
    for (int i = 0; speaker->step->kind == FILL_CONFLICT && i < speaker->cell.rival_count; i++) {
        if (same_action(action, speaker->cell.rivals[i]))
            return false;
    }
    return is_dispute(speaker->step) && !same_action(action, speaker->action);
}

typedef struct {
    const char *headline, *reason;
} Keys;

static Keys dispute_keys(const Speaker *speaker)
{
    ActionKind winner = speaker->action.kind;
    if (winner == ACTION_PREDICT)
        return (Keys){"fill-conflict-ll", "fill-conflict-reason-ll"};
    if (winner == ACTION_ERROR)
        return (Keys){"fill-emptied", "fill-emptied-reason"};
    bool is_thinned = (int)speaker->entries->len > speaker->cell.rival_count + 1;
    if (speaker->step->kind == FILL_CONFLICT)
        return (Keys){winner == ACTION_SHIFT || winner == ACTION_ACCEPT ? "fill-shift-reduce"
                                                                        : "fill-reduce-reduce",
                      is_thinned ? "fill-conflict-left-reason" : "fill-conflict-reason"};
    if (level_of(speaker, speaker->action) != level_of(speaker, speaker->rival))
        return (Keys){"fill-settled", "fill-higher-reason"};
    return (Keys){"fill-settled",
                  winner == ACTION_SHIFT ? "fill-right-reason" : "fill-left-reason"};
}

static Keys keys_of(const Speaker *speaker)
{
    Method method = speaker->analysis->method;
    bool several = speaker->entries->len > 1;
    switch (speaker->step->kind) {
    case FILL_SHIFT:
        return (Keys){"fill-shift", several ? "fill-shifts-reason"
                                    : speaker->action.target == NO_STATE
                                        ? "fill-shift-dropped-reason"
                                        : "fill-shift-reason"};
    case FILL_GOTO:
        return several ? (Keys){"fill-gotos", "fill-gotos-reason"}
                       : (Keys){"fill-goto", "fill-goto-reason"};
    case FILL_ACCEPT:
        return (Keys){"fill-accept", "fill-accept-reason"};
    case FILL_REDUCE:
        return (Keys){"fill-reduce", method == METHOD_LR0    ? "fill-reduce-reason-lr0"
                                     : method == METHOD_SLR1 ? "fill-reduce-reason-slr"
                                                             : "fill-reduce-reason"};
    case FILL_FIRST:
        return (Keys){"fill-predict", "fill-first-reason"};
    case FILL_FOLLOW:
        return (Keys){"fill-predict",
                      speaker->rule->length > 0 ? "fill-follow-reason" : "fill-empty-reason"};
    default:
        return dispute_keys(speaker);
    }
}

static Phrase *action_phrase(const Speaker *speaker, Action action)
{
    const Lesson *lesson = speaker->lesson;
    if (action.kind == ACTION_PREDICT)
        return lesson_rule(lesson, action.target, -1);
    g_autofree char *text = action_text(action);
    return phrase_of(text, SYMBOL_BOLD,
                     action_color(lesson->story.direction.theme, lesson->rule_colors, action));
}

static Phrase *giver_phrase(const Speaker *speaker, Action action)
{
    SymbolId giver = giver_of(speaker, action);
    return lesson_symbols(speaker->lesson, &giver, giver != NO_SYMBOL);
}

static Wording word_topic(const Speaker *speaker, Keys keys)
{
    const Lesson *lesson = speaker->lesson;
    const Rule *rule = speaker->rule;
    int count = is_dispute(speaker->step) ? 1 : (int)speaker->entries->len;
    g_autofree SymbolId *symbols = g_new0(SymbolId, (size_t)count);
    for (int i = 0; i < count; i++)
        symbols[i] = ((const Entry *)speaker->entries->pdata[i])->claim.column;
    RuleId number = (RuleId)(rule - lesson->grammar->rules);
    g_autoptr(Phrase) columns =
        (speaker->step->kind == FILL_GOTO ? lesson_names : lesson_symbols)(lesson, symbols, count);
    g_array_index(columns, TextRun, 0).color = lesson->story.direction.theme->colors.lookahead.text;
    g_autoptr(Phrase) plain = lesson_rule(lesson, number, -1);
    g_autoptr(Phrase) item = lesson_rule(lesson, number, rule->length);
    g_autoptr(Phrase) symbol = lesson_symbols(lesson, &rule->lhs, 1);
    g_autoptr(Phrase) body = lesson_symbols(lesson, rule->rhs, rule->length);
    g_autoptr(Phrase) cell = action_phrase(speaker, speaker->action);
    g_autoptr(Phrase) rival = action_phrase(speaker, speaker->rival);
    g_autoptr(Phrase) winner = giver_phrase(speaker, speaker->action);
    g_autoptr(Phrase) loser = giver_phrase(speaker, speaker->rival);
    return lesson_wording(lesson, keys.headline, keys.reason,
                          (Filler[]){{"state", .number = speaker->step->row},
                                     {"target", .number = speaker->action.target},
                                     {"columns", .phrase = columns},
                                     {"rule", .phrase = plain},
                                     {"item", .phrase = item},
                                     {"symbol", .phrase = symbol},
                                     {"body", .phrase = body},
                                     {"cell", .phrase = cell},
                                     {"rival", .phrase = rival},
                                     {"winner", .phrase = winner},
                                     {"loser", .phrase = loser},
                                     {0}});
}

Wording table_wording(const Lesson *lesson, const TableScript *script, int step)
{
    const Analysis *analysis = script->analysis;
    if (table_script_step(script, step)->row >= 0) {
        g_autoptr(GPtrArray) entries = table_script_entries(script, step);
        Speaker speaker = speaker_of(lesson, script, step, entries);
        return word_topic(&speaker, keys_of(&speaker));
    }
    Conflicts conflicts = table_conflicts(analysis->table);
    Filler fillers[] = {{"method", .text = method_title(analysis->method)},
                        {"count", .number = conflicts.cells},
                        {0}};
    if (step == 0)
        return lesson_wording(
            lesson, "fill-opening",
            analysis->automaton ? "fill-opening-reason" : "fill-opening-reason-ll", fillers);
    return lesson_wording(lesson, "fill-closing",
                          conflicts.cells > 1           ? "fill-closing-reason-conflicts"
                          : conflicts.cells == 1        ? "fill-closing-reason-conflict"
                          : conflicts.settled_cells > 0 ? "fill-closing-reason-settled"
                                                        : "fill-closing-reason",
                          fillers);
}

ShapeId evidence_id(int step, SymbolId column)
{
    return shape_id("evidence", step, column);
}

static const char *evidence_key(const Speaker *speaker)
{
    static const char *const KEYS[] = {
        [FILL_SHIFT] = "fill-transitions", [FILL_GOTO] = "fill-transitions",
        [FILL_ACCEPT] = "fill-end",        [FILL_REDUCE] = "fill-lookaheads",
        [FILL_FIRST] = "fill-first",       [FILL_FOLLOW] = "fill-follow",
        [FILL_PRECEDENCE] = "fill-levels", [FILL_CONFLICT] = "fill-rivals",
    };
    Method method = speaker->analysis->method;
    if (speaker->step->kind == FILL_REDUCE && (method == METHOD_LR0 || method == METHOD_SLR1))
        return method == METHOD_LR0 ? "fill-terminals" : "fill-follow";
    return KEYS[speaker->step->kind];
}

static char *evidence_text(const Speaker *speaker, Claim claim)
{
    const Grammar *grammar = speaker->lesson->grammar;
    FillKind kind = speaker->step->kind;
    g_autoptr(Phrase) phrase = NULL;
    if (kind == FILL_PRECEDENCE) {
        g_autoptr(Phrase) cell = action_phrase(speaker, claim.action);
        g_autoptr(Phrase) giver = giver_phrase(speaker, claim.action);
        phrase = lesson_label(speaker->lesson, "fill-level",
                              (Filler[]){{"cell", .phrase = cell},
                                         {"symbol", .phrase = giver},
                                         {"level", .number = level_of(speaker, claim.action)},
                                         {0}});
    } else if (kind == FILL_CONFLICT) {
        phrase = action_phrase(speaker, claim.action);
    } else if ((kind == FILL_SHIFT || kind == FILL_GOTO) && claim.action.target != NO_STATE) {
        phrase = lesson_label(speaker->lesson, "fill-transition",
                              (Filler[]){{"symbol", .text = grammar_label(grammar, claim.column)},
                                         {"target", .number = claim.action.target},
                                         {0}});
    }
    return phrase ? phrase_plain(phrase) : g_strdup(grammar_label(grammar, claim.column));
}

static void add_chip(Chips *chips, const Canvas *gauge, const Speaker *speaker, ShapeId id,
                     Claim claim)
{
    const Colors *colors = &gauge->theme->colors;
    g_autofree char *text = evidence_text(speaker, claim);
    Chip *chip = chips_add(chips, gauge, id, text);
    FillKind kind = speaker->step->kind;
    if (is_overruled(speaker, claim.action)) {
        chip->ink = colors->muted;
        chip->paint = (Paint){.stroke = colors->muted, .line_width = 2, .dash = 5};
        return;
    }
    Accent accent = kind == FILL_PRECEDENCE ? colors->success
                    : kind == FILL_CONFLICT ? colors->error
                                            : colors->lookahead;
    chip->paint = paint_accent(gauge->theme, accent, 0);
    chip->ink = accent.text;
}

Evidence evidence_of(const Lesson *lesson, const TableScript *script, const Canvas *gauge, int step)
{
    const Grammar *grammar = lesson->grammar;
    Evidence evidence = {NULL, chips_new()};
    g_autoptr(GPtrArray) entries = table_script_entries(script, step);
    if (entries->len == 0)
        return evidence;
    Speaker speaker = speaker_of(lesson, script, step, entries);
    g_autoptr(Phrase) symbol = lesson_symbols(lesson, &speaker.rule->lhs, 1);
    g_autoptr(Phrase) body = lesson_symbols(lesson, speaker.rule->rhs, speaker.rule->length);
    evidence.heading =
        lesson_label(lesson, evidence_key(&speaker),
                     (Filler[]){{"symbol", .phrase = symbol}, {"body", .phrase = body}, {0}});

    /* FOLLOW is shown whole, though FIRST may have filled some of its cells already. */
    for (int i = 0; speaker.step->kind == FILL_FOLLOW && i < grammar->terminal_column_count; i++) {
        Claim claim = {grammar->columns[i], speaker.action, true};
        if (bitset_has(sets_follow(script->analysis->sets, speaker.rule->lhs), claim.column))
            add_chip(evidence.chips, gauge, &speaker, evidence_id(step, claim.column), claim);
    }
    for (guint i = 0; speaker.step->kind != FILL_FOLLOW && i < entries->len; i++) {
        Claim claim = ((const Entry *)entries->pdata[i])->claim;
        add_chip(evidence.chips, gauge, &speaker,
                 evidence_id(step, is_dispute(speaker.step) ? (int)i : claim.column), claim);
    }
    return evidence;
}

void evidence_clear(Evidence *evidence)
{
    g_clear_pointer(&evidence->heading, phrase_free);
    g_clear_pointer(&evidence->chips, g_array_unref);
}
