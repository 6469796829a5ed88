#include "lexer/tokens.h"

#include "lexer/hypergraph.h"
#include "lexer/visible.h"

void tokens_free(Tokens *tokens)
{
    if (!tokens)
        return;
    source_unref(tokens->source);
    hypergraph_free(tokens->graph);
    g_free(tokens->items);
    g_free(tokens);
}

char *tokens_label(const Tokens *tokens, const Grammar *grammar, TokenId token)
{
    Token item = tokens->items[token];
    if (!tokens_know(tokens, token))
        return g_strdup("…");
    if (item.span.length == 0)
        return g_strdup(grammar_label(grammar, item.symbol));
    return visible_text(tokens->source->text + item.span.offset, item.span.length);
}
