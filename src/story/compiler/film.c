#include "story/compiler/film.h"

#include "story/compiler/pipeline.h"
#include "story/compiler/syntax_stage.h"
#include "story/phrase.h"
#include "story/sequence.h"
#include "story/tokens/story.h"

enum { RUN_STEPS = 300 };

/* How many of its first steps the film shows of each stage. It is an overview of about three
 * minutes, in which every stage starts on the program's first definition. */
static const int FILM_STEPS[STAGE_COUNT] = {
    [STAGE_TOKENS] = 3,  [STAGE_PARSE] = 3, [STAGE_AST] = 0,
    [STAGE_SYMBOLS] = 7, [STAGE_CODE] = 4,  [STAGE_RUN] = 14,
};

static CompilerStage last_stage(CompilerShow show)
{
    return show.vm ? STAGE_RUN : show.compilation->reached;
}

/* The stories of these stages cannot show their errors, so the pipeline does. */
static bool ends_in_pipeline(CompilerShow show, CompilerStage stage)
{
    return show.compilation->fault.message && stage == show.compilation->reached &&
           (stage == STAGE_TOKENS || stage == STAGE_AST);
}

/* Of the text before any that is no token. */
static Story *scanning_story(const Compilation *compilation, const Direction *direction,
                             GError **error)
{
    Span scanned = {0, compilation->tokens->items[compilation->tokens->count].span.offset};
    g_autofree char *text = source_slice(compilation->source, scanned);
    g_autoptr(Source) source = source_new(compilation->source->name, text);
    return tokens_story_new(compilation->lexer, compilation->grammar, source, direction, error);
}

static Story *part_new(CompilerShow show, CompilerStage stage, const Direction *direction,
                       GError **error)
{
    const Compilation *compilation = show.compilation;
    switch (stage) {
    case STAGE_TOKENS:
        return scanning_story(compilation, direction, error);
    case STAGE_PARSE:
        if (!show.parse_view.panels)
            show.parse_view.panels = "tree,stack,source";
        return parse_story_new(compilation->trace, compilation->analysis, direction,
                               show.parse_view, error);
    case STAGE_AST:
        return compiler_ast_story_new(compilation, direction, error);
    case STAGE_SYMBOLS:
        return compiler_symbols_story_new(compilation, direction, error);
    case STAGE_CODE:
        return compiler_code_story_new(compilation, direction, error);
    default:
        return run_story_new(compilation, show.vm, show.most_steps, direction, error);
    }
}

static bool require_glyphs(Story *story, const Compilation *compilation, GError **error)
{
    Canvas gauge = canvas_for(story, NULL);
    return canvas_require_glyphs(&gauge, compilation->source->text, error);
}

/* The parse has by far the most steps. The film goes on without it, unless it ends there. */
static bool is_left_out(CompilerShow show, CompilerStage stage)
{
    return stage == STAGE_PARSE && stage < last_stage(show) &&
           !story_allows_steps(show.compilation->trace->step_count + 1, NULL);
}

/* Makes the stories of the stages from `first` on, and the pipeline after them. The parse is
 * adopted first, since its guide has the most to offer. */
