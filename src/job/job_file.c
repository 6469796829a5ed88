#include "job/job_file.h"

#include "base/limits.h"
#include "base/suggest.h"
#include "base/yaml_file.h"
#include "job/python_config.h"

#include <string.h>

/* A job is filled from the top layer down: the command line, its own keys, the mappings that it
 * merges with "<<", the file's defaults. An option comes whole from the first layer that has it. */
typedef struct {
    YamlFile *file;
    char *folder;
    const GPtrArray *overrides;
    bool shared; /* the layer being read serves several jobs */

    /* Aliases and defaults are read again at each use, so it is the reading that is limited. */
    int values_read;
    size_t bytes_read;
} Reader;

bool is_job_file_name(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (g_ascii_strcasecmp(dot, ".yml") == 0 || g_ascii_strcasecmp(dot, ".yaml") == 0);
}

static bool count_value(Reader *reader, const YamlNode *node, GError **error)
{
    reader->values_read++;
    reader->bytes_read += yaml_text(node) ? node->data.scalar.length : 0;
    if (reader->values_read <= LIMIT_JOB_VALUES && reader->bytes_read <= LIMIT_JOB_BYTES)
        return true;
    return yaml_fail(error, reader->file, node,
                     "past the limit on a job file: %d values and %d MiB, counting each use of an "
                     "alias or a default",
                     LIMIT_JOB_VALUES, LIMIT_JOB_BYTES >> 20);
}

static const char *read_text(Reader *reader, const YamlNode *node, GError **error)
{
    const char *text = yaml_text(node);
    if (!count_value(reader, node, error))
        return NULL;
    if (!text)
        yaml_fail(error, reader->file, node,
                  "expected one value; text that starts with '[' or '{' needs quotes");
    else if (!*text && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE)
        yaml_fail(error, reader->file, node,
                  "a value is missing; text that starts with '#', '!' or '&' needs quotes");
    else if (strlen(text) != node->data.scalar.length)
        yaml_fail(error, reader->file, node, "a value cannot hold a NUL character");
    else
        return text;
    return NULL;
}

static bool set_text(Reader *reader, Job *job, OptionId id, const char *key, const char *text,
                     const YamlNode *place, GError **error)
{
    bool is_relative = option_takes_as_path(option_get(id), text) && *text &&
                       !g_path_is_absolute(text) && !g_str_equal(text, "-") &&
                       !g_str_equal(reader->folder, ".");
    g_autofree char *path = is_relative ? g_build_filename(reader->folder, text, NULL) : NULL;

    /* A bare word that names no file is a mistyped choice, and is better reported as one. */
    if (path && option_get(id)->choices && !strpbrk(text, "./") &&
        !g_file_test(path, G_FILE_TEST_EXISTS))
        g_clear_pointer(&path, g_free);
    Setting *setting = setting_new(id, key, path ? path : text, yaml_file_source(reader->file),
                                   yaml_file_span(reader->file, place));
    setting->is_bare = !strchr(text, '/');
    setting->shared = reader->shared;
    return job_set(job, setting, error);
}

static bool set_value(Reader *reader, Job *job, OptionId id, const YamlNode *key,
                      const YamlNode *value, GError **error)
{
    const char *key_text = key ? read_text(reader, key, error) : "";
    const char *text = key_text ? read_text(reader, value, error) : NULL;
    return text && set_text(reader, job, id, key ? key_text : NULL, text, value, error);
}

static bool read_list(Reader *reader, Job *job, OptionId id, const YamlNode *list, GError **error)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (int i = 0; i < yaml_count(list); i++) {
        const char *item = read_text(reader, yaml_item(reader->file, list, i), error);
        if (!item)
            return false;
        g_string_append_printf(joined, "%s%s", i ? "," : "", item);
    }
    return set_text(reader, job, id, NULL, joined->str, list, error);
}

enum { RULE_NAME, RULE_PATTERN, RULE_SKIP, RULE_MODE, RULE_NEXT_MODE, RULE_KEY_COUNT };
static const char *const RULE_KEYS[] = {"name", "pattern", "skip", "mode", "next-mode", NULL};

