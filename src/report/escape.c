#include "report/escape.h"

#include "output/xml.h"

#include <stdbool.h>
#include <string.h>

/* A sign alone is no formula, and scripts look for the column of "+" by that name. */
static bool could_be_formula(const char *text)
{
    text += strspn(text, " ");
    return *text && strchr("=+-@", *text) && text[1];
}

void escape_csv(GString *out, const char *text)
{
    /* Where the comma is the decimal mark, spreadsheets split at semicolons. */
    bool quoted = strpbrk(text, ",;\"") != NULL;
    if (quoted)
        g_string_append_c(out, '"');
    if (could_be_formula(text))
        g_string_append_c(out, '\'');
    for (const char *at = text; *at; at++) {
        if (*at == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, *at);
    }
    if (quoted)
        g_string_append_c(out, '"');
}

/* Not every dialect honours a backslash before "<" or "&", but all of them read entities. */
void escape_markdown(GString *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (strchr("\\`*_[]{}|~^$", *at))
            g_string_append_c(out, '\\');
        if (*at == '<')
            g_string_append(out, "&lt;");
        else if (*at == '&')
            g_string_append(out, "&amp;");
        else
            g_string_append_c(out, *at);
    }
}

/* Graphviz expands entities, and escapes such as \N, in any label. */
void escape_dot(GString *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (*at == '\\' || *at == '"')
            g_string_append_c(out, '\\');
        if (*at == '&')
            g_string_append(out, "&amp;");
        else
            g_string_append_c(out, *at);
    }
}

/* A parser would turn tabs and line breaks in an attribute into spaces. */
void escape_xml(GString *out, const char *text)
{
    while (*text) {
        if (strchr("\t\n\r", *text)) {
            g_string_append_printf(out, "&#%d;", *text++);
        } else if (g_ascii_isalnum(*text)) {
            g_string_append_c(out, *text++);
        } else {
            g_autofree char *line = g_strndup(text, strcspn(text, "\t\n\r"));
            g_autofree char *escaped = xml_escape(line);
            g_string_append(out, escaped);
            text += strlen(line);
        }
    }
}
