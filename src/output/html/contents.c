#include "output/html/contents.h"

#include "scene/theme.h"

enum {
    /* Longer films deflate better, and take longer to unpack for a jump. */
    FILM_STEPS = 32,
    EASING_SAMPLES = 128,
};

static const char WORD_PREFIX[] = "player-";

static json_t *question_json(Story *story, int step)
{
    g_autoptr(Question) question = story_question(story, step);
    if (!question)
        return json_null();
    json_t *choices = json_array();
    for (guint i = 0; i < question->choices->len; i++)
        json_array_append_new(choices, json_text(question->choices->pdata[i]));
    return json_pack("{so so si}", "prompt", json_text(question->prompt), "choices", choices,
                     "answer", question->answer);
}

/* A film starts on the picture that the one before ends on. The page's first blocks are these. */
static bool pack_films(Render *render, const Stock *stock, json_t *contents, GError **error)
{
    Story *story = render->story;
    StepRange range = story_range(story);
    json_t *headlines = json_array();
    json_object_set_new(contents, "headlines", headlines);
    bool has_questions = false;
    for (int first = range.first; first == range.first || first < range.last; first += FILM_STEPS) {
        StepRange steps = {first, MIN(first + FILM_STEPS, range.last)};
        json_t *notes = json_array();
        for (int step = steps.first; step <= steps.last; step++) {
            g_auto(Caption) caption = story_caption(story, step);
            StepTime time = story_time(story, step);
            json_t *question = step > first ? question_json(story, step) : json_null();
            has_questions |= !json_is_null(question);
            json_array_append_new(notes, json_pack("{so sf sf so}", "reason",
                                                   json_text(caption.reason), "motion", time.motion,
                                                   "rest", time.rest, "question", question));
            if (step > first || step == range.first)
                json_array_append_new(headlines, json_text(caption.headline));
        }
        film_pack(stock, story, steps, json_pack("{so}", "notes", notes));
        double done = (steps.last - range.first) / (range.last - range.first + 1.0);
        if (!render_progress(render, done, error))
            return false;
    }
    json_object_set_new(contents, "hasQuestions", json_boolean(has_questions));
    return true;
}

/* Cut down to the steps that were asked for. */
static json_t *sections_json(const GArray *sections, StepRange range)
{
    json_t *list = json_array();
    for (guint i = 0; i < sections->len; i++) {
        const Section *section = &g_array_index(sections, Section, i);
        int first = MAX(section->steps.first, range.first);
        int last = MIN(section->steps.last, range.last);
        if (first <= last)
            json_array_append_new(list, json_pack("[oiii]", json_text(section->title),
                                                  section->depth, first, last - first));
    }
    return list;
}

static json_t *outlines_json(Story *story)
{
    g_autoptr(GPtrArray) outlines = story_outlines(story);
    json_t *list = json_array();
    for (guint i = 0; outlines && i < outlines->len; i++) {
        const Outline *outline = outlines->pdata[i];
        json_array_append_new(list,
                              json_pack("{so so}", "name", json_text(outline->name), "sections",
                                        sections_json(outline->sections, story_range(story))));
    }
    return list;
}

static json_t *tokens_json(Story *story, Glossary *glossary)
{
    g_autoptr(GArray) tokens = story_tokens(story);
    const Source *source = story_source(story);
    json_t *list = json_array();
    Position position = {source != NULL, source != NULL};
    uint32_t offset = 0;
    for (guint i = 0; tokens && i < tokens->len; i++) {
        const GuideToken *token = &g_array_index(tokens, GuideToken, i);
        if (source)
            position = token->span.offset < offset
                           ? source_position(source, token->span.offset)
                           : source_advance(source, position, offset, token->span.offset);
        offset = token->span.offset;
        json_array_append_new(list,
                              json_pack("[ioiiii]", glossary_number(glossary, token->topic),
                                        json_text(token->kind), position.line, position.column,
                                        (int)offset, (int)token->span.length));
    }
    return list;
}

static json_t *size_json(const Story *story)
{
    return json_pack("[ff]", story_size(story).width, story_size(story).height);
}

static json_t *pack_appendices(Story *story, const Stock *stock)
{
    g_autoptr(GPtrArray) appendices = story_appendices(story);
    json_t *list = json_array();
    for (guint i = 0; appendices && i < appendices->len; i++) {
        const Appendix *appendix = appendices->pdata[i];
        int last = story_range(appendix->figure).last;
        int block = film_pack(stock, appendix->figure, (StepRange){last, last}, json_object());
        json_array_append_new(list, json_pack("{so so si}", "name", json_text(appendix->name),
                                              "size", size_json(appendix->figure), "block", block));
    }
    return list;
}

static json_t *easing_json(Easing easing)
{
    json_t *samples = json_array();
    for (int i = 0; i <= EASING_SAMPLES; i++)
        json_array_append_new(samples, json_real(ease(easing, (double)i / EASING_SAMPLES)));
    return samples;
}

static json_t *words_json(const Theme *theme)
{
    g_autoptr(GList) keys =
        g_list_sort(g_hash_table_get_keys(theme->wording), (GCompareFunc)g_strcmp0);
    json_t *words = json_object();
    for (const GList *link = keys; link; link = link->next) {
        const char *key = link->data;
        if (g_str_has_prefix(key, WORD_PREFIX))
            json_object_set_new(words, key + strlen(WORD_PREFIX),
                                json_text(theme_word(theme, key)));
    }
    return words;
}

static json_t *fonts_json(const SvgFonts *fonts)
{
    json_t *classes = json_array();
    for (int i = 0; i < svg_fonts_count(fonts); i++)
        json_array_append_new(classes, json_string(svg_fonts_class(fonts, i)));
    return classes;
}

bool contents_pack(Render *render, const Stock *stock, GError **error)
{
    Story *story = render->story;
    const Theme *theme = story_theme(story);
    StepRange range = story_range(story);
    json_auto_t *contents = json_pack(
        "{si si si so so so so so}", "first", range.first, "last", range.last, "filmSteps",
        FILM_STEPS, "size", size_json(story), "easing", easing_json(theme->easing), "gentleEasing",
        easing_json(EASING_GENTLE), "words", words_json(theme), "outlines", outlines_json(story));
    if (!pack_films(render, stock, contents, error))
        return false;
    json_object_set_new(contents, "appendices", pack_appendices(story, stock));
    json_object_set_new(contents, "tokens", tokens_json(story, stock->glossary));
    json_object_set_new(contents, "glosses", glossary_json(stock->glossary, story));
    if (!svg_fonts_embed(stock->fonts, error))
        return false;
    json_object_set_new(contents, "fonts", fonts_json(stock->fonts));
    const Source *source = story_source(story);
    blocks_add(stock->blocks, json_incref(contents), source ? source->text : NULL,
               source ? source->length : 0);
    return true;
}
