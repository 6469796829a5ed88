#include "cli/catalogue.h"

#include "grammar/shipped.h"

void catalogue_print(FILE *stream)
{
    g_auto(GStrv) names = shipped_grammar_names();
    for (char **name = names; *name; name++) {
        g_autoptr(Source) source = shipped_grammar(*name);
        g_autofree char *summary = shipped_grammar_summary(source);
        g_autofree char *sample = shipped_grammar_sample(source);
        g_autofree char *quoted = g_shell_quote(sample);
        g_autofree char *options = shipped_grammar_options(source);
        (void)fprintf(stream, "%s: %s.\n    yacv %s %s%s\n", *name, summary, *name, quoted,
                      options);
    }
}
