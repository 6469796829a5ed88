#include "student/compilation.h"

#include "grammar/read.h"
#include "grammar/shipped.h"
#include "lexer/visible.h"
#include "parse/parse.h"

#include <string.h>

static Grammar *read_grammar(GError **error)
{
    g_autoptr(Source) source = shipped_grammar("student");
    return grammar_read(source, (ReadOptions){.method = METHOD_LL1}, NULL, error);
}

/* The mistakes of those who know C or Java, or who copy from a slide. */
static void explain_unknown_text(const Source *source, uint32_t offset, ProgramFault *fault)
{
    static const struct {
        const char *text;
        const char *message;
    } MISTAKES[] = {
        {"\"", "this string has no closing quote on its line"},
        {"'", "this character has no closing quote on its line"},
        {"&&", "STUDENT writes 'and' for '&&'"},
        {"||", "STUDENT writes 'or' for '||'"},
        {"!", "STUDENT writes 'not' for '!'"},
        {"#", "STUDENT has no preprocessor; 'print' and 'read' are built in"},
        {".", "STUDENT has no fractions and no fields; the length of an array is length(a)"},
        {"“", "this is a typographic quote; a string takes straight ones (\")"},
        {"‘", "this is a typographic quote; a character takes straight ones (')"},
    };
    const char *text = source->text + offset;
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
        if (!g_str_has_prefix(text, MISTAKES[i].text))
            continue;
        Span span = {offset, (uint32_t)strlen(MISTAKES[i].text)};
        fault_set(fault, NO_ABSTRACT, span, "%s", MISTAKES[i].message);
        return;
    }
    Span span = {offset, (uint32_t)(g_utf8_next_char(text) - text)};
    g_autofree char *shown = visible_text(text, span.length);
    fault_set(fault, NO_ABSTRACT, span, "no token starts with '%s' (U+%04X)", shown,
              g_utf8_get_char(text));
}

typedef struct {
    Compilation *compilation;
    GArray *tokens;
} Salvage;

static void salvage_step(const ScanStep *step, void *data)
{
    Salvage *salvage = data;
    if (step->outcome == SCAN_TOKEN)
        g_array_append_vals(salvage->tokens, &step->token, 1);
    else if (step->outcome == SCAN_ERROR && step->winner == NO_LEXER_RULE)
        explain_unknown_text(salvage->compilation->source, step->offset,
                             &salvage->compilation->fault);
}

/* Text that is no token is the program's error, and the tokens before it are kept. */
static bool scan(Compilation *compilation, GError **error)
{
    g_autoptr(GError) problem = NULL;
    compilation->tokens = lexer_scan(compilation->lexer, compilation->source, &problem);
    if (compilation->tokens)
        return true;
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Token));
    ScanObserver observer = {salvage_step, &(Salvage){compilation, items}};
    tokens_free(lexer_watch(compilation->lexer, compilation->source, observer, NULL));
    if (!compilation->fault.message) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    int count = (int)items->len;
    g_array_append_vals(items, &(Token){END_MARKER, {compilation->fault.span.offset, 0}}, 1);
    compilation->tokens = g_new(Tokens, 1);
    *compilation->tokens = (Tokens){source_ref(compilation->source), g_array_steal(items, NULL),
                                    count, .is_open = false};
    return true;
}

/* The statements of C and Java that STUDENT lacks, by the text around the token that fails. */
static const char *missing_construct(const Tokens *tokens, TokenId failed)
{
    static const struct {
        int before; /* tokens */
        const char *pattern;
        const char *message;
    } HABITS[] = {
        {0, "(\\+\\+|--|[-+*/%]=)", "STUDENT has only '=' to change a variable, as in i = i + 1"},
        {3, "for\\s*\\(", "STUDENT has no 'for'; write a 'while' loop"},
        {2, "(int|bool|char)\\s+\\w+\\s*\\[", "STUDENT defines an array as in int[] a = int[10]"},
        {1, "(break|continue)\\s*;", "STUDENT has no 'break' or 'continue'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(HABITS); i++) {
        if (failed >= HABITS[i].before &&
            g_regex_match_simple(HABITS[i].pattern,
                                 tokens->source->text +
                                     tokens->items[failed - HABITS[i].before].span.offset,
                                 G_REGEX_ANCHORED, 0))
            return HABITS[i].message;
    }
    return NULL;
}

static void explain_rejection(const Trace *trace, ProgramFault *fault)
{
    const char *text = trace->tokens->source->text;
    TokenId failed = trace->steps[trace->step_count - 1].lookahead;
    const char *habit = missing_construct(trace->tokens, failed);
    Span span = trace->tokens->items[failed].span;
    uint32_t opener = span.offset - (span.offset > 0 && text[span.offset] == '*');
    g_autofree char *message = parse_rejection_message(trace);
    if (g_str_has_prefix(text + opener, "/*"))
        fault_set(fault, NO_ABSTRACT, (Span){opener, 2}, "this comment is never closed");
    else
        fault_set(fault, NO_ABSTRACT, span, "%s", habit ? habit : message);
}

static bool parse(Compilation *compilation, GError **error)
{
    compilation->analysis = analysis_new(compilation->grammar, METHOD_LL1, NULL, error);
    if (compilation->analysis)
        compilation->trace = parse_run(compilation->analysis, compilation->tokens, error);
    if (compilation->trace && compilation->trace->outcome != OUTCOME_ACCEPTED)
        explain_rejection(compilation->trace, &compilation->fault);
    return compilation->trace != NULL;
}

static bool run_stage(Compilation *compilation, bool record, GError **error)
{
    switch (compilation->reached) {
    case STAGE_TOKENS:
        return scan(compilation, error);
    case STAGE_PARSE:
        return parse(compilation, error);
    case STAGE_AST:
        compilation->syntax = syntax_new(compilation->trace, &compilation->fault);
        return true;
    case STAGE_SYMBOLS:
        compilation->symbols = symbol_table_new(compilation->syntax, record, &compilation->fault);
        return true;
    default:
        compilation->code = bytecode_new(compilation->symbols, record);
        return true;
    }
}

Compilation *compilation_new(Source *source, CompileOptions options, GError **error)
{
    g_autoptr(Compilation) compilation = g_new0(Compilation, 1);
    compilation->source = source_ref(source);
    compilation->grammar = read_grammar(error);
    if (compilation->grammar)
        compilation->lexer = lexer_new(compilation->grammar, (LexerOptions){0}, NULL, error);
    if (!compilation->lexer)
        return NULL;
    CompilerStage last = MIN(options.last, STAGE_CODE);
    for (CompilerStage stage = 0; stage <= last && !compilation->fault.message; stage++) {
        compilation->reached = stage;
        if (!run_stage(compilation, options.record, error))
            return NULL;
    }
    return g_steal_pointer(&compilation);
}

void compilation_free(Compilation *compilation)
{
    if (!compilation)
        return;
    fault_clear(&compilation->fault);
    bytecode_free(compilation->code);
    symbol_table_free(compilation->symbols);
    syntax_free(compilation->syntax);
    g_clear_pointer(&compilation->trace, trace_free);
    g_clear_pointer(&compilation->analysis, analysis_free);
    g_clear_pointer(&compilation->tokens, tokens_free);
    lexer_free(compilation->lexer);
    grammar_free(compilation->grammar);
    source_unref(compilation->source);
    g_free(compilation);
}

const ProgramFault *compilation_fault(const Compilation *compilation, const Vm *vm)
{
    const ProgramFault *fault = vm ? &vm->fault : &compilation->fault;
    return fault->message ? fault : NULL;
}
