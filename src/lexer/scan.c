#include "lexer/scan.h"

#include "base/limits.h"
#include "lexer/compete.h"
#include "lexer/faults.h"
#include "lexer/line_end.h"
#include "lexer/modes.h"
#include "lexer/pattern.h"
#include "lexer/unknown.h"

#include <string.h>

enum { MOST_IDLE_TURNS = 1000 };

typedef struct {
    Arena arena;
    const RuleSet *set;
    const Grammar *grammar;
    const Source *input;
    Notes *notes; /* NULL once it has the one warning that a scan gives */
    GError **error;
    GArray *tokens;

    Modes modes;
    uint32_t joined_start;            /* where the text kept by yymore() began, or NOWHERE */
    int idle_turns;                   /* in a row, that consumed nothing */
    SymbolId characters[BYTE_VALUES]; /* the terminal whose literal is that byte */
} Scan;

/* The text scanned may have a line break that the input lacks. */
static Span input_span(const Scan *scan, uint32_t start, uint32_t end)
{
    start = MIN(start, scan->input->length);
    return (Span){start, MIN(end, scan->input->length) - start};
}

static bool stop_runaway(const Scan *scan, const LexRule *rule)
{
    uint32_t offset = scan->arena.place.offset;
    return fail_runaway(scan->error, scan->input, input_span(scan, offset, offset), rule);
}

static LexActionKind action_kind(const Scan *scan, const LexRule *rule)
{
    const Place *place = &scan->arena.place;
    if (rule->action.kind != DO_CHARACTER)
        return rule->action.kind;
    bool known = scan->characters[(unsigned char)place->text[place->offset]] != NO_SYMBOL;
    return known ? DO_CHARACTER : DO_ERROR;
}

static Candidate choose(Scan *scan, ScanStep *step)
{
    Candidate best = compete(&scan->arena, false);
    LexActionKind kind =
        best.length ? action_kind(scan, rule_set_rule(scan->set, best.rule)) : DO_ERROR;
    if (kind != DO_ERROR && kind != DO_ECHO)
        return best;
    Candidate fallback = compete(&scan->arena, true);
    step->by_fallback = fallback.length >= MAX(best.length, 1);
    return step->by_fallback ? fallback : best;
}

/* A string that a mode reads piece by piece and returns at the closing quote is all one token. */
static uint32_t token_start(const Scan *scan, const ScanStep *step)
{
    if (scan->joined_start != NOWHERE)
        return scan->joined_start;
    const char *text = scan->arena.place.text;
    char last = text[step->offset + MAX(step->taken, 1) - 1];
    bool is_closer = strchr("\"'`)]}", last) != NULL;
    bool closes_pieces = step->next_mode == FIRST_MODE && scan->modes.piece_start != NOWHERE;
    return closes_pieces &&
                   (is_closer || (g_ascii_ispunct(last) && last == text[scan->modes.piece_start]))
               ? scan->modes.piece_start
               : step->offset;
}

static bool add_token(Scan *scan, Token token)
{
    if (scan->tokens->len >= LIMIT_TOKENS)
        return fail_at(scan->error, scan->input, token.span,
                       "the input is longer than the limit of %d tokens", LIMIT_TOKENS);
    g_array_append_val(scan->tokens, token);
    return true;
}

/* Sets how much of the winner's match is consumed. */
static bool measure(Scan *scan, const LexRule *rule, uint32_t matched, ScanStep *step)
{
    const LexAction *action = &rule->action;
    int64_t taken = rule->head ? match_without_context(&scan->arena, rule, matched) : matched;
    if (taken == RUNAWAY)
        return stop_runaway(scan, rule);
    if (action->skips_past) {
        const char *start = scan->arena.place.text + step->offset;
        const char *end = strstr(start + taken, action->skips_past);
        if (!end)
            return fail_at(scan->error, scan->input,
                           input_span(scan, step->offset, step->offset + matched),
                           "this comment is never closed");
        taken = end - start + (int64_t)strlen(action->skips_past);
    }
    if (action->gives_back)
        taken = CLAMP(action->kept < 0 ? taken + action->kept : action->kept, 0, taken);
    /* Flex counts in bytes, but half a character is no text. */
    while (continues_character(scan->arena.place.text[step->offset + taken]))
        taken++;
    step->taken = (uint32_t)taken;
    scan->arena.allowance -= MAX(0, matched - taken - FREE_LOOKAHEAD); /* it will be read again */
    if (scan->arena.allowance < 0)
        return stop_runaway(scan, rule);
    scan->idle_turns = taken ? 0 : scan->idle_turns + 1;
    return scan->idle_turns <= MOST_IDLE_TURNS ||
           fail_idle(scan->error, scan->input,
                     input_span(scan, step->offset, step->offset + matched), rule);
}

