#include "cli/arguments.h"

#include "base/suggest.h"
#include "grammar/shipped.h"
#include "job/job_file.h"
#include "output/output.h"

#include <string.h>

/* The command line as a source, so that a message can point into it. */
typedef struct {
    char **words;
    int count;
    Source *source;
    Span *spans;   /* one for each word, then one for the end of the line */
    int *operands; /* the words that are neither options nor their values */
    int operand_count;
} Line;

static void line_init(Line *line, char **words)
{
    int count = (int)g_strv_length(words);
    *line = (Line){.words = words, .count = count};
    line->spans = g_new0(Span, (gsize)count + 1);
    line->operands = g_new0(int, (gsize)count + 1);
    g_autoptr(GString) text = g_string_new("yacv ");
    for (int i = 0; i < count; i++) {
        bool is_bare = *words[i] && !strpbrk(words[i], " \t\r\n\"'\\$&*?;<>|()[]{}`");
        g_autofree char *shown = is_bare ? g_strdup(words[i]) : g_shell_quote(words[i]);
        line->spans[i] = (Span){(uint32_t)text->len, (uint32_t)strlen(shown)};
        g_string_append_printf(text, "%s ", g_strdelimit(shown, "\r\n", ' '));
    }
    g_strchomp(text->str);
    line->spans[count] = (Span){(uint32_t)text->len - 1, 0};
    line->source = source_new("<command line>", text->str);
}

static void line_finish(Line *line)
{
    source_unref(line->source);
    g_free(line->spans);
    g_free(line->operands);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Line, line_finish)

static Setting *setting_at(const Line *line, int word, OptionId option, const char *text)
{
    return setting_new(option, NULL, text, line->source, line->spans[word]);
}