static bool read_rule_keys(Reader *reader, const YamlNode *mapping,
                           const YamlNode *values[RULE_KEY_COUNT], GError **error)
{
    for (int i = 0; i < yaml_count(mapping); i++) {
        const YamlNode *key = yaml_key(reader->file, mapping, i);
        g_autofree char *name = g_strdelimit(g_strdup(yaml_text(key)), "_", '-');
        int index = 0;
        while (RULE_KEYS[index] && !g_str_equal(RULE_KEYS[index], name))
            index++;
        if (!RULE_KEYS[index]) {
            g_autofree char *hint = suggestion_text(name, RULE_KEYS);
            return yaml_fail(error, reader->file, key, "unknown key '%s' in a token rule%s",
                             yaml_text(key), hint);
        }
        values[index] = yaml_value(reader->file, mapping, i);
        if (!read_text(reader, values[index], error))
            return false;
    }
    return true;
}

/* A token rule in its long form, which can name modes. */
static bool read_rule(Reader *reader, Job *job, const YamlNode *mapping, GError **error)
{
    const YamlNode *values[RULE_KEY_COUNT] = {NULL};
    if (!read_rule_keys(reader, mapping, values, error))
        return false;
    const YamlNode *skip = values[RULE_SKIP];
    if (skip ? values[RULE_NAME] || values[RULE_PATTERN]
             : !values[RULE_NAME] || !values[RULE_PATTERN])
        return yaml_fail(error, reader->file, mapping,
                         "a token rule has either 'name' and 'pattern', or 'skip'");
    if (!set_value(reader, job, skip ? OPTION_SKIP : OPTION_TOKEN, values[RULE_NAME],
                   skip ? skip : values[RULE_PATTERN], error))
        return false;
    TokenRule *rule = &g_array_index(job->token_rules, TokenRule, job->token_rules->len - 1);
    rule->mode = values[RULE_MODE] ? g_strdup(yaml_text(values[RULE_MODE])) : NULL;
    rule->next_mode = values[RULE_NEXT_MODE] ? g_strdup(yaml_text(values[RULE_NEXT_MODE])) : NULL;
    return true;
}

static bool read_item(Reader *reader, Job *job, OptionId id, const YamlNode *item, GError **error)
{
    if (item->type != YAML_MAPPING_NODE || option_get(id)->kind != VALUE_PAIR)
        return set_value(reader, job, id, NULL, item, error);
    if (!count_value(reader, item, error))
        return false;
    for (int i = 0; i < yaml_count(item); i++) {
        if (!set_value(reader, job, id, yaml_key(reader->file, item, i),
                       yaml_value(reader->file, item, i), error))
            return false;
    }
    return true;
}

static bool read_option(Reader *reader, Job *job, OptionId id, const YamlNode *value,
                        GError **error)
{
    const Option *option = option_get(id);
    if (value->type == YAML_SEQUENCE_NODE && option->kind == VALUE_LIST)
        return read_list(reader, job, id, value, error);
    if (value->type != YAML_SEQUENCE_NODE || !option->repeats)
        return read_item(reader, job, id, value, error);
    for (int i = 0; i < yaml_count(value); i++) {
        const YamlNode *item = yaml_item(reader->file, value, i);
        bool is_rule = id == OPTION_TOKEN && item->type == YAML_MAPPING_NODE;
        if (!(is_rule ? read_rule(reader, job, item, error)
                      : read_item(reader, job, id, item, error)))
            return false;
    }
    return true;
}

static bool fail_unknown_key(const Reader *reader, const YamlNode *key, GError **error)
{
    static const char *const FILE_KEYS[] = {"jobs", "defaults", NULL};
    const char *name = yaml_text(key);
    if (g_strv_contains(FILE_KEYS, name))
        return yaml_fail(error, reader->file, key, "'%s' belongs at the top of the file", name);
    const char *meant = option_suggest(name, FILE_KEYS);
    if (meant)
        return yaml_fail(error, reader->file, key, "unknown key '%s'; did you mean '%s'?", name,
                         meant);
    return yaml_fail(error, reader->file, key,
                     "unknown key '%s'; the keys are the options that yacv --help lists", name);
}

static bool read_keys(Reader *reader, Job *job, const YamlNode *mapping, GError **error)
{
    bool settled[OPTION_COUNT];
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        settled[id] = job->latest[id] != NULL;
    settled[OPTION_INPUT] = settled[OPTION_INPUT_FILE] |= settled[OPTION_INPUT];

    bool seen[OPTION_COUNT] = {false};
    bool is_root = mapping == yaml_file_root(reader->file);
    for (int i = 0; i < yaml_count(mapping); i++) {
        const YamlNode *key = yaml_key(reader->file, mapping, i);
        const char *name = yaml_text(key);
        if (!count_value(reader, key, error))
            return false;
        if (g_str_equal(name, "<<") ||
            (is_root && (g_str_equal(name, "jobs") || g_str_equal(name, "defaults"))))
            continue;
        OptionId id = option_find(name);
        if (id == OPTION_COUNT)
            return fail_unknown_key(reader, key, error);
        if (seen[id])
            return yaml_fail(error, reader->file, key, "'%s' is given twice", name);
        seen[id] = true;
        if (!settled[id] &&
            !read_option(reader, job, id, yaml_value(reader->file, mapping, i), error))
            return false;
    }
    return true;
}

