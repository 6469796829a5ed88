#include "transform/rewriter.h"

#include "base/limits.h"
#include "lexer/conventions.h"

/* More primes than this cannot be counted at a glance, so a number takes their place. */
enum { MOST_PRIMES = 3 };

/* What an alternative costs besides its symbols. */
enum { ALTERNATIVE_WORK = 8 };

static Alternative *alternative_new(Transformation *record, int length, int born)
{
    Alternative *alternative = g_malloc0(sizeof *alternative + (gsize)length * sizeof(SymbolId));
    alternative->id = (int)record->alternatives->len;
    alternative->born = born;
    g_ptr_array_add(record->alternatives, alternative);
    return alternative;
}

static void append_symbols(Alternative *alternative, const SymbolId *symbols, int count)
{
    for (int i = 0; i < count; i++)
        alternative->symbols[alternative->length++] = symbols[i];
}

static Definition *definition_new(Transformation *record, SymbolId lhs)
{
    Definition *definition = g_new(Definition, 1);
    *definition = (Definition){lhs, g_ptr_array_new()};
    g_ptr_array_add(record->definitions, definition);
    return definition;
}

static void copy_rules(Rewriter *rewriter, SymbolId lhs)
{
    Transformation *record = rewriter->record;
    Definition *definition = definition_new(record, lhs);
    int count = 0;
    const RuleId *rules = grammar_rules_of(record->original, lhs, &count);
    for (int i = 0; i < count; i++) {
        const Rule *rule = &record->original->rules[rules[i]];
        Alternative *alternative = alternative_new(record, rule->length, NO_REWRITE);
        append_symbols(alternative, rule->rhs, rule->length);
        definition_keep(definition, alternative);
    }
    rewriter->rule_count += count;
    rewriter_entry(rewriter, lhs)->definition = definition;
    g_ptr_array_add(record->first, definition);
}

static bool derives_a_terminal(const Grammar *grammar, const Sets *sets, SymbolId symbol)
{
    return bitset_next(sets_first(sets, symbol), bitset_words(grammar->terminal_count), 0) >= 0;
}

static void take_spellings(Rewriter *rewriter, const Symbol *symbol)
{
    char *const spellings[] = {symbol->text, symbol->name, symbol->label, symbol->literal};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (spellings[i])
            g_hash_table_add(rewriter->taken, spellings[i]);
    }
}

Rewriter rewriter_start(Transformation *record)
{
    const Grammar *grammar = record->original;
    g_autoptr(Sets) sets = sets_new(grammar);
    Rewriter rewriter = {.record = record,
                         .entries = g_array_new(FALSE, FALSE, sizeof(Entry)),
                         .taken = g_hash_table_new(g_str_hash, g_str_equal),
                         .stopped_at = NO_SYMBOL};
    for (SymbolId id = 0; id < grammar->symbol_count; id++) {
        Entry entry = {.root = id, .nullable = sets_nullable(sets, id), .nonempty = NO_SYMBOL};
        entry.only_empty = entry.nullable && !derives_a_terminal(grammar, sets, id);
        g_array_append_val(rewriter.entries, entry);
        g_ptr_array_add(record->symbols, &grammar->symbols[id]);
        if (id != grammar->rules[START_RULE].lhs)
            take_spellings(&rewriter, &grammar->symbols[id]);
    }
    copy_rules(&rewriter, grammar->start);
    for (RuleId id = START_RULE + 1; id < grammar->rule_count; id++) {
        if (!grammar->rules[id].useless && !rewriter_rules(&rewriter, grammar->rules[id].lhs))
            copy_rules(&rewriter, grammar->rules[id].lhs);
    }
    return rewriter;
}

static int compare_places(gconstpointer left, gconstpointer right, gpointer places)
{
    return ((int *)places)[*(const SymbolId *)left] - ((int *)places)[*(const SymbolId *)right];
}

