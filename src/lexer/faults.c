#include "lexer/faults.h"

#include "lexer/visible.h"

#include <string.h>

enum { QUOTED_CHARACTERS = 40 };

static char *rule_place(const LexRule *rule)
{
    return g_strdup_printf("the rule at %s:%d", rule->source->name,
                           source_line_number(rule->source, rule->span.offset));
}

static bool fail_in_rule(GError **error, const Source *input, Span text, const LexRule *rule,
                         const char *problem)
{
    g_autofree char *place = rule_place(rule);
    g_autofree char *shown =
        visible_excerpt(input->text + text.offset, text.length, QUOTED_CHARACTERS);
    return fail_at(error, input, text, "'%s' matches %s, %s", shown, place, problem);
}

bool fail_in_action(GError **error, const Source *input, Span text, const LexRule *rule)
{
    const char *advice = rule->action.kind == DO_UNDECIDED
                             ? "; yacv runs no C, so say what this text is with --token "
                               "NAME=PATTERN or --skip PATTERN"
                             : "";
    g_autofree char *problem = g_strconcat("whose action ", rule->action.reason, advice, NULL);
    return fail_in_rule(error, input, text, rule, problem);
}

bool fail_at_end(GError **error, const Source *input, const Span *opener, const LexRule *rule)
{
    g_autofree char *place = rule_place(rule);
    if (!opener)
        return fail_at(error, input, (Span){input->length, 0},
                       "the end of the input matches %s, whose action %s", place,
                       rule->action.reason);
    return fail_at(error, input, *opener,
                   "the input ends before this is closed, and the action of %s %s", place,
                   rule->action.reason);
}

bool fail_idle(GError **error, const Source *input, Span text, const LexRule *rule)
{
    return fail_in_rule(error, input, text, rule,
                        "which takes none of it, so the scanner would never move on");
}

bool fail_runaway(GError **error, const Source *input, Span text, const LexRule *rule)
{
    g_autofree char *place = rule_place(rule);
    return fail_at(error, input, text,
                   "%s runs away here: it tries the same text over and over; simplify its repeats",
                   place);
}

void warn_of_rest(Notes *notes, const Source *input, uint32_t offset, const LexRule *rule)
{
    offset += (uint32_t)strspn(input->text + offset, " \t\n");
    g_autofree char *place = rule_place(rule);
    if (offset < input->length)
        warn_at(notes, input, (Span){offset, 0},
                "the text from here on is not read, because %s ends the input", place);
}

void warn_of_echo(Notes *notes, const Source *input, Span text)
{
    g_autofree char *shown = visible_text(input->text + text.offset, text.length);
    warn_at(notes, input, text,
            "no rule of the Flex file matches '%s', so it is passed over, as Flex does", shown);
}
