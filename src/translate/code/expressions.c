/* Expressions, by precedence climbing. */
#include "translate/code/compiler.h"

#include <errno.h>

static const struct {
    const char *sign;
    int precedence;
    Form form;
    Operator operation;
} BINARY[] = {
    {"||", 1, FORM_OR, OPERATOR_NONE},
    {"or", 1, FORM_OR, OPERATOR_NONE},
    {"&&", 2, FORM_AND, OPERATOR_NONE},
    {"and", 2, FORM_AND, OPERATOR_NONE},
    {"|", 3, FORM_BINARY, OPERATOR_BIT_OR},
    {"^", 4, FORM_BINARY, OPERATOR_BIT_XOR},
    {"&", 5, FORM_BINARY, OPERATOR_BIT_AND},
    {"==", 6, FORM_BINARY, OPERATOR_EQUAL},
    {"!=", 6, FORM_BINARY, OPERATOR_UNEQUAL},
    {"<", 7, FORM_BINARY, OPERATOR_LESS},
    {">", 7, FORM_BINARY, OPERATOR_GREATER},
    {"<=", 7, FORM_BINARY, OPERATOR_AT_MOST},
    {">=", 7, FORM_BINARY, OPERATOR_AT_LEAST},
    {"<<", 8, FORM_BINARY, OPERATOR_SHIFT_LEFT},
    {">>", 8, FORM_BINARY, OPERATOR_SHIFT_RIGHT},
    {"+", 9, FORM_BINARY, OPERATOR_ADD},
    {"-", 9, FORM_BINARY, OPERATOR_SUBTRACT},
    {"*", 10, FORM_BINARY, OPERATOR_MULTIPLY},
    {"/", 10, FORM_BINARY, OPERATOR_DIVIDE},
    {"%", 10, FORM_BINARY, OPERATOR_REMAINDER},
};

enum { ABOVE_SHIFTS = 9 };

static Code *compile_unary(Compiler *compiler);
static Code *compile_binary(Compiler *compiler, int least_precedence);

static Sort integer_sort(const Compiler *compiler, uint64_t integer, const char *suffix,
                         bool is_decimal)
{
    bool is_unsigned = strpbrk(suffix, "uU") != NULL;
    if (!strpbrk(suffix, "lL") && compiler->program->style != ACTIONS_TEXTBOOK) {
        if (!is_unsigned && integer <= INT32_MAX)
            return SORT_INT;
        if ((is_unsigned || !is_decimal) && integer <= UINT32_MAX)
            return SORT_UNSIGNED;
    }
    return is_unsigned || integer > INT64_MAX ? SORT_UNSIGNED_LONG : SORT_LONG;
}

static Value number_value(const Compiler *compiler, const char *text)
{
    char *suffix = NULL;
    errno = 0;
    uint64_t integer = g_ascii_strtoull(text, &suffix, 0);
    if (errno == 0 && !suffix[strspn(suffix, "uUlL")])
        return value_integer(integer_sort(compiler, integer, suffix, *text != '0'),
                             (int64_t)integer);
    double real = g_ascii_strtod(text, &suffix);
    if (*suffix && (suffix[1] || !strchr("fFdD", *suffix)))
        return value_unknown((Span){0});
    return checked_real(g_ascii_tolower(*suffix) == 'f' ? SORT_FLOAT : SORT_DOUBLE, real,
                        &(FaultKind){0});
}

static Code *compile_string(Compiler *compiler)
{
    const Word *first = compiler->at;
    g_autoptr(GString) text = g_string_new(NULL);
    while (compiler->at->kind == WORD_STRING)
        g_string_append(text, compiler->at++->text);
    return code_constant(compiler, first,
                         store_string(compiler->program->store, text->str, text->len));
}

/* cout << a << b. */
static Code *compile_stream(Compiler *compiler)
{
    const Word *first = compiler->at++;
    Code *items[LIMIT_ARGUMENTS];
    int count = 0;
    while (count < LIMIT_ARGUMENTS && !compiler->failed && compiler_take(compiler, "<<")) {
        const Word *item = compiler->at;
        items[count++] = compiler_take(compiler, "endl")
                             ? code_constant(compiler, item, value_string("\n"))
                             : compile_binary(compiler, ABOVE_SHIFTS);
    }
    return code_library(compiler, first, word_is(first, "cout") ? "cout" : "cerr", items, count);
}

static Code *compile_new(Compiler *compiler)
{
    const Word *first = compiler->at++;
    const Word *name = compiler->at;
    Type type = {0};
    if (!take_type(compiler, &type))
        return code_failure(compiler);
    while (word_is(name + 1, "."))
        name += 2;
    return compile_call(compiler, first, name->text, NULL);
}

