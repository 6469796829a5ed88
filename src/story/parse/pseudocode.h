/* A nonterminal's procedure under recursive descent, set in lines. Lengths are in ems. */
#pragma once

#include "story/narration.h"

/* Statements that stand for no symbol of a rule. A rule's `return` has the rule's length. */
enum { AT_TEST = -1, AT_HEADING = -2, AT_FAIL = -3 };

/* A statement. The main procedure is that of END_MARKER, with START_RULE as its one rule. */
typedef struct {
    SymbolId procedure;
    RuleId rule; /* NO_RULE for the heading and the `fail` */
    int position;
} Address;

typedef struct {
    Address address;
    Phrase *text;
    int line;
    double x, width;
} Statement;

typedef struct {
    GArray *statements; /* of Statement */
    int line_count;
    double width; /* of its longest line */
} Pseudocode;

/* Unless it `is_compact`, each statement has a line of its own. */
Pseudocode *pseudocode_new(const Narration *narration, SymbolId procedure, double ems,
                           bool is_compact);
void pseudocode_free(Pseudocode *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pseudocode, pseudocode_free)

/* The statement that calls or matches a node; for NO_NODE, the main procedure's last. */
Address address_of_node(const Trace *trace, NodeId node);

/* The statement that runs at a moment. */
Address running_address(const Narration *narration, const Moment *moment);

static inline bool address_equal(Address a, Address b)
{
    return a.procedure == b.procedure && a.rule == b.rule && a.position == b.position;
}
