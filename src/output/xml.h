/* Values as XML has them. */
#pragma once

#include "scene/story.h"

/* One line that XML can hold: line breaks and tabs become spaces, and other control characters
 * their pictures, such as ␛. The caller frees it. */
char *xml_printable(const char *text);

/* The same, escaped for an element or an attribute. The caller frees it. */
char *xml_escape(const char *text);

/* A step's caption in one escaped line, for those who cannot see its picture. The caller frees it.
 */
char *xml_description(Story *story, int step);

/* 0xRRGGBB, without the alpha. */
unsigned color_rgb(Color color);

/* Blanks out, in place, the characters of a font's name that could mean something to CSS or XML. */
char *css_family(char *family);
