/* Scanning a text and comparing what comes out. */
#pragma once

#include "lexer/lexer.h"
#include "support/texts.h"

/* The tokens as "NUM:12 + id", each a symbol's name and, if it differs, the text; or "error: " and
 * the error's first line. The caller frees it. */
char *scanned_text(Lexer *lexer, const Grammar *grammar, const char *input);

typedef struct {
    const char *grammar;
    const char *flex;     /* or NULL */
    const char *override; /* "NAME=PATTERN", or NULL */
} Setup;

/* Takes pairs of an input and its scanned_text(), then NULL. A lexer that cannot be made gives its
 * error for every input. */
void assert_scans(Setup setup, ...) G_GNUC_NULL_TERMINATED;

/* Asserts an error that holds the phrase. */
void assert_scan_fails(Setup setup, const char *input, const char *phrase);
