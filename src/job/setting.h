/* One option's value as the user gave it, and where. */
#pragma once

#include "base/diagnostic.h"
#include "job/options.h"

struct Setting {
    OptionId option;
    char *key;      /* the part before the '=' of a pair, or NULL */
    char *text;     /* "true" or "false" for a flag */
    Source *source; /* the command line or the job file */
    Span span;
    bool is_bare; /* it was given with no folder, so it may name something built in */
    bool shared;  /* it was given for several jobs, so it need not suit each */
};

/* Copies its arguments. Without a `key`, the text of a pair is split at its '='. */
Setting *setting_new(OptionId option, const char *key, const char *text, Source *source, Span span);
Setting *setting_copy(const Setting *setting);
void setting_free(Setting *setting);

/* An array that owns its settings. */
GPtrArray *settings_new(void);

/* Sets an error at the setting and returns false. */
bool setting_fail(GError **error, const Setting *setting, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Points an error that has no position at the setting, unless that is NULL. Returns false. */
bool setting_blame(GError **error, const Setting *setting);

/* Reads the file that the setting names. */
Source *setting_load(const Setting *path, GError **error);
