/* The trace of recursive descent. Its stack holds the calls that have not returned, and its nodes
 * are those of every attempt; trace_tree() has the attempt that succeeded or came furthest.
 *
 * Backtracking kills each node that was expanded or matched since the choice. Where its parent
 * stays, a new node takes its place among the parent's children. */
#pragma once

#include "trace/trace.h"

struct Ancestry {
    NodeId parent;    /* NO_NODE for the root */
    int32_t position; /* among the parent's children */
    NodeId place;     /* the first node that stood there */
    NodeId in_tree;   /* what it is in trace_tree(), or NO_NODE if it has no step there */
};

/* The moves are:
 *   predict    calls the next nonterminal's procedure, which takes a rule
 *   match      takes the next terminal
 *   return     ends a call
 *   error      a dead end; all are quiet but the one that is reported
 *   backtrack  undoes all since the latest prediction with REMARK_CHOICE, and that too
 * The last one accepts, is the reported error, or gives up because that came earlier.
 *
 * The node of an error is the one that failed, if any; a failed call is on its stack. That of a
 * backtrack is the choice's, and its lookahead is the token that the parser goes back to. A step
 * that gives up repeats the node, lookahead and stack of the reported error. */
Trace *descent_trace_new(const Grammar *grammar, const Tokens *tokens, const Move *moves,
                         int count);
