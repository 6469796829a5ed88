/* Reading documents with other programs. Every result is valid until the test ends. */
#pragma once

#include "support/sample_story.h"

/* The symbols of tests/cases/odd-names.y, as its one rule has them. */
#define ODD_SYMBOLS "$ < & \\ _ % \" , λ S' </script> =1+1 ->"
enum { ODD_REDUCTION_STEP = 14 };

/* The one step that reduces by that rule. `title` may be NULL. */
Story *odd_names_story(const char *title);

/* The value of an XPath expression, from a parser that refuses ill-formed XML. A name in backquotes
 * stands for the element of that name in any namespace. */
const char *xpath(const char *path, const char *expression);

/* The error that writing a scratch file must end in. */
const char *refusal_of(Story *story, const char *name, OutputSettings settings);

/* How far a part of `shown`, whose top is at row `top`, is from the PNG file `wanted`: the largest
 * mean difference, from 0 to 255, of a channel over any block of 8 by 8 pixels. */
int picture_distance(const char *wanted, const char *shown, int top);
