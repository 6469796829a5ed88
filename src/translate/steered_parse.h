/* A parse that follows yyerrok, yyclearin, YYERROR and their like under conditions too. */
#pragma once

#include "parse/parse.h"
#include "translate/translation.h"

/* As parse_run_with(). Warns of the first condition that matters and cannot be evaluated. */
Trace *steered_parse(const Analysis *analysis, const Tokens *tokens, Recovery recovery,
                     TranslationOptions options, Notes *notes, GError **error);