/* Reads a mapping, then those that it merges, depth first as YAML has it. */
static bool read_layer(Reader *reader, Job *job, const YamlNode *first, bool shared, GError **error)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (void *)first);
    for (reader->shared = shared; pending->len > 0; reader->shared = true) {
        const YamlNode *mapping = g_ptr_array_steal_index(pending, pending->len - 1);
        if (mapping->type != YAML_MAPPING_NODE)
            return yaml_fail(error, reader->file, mapping,
                             "expected a job's keys, such as 'grammar: calc.y'");
        if (!read_keys(reader, job, mapping, error))
            return false;
        const YamlNode *merged = yaml_lookup(reader->file, mapping, "<<");
        bool is_list = merged && merged->type == YAML_SEQUENCE_NODE;
        for (int i = is_list ? yaml_count(merged) : merged != NULL; i-- > 0;) {
            if (!count_value(reader, merged, error))
                return false;
            g_ptr_array_add(pending,
                            (void *)(is_list ? yaml_item(reader->file, merged, i) : merged));
        }
    }
    return true;
}

/* The keys beside "jobs", then those under "defaults". */
static bool read_defaults(Reader *reader, Job *job, const YamlNode *root, GError **error)
{
    const YamlNode *defaults = yaml_lookup(reader->file, root, "defaults");
    return (!yaml_lookup(reader->file, root, "jobs") ||
            read_layer(reader, job, root, true, error)) &&
           (!defaults || read_layer(reader, job, defaults, true, error));
}

static bool add_job(Reader *reader, const YamlNode *node, GPtrArray *jobs, GError **error)
{
    Job *job = job_new();
    g_ptr_array_add(jobs, job);
    if (!job_set_all(job, reader->overrides, true, error) ||
        !read_layer(reader, job, node, false, error) ||
        !read_defaults(reader, job, yaml_file_root(reader->file), error))
        return false;
    const char *shortfall = job_shortfall(job);
    return !shortfall || yaml_fail(error, reader->file, node, "%s", shortfall);
}

static bool read_jobs(Reader *reader, const YamlNode *root, GPtrArray *jobs, GError **error)
{
    const YamlNode *list =
        root->type == YAML_SEQUENCE_NODE ? root : yaml_lookup(reader->file, root, "jobs");

    /* A fault in a default is one even if every job overrides it. */
    g_autoptr(Job) trial = job_new();
    if (!read_defaults(reader, trial, root, error))
        return false;
    if (!list)
        return add_job(reader, root, jobs, error);
    if (list->type != YAML_SEQUENCE_NODE || yaml_count(list) == 0)
        return yaml_fail(error, reader->file, list,
                         "expected a list of jobs, each starting with '- '");
    if (yaml_count(list) > LIMIT_JOBS)
        return yaml_fail(error, reader->file, list, "past the limit of %d jobs in a file",
                         LIMIT_JOBS);
    for (int i = 0; i < yaml_count(list); i++) {
        if (!add_job(reader, yaml_item(reader->file, list, i), jobs, error))
            return false;
    }
    return true;
}

GPtrArray *job_file_read(Source *source, const GPtrArray *overrides, Notes *notes, GError **error)
{
    g_autoptr(YamlFile) file = yaml_file_parse(source, error);
    if (!file)
        return NULL;
    const YamlNode *root = yaml_file_root(file);
    if (!root) {
        fail_at(error, source, (Span){0, 0}, "there is no job in this file");
        return NULL;
    }
    if (is_python_config(file))
        return python_config_read(file, overrides, notes, error);

    g_autofree char *folder = g_path_get_dirname(source->name);
    Reader reader = {.file = file, .folder = folder, .overrides = overrides};
    g_autoptr(GPtrArray) jobs = jobs_new();
    return read_jobs(&reader, root, jobs, error) ? g_steal_pointer(&jobs) : NULL;
}
