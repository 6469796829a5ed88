#include "support/texts.h"

#include <string.h>

const char *keep(char *text)
{
    g_test_queue_free(text);
    return text;
}

const char *keep_string(GString *text)
{
    return keep(g_string_free(text, FALSE));
}

const char *text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return keep(text);
}

char *repeated(const char *piece, int count)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append(text, piece);
    return g_string_free(text, FALSE);
}

GPtrArray *matches_of(const char *pattern, const char *text)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_test_queue_destroy((GDestroyNotify)g_ptr_array_unref, found);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    return found;
}

void assert_has(const char *text, const char *words, bool wanted, const char *file, int line)
{
    if ((strstr(text, words) != NULL) != wanted)
        g_error("%s:%d: expected %s\"%s\" in:\n%s", file, line, wanted ? "" : "no ", words, text);
}