void rewriter_finish(Rewriter *rewriter)
{
    Transformation *record = rewriter->record;
    g_autofree int *places = g_new0(int, rewriter->entries->len);
    for (guint i = 0; i < record->first->len; i++)
        places[((const Definition *)record->first->pdata[i])->lhs] = (int)i;
    for (SymbolId terminal = 0; terminal < record->original->terminal_count; terminal++)
        places[terminal] = (int)record->first->len;
    for (SymbolId id = 0; id < rewriter_symbol_count(rewriter); id++) {
        places[id] = places[rewriter_entry(rewriter, id)->root];
        if (rewriter_rules(rewriter, id))
            g_array_append_val(record->order, id);
    }
    places[record->start] = -1;
    g_array_sort_with_data(record->order, compare_places, places); /* stable */
    g_array_unref(rewriter->entries);
    g_hash_table_unref(rewriter->taken);
}

bool rewriter_spend(Rewriter *rewriter, SymbolId subject, int work)
{
    rewriter->work += work;
    if (rewriter_ok(rewriter) &&
        (rewriter->work > LIMIT_TRANSFORM_WORK || rewriter->rule_count > LIMIT_RULES ||
         rewriter_symbol_count(rewriter) > LIMIT_SYMBOLS))
        rewriter->stopped_at = rewriter_entry(rewriter, subject)->root;
    return rewriter_ok(rewriter);
}

/* What the `count`th new symbol adds to a name of this length. */
static char *suffix_for(const char *name, int length, int count, Goal goal)
{
    if (goal == GOAL_CHOMSKY && !g_ascii_isdigit(name[length - 1]))
        return g_strdup_printf("%d", count);
    return goal == GOAL_TOP_DOWN && count <= MOST_PRIMES ? g_strnfill((gsize)count, '\'')
                                                         : g_strdup_printf("_%d", count);
}

/* E' from E, and <term'> from <term>; a normal form has so many that they are numbered. */
static char *derived_name(const char *name, int count, Goal goal)
{
    int length = (int)strlen(name);
    bool has_angles = name[0] == '<' && name[length - 1] == '>';
    g_autofree char *suffix = suffix_for(name, length - has_angles, count, goal);
    return g_strdup_printf("%.*s%s%s", length - has_angles, name, suffix, has_angles ? ">" : "");
}

/* Takes the symbol's strings. */
static SymbolId add_named(Rewriter *rewriter, Entry entry, Symbol named)
{
    Symbol *symbol = g_memdup2(&named, sizeof named);
    take_spellings(rewriter, symbol);
    g_ptr_array_add(rewriter->record->symbols, symbol);
    g_array_append_val(rewriter->entries, entry);
    return rewriter_symbol_count(rewriter) - 1;
}

/* Named after `like`, with the first count past `*count` that gives a free name. */
static SymbolId add_derived(Rewriter *rewriter, Entry entry, const Symbol *like, int *count)
{
    Goal goal = rewriter->record->goal;
    Symbol symbol = {0};
    do {
        g_free(symbol.text);
        symbol.text = derived_name(like->text, ++*count, goal);
    } while (g_hash_table_contains(rewriter->taken, symbol.text));
    symbol.name = derived_name(like->name, *count, goal);
    symbol.label = derived_name(like->label, *count, goal);
    return add_named(rewriter, entry, symbol);
}

SymbolId rewriter_add_symbol(Rewriter *rewriter, SymbolId parent, bool nullable)
{
    Entry entry = {.root = rewriter_entry(rewriter, parent)->root,
                   .nullable = nullable,
                   .nonempty = NO_SYMBOL};
    return add_derived(rewriter, entry, transformation_symbol(rewriter->record, entry.root),
                       &rewriter_entry(rewriter, entry.root)->primes);
}

