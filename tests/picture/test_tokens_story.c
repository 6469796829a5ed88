#include "base/limits.h"
#include "story/tokens/story.h"
#include "support/files.h"
#include "support/floors.h"
#include "support/grammars.h"
#include "support/stories.h"

#include <string.h>

static const char GRAMMAR[] = "%token IF ID NUM STRING LE\n%%\n"
                              "s: | s IF | s ID | s NUM | s STRING | s LE | s '<' | s '=' | s ';';";
static const char SCANNER[] = "%x COMMENT\n%%\n"
                              "if return IF;\n"
                              "[a-z]+ return ID;\n"
                              "[0-9]+/[; ] return NUM;\n"
                              "\\\"[^\"]*\\\" return STRING;\n"
                              "\"<=\" return LE;\n"
                              "\"/*\" BEGIN(COMMENT);\n"
                              "<COMMENT>\"*/\" BEGIN(INITIAL);\n"
                              "<COMMENT>.|\\n\n"
                              "[ \\t\\n]+\n"
                              ". return yytext[0];\n";

typedef struct {
    const char *grammar;
    const char *scanner; /* or NULL */
    const char *input;
    Size size;
    const char *theme;
    const char *title;
} Case;

typedef struct {
    Grammar *grammar;
    Lexer *lexer;
    Story *story; /* NULL if there is an error */
    GError *error;
} Told;

