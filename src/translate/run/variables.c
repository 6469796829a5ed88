/* Variables and their elements. A call that is not evaluated is only counted; a variable that it
 * may have changed finds that out when it is next looked at. */
#include "translate/run/machine.h"

enum { LONGEST_KEY = 1000, NEW_ELEMENT_WORK = 40 };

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

static bool has_text_index(const Holder *holder)
{
    return holder->index.sort == SORT_STRING;
}

static guint hash_element(gconstpointer element)
{
    const Holder *holder = element;
    return g_direct_hash(holder->variable) +
           (has_text_index(holder) ? g_str_hash(holder->index.text) : (guint)holder->index.integer);
}

static gboolean are_one_element(gconstpointer one, gconstpointer other)
{
    const Holder *a = one;
    const Holder *b = other;
    return a->variable == b->variable && has_text_index(a) == has_text_index(b) &&
           (has_text_index(a) ? g_str_equal(a->index.text, b->index.text)
                              : a->index.integer == b->index.integer);
}

GHashTable *elements_new(void)
{
    return g_hash_table_new(hash_element, are_one_element);
}

/* Whether it is certain which element the index means. */
static bool check_index(Machine *machine, const Variable *array, Value index)
{
    if (!sort_is_integer(index.sort))
        return index.sort == SORT_STRING && strnlen(index.text, LONGEST_KEY) < LONGEST_KEY;
    bool is_plain = !array->is_map && !array->is_undeclared;
    if (is_plain && (index.integer < 0 || (array->length > 0 && index.integer >= array->length)))
        machine->fault = FAULT_INDEX;
    return !machine->fault;
}

static Holder *find_element(const Machine *machine, Variable *array, Value index)
{
    return g_hash_table_lookup(machine->elements, &(Holder){array, .index = index});
}

Value element_read(Machine *machine, Variable *array, Value index)
{
    if (!check_index(machine, array, index) || array->exposure == EXPOSED_TO_LEXER)
        return (Value){0};
    const Holder *holder = find_element(machine, array, index);
    return holder ? holder_value(machine, holder) : variable_read(machine, array);
}

void element_write(Machine *machine, Variable *array, Value index, Value value)
{
    if (!check_index(machine, array, index)) {
        if (!machine->fault)
            variable_write(machine, array, (Value){0});
        return;
    }
    refresh(machine, array);
    Holder *holder = find_element(machine, array, index);
    if (!holder) {
        g_autofree char *subscript = value_text(index, LONGEST_KEY);
        g_autofree char *name = g_strconcat(array->name, "[", subscript, "]", NULL);
        holder = holder_new(machine, array, store_name(machine->store, name));
        holder->index = index;
        g_hash_table_add(machine->elements, holder);
        machine_charge(machine, NEW_ELEMENT_WORK);
    }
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
