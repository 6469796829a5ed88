#include "support/grammars.h"

#include "support/files.h"

static Grammar *must_read(Source *source, ReadOptions options)
{
    g_autoptr(GError) error = NULL;
    Grammar *grammar = grammar_read(source, options, NULL, &error);
    g_assert_no_error(error);
    return grammar;
}

Grammar *grammar_from_text(const char *text)
{
    return grammar_from_text_with(text, (ReadOptions){0});
}

Grammar *grammar_from_text_with(const char *text, ReadOptions options)
{
    g_autoptr(Source) source = source_new("grammar", text);
    return must_read(source, options);
}

Grammar *grammar_from_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Source) source = source_load(path, &error);
    g_assert_no_error(error);
    return must_read(source, (ReadOptions){0});
}

Grammar *grammar_from(const char *text_or_name, Method method)
{
    if (strchr(text_or_name, ' '))
        return grammar_from_text_with(text_or_name, (ReadOptions){.method = method});
    const char *text = project_text(text_of("grammars/%s", text_or_name));
    g_autoptr(Source) source = source_new(text_or_name, text);
    return must_read(source, (ReadOptions){.method = method});
}
