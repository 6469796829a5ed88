#include "story/compiler/run_wording.h"

#include "lexer/visible.h"
#include "story/compiler/code_listing.h"
#include "story/compiler/run_panels.h"

#include <inttypes.h>
#include <string.h>

enum { QUOTED_CHARACTERS = 30, LINE_CHARACTERS = 92 };

/* Each key has another with "-reason" after it. */
static const char *const KEYS[OPCODE_COUNT] = {
    [OP_ICONST] = "run-constant",
    [OP_AEMPTY] = "run-no-array",
    [OP_ILOAD] = "run-load",
    [OP_ISTORE] = "run-store",
    [OP_ALOAD] = "run-load-array",
    [OP_ASTORE] = "run-store",
    [OP_GLOAD] = "run-load-global",
    [OP_GSTORE] = "run-store-global",
    [OP_NEWARRAY] = "run-new-array",
    [OP_IALOAD] = "run-load-element",
    [OP_IASTORE] = "run-store-element",
    [OP_ARRAYLENGTH] = "run-array-length",
    [OP_INEG] = "run-unary",
    [OP_NOT] = "run-unary",
    [OP_CALL] = "run-call",
    [OP_RETURN] = "run-return",
    [OP_IRETURN] = "run-return-value",
    [OP_ARETURN] = "run-return-value",
    [OP_POP] = "run-pop",
    [OP_READ] = "run-read",
    [OP_PRINT] = "run-print",
    [OP_PRINTS] = "run-print-string",
    [OP_HALT] = "run-halt",
};

static const char *test_key(const SyntaxNode *node, bool holds)
{
    if (node->kind == SYNTAX_WHILE)
        return holds ? "run-loop-goes-on" : "run-loop-ends";
    if (node->kind == SYNTAX_IF)
        return holds ? "run-if-true" : "run-if-false";
    if (node->operation == OPERATOR_AND)
        return holds ? "run-and-true" : "run-and-false";
    return holds ? "run-or-true" : "run-or-false";
}

/* Whether the true result of +, - or * does not fit an int. */
static bool has_wrapped(Opcode opcode, const RunStep *step)
{
    int64_t left = step->taken[0].word.bits;
    int64_t right = step->taken[1].word.bits;
    int64_t exact = opcode == OP_IADD   ? left + right
                    : opcode == OP_ISUB ? left - right
                                        : left * right;
    return opcode <= OP_IMUL && exact != step->given.word.bits;
}

static const char *key_of(const RunScript *script, const RunStep *step)
{
    if (step->kind == RUN_OPENING)
        return "run-opening";
    if (step->kind != RUN_INSTRUCTION)
        return step->kind == RUN_SKIP ? "run-skip" : "run-error";
    const Instruction *instruction = bytecode_at(script->compilation->code, step->done);
    const SyntaxNode *node = &script->compilation->syntax->nodes[instruction->node];
    if (instruction->opcode == OP_IF_FALSE)
        return test_key(node, step->taken[0].word.bits);
    if (instruction->opcode == OP_GOTO)
        return node->kind == SYNTAX_WHILE ? "run-repeat"
               : node->kind == SYNTAX_IF  ? "run-past-else"
                                          : "run-past-operand";
    if (instruction->opcode == OP_ICONST && node->kind != SYNTAX_CONSTANT)
        return node->kind == SYNTAX_BINARY ? "run-decided" : "run-default";
    if (instruction->opcode == OP_CALL && instruction->node == 0)
        return "run-call-main";
    if (instruction->opcode == OP_CALL && bytecode_pops(script->compilation->code, step->done) == 0)
        return "run-call-bare";
    if (KEYS[instruction->opcode])
        return KEYS[instruction->opcode];
    return has_wrapped(instruction->opcode, step) ? "run-wrapped" : "run-binary";
}

/* The strings that stand for placeholders. */
typedef struct {
    GArray *fillers;
    GPtrArray *strings;
} Blanks;

/* Takes the text. */
static void fill(Blanks *blanks, const char *name, char *text, const Font *font, const Color *color)
{
    g_ptr_array_add(blanks->strings, text);
    g_array_append_vals(blanks->fillers, &(Filler){name, text, .font = font, .color = color}, 1);
}

static void fill_number(Blanks *blanks, const char *name, int64_t number)
{
    fill(blanks, name, g_strdup_printf("%" PRId64, number), NULL, NULL);
}

static char *shortened(const char *text)
{
    return visible_excerpt(text, strlen(text), QUOTED_CHARACTERS);
}

