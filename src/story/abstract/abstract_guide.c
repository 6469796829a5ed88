#include "story/abstract/abstract_guide.h"

#include "lexer/visible.h"
#include "story/guide/grammar_guide.h"

enum { GLOSS_CHARACTERS = 60, LONGEST_CHARACTER = 4 };

char *span_excerpt(const Source *source, Span span, int characters)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const char *at = source->text + span.offset;
    const char *end = at + span.length;
    for (; at < end &&
           (text->len <= (gsize)characters * LONGEST_CHARACTER || continues_character(*at));
         at++) {
        if (!g_ascii_isspace(*at))
            g_string_append_c(text, *at);
        else if (text->len > 0 && text->str[text->len - 1] != ' ')
            g_string_append_c(text, ' ');
    }
    g_autofree char *valid = g_utf8_make_valid(text->str, -1);
    return visible_excerpt(valid, strlen(valid), characters);
}

Gloss *abstract_gloss(const AbstractTree *tree, const Theme *theme, Topic topic)
{
    AbstractId id = topic_first(topic);
    const AbstractNode *node = &tree->nodes[id];
    g_autofree char *text = span_excerpt(tree->source, node->span, GLOSS_CHARACTERS);
    Gloss *gloss = gloss_new(g_strdup(node->label));
    gloss->span = node->span;
    gloss_add_line(
        gloss,
        wording_plain(theme, *text ? "ast-gloss" : "ast-gloss-empty",
                      (Filler[]){{"kind", .text = node->kind}, {"text", .text = text}, {0}}));
    for (AbstractId child = id + 1; child < node->end; child = tree->nodes[child].end) {
        Topic mark = topic_of(topic_kind(topic), child, topic_second(topic));
        g_array_append_val(gloss->marks, mark);
    }
    return gloss;
}

bool abstract_require_glyphs(const Canvas *canvas, const AbstractTree *tree, GError **error)
{
    for (AbstractId id = 0; id < tree->count; id++) {
        if (!canvas_require_glyphs(canvas, tree->nodes[id].label, error))
            return false;
    }
    return true;
}
