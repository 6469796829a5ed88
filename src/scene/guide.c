#include "scene/guide.h"

#include "scene/story_class.h"

static const GuideClass *guide_of(const Story *story)
{
    static const GuideClass NO_GUIDE = {0};
    return story->guide ? story->guide : &NO_GUIDE;
}

GPtrArray *story_outlines(Story *story)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&story->lock);
    return guide_of(story)->outlines ? story->guide->outlines(story) : NULL;
}

Question *story_question(Story *story, int step)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&story->lock);
    return guide_of(story)->question ? story->guide->question(story, step) : NULL;
}

Gloss *story_gloss(Story *story, Topic topic)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&story->lock);
    return guide_of(story)->gloss ? story->guide->gloss(story, topic) : NULL;
}

GArray *story_tokens(Story *story)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&story->lock);
    return guide_of(story)->tokens ? story->guide->tokens(story) : NULL;
}

GPtrArray *story_appendices(Story *story)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&story->lock);
    return guide_of(story)->appendices ? story->guide->appendices(story) : NULL;
}

const Source *story_source(Story *story)
{
    return guide_of(story)->source ? story->guide->source(story) : NULL;
}

/* GLib's own hash of 64 bits ignores the upper half. */
guint topic_hash(gconstpointer topic)
{
    return (guint)shape_id("", (int64_t) * (const Topic *)topic, 0) / SHAPE_PARTS;
}

static void section_clear(void *section)
{
    g_free(((Section *)section)->title);
}

static void outline_free(void *data)
{
    Outline *outline = data;
    g_free(outline->name);
    g_array_unref(outline->sections);
    g_free(outline);
}

GPtrArray *outlines_new(void)
{
    return g_ptr_array_new_with_free_func(outline_free);
}

Outline *outlines_add(GPtrArray *outlines, char *name)
{
    Outline *outline = g_new(Outline, 1);
    outline->name = name;
    outline->sections = g_array_new(FALSE, FALSE, sizeof(Section));
    g_array_set_clear_func(outline->sections, section_clear);
    g_ptr_array_add(outlines, outline);
    return outline;
}

void outline_add(Outline *outline, char *title, int depth, StepRange steps)
{
    Section section = {.depth = depth, .steps = steps};
    section.title = title;
    g_array_append_val(outline->sections, section);
}

Question *question_new(char *prompt)
{
    Question *question = g_new0(Question, 1);
    question->prompt = prompt;
    question->choices = g_ptr_array_new_with_free_func(g_free);
    return question;
}

void question_free(Question *question)
{
    if (!question)
        return;
    g_free(question->prompt);
    g_ptr_array_unref(question->choices);
    g_free(question);
}

Gloss *gloss_new(char *title)
{
    Gloss *gloss = g_new0(Gloss, 1);
    gloss->title = title;
    gloss->jump = -1;
    gloss->steps = g_array_new(FALSE, FALSE, sizeof(int));
    gloss->marks = g_array_new(FALSE, FALSE, sizeof(Topic));
    return gloss;
}

void gloss_set_owner(Gloss *gloss, int owner)
{
    for (guint i = 0; i < gloss->marks->len; i++) {
        Topic *mark = &g_array_index(gloss->marks, Topic, i);
        *mark = topic_owned(*mark, owner);
    }
}

void gloss_free(Gloss *gloss)
{
    if (!gloss)
        return;
    g_free(gloss->title);
    g_free(gloss->detail);
    g_array_unref(gloss->steps);
    g_array_unref(gloss->marks);
    g_free(gloss);
}

static void appendix_free(void *data)
{
    Appendix *appendix = data;
    g_free(appendix->name);
    story_free(appendix->figure);
    g_free(appendix);
}

GPtrArray *appendices_new(void)
{
    return g_ptr_array_new_with_free_func(appendix_free);
}

void appendices_add(GPtrArray *appendices, char *name, Story *figure)
{
    Appendix *appendix = g_new(Appendix, 1);
    appendix->name = name;
    appendix->figure = figure;
    g_ptr_array_add(appendices, appendix);
}
