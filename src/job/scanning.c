#include "job/scanning.h"

#include "job/job_file.h"

void texts_clear(Texts *texts)
{
    g_clear_pointer(&texts->flex_file, source_unref);
    g_clear_pointer(&texts->input, source_unref);
}

static bool make_lexer(Facts *facts, const Job *job, Texts *texts, Notes *notes, GError **error)
{
    const Setting *flex_path = job->latest[OPTION_LEXER];
    if (flex_path && !texts->flex_file)
        texts->flex_file = setting_load(flex_path, error);
    if (flex_path && !texts->flex_file)
        return false;
    LexerOptions options = {.flex_file = texts->flex_file, .overrides = job->token_rules};
    facts->lexer = lexer_new(facts->grammar, options, notes, error);
    return facts->lexer != NULL;
}

/* Among many jobs, a message must say whose input it is about. */
static Source *given_input(const Setting *setting)
{
    if (!is_job_file_name(setting->source->name))
        return source_new("<input>", setting->text);
    g_autofree char *name =
        g_strdup_printf("<input at %s:%d>", setting->source->name,
                        source_position(setting->source, setting->span.offset).line);
    return source_new(name, setting->text);
}

static bool scan(Facts *facts, const Job *job, Texts *texts, Notes *notes, GError **error)
{
    const Setting *given = job->latest[OPTION_INPUT];
    const char *text = given ? given->text : NULL;
    if (!texts->input)
        texts->input =
            given ? given_input(given) : setting_load(job->latest[OPTION_INPUT_FILE], error);
    if (!texts->input)
        return false;
    if (text && g_file_test(text, G_FILE_TEST_IS_REGULAR))
        note(notes, "the input is the text '%s'; -i reads the file of that name", text);
    else if (text && command_find(text) && !job->latest[OPTION_COMMAND])
        note(notes, "the input is the text '%s'; a command goes before the grammar", text);
    facts->tokens = lexer_scan(facts->lexer, texts->input, error);
    if (!facts->tokens && job->latest[OPTION_SECOND_GRAMMAR])
        note(notes, "%s cannot tokenise the input", facts->grammar->source->name);
    return facts->tokens != NULL;
}

bool scanning_run(Facts *facts, const Job *job, Texts *texts, Notes *notes, GError **error)
{
    return make_lexer(facts, job, texts, notes, error) &&
           (!job_has_input(job) || scan(facts, job, texts, notes, error));
}
