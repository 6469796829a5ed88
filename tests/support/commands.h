/* Other programs, run in the test's scratch folder. Any status but 0 fails the test, and every
 * result is valid until the test ends. */
#pragma once

#include "support/files.h"

/* These return the standard output. The array ends with NULL. */
const char *command_output(const char *const *arguments, bool must_not_complain);
#define run_program(...) command_output((const char *[]){__VA_ARGS__, NULL}, false)
#define output_of(...) command_output((const char *[]){__VA_ARGS__, NULL}, true)

/* Has Bison or Flex write a C program from `text`, compiles that, and returns its path. */
const char *generate_program(const char *generator, const char *text);

/* The start of a command for a browser that reaches no network. */
#define CHROMIUM                                                                                   \
    "chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",                 \
        "--disable-background-networking", "--disable-component-update", "--disable-sync",         \
        "--host-resolver-rules=MAP * ~NOTFOUND"
