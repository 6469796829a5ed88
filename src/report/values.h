/* What a grammar's actions computed, as parts of the reports of a parse. */
#pragma once

#include "report/printer.h"
#include "translate/translation.h"

/* Appends the members that a node has, each after a comma. */
void append_node_values_json(GString *text, const Translation *translation, NodeId node);

/* Writes the members for the whole parse, each before a comma. */
void print_translation_json(Printer *printer, const Translation *translation);

/* The output, the variables and the value, as far as there are any, after a blank line. */
void write_translation_text(FILE *stream, const Translation *translation);
