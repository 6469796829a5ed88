/* Variables and their elements. A call that is not evaluated is only counted; a variable that it
 * may have changed finds that out when it is next looked at. */
#include "translate/run/machine.h"

enum { LONGEST_KEY = 1000 };

static void refresh(const Machine *machine, Variable *variable)
{
    int64_t calls = 0;
    for (Exposure reach = EXPOSED_TO_FOREIGN; reach <= MIN(variable->exposure, EXPOSED_TO_ALL);
         reach++)
        calls += machine->calls[reach];
    if (calls == variable->calls && !variable->is_preset)
        return;
    variable->calls = calls;
    variable->is_preset = false;
    variable->value = (Value){0};
    variable->generation++;
}

static Holder *holder_new(Machine *machine, Variable *variable, const char *name)
{
    Holder *holder = store_allocate(machine->store, sizeof *holder);
    *holder = (Holder){.variable = variable, .name = name};
    if (variable->is_lasting && variable->exposure != EXPOSED_TO_LEXER)
        g_ptr_array_add(machine->holders, holder);
    return holder;
}

Value variable_read(Machine *machine, Variable *variable)
{
    refresh(machine, variable);
    return variable->exposure == EXPOSED_TO_LEXER ? (Value){0} : variable->value;
}

void variable_write(Machine *machine, Variable *variable, Value value)
{
    refresh(machine, variable);
    variable->generation++;
    bool is_followed = variable->exposure != EXPOSED_TO_LEXER;
    variable->value = is_followed && !variable->is_array ? value : (Value){0};
    if (variable->is_listed || variable->is_array || !value_is_known(value))
        return;
    variable->is_listed = true;
    holder_new(machine, variable, variable->name);
}

/* NULL if it is not certain which element the index means. The caller frees it. */
static char *key_of(Machine *machine, const Variable *array, Value index)
{
    if (sort_is_integer(index.sort)) {
        bool is_plain = !array->is_map && !array->is_undeclared;
        if (is_plain &&
            (index.integer < 0 || (array->length > 0 && index.integer >= array->length)))
            machine->fault = FAULT_INDEX;
        return machine->fault
                   ? NULL
                   : g_strdup_printf("%p %" G_GINT64_FORMAT, (const void *)array, index.integer);
    }
    if (index.sort != SORT_STRING || strnlen(index.text, LONGEST_KEY) == LONGEST_KEY)
        return NULL;
    return g_strdup_printf("%p\"%s", (const void *)array, index.text);
}

Value element_read(Machine *machine, Variable *array, Value index)
{
    g_autofree char *key = key_of(machine, array, index);
    if (!key || array->exposure == EXPOSED_TO_LEXER)
        return (Value){0};
    const Holder *holder = g_hash_table_lookup(machine->elements, key);
    return holder ? holder_value(machine, holder) : variable_read(machine, array);
}

void element_write(Machine *machine, Variable *array, Value index, Value value)
{
    char *key = key_of(machine, array, index);
    if (!key) {
        if (!machine->fault)
            variable_write(machine, array, (Value){0});
        return;
    }
    refresh(machine, array);
    Holder *holder = g_hash_table_lookup(machine->elements, key);
    if (!holder) {
        g_autofree char *subscript = value_text(index, LONGEST_KEY);
        g_autofree char *name = g_strdup_printf("%s[%s]", array->name, subscript);
        holder = holder_new(machine, array, store_name(machine->store, name));
    }
    g_hash_table_insert(machine->elements, key, holder);
    holder->value = value;
    holder->generation = array->generation;
}

Value holder_value(Machine *machine, const Holder *holder)
{
    Value rest = variable_read(machine, holder->variable);
    return holder->variable->is_array && holder->generation == holder->variable->generation
               ? holder->value
               : rest;
}
