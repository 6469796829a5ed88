/* The parse table of any method. A row is a state, or a nonterminal under LL(1). */
#pragma once

#include "analysis/automaton.h"

typedef struct Table Table;

typedef enum {
    ACTION_ERROR,
    ACTION_SHIFT,
    ACTION_REDUCE,
    ACTION_ACCEPT,
    ACTION_GOTO,
    ACTION_PREDICT,
    ACTION_MATCH,

    /* Error recovery, which no table holds. */
    ACTION_POP,         /* throws away the top of the stack */
    ACTION_SHIFT_ERROR, /* pushes Yacc's `error`, and reads no token */
    ACTION_DISCARD,     /* throws away the lookahead */
    ACTION_GIVE_UP,

    /* Those of recursive descent. */
    ACTION_RETURN,
    ACTION_BACKTRACK,

    /* GLR's own. */
    ACTION_DIE,    /* one of several stacks has no move */
    ACTION_PREFER, /* %dprec chooses between the readings of a node */

    ACTION_STOP, /* a log ends before its parse does, or an action calls YYACCEPT */
} ActionKind;

typedef struct {
    ActionKind kind;
    int32_t target; /* a state for shift and goto, a rule for reduce and predict */
} Action;

/* "shift", "reduce" and so on, as in JSON. */
const char *action_key(ActionKind kind);

/* Why a cell holds its action when the grammar allows several. */
typedef enum {
    SETTLED_NOTHING,    /* there was no choice */
    SETTLED_PRECEDENCE, /* the rule and the lookahead differ in precedence */
    SETTLED_LEFT,
    SETTLED_RIGHT,
    SETTLED_NONASSOC,
    SETTLED_BY_DEFAULT, /* a conflict: shift, or the earliest rule; for LL(1) the first not ε */
} Settlement;

typedef struct {
    Action action; /* what the parser does */
    Settlement settlement;
    /* The actions that lost; they belong to the table. Of a conflict, only those that precedence
     * left in it. A shift to a state that Bison's numbering drops has the target NO_STATE. */
    const Action *rivals;
    int rival_count;
} Cell;

/* The winner, and then the rivals. */
static inline Action cell_action_at(Cell cell, int index)
{
    return index == 0 ? cell.action : cell.rivals[index - 1];
}

/* How many of those a parser may take: precedence has its say, but a conflict is left open. */
static inline int cell_open_count(Cell cell)
{
    if (cell.action.kind == ACTION_ERROR)
        return 0;
    return cell.settlement == SETTLED_BY_DEFAULT ? 1 + cell.rival_count : 1;
}

/* An action that the grammar allows in a cell, before any choice between such actions. */
typedef struct {
    SymbolId column;
    Action action;  /* a shift may have the target NO_STATE, as a rival may */
    bool by_follow; /* LL(1): the column is not in FIRST of the rule's right side */
} Claim;

/* Those left after precedence, counted as Bison counts them. */
typedef struct {
    int shift_reduce;
    int reduce_reduce;
    int cells;         /* that hold a conflict; the only count under LL(1) */
    int settled_cells; /* that would hold one but for precedence */
} Conflicts;

/* The column of a nonterminal holds an LR table's gotos. */
Cell table_cell(const Table *table, int row, SymbolId column);
Action table_action(const Table *table, int row, SymbolId column);
Conflicts table_conflicts(const Table *table);

typedef struct {
    int row;
    SymbolId column;
} CellPlace;

/* An array of CellPlace, by row and then by symbol. The caller frees it. */
GArray *table_conflict_places(const Table *table);

/* A cell as textbooks print it: "s5", "r2", "acc", a goto's state, a predicted rule's number, or
 * "". A conflict lists its winner first: "s6/r1". The caller frees it. */
char *cell_text(Cell cell);
