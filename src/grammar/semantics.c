#include "grammar/semantics.h"

#include "grammar/textbook/signs.h"

void split_index(const char *name, gsize length, GString *stem, GString *index)
{
    int primes = 0;
    g_string_truncate(stem, 0);
    g_string_truncate(index, 0);
    for (const char *at = name; at < name + length; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (prime_count(character)) {
            primes += prime_count(character);
        } else if (character >= U'₀' && character <= U'₉') {
            g_string_append_c(index, (char)('0' + character - U'₀'));
        } else if (g_ascii_isdigit(*at)) {
            g_string_append_c(index, *at);
        } else if (*at != '_' || at + 1 == name + length || !g_ascii_isdigit(at[1])) {
            g_string_append_unichar(g_string_append(stem, index->str), character);
            g_string_truncate(index, 0);
        }
    }
    while (primes-- > 0)
        g_string_append_c(stem, '\'');
}
