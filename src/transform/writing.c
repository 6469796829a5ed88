/* Rules from slides are read with guesses. The result is written as such rules if they read back
 * as they were meant, and otherwise in the exact notation. */
#include "transform/writing.h"

#include "grammar/exact.h"
#include "grammar/read.h"

enum { LINE_WIDTH = 80, WIDEST_ALIGNED = 12 };

typedef struct {
    const Transformation *transformation;
    const Grammar *original;
    bool is_exact;
    const char *end_name; /* what the original calls the end marker, or NULL */
    GString *text;
} Writer;

static void append_symbol(const Writer *writer, GString *text, SymbolId id)
{
    const Symbol *symbol = transformation_symbol(writer->transformation, id);
    if (id == END_MARKER)
        exact_append_symbol(text, writer->end_name ? writer->end_name : symbol->name, 0);
    else if (writer->is_exact || symbol->quote)
        exact_append_symbol(text, symbol->text, symbol->quote);
    else
        g_string_append(text, symbol->text);
}

static glong width_from(const GString *text, gsize start)
{
    return g_utf8_strlen(text->str + start, -1);
}

/* The first in the alphabet, so that it is the same on every run. */
static const char *find_end_name(const Grammar *grammar)
{
    const char *found = NULL;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, grammar->spellings);
    for (gpointer name, id; g_hash_table_iter_next(&iterator, &name, &id);) {
        if (GPOINTER_TO_INT(id) == END_MARKER && *(char *)name != '$' &&
            (!found || strcmp(name, found) < 0))
            found = name;
    }
    return found;
}

static void declare(const Writer *writer, const char *directive, SymbolId symbol)
{
    g_string_append_printf(writer->text, "%%%s ", directive);
    append_symbol(writer, writer->text, symbol);
}

/* Yacc supplies an error token whether or not it is used. */
static bool is_carried_over(const Grammar *grammar, SymbolId terminal)
{
    return terminal != grammar->error_token || !grammar->symbols[terminal].useless;
}

/* Every terminal is listed, since unused ones and their order matter to the lexer. */
static void write_terminals(const Writer *writer)
{
    const Grammar *grammar = writer->original;
    GString *text = writer->text;
    g_string_append(text, "%notation exact");
    gsize line = 0;
    for (SymbolId id = END_MARKER + 1; id < grammar->terminal_count; id++) {
        if (!is_carried_over(grammar, id))
            continue;
        if (line == 0 || width_from(text, line) > LINE_WIDTH) {
            line = text->len;
            g_string_append(text, "\n%token");
        }
        append_symbol(writer, g_string_append_c(text, ' '), id);
    }
    g_string_append_c(text, '\n');
    for (SymbolId id = END_MARKER + 1; id < grammar->terminal_count; id++) {
        if (!grammar->symbols[id].has_alias)
            continue;
        declare(writer, "alias", id);
        exact_append_symbol(g_string_append_c(text, ' '), grammar->symbols[id].literal, '"');
        g_string_append_c(text, '\n');
    }
    if (writer->end_name) {
        declare(writer, "end", END_MARKER);
        g_string_append_c(text, '\n');
    }
    if (grammar->error_token != NO_SYMBOL && is_carried_over(grammar, grammar->error_token)) {
        declare(writer, "error", grammar->error_token);
        g_string_append_c(text, '\n');
    }
}

/* A pattern from another notation may hold a bare slash or line break. */
static void append_pattern(GString *text, const char *pattern)
{
    g_string_append(text, " /");
    bool is_escaped = false;
    for (const char *at = pattern; *at; at++) {
        if (!is_escaped && strchr("/\n\r", *at))
            g_string_append_c(text, '\\');
        g_string_append_c(text, *at == '\n' ? 'n' : *at == '\r' ? 'r' : *at);
        is_escaped = !is_escaped && *at == '\\';
    }
    g_string_append_c(text, '/');
}

static void write_token_rules(const Writer *writer)
{
    const GArray *rules = writer->original->token_rules;
    for (guint i = 0; i < rules->len; i++) {
        const TokenRule *rule = &g_array_index(rules, TokenRule, i);
        if (rule->role != PATTERN_TOKEN)
            g_string_append(writer->text, "%skip");
        else
            declare(writer, "token", grammar_find_symbol(writer->original, rule->terminal));
        append_pattern(writer->text, rule->pattern);
        if (rule->role == PATTERN_MORE)
            g_string_append(writer->text, " more");
        if (rule->mode)
            g_string_append_printf(writer->text, " in %s", rule->mode);
        if (rule->next_mode)
            g_string_append_printf(writer->text, rule->pushes ? " -> pushMode(%s)" : " -> %s",
                                   rule->next_mode);
        if (rule->pops)
            g_string_append(writer->text, " -> popMode");
        g_string_append_c(writer->text, '\n');
    }
}

/* On one line if it fits, and otherwise an alternative a line. */
static void write_definition(const Writer *writer, const Definition *definition, glong column)
{
    GString *text = writer->text;
    gsize line = text->len;
    append_symbol(writer, text, definition->lhs);
    glong padding = MAX(column - width_from(text, line), 0);
    g_string_append_printf(text, "%*s ->", (int)padding, "");
    glong indent = width_from(text, line) - 1;

    g_auto(GStrv) sides = g_new0(char *, (gsize)definition_count(definition) + 1);
    glong width = indent;
    for (int i = 0; i < definition_count(definition); i++) {
        const Alternative *alternative = definition_at(definition, i);
        GString *side = g_string_new(alternative->length > 0 ? "" : " ε");
        for (int at = 0; at < alternative->length; at++)
            append_symbol(writer, g_string_append_c(side, ' '), alternative->symbols[at]);
        width += width_from(side, 0) + 2;
        sides[i] = g_string_free(side, FALSE);
    }
    g_autofree char *bar = width > LINE_WIDTH
                               ? g_strdup_printf("\n%*s|", (int)MIN(indent, LINE_WIDTH / 2), "")
                               : g_strdup(" |");
    g_autofree char *joined = g_strjoinv(bar, sides);
    g_string_append_printf(text, "%s\n", joined);
}

