#include "job/facts.h"

#include "grammar/read.h"
#include "grammar/shipped.h"
#include "job/compiling.h"
#include "job/job_file.h"
#include "job/parsing.h"
#include "job/replaying.h"
#include "parse/parse.h"
#include "report/values.h"
#include "trace/log.h"
#include "translate/built_tree.h"
#include "translate/melt/melt.h"

static Source *load(const Setting *setting, GError **error)
{
    Source *source = source_load(setting->text, error);
    if (!source)
        setting_blame(error, setting);
    return source;
}

/* A file goes before a shipped grammar. A name with an extension means only a file, or a command
 * given in the wrong folder would quietly use another grammar. */
static Source *load_grammar(const Setting *setting, GError **error)
{
    if (g_file_test(setting->text, G_FILE_TEST_EXISTS) &&
        !g_file_test(setting->text, G_FILE_TEST_IS_DIR))
        return load(setting, error);
    g_autofree char *name = g_path_get_basename(setting->text);
    g_autofree char *stem = g_strndup(name, strcspn(name, "."));
    g_autofree char *meant = setting->is_bare ? shipped_grammar_nearest(stem) : NULL;
    if (!meant)
        return load(setting, error);
    if (g_str_equal(name, meant))
        return shipped_grammar(name);
    setting_fail(error, setting, "there is no file %s; did you mean the shipped grammar '%s'?",
                 setting->text, meant);
    return NULL;
}

static ReadOptions read_options(const Job *job)
{
    bool aims_top_down = job->command->id == COMMAND_TRANSFORM && job->method != METHOD_CYK;
    return (ReadOptions){
        .notation = job_text(job, OPTION_NOTATION),
        .numbering = job->numbering,
        /* For a transformation that aims at LL(1), EBNF must not bring in left recursion. */
        .method = aims_top_down ? METHOD_LL1 : job->method,
    };
}

Grammar *facts_read_grammar(const Job *job, Notes *notes, GError **error)
{
    g_autoptr(Source) source = load_grammar(job->latest[OPTION_GRAMMAR], error);
    return source ? grammar_read(source, read_options(job), notes, error) : NULL;
}

/* Each is read once, since it may be standard input. */
typedef struct {
    Source *flex_file;
    Source *input;
} Texts;

