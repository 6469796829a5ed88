#include "cli/completion.h"

#include "cli/arguments.h"
#include "cli/help.h"
#include "grammar/shipped.h"

#include <string.h>

typedef struct {
    FILE *stream;
    const char *word;
    int kept; /* how much of it comes before the part to complete */
} Offer;

static void offer(const Offer *to, const char *candidate, const char *meaning)
{
    if (g_str_has_prefix(candidate, to->word + to->kept))
        (void)fprintf(to->stream, "%.*s%s\t%s\n", to->kept, to->word, candidate, meaning);
}

static void offer_values(Offer to, const Option *option)
{
    (void)fputs(option->kind == VALUE_PATH ? "files\n" : "words\n", to.stream);
    const char *comma = strrchr(to.word, ',');
    if (comma && option->kind == VALUE_LIST)
        to.kept = (int)(comma + 1 - to.word);
    for (const char *const *choice = option->choices ? option->choices() : NULL; choice && *choice;
         choice++)
        offer(&to, *choice, "");
}

static void offer_options(Offer to)
{
    (void)fputs("words\n", to.stream);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        g_autofree char *name = g_strconcat("--", option_get(id)->name, NULL);
        if (option_get(id)->help)
            offer(&to, name, option_get(id)->help);
    }
    for (const HelpEntry *entry = OWN_OPTIONS; entry->term; entry++)
        offer(&to, strstr(entry->term, "--"), entry->text);
}

static void offer_operands(Offer to, bool is_first)
{
    (void)fputs("files\n", to.stream);
    for (CommandId id = 0; id < COMMAND_COUNT && is_first; id++)
        offer(&to, command_get(id)->name, command_get(id)->summary);
    if (is_first)
        offer(&to, "grammars", "list the shipped grammars");
    g_auto(GStrv) names = shipped_grammar_names();
    /* With nothing typed they would bury the user's own files. */
    for (char **name = names; *name && *to.word; name++) {
        g_autoptr(Source) source = shipped_grammar(*name);
        g_autofree char *summary = shipped_grammar_summary(source);
        offer(&to, *name, summary);
    }
}

void completion_print(FILE *stream, char **words)
{
    int operands = 0;
    const Option *awaited = NULL;
    for (; words[0] && words[1]; words++) {
        OptionId id = awaited ? OPTION_COUNT : arguments_option_of(*words);
        operands += !awaited && id == OPTION_COUNT;
        bool takes_next =
            id != OPTION_COUNT && option_get(id)->kind != VALUE_FLAG && !strchr(*words, '=');
        awaited = takes_next ? option_get(id) : NULL;
    }
    Offer to = {stream, *words ? *words : "", 0};
    if (awaited)
        offer_values(to, awaited);
    else if (to.word[0] == '-')
        offer_options(to);
    else
        offer_operands(to, operands == 0);
}
