/* Other programs that tests run. */
#pragma once

#include <glib.h>

/* Returns the standard output, for the caller to free. Any status but 0 fails the test. */
char *command_output(const char *const *arguments);
