/* Statements that survive a syntax error: the parser throws away the faulty one, up to its ';'.
 * Try:  a = 1 + * 2 ; b = 3 ;
 */
%token ID NUM
%left '+'
%left '*'

%%
stmts: stmt
     | stmts stmt
     ;
stmt: ID '=' expr ';'
    | error ';'        { yyerrok; }
    ;
expr: expr '+' expr
    | expr '*' expr
    | '(' expr ')'
    | '(' error ')'
    | ID
    | NUM
    ;
