/* One walk over each definition. A node emits its instructions as it is left; one that jumps also
 * emits between its children. */
#include "student/code.h"

typedef struct {
    Bytecode *code;
    const SymbolTable *symbols;
    const Syntax *syntax;
    Address *open_jumps;  /* by node: its jump that waits for a target, or NO_ADDRESS */
    Address *starts;      /* by node: where its code begins */
    DeclarationId locals; /* the latest in scope */
    Address landing;      /* the latest target of a jump forward */
    int height;           /* of the operand stack after the last instruction */
} Generator;

static Address here(const Generator *generator)
{
    return (Address)generator->code->instructions->len;
}

static void record(Generator *generator, CodeEventKind kind, Address address, AbstractId node)
{
    CodeEvent event = {kind, address, node};
    if (generator->code->events)
        g_array_append_val(generator->code->events, event);
}

/* The result is for the caller to fill in, before the next instruction is emitted. */
static Instruction *emit_about(Generator *generator, AbstractId node, Opcode opcode,
                               DeclarationId subject)
{
    Bytecode *code = generator->code;
    Address address = here(generator);
    Instruction instruction = {
        .opcode = opcode,
        .operand = subject == NO_DECLARATION ? 0 : symbol_table_at(code->symbols, subject)->slot,
        .subject = subject,
        .locals = generator->locals,
        .node = node,
        .span = syntax_shape(generator->syntax, node)->span,
    };
    g_array_append_val(code->instructions, instruction);
    record(generator, CODED_EMIT, address, node);

    Routine *routine = &g_array_index(code->routines, Routine, code->routines->len - 1);
    generator->height += bytecode_pushes(code, address) - bytecode_pops(code, address);
    routine->operand_count = MAX(routine->operand_count, generator->height);
    routine->end = address + 1;
    return bytecode_at(code, address);
}

static Instruction *emit(Generator *generator, AbstractId node, Opcode opcode)
{
    return emit_about(generator, node, opcode, NO_DECLARATION);
}

static void emit_constant(Generator *generator, AbstractId node, DataType type, int32_t bits)
{
    Instruction *instruction = emit(generator, node, type_is_array(type) ? OP_AEMPTY : OP_ICONST);
    instruction->type = type;
    instruction->operand = bits;
}

static void emit_access(Generator *generator, AbstractId node, DeclarationId variable, bool stores)
{
    const Declaration *declaration = symbol_table_at(generator->symbols, variable);
    Opcode opcode = stores ? OP_ISTORE : OP_ILOAD;
    if (declaration->kind == DECLARED_GLOBAL)
        opcode = stores ? OP_GSTORE : OP_GLOAD;
    else if (type_is_array(declaration->type))
        opcode = stores ? OP_ASTORE : OP_ALOAD;
    emit_about(generator, node, opcode, variable);
}

/* Into the first child of an assignment or a `read`. */
static void emit_store(Generator *generator, AbstractId node)
{
    if (generator->syntax->nodes[node + 1].kind == SYNTAX_INDEX)
        emit(generator, node, OP_IASTORE);
    else
        emit_access(generator, node, generator->symbols->named[node + 1], true);
}

/* Points the node's open jump at the next instruction. */
static void patch(Generator *generator, AbstractId node)
{
    Address jump = generator->open_jumps[node];
    if (jump == NO_ADDRESS)
        return;
    bytecode_at(generator->code, jump)->operand = generator->landing = here(generator);
    record(generator, CODED_PATCH, jump, node);
    generator->open_jumps[node] = NO_ADDRESS;
}

static void emit_test(Generator *generator, AbstractId node)
{
    generator->open_jumps[node] = here(generator);
    emit(generator, node, OP_IF_FALSE)->span = syntax_shape(generator->syntax, node + 1)->span;
}

/* Ends the code for a true test with a jump over that for a false one, which comes next. */
static void emit_otherwise(Generator *generator, AbstractId node, Span span)
{
    Address jump = here(generator);
    emit(generator, node, OP_GOTO)->span = span;
    patch(generator, node);
    generator->open_jumps[node] = jump;
}

/* Of the two ways through `and` or `or`, only one leaves its value. */
static void emit_other_value(Generator *generator, AbstractId node)
{
    emit_otherwise(generator, node, syntax_shape(generator->syntax, node)->span);
    generator->height--;
}

