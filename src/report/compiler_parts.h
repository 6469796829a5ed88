/* The reports of single stages. As JSON they print members of an object that is already open. */
#pragma once

#include "report/compiler.h"
#include "report/json.h"

void write_symbols_grid(Report report, const SymbolTable *table);
void print_symbols_json(Printer *printer, const SymbolTable *table);

void write_code(Report report, const Bytecode *code);
void print_code_json(Printer *printer, const Bytecode *code);
