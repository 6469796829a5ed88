/* The triangle of CYK: which nonterminals of a normal form derive which spans of the input. */
#pragma once

#include "base/bitset.h"
#include "trace/trace.h"
#include "transform/normal_form.h"

/* The tokens from `start` up to `end`. These are positions: 0 is before the first token. */
typedef struct {
    TokenId start, end;
} Segment;

/* One way in which a rule puts its left side into a cell. */
typedef struct {
    RuleId rule;   /* of the normal form */
    TokenId split; /* the position between B and C in A → B C; NO_TOKEN for A → a */
} Reason;

/* The cells that end at one position. */
typedef struct {
    GArray *symbols;  /* of SymbolId: those in any of the cells, ascending once it is complete */
    BitWord *filled;  /* where the cells that are not empty start */
    BitWord **starts; /* for each symbol, where its cells start; NULL for none */
} ChartColumn;

struct Chart {
    NormalForm *form;
    const Grammar *grammar; /* that of the normal form */
    const Tokens *tokens;   /* must outlive the chart */
    ChartColumn *columns;   /* by position */
    int column_count;
    int *longest; /* for each symbol, the most tokens in any of its cells */
};

/* An empty chart, which takes the normal form. */
Chart *chart_new(NormalForm *form, const Tokens *tokens);
void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

/* A token's terminal in the normal form; NO_SYMBOL if no rule has it. */
static inline SymbolId chart_terminal(const Chart *chart, TokenId token)
{
    return chart->form->symbols[chart->tokens->items[token].symbol];
}

static inline bool chart_has(const Chart *chart, SymbolId symbol, Segment cell)
{
    const BitWord *starts = chart->columns[cell.end].starts[symbol];
    return starts && cell.start < cell.end && bitset_has(starts, cell.start);
}

static inline bool chart_is_empty(const Chart *chart, Segment cell)
{
    return !bitset_has(chart->columns[cell.end].filled, cell.start);
}

/* The next cell that is not empty, from short spans to long and from left to right; there must be
 * one. Before the first comes {-1, 0}. */
Segment chart_next_filled(const Chart *chart, Segment cell);

int64_t chart_entry_count(const Chart *chart);

/* The first position past `cell.start` from which the symbol reaches `cell.end`, or NO_TOKEN. */
static inline TokenId chart_next_start(const Chart *chart, SymbolId symbol, Segment cell)
{
    const BitWord *starts = chart->columns[cell.end].starts[symbol];
    return starts ? bitset_next(starts, bitset_words(cell.end), cell.start + 1) : NO_TOKEN;
}

/* The first split past `after` at which `left` and `right` share the cell, or NO_TOKEN. */
TokenId chart_next_split(const Chart *chart, SymbolId left, SymbolId right, Segment cell,
                         TokenId after);

/* Fills an array of SymbolId with the cell's entries, in the grammar's order. */
void chart_entries(const Chart *chart, Segment cell, GArray *symbols);

typedef enum {
    REASONS_ALL,
    REASONS_FIRST, /* one for each entry */
} Reasons;

/* Fills an array of Reason with a cell's, by split, then by right side, then by rule. */
void chart_reasons(const Chart *chart, Segment cell, Reasons which, GArray *reasons);

/* Whether the first `length` tokens are a sentence. */
bool chart_is_sentence(const Chart *chart, TokenId length);
