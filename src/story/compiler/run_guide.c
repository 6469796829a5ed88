#include "story/compiler/code_listing.h"
#include "story/compiler/run_panels.h"
#include "story/compiler/run_wording.h"
#include "story/guide/grammar_guide.h"

enum { DEEPEST_SECTION = 12 };

static bool does(const RunScript *script, int step, Opcode opcode)
{
    const RunStep *shot = run_step(script, step);
    return shot->kind == RUN_INSTRUCTION &&
           bytecode_at(script->compilation->code, shot->done)->opcode == opcode;
}

/* A section for each call that is shown, up to its return or the first skip that leaves it. */
GPtrArray *run_outlines(const RunScript *script, const Theme *theme)
{
    GPtrArray *outlines = outlines_new();
    Outline *outline = outlines_add(outlines, wording_plain(theme, "run-outline", NULL));
    guint open[DEEPEST_SECTION];
    int32_t levels[DEEPEST_SECTION];
    int depth = 0;
    for (int step = 1; step < (int)script->steps->len; step++) {
        const RunStep *shot = run_step(script, step);
        const FrameShot *frame = run_frame(shot, 0);
        /* A skip may have left any call but main, and made another in its place. */
        while (shot->kind == RUN_SKIP && depth > 0 && levels[depth - 1] > MIN(frame->level, 1))
            depth--;
        if (does(script, step, OP_CALL) && depth < DEEPEST_SECTION) {
            open[depth] = outline->sections->len;
            levels[depth] = frame->level;
            outline_add(outline, frame_title(script, frame), depth++, (StepRange){step, step});
        }
        for (int i = 0; i < depth; i++)
            g_array_index(outline->sections, Section, open[i]).steps.last = step;
        while (depth > 0 && levels[depth - 1] > frame->level)
            depth--;
    }
    return outlines;
}

/* In ascending order and without repeats, so that the answer's place gives nothing away. */
static void offer(Question *question, Word answer, const int64_t *others, int count)
{
    for (int64_t least = INT32_MIN;;) {
        int64_t next = answer.bits >= least ? answer.bits : INT64_MAX;
        for (int i = 0; i < count; i++)
            next = others[i] >= least ? MIN(next, others[i]) : next;
        if (next > INT32_MAX)
            return;
        if (next == answer.bits)
            question->answer = (int)question->choices->len;
        g_ptr_array_add(question->choices, word_text((Word){(int32_t)next, answer.type}));
        least = next + 1;
    }
}

Question *run_question(const RunScript *script, const Theme *theme, int number)
{
    const RunStep *step = run_step(script, number);
    const Bytecode *code = script->compilation->code;
    const Instruction *instruction =
        step->kind == RUN_INSTRUCTION ? bytecode_at(code, step->done) : NULL;
    bool branches = does(script, number, OP_IF_FALSE) && instruction->operand != step->done + 1;
    if (!branches &&
        !(instruction && instruction->opcode >= OP_IADD && instruction->opcode <= OP_ICMPNE))
        return NULL;
    g_autofree char *text = instruction_text(code, step->done, false);
    Question *question =
        question_new(wording_plain(theme, branches ? "run-ask-next" : "run-ask-result",
                                   (Filler[]){{"instruction", .text = text}, {0}}));
    int64_t left = step->taken[0].word.bits;
    int64_t right = step->taken[1].word.bits;
    Word result = step->given.word;
    if (branches)
        offer(question, (Word){step->counter, TYPE_INT},
              (int64_t[]){step->done + 1, instruction->operand}, 2);
    else if (result.type == TYPE_BOOL)
        offer(question, result, (int64_t[]){false, true}, 2);
    else
        offer(question, result, (int64_t[]){left + right, right - left, result.bits ^ 1}, 3);
    return question;
}

static void add_uses(Gloss *gloss, const RunScript *script, Address address, DeclarationId variable)
{
    for (int step = 0; step < (int)script->steps->len; step++) {
        Address done = run_step(script, step)->done;
        if (done == NO_ADDRESS)
            continue;
        if (variable == NO_DECLARATION
                ? done == address
                : bytecode_at(script->compilation->code, done)->subject == variable)
            g_array_append_val(gloss->steps, step);
    }
    if (gloss->steps->len > 0)
        gloss->jump = g_array_index(gloss->steps, int, 0);
}

Gloss *run_gloss(const RunScript *script, const Theme *theme, Topic topic)
{
    const Compilation *compilation = script->compilation;
    int index = topic_first(topic);
    if (topic_kind(topic) == TOPIC_TOKEN)
        return token_gloss(compilation->grammar, compilation->tokens, theme, index);
    if (topic_kind(topic) == TOPIC_VARIABLE) {
        const Declaration *variable = symbol_table_at(compilation->symbols, index);
        Gloss *gloss =
            gloss_new(g_strdup_printf("%s %s", type_name(variable->type), variable->name));
        gloss->span = compilation->syntax->nodes[variable->node].token;
        Topic name = topic_of(
            TOPIC_TOKEN, source_rows_token_from(compilation->tokens, (int)gloss->span.offset), 0);
        g_array_append_val(gloss->marks, name);
        add_uses(gloss, script, NO_ADDRESS, index);
        return gloss;
    }
    const Instruction *instruction = bytecode_at(compilation->code, index);
    Gloss *gloss = gloss_new(instruction_text(compilation->code, index, true));
    gloss->span = instruction->span;
    if (instruction->node != 0)
        gloss_add_line(gloss, node_excerpt(compilation, instruction->node));
    add_uses(gloss, script, index, NO_DECLARATION);
    return gloss;
}
