/* The user's text, written so that it stays text in each format. */
#pragma once

#include <glib.h>

/* One field, quoted if need be. An apostrophe goes before what a spreadsheet would compute. */
void escape_csv(GString *out, const char *text);

/* For a cell of a Markdown table. */
void escape_markdown(GString *out, const char *text);

/* For LaTeX's text mode, under any engine and with no package. */
void escape_tex(GString *out, const char *text);

/* For the inside of a quoted DOT label. */
void escape_dot(GString *out, const char *text);

/* For an XML element or attribute. A control character that XML cannot hold becomes its picture. */
void escape_xml(GString *out, const char *text);
