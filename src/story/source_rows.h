/* A text in the code font, broken into rows of a given width. */
#pragma once

#include "lexer/tokens.h"
#include "story/canvas.h"

/* A comment at the end of a line is cut where other text would wrap. */
typedef struct {
    const Source *source;
    const Grammar *grammar;
    const Tokens *tokens; /* of the source, or of a first part of it */
} ListedText;

typedef struct {
    int line;
    int end;       /* an offset, before any line break */
    double indent; /* in ems; a row that continues a line has one */
} SourceRow;

typedef struct {
    GArray *starts; /* of int: each row's offset */
    GArray *rows;   /* of SourceRow */
    double widest;  /* in ems, without what may be cut */
} SourceRows;

SourceRows source_rows_wrap(ListedText text, const Canvas *gauge, double ems);
void source_rows_clear(SourceRows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SourceRows, source_rows_clear)

/* A part of one line as it is shown, for the caller to free, and its width in ems. */
char *source_rows_text(const Source *source, int start, int end);
double source_rows_measure(const Source *source, const Canvas *gauge, int start, int end);

/* The first token that ends after `offset`; past them all, their count. */
TokenId source_rows_token_from(const Tokens *tokens, int offset);
