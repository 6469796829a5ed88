/* A Flex file, taken apart. Its C is only located here. */
#pragma once

#include "grammar/cursor.h"
#include "lexer/rule.h"

typedef struct {
    LexRule rule; /* all but the action */
    Span action;
} FlexRule;

/* Faults go to the draft, of which nothing else is used. */
typedef struct {
    Draft *draft;
    bool any_case;
    bool no_default;
    bool saves_mode;         /* some action reads YY_START */
    GHashTable *definitions; /* from a name to the start of its pattern in the source */
    gint64 written_size;     /* of all the patterns so far: their states and their definitions */
    GPtrArray *mode_names;   /* NULL-terminated */
    GHashTable *modes;       /* from a name to its number plus one */
    BitWord *inclusive;      /* the modes in which a rule that names none applies */
    GArray *rules;           /* of FlexRule */
    GArray *code;            /* of Span: the C outside actions */
} FlexFile;

/* Never NULL: ask the draft whether it went well. */
FlexFile *flex_file_read(Source *source);
void flex_file_free(FlexFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlexFile, flex_file_free)

/* The number of a start condition, or -1. */
int flex_file_mode(const FlexFile *file, const char *name);

/* The pattern of Flex's default rule. */
Pattern *flex_any_byte(void);

/* Reads the pattern at the cursor into the rule's ways of matching. */
void flex_read_pattern(FlexFile *file, Cursor *cursor, LexRule *rule);
