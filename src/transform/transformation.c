#include "base/limits.h"
#include "transform/rewriter.h"
#include "transform/writing.h"

static void definition_free(gpointer definition)
{
    g_ptr_array_unref(((Definition *)definition)->alternatives);
    g_free(definition);
}

static void rewrite_clear(gpointer rewrite)
{
    g_ptr_array_unref(((Rewrite *)rewrite)->after);
    g_array_unref(((Rewrite *)rewrite)->marks);
}

static bool has_precedence(const Grammar *grammar)
{
    for (SymbolId terminal = 0; terminal < grammar->terminal_count; terminal++) {
        if (grammar->symbols[terminal].precedence > 0)
            return true;
    }
    return false;
}

Transformation *transformation_new(const Grammar *grammar, Goal goal, GError **error)
{
    g_autoptr(Transformation) transformation = g_new(Transformation, 1);
    *transformation = (Transformation){
        .original = grammar,
        .goal = goal,
        .start = grammar->start,
        .symbols = g_ptr_array_new(),
        .order = g_array_new(FALSE, FALSE, sizeof(SymbolId)),
        .first = g_ptr_array_new(),
        .rewrites = g_array_new(FALSE, FALSE, sizeof(Rewrite)),
        .drops_precedence = has_precedence(grammar),
        .alternatives = g_ptr_array_new_with_free_func(g_free),
        .definitions = g_ptr_array_new_with_free_func(definition_free),
    };
    g_array_set_clear_func(transformation->rewrites, rewrite_clear);
    Rewriter rewriter = rewriter_start(transformation);
    if (goal == GOAL_CHOMSKY) {
        convert_to_chomsky(&rewriter);
    } else {
        remove_left_recursion(&rewriter);
        left_factor(&rewriter);
    }
    rewriter_finish(&rewriter);
    if (!rewriter_ok(&rewriter)) {
        const Symbol *symbol = &grammar->symbols[rewriter.stopped_at];
        fail_at(error, grammar->source, symbol->span,
                "rewriting '%s' goes past the limit on a transformation: %d rules, %d symbols and "
                "%d symbols copied or compared",
                symbol->label, LIMIT_RULES, LIMIT_SYMBOLS, LIMIT_TRANSFORM_WORK);
        return NULL;
    }
    transformation->last = transformation_after(transformation, (int)transformation->rewrites->len);
    return transformation_write(transformation, error) ? g_steal_pointer(&transformation) : NULL;
}

void transformation_free(Transformation *transformation)
{
    if (!transformation)
        return;
    for (guint id = (guint)transformation->original->symbol_count;
         id < transformation->symbols->len; id++) {
        symbol_clear(transformation->symbols->pdata[id]);
        g_free(transformation->symbols->pdata[id]);
    }
    g_ptr_array_unref(transformation->symbols);
    g_array_unref(transformation->order);
    g_ptr_array_unref(transformation->first);
    g_clear_pointer(&transformation->last, g_ptr_array_unref);
    g_array_unref(transformation->rewrites);
    g_free(transformation->text);
    g_free(transformation->stand_ins);
    g_free(transformation->first_tails);
    analysis_free(transformation->analysis);
    grammar_free(transformation->result);
    g_ptr_array_unref(transformation->alternatives);
    g_ptr_array_unref(transformation->definitions);
    g_free(transformation);
}

GPtrArray *transformation_after(const Transformation *transformation, int count)
{
    g_autofree const Definition **latest = g_new0(const Definition *, transformation->symbols->len);
    for (guint i = 0; i < transformation->first->len; i++)
        latest[((const Definition *)transformation->first->pdata[i])->lhs] =
            transformation->first->pdata[i];
    for (int i = 0; i < count; i++) {
        const Rewrite *rewrite = transformation_rewrite(transformation, i);
        for (guint j = 0; j < rewrite->after->len; j++)
            latest[rewrite_written(rewrite, j)->lhs] = rewrite_written(rewrite, j);
    }
    GPtrArray *definitions = g_ptr_array_new();
    for (guint i = 0; i < transformation->order->len; i++) {
        const Definition *definition = latest[g_array_index(transformation->order, SymbolId, i)];
        if (definition && definition_count(definition) > 0)
            g_ptr_array_add(definitions, (void *)definition);
    }
    return definitions;
}

const char *rewrite_key(RewriteKind kind)
{
    static const char *const KEYS[] = {
        [REWRITE_NONEMPTY] = "nonempty",
        [REWRITE_EXPOSE] = "expose",
        [REWRITE_SUBSTITUTE] = "substitute",
        [REWRITE_CYCLE] = "cycle",
        [REWRITE_DIRECT] = "direct",
        [REWRITE_DUPLICATE] = "duplicate",
        [REWRITE_UNUSED] = "unused",
        [REWRITE_FACTOR] = "factor",
        [REWRITE_START] = "start",
        [REWRITE_SPLIT] = "split",
        [REWRITE_TERMINAL] = "terminal",
        [REWRITE_EMPTY] = "empty",
        [REWRITE_UNIT] = "unit",
    };
    return KEYS[kind];
}
