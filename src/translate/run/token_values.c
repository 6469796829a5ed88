/* The values of tokens: from their Flex actions, or else from their text and declared type. */
#include "translate/run/machine.h"

#include "lexer/conventions.h"
#include "lexer/lexer.h"

struct TokenReader {
    Machine machine;
    LexerVariables variables;
    Listing *listing;
    GArray *winners;    /* of int: the lexer's rule for each token */
    const Code **codes; /* for each rule, once it has been needed */
};

static void note_winner(const ScanStep *step, void *data)
{
    if (step->outcome == SCAN_TOKEN)
        g_array_append_val((GArray *)data, step->winner);
}

TokenReader *token_reader_new(Program *program, const Trace *trace, Lexer *lexer)
{
    Store *store = program->store;
    TokenReader *reader = g_new(TokenReader, 1);
    *reader = (TokenReader){
        .variables = {{.name = store_name(store, "yytext"), .type = SORT_STRING},
                      {.name = store_name(store, "yyleng"), .type = SORT_INT},
                      {.name = store_name(store, "yylval"), .type = program->value_type}},
        .listing = lexer_listing(lexer, trace->tokens->source),
        .winners = g_array_new(FALSE, FALSE, sizeof(int)),
    };
    reader->codes = g_new0(const Code *, (gsize)reader->listing->rule_count);
    machine_init(&reader->machine, program, trace);
    tokens_free(lexer_watch(lexer, trace->tokens->source,
                            (ScanObserver){note_winner, reader->winners}, NULL));
    return reader;
}

void token_reader_free(TokenReader *reader)
{
    if (!reader)
        return;
    machine_finish(&reader->machine);
    listing_free(reader->listing);
    g_array_unref(reader->winners);
    g_free(reader->codes);
    g_free(reader);
}

static Value text_of(Machine *machine, TokenId token)
{
    const Tokens *tokens = machine->trace->tokens;
    Span span = tokens->items[token].span;
    return store_string(machine->store, tokens->source->text + span.offset, span.length);
}

/* NULL for a token that no rule of a Flex file made. */
static const Code *flex_action(TokenReader *reader, TokenId token)
{
    int rule = reader && (guint)token < reader->winners->len
                   ? g_array_index(reader->winners, int, token)
                   : NO_LEXER_RULE;
    if (rule == NO_LEXER_RULE || !reader->listing->rules[rule].code.length)
        return NULL;
    const ListedRule *listed = &reader->listing->rules[rule];
    if (!reader->codes[rule])
        reader->codes[rule] = program_compile_flex_action(reader->machine.program, listed->source,
                                                          listed->code, &reader->variables);
    return reader->codes[rule];
}

static Value run_flex_action(Machine *machine, const Code *action, SymbolId symbol, Value text)
{
    TokenReader *reader = machine->token_reader;
    LexerVariables *variables = &reader->variables;
    variables->text.value = text;
    variables->length.value = value_integer(SORT_INT, (int64_t)strlen(text.text));
    variables->value.value = (Value){0};
    reader->machine.flow = FLOW_ON;
    reader->machine.fault = FAULT_NONE;
    execute(&reader->machine, action);
    if (reader->machine.fault) {
        machine->fault = reader->machine.fault;
        machine->message = reader->machine.message;
    }
    const SymbolFacts *facts = &machine->program->symbols[symbol];
    Value value = variables->value.value;
    if (machine->program->grammar->semantics.tags_are_types)
        return convert(value_unwrap(value), facts->type, &machine->fault);
    return facts->tag ? value_field(value, facts->tag) : value;
}

/* To C's scanner 010 is 8, and to atoi() it is 10. */
static bool may_be_octal(const char *text, Value number)
{
    return *text == '0' && g_ascii_isdigit(text[1]) && number.sort == SORT_LONG &&
           number.integer > 7;
}

Value token_as(Value token, Sort type, FaultKind *fault)
{
    if (type == SORT_STRING)
        return value_string(token.text);
    if (type == SORT_CHAR && strlen(token.text) == 1)
        return value_integer(SORT_CHAR, *token.text);
    if (!sort_is_number(type) || type <= SORT_CHAR)
        return token;
    Value number = read_number(token.text, fault);
    bool is_whole = !token.text[strspn(token.text, "+-0123456789")];
    bool fits = sort_is_real(type) ||
                (!may_be_octal(token.text, number) && (is_whole || number.sort == SORT_LONG));
    return value_is_known(number) && fits ? convert(number, type, fault) : token;
}

/* A textbook's token is the number that it spells, or else its text. */
static Value plain_value(Machine *machine, Value text)
{
    Value number = read_number(text.text, &machine->fault);
    Sort type = machine->program->value_type;
    if (number.sort == SORT_NONE)
        return text;
    return convert(number, sort_is_real(number.sort) && !sort_is_real(type) ? SORT_NONE : type,
                   &machine->fault);
}

Value token_value(Machine *machine, NodeId id)
{
    const Node *node = &machine->trace->nodes[id];
    Value text = node->token == NO_TOKEN ? (Value){0} : text_of(machine, node->token);
    if (!value_is_known(text) || !*text.text)
        return (Value){0};
    if (machine->program->style == ACTIONS_TEXTBOOK)
        return plain_value(machine, text);
    Value token = {SORT_TOKEN, .text = text.text};
    const Code *action = flex_action(machine->token_reader, node->token);
    if (!action)
        return token_as(token, machine->program->symbols[node->symbol].type, &machine->fault);
    Value value = run_flex_action(machine, action, node->symbol, text);
    return value_is_known(value) ? value : token;
}

Value token_attribute(Machine *machine, NodeId id, const char *name)
{
    const Node *node = &machine->trace->nodes[id];
    const Tokens *tokens = machine->trace->tokens;
    Value text = node->token == NO_TOKEN ? (Value){0} : text_of(machine, node->token);
    if (!value_is_known(text) || word_rank("text lexeme name entry", name) >= 0)
        return text;
    if (g_str_equal(name, "type"))
        return (Value){SORT_NAME,
                       .text = store_name(machine->store,
                                          machine->trace->grammar->symbols[node->symbol].name)};
    if (g_str_equal(name, "line"))
        return value_integer(
            SORT_INT, source_line_number(tokens->source, tokens->items[node->token].span.offset));
    if (g_str_equal(name, "int")) {
        Value number = read_number(text.text, &machine->fault);
        return number.sort == SORT_LONG ? convert(number, SORT_INT, &machine->fault) : (Value){0};
    }
    return word_rank("val value lexval", name) >= 0 ? plain_value(machine, text) : (Value){0};
}
