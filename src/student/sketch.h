/* The abstract tree as it comes out of the parse tree: bottom up, with its constants unread. */
#pragma once

#include "student/syntax.h"

enum { NO_SKETCH = -1 };

typedef struct {
    SyntaxNode meaning; /* without its text and its constant */
    Span span;
    NodeId origin;
    int first_child;
    int next_sibling;
} SketchNode;

/* An array of SketchNode, whose last is the root. */
GArray *sketch_new(const Trace *trace);
