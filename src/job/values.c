#include "job/values.h"

#include "base/limits.h"
#include "base/suggest.h"
#include "output/output.h"
#include "scene/theme.h"

#include <limits.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

const char *const *method_names(void)
{
    static const char *const NAMES[] = {"ll1", "lr0", "slr1", "lalr1", "lr1",
                                        "glr", "cyk", "rd",   NULL};
    G_STATIC_ASSERT(G_N_ELEMENTS(NAMES) == METHOD_COUNT);
    return NAMES;
}

const char *const *values_choice_names(void)
{
    static const char *const NAMES[] = {"auto", "on", "off", NULL};
    return NAMES;
}

const char *const *numbering_names(void)
{
    static const char *const NAMES[] = {"bison", "dragon", NULL};
    return NAMES;
}

const char *const *format_names(void)
{
    static const char *const NAMES[] = {"text", "json", "csv", "md", "tex", "dot", "xml", NULL};
    G_STATIC_ASSERT(G_N_ELEMENTS(NAMES) == REPORT_FORMAT_COUNT + 1);
    return NAMES;
}

const char *const *size_names(void)
{
    static const char *const NAMES[] = {"480p", "720p", "1080p", "1440p", "2160p", "4k", NULL};
    return NAMES;
}

/* In the order of size_names(). */
static const int NAMED_SIZES[][2] = {
    {854, 480}, {1280, 720}, {1920, 1080}, {2560, 1440}, {3840, 2160}, {3840, 2160},
};

/* Ignores case; -1 if the word is not there. */
static int index_of(const char *word, const char *const *words)
{
    for (int i = 0; words[i]; i++) {
        if (g_ascii_strcasecmp(word, words[i]) == 0)
            return i;
    }
    return -1;
}

bool read_truth(const char *text, bool *truth, GError **error)
{
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};
    int index = index_of(text, WORDS);
    *truth = index % 2 == 1;
    return index >= 0 || fail(error, "expected true or false, not '%s'", text);
}

static bool fail_unknown(GError **error, const Setting *setting, const char *word)
{
    const Option *option = option_get(setting->option);
    g_autofree char *hint = suggestion_text(word, option->choices());
    return fail(error, "unknown %s '%s'%s",
                setting->option == OPTION_PANELS ? "panel" : option->name, word, hint);
}

static bool check_choice(const Setting *setting, const char *word, GError **error)
{
    return g_strv_contains(option_get(setting->option)->choices(), word) ||
           fail_unknown(error, setting, word);
}

bool read_choice(Job *job G_GNUC_UNUSED, const Setting *setting, GError **error)
{
    return check_choice(setting, setting->text, error);
}

static GStrv split_list(const char *text)
{
    GStrv items = g_strsplit(*text ? text : " ", ",", -1);
    for (int i = 0; items[i]; i++)
        g_strstrip(items[i]);
    return items;
}

bool read_choices(Job *job G_GNUC_UNUSED, const Setting *setting, GError **error)
{
    g_auto(GStrv) items = split_list(setting->text);
    for (int i = 0; items[i]; i++) {
        if (!check_choice(setting, items[i], error))
            return false;
    }
    return true;
}

bool read_command(Job *job, const Setting *setting, GError **error)
{
    const Command *command = command_find(setting->text);
    if (command) {
        job->command = command;
        return true;
    }
    g_autofree char *hint = command_suggestion(setting->text);
    return fail(error, "unknown command '%s'%s", setting->text, hint);
}

bool read_method(Job *job, const Setting *setting, GError **error)
{
    g_auto(GStrv) names = split_list(setting->text);
    Method *const methods[] = {&job->method, &job->second_method};
    if (g_strv_length(names) > G_N_ELEMENTS(methods))
        return fail(error, "expected one method, or two to compare");
    job->second_method = METHOD_NONE;
    for (size_t i = 0; i < G_N_ELEMENTS(methods) && names[i]; i++) {
        *methods[i] = method_from_name(names[i]);
        if (*methods[i] == METHOD_NONE)
            return fail_unknown(error, setting, names[i]);
    }
    return true;
}

