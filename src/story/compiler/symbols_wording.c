#include "story/compiler/symbols_wording.h"

/* The keys of a step's headline and reason, after "symbols-". */
typedef struct {
    const char *headline, *reason;
} Keys;

static const char *operation_reason(SyntaxOperator operation)
{
    return operation <= OPERATOR_REMAINDER ? "type-arithmetic"
           : operation <= OPERATOR_UNEQUAL ? "type-comparison"
           : operation <= OPERATOR_OR      ? "type-logic"
                                           : "type-unary";
}

static const char *type_reason(const SyntaxNode *node)
{
    static const char *const KEYS[] = {
        [SYNTAX_CALL] = "type-call",         [SYNTAX_INDEX] = "type-index",
        [SYNTAX_NEW_ARRAY] = "type-new",     [SYNTAX_LENGTH] = "type-length",
        [SYNTAX_CONSTANT] = "type-constant", [SYNTAX_STRING] = "type-string"};
    bool is_operation = node->kind == SYNTAX_BINARY || node->kind == SYNTAX_UNARY;
    return is_operation ? operation_reason(node->operation) : KEYS[node->kind];
}

static const char *fit_reason(SyntaxKind parent)
{
    return parent == SYNTAX_CALL       ? "fit-argument"
           : parent == SYNTAX_RETURN   ? "fit-result"
           : parent == SYNTAX_VARIABLE ? "fit-variable"
           : parent == SYNTAX_ASSIGN   ? "fit-assignment"
                                       : "fit-condition";
}

static Keys keys_of(const SymbolsScript *script, const CheckEvent *event)
{
    static const char *const DECLARED[] = {"declare-global", "declare-function",
                                           "declare-parameter", "declare-local"};
    const SyntaxNode *node = &script->syntax->nodes[event->node];
    switch (event->kind) {
    case CHECKED_OPEN:
        return node->kind == SYNTAX_PROGRAM    ? (Keys){"open-global", "open-global-reason"}
               : node->kind == SYNTAX_FUNCTION ? (Keys){"open-function", "open-function-reason"}
                                               : (Keys){"open-block", "open-block-reason"};
    case CHECKED_CLOSE:
        if (node->kind == SYNTAX_PROGRAM)
            return (Keys){"verdict", "verdict-reason"};
        return (Keys){node->kind == SYNTAX_FUNCTION ? "close-function" : "close-block",
                      "close-reason"};
    case CHECKED_DECLARE:
        return (Keys){"declare",
                      DECLARED[symbol_table_at(script->table, event->declaration)->kind]};
    case CHECKED_RESOLVE:
        return (Keys){"resolve",
                      node->kind == SYNTAX_CALL ? "resolve-function" : "resolve-variable"};
    case CHECKED_TYPE:
        return (Keys){"type", type_reason(node)};
    default:
        return (Keys){
            "fit",
            fit_reason(
                script->syntax->nodes[syntax_shape(script->syntax, event->node)->parent].kind)};
    }
}

static Wording error_wording(const SymbolsScript *script, const Theme *theme)
{
    const ProgramFault *fault = &script->compilation->fault;
    return wording_new(theme, "symbols-error", theme->colors.error.text, NULL,
                       (Filler[]){{"line", .number = source_line_number(script->compilation->source,
                                                                        fault->span.offset)},
                                  {"message", .text = fault->message, .color = &theme->colors.text},
                                  {0}});
}

static int declared_line(const SymbolsScript *script, DeclarationId declaration)
{
    return syntax_line(script->syntax, symbol_table_at(script->table, declaration)->node);
}

Wording symbols_wording(const SymbolsScript *script, const Theme *theme, int step)
{
    if (step == 0)
        return stage_wording(theme, "symbols-opening", NULL, NULL);
    const CheckEvent *event = &symbols_turn(script, step)->event;
    if (event->kind == CHECKED_ERROR)
        return error_wording(script, theme);
    const Syntax *syntax = script->syntax;
    const AbstractNode *shape = syntax_shape(syntax, event->node);
    const Declaration *named = event->declaration == NO_DECLARATION
                                   ? NULL
                                   : symbol_table_at(script->table, event->declaration);
    bool is_declared_type = named && event->kind != CHECKED_TYPE;
    g_autofree char *type = is_declared_type
                                ? symbol_table_type_text(script->table, event->declaration)
                                : g_strdup(type_name(event->type));
    g_autofree char *text = syntax_excerpt(syntax, event->node);
    g_autofree char *scope = scope_title(script, theme, named ? named->scope : event->scope);
    DataType operand = shape->child_count > 0 ? script->table->types[event->node + 1] : TYPE_VOID;
    Color color = type_color(theme, event->type);
    Color operand_color = type_color(theme, operand);
    const Color *plain = &theme->colors.text;
    const Filler fillers[] = {
        {"name", .text = syntax->nodes[event->node].text, .font = &SYMBOL_BOLD, .color = plain},
        {"text", .text = text, .font = &SYMBOL_BOLD, .color = plain},
        {"node", .text = shape->label, .font = &SYMBOL_BOLD, .color = plain},
        {"parent", .text = syntax_shape(syntax, MAX(shape->parent, 0))->label, .font = &SYMBOL_BOLD,
         .color = plain},
        {"type", .text = type, .font = &SYMBOL_BOLD, .color = &color},
        {"operand", .text = type_name(operand), .font = &SYMBOL_BOLD, .color = &operand_color},
        {"scope", .text = scope},
        {"line", .number = named ? declared_line(script, event->declaration)
                                 : syntax_line(syntax, event->node)},
        {"slot", .number = named ? named->slot : 0},
        {0}};
    Keys keys = keys_of(script, event);
    g_autofree char *headline = g_strconcat("symbols-", keys.headline, NULL);
    g_autofree char *reason = g_strconcat("symbols-", keys.reason, NULL);
    Wording wording = stage_wording(theme, headline, reason, fillers);
    if (event->kind == CHECKED_DECLARE && named && named->hides != NO_DECLARATION)
        phrase_add_sentence(
            wording.reason, theme, "symbols-hides",
            (Filler[]){{"line", .number = declared_line(script, named->hides)}, {0}});
    return wording;
}