static void texts_clear(Texts *texts)
{
    g_clear_pointer(&texts->flex_file, source_unref);
    g_clear_pointer(&texts->input, source_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Texts, texts_clear)

static bool make_lexer(Facts *facts, const Job *job, Texts *texts, Notes *notes, GError **error)
{
    const Setting *flex_path = job->latest[OPTION_LEXER];
    if (flex_path && !texts->flex_file)
        texts->flex_file = load(flex_path, error);
    if (flex_path && !texts->flex_file)
        return false;
    LexerOptions options = {.flex_file = texts->flex_file, .overrides = job->token_rules};
    facts->lexer = lexer_new(facts->grammar, options, notes, error);
    return facts->lexer != NULL;
}

/* Among many jobs, a message must say whose input it is about. */
static Source *given_input(const Setting *setting)
{
    if (!is_job_file_name(setting->source->name))
        return source_new("<input>", setting->text);
    g_autofree char *name =
        g_strdup_printf("<input at %s:%d>", setting->source->name,
                        source_position(setting->source, setting->span.offset).line);
    return source_new(name, setting->text);
}

static bool scan(Facts *facts, const Job *job, Texts *texts, Notes *notes, GError **error)
{
    const Setting *given = job->latest[OPTION_INPUT];
    const char *text = given ? given->text : NULL;
    if (!texts->input)
        texts->input = given ? given_input(given) : load(job->latest[OPTION_INPUT_FILE], error);
    if (!texts->input)
        return false;
    if (text && g_file_test(text, G_FILE_TEST_IS_REGULAR))
        note(notes, "the input is the text '%s'; -i reads the file of that name", text);
    facts->tokens = lexer_scan(facts->lexer, texts->input, error);
    if (!facts->tokens && job->latest[OPTION_SECOND_GRAMMAR])
        note(notes, "%s cannot tokenise the input", facts->grammar->source->name);
    return facts->tokens != NULL;
}

static void translate(Facts *facts, const Job *job, const Texts *texts, Notes *notes)
{
    /* A real parser has run the actions itself, and its log says what they gave. */
    bool is_logged =
        trace_is_foreign(facts->trace) || (facts->trace->log && facts->trace->log->values);
    if (job->values == VALUES_OFF || is_logged || command_has(job->command, TRAIT_PAIR))
        return;
    TranslationOptions options = {.flex_file = texts->flex_file, .lexer = facts->lexer};
    facts->translation = translation_new(facts->tree, options);
    if (job->values != VALUES_ON || job->latest[OPTION_VALUES]->shared)
        return;
    Value value = facts->translation ? value_unwrap(facts->translation->value) : (Value){0};
    if (!facts->translation)
        note(notes, "%s has no actions that could give values", facts->grammar->source->name);
    else if (value.sort == SORT_UNKNOWN && value.cause.length)
        warn_at(notes, facts->grammar->source, value.cause,
                "the value is unknown, since this cannot be evaluated");
}

static bool make_abstract_tree(Facts *facts, GError **error)
{
    if (facts->translation && !built_tree_find(facts->translation, &facts->abstract_tree, error))
        return false;
    facts->was_built_by_actions = facts->abstract_tree != NULL;
    if (!facts->abstract_tree)
        facts->abstract_tree = melt_fully(facts->tree);
    return true;
}

static Facts *gather(const Job *job, const Grammar *grammar, Texts *texts, Notes *notes,
                     GError **error)
{
    g_autoptr(Facts) facts = g_new0(Facts, 1);
    facts->grammar = grammar;
    g_autoptr(Replay) replay = NULL;
    if (command_has(job->command, TRAIT_LOG)) {
        replay = replaying_open(facts, job, read_options(job), error);
        if (!replay)
            return NULL;
    }
    if (command_has(job->command, TRAIT_INPUT) && !make_lexer(facts, job, texts, notes, error))
        return NULL;
    if (facts->lexer && (job->latest[OPTION_INPUT] || job->latest[OPTION_INPUT_FILE]) &&
        !scan(facts, job, texts, notes, error))
        return NULL;
    if (command_has(job->command, TRAIT_TRACE)) {
        if (replay ? !replaying_run(facts, replay, job, notes, error)
                   : !parsing_run(facts, job, notes, error))
            return NULL;
        translate(facts, job, texts, notes);
    } else if (command_has(job->command, TRAIT_ANALYSIS)) {
        facts->analysis = analysis_new(grammar, job->method, notes, error);
        if (!facts->analysis)
            return NULL;
    }
    if (command_has(job->command, TRAIT_ABSTRACT) && job->flags[OPTION_AST] &&
        !make_abstract_tree(facts, error))
        return NULL;
    if (job->command->id == COMMAND_TRANSFORM) {
        facts->transformation = transformation_new(
            grammar, job->method == METHOD_CYK ? GOAL_CHOMSKY : GOAL_TOP_DOWN, error);
        if (!facts->transformation)
            return NULL;
    }
    if (job->command->id == COMMAND_CHECK) {
        ReadOptions options = read_options(job);
        options.method = analysis_table_method(grammar, options.method);
        facts->check = check_new(grammar, options, error);
        if (!facts->check)
            return NULL;
    }
    return g_steal_pointer(&facts);
}

/* Leaves `grammar` NULL where the first serves. EBNF gives other rules for LL(1) than for LR. */
static bool read_second_grammar(const Job *job, const Grammar *first, Method method,
                                Grammar **grammar, Notes *notes, GError **error)
{
    const Setting *path = job->latest[OPTION_SECOND_GRAMMAR];
    bool has_own_file = path && !g_str_equal(path->text, job_text(job, OPTION_GRAMMAR));
    bool has_own_rules =
        first->depends_on_method && method_is_top_down(method) != method_is_top_down(job->method);
    if (!has_own_file && !has_own_rules)
        return true;
    g_autoptr(Source) source = has_own_file ? load_grammar(path, error) : source_ref(first->source);
    ReadOptions options = read_options(job);
    options.method = method;
    *grammar = source ? grammar_read(source, options, notes, error) : NULL;
    return *grammar != NULL;
}

static bool has_terminal(const Grammar *grammar, const char *spelling)
{
    SymbolId symbol = grammar_find_symbol(grammar, spelling);
    return symbol != NO_SYMBOL && grammar_is_terminal(grammar, symbol);
}

/* One side of a comparison, which does without the token rules that only the other can use. */
static Facts *gather_side(const Job *job, Method method, const Grammar *grammar,
                          const Grammar *other, Texts *texts, Notes *notes, GError **error)
{
    g_autoptr(GArray) rules = g_array_new(FALSE, FALSE, sizeof(TokenRule));
    for (guint i = 0; i < job->token_rules->len; i++) {
        const TokenRule *rule = &g_array_index(job->token_rules, TokenRule, i);
        if (!rule->terminal || has_terminal(grammar, rule->terminal) ||
            !has_terminal(other, rule->terminal))
            g_array_append_vals(rules, rule, 1);
    }
    Job own = *job;
    own.method = method;
    own.token_rules = rules;
    return gather(&own, grammar, texts, notes, error);
}

static Facts *gather_all(const Job *job, const Grammar *grammar, Notes *notes, GError **error)
{
    g_auto(Texts) texts = {0};
    if (!command_has(job->command, TRAIT_PAIR))
        return gather(job, grammar, &texts, notes, error);

    Method method = job->second_method != METHOD_NONE ? job->second_method : job->method;
    g_autoptr(Grammar) second = NULL;
    if (!read_second_grammar(job, grammar, method, &second, notes, error))
        return NULL;
    const Grammar *other = second ? second : grammar;
    g_autoptr(Facts) facts = gather_side(job, job->method, grammar, other, &texts, notes, error);
    if (!facts)
        return NULL;
    facts->second_grammar = g_steal_pointer(&second);
    facts->second = gather_side(job, method, other, grammar, &texts, notes, error);
    if (!facts->second)
        return NULL;
    facts->comparison =
        comparison_new((const Analysis *[]){facts->analysis, facts->second->analysis},
                       (const Trace *[]){facts->trace, facts->second->trace});
    return g_steal_pointer(&facts);
}

static bool can_recover(const Facts *facts)
{
    return facts && facts->analysis && !facts->trace->ancestry &&
           parse_can_recover(facts->analysis);
}

Facts *facts_new(const Job *job, const Grammar *grammar, Notes *notes, GError **error)
{
    g_autoptr(Facts) facts = gather_all(job, grammar, notes, error);
    if (facts && facts->trace && facts->trace->graph && job->flags[OPTION_RECOVER] &&
        !job->latest[OPTION_RECOVER]->shared) {
        setting_fail(error, job->latest[OPTION_RECOVER],
                     "GLR stops at the first error; -a lalr1 recovers by Yacc's `error` rules");
        return NULL;
    }
    if (facts && facts->trace && !facts->log_grammar && job->flags[OPTION_RECOVER] &&
        !job->latest[OPTION_RECOVER]->shared && !can_recover(facts) &&
        !can_recover(facts->second)) {
        setting_fail(error, job->latest[OPTION_RECOVER],
                     "%s cannot recover here: panic mode needs -a ll1, and the LR methods need "
                     "rules with Yacc's `error`",
                     method_title(facts->trace->method));
        return NULL;
    }
    return g_steal_pointer(&facts);
}

void facts_free(Facts *facts)
{
    if (!facts)
        return;
    vm_free(facts->vm);
    compilation_free(facts->compilation);
    comparison_free(facts->comparison);
    facts_free(facts->second);
    grammar_free(facts->second_grammar);
    transformation_free(facts->transformation);
    g_clear_pointer(&facts->check, check_free);
    abstract_tree_free(facts->abstract_tree);
    translation_free(facts->translation);
    g_clear_pointer(&facts->trace, trace_free);
    g_clear_pointer(&facts->analysis, analysis_free);
    g_clear_pointer(&facts->tokens, tokens_free);
    g_clear_pointer(&facts->lexer, lexer_free);
    analysis_free(facts->log_analysis);
    grammar_free(facts->log_grammar);
    g_free(facts);
}

void facts_report(const Facts *facts, const Job *job, ReportFormat format, FILE *stream)
{
    Report report = {.stream = stream,
                     .format = format,
                     .blank = job->flags[OPTION_BLANK],
                     .translation = facts->translation};
    if (facts->compilation) {
        compiling_report(facts, job, report);
        return;
    }
    switch (job->command->subject) {
    case SUBJECT_PARSE:
        report_parse(report, facts->trace);
        if (facts->translation && format == REPORT_TEXT && !report.blank)
            write_translation_text(stream, facts->translation);
        break;
    case SUBJECT_TREE:
        if (facts->abstract_tree)
            report_abstract_tree(report, facts->abstract_tree);
        else
            report_tree(report, facts->trace);
        break;
    case SUBJECT_TOKENS:
        report_tokens(report, facts->grammar, facts->tokens);
        break;
    case SUBJECT_SETS: {
        g_autoptr(Sets) sets = sets_new(facts->grammar);
        report_sets(report, facts->grammar, sets);
        break;
    }
    case SUBJECT_AUTOMATON:
        report_automaton(report, facts->analysis);
        break;
    case SUBJECT_TABLE:
        report_table(report, facts->analysis);
        break;
    case SUBJECT_COMPARE:
        report_compare(report, facts->comparison);
        break;
    case SUBJECT_TRANSFORM:
        report_transform(report, facts->transformation);
        break;
    default:
        report_check(report, facts->check);
        break;
    }
}
