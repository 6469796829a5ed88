/* yacv as a library: load a grammar, parse an input, read the trace, render it.
 *
 * All text is UTF-8. `options` is NULL, or the long names of the program's options, each followed
 * by its value, and then NULL: {"algorithm", "slr1", "collapse-units", "true", NULL}. A call that
 * fails returns NULL or false and, unless `error` is NULL, stores there a message that the caller
 * releases with free(). */
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct YacvGrammar YacvGrammar;
typedef struct YacvParse YacvParse;

/* Its options, such as "notation", also hold for its parses and their renderings. */
YacvGrammar *yacv_grammar_load(const char *path, const char *const *options, char **error);
void yacv_grammar_free(YacvGrammar *grammar);

/* A rejected input still gives a parse; text that is no token fails. Its options, such as
 * "algorithm" and "lexer", also hold for its renderings. The grammar must outlive the parse. */
YacvParse *yacv_parse(const YacvGrammar *grammar, const char *input, const char *const *options,
                      char **error);
void yacv_parse_free(YacvParse *parse);

/* NULL if the input was accepted, else the reason with its position. */
const char *yacv_parse_rejection(const YacvParse *parse);

/* Steps, nodes and tokens count from 0, and -1 stands for none. Strings belong to the parse or its
 * grammar. An index out of range gives a result whose first member is NULL. */

typedef struct {
    const char *action; /* as in a JSON trace: "shift", "reduce", "predict" and so on */
    int rule;           /* reduced or predicted */
    int node;      /* made, expanded or matched; none under GLR, whose nodes are one of its trees */
    int lookahead; /* a token; the end marker comes after the last */
} YacvStep;

typedef struct {
    const char *symbol;
    int rule;  /* of a nonterminal */
    int token; /* of a terminal */
    const int *children;
    int child_count;
} YacvNode;

typedef struct {
    const char *symbol;
    const char *text; /* not terminated */
    int length;
} YacvToken;

int yacv_parse_step_count(const YacvParse *parse);
YacvStep yacv_parse_step(const YacvParse *parse, int step);
int yacv_parse_root(const YacvParse *parse);
YacvNode yacv_parse_node(const YacvParse *parse, int node);
YacvToken yacv_parse_token(const YacvParse *parse, int token);

/* Writes the parse in the format of the path's extension, whole or not at all. The option
 * "command" may be "tree" or "tokens". Any other, and "ast", reads the files again. */
bool yacv_render(const YacvParse *parse, const char *path, const char *const *options,
                 char **error);

/* As the program's exit status. */
typedef enum { YACV_DONE, YACV_REJECTED, YACV_FAILED } YacvStatus;

/* Runs any job from start to end. Its options are the keys of a job file: {"command", "table",
 * "grammar", "calc.y", "output", "table.pdf", NULL}. A rejection leaves its reason in `message`, as
 * a failure does. */
YacvStatus yacv_run(const char *const *options, char **message);

#ifdef __cplusplus
}
#endif
