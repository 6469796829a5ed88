#include "story/sequence.h"

#include "scene/guide.h"
#include "story/header.h"
#include "story/topics.h"
#include "story/window.h"

enum { FEWEST_SKIPPED = 4 };

static const Phase FADE_OUT = {0, 0.45};
static const Phase FADE_IN = {0.5, 1};

typedef struct {
    int part;
    StepRange steps; /* the part's own */
    Caption caption;
} Take;

struct Sequence {
    Story story;
    Direction for_parts;
    GPtrArray *parts; /* a part's index is the owner of its topics */
    GArray *takes;    /* of Take */
    GArray *starts;   /* of int: each take's first step in the sequence */
    GArray *chapters; /* of Section */
    int step_count;
};

/* Where a step of the sequence comes from. */
typedef struct {
    int index; /* of the take */
    const Take *take;
    Story *part;
    int step;
} Cue;

static Cue cue_of(const Story *story, int step)
{
    const Sequence *self = (const Sequence *)story;
    const int *starts = &g_array_index(self->starts, int, 0);
    int index = last_at_most(starts, (int)self->starts->len, step);
    const Take *take = &g_array_index(self->takes, Take, index);
    return (Cue){index, take, self->parts->pdata[take->part],
                 take->steps.first + step - starts[index]};
}

static bool follows_cut(Cue cue)
{
    return cue.step == cue.take->steps.first;
}

static Caption caption(Story *story, int step)
{
    Cue cue = cue_of(story, step);
    const Caption *own = &cue.take->caption;
    if (follows_cut(cue) && own->headline)
        return (Caption){g_strdup(own->headline), g_strdup(own->reason)};
    return story_caption(cue.part, cue.step);
}

static void fade_at_cuts(Scene *scene, Cue cue)
{
    for (guint i = 0; i < scene->shapes->len; i++) {
        Motion *motion = &g_array_index(scene->shapes, Shape, i).motion;
        Phase leave = cue.step == cue.take->steps.last ? FADE_OUT : motion->leave;
        if (follows_cut(cue))
            *motion = motion_in(FADE_IN);
        motion->leave = leave;
    }
}

static void draw(Story *story, int step, Scene *scene)
{
    Cue cue = cue_of(story, step);
    Billing billing = {step, story->last_step, *story_edit(story, step)};
    if (follows_cut(cue) && !billing.edit.headline)
        billing.edit.headline = cue.take->caption.headline;
    if (follows_cut(cue) && !billing.edit.reason)
        billing.edit.reason = cue.take->caption.reason;
    cue.part->billing = &billing;
    cue.part->class->draw(cue.part, cue.step, scene);
    cue.part->billing = NULL;
    /* No shape lasts through a cut, even between two takes of one part. */
    scene_rename(scene, 0, 0, (int64_t)cue.index * TOPIC_OWNERS + cue.take->part);
    fade_at_cuts(scene, cue);
}

static StepPace pace(Story *story, int step)
{
    Cue cue = cue_of(story, step);
    if (follows_cut(cue) || !cue.part->class->pace)
        return (StepPace){1, false};
    return cue.part->class->pace(cue.part, cue.step);
}

static void finish(Story *story)
{
    Sequence *self = (Sequence *)story;
    for (guint i = 0; i < self->takes->len; i++)
        caption_clear(&g_array_index(self->takes, Take, i).caption);
    for (guint i = 0; i < self->chapters->len; i++)
        g_free(g_array_index(self->chapters, Section, i).title);
    g_ptr_array_unref(self->parts);
    g_array_unref(self->takes);
    g_array_unref(self->starts);
    g_array_unref(self->chapters);
}

static const StoryClass SEQUENCE = {draw, caption, pace, finish};

/* The steps of the sequence in which a take shows these of its part; empty if there are none. */
static StepRange shown_in(const Sequence *self, guint index, StepRange steps)
{
    const Take *take = &g_array_index(self->takes, Take, index);
    int shift = g_array_index(self->starts, int, index) - take->steps.first;
    int first = take->steps.first + (take->caption.headline != NULL);
    return (StepRange){MAX(steps.first, first) + shift, MIN(steps.last, take->steps.last) + shift};
}

/* The sections of the part's first outline, as far as the take shows them. */
static void outline_take(const Sequence *self, guint index, Outline *outline)
{
    Story *part = self->parts->pdata[g_array_index(self->takes, Take, index).part];
    g_autoptr(GPtrArray) own = story_outlines(part);
    const GArray *sections = own && own->len > 0 ? ((Outline *)own->pdata[0])->sections : NULL;
    for (guint i = 0; sections && i < sections->len; i++) {
        const Section *section = &g_array_index(sections, Section, i);
        StepRange steps = shown_in(self, index, section->steps);
        if (steps.first <= steps.last)
            outline_add(outline, g_strdup(section->title),
                        section->depth + (self->chapters->len > 0), steps);
    }
}

static GPtrArray *outlines(Story *story)
{
    const Sequence *self = (Sequence *)story;
    GPtrArray *all = outlines_new();
    Outline *outline =
        outlines_add(all, wording_plain(story->direction.theme, "sequence-outline", NULL));
    guint next = 0;
    for (guint index = 0; index < self->takes->len; index++) {
        const Section *chapter =
            next < self->chapters->len ? &g_array_index(self->chapters, Section, next) : NULL;
        if (chapter && chapter->steps.first == g_array_index(self->starts, int, index)) {
            outline_add(outline, g_strdup(chapter->title), 0, chapter->steps);
            next++;
        }
        outline_take(self, index, outline);
    }
    return all;
}