static bool short_circuits(const SyntaxNode *node)
{
    return node->kind == SYNTAX_BINARY && node->operation >= OPERATOR_AND;
}

/* Follows a child of `node`. */
static void emit_between(Generator *generator, AbstractId node, AbstractId child)
{
    const SyntaxNode *parent = &generator->syntax->nodes[node];
    bool is_first = child == node + 1;
    bool is_last =
        syntax_shape(generator->syntax, child)->end == syntax_shape(generator->syntax, node)->end;
    if (is_first &&
        (parent->kind == SYNTAX_IF || parent->kind == SYNTAX_WHILE || short_circuits(parent)))
        emit_test(generator, node);
    if (is_first && short_circuits(parent) && parent->operation == OPERATOR_OR) {
        emit_constant(generator, node, TYPE_BOOL, true);
        emit_other_value(generator, node);
    }
    if (parent->kind != SYNTAX_IF || is_first || is_last)
        return;
    if (generator->symbols->completes[child])
        emit_otherwise(generator, node, syntax_closing_sign(generator->syntax, child));
    else
        patch(generator, node);
}

static void emit_binary(Generator *generator, AbstractId node)
{
    SyntaxOperator operation = generator->syntax->nodes[node].operation;
    if (operation == OPERATOR_AND) {
        emit_other_value(generator, node);
        emit_constant(generator, node, TYPE_BOOL, false);
    }
    if (operation >= OPERATOR_AND)
        patch(generator, node);
    else
        emit(generator, node, (Opcode)(OP_IADD + (int)operation));
}

static void emit_variable(Generator *generator, AbstractId node)
{
    DeclarationId variable = generator->symbols->named[node];
    const Declaration *declaration = symbol_table_at(generator->symbols, variable);
    if (syntax_shape(generator->syntax, node)->child_count == 0)
        emit_constant(generator, node, declaration->type, 0);
    emit_access(generator, node, variable, true);
    if (declaration->kind == DECLARED_LOCAL)
        generator->locals = variable;
}

static void emit_loop_end(Generator *generator, AbstractId node)
{
    Instruction *jump = emit(generator, node, OP_GOTO);
    jump->operand = generator->starts[node];
    jump->span = syntax_closing_sign(generator->syntax, node);
    patch(generator, node);
}

static void emit_call(Generator *generator, AbstractId node, DeclarationId function,
                      bool drops_result, Span span)
{
    emit_about(generator, node, OP_CALL, function)->span = span;
    if (drops_result && symbol_table_at(generator->symbols, function)->type != TYPE_VOID)
        emit(generator, node, OP_POP)->span = span;
}

static Opcode return_of(DataType type)
{
    return type == TYPE_VOID ? OP_RETURN : type_is_array(type) ? OP_ARETURN : OP_IRETURN;
}

/* The locals of a function's body stay in scope for the return at its closing brace. */
static void leave_block(Generator *generator, AbstractId block)
{
    AbstractId parent = syntax_shape(generator->syntax, block)->parent;
    const SyntaxNode *function = &generator->syntax->nodes[parent];
    /* Even a jump that is never taken stays within its function. */
    bool is_reached = generator->symbols->completes[block] || generator->landing == here(generator);
    if (function->kind == SYNTAX_FUNCTION && is_reached) {
        if (function->type != TYPE_VOID)
            emit_constant(generator, parent, function->type, 0);
        emit(generator, parent, return_of(function->type))->span =
            syntax_closing_sign(generator->syntax, block);
    }
    while (generator->locals != NO_DECLARATION) {
        const Declaration *local = symbol_table_at(generator->symbols, generator->locals);
        if (local->node < block)
            break;
        generator->locals = local->follows;
    }
}

static void leave_expression(Generator *generator, AbstractId id)
{
    const SyntaxNode *node = &generator->syntax->nodes[id];
    const AbstractNode *shape = syntax_shape(generator->syntax, id);
    if (node->kind == SYNTAX_CONSTANT)
        emit_constant(generator, id, node->type, node->constant);
    else if (node->kind == SYNTAX_NAME)
        emit_access(generator, id, generator->symbols->named[id], false);
    else if (node->kind == SYNTAX_BINARY)
        emit_binary(generator, id);
    else if (node->kind == SYNTAX_UNARY)
        emit(generator, id, node->operation == OPERATOR_NOT ? OP_NOT : OP_INEG);
    else if (node->kind == SYNTAX_INDEX)
        emit(generator, id, OP_IALOAD)->type = generator->symbols->types[id];
    else if (node->kind == SYNTAX_NEW_ARRAY)
        emit(generator, id, OP_NEWARRAY)->type = node->type;
    else if (node->kind == SYNTAX_LENGTH)
        emit(generator, id, OP_ARRAYLENGTH);
    else if (node->kind == SYNTAX_CALL)
        emit_call(generator, id, generator->symbols->named[id],
                  generator->syntax->nodes[shape->parent].kind == SYNTAX_BLOCK, shape->span);
}

