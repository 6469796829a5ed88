#include "story/glr/gallery.h"

#include "story/tree/pair.h"
#include "trace/trees.h"

enum { MOST_PAIRS = 2, MOST_TREES = 2 * MOST_PAIRS, MOST_DIGITS = 18 };

struct Gallery {
    const Trace *trace;
    Canvas gauge;
    Rect area;
    Trace *trees[MOST_TREES];
    TraceGuide *guides[MOST_TREES]; /* NULL until needed */
    TreePair *pairs[MOST_PAIRS];
    int pair_count;
};

static char *superscript(size_t number)
{
    static const char *const DIGITS[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    GString *text = g_string_new(NULL);
    for (; number > 0; number /= 10)
        g_string_prepend(text, DIGITS[number % 10]);
    return g_string_free(text, FALSE);
}

char *tree_count_text(const Theme *theme, const char *count)
{
    size_t length = strlen(count);
    if (!g_ascii_isdigit(count[0]))
        return wording_plain(theme, "trees-infinite", NULL);
    if (length > MOST_DIGITS) {
        g_autofree char *whole = g_strndup(count, 1), *decimals = g_strndup(count + 1, 2);
        g_autofree char *power = superscript(length - 1);
        return wording_plain(theme, "trees-about",
                             (Filler[]){{"whole", .text = whole},
                                        {"decimals", .text = decimals},
                                        {"power", .text = power},
                                        {0}});
    }
    GString *text = g_string_new(count);
    for (gssize at = (gssize)length - 3; at > 0; at -= 3)
        g_string_insert(text, at, theme_word(theme, "thousands"));
    return g_string_free(text, FALSE);
}

Gallery *gallery_new(const Trace *trace, Canvas gauge)
{
    Gallery *gallery = g_new(Gallery, 1);
    *gallery = (Gallery){.trace = trace, .gauge = gauge};
    uint64_t count = trees_count_value(trace->trees);
    /* Of three trees, the second stays for the third to be compared with. */
    uint64_t numbers[MOST_TREES] = {1, 2, count == 3 ? 2 : 3, MIN(count, MOST_TREES)};
    numbers[MOST_TREES - 1] = MAX(numbers[MOST_TREES - 1], trace_tree(trace)->nth);
    int shown = count < 2 ? 0 : count == 2 ? 2 : MOST_TREES;
    for (int i = 0; i < shown; i++) {
        gallery->trees[i] = trees_pick(trace, NULL, numbers[i], NULL);
        if (!gallery->trees[i])
            break;
        gallery->pair_count += i % 2;
    }
    return gallery;
}

void gallery_free(Gallery *gallery)
{
    if (!gallery)
        return;
    for (int i = 0; i < MOST_PAIRS; i++)
        tree_pair_free(gallery->pairs[i]);
    for (int i = 0; i < MOST_TREES; i++) {
        trace_guide_free(gallery->guides[i]);
        trace_free(gallery->trees[i]);
    }
    g_free(gallery);
}

int gallery_step_count(const Gallery *gallery)
{
    return gallery->pair_count;
}

static const Trace *tree_at(const Gallery *gallery, int step, int side)
{
    return gallery->trees[2 * step + side];
}

void gallery_place(Gallery *gallery, Rect area)
{
    gallery->area = area;
    for (int step = 0; step < gallery->pair_count; step++)
        gallery->pairs[step] = tree_pair_new(tree_at(gallery, step, 0), tree_at(gallery, step, 1),
                                             gallery->gauge, (Size){area.width, area.height});
}

static char *number_of(const Gallery *gallery, int step, int side)
{
    return g_strdup_printf("%" G_GUINT64_FORMAT, tree_at(gallery, step, side)->nth);
}

Wording gallery_wording(const Gallery *gallery, int step)
{
    const Theme *theme = gallery->gauge.theme;
    g_autofree char *count = tree_count_text(theme, gallery->trace->trees);
    g_autofree char *left = number_of(gallery, step, 0), *right = number_of(gallery, step, 1);
    Filler fillers[] = {
        {"count", .text = count}, {"left", .text = left}, {"right", .text = right}, {0}};
    bool is_all = trees_count_value(gallery->trace->trees) == 2;
    return wording_new(theme, is_all ? "trees-both" : "trees-some", theme->colors.text,
                       "trees-reason", fillers);
}

/* Owner 0 is left to the story's own shapes. */
static int key_of(int step)
{
    return step + 1;
}

void gallery_draw(const Gallery *gallery, const Canvas *canvas, int step)
{
    Phrase *titles[2];
    for (int side = 0; side < 2; side++) {
        g_autofree char *number = number_of(gallery, step, side);
        titles[side] =
            phrase_worded(canvas->theme, "trees-title", PROSE_BOLD, canvas->theme->colors.muted,
                          (Filler[]){{"number", .text = number}, {0}});
    }
    tree_pair_draw(gallery->pairs[step], canvas, gallery->area, (const Phrase *const *)titles, 2,
                   key_of(step));
    phrase_free(titles[0]);
    phrase_free(titles[1]);
}

Gloss *finished_tree_gloss(const TraceGuide *guide, Topic topic)
{
    Gloss *gloss = trace_gloss(guide, topic_owned(topic, 0));
    if (gloss) {
        gloss_set_owner(gloss, topic_owner(topic));
        g_array_set_size(gloss->steps, 0);
        gloss->jump = -1;
    }
    return gloss;
}

Gloss *gallery_gloss(Gallery *gallery, Topic topic)
{
    int tree = topic_owner(topic) - 2 * key_of(0);
    if (!gallery->guides[tree])
        gallery->guides[tree] =
            trace_guide_new(gallery->trees[tree], NULL, gallery->gauge.theme, NULL);
    return finished_tree_gloss(gallery->guides[tree], topic);
}