static char *write_file(const Transformation *transformation, const char *comment, bool is_exact)
{
    Writer writer = {transformation, transformation->original, is_exact,
                     find_end_name(transformation->original), g_string_new(comment)};
    if (is_exact)
        write_terminals(&writer);
    write_token_rules(&writer);
    if (writer.text->len > strlen(comment))
        g_string_append_c(writer.text, '\n');
    const GPtrArray *definitions = transformation->last;
    glong column = 0;
    for (guint i = 0; i < definitions->len; i++) {
        SymbolId lhs = ((const Definition *)definitions->pdata[i])->lhs;
        column = MAX(column, g_utf8_strlen(transformation_symbol(transformation, lhs)->text, -1));
    }
    for (guint i = 0; i < definitions->len; i++)
        write_definition(&writer, definitions->pdata[i], column <= WIDEST_ALIGNED ? column : 0);
    return g_string_free(writer.text, FALSE);
}

static Grammar *read_back(const char *text, Notes *notes, GError **error)
{
    g_autoptr(Source) source = source_new("<transformed grammar>", text);
    return grammar_read(source, (ReadOptions){0}, notes, error);
}

static bool same_symbol(const Grammar *left, SymbolId left_id, const Grammar *right,
                        SymbolId right_id)
{
    const Symbol *one = &left->symbols[left_id];
    const Symbol *other = &right->symbols[right_id];
    return g_str_equal(one->name, other->name) && g_str_equal(one->label, other->label) &&
           g_strcmp0(one->literal, other->literal) == 0 &&
           grammar_is_terminal(left, left_id) == grammar_is_terminal(right, right_id);
}

/* Of two names that suggest the same text, such as id and ident, the earlier takes it. */
static bool keeps_order_of_words(const Grammar *meant, const Grammar *read)
{
    SymbolId previous = END_MARKER;
    for (SymbolId id = END_MARKER + 1; id < meant->terminal_count; id++) {
        const char *name = meant->symbols[id].name;
        if (meant->symbols[id].literal || !g_ascii_isalpha(name[0]) || !name[1])
            continue;
        if (grammar_find_symbol(read, name) < previous)
            return false;
        previous = grammar_find_symbol(read, name);
    }
    return true;
}

static bool same_grammar(const Grammar *meant, const Grammar *read)
{
    bool same = meant->symbol_count == read->symbol_count &&
                meant->rule_count == read->rule_count &&
                meant->token_rules->len == read->token_rules->len &&
                meant->error_token == NO_SYMBOL && !read->depends_on_method;
    for (RuleId id = 0; same && id < meant->rule_count; id++) {
        const Rule *one = &meant->rules[id];
        const Rule *other = &read->rules[id];
        same = one->length == other->length && same_symbol(meant, one->lhs, read, other->lhs);
        for (int at = 0; same && at < one->length; at++)
            same = same_symbol(meant, one->rhs[at], read, other->rhs[at]);
    }
    return same && keeps_order_of_words(meant, read);
}

static void describe_top_down(GString *comment, const Transformation *transformation)
{
    g_string_append(comment, transformation->rewrites->len > 0
                                 ? "# Without left recursion, and left-factored.\n"
                                 : "# There was no left recursion and no common prefix.\n");
    g_autofree char *conflicts = analysis_conflicts_text(transformation->analysis);
    if (table_conflicts(transformation->analysis->table).cells == 0)
        g_string_append(comment, "# This grammar is LL(1).\n");
    else
        g_string_append_printf(comment, "# This grammar is not LL(1): its table has %s.\n",
                               conflicts);
}

static char *write_comment(const Transformation *transformation)
{
    GString *comment = g_string_new(NULL);
    if (transformation->goal == GOAL_TOP_DOWN)
        describe_top_down(comment, transformation);
    else if (transformation->rewrites->len > 0)
        g_string_append(comment, "# Converted to Chomsky normal form.\n");
    else
        g_string_append(comment, "# This grammar was in Chomsky normal form already.\n");
    if (transformation->drops_precedence)
        g_string_append(comment, "# Precedence declarations are left out, so operators may group "
                                 "differently.\n");
    if (transformation->original->declared_method != METHOD_NONE)
        g_string_append(comment, "# Actions are left out.\n");
    return g_string_free(comment, FALSE);
}

bool transformation_write(Transformation *transformation, GError **error)
{
    g_autofree char *exact = write_file(transformation, "", true);
    g_autoptr(GError) refusal = NULL;
    transformation->result = read_back(exact, NULL, &refusal);
    if (!transformation->result)
        return fail(error, "the transformed grammar is too large to be read back:\n%s",
                    refusal->message);
    if (transformation->goal == GOAL_TOP_DOWN) {
        transformation->analysis = analysis_new(transformation->result, METHOD_LL1, NULL, error);
        if (!transformation->analysis)
            return false;
    }

    g_autofree char *comment = write_comment(transformation);
    g_autofree char *plain = write_file(transformation, comment, false);
    g_autoptr(GPtrArray) doubts = notes_new();
    g_autoptr(Grammar) guessed = read_back(plain, doubts, NULL);
    bool is_clear = guessed && doubts->len == 0 && same_grammar(transformation->result, guessed) &&
                    !find_end_name(transformation->original);
    transformation->text = is_clear ? g_steal_pointer(&plain) : g_strconcat(comment, exact, NULL);
    return true;
}
