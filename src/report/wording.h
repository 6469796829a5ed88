/* The phrases that reports share. */
#pragma once

#include "analysis/table.h"
#include "lexer/tokens.h"
#include "report/printer.h"

/* With spaces between them, in the order of the table's columns. */
void append_terminals(GString *text, const Grammar *grammar, const BitWord *set);

/* What tokens_label() gives. */
void append_token_label(GString *text, const Tokens *tokens, const Grammar *grammar, TokenId token);

/* A leaf of a tree: "id: x", or the symbol alone if that is its text. */
void append_leaf_label(GString *text, const Tokens *tokens, const Grammar *grammar, TokenId token);

/* The dot is as for grammar_rule_text(). */
void append_rule_text(GString *text, const Grammar *grammar, RuleId rule, int dot);

/* "shift 5", "reduce 2", "accept". */
void append_action_text(GString *text, Action action);

/* The rules, one a line after its number. */
void print_rules(Printer *printer, const Grammar *grammar, RuleId first);
