#include <stddef.h>
#include <yacv/yacv.h>

int main(void)
{
    YacvGrammar *grammar = yacv_grammar_load("calc", NULL, NULL);
    YacvParse *parse = grammar ? yacv_parse(grammar, "1 + 2", NULL, NULL) : NULL;
    return !parse || !yacv_render(parse, "out.mp4",
                                  (const char *[]){"size", "480p", "steps", "1", NULL}, NULL);
}