static Code *compile_primary(Compiler *compiler)
{
    const Word *first = compiler->at;
    if (first->kind == WORD_NUMBER)
        return code_constant(compiler, first, number_value(compiler, compiler->at++->text));
    if (first->kind == WORD_CHARACTER && strlen(first->text) <= 1)
        return code_constant(compiler, first, value_integer(SORT_CHAR, *compiler->at++->text));
    if (first->kind == WORD_STRING)
        return compile_string(compiler);
    if (compiler_take(compiler, "(")) {
        Code *inner = compile_expression(compiler);
        compiler_expect(compiler, ")");
        return inner;
    }
    if (compiler_take(compiler, "@") && compiler->at->kind != WORD_END) {
        compiler->at++;
        const char *name = store_name(compiler->program->store, "@");
        return code_constant(compiler, first, (Value){SORT_NAME, .text = name});
    }
    if (word_is_any(first, "cout cerr clog"))
        return compile_stream(compiler);
    if (word_is(first, "new"))
        return compile_new(compiler);
    if (word_is(first, "sizeof") && word_is(first + 1, "(")) {
        compiler->at = word_skip(first + 1);
        return code_constant(compiler, first, value_unknown((Span){0}));
    }
    if (first->kind == WORD_NAME && word_is(first + 1, "("))
        return compile_call(compiler, first, compiler->at++->text, NULL);
    bool is_name = first->kind == WORD_NAME || first->kind == WORD_REFERENCE;
    return is_name ? compile_name(compiler) : code_failure(compiler);
}

static Code *code_step(Compiler *compiler, const Word *first, Code *place, const Word *sign)
{
    Code *one = code_constant(compiler, sign, value_integer(SORT_INT, 1));
    Code *code = code_assignment(compiler, first, place, one);
    code->operation = word_is(sign, "++") ? OPERATOR_ADD : OPERATOR_SUBTRACT;
    if (sign != first && !compiler->failed)
        code->form = FORM_POSTFIX;
    return code;
}

static Code *compile_member(Compiler *compiler, const Word *first, Code *whole)
{
    bool is_pointed = word_is(compiler->at++, "->");
    if (compiler->at->kind != WORD_NAME)
        return code_failure(compiler);
    const char *name = compiler->at++->text;
    if (word_is(compiler->at, "("))
        return compile_call(compiler, first, name, whole);
    Code *field = code_field(compiler, first, whole, name);
    /* A pure lexer's yylval is a pointer that nothing else holds. */
    if (is_pointed && !compiler->in_lexer)
        field->form = FORM_POINTED;
    return field;
}

Code *code_element(Compiler *compiler, const Word *first, Code *whole, Code *index)
{
    Code *code = code_new(compiler, FORM_ELEMENT, first, (Code *[]){whole, index}, 2);
    Variable *variable = whole->form == FORM_VARIABLE ? whole->variable : NULL;
    if (variable && variable->is_undeclared)
        variable->is_array = true;
    code->variable = variable && variable->is_array ? variable : NULL;
    code->type = code->variable ? variable->type : SORT_NONE;
    return code;
}

static Code *compile_postfix(Compiler *compiler)
{
    const Word *first = compiler->at;
    Code *code = compile_primary(compiler);
    while (!compiler->failed) {
        if (word_is_any(compiler->at, ". ->")) {
            code = compile_member(compiler, first, code);
        } else if (word_is_any(compiler->at, "++ --")) {
            code = code_step(compiler, first, code, compiler->at++);
        } else if (compiler_take(compiler, "[")) {
            Code *index = compile_expression(compiler);
            compiler_expect(compiler, "]");
            code = code_element(compiler, first, code, index);
        } else {
            break;
        }
    }
    return code->form == FORM_VARIABLE && code->variable->is_array
               ? code_escape(compiler, first, code)
               : code;
}

/* (Node) x is a cast, and (a) - b is not. */
static bool take_cast(Compiler *compiler, Sort *sort)
{
    Compiler ahead = *compiler;
    Type type = {0};
    if (!compiler_take(&ahead, "(") || compiler_variable(compiler, ahead.at->text) ||
        !take_type(&ahead, &type))
        return false;
    *sort = take_pointers(&ahead, type.sort);
    bool is_pointer = word_is(ahead.at - 1, "*");
    if (!compiler_take(&ahead, ")"))
        return false;
    bool precedes_operand = ahead.at->kind >= WORD_NAME && ahead.at->kind <= WORD_REFERENCE &&
                            !word_is_any(ahead.at, "and or");
    if (!type.is_evident && !is_pointer && !precedes_operand && !word_is(ahead.at, "("))
        return false;
    compiler->at = ahead.at;
    return true;
}

static Code *code_binary(Compiler *compiler, const Word *first, Form form, Operator operation,
                         Code *left, Code *right)
{
    Code *code = code_new(compiler, form, first, (Code *[]){left, right}, 2);
    code->operation = operation;
    bool is_shift = operation == OPERATOR_SHIFT_LEFT || operation == OPERATOR_SHIFT_RIGHT;
    if (form != FORM_BINARY || operation >= OPERATOR_LESS)
        code->type = compiler->program->style == ACTIONS_TEXTBOOK || compiler->program->is_java
                         ? SORT_NONE
                         : SORT_INT;
    else if (sort_is_number(left->type) && sort_is_number(right->type))
        code->type = common_sort(left->type, is_shift ? SORT_INT : right->type);
    return code;
}

