/* The values in a trace's JSON. Each function reports a wrong one to the logbook, and then returns
 * something harmless. */
#pragma once

#include "replay/json_record.h"
#include "replay/logbook.h"

/* A whole number from 0; -1 if it is missing or null. */
int field_number(Logbook *book, const Record *object, const char *key);

/* A string, or any other value as JSON; NULL if it is missing or null. The logbook keeps it. */
const char *field_text(Logbook *book, const Record *object, const char *key);

SymbolId field_terminal(Logbook *book, const json_t *name);

/* From the text of a rule to its number. */
typedef GHashTable RuleTexts;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RuleTexts, g_hash_table_unref)

RuleTexts *rule_texts_new(const Grammar *grammar);

/* A number, or a text such as "E -> E + T". NO_RULE after a fault. */
RuleId field_rule(Logbook *book, RuleTexts *texts, const json_t *rule);
