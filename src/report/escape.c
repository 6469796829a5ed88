#include "report/escape.h"

#include "output/xml.h"
#include "report/append.h"

/* Not every dialect honours a backslash before "<" or "&", but all of them read entities. */
void escape_markdown(GString *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (!g_ascii_isalnum(*at) && strchr("\\`*_[]{}|~^$", *at))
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
        if (g_ascii_isalnum(*text) || (g_ascii_isprint(*text) && !strchr("<>&\"'", *text))) {
            g_string_append_c(out, *text++);
        } else if (strchr("\t\n\r", *text)) {
            append_numbered(out, "&#", *text++);
            append_text(out, ";");
        } else if (*text == '"' || *text == '\'') {
            append_text(out, *text++ == '"' ? "&quot;" : "&apos;");
        } else {
            g_autofree char *line = g_strndup(text, strcspn(text, "\t\n\r"));
            g_autofree char *escaped = xml_escape(line);
            append_text(out, escaped);
            text += strlen(line);
        }
    }
}
