/* Translates a Flex pattern into an automaton, in one pass. */
#include "base/limits.h"
#include "lexer/flex_class.h"
#include "lexer/flex_file.h"
#include "lexer/pattern.h"

typedef struct {
    bool any_case;
    bool dot_takes_line_break;
    bool ignores_space;
} Flags;

/* A parenthesis or a definition that is being read. */
typedef struct {
    const char *resume; /* where to go on after a definition; NULL for a parenthesis */
    const char *body;   /* of a definition */
    bool is_bracketed;
    Flags outer_flags;
    Span span;
} Group;

typedef struct {
    FlexFile *file;
    Cursor *cursor;
    LexRule *rule;
    Nfa *nfa;
    GString *literal; /* what it matches, while that is one string; else NULL */
    int part;         /* the state after the opening of the pattern, or of its trailing context */
    int context;      /* the state at which trailing context starts, or 0 */
    bool lacks_head;  /* nothing stands before that */
    GArray *groups;
    int open_parentheses;
    Flags flags;
} Translation;

static void end_literal(Translation *self)
{
    if (self->literal)
        g_string_free(g_steal_pointer(&self->literal), TRUE);
}

static void fail_since(const Translation *self, const char *start, const char *message)
{
    draft_fail(self->file->draft, cursor_span(self->cursor, start), "%s", message);
}

static void add_set(Translation *self, const ByteSet *set)
{
    nfa_add_set(self->nfa, g_memdup2(set, sizeof *set));
}

static void read_byte(Translation *self)
{
    int byte = flex_read_byte(self->cursor);
    ByteSet set = {0};
    byte_set_add(&set, byte, self->flags.any_case);
    add_set(self, &set);
    if (byte == 0 || self->flags.any_case != self->file->any_case)
        end_literal(self);
    if (self->literal)
        g_string_append_c(self->literal, (char)byte);
}

/* A word processor curls both quotes; one curly quote alone is a character to match. */
static const char *take_opening_quote(Cursor *cursor)
{
    if (cursor_take(cursor, "\""))
        return "\"";
    Cursor ahead = *cursor;
    if (!cursor_take(&ahead, "“"))
        return NULL;
    const char *closer = g_strstr_len(ahead.at, (gssize)strcspn(ahead.at, "[\n"), "”");
    if (!closer || closer == ahead.at)
        return NULL;
    *cursor = ahead;
    return "”";
}

static bool read_string(Translation *self)
{
    const char *start = self->cursor->at;
    const char *closer = take_opening_quote(self->cursor);
    if (!closer)
        return false;
    nfa_open(self->nfa);
    while (!cursor_take(self->cursor, closer) && nfa_fits(self->nfa)) {
        if (!*self->cursor->at || *self->cursor->at == '\n') {
            fail_since(self, start, "this quote is never closed");
            break;
        }
        read_byte(self);
    }
    nfa_close(self->nfa);
    return true;
}

static void open_group(Translation *self, Group group)
{
    draft_check_depth(self->file->draft, (int)self->groups->len + 1, group.span);
    group.outer_flags = self->flags;
    g_array_append_val(self->groups, group);
    if (!group.is_bracketed)
        return;
    nfa_open(self->nfa);
    self->open_parentheses++;
}

static const Group *innermost(const Translation *self)
{
    return self->groups->len ? &g_array_index(self->groups, Group, self->groups->len - 1) : NULL;
}

static void close_group(Translation *self)
{
    Group group = *innermost(self);
    g_array_set_size(self->groups, self->groups->len - 1);
    if (group.resume)
        self->cursor->at = group.resume;
    if (!group.is_bracketed)
        return;
    nfa_close(self->nfa);
    self->flags = group.outer_flags;
    self->open_parentheses--;
}

/* After a "(". */
static void read_opening(Translation *self)
{
    Cursor *cursor = self->cursor;
    const char *start = cursor->at - 1;
    if (cursor_take(cursor, "?#")) {
        cursor_skip_past(cursor, ")", cursor_span(cursor, start), "comment");
        return;
    }
    open_group(self, (Group){.is_bracketed = true, .span = cursor_span(cursor, start)});
    if (!cursor_take(cursor, "?"))
        return;
    for (bool on = true; !cursor_take(cursor, ":");) {
        if (cursor_take(cursor, "-")) {
            on = false;
        } else if (cursor_take(cursor, "i")) {
            self->flags.any_case = on;
        } else if (cursor_take(cursor, "s")) {
            self->flags.dot_takes_line_break = on;
        } else if (cursor_take(cursor, "x")) {
            self->flags.ignores_space = on;
        } else {
            fail_since(self, start, "expected options from 'isx-' and then ':'");
            return;
        }
    }
}

