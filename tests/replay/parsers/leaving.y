/* A GLR parser whose actions end the parse: with nothing left on the stack, through a macro, and
 * after they were deferred. */
%{
#include <stdio.h>
#define FAIL(message) \
    do { yyerror(message); YYABORT; } while (0)
int yylex(void);
static void yyerror(const char *message) { fprintf(stderr, "%s\n", message); }
static const char *input;
%}
%glr-parser
%%
list : item | list item ;
item : 'n' | a 'x' 'y' | b 'x' 'z'
     | '-' { YYABORT; }
     | '!' { FAIL("no"); }
     | '.' { YYACCEPT; }
     | '=' { if (*input) YYABORT; else YYACCEPT; } ;
a : 'q' { YYABORT; } ;
b : 'q' { YYACCEPT; } ;
%%
int yylex(void)
{
    return *input ? *input++ : 0;
}

int main(int count, char **arguments)
{
    yydebug = 1;
    input = arguments[1];
    return yyparse();
}
