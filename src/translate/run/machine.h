/* What the parts of the evaluator share. */
#pragma once

#include "translate/code/program.h"

/* A finished symbol. A token's value is worked out when it is first read. */
typedef struct {
    const char *name; /* in a binding */
    NodeId node;
    Value value;
} Slot;

/* One use of a written rule, which EBNF may have spread over several nodes. */
typedef struct {
    Value own;
    bool is_default; /* nothing but the default action has set it */
    NodeId shown_at; /* the node that last showed `own` */
    SymbolId symbol;
    int inherited_count; /* of the fields of `own` */
    guint first_binding;
} Activation;

static inline void set_own(Activation *activation, Value value)
{
    activation->own = value;
    activation->is_default = false;
}

typedef enum {
    FLOW_ON,
    FLOW_BREAK,
    FLOW_CONTINUE,
    FLOW_UNSURE, /* what follows may or may not run */
    FLOW_STOP,
} Flow;

/* Whether a routine has returned. */
typedef enum { LEAVING_NOT, LEAVING_SURELY, LEAVING_PERHAPS } Leaving;

/* A lasting variable or an element that has been set. */
typedef struct {
    Variable *variable;
    const char *name;
    Value index; /* of an element */
    Value value; /* of an element, with its variable's generation */
    int generation;
    Value recorded;
} Holder;

typedef struct Recorder Recorder;
typedef struct TokenReader TokenReader;

struct Machine {
    Program *program;
    Store *store;
    const Trace *trace;
    Translation *translation; /* NULL for the machine that runs Flex actions */
    TokenReader *token_reader;
    Recorder *recorder; /* or NULL */

    GArray *stack;    /* of Slot, as a bottom-up parser would have it */
    GArray *bindings; /* of Slot */
    NodeId node;      /* whose action runs */
    guint base;       /* where its children start on the stack */
    Activation *activation;

    Flow flow;
    Leaving leaving;
    FaultKind fault;
    const char *message;

    /* Of the latest action. */
    bool is_heard; /* the parser acts on its errors, so they are no faults */
    Steering steering;
    Span doubt; /* steering that may or may not have happened; else empty */

    int64_t calls[EXPOSED_TO_LEXER]; /* not evaluated; by the exposure that they reach */
    int64_t work;                    /* of all loops and routines */
    int loop_depth;                  /* a routine counts as a loop */
    int call_nesting;                /* the depths of the routines under way, added up */
    GHashTable *elements;            /* a set of Holder */
    GPtrArray *holders; /* of lasting variables, in the order in which they were first set */
};

/* machine.c */

void machine_init(Machine *machine, Program *program, const Trace *trace);
void machine_finish(Machine *machine);

/* Likewise for the actions of a translation, of which it runs all that precedes the parse. */
void machine_start(Machine *machine, Program *program, Translation *translation);

/* Runs the action of a Yacc rule whose handle is on the stack, with no node and no record, and
 * returns its value. The stack stays as it is. */
Value machine_rehearse(Machine *machine, RuleId rule);

static inline bool machine_has_stopped(const Machine *machine)
{
    return machine->fault != FAULT_NONE || machine->flow == FLOW_STOP ||
           machine->leaving != LEAVING_NOT;
}

/* Only loops and routines can run away, so only their work counts. Long strings add theirs. */
static inline void machine_charge(Machine *machine, gsize operations)
{
    machine->work += machine->loop_depth > 0 ? (int64_t)operations : 0;
}

/* evaluate.c */

/* Never of SORT_NONE. */
Value evaluate(Machine *machine, const Code *code);

/* The first operand that is unknown, which has the first cause; else one caused by `code`. */
Value unknown_from(const Code *code, const Value *operands, int count);

Value apply_operator(Machine *machine, const Code *code, Value left, Value right);

typedef enum { TRUTH_FALSE, TRUTH_TRUE, TRUTH_UNKNOWN } Verdict;
Verdict verdict_of(Value value);

/* Whether an index lies within a string, or at its end. */
bool string_reaches(Machine *machine, const char *text, int64_t index);

/* Makes the places that hold `old` hold `changed`, where they are in reach of the action. */
void replace_shared(Machine *machine, Value old, Value changed);

/* execute.c */

void execute(Machine *machine, const Code *code);

/* Makes unknown all that the code may change. */
void lose_effects(Machine *machine, const Code *code, Value unknown);

/* Notes code that is not evaluated, for the variables that it may reach and for the output. */
void note_unknown_code(Machine *machine, const Code *code);

/* call.c */

Value call_routine(Machine *machine, const Code *call);

/* places.c */

Value read_place(Machine *machine, const Code *place);

/* The place's index, if it has one, evaluated once for a compound assignment. */
typedef struct {
    const Code *code;
    Value index;
} Target;

Target target_of(Machine *machine, const Code *place);
Value read_target(Machine *machine, Target target);

/* Returns the value as it was stored. */
Value write_target(Machine *machine, Target target, Value value);

void lose_place(Machine *machine, const Code *place, Value unknown);

/* Works out a token's value if need be. */
Value read_slot(Machine *machine, Slot *slot);

/* variables.c */

GHashTable *elements_new(void);
Value variable_read(Machine *machine, Variable *variable);
void variable_write(Machine *machine, Variable *variable, Value value);
Value element_read(Machine *machine, Variable *array, Value index);
void element_write(Machine *machine, Variable *array, Value index, Value value);
Value holder_value(Machine *machine, const Holder *holder);

/* printing.c */

void print_gap(Machine *machine);

/* As Java's + would write it. Returns false, having written nothing, if that is not known. */
bool append_as_text(const Machine *machine, GString *text, Value value);

Value run_printf(Machine *machine, const Code *call, const Value *arguments);
Value run_fprintf(Machine *machine, const Code *call, const Value *arguments);
Value run_sprintf(Machine *machine, const Code *call, const Value *arguments);
Value run_format(Machine *machine, const Code *call, const Value *arguments);
Value run_print(Machine *machine, const Code *call, const Value *arguments);
Value run_print_line(Machine *machine, const Code *call, const Value *arguments);
Value run_putchar(Machine *machine, const Code *call, const Value *arguments);

/* library.c. Stores what a function such as strcpy() wrote to its argument. */
void write_argument(Machine *machine, const Code *call, const Value *arguments, Value value);

/* token_values.c */

TokenReader *token_reader_new(Program *program, const Trace *trace, Lexer *lexer);
void token_reader_free(TokenReader *reader);

Value token_value(Machine *machine, NodeId id);

/* As in $NUM.text or num.val. */
Value token_attribute(Machine *machine, NodeId id, const char *name);

/* What a value of SORT_TOKEN is, once its type is known. */
Value token_as(Value token, Sort type, FaultKind *fault);

/* recorder.c. Each does nothing for a NULL recorder. */

Recorder *recorder_new(Machine *machine);
void recorder_free(Recorder *recorder);

void record_source(Recorder *recorder, NodeId node);
void record_operand(Recorder *recorder, Span span, Value value);
void record_statement(Recorder *recorder, const Code *statement, Value result);
void record_default(Recorder *recorder, Value value);

/* Ends an evaluation, of which the recorder knows the sources and the working. */
void record_evaluation(Recorder *recorder, Evaluation evaluation);
