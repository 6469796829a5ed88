/* The embedded files of templates/, with a value put in for each @name@. */
#pragma once

#include <glib.h>

/* Names and their values, which go in as they are. */
typedef GHashTable Fields;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fields, g_hash_table_unref)

Fields *fields_new(void);

/* `name` must outlive the fields. */
void fields_set(Fields *fields, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The caller frees the result. */
char *fields_fill(Fields *fields, const char *text);
char *template_fill(const char *name, Fields *fields);
