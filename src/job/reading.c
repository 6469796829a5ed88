#include "job/reading.h"

#include "grammar/shipped.h"

#include <string.h>

/* A file goes before a shipped grammar. A name with an extension means only a file, or a command
 * given in the wrong folder would quietly use another grammar. */
Source *reading_load(const Setting *setting, GError **error)
{
    if (g_file_test(setting->text, G_FILE_TEST_EXISTS) &&
        !g_file_test(setting->text, G_FILE_TEST_IS_DIR))
        return setting_load(setting, error);
    g_autofree char *name = g_path_get_basename(setting->text);
    g_autofree char *stem = g_strndup(name, strcspn(name, "."));
    g_autofree char *meant = setting->is_bare ? shipped_grammar_nearest(stem) : NULL;
    if (!meant)
        return setting_load(setting, error);
    if (g_str_equal(name, meant))
        return shipped_grammar(name);
    setting_fail(error, setting, "there is no file %s; did you mean the shipped grammar '%s'?",
                 setting->text, meant);
    return NULL;
}

ReadOptions reading_options(const Job *job)
{
    bool aims_top_down = job->command->id == COMMAND_TRANSFORM && job->method != METHOD_CYK;
    return (ReadOptions){
        .notation = job_text(job, OPTION_NOTATION),
        .numbering = job->numbering,
        /* For a transformation that aims at LL(1), EBNF must not bring in left recursion. */
        .method = aims_top_down ? METHOD_LL1 : job->method,
    };
}

Grammar *reading_grammar(const Job *job, Notes *notes, GError **error)
{
    g_autoptr(Source) source = reading_load(job->latest[OPTION_GRAMMAR], error);
    return source ? grammar_read(source, reading_options(job), notes, error) : NULL;
}
