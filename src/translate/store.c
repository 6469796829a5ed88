#include "translate/store.h"

#include "base/limits.h"

enum { BLOCK_BYTES = 256 * 1024, ALIGNMENT = 8 };

struct Store {
    GPtrArray *blocks;
    char *next;
    gsize room;
    gsize total;
    GStringChunk *names;
};

Store *store_new(void)
{
    Store *store = g_new(Store, 1);
    *store = (Store){.blocks = g_ptr_array_new_with_free_func(g_free),
                     .names = g_string_chunk_new(4096)};
    return store;
}

void store_free(Store *store)
{
    g_ptr_array_unref(store->blocks);
    g_string_chunk_free(store->names);
    g_free(store);
}

void *store_allocate(Store *store, gsize size)
{
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size >= store->room) {
        store->room = MAX(size, BLOCK_BYTES);
        store->next = g_malloc0(store->room);
        g_ptr_array_add(store->blocks, store->next);
    }
    void *memory = store->next;
    store->next += size;
    store->room -= size;
    store->total += size;
    return memory;
}

const char *store_name(Store *store, const char *name)
{
    return g_string_chunk_insert_const(store->names, name);
}

Value store_string(Store *store, const char *text, gsize length)
{
    if (store_is_full(store))
        return value_unknown((Span){0});
    return value_string(memcpy(store_allocate(store, length + 1), text, length));
}

bool store_is_full(const Store *store)
{
    return store->total > LIMIT_VALUE_BYTES;
}

Term *store_term(Store *store, const char *name, int count, int32_t node)
{
    Term *term = store_allocate(store, sizeof(Term) + (gsize)count * sizeof(Argument));
    term->name = name;
    term->count = count;
    term->node = node;
    return term;
}

Value store_with_field(Store *store, Value whole, Argument field)
{
    const Term *old = whole.sort >= SORT_TERM ? whole.term : &(Term){.node = -1};
    int place = 0;
    while (place < old->count && old->arguments[place].label != field.label)
        place++;
    Term *term = store_term(store, old->name, MAX(old->count, place + 1), old->node);
    memcpy(term->arguments, old->arguments, (gsize)old->count * sizeof(Argument));
    term->arguments[place] = field;
    return (Value){term->name ? SORT_TERM : SORT_RECORD, .term = term};
}
