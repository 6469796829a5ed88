/* The user's text, written so that it stays text in each format. */
#pragma once

#include <glib.h>

/* How many cells of a terminal it takes. */
static inline int character_cells(gunichar character)
{
    return g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
}

/* For a cell of a Markdown table. */
void escape_markdown(GString *out, const char *text);

/* For LaTeX's text mode, under any engine and with no package. Returns the width that it is likely
 * to have, in hundredths of an em. */
int escape_tex(GString *out, const char *text);
enum { TEX_SPACE = 34, TEX_DIGIT = 50 };

/* For the inside of a quoted DOT label. */
void escape_dot(GString *out, const char *text);

/* For an XML element or attribute. A control character that XML cannot hold becomes its picture. */
void escape_xml(GString *out, const char *text);
