/* What becomes of each symbol of a right side in the abstract tree. A mark is dropped only if the
 * rule can still be told from the others without it. */
#pragma once

#include "translate/melt/idioms.h"

typedef enum {
    ROLE_OPERAND,     /* it stays a child */
    ROLE_PLACEHOLDER, /* likewise, even when it is empty */
    ROLE_LINK,        /* it is the rest of a list */
    ROLE_LIFTED,      /* it names the node */
    ROLE_PUNCTUATION,
    ROLE_GROUPING, /* punctuation that leaves no node of its own behind */
} Role;

typedef struct Roles Roles;

/* The idioms must outlive the roles. */
Roles *roles_new(const Idioms *idioms);
void roles_free(Roles *roles);

/* One for each symbol of the right side. */
const Role *roles_of(Roles *roles, RuleId id);

/* Whether the mark also comes before operands, as ++ does in C. */
bool roles_can_lead(const Roles *roles, SymbolId mark);
