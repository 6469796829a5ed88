"""The parser that Bison and Flex generate for a language, as a baseline."""

from .bench import Bench
from .language import Language

DECLARATIONS = """%{
#define YYMAXDEPTH 100000000
int yylex(void);
void yyerror(const char *message) {}
%}
"""
MAIN = """%%
#include "lex.yy.c"
int main(int argc, char **argv)
{
    yyin = fopen(argv[1], "r");
    yydebug = argc > 2 && freopen(argv[2], "w", stderr) && !setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
    return yyparse();
}
"""


def build_rival(bench: Bench, language: Language) -> str:
    """The program takes an input file and, to log its steps, another file."""
    bench.run_once(["flex", bench.write("rival.l", language.flex())])
    grammar = bench.write("rival.y", DECLARATIONS + language.yacc() + MAIN)
    bench.run_once(["bison", "--debug", "-o", "rival.c", grammar])
    bench.run_once(["cc", "-w", "-O2", "rival.c", "-o", "rival"])
    return "./rival"