static bool read_count(const Setting *setting, guint64 most, guint64 *count, GError **error)
{
    return g_ascii_string_to_unsigned(setting->text, 10, 1, most, count, NULL) ||
           fail(error, "%s takes a whole number from 1 to %" G_GUINT64_FORMAT ", not '%s'",
                option_get(setting->option)->name, most, setting->text);
}

static bool read_small_count(const Setting *setting, int most, int *count, GError **error)
{
    guint64 wide = 0;
    bool is_read = read_count(setting, (guint64)most, &wide, error);
    *count = (int)wide;
    return is_read;
}

bool read_parse(Job *job, const Setting *setting, GError **error)
{
    return read_small_count(setting, INT_MAX, &job->parse, error);
}

bool read_fps(Job *job, const Setting *setting, GError **error)
{
    return read_small_count(setting, LIMIT_FPS, &job->fps, error);
}

bool read_nth(Job *job, const Setting *setting, GError **error)
{
    return read_count(setting, INT64_MAX, &job->nth, error);
}

bool read_excerpt(Job *job, const Setting *setting, GError **error)
{
    return read_small_count(setting, LIMIT_EXCERPT_STEPS, &job->excerpt, error);
}

bool read_max_steps(Job *job, const Setting *setting, GError **error)
{
    return read_count(setting, INT64_MAX, &job->max_steps, error);
}

bool read_stage(Job *job, const Setting *setting, GError **error)
{
    int index = index_of(setting->text, stage_names());
    job->stage = (CompilerStage)MAX(index, 0);
    return index >= 0 || fail_unknown(error, setting, setting->text);
}

bool read_numbering(Job *job, const Setting *setting, GError **error)
{
    int index = index_of(setting->text, numbering_names());
    job->numbering = index == 0 ? NUMBERING_BISON : NUMBERING_DRAGON;
    return index >= 0 || fail_unknown(error, setting, setting->text);
}

bool read_values_choice(Job *job, const Setting *setting, GError **error)
{
    int index = index_of(setting->text, values_choice_names());
    job->values = (ValuesChoice)MAX(index, 0);
    return index >= 0 || fail_unknown(error, setting, setting->text);
}

bool read_token_rule(Job *job, const Setting *setting, GError **error)
{
    if (!*setting->text)
        return fail(error, "the pattern is empty");
    TokenRule rule = {
        .role = setting->option == OPTION_SKIP ? PATTERN_SKIP : PATTERN_TOKEN,
        .terminal = g_strdup(setting->key),
        .pattern = g_strdup(setting->text),
        .source = source_ref(setting->source),
        .span = setting->span,
    };
    g_array_append_val(job->token_rules, rule);
    return true;
}

bool read_format(Job *job, const Setting *setting, GError **error)
{
    if (report_format_from_name(setting->text, &job->format))
        return true;
    g_autofree const char **pictures = output_extensions();
    if (g_strv_contains(pictures, setting->text))
        return fail(error, "only text and data are printed; write -o NAME.%s", setting->text);
    return fail_unknown(error, setting, setting->text);
}

bool read_colors(Job *job, const Setting *setting, GError **error)
{
    g_auto(GStrv) items = split_list(setting->text);
    g_array_set_size(job->colors, 0);
    for (int i = 0; items[i]; i++) {
        Color color;
        if (!color_parse(items[i], &color))
            return fail(error, "'%s' is not a colour such as '#1e90ff' or teal", items[i]);
        g_array_append_val(job->colors, color);
    }
    return true;
}

/* Moves past a run of digits, whose value stops growing just under INT_MAX. */
static bool scan_whole(const char **text, int *value)
{
    size_t length = strspn(*text, DIGITS);
    if (length > 0)
        *value = (int)MIN(g_ascii_strtoull(*text, NULL, 10), INT_MAX - 1);
    *text += length;
    return length > 0;
}

