/* The facts of `yacv compare`. */
#pragma once

#include "job/facts.h"

/* Those of the first parser, with the second's and the comparison in them. */
Facts *comparing_facts(const Job *job, const Grammar *grammar, Texts *texts, Notes *notes,
                       GError **error);
