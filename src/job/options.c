#include "job/options.h"

#include "base/suggest.h"
#include "grammar/read.h"
#include "job/values.h"
#include "scene/theme.h"
#include "story/parse/story.h"

#include <string.h>

/* clang-format off */
static const Option OPTIONS[OPTION_COUNT] = {
    [OPTION_COMMAND] = {
        .name = "command", .kind = VALUE_TEXT, .read = read_command},
    [OPTION_GRAMMAR] = {
        .name = "grammar", .kind = VALUE_PATH},
    [OPTION_SECOND_GRAMMAR] = {
        .name = "second-grammar", .kind = VALUE_PATH, .trait = TRAIT_PAIR},
    [OPTION_PROGRAM] = {
        .name = "program", .kind = VALUE_PATH, .trait = TRAIT_PROGRAM},
    [OPTION_INPUT] = {
        .name = "input", .kind = VALUE_TEXT, .trait = TRAIT_INPUT | TRAIT_RUN},
    [OPTION_LOG] = {
        .name = "log", .kind = VALUE_PATH, .trait = TRAIT_LOG},

    [OPTION_INPUT_FILE] = {
        .heading = "What to read",
        .name = "input-file", .letter = 'i', .kind = VALUE_PATH, .placeholder = "FILE",
        .trait = TRAIT_INPUT | TRAIT_RUN,
        .help = "read the input from a file; - is standard input"},
    [OPTION_ALGORITHM] = {
        .name = "algorithm", .letter = 'a', .kind = VALUE_LIST, .placeholder = "NAME",
        .choices = method_names, .read = read_method, .trait = TRAIT_METHOD,
        .help = "the parsing method, if not the one that suits; A,B to compare"},
    [OPTION_RECOVER] = {
        .name = "recover", .trait = TRAIT_TRACE,
        .help = "LL(1) goes on after errors; =false ignores Yacc's error rules"},
    [OPTION_NTH] = {
        .name = "nth", .kind = VALUE_TEXT, .placeholder = "N",
        .read = read_nth, .trait = TRAIT_TRACE,
        .help = "which tree of an ambiguous input to show, from 1"},
    [OPTION_NOTATION] = {
        .name = "notation", .kind = VALUE_TEXT, .placeholder = "NAME",
        .choices = grammar_notation_names, .read = read_choice,
        .help = "how the grammar is written, where the file leaves doubt"},
    [OPTION_NUMBERING] = {
        .name = "numbering", .kind = VALUE_TEXT, .placeholder = "NAME",
        .choices = numbering_names, .read = read_numbering,
        .help = "whose rule and state numbers to use"},
    [OPTION_LEXER] = {
        .name = "lexer", .letter = 'l', .kind = VALUE_PATH, .placeholder = "FILE",
        .trait = TRAIT_INPUT,
        .help = "a Flex file to tokenise with"},
    [OPTION_TOKEN] = {
        .name = "token", .kind = VALUE_PAIR, .placeholder = "NAME=PATTERN", .repeats = true,
        .read = read_token_rule, .trait = TRAIT_INPUT,
        .help = "a terminal's pattern, in place of its other rules"},
    [OPTION_SKIP] = {
        .name = "skip", .kind = VALUE_TEXT, .placeholder = "PATTERN", .repeats = true,
        .read = read_token_rule, .trait = TRAIT_INPUT,
        .help = "text to pass over, such as comments"},
    [OPTION_PARSE] = {
        .name = "parse", .kind = VALUE_TEXT, .placeholder = "N",
        .read = read_parse, .trait = TRAIT_LOG,
        .help = "which of the parses in a log to replay (1)"},
    [OPTION_VALUES] = {
        .name = "values", .kind = VALUE_TEXT, .placeholder = "WHEN",
        .choices = values_choice_names, .read = read_values_choice, .trait = TRAIT_TRACE,
        .help = "draw what the actions compute; off does not run them"},
    [OPTION_STAGE] = {
        .name = "stage", .kind = VALUE_TEXT, .placeholder = "NAME",
        .choices = stage_names, .read = read_stage, .trait = TRAIT_PROGRAM,
        .help = "with compile: only this stage"},

    [OPTION_OUTPUT] = {
        .heading = "What to write",
        .name = "output", .letter = 'o', .kind = VALUE_PATH, .placeholder = "FILE",
        .repeats = true,
        .help = "a file in the format of its extension; step-%03d.png is one file a step"},
    [OPTION_FORMAT] = {
        .name = "format", .letter = 'f', .kind = VALUE_TEXT, .placeholder = "FORMAT",
        .choices = format_names, .read = read_format,
        .help = "print to standard output (without -o, text is printed)"},
    [OPTION_VERDICT] = {
        .name = "verdict", .trait = TRAIT_TRACE,
        .help = "print only whether the input is accepted"},
    [OPTION_FIGURE] = {
        .name = "figure", .trait = TRAIT_FIGURE,
        .help = "only the finished picture, cropped"},
    [OPTION_BLANK] = {
        .name = "blank",
        .help = "leave a table unfilled, as an exercise"},
    [OPTION_FRAMES] = {
        .name = "frames", .trait = TRAIT_STORY, .pictures_only = true,
        .help = "numbered PNG files hold every frame, not every step"},
    [OPTION_STILLS] = {
        .name = "stills", .trait = TRAIT_STORY, .pictures_only = true,
        .help = "a PowerPoint deck holds pictures, not clips"},
    [OPTION_MAKE_FOLDERS] = {
        .name = "make-folders",
        .help = "create the outputs' folders if they are missing"},

    [OPTION_THEME] = {
        .heading = "What to show",
        .name = "theme", .letter = 't', .kind = VALUE_PATH, .placeholder = "THEME",
        .choices = theme_names, .pictures_only = true,
        .help = "a YAML file, or a built-in theme"},
    [OPTION_COLORS] = {
        .name = "colors", .kind = VALUE_LIST, .placeholder = "LIST",
        .read = read_colors, .pictures_only = true,
        .help = "the colours to cycle over the productions"},
    [OPTION_SIZE] = {
        .name = "size", .kind = VALUE_TEXT, .placeholder = "SIZE",
        .choices = size_names, .read = read_size, .pictures_only = true,
        .help = "the frame (1080p), as WIDTHxHEIGHT or by name"},
    [OPTION_TITLE] = {
        .name = "title", .kind = VALUE_TEXT, .placeholder = "TEXT", .pictures_only = true,
        .help = "a title for the pictures"},
    [OPTION_AST] = {
        .name = "ast", .trait = TRAIT_ABSTRACT,
        .help = "with tree: the abstract syntax tree"},
    [OPTION_PANELS] = {
        .name = "panels", .kind = VALUE_LIST, .placeholder = "LIST",
        .choices = parse_story_panel_names, .read = read_choices,
        .trait = TRAIT_TRACE | TRAIT_PROGRAM_PARSE, .pictures_only = true,
        .help = "the panels, between commas"},
    [OPTION_COLLAPSE_UNITS] = {
        .name = "collapse-units", .trait = TRAIT_TRACE | TRAIT_PROGRAM_PARSE,
        .pictures_only = true,
        .help = "a chain of unit rules is one step and one edge"},
    [OPTION_STEPS] = {
        .name = "steps", .kind = VALUE_TEXT, .placeholder = "A-B",
        .read = read_steps, .trait = TRAIT_STORY, .pictures_only = true,
        .help = "only these steps; also A-, -B or A; step 0 is the opening picture"},
    [OPTION_EXCERPT] = {
        .name = "excerpt", .kind = VALUE_TEXT, .placeholder = "N",
        .read = read_excerpt, .trait = TRAIT_RUN, .pictures_only = true,
        .help = "with compile: about how many steps to show of the run, and of each stage in the "
                "film"},
    [OPTION_CAPTION] = {
        .name = "caption", .kind = VALUE_PAIR, .placeholder = "STEP=TEXT", .repeats = true,
        .read = read_step_edit, .trait = TRAIT_STORY, .pictures_only = true,
        .help = "one step's own headline"},
    [OPTION_REASON] = {
        .name = "reason", .kind = VALUE_PAIR, .placeholder = "STEP=TEXT", .repeats = true,
        .read = read_step_edit, .trait = TRAIT_STORY, .pictures_only = true,
        .help = "one step's own sentence under the headline"},

    [OPTION_FPS] = {
        .heading = "The pace",
        .name = "fps", .kind = VALUE_TEXT, .placeholder = "N",
        .read = read_fps, .trait = TRAIT_STORY, .pictures_only = true,
        .help = "frames a second (60)"},
    [OPTION_SPEED] = {
        .name = "speed", .kind = VALUE_TEXT, .placeholder = "FACTOR",
        .read = read_speed, .trait = TRAIT_STORY, .pictures_only = true,
        .help = "2 is twice as fast, 0.5 half as fast"},
    [OPTION_HOLD] = {
        .name = "hold", .kind = VALUE_TEXT, .placeholder = "SECONDS",
        .read = read_hold, .trait = TRAIT_STORY, .pictures_only = true,
        .help = "a fixed rest after each step"},
    [OPTION_REST] = {
        .name = "rest", .kind = VALUE_PAIR, .placeholder = "STEP=SECONDS", .repeats = true,
        .read = read_step_edit, .trait = TRAIT_STORY, .pictures_only = true,
        .help = "one step's own rest"},

    [OPTION_EXPECT_ERROR] = {
        .heading = "How to run",
        .name = "expect-error", .trait = TRAIT_TRACE | TRAIT_PROGRAM,
        .help = "a rejected input is a success"},
    [OPTION_MAX_STEPS] = {
        .name = "max-steps", .kind = VALUE_TEXT, .placeholder = "N",
        .read = read_max_steps, .trait = TRAIT_RUN,
        .help = "with compile: the instructions that a program may take (1000000000)"},
    [OPTION_WATCH] = {
        .name = "watch",
        .help = "run again whenever a file that was read changes"},
    [OPTION_QUIET] = {
        .name = "quiet", .letter = 'q',
        .help = "no progress bar, notes or warnings"},
};
/* clang-format on */

const Option *option_get(OptionId id)
{
    return &OPTIONS[id];
}

OptionId option_find(const char *name)
{
    g_autofree char *dashed = g_strdelimit(g_strdup(name), "_", '-');
    OptionId id = 0;
    while (id < OPTION_COUNT && !g_str_equal(OPTIONS[id].name, dashed))
        id++;
    return id;
}

OptionId option_find_letter(char letter)
{
    OptionId id = 0;
    while (id < OPTION_COUNT && !(letter && OPTIONS[id].letter == letter))
        id++;
    return id;
}

const char *option_suggest(const char *name, const char *const *others)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int id = 0; id < OPTION_COUNT; id++)
        g_ptr_array_add(names, (char *)OPTIONS[id].name);
    for (; *others; others++)
        g_ptr_array_add(names, (char *)*others);
    for (guint i = 0; i < names->len && strlen(name) >= 3; i++) {
        if (g_str_has_prefix(names->pdata[i], name))
            return names->pdata[i];
    }
    g_ptr_array_add(names, NULL);
    return suggest(name, (const char *const *)names->pdata);
}

bool option_takes_as_path(const Option *option, const char *text)
{
    return option->kind == VALUE_PATH &&
           !(option->choices && g_strv_contains(option->choices(), text));
}
