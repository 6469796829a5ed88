#include "job/setting.h"

#include <stdarg.h>
#include <string.h>

Setting *setting_new(OptionId option, const char *key, const char *text, Source *source, Span span)
{
    /* The search starts at the second character, since a terminal may be called "=". */
    bool splits = !key && option_get(option)->kind == VALUE_PAIR && *text;
    const char *equals = splits ? strchr(text + 1, '=') : NULL;

    Setting *setting = g_new0(Setting, 1);
    setting->option = option;
    setting->key = equals ? g_strndup(text, (gsize)(equals - text)) : g_strdup(key);
    setting->text = g_strdup(equals ? equals + 1 : text);
    setting->source = source_ref(source);
    setting->span = span;
    setting->is_bare = !strchr(text, '/');
    return setting;
}

Setting *setting_copy(const Setting *setting)
{
    Setting *copy =
        setting_new(setting->option, setting->key, setting->text, setting->source, setting->span);
    copy->is_bare = setting->is_bare;
    return copy;
}

void setting_free(Setting *setting)
{
    g_free(setting->key);
    g_free(setting->text);
    source_unref(setting->source);
    g_free(setting);
}

GPtrArray *settings_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)setting_free);
}

bool setting_fail(GError **error, const Setting *setting, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail_at(error, setting->source, setting->span, "%s", message);
}

bool setting_blame(GError **error, const Setting *setting)
{
    if (!setting || !error || g_error_matches(*error, YACV_ERROR, FAILURE_LOCATED))
        return false;
    g_autoptr(GError) plain = g_steal_pointer(error);
    return setting_fail(error, setting, "%s", plain->message);
}

Source *setting_load(const Setting *path, GError **error)
{
    Source *source = source_load(path->text, error);
    if (!source)
        setting_blame(error, path);
    return source;
}
