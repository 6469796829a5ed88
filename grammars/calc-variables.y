/* A calculator with variables, which last from one statement to the next.
 * Try:  r = 2; print 3.14 * r * r;
 */
%{
#include <map>
#include <string>
std::map<std::string, double> memory;
%}

%union {
    double number;
    char *name;
}
%token <number> NUM
%token <name> ID
%token PRINT "print" SQRT "sqrt"
%type <number> expr
%left '+' '-'
%left '*' '/'
%precedence NEG

%%
list: stmt
    | list stmt
    ;
stmt: ID '=' expr ';'       { memory[$1] = $3; }
    | "print" expr ';'      { printf("%g\n", $2); }
    ;
expr: expr '+' expr         { $$ = $1 + $3; }
    | expr '-' expr         { $$ = $1 - $3; }
    | expr '*' expr         { $$ = $1 * $3; }
    | expr '/' expr         { $$ = $1 / $3; }
    | '-' expr %prec NEG    { $$ = -$2; }
    | "sqrt" '(' expr ')'   { $$ = sqrt($3); }
    | '(' expr ')'          { $$ = $2; }
    | ID                    { $$ = memory[$1]; }
    | NUM
    ;
