#include "student/stage.h"

#include <stdarg.h>

const char *const *stage_names(void)
{
    static const char *const NAMES[STAGE_COUNT + 1] = {"tokens",  "parse", "ast",
                                                       "symbols", "code",  "run"};
    return NAMES;
}

bool fault_set(ProgramFault *fault, AbstractId node, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *fault = (ProgramFault){g_strdup_vprintf(format, arguments), span, node};
    va_end(arguments);
    return false;
}

void fault_clear(ProgramFault *fault)
{
    g_clear_pointer(&fault->message, g_free);
}
