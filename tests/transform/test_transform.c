#include "parse/parse.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/runs.h"
#include "transform/transformation.h"

static Transformation *transform(const Grammar *grammar)
{
    g_autoptr(GError) error = NULL;
    Transformation *transformation = transformation_new(grammar, GOAL_TOP_DOWN, &error);
    g_assert_no_error(error);
    return transformation;
}

/* The file without its comments, with single spaces and with "; " between its lines. */
static void assert_becomes(const char *text, const char *expected)
{
    g_autoptr(Grammar) grammar = grammar_from_text(text);
    g_autoptr(Transformation) transformation = transform(grammar);
    g_autoptr(GRegex) clutter = g_regex_new("^#.*\n|(?<= ) +|\n\\z", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *bare = g_regex_replace(clutter, transformation->text, -1, 0, "", 0, NULL);
    g_autoptr(GString) line = g_string_new(bare);
    g_string_replace(line, "\n", "; ", 0);
    g_assert_cmpstr(line->str, ==, expected);
}

static void test_dragon_book(void)
{
    assert_becomes("E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id",
                   "E -> T E'; E' -> + T E' | ε; T -> F T'; T' -> * F T' | ε; F -> ( E ) | id");
    assert_becomes("S -> A a | b\nA -> A c | S d | ε",
                   "S -> A a | b; A -> b d A' | A'; A' -> c A' | a d A' | ε");
    assert_becomes("S -> i E t S | i E t S e S | a\nE -> b",
                   "S -> i E t S S' | a; S' -> e S | ε; E -> b");
}

static void test_hidden_recursion_and_cycles(void)
{
    assert_becomes("A -> B A c | d\nB -> b | ε", "A -> B' A c A' | d A'; A' -> c A' | ε; B' -> b");
    assert_becomes("A -> B A c | d\nB -> ε", "A -> d A'; A' -> c A' | ε");
    assert_becomes("A -> A | a", "A -> a");
    assert_becomes("A -> B | a\nB -> A | b", "A -> B | a; B -> a | b");
    assert_becomes("A -> A B | a\nB -> b | ε", "A -> a A'; A' -> B' A' | ε; B' -> b");
}

static void test_least_change(void)
{
    assert_becomes("S -> A x | y\nA -> a | ε\nB -> a", "S -> A x | y; A -> a | ε");
    assert_becomes("S -> T z\nF -> a | b\nT -> T c | F d",
                   "S -> T z; F -> a | b; T -> F d T'; T' -> c T' | ε");
    /* C starts with A, but A leads back to C only through D, whose turn comes later. */
    assert_becomes("A -> D a | x C | y\nC -> A c\nD -> C d",
                   "A -> D a | x C | y; C -> A c; D -> x C c d D' | y c d D'; D' -> a c d D' | ε");
}

static void test_names(void)
{
    assert_becomes("E -> E + E' | E'\nE' -> n", "E -> E' E''; E'' -> + E' E'' | ε; E' -> n");
    assert_becomes("<a b> ::= <a b> x | y", "<a b> -> y <a b'>; <a b'> -> x <a b'> | ε");
    assert_becomes("A -> a b c | a b d | a e | a e", "A -> a A''; A' -> c | d; A'' -> b A' | e");
    assert_becomes("A -> a x | a y | b x | b y | c x | c y | d x | d y",
                   "A -> a A' | b A'' | c A''' | d A_4; A' -> x | y; A'' -> x | y; "
                   "A''' -> x | y; A_4 -> x | y");
}

static void assert_same_symbol(const Symbol *meant, const Symbol *read)
{
    g_assert_cmpstr(read->name, ==, meant->name);
    g_assert_cmpstr(read->label, ==, meant->label);
    g_assert_cmpstr(read->literal, ==, meant->literal);
}

/* The file holds the rules that the algorithm ended on. The caller frees the result. */
static Grammar *assert_reads_back(const Transformation *transformation)
{
    Grammar *read = grammar_from_text(transformation->text);
    const Rule *rule = &read->rules[START_RULE];
    for (guint i = 0; i < transformation->last->len; i++) {
        const Definition *definition = transformation->last->pdata[i];
        for (int j = 0; j < definition_count(definition); j++) {
            const Alternative *alternative = definition_at(definition, j);
            g_assert_true(++rule < read->rules + read->rule_count);
            g_assert_false(rule->useless);
            g_assert_cmpint(rule->length, ==, alternative->length);
            assert_same_symbol(transformation_symbol(transformation, definition->lhs),
                               &read->symbols[rule->lhs]);
            for (int at = 0; at < rule->length; at++)
                assert_same_symbol(transformation_symbol(transformation, alternative->symbols[at]),
                                   &read->symbols[rule->rhs[at]]);
        }
    }
    g_assert_true(rule + 1 == read->rules + read->rule_count);
    g_assert_cmpuint(read->token_rules->len, ==, transformation->original->token_rules->len);
    return read;
}

static void assert_still_parses(Grammar *taken, const char *input)
{
    g_autoptr(Run) before = run_new(taken, METHOD_LALR1, input);
    g_autoptr(Transformation) transformation = transform(before->grammar);
    g_autoptr(Run) after = run_new(assert_reads_back(transformation), METHOD_LALR1, input);
    g_assert_cmpint(before->trace->outcome, ==, OUTCOME_ACCEPTED);
    g_assert_cmpint(after->trace->outcome, ==, OUTCOME_ACCEPTED);
    g_assert_cmpint(after->tokens->count, ==, before->tokens->count);
}

static void test_reading_back(void)
{
    static const char *const CASES[][2] = {
        {"%token NUM \"number\" /[0-9]+/\n%token PLUS \"+\"\n%skip /#.*/\n%%\n"
         "e: e \"+\" NUM | NUM;",
         "1 + 22 # sum"},
        {"%token END 0\n%%\ns: l END; l: l 'a' {x} '\\n' | l error 'b' | %empty;", "a\n"},
        {"%%\ns: s 'a' \"a\" | a '`' \"\\x01z\" \"|\" '\\''; a: \"ε\" | \"a b\";",
         "a b ` \x01z | '"},
        {"%token q /\"/ -> in\n%token t /[^\"\\/]+/ in in\n%token q /\"/ in in -> INITIAL\n"
         "S -> S q t q | q t q",
         "\"a\" \"b c\""},
        {"grammar g; s: s '/' ID | ID; ID: [a-z/]+ '//'?; WS: [ \\n]+ -> skip;", "a/b / c//"},
        {"S -> S '|' a | S '#' | '{' a '}'", "{a} | a #"},
        {"S' -> S' x | S\nS -> y", "y x"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_still_parses(grammar_from_text(CASES[i][0]), CASES[i][1]);
    assert_still_parses(grammar_from_file(project_file("tests/cases/odd-names.y")),
                        "$ < & \\ _ % \" , λ S' </script> =1+1 ->");
    assert_still_parses(grammar_from_file(project_file("tests/cases/calc.y")), "1 + 2 * (3 - 4)");
    assert_still_parses(
        grammar_from_text_with("R -> R | # \nR -> %x `y 'z /", (ReadOptions){.notation = "plain"}),
        "%x `y 'z / | #");

    g_autoptr(GDir) shipped = g_dir_open(project_file("grammars"), 0, NULL);
    for (const char *name; (name = g_dir_read_name(shipped));) {
        g_autofree char *path = g_build_filename(project_file("grammars"), name, NULL);
        g_autoptr(Grammar) grammar = grammar_from_file(path);
        g_autoptr(Transformation) once = transform(grammar);
        g_autoptr(Grammar) read = assert_reads_back(once);
        g_autoptr(Transformation) twice = transform(read);
        g_assert_cmpuint(twice->rewrites->len, ==, 0);
    }
}

static void test_exact_faults(void)
{
    static const char *const CASES[][2] = {
        {"A b", "2:3: expected '->'"},        {"A -> 'b", "never closed"},
        {"%left +", "declares only"},         {"%alias A b", "in double quotes"},
        {"A -> b -> c", "expected a symbol"}, {"'a' -> b", "cannot have rules"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = g_strconcat("%notation exact\n", CASES[i][0], NULL);
        g_autoptr(Source) source = source_new("g", text);
        g_autoptr(GError) error = NULL;
        g_assert_null(grammar_read(source, (ReadOptions){0}, NULL, &error));
        assert_contains(error->message, CASES[i][1]);
    }
}

static void test_limit(void)
{
    g_autoptr(GString) text = g_string_new("A0 -> A39 x | y\n");
    for (int i = 1; i < 40; i++)
        g_string_append_printf(text, "A%d -> A%d a | A%d b\n", i, i - 1, i - 1);
    g_autoptr(Grammar) grammar = grammar_from_text(text->str);
    g_autoptr(GError) error = NULL;
    g_assert_null(transformation_new(grammar, GOAL_TOP_DOWN, &error));
    assert_contains(error->message, "rewriting 'A39' goes past the limit");
}

/* A set of short sentences over the letters from a. A sentence of length n is the number with a
 * leading 1 and n digits in the alphabet's base. */
enum { MOST_SENTENCES = 2 * 6 * 6 * 6 };
typedef struct {
    bool has[MOST_SENTENCES];
} Language;

static Language concatenate(const Language *left, const Language *right, int base)
{
    Language both = {0};
    int end = base == 2 ? 2 << 7 : MOST_SENTENCES;
    for (int head = 1; head < MOST_SENTENCES; head++) {
        for (int one = 1; left->has[head] && (head + 1) * one <= end; one *= base) {
            for (int digits = 0; digits < one; digits++)
                both.has[head * one + digits] |= right->has[one + digits];
        }
    }
    return both;
}

/* All sentences of up to 7 letters of two, or 3 of six, as a least fixed point. */
static Language short_sentences(const Grammar *grammar, int base)
{
    g_autofree Language *languages = g_new0(Language, (gsize)grammar->symbol_count);
    for (SymbolId id = END_MARKER + 1; id < grammar->terminal_count; id++) {
        if (!grammar->symbols[id].useless && id != grammar->error_token)
            languages[id].has[base + grammar->symbols[id].name[0] - 'a'] = true;
    }
    for (bool grew = true; grew;) {
        grew = false;
        for (RuleId id = grammar->rule_count - 1; id > START_RULE; id--) {
            const Rule *rule = &grammar->rules[id];
            Language made = {.has[1] = true};
            for (int at = 0; at < rule->length; at++)
                made = concatenate(&made, &languages[rule->rhs[at]], base);
            for (int i = 0; i < MOST_SENTENCES; i++) {
                grew |= made.has[i] && !languages[rule->lhs].has[i];
                languages[rule->lhs].has[i] |= made.has[i];
            }
        }
    }
    return languages[grammar->start];
}

/* Strikes out each nonterminal whose left corners are all struck out; recursion leaves some. */
static bool is_left_recursive(const Grammar *grammar)
{
    g_autoptr(Sets) sets = sets_new(grammar);
    g_autofree bool *struck = g_new0(bool, (gsize)grammar->symbol_count);
    int left = grammar->symbol_count;
    for (int before = -1; left != before;) {
        before = left;
        for (SymbolId symbol = grammar->symbol_count - 1; symbol >= 0; symbol--) {
            int count = 0;
            const RuleId *rules = grammar_rules_of(grammar, symbol, &count);
            bool is_free = !struck[symbol];
            for (int i = 0; i < count && is_free; i++) {
                const Rule *rule = &grammar->rules[rules[i]];
                for (int at = 0;
                     at < rule->length && (at == 0 || sets_nullable(sets, rule->rhs[at - 1])); at++)
                    is_free &= struck[rule->rhs[at]];
            }
            struck[symbol] |= is_free;
            left -= is_free;
        }
    }
    return left > 0;
}

static bool has_common_prefix(const Grammar *grammar)
{
    for (RuleId id = START_RULE + 1; id < grammar->rule_count; id++) {
        const Rule *rule = &grammar->rules[id];
        for (const Rule *other = rule - 1; other->lhs == rule->lhs; other--) {
            if (MIN(rule->length, 1) == MIN(other->length, 1) &&
                (rule->length == 0 || rule->rhs[0] == other->rhs[0]))
                return true;
        }
    }
    return false;
}

/* Mostly nonterminals and short rules, so that ε, cycles and hidden recursion abound. */
static char *tangled_grammar_text(GRand *random)
{
    int count = g_rand_int_range(random, 1, 5);
    GString *text = g_string_new(NULL);
    for (int lhs = 0; lhs < count; lhs++) {
        g_string_append_printf(text, "%c -> %s", 'A' + lhs,
                               (const char *[]){"ε", "a", "b"}[g_rand_int_range(random, 0, 3)]);
        for (int i = g_rand_int_range(random, 0, 3); i > 0; i--) {
            g_string_append(text, " |");
            for (int at = g_rand_int_range(random, 1, 4); at > 0; at--)
                g_string_append_printf(text, " %c",
                                       "baABCD"[g_rand_int_range(random, 0, 2 + count)]);
        }
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

static void test_random_grammars(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    int kinds[REWRITE_FACTOR + 1] = {0};
    for (int round = 0; round < (g_test_slow() ? 20000 : 1200); round++) {
        bool is_tangled = round % 3 > 0;
        g_autofree char *text =
            is_tangled ? tangled_grammar_text(random) : random_grammar_text(random, round % 2);
        g_autoptr(Grammar) grammar = grammar_from_text(text);
        g_autoptr(Transformation) transformation = transformation_new(grammar, GOAL_TOP_DOWN, NULL);
        if (!transformation && g_test_slow())
            continue; /* a few grow past the limit */
        g_assert_nonnull(transformation);
        g_autoptr(Grammar) result = assert_reads_back(transformation);
        Language before = short_sentences(grammar, is_tangled ? 2 : 6);
        Language after = short_sentences(result, is_tangled ? 2 : 6);
        bool needed_change = is_left_recursive(grammar);
        for (guint i = 0; i < transformation->rewrites->len; i++) {
            RewriteKind kind = transformation_rewrite(transformation, (int)i)->kind;
            g_assert_true(needed_change || kind == REWRITE_FACTOR || kind == REWRITE_DUPLICATE);
            kinds[kind]++;
        }
        if (memcmp(&before, &after, sizeof before) != 0 || is_left_recursive(result) ||
            has_common_prefix(result))
            g_error("%s\nbecame\n%s", text, transformation->text);
    }
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        g_assert_cmpint(kinds[kind], >, 20);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/transform/dragon-book", test_dragon_book);
    g_test_add_func("/transform/hidden-recursion-and-cycles", test_hidden_recursion_and_cycles);
    g_test_add_func("/transform/least-change", test_least_change);
    g_test_add_func("/transform/names", test_names);
    g_test_add_func("/transform/reading-back", test_reading_back);
    g_test_add_func("/transform/exact-faults", test_exact_faults);
    g_test_add_func("/transform/limit", test_limit);
    g_test_add_func("/transform/random-grammars", test_random_grammars);
    return g_test_run();
}
