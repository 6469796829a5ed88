/* The commands, and what each needs and can make. */
#pragma once

#include "report/report.h"
#include "student/stage.h"

typedef enum {
    COMMAND_PARSE,
    COMMAND_TREE,
    COMMAND_TOKENS,
    COMMAND_SETS,
    COMMAND_AUTOMATON,
    COMMAND_TABLE,
    COMMAND_CHECK,
    COMMAND_TRANSFORM,
    COMMAND_COMPARE,
    COMMAND_REPLAY,
    COMMAND_COMPILE,
    COMMAND_COUNT,
} CommandId;

/* A command's traits. An option has an effect on the commands with the trait that it names. */
typedef enum {
    TRAIT_INPUT = 1 << 0,        /* it reads an input */
    TRAIT_METHOD = 1 << 1,       /* its result depends on the method */
    TRAIT_ANALYSIS = 1 << 2,     /* it needs one method's table */
    TRAIT_TRACE = 1 << 3,        /* it runs the parser */
    TRAIT_STORY = 1 << 4,        /* it can be drawn step by step */
    TRAIT_FIGURE = 1 << 5,       /* it can be drawn as one cropped picture */
    TRAIT_PAIR = 1 << 6,         /* it runs a second parser */
    TRAIT_FIGURE_FIRST = 1 << 7, /* it is a figure wherever one fits, unless steps are asked for */
    TRAIT_ABSTRACT = 1 << 8,     /* it can show the abstract tree instead of the parse tree */
    TRAIT_LOG = 1 << 9,          /* it reads a log, and then needs no input */
    TRAIT_PROGRAM = 1 << 10,     /* it reads a STUDENT program in place of a grammar */
    TRAIT_RUN = 1 << 11,         /* it runs that program */
    TRAIT_PROGRAM_PARSE = 1 << 12, /* it shows that program's parse */
} Trait;

typedef struct {
    CommandId id;
    const char *name;
    const char *summary;
    ReportSubject subject;
    unsigned traits;
} Command;

const Command *command_get(CommandId id);

/* `compile`, as far as one stage. */
const Command *command_for_stage(CompilerStage stage);

/* NULL if there is no such command. */
const Command *command_find(const char *name);

/* The end of a message about a word that is no command. The caller frees it. */
char *command_suggestion(const char *word);

static inline bool command_has(const Command *command, Trait trait)
{
    return (command->traits & trait) != 0;
}
