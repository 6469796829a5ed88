#include "support/commands.h"

char *command_output(const char *const *arguments)
{
    char *output = NULL;
    g_autofree char *complaints = NULL;
    g_autoptr(GError) error = NULL;
    int status = 0;
    g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                 &complaints, &status, &error);
    g_assert_no_error(error);
    if (status != 0)
        g_error("%s failed: %s", arguments[0], complaints);
    return output;
}
