/* Earley's recogniser, which shares nothing with the parsers under test but the grammar. */
#pragma once

#include "trace/trace.h"

/* The terminals that can follow the first `length` tokens in a sentence, as a bit for each
 * of the first 64 symbols. The end marker's bit says that those tokens are a sentence. */
uint64_t earley_continuations(const Grammar *grammar, const Tokens *tokens, int length);

/* The terminals that an error expects, as such bits. */
uint64_t expected_bits(const ParseError *error);

/* The first error is at the first token that no sentence could have, and expects all that could. */
void assert_error_is_exact(const Trace *trace);