SymbolId rewriter_add_start(Rewriter *rewriter)
{
    Transformation *record = rewriter->record;
    Entry entry = *rewriter_entry(rewriter, record->start);
    entry.definition = NULL;
    int count = -1;
    record->start =
        add_derived(rewriter, entry, transformation_symbol(record, record->start), &count);
    return record->start;
}

SymbolId rewriter_add_stand_in(Rewriter *rewriter, SymbolId terminal)
{
    Entry entry = {.root = terminal, .nonempty = NO_SYMBOL};
    const Symbol *symbol = transformation_symbol(rewriter->record, terminal);
    /* A sign between angle brackets is hard to read. */
    g_autofree char *word = sign_name(symbol->text);
    g_autofree char *name = g_strdup_printf("<%s>", word ? word : symbol->label);
    if (!g_hash_table_contains(rewriter->taken, name))
        return add_named(
            rewriter, entry,
            (Symbol){.name = g_strdup(name), .label = g_strdup(name), .text = g_strdup(name)});
    return add_derived(rewriter, entry, &(Symbol){.name = name, .label = name, .text = name},
                       &rewriter_entry(rewriter, terminal)->primes);
}

int rewriter_skip_nullable(const Rewriter *rewriter, const Alternative *alternative, int start)
{
    while (start < alternative->length &&
           rewriter_entry(rewriter, alternative->symbols[start])->nullable)
        start++;
    return start;
}

void rewrite_begin(Rewriter *rewriter, RewriteKind kind, SymbolId subject, SymbolId other)
{
    bool reads_other = kind == REWRITE_SUBSTITUTE || (kind == REWRITE_UNIT && other != subject);
    rewriter->open = (Rewrite){
        .kind = kind,
        .subject = subject,
        .other = other,
        .before = {rewriter_rules(rewriter, subject),
                   reads_other ? rewriter_rules(rewriter, other) : NULL},
        .after = g_ptr_array_new(),
        .marks = g_array_new(FALSE, FALSE, sizeof(Part)),
    };
}

Definition *rewrite_define(Rewriter *rewriter, SymbolId lhs)
{
    Definition *definition = definition_new(rewriter->record, lhs);
    g_ptr_array_add(rewriter->open.after, definition);
    return definition;
}

Part rewrite_mark(Rewriter *rewriter, Part part)
{
    g_array_append_val(rewriter->open.marks, part);
    return part;
}

void rewrite_add(Rewriter *rewriter, Definition *definition, const Part *parts, int count)
{
    int length = 0;
    for (int i = 0; i < count; i++)
        length += parts[i].length;
    if (!rewriter_spend(rewriter, definition->lhs, ALTERNATIVE_WORK + length))
        return;
    Transformation *record = rewriter->record;
    Alternative *alternative = alternative_new(record, length, (int)record->rewrites->len);
    for (const Part *part = parts; alternative->part_count < count; part++) {
        alternative->parts[alternative->part_count++] = *part;
        append_symbols(alternative,
                       part->source ? part->source->symbols + part->start : &part->start,
                       part->length);
    }
    definition_keep(definition, alternative);
}

void rewrite_end(Rewriter *rewriter)
{
    const Rewrite *rewrite = &rewriter->open;
    for (guint i = 0; i < rewrite->after->len; i++) {
        Entry *entry = rewriter_entry(rewriter, rewrite_written(rewrite, i)->lhs);
        rewriter->rule_count -= entry->definition ? definition_count(entry->definition) : 0;
        entry->definition = rewrite_written(rewrite, i);
        rewriter->rule_count += definition_count(entry->definition);
        rewriter_spend(rewriter, rewrite->subject, definition_count(entry->definition));
    }
    g_array_append_vals(rewriter->record->rewrites, rewrite, 1);
}

void remove_nonterminal(Rewriter *rewriter, SymbolId subject)
{
    rewrite_begin(rewriter, REWRITE_UNUSED, subject, NO_SYMBOL);
    rewrite_define(rewriter, subject);
    rewrite_end(rewriter);
}