static bool scan_word(const char **text, const char *word)
{
    bool found = g_ascii_strncasecmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

bool read_size(Job *job, const Setting *setting, GError **error)
{
    const char *at = setting->text;
    int named = index_of(at, size_names());
    if (named >= 0) {
        job->width = NAMED_SIZES[named][0];
        job->height = NAMED_SIZES[named][1];
        return true;
    }
    if (!scan_whole(&at, &job->width) || !(scan_word(&at, "x") || scan_word(&at, "×")) ||
        !scan_whole(&at, &job->height) || *at) {
        g_autofree char *names = g_strjoinv(", ", (GStrv)size_names());
        return fail(error, "a size is WIDTHxHEIGHT or one of %s, not '%s'", names, setting->text);
    }
    int shorter = MIN(job->width, job->height);
    int longer = MAX(job->width, job->height);
    if (shorter < LIMIT_SMALLEST_FRAME_SIDE || longer > LIMIT_FRAME_SIDE)
        return fail(error, "past the limit on a frame's size: each side is %d to %d pixels",
                    LIMIT_SMALLEST_FRAME_SIDE, LIMIT_FRAME_SIDE);
    return longer <= shorter * LIMIT_FRAME_ASPECT ||
           fail(error, "past the limit on a frame's shape: one side is at most %d times the other",
                LIMIT_FRAME_ASPECT);
}

bool read_steps(Job *job, const Setting *setting, GError **error)
{
    const char *at = setting->text;
    StepRange steps = {0, INT_MAX};
    bool has_first = scan_whole(&at, &steps.first);
    bool is_range = scan_word(&at, "-") || scan_word(&at, "–");
    bool has_last = is_range && scan_whole(&at, &steps.last);
    if (*at || !(has_first || has_last))
        return fail(error, "steps are written 3-7, 3-, -7 or 3, not '%s'", setting->text);
    job->steps = (StepRange){steps.first, is_range ? steps.last : steps.first};
    return steps.first <= steps.last || fail(error, "the first step comes after the last");
}

static bool read_number(const Setting *setting, double least, double most, double *value,
                        GError **error)
{
    const char *name = option_get(setting->option)->name;
    char *end = NULL;
    *value = g_ascii_strtod(setting->text, &end);
    if (*end == ',')
        return fail(error, "write decimals with a point, as in 1.5, not '%s'", setting->text);
    if (*end || end == setting->text || !(*value >= least && *value <= most))
        return fail(error, "%s takes a number from %g to %g, not '%s'", name, least, most,
                    setting->text);
    return true;
}

static StepEdit *edit_of_step(Job *job, int step)
{
    for (guint i = 0; i < job->edits->len; i++) {
        if (g_array_index(job->edits, StepEdit, i).step == step)
            return &g_array_index(job->edits, StepEdit, i);
    }
    StepEdit edit = {.step = step, .rest = -1};
    g_array_append_val(job->edits, edit);
    return &g_array_index(job->edits, StepEdit, job->edits->len - 1);
}

bool read_step_edit(Job *job, const Setting *setting, GError **error)
{
    const char *at = setting->key;
    int step = 0;
    if (!scan_whole(&at, &step) || *at)
        return fail(error, "'%s' is not a step's number", setting->key);
    StepEdit *edit = edit_of_step(job, step);
    if (setting->option == OPTION_REST)
        return read_number(setting, 0, LIMIT_REST_SECONDS, &edit->rest, error);
    *(setting->option == OPTION_CAPTION ? &edit->headline : &edit->reason) = setting->text;
    return true;
}

bool read_speed(Job *job, const Setting *setting, GError **error)
{
    return read_number(setting, 1.0 / LIMIT_SPEED, LIMIT_SPEED, &job->speed, error);
}

bool read_hold(Job *job, const Setting *setting, GError **error)
{
    return read_number(setting, 0, LIMIT_REST_SECONDS, &job->hold, error);
}