static Question *question(Story *story, int step)
{
    Cue cue = cue_of(story, step);
    return follows_cut(cue) ? NULL : story_question(cue.part, cue.step);
}

/* -1 for a step that is left out. */
static int renumbered(const Sequence *self, int part, int step)
{
    for (guint index = 0; index < self->takes->len; index++) {
        StepRange shown = shown_in(self, index, (StepRange){step, step});
        if (g_array_index(self->takes, Take, index).part == part && shown.first == shown.last)
            return shown.first;
    }
    return -1;
}

/* For a step that is left out, the cut that passes over it; -1 if the part is not shown again. */
static int cut_over(const Sequence *self, int part, int step)
{
    for (guint index = 0; step >= 0 && index < self->takes->len; index++) {
        const Take *take = &g_array_index(self->takes, Take, index);
        if (take->part == part && take->steps.first >= step)
            return g_array_index(self->starts, int, index);
    }
    return -1;
}

static Gloss *gloss(Story *story, Topic topic)
{
    const Sequence *self = (Sequence *)story;
    int part = topic_owner(topic);
    Gloss *found = story_gloss(self->parts->pdata[part], topic_owned(topic, 0));
    if (!found)
        return NULL;
    gloss_set_owner(found, part);
    int jump = renumbered(self, part, found->jump);
    bool is_skipped_token = jump < 0 && topic_kind(topic_owned(topic, 0)) == TOPIC_TOKEN;
    found->jump = is_skipped_token ? cut_over(self, part, found->jump) : jump;
    guint kept = 0;
    for (guint i = 0; i < found->steps->len; i++) {
        int step = renumbered(self, part, g_array_index(found->steps, int, i));
        if (step >= 0)
            g_array_index(found->steps, int, kept++) = step;
    }
    g_array_set_size(found->steps, kept);
    return found;
}

static Story *first_part(Story *story)
{
    return ((Sequence *)story)->parts->pdata[0];
}

static GArray *tokens(Story *story)
{
    return story_tokens(first_part(story));
}

static GPtrArray *appendices(Story *story)
{
    return story_appendices(first_part(story));
}

static const Source *source(Story *story)
{
    return story_source(first_part(story));
}

static const GuideClass SEQUENCE_GUIDE = {outlines, question, gloss, tokens, appendices, source};

Sequence *sequence_new(const Direction *direction, const char *title)
{
    Sequence *self = story_new(&SEQUENCE, sizeof *self, direction, title);
    self->story.guide = &SEQUENCE_GUIDE;
    self->for_parts = *direction;
    self->for_parts.steps = direction_defaults(direction->theme).steps;
    self->for_parts.edit_count = 0;
    self->parts = g_ptr_array_new_with_free_func((GDestroyNotify)story_free);
    self->takes = g_array_new(FALSE, FALSE, sizeof(Take));
    self->starts = g_array_new(FALSE, FALSE, sizeof(int));
    self->chapters = g_array_new(FALSE, FALSE, sizeof(Section));
    return self;
}

Story *sequence_story(Sequence *sequence)
{
    return &sequence->story;
}

const Direction *sequence_direction(const Sequence *sequence)
{
    return &sequence->for_parts;
}

void sequence_adopt(Sequence *sequence, Story *part)
{
    g_assert(sequence->parts->len < TOPIC_OWNERS);
    g_ptr_array_add(sequence->parts, part);
}

void sequence_add_chapter(Sequence *sequence, char *title)
{
    Section chapter = {.steps.first = sequence->step_count};
    chapter.title = title;
    g_array_append_val(sequence->chapters, chapter);
}

void sequence_add(Sequence *sequence, Story *part, StepRange steps, Caption caption)
{
    guint index = 0;
    g_ptr_array_find(sequence->parts, part, &index);
    Take take = {(int)index, steps, caption};
    g_array_append_val(sequence->takes, take);
    g_array_append_val(sequence->starts, sequence->step_count);
    sequence->step_count += steps.last - steps.first + 1;
    if (sequence->chapters->len > 0)
        g_array_index(sequence->chapters, Section, sequence->chapters->len - 1).steps.last =
            sequence->step_count - 1;
}

Caption sequence_skip_caption(const Sequence *sequence, int count, int steps)
{
    const Theme *theme = sequence->story.direction.theme;
    const Filler fillers[] = {{"count", .number = count}, {"steps", .number = steps}, {0}};
    return (Caption){wording_plain(theme, "sequence-skip", fillers),
                     wording_plain(theme, "sequence-skip-reason", fillers)};
}

void sequence_add_excerpt(Sequence *sequence, Story *part, const StepRange *stretches, int count,
                          int last)
{
    StepRange take = {0, 0};
    Caption skip = {0};
    for (int i = 0; i < count; i++) {
        int resume = stretches[i].first - 1;
        if (resume - take.last >= FEWEST_SKIPPED) {
            sequence_add(sequence, part, take, skip);
            take.first = resume;
            skip = sequence_skip_caption(sequence, resume - take.last, last);
        }
        take.last = CLAMP(stretches[i].last, take.last, last);
    }
    sequence_add(sequence, part, take, skip);
}

bool sequence_close(Sequence *sequence, GError **error)
{
    return story_set_length(&sequence->story, sequence->step_count - 1, error) &&
           header_require_glyphs(&sequence->story, error);
}