static Code *code_prefix(Compiler *compiler, const Word *sign, Code *operand)
{
    if (word_is_any(sign, "++ --"))
        return code_step(compiler, sign, operand, sign);
    if (word_is(sign, "&"))
        return code_escape(compiler, sign, operand);
    if (word_is(sign, "*") && compiler->in_lexer && operand->form == FORM_VARIABLE &&
        g_str_equal(operand->variable->name, "yylval"))
        return operand;
    Code *number = code_constant(
        compiler, sign, value_integer(SORT_INT, word_is(sign, "~") ? -1 : word_is(sign, "+")));
    if (word_is(sign, "*"))
        return code_element(compiler, sign, operand, number);
    if (word_is_any(sign, "~ +"))
        return code_binary(compiler, sign, FORM_BINARY,
                           word_is(sign, "~") ? OPERATOR_BIT_XOR : OPERATOR_MULTIPLY, operand,
                           number);
    Code *code =
        code_new(compiler, word_is(sign, "-") ? FORM_NEGATION : FORM_NOT, sign, &operand, 1);
    if (sort_is_number(operand->type))
        code->type = common_sort(code->form == FORM_NOT ? SORT_INT : operand->type, SORT_INT);
    return code;
}

static Code *compile_unary(Compiler *compiler)
{
    if (!compiler_descend(compiler))
        return code_failure(compiler);
    const Word *first = compiler->at;
    Code *code = NULL;
    Sort sort = SORT_NONE;
    if (word_is_any(first, "- + ! not ~ * & ++ --")) {
        compiler->at++;
        code = code_prefix(compiler, first, compile_unary(compiler));
    } else if (take_cast(compiler, &sort)) {
        code = code_new(compiler, FORM_CAST, first, (Code *[]){compile_unary(compiler)}, 1);
        code->type = sort;
    } else {
        code = compile_postfix(compiler);
    }
    compiler->depth--;
    return code;
}

/* The row of the operator that is next, with `suffix` after it; or -1. */
static int find_operator(const Compiler *compiler, const char *suffix)
{
    const Word *word = compiler->at;
    for (int i = 0;
         (word->kind == WORD_SIGN || word->kind == WORD_NAME) && i < (int)G_N_ELEMENTS(BINARY);
         i++) {
        if (g_str_has_prefix(word->text, BINARY[i].sign) &&
            g_str_equal(word->text + strlen(BINARY[i].sign), suffix))
            return i;
    }
    return -1;
}

static Code *compile_binary(Compiler *compiler, int least_precedence)
{
    const Word *first = compiler->at;
    Code *left = compile_unary(compiler);
    while (!compiler->failed) {
        int row = find_operator(compiler, "");
        if (row < 0 || BINARY[row].precedence < least_precedence)
            break;
        /* In a textbook, ^ is as likely to be a power. */
        compiler->failed |=
            word_is(compiler->at++, "^") && compiler->program->style == ACTIONS_TEXTBOOK;
        Code *right = compile_binary(compiler, BINARY[row].precedence + 1);
        left = code_binary(compiler, first, BINARY[row].form, BINARY[row].operation, left, right);
    }
    return left;
}

static Code *compile_choice(Compiler *compiler, const Word *first, Code *condition)
{
    Code *value = compile_expression(compiler);
    compiler_expect(compiler, ":");
    Code *other = compile_operand(compiler);
    Code *code = code_new(compiler, FORM_CHOICE, first, (Code *[]){condition, value, other}, 3);
    /* The arm that is not taken still counts for the type. */
    Sort higher = MAX(value->type, other->type);
    if (sort_is_number(value->type) && sort_is_number(other->type))
        code->type = value->type == other->type ? higher : common_sort(higher, SORT_INT);
    else if (higher == SORT_DOUBLE)
        code->type = higher;
    return code;
}

Code *compile_operand(Compiler *compiler)
{
    if (!compiler_descend(compiler))
        return code_failure(compiler);
    const Word *first = compiler->at;
    Code *code = compile_binary(compiler, 0);
    int row = find_operator(compiler, "=");
    if (compiler_take(compiler, "?")) {
        code = compile_choice(compiler, first, code);
    } else if (row >= 0 || word_is(compiler->at, "=")) {
        compiler->at++;
        code = code_assignment(compiler, first, code, compile_operand(compiler));
        code->operation = row >= 0 ? BINARY[row].operation : OPERATOR_NONE;
    }
    compiler->depth--;
    return code;
}

Code *compile_expression(Compiler *compiler)
{
    const Word *first = compiler->at;
    Code *code = compile_operand(compiler);
    while (!compiler->failed && compiler_take(compiler, ",")) {
        code =
            code_new(compiler, FORM_COMMA, first, (Code *[]){code, compile_operand(compiler)}, 2);
        code->type = code->parts[1]->type;
    }
    return code;
}