static bool act(Scan *scan, const LexRule *rule, ScanStep *step)
{
    const LexAction *action = &rule->action;
    LexActionKind kind = action_kind(scan, rule);
    uint32_t end = step->offset + step->taken;
    Span span = input_span(scan, step->offset, end);
    if (kind == DO_ERROR && action->kind == DO_CHARACTER)
        return fail_unknown_token(scan->error, scan->set, scan->grammar, scan->input, span.offset,
                                  scan->tokens);
    if (kind == DO_ERROR || kind == DO_UNDECIDED)
        return fail_in_action(scan->error, scan->input, span, rule);
    if (kind == DO_ECHO && scan->notes && span.length && step->mode == FIRST_MODE &&
        !g_ascii_isspace(scan->input->text[span.offset]))
        warn_of_echo(g_steal_pointer(&scan->notes), scan->input, span);
    if (kind == DO_END)
        warn_of_rest(scan->notes, scan->input, span.offset + span.length, rule);

    if (modes_close_level(&scan->modes, action)) {
        step->outcome = SCAN_SKIP;
        return true;
    }
    step->next_mode = modes_next(&scan->modes, action);
    bool gives_token = kind == DO_TOKEN || kind == DO_CHARACTER;
    if (gives_token) {
        unsigned char first = (unsigned char)scan->arena.place.text[step->offset];
        step->token.symbol = kind == DO_TOKEN ? action->terminal : scan->characters[first];
        step->token.span = input_span(scan, token_start(scan, step), end);
        if (!add_token(scan, step->token))
            return false;
    }
    modes_enter(&scan->modes, step->next_mode, action, span);
    if (gives_token)
        scan->modes.piece_start = NOWHERE;
    scan->joined_start = action->joins_next ? MIN(scan->joined_start, step->offset) : NOWHERE;
    step->outcome = gives_token ? SCAN_TOKEN : kind == DO_END ? SCAN_END : SCAN_SKIP;
    return true;
}

/* Where the grammar has a token for it, a character that no rule accepts is not a fault. */
static void take_invalid(Scan *scan, ScanStep *step)
{
    const char *start = scan->input->text + step->offset;
    step->taken = (uint32_t)(g_utf8_next_char(start) - start);
    step->token = (Token){scan->grammar->invalid_token, {step->offset, step->taken}};
    if (add_token(scan, step->token))
        step->outcome = SCAN_TOKEN;
}

/* Leaves the step's outcome an error unless a rule wins and acts. */
static void take_turn(Scan *scan, ScanStep *step)
{
    Candidate winner = choose(scan, step);
    const LexRule *rule = winner.length ? rule_set_rule(scan->set, winner.rule) : NULL;
    LexActionKind kind = rule ? action_kind(scan, rule) : DO_ERROR;
    bool is_supplied = step->offset == scan->input->length;
    step->winner = winner.rule;
    if (scan->arena.runaway != NO_LEXER_RULE)
        stop_runaway(scan, rule_set_rule(scan->set, scan->arena.runaway));
    else if (is_supplied && (kind == DO_ERROR || kind == DO_UNDECIDED))
        step->outcome = SCAN_END;
    else if (kind == DO_ERROR && scan->grammar->invalid_token != NO_SYMBOL)
        take_invalid(scan, step);
    else if (!rule)
        fail_unknown_token(scan->error, scan->set, scan->grammar, scan->input, step->offset,
                           scan->tokens);
    else if (measure(scan, rule, winner.length, step))
        act(scan, rule, step);
}

static void report(const Scan *scan, ScanStep *step, const ScanObserver *observer)
{
    step->candidates = (const Candidate *)(void *)scan->arena.candidates->data;
    step->candidate_count = (int)scan->arena.candidates->len;
    observer->step(step, observer->data);
    g_array_set_size(scan->arena.candidates, 0);
}

static int end_rule(const Scan *scan)
{
    int found = NO_LEXER_RULE;
    for (int i = 0; i < (int)scan->set->rules->len; i++) {
        const LexRule *rule = rule_set_rule(scan->set, i);
        if (rule->text || rule->recogniser || rule->pattern ||
            !bitset_has(rule->modes, scan->modes.current))
            continue;
        if (!rule->fallback)
            return i;
        found = i;
    }
    return found;
}

