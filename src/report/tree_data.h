/* Trees as XML, and abstract trees as JSON. */
#pragma once

#include "report/printer.h"
#include "report/tree_walk.h"

void write_tree_xml(Printer *printer, Walk *walk);
void write_abstract_json(Printer *printer, const AbstractTree *tree);
