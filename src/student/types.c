#include "student/types.h"

static const struct {
    char letter;
    char meaning;
} ESCAPES[] = {
    {'n', '\n'}, {'t', '\t'}, {'r', '\r'},  {'0', '\0'},  {'a', '\a'}, {'b', '\b'},
    {'f', '\f'}, {'v', '\v'}, {'\\', '\\'}, {'\'', '\''}, {'"', '"'},
};

const char *type_name(DataType type)
{
    static const char *const NAMES[] = {"void",  "int",    "bool",   "char",
                                        "int[]", "bool[]", "char[]", "string"};
    return NAMES[type];
}

int escape_meaning(gunichar letter)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ESCAPES); i++) {
        if ((gunichar)ESCAPES[i].letter == letter)
            return ESCAPES[i].meaning;
    }
    return -1;
}

static char *character_text(gunichar character)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ESCAPES); i++) {
        if ((gunichar)ESCAPES[i].meaning == character && character != '"')
            return g_strdup_printf("'\\%c'", ESCAPES[i].letter);
    }
    if (!g_unichar_isprint(character))
        return g_strdup_printf("U+%04X", character);
    char bytes[8] = {0};
    g_unichar_to_utf8(character, bytes);
    return g_strdup_printf("'%s'", bytes);
}

char *word_text(Word word)
{
    if (word.type == TYPE_BOOL)
        return g_strdup(word.bits ? "true" : "false");
    if (word.type == TYPE_CHAR)
        return character_text((gunichar)word.bits);
    return g_strdup_printf("%s%d", type_is_array(word.type) ? "#" : "", word.bits);
}
