/* The symbol table: a card for each open scope, the innermost last. */
#pragma once

#include "story/compiler/symbols_script.h"
#include "story/compiler/syntax_stage.h"

enum { TOPIC_DECLARATION = TOPIC_ABSTRACT + 1 };

/* The width that it would like. */
double symbols_panel_width(const SymbolsScript *script, const Canvas *gauge);

/* What happens in the table happens within `action`. */
void symbols_panel_draw(const SymbolsScript *script, const Canvas *canvas, int step, Rect area,
                        Phase action);

/* The thing that a declaration's type is, for a badge to set out from. */
ShapeId declared_type_shape(DeclarationId declaration);

/* One colour for a type and its arrays. */
Color type_color(const Theme *theme, DataType type);

/* "global", a function's name, or "block on line 3". The caller frees it. */
char *scope_title(const SymbolsScript *script, const Theme *theme, ScopeId scope);
