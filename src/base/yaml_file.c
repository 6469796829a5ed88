#include "base/yaml_file.h"

#include "base/diagnostic.h"
#include "base/foreign.h"
#include "base/limits.h"

#include <stdarg.h>
#include <string.h>

struct YamlFile {
    Source *source;
    yaml_document_t document;

    /* Of uint32_t. A mark's index counts characters, and walking to each would take quadratic time.
     * Its line is of no use: YAML also breaks lines at U+0085, U+2028 and U+2029. */
    GArray *character_offsets;
};

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_event_t, yaml_event_delete)

static uint32_t offset_of(const YamlFile *file, yaml_mark_t mark)
{
    return mark.index < file->character_offsets->len
               ? g_array_index(file->character_offsets, uint32_t, mark.index)
               : file->source->length;
}

static void start_parser(yaml_parser_t *parser, const Source *source)
{
    allocated(yaml_parser_initialize(parser) ? parser : NULL);
    yaml_parser_set_input_string(parser, (const unsigned char *)source->text, source->length);
}

static bool fail_syntax(GError **error, const YamlFile *file, const yaml_parser_t *parser)
{
    const Source *source = file->source;
    uint32_t offset = parser->error == YAML_READER_ERROR ? (uint32_t)parser->problem_offset
                                                         : offset_of(file, parser->problem_mark);
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (offset < source->length && source->text[offset] == '\t')
        problem = "indent with spaces, not tabs";
    /* Of a repeated anchor, the problem says only "second occurrence". */
    if (parser->error == YAML_COMPOSER_ERROR && parser->context)
        problem = "an anchor of this name is set already";
    const char *advice = g_str_has_suffix(problem, "not allowed in this context")
                             ? "; check the indentation, or put the value in quotes"
                         : offset > 0 && strchr("*&", source->text[offset - 1])
                             ? "; text that starts with '*' or '&' needs quotes"
                         : source->text[offset] == '*' ? "; text that starts with '*' needs quotes"
                                                       : "";
    return fail_at(error, source, (Span){offset, 1}, "not valid YAML: %s%s", problem, advice);
}

/* The place of the pattern's first group. */
static bool find_line(const Source *source, const char *pattern, Span *span)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    int end = 0;
    bool found = g_regex_match(regex, source->text, 0, &match) &&
                 g_match_info_fetch_pos(match, 1, &start, &end);
    *span = (Span){(uint32_t)start, (uint32_t)(end - start)};
    return found;
}

static bool check_lines(const Source *source, GError **error)
{
    Span span;
    /* Text pasted from a web page has these, which YAML would take as part of a word. */
    if (find_line(source, "^(?:[ -]*+[\\w-]++:| *+-)?(\\x{A0})", &span))
        return fail_at(error, source, span,
                       "this is a no-break space; YAML needs a plain one here");
    /* libyaml compares each of them with all before it. */
    if (find_line(source, "^(%TAG)[ \\t]", &span))
        return fail_at(error, source, span, "jobs and themes have no tags of their own");
    return true;
}

/* YAML takes the start of `!a + b` for a tag and that of `&a + b` for an anchor, and drops it. */
static bool check_tag(const YamlFile *file, const yaml_event_t *event, GError **error)
{
    static const char *const TYPES[] = {YAML_STR_TAG, YAML_INT_TAG, YAML_FLOAT_TAG, YAML_BOOL_TAG,
                                        NULL};
    const char *tag = event->type == YAML_SCALAR_EVENT ? (char *)event->data.scalar.tag : NULL;
    return !tag || g_strv_contains(TYPES, tag) ||
           fail_at(error, file->source, (Span){offset_of(file, event->start_mark), 1},
                   "text that starts with '!' needs quotes");
}

/* `unused` maps the anchors of single values to their events' marks, until an alias names them. */
static void track_anchor(GHashTable *unused, const yaml_event_t *event)
{
    if (event->type == YAML_ALIAS_EVENT)
        g_hash_table_remove(unused, event->data.alias.anchor);
    else if (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor)
        g_hash_table_insert(unused, g_strdup((char *)event->data.scalar.anchor),
                            g_memdup2(&event->start_mark, sizeof event->start_mark));
}

static bool check_anchors(const YamlFile *file, GHashTable *unused, GError **error)
{
    const yaml_mark_t *first = NULL;
    GHashTableIter anchors;
    g_hash_table_iter_init(&anchors, unused);
    for (void *value = NULL; g_hash_table_iter_next(&anchors, NULL, &value);) {
        const yaml_mark_t *mark = value;
        first = first && first->index < mark->index ? first : mark;
    }
    return !first || fail_at(error, file->source, (Span){offset_of(file, *first), 1},
                             "no alias uses this anchor; text that starts with '&' needs quotes");
}

static bool has_anchor(const yaml_event_t *event)
{
    return (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor) ||
           (event->type == YAML_SEQUENCE_START_EVENT && event->data.sequence_start.anchor) ||
           (event->type == YAML_MAPPING_START_EVENT && event->data.mapping_start.anchor);
}

