/* The parsing methods, which a grammar file may declare. */
#pragma once

#include <stdbool.h>

typedef enum {
    METHOD_NONE, /* not chosen */
    METHOD_LL1,
    METHOD_LR0,
    METHOD_SLR1,
    METHOD_LALR1,
    METHOD_LR1,
    METHOD_GLR,
    METHOD_CYK,
    METHOD_RD,
    METHOD_COUNT,

    /* The methods before this one are deterministic, and each has a table of its own. */
    TABLE_METHODS_END = METHOD_LR1 + 1,
} Method;

static inline bool method_is_top_down(Method method)
{
    return method == METHOD_LL1 || method == METHOD_RD;
}

/* "lalr1", as in options and JSON. */
const char *method_key(Method method);

/* "LALR(1)", as in prose. */
const char *method_title(Method method);

/* Accepts keys, titles and their usual short forms in any case; METHOD_NONE if unknown. */
Method method_from_name(const char *name);
