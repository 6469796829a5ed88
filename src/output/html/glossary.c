#include "output/html/glossary.h"

struct Glossary {
    GArray *topics;      /* of Topic, by number */
    GHashTable *numbers; /* Topic → its number */
};

/* Many glosses share their texts, such as a state's items. */
typedef struct {
    json_t *list;
    json_t *numbers; /* text → its place in the list */
} Texts;

Glossary *glossary_new(void)
{
    Glossary *glossary = g_new(Glossary, 1);
    glossary->topics = g_array_new(FALSE, TRUE, sizeof(Topic));
    g_array_set_size(glossary->topics, 1);
    glossary->numbers = g_hash_table_new_full(topic_hash, g_int64_equal, g_free, NULL);
    return glossary;
}

void glossary_free(Glossary *glossary)
{
    g_array_unref(glossary->topics);
    g_hash_table_unref(glossary->numbers);
    g_free(glossary);
}

int glossary_number(Glossary *glossary, Topic topic)
{
    if (topic == NO_TOPIC)
        return 0;
    int number = GPOINTER_TO_INT(g_hash_table_lookup(glossary->numbers, &topic));
    if (number == 0) {
        number = (int)glossary->topics->len;
        g_array_append_val(glossary->topics, topic);
        g_hash_table_insert(glossary->numbers, g_memdup2(&topic, sizeof topic),
                            GINT_TO_POINTER(number));
    }
    return number;
}

static int text_number(Texts *texts, const char *text)
{
    json_t *string = json_text(text);
    json_t *number = json_object_get(texts->numbers, json_string_value(string));
    if (!number) {
        number = json_integer((json_int_t)json_array_size(texts->list));
        json_object_set_new(texts->numbers, json_string_value(string), number);
        json_array_append(texts->list, string);
    }
    json_decref(string);
    return (int)json_integer_value(number);
}

static bool is_shown(StepRange range, int step)
{
    return step >= range.first && step <= range.last;
}

/* Marks are given relative to the topic's own number, which deflates well. */
static json_t *gloss_json(Glossary *glossary, Texts *texts, int number, const Gloss *gloss,
                          StepRange range)
{
    json_t *steps = json_array();
    for (guint i = 0; i < gloss->steps->len; i++) {
        int step = g_array_index(gloss->steps, int, i);
        if (is_shown(range, step))
            json_array_append_new(steps, json_integer(step));
    }
    json_t *marks = json_array();
    for (guint i = 0; i < gloss->marks->len; i++) {
        int marked = glossary_number(glossary, g_array_index(gloss->marks, Topic, i));
        if (marked > 0)
            json_array_append_new(marks, json_integer(marked - number));
    }
    int title = text_number(texts, gloss->title);
    int detail = text_number(texts, gloss->detail);
    return json_pack("[iiiooii]", title, detail, is_shown(range, gloss->jump) ? gloss->jump : -1,
                     steps, marks, (int)gloss->span.offset, (int)gloss->span.length);
}

json_t *glossary_json(Glossary *glossary, Story *story)
{
    Texts texts = {json_array(), json_object()};
    json_t *entries = json_pack("[n]");
    for (int number = 1; number < (int)glossary->topics->len; number++) {
        g_autoptr(Gloss) gloss = story_gloss(story, g_array_index(glossary->topics, Topic, number));
        json_array_append_new(
            entries,
            gloss ? gloss_json(glossary, &texts, number, gloss, story_range(story)) : json_null());
    }
    json_decref(texts.numbers);
    return json_pack("{so so}", "texts", texts.list, "entries", entries);
}