/* Flex leaves a definition that is anchored without parentheses, so that its anchor works. */
static bool is_anchored(const char *body)
{
    const char *end = body + strcspn(body, "\n");
    while (g_ascii_isspace(end[-1]))
        end--;
    return *body == '^' || (end[-1] == '$' && end[-2] != '\\');
}

/* After a "{". */
static void read_name(Translation *self)
{
    Cursor *cursor = self->cursor;
    const char *start = cursor->at - 1;
    if (!cursor_take_word(cursor, "-") || !cursor_take(cursor, "}")) {
        fail_since(self, start, "expected a name or a count, and then '}'");
        return;
    }
    Span span = cursor_span(cursor, start);
    g_autofree char *name = g_strndup(start + 1, span.length - 2);
    const char *body = g_hash_table_lookup(self->file->definitions, name);
    if (!body) {
        draft_fail(self->file->draft, span, "'%s' is not defined", name);
        return;
    }
    for (guint i = 0; i < self->groups->len; i++) {
        if (g_array_index(self->groups, Group, i).body == body)
            draft_fail(self->file->draft, span, "'%s' is defined in terms of itself", name);
    }
    self->file->written_size += (gint64)strcspn(body, "\n");
    open_group(self, (Group){cursor->at, body, !is_anchored(body), .span = span});
    cursor->at = body;
}

static void repeat_item(Translation *self, const char *start, int least, int most)
{
    if (!nfa_repeat(self->nfa, least, most, false))
        fail_since(self, start, "there is nothing here to repeat; in quotes it matches itself");
    end_literal(self);
}

/* After a "{". */
static void read_counts(Translation *self)
{
    Cursor *cursor = self->cursor;
    const char *start = cursor->at - 1;
    int least = cursor_read_number(cursor, 10, G_MAXINT);
    int most = least;
    if (cursor_take(cursor, ","))
        most = g_ascii_isdigit(*cursor->at) ? cursor_read_number(cursor, 10, G_MAXINT) : UNBOUNDED;
    if (!cursor_take(cursor, "}"))
        fail_since(self, start, "expected '}' after this count");
    else if (most != UNBOUNDED && most < least)
        fail_since(self, start, "this count runs backwards");
    else
        repeat_item(self, start, least, most);
}

static void start_part(Translation *self)
{
    nfa_open(self->nfa);
    self->part = nfa_size(self->nfa);
}

static bool is_part_empty(const Translation *self)
{
    return nfa_size(self->nfa) == self->part;
}

static void start_trailing_context(Translation *self, const char *start)
{
    if (self->open_parentheses > 0)
        fail_since(self, start, "trailing context cannot be in parentheses; \"/\" is a slash");
    else if (self->context)
        fail_since(self, start, "a pattern can have only one trailing context");
    self->lacks_head = is_part_empty(self);
    nfa_close(self->nfa);
    self->context = nfa_size(self->nfa);
    start_part(self);
    end_literal(self);
}

static void read_wildcard(Translation *self)
{
    ByteSet set = {0};
    if (*self->cursor->at == '[') {
        set = flex_read_class(self->cursor, self->flags.any_case);
    } else {
        self->cursor->at++;
        if (!self->flags.dot_takes_line_break)
            byte_set_add(&set, '\n', false);
        byte_set_invert(&set);
    }
    add_set(self, &set);
    end_literal(self);
}

