/* All of a grammar's code, compiled. */
#pragma once

#include "translate/code/code.h"
#include "translate/code/words.h"

enum { NO_HEIR = -1 };

typedef struct {
    const Code *code;    /* NULL for the default action, $$ = $1 */
    AnnotationKind when; /* ANNOTATION_ACTION, ANNOTATION_OPENING or ANNOTATION_CLOSING */
    int position;        /* how many children come before it */
    int heir;            /* the child that it hands a value down to, or NO_HEIR */
} RuleAction;

typedef struct {
    const char *label; /* or NULL */
    const char *name;  /* of the symbol, if actions may call the child so; else NULL */
    bool continues;
} RuleChild;

/* A rule with its actions in their places. */
typedef struct {
    GArray *actions; /* of RuleAction, in the order in which they run; NULL for none */
    RuleChild *children;
    const char *own_label;
} Scheme;

typedef struct {
    const char *name;
    Sort type;
    bool is_parameter, is_result;
    const Word *initialiser; /* or NULL */
} Attribute;

typedef struct {
    Sort type;
    const char *tag;    /* Yacc's, as written but for blanks; or NULL */
    GArray *attributes; /* of Attribute, as its signature declares them; or NULL */
    bool has_actions;
    RuleId host; /* of a mid-rule action, with its position there; else NO_RULE */
    int host_position;
} SymbolFacts;

/* A function or a macro that the file defines. */
typedef struct {
    const Word *body, *end;
    const Word *parameters; /* at their bracket; NULL for a macro, or if it is defined twice */
    Sort result;            /* SORT_NONE for void */
    Routine *routine;       /* once an action has called it */
    bool is_macro;
    bool has_parameters;
    bool prints, assigns;
} Function;

typedef struct {
    const Grammar *grammar;
    ActionStyle style;
    bool is_java;
    Store *store;

    /* The keys of the tables are names in the store. */
    GHashTable *variables;
    GHashTable *functions;
    GHashTable *types;     /* from a typedef's name to a Sort */
    GHashTable *members;   /* likewise, of all structs and unions */
    GHashTable *constants; /* the names that stand for a number which no other does */
    GHashTable *labels;
    GHashTable *assigned; /* in a textbook, the names of variables */
    bool has_default_action;
    bool has_own_headers; /* so a name that is not declared may be of any type */
    Sort value_type;      /* where none is declared */

    GPtrArray *prelude; /* of Code: the initialisers of lasting variables */
    const Code *initial_action;
    SymbolFacts *symbols;
    Scheme *schemes;   /* for each rule */
    bool needs_a_walk; /* some action runs before the end of its rule */
    bool inherits;
    bool names_values; /* some action names the value of a symbol */
} Program;

/* Whether actions name children by labels and symbols that are bound as the parse goes. */
static inline bool program_binds_names(const Program *program)
{
    return program->style == ACTIONS_ANTLR || program->style == ACTIONS_TEXTBOOK;
}

/* NULL if the grammar has no actions. `flex_file` may be NULL. */
Program *program_new(const Grammar *grammar, const Source *flex_file, Store *store);
void program_free(Program *program);

/* The variables of a Flex action. */
typedef struct {
    Variable text, length, value;
} LexerVariables;

const Code *program_compile_flex_action(Program *program, Source *source, Span action,
                                        LexerVariables *variables);
