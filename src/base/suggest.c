#include "base/suggest.h"

#include <glib.h>
#include <string.h>

enum { LONGEST_WORD = 63 };

/* Edits that turn one word into the other; swapping two neighbours is one edit. */
static int edit_distance(const char *a, const char *b)
{
    int rows = (int)strnlen(a, LONGEST_WORD);
    int columns = (int)strnlen(b, LONGEST_WORD);
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int differ = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            int gap = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            cost[i][j] = MIN(gap, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *suggest(const char *word, const char *const *choices)
{
    const char *best = NULL;
    /* More than half of the word must be right, or one letter of two. */
    int length = (int)strnlen(word, LONGEST_WORD);
    int best_distance = (length == 2 ? 1 : MIN(length / 3 + 1, (length - 1) / 2)) + 1;
    for (; *choices; choices++) {
        int distance = edit_distance(word, *choices);
        if (distance < best_distance && distance < (int)strlen(*choices)) {
            best = *choices;
            best_distance = distance;
        }
    }
    return best;
}

char *suggestion_text(const char *word, const char *const *choices)
{
    const char *nearest = suggest(word, choices);
    if (nearest)
        return g_strdup_printf("; did you mean '%s'?", nearest);
    GString *text = g_string_new("; expected one of: ");
    for (int i = 0; choices[i]; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", choices[i]);
    return g_string_free(text, FALSE);
}
