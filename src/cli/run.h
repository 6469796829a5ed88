/* Runs what the command line asks for, once. */
#pragma once

#include "cli/arguments.h"
#include "cli/watch.h"

typedef enum { STATUS_DONE, STATUS_REJECTED, STATUS_FAILED } Status;

/* Adds the files that it reads to `watch`, and sets `watching` if a job asks to be run again. */
Status run_once(const Arguments *arguments, Watch *watch, bool *watching);
