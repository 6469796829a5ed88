#include "grammar/method.h"

#include <glib.h>

static const struct {
    const char *key;
    const char *title;
    const char *short_form;
} METHODS[METHOD_COUNT] = {
    [METHOD_NONE] = {"none", "none", NULL},
    [METHOD_LL1] = {"ll1", "LL(1)", "ll"},
    [METHOD_LR0] = {"lr0", "LR(0)", NULL},
    [METHOD_SLR1] = {"slr1", "SLR(1)", "slr"},
    [METHOD_LALR1] = {"lalr1", "LALR(1)", "lalr"},
    [METHOD_LR1] = {"lr1", "LR(1)", "lr"},
    [METHOD_GLR] = {"glr", "GLR", NULL},
    [METHOD_CYK] = {"cyk", "CYK", "cky"},
    [METHOD_RD] = {"rd", "Recursive descent", "recursivedescent"},
};

const char *method_key(Method method)
{
    return METHODS[method].key;
}

const char *method_title(Method method)
{
    return METHODS[method].title;
}

Method method_from_name(const char *name)
{
    g_autoptr(GString) key = g_string_new(NULL);
    for (const char *at = name; *at; at++) {
        if (!strchr("()-_ ", *at))
            g_string_append_c(key, g_ascii_tolower(*at));
    }
    for (Method method = METHOD_LL1; method < METHOD_COUNT; method++) {
        if (g_str_equal(key->str, METHODS[method].key) ||
            g_strcmp0(key->str, METHODS[method].short_form) == 0)
            return method;
    }
    bool is_canonical = g_str_equal(key->str, "clr") || g_str_equal(key->str, "clr1");
    return is_canonical ? METHOD_LR1 : METHOD_NONE;
}
