/* The words of a trace's step table, each spelled when it is first needed. */
#pragma once

#include "report/words.h"

typedef struct {
    int64_t key;
    CellWord word;
} KeptWord;

enum { KEPT_WORDS = 4096 };

typedef struct {
    const Trace *trace;
    ReportFormat format;
    CellWord *symbols;
    CellWord end_of_input, ellipsis;
    KeptWord moves[KEPT_WORDS], states[KEPT_WORDS]; /* the latest for each hash of a key */
    CellWord token;
    GString *text; /* working space */
} Vocabulary;

Vocabulary *vocabulary_new(const Trace *trace, ReportFormat format);
void vocabulary_free(Vocabulary *vocabulary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Vocabulary, vocabulary_free)

/* These last until the next call. A move is such as "reduce 2: E → T". */
const CellWord *vocabulary_move(Vocabulary *vocabulary, StepId id);
const CellWord *vocabulary_token(Vocabulary *vocabulary, TokenId token);
const CellWord *vocabulary_state(Vocabulary *vocabulary, StateId state);

/* "accepted", "syntax error" and so on. */
const char *outcome_text(Outcome outcome);
