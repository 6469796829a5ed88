/* For Bison's C++ skeletons. */
%locations
%define api.value.type {int}
%define parse.error detailed
%code {
#include <cctype>
static const char *input;
static int yylex(int *value, yy::location *)
{
    while (*input == ' ')
        input++;
    if (!std::isdigit(*input))
        return *input ? *input++ : 0;
    *value = *input++ - '0';
    return yy::parser::token::NUM;
}
}
%token NUM "number (0 to 9)"
%left '+' '-'
%left '*'
%printer { yyo << $$; } NUM expr term factor
%%
program : statements ;
statements : | statements statement ;
statement : expr ';' | error ';' | '{' { } statements '}' ;
expr : expr '+' expr { $$ = $1 + $3; }
     | expr '-' expr { $$ = $1 - $3; }
     | expr '*' expr { $$ = $1 * $3; }
     | term
     ;
term : factor ;
factor : NUM | '(' expr ')' { $$ = $2; } ;
%%
void yy::parser::error(const location &, const std::string &message)
{
    std::cerr << message << '\n';
}

int main(int count, char **arguments)
{
    for (int i = 1; i < count; i++) {
        input = arguments[i];
        yy::parser parser;
        parser.set_debug_level(1);
        parser.parse();
    }
}
