#include "output/template.h"

#include "base/embedded.h"
#include "templates.h"

Fields *fields_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
}

void fields_set(Fields *fields, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_hash_table_insert(fields, (char *)name, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

char *fields_fill(Fields *fields, const char *text)
{
    g_auto(GStrv) pieces = g_strsplit(text, "@", -1);
    GString *out = g_string_new(NULL);
    for (int i = 0; pieces[i]; i++) {
        const char *piece = i % 2 ? g_hash_table_lookup(fields, pieces[i]) : pieces[i];
        g_assert(piece);
        g_string_append(out, piece);
    }
    return g_string_free(out, FALSE);
}

char *template_fill(const char *name, Fields *fields)
{
    g_autoptr(GBytes) file = embedded_file(templates_get_resource, "/templates", name);
    return fields_fill(fields, g_bytes_get_data(file, NULL));
}
