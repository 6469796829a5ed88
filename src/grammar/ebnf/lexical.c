#include "grammar/ebnf/lexical.h"

#include "base/limits.h"
#include "grammar/ebnf/pattern.h"

typedef struct {
    Ebnf *ebnf;
    GHashTable *sets;  /* symbols whose rule matches one character, by way of a class */
    GHashTable *vast;  /* those of them that cannot be written out */
    GHashTable *words; /* symbols whose rule is made of classes, sets and literals alone */
    GHashTable *used;  /* symbols in the rules of phrases */
} Separation;

typedef struct {
    bool is_lexical; /* made of classes, sets and literals */
    bool is_single;  /* always one character */
    bool has_class;
    bool is_vast;
    bool is_nullable;
} Traits;

static bool is_literal(const Expression *expression)
{
    return expression->symbol && expression->symbol->spelling != SPELLED_NAME;
}

static bool is_vast(const Expression *class)
{
    gsize count = 0;
    for (guint i = 0; i < class->ranges->len; i++) {
        CharacterRange range = g_array_index(class->ranges, CharacterRange, i);
        count += range.last - range.first + 1;
    }
    return class->is_negated || count > LIMIT_CLASS_ALTERNATIVES;
}

/* A repeated "+" digit is an operator and its operand, not part of a word. */
static bool repeats_operator(const Expression *expression)
{
    if (expression->kind != EXPRESSION_STAR && expression->kind != EXPRESSION_PLUS)
        return false;
    const Expression *body = expression_unwrap(expression_item(expression, 0));
    return body->kind == EXPRESSION_SEQUENCE;
}

static Traits traits_of(const Separation *separation, const Expression *expression)
{
    expression = expression_unwrap(expression);
    ExpressionKind kind = expression->kind;
    if (kind == EXPRESSION_CLASS)
        return (Traits){true, true, true, is_vast(expression), false};
    if (is_literal(expression))
        return (Traits){.is_lexical = true,
                        .is_single = is_one_character(expression->symbol->text)};
    if (kind == EXPRESSION_SYMBOL) {
        bool is_set = g_hash_table_contains(separation->sets, expression->symbol);
        return (Traits){is_set, is_set, is_set,
                        g_hash_table_contains(separation->vast, expression->symbol), false};
    }
    Traits traits = {.is_lexical = true,
                     .is_single = kind == EXPRESSION_CHOICE || kind == EXPRESSION_EXCEPT,
                     .has_class = kind == EXPRESSION_EXCEPT,
                     .is_vast = kind == EXPRESSION_EXCEPT,
                     .is_nullable = kind != EXPRESSION_CHOICE};
    for (guint i = 0; i < expression_count(expression); i++) {
        Traits item = traits_of(separation, expression_item(expression, i));
        traits.is_lexical &= item.is_lexical && (kind != EXPRESSION_EXCEPT || item.is_single);
        traits.is_single &= item.is_single;
        traits.has_class |= item.has_class;
        traits.is_vast |= item.is_vast;
        traits.is_nullable = kind == EXPRESSION_CHOICE ? traits.is_nullable || item.is_nullable
                                                       : traits.is_nullable && item.is_nullable;
    }
    traits.is_nullable |= kind == EXPRESSION_OPTION || kind == EXPRESSION_STAR;
    traits.is_lexical &= traits.is_vast || !repeats_operator(expression);
    return traits;
}

/* Sets are defined by other sets, in any order, but never many levels deep. */
static void find_sets_and_words(Separation *separation, const DraftSymbol *start)
{
    enum { MOST_LEVELS = 8 };
    const GPtrArray *definitions = separation->ebnf->definitions;
    bool grew = true;
    for (int level = 0; grew && level < MOST_LEVELS; level++) {
        grew = false;
        for (guint i = 0; i < definitions->len; i++) {
            const Definition *definition = definitions->pdata[i];
            Traits traits = traits_of(separation, definition->body);
            if (!traits.is_lexical || !traits.has_class || traits.is_nullable ||
                definition->lhs == start || !ebnf_definition(separation->ebnf, definition->lhs))
                continue;
            if (traits.is_vast)
                g_hash_table_add(separation->vast, definition->lhs);
            if (traits.is_single)
                grew |= g_hash_table_add(separation->sets, definition->lhs);
            else
                g_hash_table_add(separation->words, definition->lhs);
        }
    }
}

