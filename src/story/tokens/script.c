#include "story/tokens/script.h"

#include "base/limits.h"
#include "lexer/visible.h"

#include <stdlib.h>

enum { EXCERPT_CHARACTERS = 60 };

/* Until the rows are numbered, a bid's `row` is its rule. */
typedef struct {
    TokensScript *script;
    const Source *input;
    int token_count;
    int last_winner;
    bool *has_skipped_space; /* for each rule */
} Recorder;

static Turn *last_turn(const TokensScript *script)
{
    return &g_array_index(script->turns, Turn, script->turns->len - 1);
}

static bool is_blank_text(const Source *input, Span span)
{
    for (uint32_t i = 0; i < span.length; i++) {
        if (!g_ascii_isspace(input->text[span.offset + i]))
            return false;
    }
    return true;
}

static int compare_bids(const void *a, const void *b)
{
    const Bid *one = a;
    const Bid *other = b;
    return one->length != other->length ? (one->length > other->length ? -1 : 1)
                                        : one->row - other->row;
}

/* A fallback does not compete: it is shown alone, and only where it is taken. */
static void record_bids(const TokensScript *script, const ScanStep *step, Turn *turn)
{
    for (int i = 0; i < step->candidate_count; i++) {
        Candidate candidate = step->candidates[i];
        bool competes = !turn->by_fallback && !script->listing->rules[candidate.rule].is_default;
        if (competes || candidate.rule == step->winner)
            g_array_append_val(script->bids, ((Bid){candidate.rule, candidate.length}));
    }
    if (step->candidate_count == 0 && step->winner != NO_LEXER_RULE)
        g_array_append_val(script->bids, ((Bid){step->winner, 0}));
    turn->bid_count = (int)(script->bids->len - turn->first_bid);
    if (turn->bid_count > 1)
        qsort(&g_array_index(script->bids, Bid, turn->first_bid), (size_t)turn->bid_count,
              sizeof(Bid), compare_bids);
}

/* White space gets a step the first time only, and a run of skips by one rule gets one step. */
static bool passes_quietly(Recorder *recorder, const ScanStep *step, const Turn *turn)
{
    Turn *last = last_turn(recorder->script);
    if (turn->kind != TURN_SKIP || step->mode != step->next_mode)
        return false;
    if (turn->is_supplied)
        return true;
    if (last->kind == TURN_SKIP && last->mode == last->next_mode &&
        step->winner == recorder->last_winner &&
        last->taken.offset + last->taken.length == step->offset) {
        last->taken.length += turn->taken.length;
        last->is_blank &= turn->is_blank;
        last->repeats++;
        return true;
    }
    bool was_shown = recorder->has_skipped_space[step->winner];
    recorder->has_skipped_space[step->winner] |= turn->is_blank;
    return turn->is_blank && was_shown;
}

static void record(const ScanStep *step, void *data)
{
    Recorder *recorder = data;
    TokensScript *script = recorder->script;
    uint32_t length = recorder->input->length;
    bool stops_early = step->outcome == SCAN_END && step->offset < length;
    if ((step->outcome != SCAN_TOKEN && step->outcome != SCAN_SKIP && !stops_early) ||
        script->turns->len > LIMIT_STORY_STEPS)
        return;
    recorder->token_count += step->outcome == SCAN_TOKEN;
    Turn turn = {
        .kind = step->outcome == SCAN_TOKEN ? TURN_TOKEN : TURN_SKIP,
        .taken = {step->offset, MIN(step->taken, length - step->offset)},
        .first_bid = script->bids->len,
        .repeats = 1,
        .by_fallback = step->by_fallback,
        .is_supplied = step->offset == length && step->taken > 0,
        .mode = step->mode,
        .next_mode = step->next_mode,
        .token_count = recorder->token_count,
    };
    turn.is_blank = turn.kind == TURN_SKIP && is_blank_text(recorder->input, turn.taken);
    if (!stops_early && passes_quietly(recorder, step, &turn))
        return;
    record_bids(script, step, &turn);
    recorder->last_winner = step->winner;
    g_array_append_val(script->turns, turn);
}

/* Line breaks that ended the input were dropped after their turns, where the grammar has no use
 * for them. Only a token for the end of the input can follow them. */
