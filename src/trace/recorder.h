/* What the files that play moves into a Trace share. */
#pragma once

#include "trace/trace.h"

typedef struct {
    Trace *trace;
    EntryId top;
    TokenId lookahead;
    int child_count;
} Recorder;

/* The trace's arrays must have room. */
void recorder_push(Recorder *recorder, SymbolId symbol, StateId state, NodeId node);
NodeId recorder_pop(Recorder *recorder);
NodeId recorder_add_node(Trace *trace, SymbolId symbol, StepId born);

/* Gives a node the lookahead, and reads on. */
NodeId recorder_give_token(Recorder *recorder, NodeId node);

/* Returns the places for the node's children. */
NodeId *recorder_give_rule(Recorder *recorder, NodeId id, RuleId rule);
