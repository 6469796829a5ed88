/* A GLR parser whose stacks split, die and merge. */
%{
#include <stdio.h>
int yylex(void);
static void yyerror(const char *message) { fprintf(stderr, "%s\n", message); }
static int first(int one, int other) { return one; }
%}
%glr-parser
%%
list : item | list item ;
item : sum ';' | a 'x' 'y' | b 'x' 'z' | choice '.' | twins '.' | error '!' ;
a : 'q' ;
b : 'q' ;
sum : sum '+' sum %merge <first> | 'n' ;
choice : low %dprec 1 | high %dprec 2 | middle %dprec 1 ;
low : 'c' ;
high : 'c' ;
middle : 'd' ;
twins : one | other ;
one : 't' ;
other : 't' ;
%%
static const char *input;

int yylex(void)
{
    while (*input == ' ')
        input++;
    return *input ? *input++ : 0;
}

int main(int count, char **arguments)
{
    yydebug = 1;
    for (int i = 1; i < count; i++) {
        input = arguments[i];
        yyparse();
    }
}