/* The name in --name or --name=value. Any other word, such as "--x + 1", gives NULL. */
static char *long_name(const char *word)
{
    if (!g_str_has_prefix(word, "--") || !g_ascii_isalpha(word[2]))
        return NULL;
    size_t length = strspn(word + 2, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_");
    char after = word[2 + length];
    return after == '\0' || after == '=' ? g_strndup(word + 2, length) : NULL;
}

static OptionId named_option(const char *name)
{
    OptionId id = option_find(name);
    return id != OPTION_COUNT && option_get(id)->help ? id : OPTION_COUNT;
}

OptionId arguments_option_of(const char *word)
{
    g_autofree char *name = long_name(word);
    if (name)
        return named_option(name);
    return word[0] == '-' && word[1] && !word[2] ? option_find_letter(word[1]) : OPTION_COUNT;
}

static char *option_hint(const char *word, const char *name)
{
    const char *meant = option_suggest(name, (const char *[]){"help", "version", NULL});
    if (meant && option_find(meant) != named_option(meant))
        return g_strdup("the command, the grammar and the input are given without a name");

    OptionId short_form = word[0] == '-' ? option_find_letter(word[1]) : OPTION_COUNT;
    bool is_exact = meant && g_str_equal(meant, name);
    if (!is_exact && short_form != OPTION_COUNT && option_get(short_form)->kind != VALUE_FLAG)
        return g_strdup_printf("did you mean '%.2s %s'?", word, word + 2 + (word[2] == '='));
    if (meant && strlen(name) > 1)
        return g_strdup_printf("did you mean '--%s'?", meant);
    return g_strdup("yacv --help lists the options, and an input may follow '--'");
}

/* Word processors turn "--" into a dash. */
static const char *after_dashes(const char *word)
{
    if (g_str_has_prefix(word, "–") || g_str_has_prefix(word, "—"))
        return g_utf8_next_char(word);
    return word + strspn(word, "-");
}

static bool resembles_option(const char *word)
{
    const char *name = after_dashes(word);
    return name != word && g_ascii_isalpha(*name) && strcspn(name, " ") >= strcspn(name, "=");
}

static bool fail_unknown_option(const Line *line, int index, GError **error)
{
    const char *word = line->words[index];
    g_autofree char *shown = g_strndup(word, strcspn(word, "="));
    g_autofree char *hint = option_hint(word, after_dashes(shown));
    return fail_at(error, line->source, line->spans[index], "unknown option '%s'; %s", shown, hint);
}

/* Moves `index` to the last word that the option takes. */
static bool read_option(const Line *line, int *index, Job *job, GError **error)
{
    const char *word = line->words[*index];
    OptionId id = arguments_option_of(word);
    const Option *option = option_get(id);
    const char *equals = strchr(word, '=');
    if (equals || option->kind == VALUE_FLAG)
        return job_set(job, setting_at(line, *index, id, equals ? equals + 1 : "true"), error);

    const char *value = line->words[*index + 1];
    if (!value || arguments_option_of(value) != OPTION_COUNT)
        return fail_at(error, line->source, line->spans[*index], "'%s' needs a value: %s %s", word,
                       word, option->placeholder);
    return job_set(job, setting_at(line, ++*index, id, value), error);
}

static bool read_options(Line *line, Arguments *arguments, GError **error)
{
    bool only_operands = false;
    for (int i = 0; i < line->count && arguments->wish == WISH_RUN; i++) {
        const char *word = line->words[i];
        g_autofree char *name = long_name(word);
        bool is_own = g_strv_contains((const char *[]){"--", "-h", NULL}, word);
        if (only_operands || !(name || is_own || arguments_option_of(word) != OPTION_COUNT))
            line->operands[line->operand_count++] = i;
        else if (g_str_equal(word, "--"))
            only_operands = true;
        else if (g_str_equal(word, "--help") || g_str_equal(word, "-h"))
            arguments->wish = WISH_HELP;
        else if (g_str_equal(word, "--version"))
            arguments->wish = WISH_VERSION;
        else if (arguments_option_of(word) == OPTION_COUNT)
            return fail_unknown_option(line, i, error);
        else if (!read_option(line, &i, arguments->job, error))
            return false;
    }
    return true;
}

/* A word such as -x is an input where one is due, so only its being left over shows a mistake. */
static bool check_surplus(const Line *line, int wanted, const char *reason, GError **error)
{
    if (line->operand_count <= wanted)
        return true;
    for (int i = 0; i < line->operand_count; i++) {
        int candidate = line->operands[(wanted + i) % line->operand_count];
        if (resembles_option(line->words[candidate]))
            return fail_unknown_option(line, candidate, error);
    }
    int surplus = line->operands[wanted];
    if (output_kind(line->words[surplus], &(OutputSettings){0}) != OUTPUT_UNKNOWN)
        reason = "an output follows -o";
    return fail_at(error, line->source, line->spans[surplus], "one argument too many; %s", reason);
}

/* The grammar's path may stand where a command could. */
static bool check_first_operand(const Line *line, GError **error)
{
    int index = line->operands[0];
    const char *word = line->words[index];
    if (strpbrk(word, "./") || g_str_equal(word, "-") || g_file_test(word, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *grammar = shipped_grammar_nearest(word);
    if (g_strcmp0(grammar, word) == 0)
        return true;
    if (resembles_option(word))
        return fail_unknown_option(line, index, error);
    g_autofree char *hint =
        grammar ? g_strdup_printf("; did you mean '%s'?", grammar) : command_suggestion(word);
    return fail_at(error, line->source, line->spans[index],
                   "'%s' is neither a command nor a file%s", word, hint);
}

static bool set_operand(const Line *line, int position, OptionId option, Job *job, GError **error)
{
    int index = line->operands[position];
    return job_set(job, setting_at(line, index, option, line->words[index]), error);
}

static bool read_log_operands(const Line *line, int next, Job *job, GError **error)
{
    if (!check_surplus(line, next + 2, "-i names the file that was parsed", error))
        return false;
    if (line->operand_count < next + 2)
        return fail_at(error, line->source, line->spans[line->count],
                       "'replay' needs a grammar file and a log; - is standard input");
    return set_operand(line, next, OPTION_GRAMMAR, job, error) &&
           set_operand(line, next + 1, OPTION_LOG, job, error);
}

static bool read_program_operands(const Line *line, int next, Job *job, GError **error)
{
    bool takes_text = !job->latest[OPTION_INPUT_FILE];
    if (!check_surplus(line, next + 1 + takes_text,
                       takes_text ? "put the program's whole input in quotes"
                                  : "the input already comes from -i",
                       error))
        return false;
    if (next == line->operand_count)
        return fail_at(error, line->source, line->spans[line->count],
                       "a STUDENT program is missing; see yacv --help");
    return set_operand(line, next, OPTION_PROGRAM, job, error) &&
           (next + 1 == line->operand_count ||
            set_operand(line, next + 1, OPTION_INPUT, job, error));
}

static bool read_operands(const Line *line, Job *job, GError **error)
{
    Span end = line->spans[line->count];
    int next = 0;
    if (line->operand_count > 0 && command_find(line->words[line->operands[0]]))
        set_operand(line, next++, OPTION_COMMAND, job, NULL);
    else if (line->operand_count > 0 && !check_first_operand(line, error))
        return false;

    if (command_has(job->command, TRAIT_LOG))
        return read_log_operands(line, next, job, error);
    if (command_has(job->command, TRAIT_PROGRAM) ||
        (next == 0 && line->operand_count > 0 &&
         g_str_has_suffix(line->words[line->operands[0]], ".student")))
        return read_program_operands(line, next, job, error);
    bool has_input = command_has(job->command, TRAIT_INPUT);
    bool wants_text = has_input && !job->latest[OPTION_INPUT_FILE];
    const char *reason = wants_text  ? "put the whole input in quotes"
                         : has_input ? "the input already comes from -i"
                                     : "this command takes only a grammar";
    int grammars =
        command_has(job->command, TRAIT_PAIR) && line->operand_count - next - wants_text >= 2 ? 2
                                                                                              : 1;
    if (!check_surplus(line, next + grammars + wants_text, reason, error))
        return false;
    if (next == line->operand_count)
        return fail_at(error, line->source, end, "a grammar file is missing; see yacv --help");
    if (!set_operand(line, next++, OPTION_GRAMMAR, job, error) ||
        (grammars == 2 && !set_operand(line, next++, OPTION_SECOND_GRAMMAR, job, error)))
        return false;
    if (wants_text && next == line->operand_count)
        return fail_at(error, line->source, end,
                       "the input is missing; give it in quotes, or name a file with -i");
    return !wants_text || set_operand(line, next, OPTION_INPUT, job, error);
}

static bool read_shipped_name(const Line *line, Arguments *arguments, GError **error)
{
    arguments->wish = WISH_GRAMMARS;
    if (line->operand_count == 1)
        return true;
    int index = line->operands[1];
    arguments->shipped = shipped_grammar(line->words[index]);
    if (arguments->shipped)
        return check_surplus(line, 2, "one grammar is printed at a time", error);
    g_auto(GStrv) names = shipped_grammar_names();
    g_autofree char *hint = suggestion_text(line->words[index], (const char *const *)names);
    return fail_at(error, line->source, line->spans[index], "no shipped grammar is called '%s'%s",
                   line->words[index], hint);
}

bool arguments_read(Arguments *arguments, char **words, GError **error)
{
    g_auto(Line) line;
    line_init(&line, words);
    *arguments = (Arguments){.job = job_new()};
    if (g_str_equal(words[0], "--complete"))
        arguments->wish = WISH_COMPLETION;
    if (g_str_equal(words[0], "--manual"))
        arguments->wish = WISH_MANUAL;
    if (!read_options(&line, arguments, error))
        return false;
    if (g_strcmp0(words[0], "help") == 0)
        arguments->wish = WISH_HELP;
    if (arguments->wish != WISH_RUN)
        return true;
    int first = line.operands[0];
    if (line.operand_count > 0 && g_str_equal(words[first], "grammars"))
        return read_shipped_name(&line, arguments, error);
    if (line.operand_count == 0 || !is_job_file_name(words[first]))
        return read_operands(&line, arguments->job, error);
    arguments->job_file = setting_at(&line, first, OPTION_GRAMMAR, words[first]);
    return check_surplus(&line, 1, "a job file takes only options", error);
}

void arguments_finish(Arguments *arguments)
{
    job_free(arguments->job);
    source_unref(arguments->shipped);
    g_clear_pointer(&arguments->job_file, setting_free);
}
