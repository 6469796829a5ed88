#include "support/commands.h"

const char *command_output(const char *const *arguments, bool must_not_complain)
{
    char *output = NULL;
    g_autofree char *complaints = NULL;
    g_autoptr(GError) error = NULL;
    int status = 0;
    g_spawn_sync(scratch_file("."), (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                 &output, &complaints, &status, &error);
    g_assert_no_error(error);
    if (status != 0 || (must_not_complain && *complaints))
        g_error("%s failed:\n%s\n%s", arguments[0], complaints, output);
    return keep(output);
}

const char *generate_program(const char *generator, const char *text)
{
    run_program(generator, "-o", "generated.c", scratch_write("specification", text));
    run_program("cc", "-w", "-o", "generated", "generated.c");
    return scratch_file("generated");
}