static bool make_parts(Sequence *sequence, CompilerShow show, CompilerStage first,
                       Story *parts[STAGE_COUNT + 1], GError **error)
{
    static const CompilerStage ORDER[] = {STAGE_PARSE,   STAGE_TOKENS, STAGE_AST,
                                          STAGE_SYMBOLS, STAGE_CODE,   STAGE_RUN};
    const Direction *direction = sequence_direction(sequence);
    if (!require_glyphs(sequence_story(sequence), show.compilation, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        CompilerStage stage = ORDER[i];
        if (stage < first || stage > last_stage(show) || is_left_out(show, stage) ||
            (stage == STAGE_AST && !show.compilation->syntax))
            continue;
        parts[stage] = part_new(show, stage, direction, error);
        if (!parts[stage])
            return false;
        sequence_adopt(sequence, parts[stage]);
    }
    parts[STAGE_COUNT] = pipeline_story_new(show.compilation, show.vm, direction);
    sequence_adopt(sequence, parts[STAGE_COUNT]);
    return true;
}

static void add_pipeline_step(Sequence *sequence, Story *const *parts, int step)
{
    sequence_add(sequence, parts[STAGE_COUNT], (StepRange){step, step}, (Caption){0});
}

/* A step to show besides a stage's first and last ones, or 0: the first statement being built, or
 * the first jump being patched. */
static int find_highlight(const Compilation *compilation, CompilerStage stage, int last_step)
{
    if (stage == STAGE_AST) {
        int step = last_step;
        for (AbstractId id = 1; id < compilation->syntax->tree->count; id++)
            step -= syntax_is_statement(compilation->syntax, id);
        return step;
    }
    for (guint i = 0; stage == STAGE_CODE && i < compilation->code->events->len; i++) {
        if (g_array_index(compilation->code->events, CodeEvent, i).kind == CODED_PATCH)
            return (int)i + 1;
    }
    return 0;
}

static void add_stage(Sequence *sequence, CompilerShow show, Story *const *parts,
                      CompilerStage stage, int opening)
{
    bool stops_short = ends_in_pipeline(show, stage);
    if (parts[stage]) {
        int last = parts[stage]->last_step - stops_short;
        int highlight = find_highlight(show.compilation, stage, last);
        StepRange stretches[] = {{0, opening}, {highlight, highlight}, {last, last}};
        sequence_add_excerpt(sequence, parts[stage], stretches, G_N_ELEMENTS(stretches), last);
    }
    if (is_left_out(show, stage)) {
        int steps = show.compilation->trace->step_count;
        int card = PIPELINE_FIRST_STAGE + (int)stage;
        sequence_add(sequence, parts[STAGE_COUNT], (StepRange){card, card},
                     sequence_skip_caption(sequence, steps, steps));
    }
    if (stops_short)
        add_pipeline_step(sequence, parts, PIPELINE_ENDING);
}

static Sequence *sequence_for(CompilerShow show, const Direction *direction)
{
    g_autofree char *title = g_path_get_basename(show.compilation->source->name);
    return sequence_new(direction, title);
}

Story *stage_story_new(CompilerShow show, const Direction *direction, GError **error)
{
    CompilerStage stage = last_stage(show);
    show.most_steps = show.most_steps ? show.most_steps : RUN_STEPS;
    if (!ends_in_pipeline(show, stage)) {
        g_autoptr(Story) story = part_new(show, stage, direction, error);
        return story && require_glyphs(story, show.compilation, error) ? g_steal_pointer(&story)
                                                                       : NULL;
    }
    Sequence *sequence = sequence_for(show, direction);
    g_autoptr(Story) story = sequence_story(sequence);
    Story *parts[STAGE_COUNT + 1] = {NULL};
    if (!make_parts(sequence, show, stage, parts, error))
        return NULL;
    add_stage(sequence, show, parts, stage, G_MAXINT);
    return sequence_close(sequence, error) ? g_steal_pointer(&story) : NULL;
}

Story *film_story_new(CompilerShow show, const Direction *direction, GError **error)
{
    Sequence *sequence = sequence_for(show, direction);
    g_autoptr(Story) story = sequence_story(sequence);
    Story *parts[STAGE_COUNT + 1] = {NULL};
    int asked = show.most_steps;
    show.most_steps = asked ? asked : FILM_STEPS[STAGE_RUN];
    if (!make_parts(sequence, show, STAGE_TOKENS, parts, error))
        return NULL;
    add_pipeline_step(sequence, parts, PIPELINE_OPENING);
    for (CompilerStage stage = 0; stage <= last_stage(show); stage++) {
        int opening = asked ? asked : FILM_STEPS[stage];
        sequence_add_chapter(sequence, pipeline_stage_title(direction->theme, stage));
        add_pipeline_step(sequence, parts, PIPELINE_FIRST_STAGE + (int)stage);
        /* The story of the run has chosen its own steps. */
        add_stage(sequence, show, parts, stage, stage == STAGE_RUN ? G_MAXINT : opening);
    }
    if (show.vm && show.vm->has_halted) {
        sequence_add_chapter(sequence, wording_plain(direction->theme, "pipeline-summary", NULL));
        add_pipeline_step(sequence, parts, PIPELINE_ENDING);
    }
    return sequence_close(sequence, error) ? g_steal_pointer(&story) : NULL;
}