static void told_clear(Told *told)
{
    story_free(told->story);
    lexer_free(told->lexer);
    grammar_free(told->grammar);
    g_clear_error(&told->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Told, told_clear)

static Told tell(Case each)
{
    Told told = {.grammar = grammar_from_text(each.grammar)};
    g_autoptr(Source) scanner = each.scanner ? source_new("scan.l", each.scanner) : NULL;
    g_autoptr(Source) input = source_new("in", each.input);
    told.lexer = lexer_new(told.grammar, (LexerOptions){.flex_file = scanner}, NULL, &told.error);
    g_assert_no_error(told.error);
    Direction direction = direction_in(each.theme ? each.theme : "light");
    direction.size = each.size.width > 0 ? each.size : FRAME_SHAPES[0];
    direction.title = each.title;
    told.story = tokens_story_new(told.lexer, told.grammar, input, &direction, &told.error);
    return told;
}

/* Each step after the opening as "headline | reason". */
static void assert_captions(Case each, const char *const *expected)
{
    g_auto(Told) told = tell(each);
    g_assert_no_error(told.error);
    g_assert_cmpint(story_range(told.story).last, ==, (int)g_strv_length((char **)expected));
    for (int step = 1; expected[step - 1]; step++) {
        g_auto(Caption) caption = story_caption(told.story, step);
        g_autofree char *both = g_strjoin(" | ", caption.headline, caption.reason, NULL);
        g_assert_cmpstr(both, ==, expected[step - 1]);
    }
}

/* clang-format off */
static void test_captions(void)
{
    assert_captions((Case){GRAMMAR, SCANNER, .input = "if iffy /* no */<= 42;"}, (const char *[]){
        "Token IF “if” | Rules 1 and 2 both match 2 characters: the earlier rule wins.",
        ("Skip white space | Rules 9 and 10 both match 1 character: the earlier rule wins. "
            "From now on, such skips get no step."),
        ("Token ID “iffy” | Rule 2 matches 4 characters and rule 1 only 2: "
            "the longest match wins."),
        ("Skip “/*” | Rule 6 matches 2 characters and rule 10 only 1: the longest match wins. "
            "The mode becomes COMMENT."),
        "Skip “ no ” | Rule 8 wins 4 times in a row.",
        ("Skip “*/” | Rule 7 matches 2 characters and rule 8 only 1: the longest match wins. "
            "The mode becomes INITIAL."),
        "Token LE “<=” | Rule 5 matches 2 characters and rule 10 only 1: the longest match wins.",
        ("Token NUM “42” | Rule 3 matches 3 characters and rule 10 only 1: the longest match wins. "
            "It takes 2 characters."),
        "Token ; | Only rule 10 matches here, with 1 character.",
        "End of the input | The parser gets 5 tokens and then the end marker.",
        NULL});
    assert_captions((Case){GRAMMAR, .input = ""}, (const char *[]){
        "End of the input | The parser gets 0 tokens and then the end marker.", NULL});
}

static void test_line_ends(void)
{
    assert_captions((Case){"%%\ns: 'a' '\\n';", .input = "a"}, (const char *[]){
        "Token a | Only rule 1 matches here, with 1 character.",
        "Token \\n | The last line counts as ended, and rule 2 matches its line break.",
        "End of the input | The parser gets 2 tokens and then the end marker.", NULL});
    assert_captions((Case){"%token NL STOP\n%%\ns: 'a' STOP | 'a' NL s;",
                           "%%\na return 'a';\n\\n return NL;\n<<EOF>> return STOP;",
                           .input = "a\n\n"}, (const char *[]){
        "Token a | Only rule 1 matches here, with 1 character.",
        "Token STOP | Rule 3 is for the end of the input.",
        "End of the input | The parser gets 2 tokens and then the end marker.", NULL});
}
/* clang-format on */

static void test_picture_holds_the_facts(void)
{
    g_auto(Told) told = tell((Case){GRAMMAR, SCANNER, .input = "\n\n      iffy"});
    g_autofree char *texts = story_texts(told.story, 2);
    assert_contains(texts, "\n[a-z]+\n→\nID\n");
    assert_contains(texts, "\niffy\n4\nif\n2\n"); /* the bids */
    assert_contains(texts, "\nID\n3\n7\n");       /* the token, its line and column */
}

/* Motion is dear to check, so it is checked at every few steps. */
static void assert_floors(Case each, int stride)
{
    g_auto(Told) told = tell(each);
    g_assert_no_error(told.error);
    int last = story_range(told.story).last;
    for (int step = last; step >= 0; step--) {
        g_autofree char *fault = resting_fault(told.story, step, true);
        if (!fault && (last - step) % stride == 0)
            fault = motion_fault(told.story, step);
        if (fault)
            g_error("%.0fx%.0f, step %d of '%.30s': %s", each.size.width, each.size.height, step,
                    each.input, fault);
    }
}

static void test_floors(void)
{
    const char *program =
        "if count <= 100 ;\n\tname = \"Éa 变量 e\u0301\"; /* a\nnote */\n\n\nx;\n";
    for (size_t i = 0; i < SHAPE_COUNT; i++) {
        const char *theme = theme_in_turn((int)i);
        assert_floors((Case){GRAMMAR, SCANNER, program, FRAME_SHAPES[i], theme, "A title"}, 1);
        assert_floors((Case){GRAMMAR, NULL, "x<=1.5 // hm", FRAME_SHAPES[i], theme, NULL}, 1);
    }
    assert_floors((Case){GRAMMAR, SCANNER, program, .size = {4320, 1080}}, 1);
    assert_floors((Case){GRAMMAR, SCANNER, program, .size = {1080, 4320}}, 1);
}

static void test_floors_when_large(void)
{
    g_autoptr(GString) grammar = g_string_new("%token ID");
    g_autoptr(GString) scanner = g_string_new("%%\n");
    g_autoptr(GString) input = g_string_new(NULL);
    for (int i = 0; i < 120; i++) {
        g_string_append_printf(grammar, " A_VERY_LONG_NAME_FOR_A_TOKEN_%d", i);
        g_string_append_printf(scanner,
                               "k%d|\"a pattern that is far too long to show\" "
                               "return A_VERY_LONG_NAME_FOR_A_TOKEN_%d;\n",
                               i, i);
    }
    g_string_append(grammar, "\n%%\ns: ID;");
    g_string_append(scanner, "[a-z0-9]+ return ID;\n[ \\n]");
    for (int i = 0; i < 30; i++)
        g_string_append_printf(input, "k%d%s", i * 37 % 120, i % 7 == 6 ? "\n" : "       ");
    g_autofree char *long_word = g_strnfill(1500, 'w');
    g_string_append_printf(input, "%s k1", long_word);
    for (size_t i = 0; i < SHAPE_COUNT; i++)
        assert_floors((Case){grammar->str, scanner->str, input->str, .size = FRAME_SHAPES[i]}, 3);
}

static void test_refusals(void)
{
    g_auto(Told) unknown = tell((Case){GRAMMAR, .input = "x ?"});
    g_assert_true(g_str_has_prefix(unknown.error->message, "in:1:3: unknown token '?'"));
    g_autofree char *many = g_strnfill(LIMIT_STORY_STEPS + 1, ';');
    g_auto(Told) too_long = tell((Case){GRAMMAR, .input = many});
    assert_contains(too_long.error->message, "limit");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/tokens-story/captions", test_captions);
    g_test_add_func("/tokens-story/line-ends", test_line_ends);
    g_test_add_func("/tokens-story/picture-holds-the-facts", test_picture_holds_the_facts);
    g_test_add_func("/tokens-story/refusals", test_refusals);
    g_test_add_func("/tokens-story/floors", test_floors);
    g_test_add_func("/tokens-story/floors-when-large", test_floors_when_large);
    return g_test_run();
}