/* Runs the <<EOF>> rule, if there is one. */
static bool finish(Scan *scan, const ScanObserver *observer)
{
    int mode = scan->modes.current;
    ScanStep step = {scan->input->length, mode, mode, .winner = end_rule(scan)};
    const LexRule *rule = step.winner < 0 ? NULL : rule_set_rule(scan->set, step.winner);
    LexActionKind kind = rule ? rule->action.kind : DO_END;
    bool is_unfinished = !scan->set->from_flex && scan->joined_start < scan->input->length;
    kind = kind == DO_UNDECIDED || is_unfinished ? DO_ERROR : kind;
    step.outcome = kind == DO_TOKEN ? SCAN_TOKEN : kind == DO_ERROR ? SCAN_ERROR : SCAN_END;
    step.token = (Token){kind == DO_TOKEN ? rule->action.terminal : NO_SYMBOL, {step.offset, 0}};
    if (observer)
        observer->step(&step, observer->data);
    if (is_unfinished)
        return fail_at(scan->error, scan->input, (Span){scan->joined_start, 0},
                       "the input ends before the token that starts here does");
    if (kind == DO_ERROR)
        return fail_at_end(scan->error, scan->input,
                           mode == FIRST_MODE ? NULL : &scan->modes.opener, rule);
    settle_line_end(scan->tokens, scan->input, scan->grammar, step.token.symbol);
    return kind != DO_TOKEN || add_token(scan, step.token);
}

static bool run(Scan *scan, const ScanObserver *observer)
{
    Place *place = &scan->arena.place;
    while (place->offset < place->length) {
        int mode = scan->arena.mode = scan->modes.current;
        ScanStep step = {place->offset, mode, mode, .outcome = SCAN_ERROR};
        take_turn(scan, &step);
        if (observer)
            report(scan, &step, observer);
        if (step.outcome == SCAN_ERROR)
            return false;
        if (step.outcome == SCAN_END && step.offset < scan->input->length)
            return true;
        place->offset = step.outcome == SCAN_END ? place->length : step.offset + step.taken;
    }
    return finish(scan, observer);
}

static void find_characters(Scan *scan)
{
    for (int byte = 0; byte < BYTE_VALUES; byte++) {
        bool is_wanted = scan->set->from_flex && byte < 0x80;
        char text[] = {(char)byte, '\0'};
        scan->characters[byte] = is_wanted ? terminal_spelled(scan->grammar, text) : NO_SYMBOL;
    }
}

Tokens *scan_input(const RuleSet *set, const Grammar *grammar, Source *input,
                   const ScanObserver *observer, Notes *notes, GError **error)
{
    if (!source_require_utf8(input, source_whole(input), error))
        return NULL;
    /* A last line is scanned as a whole one, whether or not it came with its line break. */
    bool is_unended = input->length > 0 && input->text[input->length - 1] != '\n';
    g_autofree char *text = g_strconcat(input->text, is_unended ? "\n" : "", NULL);
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Token));
    g_autoptr(GArray) mode_stack = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) candidates = observer ? g_array_new(FALSE, FALSE, sizeof(Candidate)) : NULL;
    Scan state = {
        .arena.place = {set, text, input->length + is_unended,
                        .assigns_with_colon = strstr(text, ":=") != NULL},
        .arena.allowance = LIMIT_SCAN_WORK + (int64_t)LIMIT_SCAN_WORK_PER_BYTE * input->length +
                           (int64_t)LIMIT_SCAN_WORK_PER_RULE * set->rules->len,
        .arena.runaway = NO_LEXER_RULE,
        .arena.candidates = candidates,
        .set = set,
        .grammar = grammar,
        .input = input,
        .notes = notes,
        .error = error,
        .tokens = items,
        .modes = {.stack = mode_stack, .piece_start = NOWHERE},
        .joined_start = NOWHERE,
    };
    find_characters(&state);
    if (!run(&state, observer))
        return NULL;

    Tokens *tokens = g_new0(Tokens, 1);
    tokens->source = source_ref(input);
    tokens->count = (int)items->len;
    Token end = {END_MARKER, {input->length, 0}};
    g_array_append_val(items, end);
    tokens->items = g_array_steal(items, NULL);
    return tokens;
}
