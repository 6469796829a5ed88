/* The right sides of ANTLR's parser and lexer rules. */
#include "grammar/generators/antlr.h"

DraftSymbol *antlr_expect_name(AntlrReader *reader)
{
    Scanner *scanner = reader->scanner;
    Draft *draft = reader->ebnf->draft;
    DraftSymbol *symbol = draft->end_marker;
    if (scanner->kind != LEXEME_NAME)
        scanner_fail_expected(scanner, "a name");
    else if (!g_str_equal(scanner->text->str, "EOF"))
        symbol = draft_symbol(draft, SPELLED_NAME, scanner->text->str, scanner->span);
    scanner_take_kind(scanner, LEXEME_NAME);
    return symbol;
}

char *antlr_expect_word(AntlrReader *reader)
{
    Scanner *scanner = reader->scanner;
    char *word = g_string_chunk_insert(reader->names, scanner->text->str);
    if (!scanner_take_kind(scanner, LEXEME_NAME))
        scanner_fail_expected(scanner, "a name");
    return word;
}

static gunichar read_member(Cursor *cursor)
{
    if (!cursor_take(cursor, "\\"))
        return cursor_next(cursor);
    if (*cursor->at && strchr("bfnrtu", *cursor->at))
        return cursor_read_escape(cursor);
    return cursor_next(cursor);
}

static Expression *read_set(AntlrReader *reader)
{
    Draft *draft = reader->ebnf->draft;
    Span span = reader->scanner->span;
    Expression *class = expression_new(reader->ebnf, EXPRESSION_CLASS, span);
    Cursor cursor = {draft, draft->source->text + span.offset + 1};
    const char *end = cursor.at + span.length - 2;
    class->properties = g_string_new(NULL);
    draft_require_utf8(draft, span);
    while (cursor.at < end && draft_check_size(draft, class->ranges->len, span)) {
        const char *start = cursor.at;
        if (cursor_take(&cursor, "\\p{") || cursor_take(&cursor, "\\P{")) {
            cursor_take_word(&cursor, "=");
            cursor_take(&cursor, "}");
            g_string_append_len(class->properties, start, cursor.at - start);
            continue;
        }
        gunichar first = read_member(&cursor);
        bool is_range = cursor.at + 1 < end && cursor_take(&cursor, "-");
        expression_add_range(reader->ebnf, class, first, is_range ? read_member(&cursor) : first);
    }
    scanner_advance(reader->scanner);
    return class;
}

/* A literal or a range. The scanner gives '\u0000' as an empty literal. */
static Expression *read_literal(AntlrReader *reader)
{
    Scanner *scanner = reader->scanner;
    Span span = scanner->span;
    g_autofree char *text = g_strdup(scanner->text->str);
    scanner_advance(scanner);
    if (!reader->in_lexer_rule || !scanner_take(scanner, LEXEME_SIGN, "..")) {
        if (*text || reader->in_lexer_rule) {
            DraftSymbol *literal = draft_literal(reader->ebnf->draft, *text ? text : "\x01", span);
            return expression_of_symbol(reader->ebnf, literal, span);
        }
        draft_fail(reader->ebnf->draft, span, "a literal cannot be empty");
    }
    if (scanner->kind != LEXEME_CHARACTER)
        scanner_fail_expected(scanner, "the end of the range");
    Expression *class = expression_of_range(reader->ebnf, *text ? text : "\x01", scanner->text->str,
                                            span_join(span, scanner->span));
    scanner_advance(scanner);
    return class;
}

static Expression *any_character(AntlrReader *reader)
{
    Expression *class = expression_new(reader->ebnf, EXPRESSION_CLASS, reader->scanner->previous);
    class->is_negated = true;
    return class;
}

static Expression *any_token(AntlrReader *reader, Expression *excluded)
{
    Wildcard wildcard = {expression_new(reader->ebnf, EXPRESSION_CHOICE, reader->scanner->previous),
                         excluded};
    g_array_append_val(reader->wildcards, wildcard);
    return wildcard.choice;
}

