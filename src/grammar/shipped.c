#include "grammar/shipped.h"

#include "base/embedded.h"
#include "base/order.h"
#include "base/suggest.h"
#include "grammars.h"

#include <stdlib.h>
#include <string.h>

static const char FOLDER[] = "/grammars";

GStrv shipped_grammar_names(void)
{
    GStrv names = embedded_names(grammars_get_resource, FOLDER);
    for (char **name = names; *name; name++)
        (*name)[strcspn(*name, ".")] = '\0';
    qsort(names, g_strv_length(names), sizeof *names, compare_strings);
    return names;
}

Source *shipped_grammar(const char *name)
{
    g_auto(GStrv) files = embedded_names(grammars_get_resource, FOLDER);
    g_autofree char *start = g_strconcat(name, ".", NULL);
    for (char **file = files; *file; file++) {
        if (!g_str_has_prefix(*file, start))
            continue;
        g_autoptr(GBytes) text = embedded_file(grammars_get_resource, FOLDER, *file);
        return source_new(*file, g_bytes_get_data(text, NULL));
    }
    return NULL;
}

char *shipped_grammar_nearest(const char *name)
{
    g_auto(GStrv) names = shipped_grammar_names();
    return g_strdup(suggest(name, (const char *const *)names));
}

/* The pattern's group, with each line break and the comment's margin after it made a space. */
static char *find(const Source *source, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GRegex) margin = g_regex_new("\\n[ #*]*", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex, source->text, 0, &match);
    g_autofree char *found = g_match_info_fetch(match, 1);
    return g_regex_replace_literal(margin, found, -1, 0, " ", 0, NULL);
}

char *shipped_grammar_summary(const Source *source)
{
    return find(source, "^\\S+ (.*?)\\.\\s");
}

char *shipped_grammar_sample(const Source *source)
{
    return find(source, "Try: +(.*?)(  with -|\\n)");
}

char *shipped_grammar_options(const Source *source)
{
    return find(source, "Try:.*?(?:  with)?((?<=  with) -[^\\n]*|)\\n");
}
