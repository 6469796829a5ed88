/* Every option, declared once for the command line, job files, the library and the help. */
#pragma once

#include "job/commands.h"

typedef struct Job Job;
typedef struct Setting Setting;

/* In the order of the help. */
typedef enum {
    OPTION_COMMAND,
    OPTION_GRAMMAR,
    OPTION_SECOND_GRAMMAR,
    OPTION_PROGRAM,
    OPTION_INPUT,
    OPTION_LOG,

    OPTION_INPUT_FILE,
    OPTION_ALGORITHM,
    OPTION_RECOVER,
    OPTION_NTH,
    OPTION_NOTATION,
    OPTION_NUMBERING,
    OPTION_LEXER,
    OPTION_TOKEN,
    OPTION_SKIP,
    OPTION_PARSE,
    OPTION_VALUES,
    OPTION_STAGE,

    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_VERDICT,
    OPTION_FIGURE,
    OPTION_BLANK,
    OPTION_FRAMES,
    OPTION_STILLS,
    OPTION_MAKE_FOLDERS,

    OPTION_THEME,
    OPTION_COLORS,
    OPTION_SIZE,
    OPTION_TITLE,
    OPTION_AST,
    OPTION_PANELS,
    OPTION_COLLAPSE_UNITS,
    OPTION_STEPS,
    OPTION_EXCERPT,
    OPTION_CAPTION,
    OPTION_REASON,

    OPTION_FPS,
    OPTION_SPEED,
    OPTION_HOLD,
    OPTION_REST,

    OPTION_EXPECT_ERROR,
    OPTION_MAX_STEPS,
    OPTION_WATCH,
    OPTION_QUIET,
    OPTION_COUNT,
} OptionId;

typedef enum {
    VALUE_FLAG, /* on the command line it takes no value */
    VALUE_TEXT,
    VALUE_PATH, /* in a job file it is relative to the file, unless it is one of the choices */
    VALUE_LIST, /* items between commas; in a job file also a list */
    VALUE_PAIR, /* KEY=VALUE; in a job file also a mapping */
} ValueKind;

typedef struct {
    const char *name;
    const char *placeholder; /* stands for the value in the help */
    const char *help;        /* NULL for what the command line gives without a name */
    const char *heading;     /* of the section of the help that starts here, or NULL */

    /* The values that have a name; NULL-terminated. */
    const char *const *(*choices)(void);

    /* Checks a value and stores what it means in the job; NULL where the text is all there is. */
    bool (*read)(Job *job, const Setting *setting, GError **error);

    ValueKind kind;
    Trait trait;        /* a command needs one of these for it to have an effect; or 0 */
    char letter;        /* of the short form, or 0 */
    bool repeats;       /* each use adds to the others */
    bool pictures_only; /* it has no effect on text and data */
} Option;

const Option *option_get(OptionId id);

/* Both fail with OPTION_COUNT. In a name, '_' may stand for '-'. */
OptionId option_find(const char *name);
OptionId option_find_letter(char letter);

/* The option, or the one of the NULL-terminated `others`, that a mistyped name was meant to be.
 * NULL if none is near. */
const char *option_suggest(const char *name, const char *const *others);

/* Whether a value of the option names a file. */
bool option_takes_as_path(const Option *option, const char *text);