static void leave(Generator *generator, AbstractId id)
{
    const DataType *types = generator->symbols->types;
    bool has_child = syntax_shape(generator->syntax, id)->child_count > 0;
    switch (generator->syntax->nodes[id].kind) {
    case SYNTAX_PARAMETER:
        generator->locals = generator->symbols->named[id];
        break;
    case SYNTAX_VARIABLE:
        emit_variable(generator, id);
        break;
    case SYNTAX_BLOCK:
        leave_block(generator, id);
        break;
    case SYNTAX_READ:
        emit(generator, id, OP_READ)->type = types[id + 1];
        emit_store(generator, id);
        break;
    case SYNTAX_ASSIGN:
        emit_store(generator, id);
        break;
    case SYNTAX_IF:
        patch(generator, id);
        break;
    case SYNTAX_WHILE:
        emit_loop_end(generator, id);
        break;
    case SYNTAX_RETURN:
        emit(generator, id, return_of(has_child ? types[id + 1] : TYPE_VOID));
        break;
    case SYNTAX_PRINT:
        if (types[id + 1] == TYPE_STRING)
            emit(generator, id, OP_PRINTS)->operand = id + 1;
        else
            emit(generator, id, OP_PRINT);
        break;
    default:
        if (!syntax_is_target(generator->syntax, id))
            leave_expression(generator, id);
    }
}

static void generate(Generator *generator, AbstractId definition)
{
    for (SyntaxWalk walk = {definition, false};; syntax_walk_on(generator->syntax, &walk)) {
        if (!walk.leaving) {
            generator->starts[walk.node] = here(generator);
            continue;
        }
        leave(generator, walk.node);
        if (walk.node == definition)
            return;
        emit_between(generator, syntax_shape(generator->syntax, walk.node)->parent, walk.node);
    }
}

static void start_routine(Generator *generator, AbstractId node)
{
    Routine routine = {generator->symbols->named[node], here(generator), here(generator), 0};
    g_array_append_val(generator->code->routines, routine);
    generator->locals = NO_DECLARATION;
    record(generator, CODED_ROUTINE, routine.start, node);
}

static void generate_all(Generator *generator, SyntaxKind kind)
{
    const Syntax *syntax = generator->syntax;
    for (AbstractId id = 1; id < syntax->tree->count; id = syntax_shape(syntax, id)->end) {
        if (syntax->nodes[id].kind != kind)
            continue;
        if (kind == SYNTAX_FUNCTION)
            start_routine(generator, id);
        /* Globals start as zero, and a function that ran earlier may have set one. */
        if (syntax_shape(syntax, id)->child_count > 0)
            generate(generator, id);
    }
}

Bytecode *bytecode_new(const SymbolTable *symbols, bool record)
{
    const Syntax *syntax = symbols->syntax;
    Bytecode *code = g_new(Bytecode, 1);
    *code = (Bytecode){symbols, g_array_new(FALSE, FALSE, sizeof(Instruction)),
                       g_array_new(FALSE, FALSE, sizeof(Routine)),
                       record ? g_array_new(FALSE, FALSE, sizeof(CodeEvent)) : NULL};
    g_autofree Address *open_jumps = g_new(Address, (gsize)syntax->tree->count);
    g_autofree Address *starts = g_new(Address, (gsize)syntax->tree->count);
    Generator generator = {code,   symbols,        syntax,     open_jumps,
                           starts, NO_DECLARATION, NO_ADDRESS, 0};

    AbstractId entry = symbol_table_at(symbols, symbols->main)->node;
    start_routine(&generator, 0);
    generate_all(&generator, SYNTAX_VARIABLE);
    emit_call(&generator, 0, symbols->main, true, syntax->nodes[entry].token);
    emit(&generator, 0, OP_HALT)->span = syntax_closing_sign(syntax, entry);
    generate_all(&generator, SYNTAX_FUNCTION);
    return code;
}