/* Returns whether the expression is nothing but a choice of characters. */
static bool add_members(Ebnf *ebnf, Expression *class, const Expression *expression)
{
    expression = expression_unwrap(expression);
    const DraftSymbol *symbol = expression->symbol;
    if (symbol && symbol->spelling != SPELLED_NAME && is_one_character(symbol->text)) {
        gunichar character = g_utf8_get_char(symbol->text);
        expression_add_range(ebnf, class, character, character);
        return true;
    }
    if (expression->kind == EXPRESSION_CLASS && !expression->is_negated &&
        !(expression->properties && expression->properties->len)) {
        g_array_append_vals(class->ranges, expression->ranges->data, expression->ranges->len);
        return true;
    }
    bool is_plain = expression->kind == EXPRESSION_CHOICE;
    for (guint i = 0; is_plain && i < expression_count(expression); i++)
        is_plain = add_members(ebnf, class, expression_item(expression, i));
    return is_plain;
}

static Expression *all_but(AntlrReader *reader, Expression *excluded)
{
    if (!reader->in_lexer_rule)
        return any_token(reader, excluded);
    /* ~('a' | 'b') as one class needs no lookahead, so a finite automaton can match it. */
    Expression *class = any_character(reader);
    if (add_members(reader->ebnf, class, excluded))
        return class;
    if (excluded->kind == EXPRESSION_CLASS) {
        excluded->is_negated = !excluded->is_negated;
        return excluded;
    }
    Expression *except = expression_around(reader->ebnf, EXPRESSION_EXCEPT, any_character(reader));
    expression_add(except, excluded);
    return except;
}

/* NULL if no atom is next. */
static Expression *read_atom(AntlrReader *reader, int depth)
{
    Scanner *scanner = reader->scanner;
    Span span = scanner->span;
    if (!draft_check_depth(reader->ebnf->draft, depth, span))
        return NULL;
    if (scanner->kind == LEXEME_CHARACTER)
        return read_literal(reader);
    if (scanner->kind == LEXEME_BRACKETS && reader->in_lexer_rule)
        return read_set(reader);
    if (scanner->kind == LEXEME_NAME) {
        DraftSymbol *symbol = antlr_expect_name(reader);
        Expression *atom = expression_of_symbol(reader->ebnf, symbol, span);
        if (!reader->in_lexer_rule && scanner_take_kind(scanner, LEXEME_BRACKETS))
            expression_annotate(reader->ebnf, atom, ANNOTATION_ARGUMENTS, scanner->previous);
        return atom;
    }
    if (scanner_take(scanner, LEXEME_SIGN, "."))
        return reader->in_lexer_rule ? any_character(reader) : any_token(reader, NULL);
    if (scanner_take(scanner, LEXEME_SIGN, "(")) {
        if (scanner_take(scanner, LEXEME_NAME, "options"))
            scanner_take_kind(scanner, LEXEME_CODE);
        scanner_take(scanner, LEXEME_SIGN, ":");
        Expression *group = antlr_read_choice(reader, depth + 1);
        scanner_expect_sign(scanner, ")");
        return group;
    }
    if (!scanner_take(scanner, LEXEME_SIGN, "~"))
        return NULL;
    Expression *excluded = read_atom(reader, depth + 1);
    if (!excluded)
        scanner_fail_expected(scanner, "a set of characters or tokens");
    return excluded ? all_but(reader, excluded) : NULL;
}

/* The label of x+=item is a list, which is not evaluated, so it counts as none. */
static Span read_label(Scanner *scanner)
{
    Cursor ahead = scanner->cursor;
    cursor_skip_space(&ahead, COMMENTS_C);
    Span label = *ahead.at == '=' ? scanner->span : (Span){0};
    if (scanner->kind != LEXEME_NAME || !(cursor_take(&ahead, "=") || cursor_take(&ahead, "+=")))
        return (Span){0};
    scanner->cursor = ahead;
    scanner_advance(scanner);
    return label;
}

/* Whether a lexer rule's action does only what `-> skip` does. */
static bool is_skip_action(const AntlrReader *reader, Span code)
{
    g_autofree char *text = source_slice(reader->ebnf->draft->source, code);
    return g_regex_match_simple("\\A\\{\\s*+((self|this)\\.)?[sS]kip\\(\\)[\\s;]*+\\}", text,
                                G_REGEX_RAW, 0);
}