/* Adds the symbols of an expression to `used`, and the new ones to `pending`. */
static void mark_used(Separation *separation, const Expression *expression, GPtrArray *pending)
{
    if (expression->symbol && g_hash_table_add(separation->used, expression->symbol))
        g_ptr_array_add(pending, expression->symbol);
    for (guint i = 0; i < expression_count(expression); i++)
        mark_used(separation, expression_item(expression, i), pending);
}

/* As a token, "-"? [0-9]+ would take the operator out of 1-2. */
static bool starts_with_operator(const Separation *separation, const Expression *expression)
{
    if (is_literal(expression))
        return g_hash_table_contains(separation->used, expression->symbol);
    guint count = expression_count(expression);
    for (guint i = 0; i < (expression->kind == EXPRESSION_CHOICE ? count : MIN(count, 1)); i++) {
        if (starts_with_operator(separation, expression_item(expression, i)))
            return true;
    }
    return false;
}

static bool is_token(const Separation *separation, const Definition *definition)
{
    return g_hash_table_contains(separation->vast, definition->lhs) ||
           (g_hash_table_contains(separation->words, definition->lhs) &&
            !starts_with_operator(separation, definition->body));
}

static Expression *character_choice(Ebnf *ebnf, const Expression *class)
{
    Expression *choice = expression_new(ebnf, EXPRESSION_CHOICE, class->span);
    for (guint i = 0; i < class->ranges->len; i++) {
        CharacterRange range = g_array_index(class->ranges, CharacterRange, i);
        for (gunichar character = range.first; character <= range.last; character++) {
            char text[8] = {0};
            g_unichar_to_utf8(character, text);
            if (!character || !g_unichar_validate(character))
                continue;
            DraftSymbol *symbol = draft_literal(ebnf->draft, text, class->span);
            expression_add(choice, expression_of_symbol(ebnf, symbol, class->span));
        }
    }
    return choice;
}

static void write_out_classes(Ebnf *ebnf, Expression *parent)
{
    for (guint i = 0; i < expression_count(parent) && draft_ok(ebnf->draft); i++) {
        Expression *item = expression_item(parent, i);
        if (item->kind == EXPRESSION_EXCEPT)
            draft_fail(ebnf->draft, item->span,
                       "an exception is not context-free; it is read only between single "
                       "characters, in a rule that spells out a token");
        else if (item->kind != EXPRESSION_CLASS)
            write_out_classes(ebnf, item);
        else if (is_vast(item))
            draft_fail(ebnf->draft, item->span,
                       "this class has too many characters for a rule of the grammar; give the "
                       "token that holds it a rule of its own");
        else
            parent->items->pdata[i] = character_choice(ebnf, item);
    }
}

void ebnf_separate_tokens(Ebnf *ebnf)
{
    Draft *draft = ebnf->draft;
    const GPtrArray *definitions = ebnf->definitions;
    if (!draft_ok(draft) || definitions->len == 0)
        return;
    g_autoptr(GHashTable) sets = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) vast = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) words = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    Separation separation = {ebnf, sets, vast, words, used};
    find_sets_and_words(&separation,
                        draft->start ? draft->start : ((Definition *)definitions->pdata[0])->lhs);

    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (guint i = 0; i < definitions->len; i++) {
        Definition *definition = definitions->pdata[i];
        definition->is_lexical = g_hash_table_contains(sets, definition->lhs) ||
                                 g_hash_table_contains(words, definition->lhs);
        if (!definition->is_lexical)
            mark_used(&separation, definition->body, pending);
    }
    for (guint i = 0; i < pending->len; i++) {
        Definition *definition = ebnf_definition(ebnf, pending->pdata[i]);
        if (definition && definition->is_lexical && !is_token(&separation, definition)) {
            definition->is_lexical = false;
            mark_used(&separation, definition->body, pending);
        }
    }
    for (guint i = 0; i < definitions->len; i++) {
        const Definition *definition = definitions->pdata[i];
        if (!definition->is_lexical || !g_hash_table_contains(used, definition->lhs))
            continue;
        g_autofree char *pattern = ebnf_pattern(ebnf, definition->body);
        draft_add_token_rule(draft, definition->lhs, pattern, definition->span);
    }
    for (guint i = 0; i < definitions->len; i++) {
        const Definition *definition = definitions->pdata[i];
        if (!definition->is_lexical)
            write_out_classes(ebnf, definition->body);
    }
}
