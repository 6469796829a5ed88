#include "job/commands.h"

#include "base/suggest.h"

enum {
    ANALYSES = TRAIT_METHOD | TRAIT_ANALYSIS,
    PARSES = ANALYSES | TRAIT_INPUT | TRAIT_TRACE | TRAIT_STORY | TRAIT_FIGURE,
    CONSTRUCTS = TRAIT_FIGURE_FIRST | TRAIT_STORY | TRAIT_FIGURE,
    COMPILES = TRAIT_PROGRAM | TRAIT_STORY,
};

static const Command COMMANDS[COMMAND_COUNT] = {
    {COMMAND_PARSE, "parse", "the parse, step by step", SUBJECT_PARSE, PARSES},
    {COMMAND_TREE, "tree", "the finished tree", SUBJECT_TREE,
     PARSES | TRAIT_FIGURE_FIRST | TRAIT_ABSTRACT},
    {COMMAND_TOKENS, "tokens", "the lexer at work", SUBJECT_TOKENS, TRAIT_INPUT | TRAIT_STORY},
    {COMMAND_SETS, "sets", "nullable, FIRST and FOLLOW", SUBJECT_SETS, CONSTRUCTS},
    {COMMAND_AUTOMATON, "automaton", "the LR item sets", SUBJECT_AUTOMATON, ANALYSES | CONSTRUCTS},
    {COMMAND_TABLE, "table", "the parse table", SUBJECT_TABLE, ANALYSES | CONSTRUCTS},
    {COMMAND_CHECK, "check", "which methods fit, and why others do not", SUBJECT_CHECK,
     TRAIT_METHOD | TRAIT_STORY | TRAIT_FIGURE},
    {COMMAND_TRANSFORM, "transform", "the grammar rewritten for LL(1), or with -a cyk for CYK",
     SUBJECT_TRANSFORM, TRAIT_STORY | TRAIT_FIGURE},
    {COMMAND_COMPARE, "compare", "two methods (-a A,B), or two GRAMMARs, side by side",
     SUBJECT_COMPARE, PARSES | TRAIT_PAIR},
    {COMMAND_REPLAY, "replay", "what a real parser did, from its debug log", SUBJECT_PARSE,
     (PARSES & ~TRAIT_METHOD) | TRAIT_LOG},
    {COMMAND_COMPILE, "compile", "a whole compiler, stage by stage, and the run", SUBJECT_RUN,
     COMPILES | TRAIT_PROGRAM_PARSE | TRAIT_RUN},
};

static const Command STAGES[STAGE_COUNT] = {
    {COMMAND_COMPILE, "compile --stage tokens", NULL, SUBJECT_TOKENS, COMPILES},
    {COMMAND_COMPILE, "compile --stage parse", NULL, SUBJECT_PARSE, COMPILES | TRAIT_PROGRAM_PARSE},
    {COMMAND_COMPILE, "compile --stage ast", NULL, SUBJECT_TREE, COMPILES | TRAIT_FIGURE},
    {COMMAND_COMPILE, "compile --stage symbols", NULL, SUBJECT_SYMBOLS, COMPILES},
    {COMMAND_COMPILE, "compile --stage code", NULL, SUBJECT_CODE, COMPILES},
    {COMMAND_COMPILE, "compile --stage run", NULL, SUBJECT_RUN, COMPILES | TRAIT_RUN},
};

const Command *command_for_stage(CompilerStage stage)
{
    return &STAGES[stage];
}

const Command *command_get(CommandId id)
{
    return &COMMANDS[id];
}

const Command *command_find(const char *name)
{
    for (int id = 0; id < COMMAND_COUNT; id++) {
        if (g_str_equal(COMMANDS[id].name, name))
            return &COMMANDS[id];
    }
    return NULL;
}

/* What a textbook calls the things that the commands show. */
static const struct {
    const char *word;
    CommandId command;
} SYNONYMS[] = {
    {"first", COMMAND_SETS},       {"follow", COMMAND_SETS},     {"nullable", COMMAND_SETS},
    {"states", COMMAND_AUTOMATON}, {"items", COMMAND_AUTOMATON}, {"dfa", COMMAND_AUTOMATON},
    {"lex", COMMAND_TOKENS},       {"scan", COMMAND_TOKENS},     {"conflicts", COMMAND_CHECK},
    {"ast", COMMAND_TREE},
};

char *command_suggestion(const char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SYNONYMS); i++) {
        if (g_ascii_strcasecmp(word, SYNONYMS[i].word) == 0)
            word = COMMANDS[SYNONYMS[i].command].name;
    }
    const char *names[COMMAND_COUNT + 1] = {NULL};
    for (int id = 0; id < COMMAND_COUNT; id++)
        names[id] = COMMANDS[id].name;
    return suggestion_text(word, names);
}
