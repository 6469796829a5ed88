#include "story/construction/lesson.h"

enum { MOST_SYMBOLS_LISTED = 8, MOST_CHARACTERS_NAMED = 32, NARROWEST_BODY = 1250 };

/* The share of a step's motion in which a traveller appears. */
static const double APPEARING = 0.14;

/* Quick steps come by the hundred, and each changes too much to be taken in while it moves. */
static const double QUICK_PAUSE = 0.42;

void *lesson_new(const StoryClass *class, size_t size, const Grammar *grammar,
                 const Direction *direction)
{
    g_autofree char *title = g_path_get_basename(grammar->source->name);
    Lesson *lesson = story_new(class, size, direction, title);
    lesson->story.quick_pause = QUICK_PAUSE;
    lesson->grammar = grammar;
    lesson->rule_colors = production_colors(direction->theme, grammar);
    return lesson;
}

bool lesson_open(Lesson *lesson, const char *subject, int last_step, WordingFunc wording,
                 GError **error)
{
    Story *story = &lesson->story;
    Canvas gauge = canvas_for(story, NULL);
    if (!story_set_length(story, last_step, error) || !header_require_glyphs(story, error) ||
        !grammar_require_glyphs(&gauge, lesson->grammar, error))
        return false;
    lesson->header = header_plan(story, subject, last_step, wording);
    return true;
}

void lesson_finish(Lesson *lesson)
{
    g_free(lesson->rule_colors);
}

Caption lesson_caption(Story *story, int step)
{
    return wording_to_caption(((Lesson *)story)->header.wording(story, step));
}

Gloss *lesson_gloss(Story *story, Topic topic)
{
    const Lesson *lesson = (Lesson *)story;
    return grammar_gloss(lesson->grammar, lesson->analysis, story->direction.theme, topic);
}

GPtrArray *lesson_appendices(Story *story)
{
    GPtrArray *appendices = appendices_new();
    appendices_add_analysis(appendices, ((Lesson *)story)->analysis, story->direction.theme);
    return appendices;
}

GPtrArray *lesson_outlines(Story *story, char *(*title)(Story *story, int step))
{
    GPtrArray *outlines = outlines_new();
    Outline *outline = outlines_add(outlines, g_strdup(((Lesson *)story)->header.subject));
    for (int step = 1; step <= story->last_step; step++) {
        g_autofree char *own = title(story, step);
        GArray *sections = outline->sections;
        Section *last = sections->len ? &g_array_index(sections, Section, sections->len - 1) : NULL;
        if (own && last && last->steps.last == step - 1 && g_str_equal(own, last->title))
            last->steps.last = step;
        else if (own)
            outline_add(outline, g_steal_pointer(&own), 0, (StepRange){step, step});
    }
    return outlines;
}

bool lesson_is_upright(const Lesson *lesson)
{
    Rect body = lesson->header.body;
    return body.width < NARROWEST_BODY && body.height > body.width;
}

bool is_repetition(int *told, int at_leisure)
{
    return ++*told > at_leisure;
}

Motion motion_travelling(Point from, Point to, Phase phase)
{
    Motion motion = motion_in(phase);
    motion.enter.end = phase.start + APPEARING;
    motion.leave = (Phase){0, 0.14};
    motion.sinks = LAYER_FLYING - LAYER_MAIN;
    motion.from = transform_between(to, from, 1);
    return motion;
}

void divider_draw(const Canvas *canvas, const char *kind, Page page, int place, int count,
                  const Point ends[2], bool strong)
{
    int before = place > 0 ? page.items[place - 1] : -1;
    int after = place < page.count ? page.items[place] : count;
    bool skips = after != before + 1;
    Paint paint =
        paint_line(strong || skips ? canvas->theme->colors.muted : canvas->theme->colors.line,
                   strong ? 2 : 1.5);
    paint.dash = skips ? 5 : 0;
    Canvas lines = canvas_with(canvas, LAYER_BAND + 1, canvas->motion);
    canvas_lines(&lines, shape_id(kind, before, 0), ends, 2, paint);
}

Wording lesson_wording(const Lesson *lesson, const char *headline, const char *reason,
                       const Filler *fillers)
{
    const Theme *theme = lesson->story.direction.theme;
    return wording_new(theme, headline, theme->colors.text, reason, fillers);
}

Phrase *lesson_label(const Lesson *lesson, const char *key, const Filler *fillers)
{
    const Theme *theme = lesson->story.direction.theme;
    return phrase_worded(theme, key, PROSE_BOLD, theme->colors.muted, fillers);
}

Phrase *lesson_rule(const Lesson *lesson, RuleId rule, int dot)
{
    g_autofree char *text = grammar_rule_text(lesson->grammar, rule, dot);
    return phrase_of(text, SYMBOL_BOLD, lesson->rule_colors[rule]);
}

static Phrase *joined(const Lesson *lesson, const SymbolId *symbols, int count,
                      const char *separator, glong most_characters)
{
    g_autoptr(GString) text = g_string_new(count == 0 ? "ε" : "");
    bool is_full = false;
    for (int i = 0; i < count && !is_full; i++) {
        is_full = i == MOST_SYMBOLS_LISTED || g_utf8_strlen(text->str, -1) > most_characters;
        g_string_append_printf(text, "%s%s", i > 0 ? separator : "",
                               is_full ? "…" : grammar_label(lesson->grammar, symbols[i]));
    }
    return phrase_of(text->str, SYMBOL_BOLD, lesson->story.direction.theme->colors.text);
}

Phrase *lesson_symbols(const Lesson *lesson, const SymbolId *symbols, int count)
{
    return joined(lesson, symbols, count, " ", G_MAXLONG);
}

Phrase *lesson_names(const Lesson *lesson, const SymbolId *nonterminals, int count)
{
    return joined(lesson, nonterminals, count, theme_word(lesson->story.direction.theme, "comma"),
                  MOST_CHARACTERS_NAMED);
}
