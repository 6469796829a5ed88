/* The form that every kind of lexer is brought to: a list of rules, each a way to match text and
 * an action. Only src/lexer uses this. */
#pragma once

#include "base/bitset.h"
#include "base/limits.h"
#include "grammar/grammar.h"

typedef struct Pattern Pattern;
typedef struct RuleSet RuleSet;

enum {
    FIRST_MODE = 0,
    SAME_MODE = -1,
    MODE_WORDS = LIMIT_LEXER_MODES / WORD_BITS,
    BYTE_VALUES = 256,
};

#define FIRST_MODE_NAME "INITIAL"

/* A place in the text being scanned, which ends in a line break and a NUL. */
typedef struct {
    const RuleSet *rules;
    const char *text;
    uint32_t length;
    uint32_t offset;
    bool assigns_with_colon; /* the text holds ":=" */
    uint32_t split_end;      /* of the last word that is being read as several terminals */
    uint32_t digits_end;     /* of the last run of digits that starts no real number */
    bool has_open_comment;   /* a block comment was found to have no end */
} Place;

/* A kind of text that the built-in tokeniser knows. */
typedef struct {
    const char *name;
    const char *first_bytes; /* in ASCII; any other character may start it too */
    uint32_t (*match)(Place *place);
} Recogniser;

typedef enum {
    DO_SKIP,
    DO_TOKEN,
    DO_CHARACTER, /* the token is the terminal whose literal is the first character */
    DO_END,       /* the input ends here */
    DO_ERROR,
    DO_UNDECIDED, /* only running the action's C would tell */
    DO_ECHO,      /* Flex's default rule: a skip that the author may not have meant */
} LexActionKind;

typedef enum {
    MODE_STAY,
    MODE_SET,
    MODE_PUSH,
    MODE_POP,
    MODE_PREVIOUS, /* back to the mode before this one */
} ModeChange;

/* The part that a rule plays in counting the depth of nested comments. */
typedef enum {
    NEST_NONE,
    NEST_OPEN,
    NEST_OPEN_EACH, /* a level for each byte */
    NEST_CLOSE,     /* only skips, unless it closes the outermost level */
} Nesting;

typedef struct {
    LexActionKind kind;
    SymbolId terminal; /* for DO_TOKEN */
    char *reason;      /* for DO_ERROR and DO_UNDECIDED: completes "the action …" */
    ModeChange change;
    int next_mode;
    Nesting nesting;
    const char *skips_past; /* the end of a comment that the action reads itself, or NULL */
    bool joins_next;        /* yymore() */
    bool gives_back;        /* yyless(kept) */
    int kept;               /* if negative, counted from the end */
} LexAction;

/* Owns all that it points to but the recogniser. One of `text`, `recogniser` and `pattern` is set,
 * or none in a rule for the end of the input. */
typedef struct {
    char *text;
    bool any_case;
    bool whole_word; /* the text does not match part of a longer word */
    const Recogniser *recogniser;
    Pattern *pattern;
    Pattern *head; /* with `tail`, the two parts of a pattern with trailing context */
    Pattern *tail;
    bool starts_line;

    BitWord *modes; /* NULL for a built-in rule, which outside the first mode is a fallback */
    bool fallback;  /* counts only where no other rule gives a result */
    bool minor;     /* a second spelling, not worth listing */
    LexAction action;

    char *shown;    /* the pattern as its author wrote it; NULL for a built-in rule */
    Source *source; /* with `span`, where it was written */
    Span span;
    Span code; /* a Flex action */
} LexRule;

void lex_rule_clear(LexRule *rule);

/* An empty array of LexRule that clears its rules. */
GArray *lex_rules_new(void);

/* Leaves the rule empty. */
LexRule lex_rule_steal(LexRule *rule);

/* May say yes where no match can start with the byte, but never the reverse. */
bool lex_rule_can_start_with(const LexRule *rule, int byte);

/* The terminal that is written as this text, with or without quotes; or NO_SYMBOL. */
SymbolId terminal_spelled(const Grammar *grammar, const char *text);

struct RuleSet {
    GArray *rules;         /* of LexRule; of two matches of one length, the earlier rule's wins */
    GPtrArray *mode_names; /* the first is FIRST_MODE's */
    bool from_flex;
    const char *identifier_name; /* of the terminal that the built-in identifiers are, or NULL */
    bool signed_numbers;         /* no rule takes a minus sign, so numbers do */

    /* A trie over lower-cased bytes. A text or a pattern's prefix hangs at its last byte, and any
     * other rule at each byte that it can start with, so a walk along the input meets every rule
     * that may match. */
    int roots[BYTE_VALUES];
    GArray *nodes;   /* of TrieNode; 0 stands for none */
    GArray *entries; /* of TrieEntry; 0 stands for none */
};

typedef struct {
    int child;
    int sibling;
    int entry;
    char byte;
} TrieNode;

typedef struct {
    int rule;
    int next;
} TrieEntry;

RuleSet *rule_set_new(void);
void rule_set_free(RuleSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RuleSet, rule_set_free)

/* Takes over what the rule owns. */
void rule_set_add(RuleSet *set, LexRule rule);

/* The first rule with the longest text that `text` starts with, or NULL. */
const LexRule *rule_set_longest_text(const RuleSet *set, const char *text);

/* Whether some rule's text is exactly this. */
bool rule_set_spells(const RuleSet *set, const char *text);

static inline LexRule *rule_set_rule(const RuleSet *set, int rule)
{
    return &g_array_index(set->rules, LexRule, rule);
}

static inline char fold_case(char byte)
{
    return (char)(byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte);
}

static inline int trie_root(const RuleSet *set, char byte)
{
    return set->roots[(unsigned char)fold_case(byte)];
}

static inline TrieNode *trie_node(const RuleSet *set, int node)
{
    return &g_array_index(set->nodes, TrieNode, node);
}

static inline const TrieEntry *trie_entry(const RuleSet *set, int entry)
{
    return &g_array_index(set->entries, TrieEntry, entry);
}

static inline int trie_child(const RuleSet *set, int node, char byte)
{
    int child = trie_node(set, node)->child;
    while (child && trie_node(set, child)->byte != fold_case(byte))
        child = trie_node(set, child)->sibling;
    return child;
}

static inline bool is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_';
}
