/* Which values a story or a figure of a parse is given. */
#pragma once

#include "translate/translation.h"

typedef enum {
    VALUES_AUTO, /* where they are worth seeing */
    VALUES_ON,
    VALUES_OFF,
} ValuesChoice;

typedef struct {
    const Translation *translation; /* or NULL, for none but those of a log */
    ValuesChoice choice;
} ValueView;
