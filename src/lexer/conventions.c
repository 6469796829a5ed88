#include "lexer/conventions.h"

#include <string.h>

static const char PREFIXES[] = "T TK TOK TOKEN K KW KEY KEYWORD RW L LEX SYM OP Y YY";
static const char SUFFIXES[] = "T TK TOK TOKEN K KW KEYWORD P SY SYM SYMBOL OP SIGN";

int word_rank(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (int rank = 0; *list; rank++) {
        size_t size = strcspn(list, " ");
        if (size == length && strncmp(list, word, length) == 0)
            return rank;
        list += size + (list[size] == ' ');
    }
    return -1;
}

static bool is_affix(const char *list, const char *text, size_t length)
{
    g_autofree char *upper = g_ascii_strup(text, (gssize)length);
    return word_rank(list, upper) >= 0;
}

static const char *skip_prefix(const char *name)
{
    size_t length = strcspn(name, "_");
    if (name[length] && name[length + 1] && is_affix(PREFIXES, name, length))
        return name + length + 1;
    /* tIF, TokIf */
    length = 1;
    while (g_ascii_islower(name[length]))
        length++;
    bool is_camel = g_ascii_isupper(name[length]) && g_ascii_islower(name[length - 1]);
    return is_camel && is_affix(PREFIXES, name, length) ? name + length : name;
}

char *name_stem(const char *name)
{
    name += strspn(name, "_<");
    if (!*name)
        return g_strdup("");
    name = skip_prefix(name);
    size_t length = strcspn(name, ">");
    const char *last = strrchr(name, '_');
    if (last && (!last[1] || is_affix(SUFFIXES, last + 1, strlen(last + 1))))
        length = (size_t)(last - name);
    else if (length > 4 && g_ascii_strcasecmp(name + length - 3, "SYM") == 0)
        length -= 3;
    return g_strndup(name, length);
}

char *name_key(const char *name)
{
    char *key = name_stem(name);
    char *end = key;
    for (const char *at = key; *at; at++) {
        if (!strchr("_-. ", *at))
            *end++ = g_ascii_toupper(*at);
    }
    *end = '\0';
    return key;
}

/* clang-format off */
#define OPENING(name) "L" name " LEFT" name " OPEN" name " " name "L " name "OPEN"
#define CLOSING(name) "R" name " RIGHT" name " CLOSE" name " " name "R " name "CLOSE"
#define PARENTHESES(side) side("PAREN") " " side("PAR") " " side("P") " " side("PARENTHESIS") " " \
    side("ROUND")
#define BRACES(side) side("BRACE") " " side("CURLY") " " side("CURL") " " side("CURLYBRACE") " " \
    side("CB")
#define BRACKETS(side) side("BRACKET") " " side("BRACK") " " side("SQUARE") " " side("SB") " " \
    side("SQUAREBRACKET")
#define ASSIGNING(name) name "ASSIGN " name "EQ " name "EQUAL " name "EQUALS"

