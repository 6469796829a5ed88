#include "cli/help.h"

#include "job/options.h"
#include "output/output.h"

#include <string.h>

enum { LINE_WIDTH = 80, TERM_WIDTH = 30 };

const HelpEntry OWN_OPTIONS[] = {
    {"-h, --help", "print this help"},
    {"    --version", "print the version"},
    {NULL, NULL},
};

static const char *const SUMMARY = "animates how a grammar parses an input";

/* A way to set out the text. */
typedef struct {
    GString *out;
    void (*heading)(GString *out, const char *title);
    void (*entry)(GString *out, const char *term, const char *text);
} Page;

static void append_heading(GString *out, const char *title)
{
    g_string_append_printf(out, "%s%s:\n", out->len ? "\n" : "", title);
}

static void append_entry(GString *out, const char *term, const char *text)
{
    g_string_append_printf(out, "  %-*s", TERM_WIDTH - 1, term);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    size_t column = TERM_WIDTH + 1;
    for (int i = 0; words[i]; i++) {
        if (column + 1 + strlen(words[i]) > LINE_WIDTH) {
            column = TERM_WIDTH + 1;
            g_string_append_printf(out, "\n%*s", (int)column, "");
        }
        g_string_append_printf(out, " %s", words[i]);
        column += 1 + strlen(words[i]);
    }
    g_string_append_c(out, '\n');
}

/* A line of roff that is only text. */
static void append_roff(GString *out, const char *text)
{
    g_autoptr(GString) line = g_string_new(text + strspn(text, " "));
    g_string_replace(line, "\\", "\\e", 0);
    g_string_replace(line, "-", "\\-", 0);
    g_string_append_printf(out, "\\&%s\n", g_strchomp(line->str));
}

static void append_roff_heading(GString *out, const char *title)
{
    g_autofree char *capitals = g_ascii_strup(title, -1);
    g_string_append_printf(out, ".SH %s\n", capitals);
}

static void append_roff_entry(GString *out, const char *term, const char *text)
{
    append_roff(g_string_append(out, ".TP\n.B\n"), term);
    append_roff(out, text);
}

static void add_usage(const Page *page)
{
    page->heading(page->out, "Usage");
    for (CommandId id = 0; id < COMMAND_COUNT; id++) {
        const Command *command = command_get(id);
        bool is_default = id == COMMAND_PARSE;
        const char *operands = command_has(command, TRAIT_PROGRAM) ? "PROGRAM.student"
                               : command_has(command, TRAIT_LOG)   ? "GRAMMAR LOG"
                               : command_has(command, TRAIT_INPUT) ? "GRAMMAR INPUT"
                                                                   : "GRAMMAR";
        g_autofree char *term = g_strdup_printf("yacv %s%s%s %s", is_default ? "[" : "",
                                                command->name, is_default ? "]" : "", operands);
        page->entry(page->out, term, command->summary);
    }
    page->entry(page->out, "yacv JOB.yml", "any of these, from a job file");
    page->entry(page->out, "yacv grammars [NAME]",
                "list the shipped grammars, whose names may stand for GRAMMAR, or print one");
    page->heading(page->out, "Example");
    page->entry(page->out, "yacv calc \"1 + 2\" -o out.mp4", "a video of a parse");
}

static void add_option(const Page *page, const Option *option)
{
    if (option->heading)
        page->heading(page->out, option->heading);
    char short_form[] = {'-', option->letter, ',', '\0'};
    g_autofree char *term =
        g_strdup_printf("%3s --%s %s", option->letter ? short_form : "", option->name,
                        option->placeholder ? option->placeholder : "");
    g_autofree char *choices = option->choices ? g_strjoinv(", ", (GStrv)option->choices()) : NULL;
    g_autofree char *text = g_strconcat(option->help, option->repeats ? " (repeatable)" : "",
                                        choices ? ": " : NULL, choices, NULL);
    page->entry(page->out, term, text);
}

static void add_everything(const Page *page)
{
    add_usage(page);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (option_get(id)->help)
            add_option(page, option_get(id));
    }
    for (const HelpEntry *entry = OWN_OPTIONS; entry->term; entry++)
        page->entry(page->out, entry->term, entry->text);

    g_autofree const char **pictures = output_extensions();
    g_autofree char *extensions = g_strjoinv(", ", (GStrv)pictures);
    page->heading(page->out, "Formats");
    page->entry(page->out, "pictures", extensions);
    page->entry(page->out, "text and data", "those of --format");
    page->heading(page->out, "Exit status");
    page->entry(page->out, "0", "done");
    page->entry(page->out, "1", "the input was rejected; the outputs end on the error");
    page->entry(page->out, "2", "anything else; the job wrote no file");
}

void help_print_usage(FILE *stream)
{
    g_autoptr(GString) out = g_string_new(NULL);
    add_usage(&(Page){out, append_heading, append_entry});
    (void)fprintf(stream, "%s\nyacv --help lists the options.\n", out->str);
}

void help_print(FILE *stream)
{
    g_autoptr(GString) out = g_string_new(NULL);
    add_everything(&(Page){out, append_heading, append_entry});
    (void)fprintf(stream, "yacv %s.\n\n%s", SUMMARY, out->str);
}

void help_print_manual(FILE *stream)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Page page = {out, append_roff_heading, append_roff_entry};
    add_everything(&page);
    page.heading(out, "Files");
    page.entry(out, "share/doc/yacv", "under the prefix, the whole manual and the examples");
    page.entry(out, "share/yacv", "copies of the built-in grammars and themes, to start from");
    (void)fprintf(stream, ".TH YACV 1 \"\" \"yacv %s\"\n.SH NAME\nyacv \\- %s\n%s", YACV_VERSION,
                  SUMMARY, out->str);
}
