/* Grammars for tests. A fault in one fails the test. The caller frees the result. */
#pragma once

#include "grammar/read.h"

/* In any notation: "E -> E + T | T" or "%token A\n%%\ns: A;". */
Grammar *grammar_from_text(const char *text);

Grammar *grammar_from_text_with(const char *text, ReadOptions options);

Grammar *grammar_from_file(const char *path);

/* From a text, or from the file of that name in grammars/. */
Grammar *grammar_from(const char *text_or_name, Method method);
