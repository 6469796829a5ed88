#include "replay/json_edges.h"

#include "base/limits.h"
#include "lexer/hypergraph.h"

/* A number and its digits in a string name the same node. NULL if it is no name. */
static json_t *name_of(json_t *node)
{
    if (json_is_integer(node))
        return json_sprintf("%" JSON_INTEGER_FORMAT, json_integer_value(node));
    return json_string_length(node) > 0 ? json_incref(node) : NULL;
}

const char *field_attached(Logbook *book, const Record *token)
{
    const json_t *nodes = record_get(token, "attached");
    if (!nodes || json_is_null(nodes))
        return NULL;
    if (json_array_size(nodes) > LIMIT_ATTACHED_NODES) {
        logbook_fail(book, "the edge is attached to more than the limit of %d nodes",
                     LIMIT_ATTACHED_NODES);
        return NULL;
    }
    g_autoptr(json_t) names = json_array();
    bool is_valid = json_is_array(nodes);
    for (size_t i = 0; i < json_array_size(nodes); i++)
        is_valid &= json_array_append_new(names, name_of(json_array_get(nodes, i))) == 0;
    if (!is_valid)
        logbook_fail(book, "'attached' takes a list of nodes, each a name or a whole number");
    g_autofree char *text = json_dumps(names, JSON_COMPACT);
    return logbook_keep(book, text, strlen(text));
}

static LoggedToken *token_at(const Logbook *book, TokenId token)
{
    return &g_array_index(book->tokens, LoggedToken, token);
}

static char *key_of(const LoggedToken *edge)
{
    return g_strdup_printf("%d%s", edge->symbol, edge->attached ? edge->attached : "[]");
}

static void index_edges(EdgeIndex *index, const Logbook *book)
{
    index->numbers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    index->place_of = g_new(TokenId, book->tokens->len);
    index->number_at = g_new(int, book->tokens->len);
    for (int number = 0; number < (int)book->tokens->len; number++) {
        index->place_of[number] = index->number_at[number] = number;
        g_autofree char *key = key_of(token_at(book, number));
        GQueue *numbers = g_hash_table_lookup(index->numbers, key);
        if (!numbers)
            g_hash_table_insert(index->numbers, g_steal_pointer(&key), numbers = g_queue_new());
        g_queue_push_tail(numbers, GINT_TO_POINTER(number));
    }
}

void edge_index_clear(EdgeIndex *index)
{
    g_clear_pointer(&index->numbers, g_hash_table_unref);
    g_free(index->place_of);
    g_free(index->number_at);
}

static void swap_places(EdgeIndex *index, Logbook *book, TokenId one, TokenId other)
{
    LoggedToken token = *token_at(book, one);
    int number = index->number_at[one];
    *token_at(book, one) = *token_at(book, other);
    index->number_at[one] = index->number_at[other];
    *token_at(book, other) = token;
    index->number_at[other] = number;
    index->place_of[index->number_at[one]] = one;
    index->place_of[number] = other;
}

void edges_choose(EdgeIndex *index, Logbook *book, LoggedToken edge)
{
    TokenId next = book->at.next_token;
    bool has_next = next < (int)book->tokens->len;
    g_autofree char *key = key_of(&edge);
    g_autofree char *next_key = has_next ? key_of(token_at(book, next)) : NULL;
    if (book->error || g_strcmp0(key, next_key) == 0)
        return;
    if (logbook_has_graph(book)) {
        logbook_fail(book, "with several stacks, edges must be read in the order of 'tokens'");
        return;
    }
    if (!index->numbers)
        index_edges(index, book);
    GQueue *numbers = g_hash_table_lookup(index->numbers, key);
    while (numbers && !g_queue_is_empty(numbers)) {
        TokenId place = index->place_of[GPOINTER_TO_INT(g_queue_pop_head(numbers))];
        if (place >= next) {
            /* A step may only look at it, so it can be asked for again. */
            g_queue_push_head(numbers, GINT_TO_POINTER(index->number_at[place]));
            swap_places(index, book, next, place);
            return;
        }
    }
    logbook_fail(book, numbers ? "this edge has been read already"
                               : "the graph has no edge with this symbol and these nodes");
}

void edges_make_graph(Logbook *book)
{
    for (TokenId id = 0; id < (int)book->tokens->len; id++) {
        LoggedToken *token = token_at(book, id);
        if (!token->attached)
            continue;
        if (!book->hypergraph)
            book->hypergraph = hypergraph_new();
        g_autoptr(json_t) names = json_loads(token->attached, 0, NULL);
        for (size_t i = 0; i < json_array_size(names); i++)
            hypergraph_attach(book->hypergraph, id, json_string_value(json_array_get(names, i)));
        if (token->text)
            continue;
        g_autofree char *text =
            hypergraph_spell(book->hypergraph, id, grammar_label(book->grammar, token->symbol));
        token->text = logbook_keep(book, text, strlen(text));
    }
}
