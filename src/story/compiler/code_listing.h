/* The numbered instructions, under the names of their routines. It scrolls. */
#pragma once

#include "story/compiler/stories.h"

typedef struct CodeListing CodeListing;

/* What a step is about. Either may be NO_ADDRESS. */
typedef struct {
    Address lit;
    Address other; /* shown too if both fit, such as a jump's target */
} CodeFocus;

typedef CodeFocus (*CodeFocusFunc)(const void *data, int step);

/* Its size in ems, without the heading. Long operands are cut. */
Size code_listing_extent(const Bytecode *code, const Canvas *gauge);

typedef struct {
    const Bytecode *code;
    Rect area; /* with the heading */
    double largest_type;
    int step_count;
    CodeFocusFunc focus;
    const void *data; /* must outlive the listing */
} CodeListingSpec;

CodeListing *code_listing_new(CodeListingSpec spec, const Canvas *gauge);
void code_listing_free(CodeListing *listing);

typedef struct {
    Address count;       /* of the instructions that exist yet */
    Address last_label;  /* routines that start after it do not */
    const Address *open; /* the jumps that have no target yet */
    int open_count;
    Accent accent;         /* of the lit row */
    bool has_arrow;        /* from the lit row to the other */
    bool has_counter;      /* the other row is the machine's next */
    const Motion *arrival; /* of the lit row's texts, if they are new; NULL for the usual one */
    const Motion *patch;   /* likewise of its operand alone */
} CodeView;

/* The light moves with the canvas's motion. Each row has the topic TOPIC_INSTRUCTION. */
void code_listing_draw(const CodeListing *listing, const Canvas *canvas, int step, CodeView view);

/* Where an instruction's text and its operand lie, or would; empty if that is out of view. */
Rect code_listing_row(const CodeListing *listing, int step, Address address);
Rect code_listing_operand(const CodeListing *listing, int step, Address address);

/* "ILOAD 2", and with the variable's name "ILOAD 2 (sum)". The caller frees it. */
char *instruction_text(const Bytecode *code, Address address, bool names_variable);