static void fill_instruction(Blanks *blanks, const RunScript *script, int number, const Color *ink)
{
    static const char *const TAKEN[MOST_TAKEN] = {"first", "second", "third"};
    const Compilation *compilation = script->compilation;
    const RunStep *step = run_step(script, number);
    const Instruction *instruction = bytecode_at(compilation->code, step->done);
    const AbstractNode *node = syntax_shape(compilation->syntax, instruction->node);
    g_autofree char *text = instruction_text(compilation->code, step->done, false);
    g_autofree char *operand = bytecode_operand_text(compilation->code, step->done);
    fill(blanks, "instruction", shortened(text), &PROSE_BOLD, ink);
    fill(blanks, "operand", shortened(operand), NULL, NULL);
    fill(blanks, "operator", g_strdup(node->label), NULL, NULL);
    fill(blanks, "value", word_text(step->given.word), NULL, NULL);
    for (int i = 0; i < MIN(step->taken_count, MOST_TAKEN); i++)
        fill(blanks, TAKEN[i], word_text(step->taken[i].word), NULL, NULL);
    if (instruction->subject != NO_DECLARATION)
        fill(blanks, "name",
             shortened(symbol_table_at(compilation->symbols, instruction->subject)->name), NULL,
             NULL);
    const FrameShot *frame =
        run_frame(run_step(script, number - (instruction->opcode != OP_CALL)), 0);
    if (frame->function != NO_DECLARATION) {
        fill(blanks, "call", frame_title(script, frame), NULL, NULL);
        fill(blanks, "function",
             shortened(symbol_table_at(compilation->symbols, frame->function)->name), NULL, NULL);
        fill_number(blanks, "resume", frame->resume);
    }
}

/* What the value that a step has pushed is wanted for, if that leaves the reason on one line. */
static void add_purpose(Phrase *reason, const RunScript *script, const Theme *theme,
                        const RunStep *step)
{
    const Compilation *compilation = script->compilation;
    const Strip *operands = &run_frame(step, 0)->operands;
    const Held *top = operands->total > 0 ? strip_at(operands, operands->total - 1) : NULL;
    if (!top || top->id != step->given.id || compilation->symbols->types[top->node] == TYPE_VOID)
        return;
    AbstractId user = syntax_shape(compilation->syntax, top->node)->parent;
    SyntaxKind kind = compilation->syntax->nodes[user].kind;
    bool decides = kind == SYNTAX_IF || kind == SYNTAX_WHILE;
    g_autofree char *text = decides ? g_strdup(syntax_shape(compilation->syntax, user)->label)
                                    : node_excerpt(compilation, user);
    g_autofree char *so_far = phrase_plain(reason);
    if (kind != SYNTAX_BLOCK &&
        g_utf8_strlen(so_far, -1) + g_utf8_strlen(text, -1) <= LINE_CHARACTERS)
        phrase_add_sentence(
            reason, theme, decides ? "run-for-test" : "run-for",
            (Filler[]){{"source", text, .font = &CODE, .color = &theme->colors.text}, {0}});
}

Wording run_wording(const RunScript *script, const Theme *theme, int number)
{
    const RunStep *step = run_step(script, number);
    const Vm *finished = script->finished;
    g_autoptr(GArray) fillers = g_array_new(TRUE, FALSE, sizeof(Filler));
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    Blanks blanks = {fillers, strings};
    fill_number(&blanks, "next", step->counter);
    fill_number(&blanks, "steps", finished->steps);
    fill_number(&blanks, "skipped", step->steps - run_step(script, MAX(number - 1, 0))->steps);
    if (step->kind == RUN_INSTRUCTION)
        fill_instruction(&blanks, script, number, &theme->colors.text);
    if (step->kind == RUN_ERROR) {
        fill(&blanks, "message", g_strdup(finished->fault.message), NULL, NULL);
        fill_number(&blanks, "line",
                    source_line_number(script->compilation->source, finished->fault.span.offset));
    }

    const Filler *all = &g_array_index(fillers, Filler, 0);
    Color color = step->kind == RUN_ERROR ? theme->colors.error.text : theme->colors.text;
    Wording wording = wording_new(theme, key_of(script, step), color, NULL, all);
    if (step->kind == RUN_OPENING && script->is_abridged)
        phrase_add_sentence(wording.reason, theme, "run-abridged", all);
    add_purpose(wording.reason, script, theme, step);
    return wording;
}
