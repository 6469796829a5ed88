#include "story/compiler/samples.h"

#include "story/compiler/code_listing.h"

#include <string.h>

enum { LONGEST_LINE = 400 };

/* One line of what a program printed, with no control characters. */
static char *stream_line_text(const char *bytes, size_t length)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)MIN(length, LONGEST_LINE));
    GString *text = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(text, g_unichar_iscntrl(character) ? ' ' : character);
    }
    return g_string_free(text, FALSE);
}

/* Each returns the amount. */

static int64_t sample_tokens(const Compilation *compilation, GPtrArray *lines, int most)
{
    const Tokens *tokens = compilation->tokens;
    for (TokenId token = 0; token < MIN(tokens->count, most); token++) {
        g_autofree char *text = tokens_label(tokens, compilation->grammar, token);
        const char *name = compilation->grammar->symbols[tokens->items[token].symbol].name;
        g_ptr_array_add(lines, g_strdup_printf("%s : %s", name, text));
    }
    return tokens->count;
}

static int64_t sample_rules(const Trace *trace, GPtrArray *lines, int most)
{
    int count = 0;
    for (StepId step = 0; step < trace->step_count; step++) {
        RuleId rule = trace->steps[step].rule;
        if (rule != NO_RULE && count++ < most)
            g_ptr_array_add(lines, grammar_rule_text(trace->grammar, rule, -1));
    }
    return count;
}

static int64_t sample_tree(const AbstractTree *tree, GPtrArray *lines, int most)
{
    for (const AbstractNode *node = tree->nodes; node < tree->nodes + MIN(tree->count, most);
         node++)
        g_ptr_array_add(lines, g_strdup_printf("%*s%s", 2 * node->depth, "", node->label));
    return tree->count;
}

static int64_t sample_symbols(const SymbolTable *table, GPtrArray *lines, int most)
{
    for (DeclarationId id = 0; id < MIN((int)table->declarations->len, most); id++) {
        g_autofree char *type = symbol_table_type_text(table, id);
        g_ptr_array_add(lines, g_strdup_printf("%s : %s", symbol_table_at(table, id)->name, type));
    }
    return table->declarations->len;
}

static int64_t sample_code(const Bytecode *code, GPtrArray *lines, int most)
{
    for (Address address = 0; address < MIN((int)code->instructions->len, most); address++) {
        g_autofree char *text = instruction_text(code, address, false);
        g_ptr_array_add(lines, g_strdup_printf("%d  %s", address, text));
    }
    return code->instructions->len;
}

static int64_t sample_output(const Vm *vm, GPtrArray *lines, int most)
{
    const char *end = vm->streams.output->str + vm->streams.output->len;
    for (const char *at = vm->streams.output->str; at < end && (int)lines->len < most;) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        line_end = line_end ? line_end : end;
        g_ptr_array_add(lines, stream_line_text(at, (size_t)(line_end - at)));
        at = line_end + 1;
    }
    return vm->steps;
}

StageSample stage_sample(const Compilation *compilation, const Vm *vm, CompilerStage stage,
                         int most_lines)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    switch (stage) {
    case STAGE_TOKENS:
        return (StageSample){sample_tokens(compilation, lines, most_lines), lines};
    case STAGE_PARSE:
        return (StageSample){sample_rules(compilation->trace, lines, most_lines), lines};
    case STAGE_AST:
        return (StageSample){sample_tree(compilation->syntax->tree, lines, most_lines), lines};
    case STAGE_SYMBOLS:
        return (StageSample){sample_symbols(compilation->symbols, lines, most_lines), lines};
    case STAGE_CODE:
        return (StageSample){sample_code(compilation->code, lines, most_lines), lines};
    default:
        return (StageSample){sample_output(vm, lines, most_lines), lines};
    }
}
