/* For Bison's C skeletons and for byacc. Each argument is parsed in turn. */
%{
#include <ctype.h>
#include <stdio.h>
int yylex(void);
int yyparse(void);
static void yyerror(const char *message) { fprintf(stderr, "%s\n", message); }
static void include(void);
%}
%token NUM
%left '+' '-'
%left '*'
/* bison: %printer { fprintf(yyo, "%d", $$); } NUM expr term factor */
%%
program : statements ;
statements : | statements statement ;
statement : expr ';' { fprintf(stderr, "= %d\n", $1); }
          | error ';'
          | '{' { fprintf(stderr, "no line break"); } statements '}'
          | '!' { YYERROR; }
          | '.' { YYACCEPT; }
          | '?' { YYABORT; }
          | '#' { include(); }
          ;
expr : expr '+' expr { $$ = $1 + $3; }
     | expr '-' expr { $$ = $1 - $3; }
     | expr '*' expr { $$ = $1 * $3; }
     | term
     ;
term : factor ;
factor : NUM | '(' expr ')' { $$ = $2; } ;
%%
static const char *input;

int yylex(void)
{
    while (*input == ' ')
        input++;
    if (!isdigit(*input))
        return *input ? *input++ : 0;
    yylval = *input++ - '0';
    return NUM;
}

static void include(void)
{
    const char *outer = input;
    input = "7;";
    yyparse();
    input = outer;
    yychar = -2;
}

int main(int count, char **arguments)
{
    yydebug = 1;
    for (int i = 1; i < count; i++) {
        input = arguments[i];
        yyparse();
    }
}