/* Reads actions, predicates and options, of which only <assoc=right> shapes the tree. */
static void read_annotations(AntlrReader *reader, Expression *sequence)
{
    Scanner *scanner = reader->scanner;
    while (true) {
        Span span = scanner->span;
        if (scanner_take_kind(scanner, LEXEME_TAG)) {
            g_autofree char *option = source_slice(reader->ebnf->draft->source, span);
            if (strstr(option, "assoc") && strstr(option, "right"))
                g_hash_table_add(reader->right_associative, sequence);
        } else if (!scanner_take_kind(scanner, LEXEME_CODE)) {
            return;
        } else if (reader->in_lexer_rule && is_skip_action(reader, span)) {
            reader->rule.form.role = PATTERN_SKIP;
        } else if (scanner_take(scanner, LEXEME_SIGN, "?")) {
            reader->predicate = reader->predicate.length ? reader->predicate : span;
        } else if (!reader->in_lexer_rule) {
            expression_annotate(reader->ebnf, sequence, ANNOTATION_ACTION, span);
        }
    }
}

/* After a popMode, pushing a mode comes to setting it. */
static void change_mode(LexerRule *rule, char *mode, bool pushes)
{
    TokenRule *form = &rule->form;
    rule->is_unread |= form->next_mode || (form->pops && !pushes);
    form->pushes = pushes && !form->pops;
    form->pops = !mode;
    form->next_mode = mode;
}

static void read_argument(AntlrReader *reader, const char *command)
{
    Scanner *scanner = reader->scanner;
    scanner_expect_sign(scanner, "(");
    if (g_str_equal(command, "type")) {
        reader->rule.token = antlr_expect_name(reader);
    } else if (!g_str_equal(command, "channel")) {
        change_mode(&reader->rule, antlr_expect_word(reader), g_str_equal(command, "pushMode"));
    } else {
        if (!scanner_is(scanner, LEXEME_NUMBER, "0") &&
            !scanner_is(scanner, LEXEME_NAME, "DEFAULT_TOKEN_CHANNEL"))
            reader->rule.form.role = PATTERN_SKIP;
        scanner_advance(scanner);
    }
    scanner_expect_sign(scanner, ")");
}

static void read_commands(AntlrReader *reader)
{
    static const char *const WITH_ARGUMENT[] = {"channel", "type", "mode", "pushMode", NULL};
    Scanner *scanner = reader->scanner;
    do {
        if (scanner_take(scanner, LEXEME_NAME, "skip"))
            reader->rule.form.role = PATTERN_SKIP;
        else if (scanner_take(scanner, LEXEME_NAME, "more"))
            reader->rule.form.role = PATTERN_MORE;
        else if (scanner_take(scanner, LEXEME_NAME, "popMode"))
            change_mode(&reader->rule, NULL, false);
        else if (g_strv_contains(WITH_ARGUMENT, scanner->text->str))
            read_argument(reader, antlr_expect_word(reader));
        else
            scanner_fail_expected(scanner, "a lexer command such as skip");
    } while (scanner_take(scanner, LEXEME_SIGN, ","));
}

static Expression *read_sequence(AntlrReader *reader, int depth)
{
    Scanner *scanner = reader->scanner;
    Expression *sequence = expression_new(reader->ebnf, EXPRESSION_SEQUENCE, scanner->span);
    if (depth == 0)
        expression_annotate(reader->ebnf, sequence, ANNOTATION_ACTION, reader->opening_action);
    while (true) {
        read_annotations(reader, sequence);
        Span label = read_label(scanner);
        Expression *item = read_atom(reader, depth);
        if (!item)
            break;
        expression_label(reader->ebnf, item, label);
        if (scanner->kind == LEXEME_TAG || reader->in_lexer_rule)
            read_annotations(reader, sequence);
        if (scanner->kind == LEXEME_SIGN && scanner->text->len == 1 &&
            strchr("?*+", scanner->text->str[0])) {
            item = expression_around(reader->ebnf, postfix_kind(scanner->text->str[0]), item);
            scanner_advance(scanner);
            item->is_lazy = scanner_take(scanner, LEXEME_SIGN, "?");
        }
        expression_add(sequence, item);
    }
    if (scanner_take(scanner, LEXEME_SIGN, "#"))
        scanner_take_kind(scanner, LEXEME_NAME);
    if (reader->in_lexer_rule &&
        (scanner_take(scanner, LEXEME_SIGN, "->") || scanner_take(scanner, LEXEME_SIGN, "→")))
        read_commands(reader);
    return sequence;
}

Expression *antlr_read_choice(AntlrReader *reader, int depth)
{
    Expression *choice = expression_new(reader->ebnf, EXPRESSION_CHOICE, reader->scanner->span);
    do
        expression_add(choice, read_sequence(reader, depth));
    while (scanner_take(reader->scanner, LEXEME_SIGN, "|"));
    return choice;
}
