/* Memory that lasts as long as a translation, for its code, texts and terms. */
#pragma once

#include "translate/value.h"

Store *store_new(void);
void store_free(Store *store);

/* Zeroed. */
void *store_allocate(Store *store, gsize size);

/* Equal names are one pointer. */
const char *store_name(Store *store, const char *name);

/* A copy as a string; unknown once the store is full. */
Value store_string(Store *store, const char *text, gsize length);

/* Whether what it holds has passed the limit. */
bool store_is_full(const Store *store);

Term *store_term(Store *store, const char *name, int count, int32_t node);

/* A term or record like `whole`, but for one field. Any other `whole` counts as an empty record. */
Value store_with_field(Store *store, Value whole, Argument field);
