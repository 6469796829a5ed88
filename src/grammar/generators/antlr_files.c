/* The structure of ANTLR's files, and the lexer grammars and imports that they name. */
#include "grammar/generators/antlr.h"

#include "base/limits.h"
#include "grammar/readers.h"

/* After the @ of @members { … } or @parser::members { … }. Its last name goes into `name`. */
static Span read_named_action(Scanner *scanner, GString *name)
{
    do {
        if (scanner->kind == LEXEME_NAME)
            g_string_assign(name, scanner->text->str);
    } while (scanner_take_kind(scanner, LEXEME_NAME) || scanner_take(scanner, LEXEME_SIGN, ":"));
    if (!scanner_take_kind(scanner, LEXEME_CODE))
        scanner_fail_expected(scanner, "an action in braces");
    return scanner->previous;
}

/* Where a block of options gives the value of one; empty if it does not. */
static Span find_option(const Source *source, Span block, const char *name)
{
    g_autofree char *text = source_slice(source, block);
    g_autofree char *expression = g_strconcat("//.*(*SKIP)(*FAIL)|/\\*(?s:.*?)\\*/(*SKIP)(*FAIL)|",
                                              name, "\\s*+=\\s*+'?([A-Za-z0-9_]++)", NULL);
    g_autoptr(GRegex) pattern = g_regex_new(expression, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    int end = 0;
    if (g_regex_match(pattern, text, 0, &match))
        g_match_info_fetch_pos(match, 1, &start, &end);
    return (Span){block.offset + (uint32_t)start, (uint32_t)(end - start)};
}

/* A rule's own option goes before its file's. */
static void read_case(const Source *source, Span block, bool *ignores_case)
{
    Span value = find_option(source, block, "caseInsensitive");
    if (value.length)
        *ignores_case = source->text[value.offset] == 't';
}

/* Other targets have other arithmetic. */
static void read_language(Draft *draft, Span block)
{
    static const char *const LIKE_JAVA[] = {"", "Java", NULL};
    g_autofree char *language =
        source_slice(draft->source, find_option(draft->source, block, "language"));
    if (g_str_equal(language, "Cpp"))
        draft->semantics.is_java = false;
    else if (!g_strv_contains(LIKE_JAVA, language) && !g_str_has_prefix(language, "CSharp"))
        draft->semantics.style = ACTIONS_UNREAD;
}

/* It is read after those that the same file named before it, and before any other. */
static void add_import(AntlrReader *reader, guint place, Import import)
{
    Span span = import.span;
    import.span = reader->import ? reader->import->span : span;
    if (reader->imports->len < LIMIT_SYMBOLS)
        g_array_insert_val(reader->imports, place, import);
    else
        draft_fail(reader->ebnf->draft, span, "more than the limit of %d symbols", LIMIT_SYMBOLS);
}

static void read_options(AntlrReader *reader, guint place, Span block)
{
    Draft *draft = reader->ebnf->draft;
    read_case(draft->source, block, &reader->file_ignores_case);
    read_language(draft, block);
    Span lexer = find_option(draft->source, block, "tokenVocab");
    if (lexer.length == 0)
        return;
    const char *name =
        g_string_chunk_insert_len(reader->names, draft->source->text + lexer.offset, lexer.length);
    add_import(reader, place, (Import){name, lexer, .is_vocabulary = true});
}

static void read_imports(AntlrReader *reader, guint place)
{
    Scanner *scanner = reader->scanner;
    do {
        const char *name = antlr_expect_word(reader);
        if (scanner_take(scanner, LEXEME_SIGN, "="))
            name = antlr_expect_word(reader);
        add_import(reader, place, (Import){name, scanner->previous, .is_vocabulary = false});
    } while (scanner_take(scanner, LEXEME_SIGN, ","));
    scanner_expect_sign(scanner, ";");
}

static void read_prequel(AntlrReader *reader)
{
    Scanner *scanner = reader->scanner;
    Draft *draft = reader->ebnf->draft;
    guint place = reader->imports->len;
    if (scanner_take(scanner, LEXEME_NAME, "lexer") && !reader->import)
        draft_fail(
            draft, scanner->previous,
            "a lexer grammar has nothing to parse with; give the parser grammar that names it");
    scanner_take(scanner, LEXEME_NAME, "parser");
    if (scanner_take(scanner, LEXEME_NAME, "grammar")) {
        scanner_take_kind(scanner, LEXEME_NAME);
        scanner_expect_sign(scanner, ";");
    }
    while (true) {
        Cursor ahead = scanner->cursor;
        cursor_skip_space(&ahead, COMMENTS_C);
        if (scanner->kind == LEXEME_NAME && *ahead.at == '{') {
            scanner_advance(scanner);
            read_options(reader, place, scanner->span);
            scanner_advance(scanner);
        } else if (scanner_take(scanner, LEXEME_SIGN, "@")) {
            g_autoptr(GString) name = g_string_new(NULL);
            Span code = read_named_action(scanner, name);
            if (g_str_equal(name->str, "members") && !reader->import)
                draft_add_code(draft, span_inside(code, 1));
        } else if (scanner_take(scanner, LEXEME_NAME, "import")) {
            read_imports(reader, place);
        } else {
            return;
        }
    }
}

static Span take_brackets(Scanner *scanner)
{
    Span brackets = scanner->kind == LEXEME_BRACKETS ? scanner->span : (Span){0};
    scanner_take_kind(scanner, LEXEME_BRACKETS);
    return brackets;
}

/* Arguments, results, locals, options and actions stand between a rule's name and its colon.
 * Returns the @after action. */
static Span read_rule_header(AntlrReader *reader, Signature *signature)
{
    static const char *const KEYWORDS[] = {"returns", "locals", "throws", "options", NULL};
    Scanner *scanner = reader->scanner;
    if (scanner->kind == LEXEME_NAME && !g_strv_contains(KEYWORDS, scanner->text->str))
        scanner_fail_expected(scanner, "':'");
    signature->parameters = take_brackets(scanner);
    Span after = reader->opening_action = (Span){0};
    g_autoptr(GString) name = g_string_new(NULL);
    while (true) {
        if (scanner_take(scanner, LEXEME_NAME, "returns")) {
            signature->results = take_brackets(scanner);
        } else if (scanner_take(scanner, LEXEME_NAME, "locals")) {
            signature->locals = take_brackets(scanner);
        } else if (scanner_take(scanner, LEXEME_NAME, "options")) {
            read_case(reader->ebnf->draft->source, scanner->span, &reader->rule.ignores_case);
        } else if (scanner_take(scanner, LEXEME_SIGN, "@")) {
            Span code = read_named_action(scanner, name);
            *(g_str_equal(name->str, "init") ? &reader->opening_action : &after) = code;
        } else if (!scanner_take_kind(scanner, LEXEME_BRACKETS) &&
                   !scanner_take_kind(scanner, LEXEME_CODE) &&
                   !scanner_take_kind(scanner, LEXEME_NAME) &&
                   !scanner_take(scanner, LEXEME_SIGN, ",") &&
                   !scanner_take(scanner, LEXEME_SIGN, "]")) {
            scanner_expect_sign(scanner, ":");
            return after;
        }
    }
}

static bool take_mode(AntlrReader *reader)
{
    Scanner *scanner = reader->scanner;
    Cursor ahead = scanner->cursor;
    cursor_skip_space(&ahead, COMMENTS_C);
    if (!cursor_take_word(&ahead, ""))
        return false;
    cursor_skip_space(&ahead, COMMENTS_C);
    if (*ahead.at != ';' || !scanner_take(scanner, LEXEME_NAME, "mode"))
        return false;
    reader->rule.form.mode = antlr_expect_word(reader);
    return scanner_expect_sign(scanner, ";");
}

/* A rule of an imported grammar gives way to an earlier one of its name. */
static void read_rule(AntlrReader *reader)
{
    Scanner *scanner = reader->scanner;
    Ebnf *ebnf = reader->ebnf;
    bool is_fragment = scanner_take(scanner, LEXEME_NAME, "fragment");
    Span head = scanner->span;
    DraftSymbol *lhs = antlr_expect_name(reader);
    bool is_defined = g_hash_table_contains(ebnf->by_lhs, lhs);
    if (is_defined && !reader->import)
        draft_fail(ebnf->draft, head, "'%s' is already defined", lhs->text);
    reader->in_lexer_rule = antlr_is_token_name(lhs);
    LexerRule *rule = &reader->rule;
    *rule = (LexerRule){.token = lhs,
                        .form = {.mode = rule->form.mode, .source = ebnf->draft->source},
                        .ignores_case = reader->file_ignores_case};
    Span after = read_rule_header(reader, reader->import ? &(Signature){0} : &lhs->signature);
    Expression *body = antlr_read_choice(reader, 0);
    for (guint i = 0; i < expression_count(body); i++)
        expression_annotate(ebnf, expression_item(body, i), ANNOTATION_ACTION, after);
    scanner_expect_sign(scanner, ";");
    while (scanner_take(scanner, LEXEME_NAME, "catch") ||
           scanner_take(scanner, LEXEME_NAME, "finally")) {
        scanner_take_kind(scanner, LEXEME_BRACKETS);
        scanner_take_kind(scanner, LEXEME_CODE);
    }
    if (is_defined)
        return;
    rule->definition = ebnf_define(ebnf, lhs, body, reader->import ? reader->import->span : head);
    rule->definition->is_lexical = reader->in_lexer_rule;
    rule->form.span = body->span;
    rule->token = rule->form.role == PATTERN_TOKEN ? rule->token : NULL;
    if (reader->in_lexer_rule && !is_fragment)
        g_array_append_val(reader->lexer_rules, *rule);
}

/* An import ignores case if the first file does. */
static void read_file(AntlrReader *reader)
{
    g_auto(Scanner) scanner = scanner_start(reader->ebnf->draft, DIALECT_ANTLR);
    reader->scanner = &scanner;
    reader->rule = (LexerRule){0};
    reader->file_ignores_case = reader->ignores_case;
    read_prequel(reader);
    while (scanner.kind != LEXEME_END && !reader->paths) {
        if (!take_mode(reader))
            read_rule(reader);
    }
    reader->scanner = NULL;
}

/* A grammar's spans are all in its first file, so what another file adds is placed at its name. */
static void read_import(AntlrReader *reader, Source *source, Span name)
{
    Ebnf *ebnf = reader->ebnf;
    Draft *draft = ebnf->draft;
    Draft before = *draft;
    guint first_symbol = draft->symbols->len;
    guint first_expression = ebnf->expressions->len;
    bool had_code = ebnf->has_code;
    Span predicate = reader->predicate;
    ebnf->has_code = false;
    draft->source = source;
    read_file(reader);
    draft->source = before.source;
    draft->semantics = before.semantics;
    if (ebnf->has_code)
        warn_at(draft->notes, draft->source, name, "the actions of this grammar are not run");
    ebnf->has_code = had_code;
    if (reader->predicate.length > predicate.length)
        reader->predicate = name;
    for (guint i = first_symbol; i < draft->symbols->len; i++)
        ((DraftSymbol *)draft->symbols->pdata[i])->span = name;
    for (guint i = first_expression; i < ebnf->expressions->len; i++) {
        Expression *expression = ebnf->expressions->pdata[i];
        expression->span = name;
        g_clear_pointer(&expression->annotations, g_array_unref);
    }
}

/* NULL if there is nothing to read. */
static Source *load_import(const AntlrReader *reader, const Import *import, const char *file)
{
    Draft *draft = reader->ebnf->draft;
    g_autofree char *folder = g_path_get_dirname(draft->source->name);
    g_autofree char *path = g_build_filename(g_str_equal(folder, ".") ? "" : folder, file, NULL);
    if (reader->paths)
        g_hash_table_add(reader->paths, g_strdup(path));
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return source_load(path, &draft->error);
    if (import->is_vocabulary)
        warn_at(draft->notes, draft->source, import->span,
                "there is no file %s, so its rules are left out", path);
    else
        draft_fail(draft, import->span, "there is no file %s to import", path);
    return NULL;
}

/* As in ANTLR, grammars may import each other. Each is read once. */
void antlr_read_files(AntlrReader *reader, GPtrArray *sources)
{
    Draft *draft = reader->ebnf->draft;
    g_autoptr(GArray) imports = reader->imports = g_array_new(FALSE, FALSE, sizeof(Import));
    read_file(reader);
    reader->ignores_case = reader->file_ignores_case;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(seen, g_path_get_basename(draft->source->name));
    while (imports->len > 0 && draft_ok(draft)) {
        Import import = g_array_index(imports, Import, imports->len - 1);
        g_array_set_size(imports, imports->len - 1);
        char *file = g_strconcat(import.name, ".g4", NULL);
        Source *source = g_hash_table_add(seen, file) ? load_import(reader, &import, file) : NULL;
        if (!source)
            continue;
        g_ptr_array_add(sources, source);
        reader->import = &import;
        read_import(reader, source, import.span);
        reader->import = NULL;
    }
}

void list_antlr_imports(Source *source, GHashTable *paths)
{
    g_autoptr(Draft) draft = draft_new(source, (ReadOptions){0}, NULL);
    g_autoptr(Ebnf) ebnf = ebnf_new(draft);
    g_autoptr(GStringChunk) names = g_string_chunk_new(256);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_unref);
    antlr_read_files(&(AntlrReader){ebnf, names, .paths = paths}, sources);
}