const Convention CONVENTIONS[] = {
    {"NEWLINE NL EOL ENDL CR LF CRLF ENDOFLINE LINEBREAK", "\n"},
    {"PLUS ADD", "+"},
    {"MINUS SUB SUBTRACT DASH HYPHEN", "-"},
    {"STAR TIMES MUL MULT MULTIPLY ASTERISK", "*"},
    {"SLASH DIVIDE DIVISION OVER", "/"},
    {"DIV", "/ div"},
    {"PERCENT", "%"},
    {"MOD MODULO MODULUS", "% mod"},
    {"CARET HAT", "^"},
    {"POW POWER EXPONENT", "^ **"},
    {"XOR BITXOR", "^ xor"},
    {PARENTHESES(OPENING) " OPAREN OPAR", "("},
    {PARENTHESES(CLOSING) " CPAREN CPAR", ")"},
    {BRACES(OPENING) " LC OBRACE", "{"},
    {BRACES(CLOSING) " RC CBRACE EBRACE", "}"},
    {BRACKETS(OPENING) " OBRACKET", "["},
    {BRACKETS(CLOSING) " CBRACKET", "]"},
    {"LB", "[ {"},
    {"RB", "] }"},
    {"SEMICOLON SEMI SEMIC SEMICOL", ";"},
    {"COMMA", ","},
    {"COLON", ":"},
    {"COLONCOLON DOUBLECOLON DCOLON", "::"},
    {"DOT PERIOD", "."},
    {"DOTDOT", ".."},
    {"ELLIPSIS DOTDOTDOT", "..."},
    {"QUESTION QUESTIONMARK QMARK", "?"},
    {"EQEQ EQUALEQUAL EQUALSEQUALS DOUBLEEQUAL DOUBLEEQUALS DEQ ISEQUAL CEQ", "=="},
    {"COLONEQ COLONEQUAL COLONEQUALS BECOMES", ":="},
    {"ASSIGN ASSIGNMENT ASSIGNOP ASGN GETS", "= :="},
    {"EQ", "== ="},
    {"EQUAL EQUALS EQL EQU", "= =="},
    {"NE NEQ NOTEQ NOTEQUAL NOTEQUALS BANGEQUAL CNE", "!= <>"},
    {"LT LESS LESSTHAN LSS LANGLE CLT", "<"},
    {"GT GREATER GREATERTHAN GTR RANGLE CGT", ">"},
    {"LE LEQ LTE LTEQ LESSEQ LESSEQUAL LESSEQUALS LESSOREQUAL CLE", "<="},
    {"GE GEQ GTE GTEQ GREATEREQ GREATEREQUAL GREATEREQUALS GREATEROREQUAL CGE", ">="},
    {"ANDAND LAND LOGICALAND", "&&"},
    {"OROR LOR LOGICALOR", "||"},
    {"AMP AMPERSAND BITAND", "&"},
    {"PIPE BAR VBAR BITOR", "|"},
    {"BANG EXCLAMATION LNOT", "!"},
    {"AND", "&& and &"},
    {"OR", "|| or |"},
    {"NOT", "! not"},
    {"TILDE BITNOT", "~"},
    {"INC INCR INCREMENT PLUSPLUS", "++"},
    {"DEC DECR DECREMENT MINUSMINUS", "--"},
    {"SHL LSHIFT SHIFTLEFT LEFTSHIFT", "<<"},
    {"SHR RSHIFT SHIFTRIGHT RIGHTSHIFT", ">>"},
    {ASSIGNING("ADD") " " ASSIGNING("PLUS"), "+="},
    {ASSIGNING("SUB") " " ASSIGNING("MINUS"), "-="},
    {ASSIGNING("MUL") " " ASSIGNING("STAR") " " ASSIGNING("TIMES"), "*="},
    {ASSIGNING("DIV") " " ASSIGNING("SLASH"), "/="},
    {ASSIGNING("MOD"), "%="},
    {"DARROW FATARROW", "=>"},
    {"ARROW RARROW", "-> =>"},
    {"PTR", "-> ptr"},
    {"LARROW", "<-"},
    {"AT", "@ at"},
    {"HASH SHARP POUND", "#"},
    {"DOLLAR", "$"},
    {"BACKSLASH", "\\"},
    {"UNDERSCORE", "_"},
    {"RELOP", "< > <= >= == != <> ="},
    {"ADDOP", "+ -"},
    {"MULOP", "* / %"},
    {"OP BINOP OPERATOR", "+ - * /"},
    {"BOOLLIT BOOLLITERAL BOOLEANLITERAL BOOLCONST BOOLEANCONSTANT", "true false"},
    {NULL, NULL},
};

char *sign_name(const char *sign)
{
    for (const Convention *each = CONVENTIONS; each->keys && !g_ascii_isalpha(*sign); each++) {
        if (word_rank(each->spellings, sign) == 0)
            return g_ascii_strdown(each->keys, (gssize)strcspn(each->keys, " "));
    }
    return NULL;
}

const char *const LOOKALIKES[][2] = {
    {"−", "-"}, {"–", "-"}, {"‐", "-"}, {"‑", "-"}, {"—", "--"}, {"–", "--"}, {"—", "-"},
    {"∗", "*"}, {"×", "*"}, {"·", "*"}, {"⋅", "*"}, {"÷", "/"}, {"∕", "/"},
    {"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"≠", "<>"}, {"≔", ":="},
    {"→", "->"}, {"←", "<-"}, {"⇒", "=>"}, {"…", "..."}, {"∣", "|"},
    {"“", "\""}, {"”", "\""}, {"‘", "'"}, {"’", "'"}, {"′", "'"},
    {"（", "("}, {"）", ")"}, {"，", ","}, {"；", ";"},
    {NULL, NULL},
};
/* clang-format on */
