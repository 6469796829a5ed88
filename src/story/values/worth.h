/* What of a grammar's actions is worth the room in a picture. */
#pragma once

#include "translate/translation.h"

/* Whether they compute something, and nearly all of it is known. It needs the record. */
bool translation_is_worth_showing(const Translation *translation);

/* For each rule, its code on one line without braces, or NULL. */
GPtrArray *action_texts(const Grammar *grammar);