/* Runs before loading, because libyaml takes quadratic time over deep nesting and many anchors. */
static bool check_outline(const YamlFile *file, GError **error)
{
    g_auto(yaml_parser_t) parser;
    start_parser(&parser, file->source);
    int depth = 0;
    int documents = 0;
    int anchors = 0;
    g_autoptr(GHashTable) unused = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (yaml_event_type_t type = YAML_NO_EVENT; type != YAML_STREAM_END_EVENT;) {
        g_auto(yaml_event_t) event = {0};
        if (!yaml_parser_parse(&parser, &event))
            return fail_syntax(error, file, &parser);
        type = event.type;
        yaml_mark_t mark = event.start_mark;
        bool is_blank = type == YAML_SCALAR_EVENT && event.data.scalar.length == 0;
        bool opens = type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
        depth += opens - (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT);
        documents += type == YAML_DOCUMENT_START_EVENT;
        if (depth > LIMIT_YAML_NESTING)
            return fail_at(error, file->source, (Span){offset_of(file, mark), 1},
                           "nested deeper than the limit of %d levels", LIMIT_YAML_NESTING);
        anchors += has_anchor(&event);
        if (anchors > LIMIT_YAML_ANCHORS)
            return fail_at(error, file->source, (Span){offset_of(file, mark), 1},
                           "past the limit of %d anchors in a file", LIMIT_YAML_ANCHORS);
        if (documents > 1 && (opens || (type == YAML_SCALAR_EVENT && !is_blank)))
            return fail_at(error, file->source, (Span){offset_of(file, mark), 1},
                           "a second YAML document starts here; a file holds only one");
        if (!check_tag(file, &event, error))
            return false;
        track_anchor(unused, &event);
    }
    return check_anchors(file, unused, error);
}

static bool check_keys(YamlFile *file, const YamlNode *mapping, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < yaml_count(mapping); i++) {
        const YamlNode *key = yaml_key(file, mapping, i);
        if (!yaml_text(key))
            return yaml_fail(error, file, key, "a key must be plain text");
        if (!g_hash_table_add(seen, key->data.scalar.value))
            return yaml_fail(error, file, key, "'%s' is given twice", yaml_text(key));
    }
    return true;
}

static void index_characters(YamlFile *file)
{
    const char *text = file->source->text;
    file->character_offsets = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        uint32_t offset = (uint32_t)(at - text);
        g_array_append_val(file->character_offsets, offset);
    }
}

YamlFile *yaml_file_parse(Source *source, GError **error)
{
    if (source->length > LIMIT_YAML_BYTES) {
        fail(error, "%s: larger than the limit of %d MiB for a YAML file", source->name,
             LIMIT_YAML_BYTES >> 20);
        return NULL;
    }
    if (!source_require_utf8(source, source_whole(source), error) || !check_lines(source, error))
        return NULL;

    g_autoptr(YamlFile) file = g_new0(YamlFile, 1);
    file->source = source_ref(source);
    index_characters(file);
    if (!check_outline(file, error))
        return NULL;
    g_auto(yaml_parser_t) parser;
    start_parser(&parser, source);
    if (!yaml_parser_load(&parser, &file->document)) {
        fail_syntax(error, file, &parser);
        return NULL;
    }
    const YamlNode *node = NULL;
    for (int id = 1; (node = yaml_document_get_node(&file->document, id)); id++) {
        if (node->type == YAML_MAPPING_NODE && !check_keys(file, node, error))
            return NULL;
    }
    return g_steal_pointer(&file);
}

void yaml_file_free(YamlFile *file)
{
    if (!file)
        return;
    yaml_document_delete(&file->document);
    g_array_unref(file->character_offsets);

    source_unref(file->source);
    g_free(file);
}

Source *yaml_file_source(const YamlFile *file)
{
    return file->source;
}

const YamlNode *yaml_file_root(YamlFile *file)
{
    return yaml_document_get_root_node(&file->document);
}

Span yaml_file_span(const YamlFile *file, const YamlNode *node)
{
    uint32_t start = offset_of(file, node->start_mark);
    uint32_t end = offset_of(file, node->end_mark);
    return (Span){start, MAX(start, end) - start};
}

int yaml_count(const YamlNode *node)
{
    if (node->type == YAML_SEQUENCE_NODE)
        return (int)(node->data.sequence.items.top - node->data.sequence.items.start);
    if (node->type == YAML_MAPPING_NODE)
        return (int)(node->data.mapping.pairs.top - node->data.mapping.pairs.start);
    return 0;
}

const YamlNode *yaml_item(YamlFile *file, const YamlNode *sequence, int index)
{
    return yaml_document_get_node(&file->document, sequence->data.sequence.items.start[index]);
}

const YamlNode *yaml_key(YamlFile *file, const YamlNode *mapping, int index)
{
    return yaml_document_get_node(&file->document, mapping->data.mapping.pairs.start[index].key);
}

const YamlNode *yaml_value(YamlFile *file, const YamlNode *mapping, int index)
{
    return yaml_document_get_node(&file->document, mapping->data.mapping.pairs.start[index].value);
}

const YamlNode *yaml_lookup(YamlFile *file, const YamlNode *mapping, const char *key)
{
    for (int i = 0; mapping->type == YAML_MAPPING_NODE && i < yaml_count(mapping); i++) {
        if (g_str_equal(yaml_text(yaml_key(file, mapping, i)), key))
            return yaml_value(file, mapping, i);
    }
    return NULL;
}

const char *yaml_text(const YamlNode *node)
{
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

bool yaml_fail(GError **error, const YamlFile *file, const YamlNode *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail_at(error, file->source, yaml_file_span(file, node), "%s", message);
}
