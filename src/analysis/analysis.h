/* Everything that one method makes of a grammar. */
#pragma once

#include "analysis/table.h"
#include "base/diagnostic.h"

typedef struct {
    const Grammar *grammar; /* must outlive the analysis */
    Method method;
    Sets *sets;
    Automaton *automaton; /* NULL under LL(1) */
    Table *table;
} Analysis;

/* The method whose table another runs on: for GLR the grammar's declared one, or else LALR(1), and
 * LL(1) for recursive descent. */
Method analysis_table_method(const Grammar *grammar, Method method);

/* For METHOD_GLR and METHOD_RD it is that of the table's method. For METHOD_NONE it takes the
 * grammar's declared method, or else LALR(1), or LR(1) where that removes the conflicts, and gives
 * its reason in `notes`. Conflicts that the grammar does not expect get a warning there too. Fails
 * past the limits on an automaton or a table. */
Analysis *analysis_new(const Grammar *grammar, Method method, Notes *notes, GError **error);

/* The same for a given method, while `observer` watches the automaton being built. */
Analysis *analysis_new_observed(const Grammar *grammar, Method method, const Observer *observer,
                                GError **error);
void analysis_free(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

/* The rows of the table, in the order in which it is printed: the states, or under LL(1) the
 * useful nonterminals. Its columns are the first `analysis_column_count` of the grammar's. */
int analysis_row_count(const Analysis *analysis);
int analysis_row(const Analysis *analysis, int index);
int analysis_column_count(const Analysis *analysis);

/* An array of Claim: all that wants a cell of the row. The caller frees it. */
GArray *analysis_claims(const Analysis *analysis, int row);

/* Whether a cell in the row holds a conflict. */
bool analysis_row_has_conflict(const Analysis *analysis, int row);

/* "no conflicts", "3 conflicts" under LL(1), or "1 shift/reduce and 2 reduce/reduce conflicts".
 * The caller frees it. */
char *analysis_conflicts_text(const Analysis *analysis);