static void forget_dropped_tokens(const TokensScript *script)
{
    Turn closer = *last_turn(script);
    bool has_closer = closer.kind == TURN_TOKEN && script_bids(script, &closer)->length == 0;
    while (last_turn(script)->token_count > script->tokens->count - has_closer)
        g_array_set_size(script->turns, script->turns->len - 1);
    closer.token_count = script->tokens->count;
    if (has_closer)
        g_array_append_val(script->turns, closer);
}

static void number_rows(const TokensScript *script)
{
    g_autofree int *row_of = g_new0(int, (gsize)script->listing->rule_count);
    for (guint i = 0; i < script->bids->len; i++)
        row_of[g_array_index(script->bids, Bid, i).row] = 1;
    for (int rule = 0; rule < script->listing->rule_count; rule++) {
        if (!row_of[rule] && script->listing->rules[rule].minor)
            continue;
        row_of[rule] = (int)script->rows->len;
        g_array_append_val(script->rows, rule);
    }
    for (guint i = 0; i < script->bids->len; i++) {
        Bid *bid = &g_array_index(script->bids, Bid, i);
        bid->row = row_of[bid->row];
    }
}

static Position *find_positions(const Tokens *tokens)
{
    Position *positions = g_new(Position, (gsize)tokens->count + 1);
    Position position = {1, 1};
    uint32_t known = 0;
    for (TokenId token = 0; token <= tokens->count; token++) {
        uint32_t offset = tokens->items[token].span.offset;
        position = positions[token] = source_advance(tokens->source, position, known, offset);
        known = offset;
    }
    return positions;
}

bool tokens_script_init(TokensScript *script, Lexer *lexer, Source *input, GError **error)
{
    script->listing = lexer_listing(lexer, input);
    script->rows = g_array_new(FALSE, FALSE, sizeof(int));
    script->bids = g_array_sized_new(FALSE, FALSE, sizeof(Bid), 1);
    script->turns = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Turn)), 1);
    g_autofree bool *has_skipped_space = g_new0(bool, (gsize)script->listing->rule_count);
    Recorder recorder = {script, input, 0, NO_LEXER_RULE, has_skipped_space};
    script->tokens = lexer_watch(lexer, input, (ScanObserver){record, &recorder}, error);
    if (!script->tokens ||
        !story_allows_steps(MAX((int)script->turns->len, script->tokens->count), error))
        return false;

    forget_dropped_tokens(script);
    int mode = last_turn(script)->next_mode;
    Turn end = {TURN_END,
                {input->length, 0},
                .mode = mode,
                .next_mode = mode,
                .token_count = script->tokens->count + 1};
    g_array_append_val(script->turns, end);
    number_rows(script);
    script->positions = find_positions(script->tokens);
    return true;
}

void tokens_script_finish(TokensScript *script)
{
    tokens_free(script->tokens);
    g_free(script->positions);
    listing_free(script->listing);
    g_array_unref(script->rows);
    g_array_unref(script->turns);
    g_array_unref(script->bids);
}

Color script_color(const TokensScript *script, SymbolId terminal)
{
    const GArray *palette = script->theme->palette;
    if (terminal <= END_MARKER)
        return script->theme->colors.muted;
    return g_array_index(palette, Color, (guint)(terminal - 1) % palette->len);
}

Color script_turn_color(const TokensScript *script, const Turn *turn)
{
    bool has_token = turn->kind == TURN_TOKEN;
    return script_color(script, has_token ? script->tokens->items[turn->token_count - 1].symbol
                                          : NO_SYMBOL);
}

/* A match may reach the line break that the scanner supplied, one byte past the input. */
static uint32_t length_in_input(const TokensScript *script, const Turn *turn, uint32_t length)
{
    const Source *input = script->tokens->source;
    uint32_t end = MIN(turn->taken.offset + length, input->length);
    while (continues_character(input->text[end]))
        end++;
    return end - turn->taken.offset;
}

char *script_excerpt(const TokensScript *script, const Turn *turn, uint32_t length)
{
    if (turn->is_supplied)
        return g_strdup("\\n");
    return visible_excerpt(script->tokens->source->text + turn->taken.offset,
                           length_in_input(script, turn, length), EXCERPT_CHARACTERS);
}

int script_characters(const TokensScript *script, const Turn *turn, uint32_t length)
{
    const char *text = script->tokens->source->text + turn->taken.offset;
    return (int)g_utf8_strlen(text, length_in_input(script, turn, length)) + turn->is_supplied;
}
