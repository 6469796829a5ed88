/* The captions of the checker's story. */
#pragma once

#include "story/compiler/symbols_panel.h"

Wording symbols_wording(const SymbolsScript *script, const Theme *theme, int step);