/* Returns false, and stays, if what comes next stands for itself. */
static bool read_operator(Translation *self)
{
    const char *start = self->cursor->at++;
    bool is_first = is_part_empty(self) && !self->context && !self->rule->starts_line;
    if (*start == '(') {
        read_opening(self);
    } else if (*start == ')' && innermost(self) && !innermost(self)->resume) {
        close_group(self);
    } else if (*start == ')') {
        fail_since(self, start, "this ')' closes nothing; in quotes it matches itself");
    } else if (*start == '|') {
        nfa_add_alternative(self->nfa);
        end_literal(self);
    } else if (*start == '*' || *start == '+' || *start == '?') {
        repeat_item(self, start, *start == '+', *start == '?' ? 1 : UNBOUNDED);
    } else if (*start == '{') {
        (g_ascii_isdigit(start[1]) ? read_counts : read_name)(self);
    } else if (*start == '/') {
        start_trailing_context(self, start);
    } else if (*start == '^' && is_first) {
        self->rule->starts_line = true;
    } else if (*start == '$' && self->open_parentheses == 0 && cursor_is_at_gap(self->cursor)) {
        start_trailing_context(self, start);
        ByteSet line_break = {0};
        byte_set_add(&line_break, '\n', false);
        add_set(self, &line_break);
    } else {
        self->cursor->at = start;
    }
    return self->cursor->at != start;
}

/* Returns false at the end of the pattern. */
static bool read_item(Translation *self)
{
    Cursor *cursor = self->cursor;
    const Group *group = innermost(self);
    if (self->flags.ignores_space) {
        bool in_definition = group && group->resume;
        if (cursor_skip_blanks(cursor) || (!in_definition && cursor_take(cursor, "\n")) ||
            (cursor_is_at(cursor, "/*") && cursor_skip_comment(cursor, COMMENTS_C)))
            return true;
    }
    if (!cursor_is_at_gap(self->cursor)) {
        if (*cursor->at == '[' || *cursor->at == '.')
            read_wildcard(self);
        else if (!read_string(self) && !read_operator(self))
            read_byte(self);
    } else if (group && group->resume) {
        close_group(self);
    } else if (group) {
        draft_fail(self->file->draft, group->span,
                   "this '(' is never closed; a space ends a pattern unless it is in quotes");
    } else {
        return false;
    }
    return true;
}

static void finish_rule(Translation *self, Span span)
{
    LexRule *rule = self->rule;
    Nfa *nfa = self->nfa;
    if (self->context && (self->lacks_head || is_part_empty(self))) {
        draft_fail(self->file->draft, span,
                   "trailing context needs a pattern on each side; write \"/\" or \"$\" in quotes "
                   "to match it");
        return;
    }
    nfa_close(nfa);
    if (self->literal && self->literal->len > 0) {
        rule->text = g_strdup(self->literal->str);
        rule->any_case = self->file->any_case;
    } else {
        rule->pattern = pattern_of_states(nfa, 0, nfa_size(nfa));
    }
    if (self->context) {
        rule->head = pattern_of_states(nfa, 0, self->context);
        rule->tail = pattern_of_states(nfa, self->context, nfa_size(nfa));
    }
}

Pattern *flex_any_byte(void)
{
    g_autoptr(Nfa) nfa = nfa_new(&BYTE_SETS, LIMIT_LEXER_BYTES);
    ByteSet all = {0};
    byte_set_invert(&all);
    nfa_add_set(nfa, g_memdup2(&all, sizeof all));
    return pattern_of_states(nfa, 0, nfa_size(nfa));
}

void flex_read_pattern(FlexFile *file, Cursor *cursor, LexRule *rule)
{
    const char *start = cursor->at;
    Span first = {cursor_span(cursor, start).offset, 1};
    g_autoptr(Nfa) nfa = nfa_new(&BYTE_SETS, LIMIT_LEXER_BYTES - file->written_size);
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(Group));
    Translation self = {
        file,
        cursor,
        rule,
        nfa,
        g_string_new(NULL),
        .groups = groups,
        .flags.any_case = file->any_case,
    };
    start_part(&self);
    if (cursor_is_at_gap(cursor))
        draft_fail(file->draft, first, "expected a pattern");
    while (draft_ok(file->draft) && read_item(&self)) {
        if (file->written_size + nfa->written > LIMIT_LEXER_BYTES)
            draft_fail(file->draft, first,
                       "written out in full, the patterns pass the limit of %d MiB",
                       LIMIT_LEXER_BYTES >> 20);
    }
    file->written_size += nfa->written;
    if (draft_ok(file->draft) && draft_require_utf8(file->draft, cursor_span(cursor, start)))
        finish_rule(&self, cursor_span(cursor, start));
    if (!draft_ok(file->draft))
        cursor->at = start;
    end_literal(&self);
}
