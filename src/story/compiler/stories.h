/* The stories of the compiler's later stages. The compilation must have reached the stage with its
 * events recorded, and must outlive the story. A story ends on the error if its stage had one. */
#pragma once

#include "story/source_listing.h"
#include "student/compilation.h"
#include "student/vm.h"

enum {
    TOPIC_INSTRUCTION = TOPIC_OWN + 8, /* address */
};

static inline ListedText compilation_text(const Compilation *compilation)
{
    return (ListedText){compilation->source, compilation->grammar, compilation->tokens};
}

/* One colour a function, wherever it is shown; muted for NO_DECLARATION. */
static inline Color routine_color(const Theme *theme, const Bytecode *code, DeclarationId function)
{
    if (function == NO_DECLARATION)
        return theme->colors.muted;
    guint index = (guint)(bytecode_routine_of(code, function) - bytecode_routine_at(code, 0)) - 1;
    return g_array_index(theme->palette, Color, index % theme->palette->len);
}

/* Of a machine that has run to its end or to an error. See run_route.h for `most_steps`. */
Story *run_story_new(const Compilation *compilation, const Vm *finished, int most_steps,
                     const Direction *direction, GError **error);

Story *compiler_ast_story_new(const Compilation *compilation, const Direction *direction,
                              GError **error);
Story *compiler_symbols_story_new(const Compilation *compilation, const Direction *direction,
                                  GError **error);
Story *compiler_code_story_new(const Compilation *compilation, const Direction *direction,
                               GError **error);

/* The whole abstract tree, cropped. */
Story *compiler_ast_figure_new(const Compilation *compilation, const Direction *direction,
                               GError **error);
