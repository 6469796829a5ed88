/* The stated limits. Each is far above real use, and input past one is refused by name. */
#pragma once

enum {
    LIMIT_FILE_BYTES = 64 * 1024 * 1024,
    LIMIT_YAML_BYTES = 1024 * 1024,
    LIMIT_YAML_NESTING = 32,
    LIMIT_YAML_ANCHORS = 1000,
    LIMIT_JOBS = 1000,
    LIMIT_JOB_VALUES = 50000, /* both count each use of an alias or a default */
    LIMIT_JOB_BYTES = 16 * 1024 * 1024,

    LIMIT_GRAMMAR_NESTING = 200,
    LIMIT_SYMBOLS = 20000,
    LIMIT_RULES = 50000,
    LIMIT_SYMBOL_BYTES = 1000,
    LIMIT_EBNF_COUNT = 128,         /* as in 3 * x */
    LIMIT_CLASS_ALTERNATIVES = 128, /* characters of a class outside a lexical rule */
    LIMIT_GRAMMAR_SIZE = 500000,    /* symbols in all the right sides together */
    LIMIT_GRAMMAR_PATTERN_BYTES = 4 * 1024 * 1024, /* lexical rules, with their parts written out */

    LIMIT_TOKENS = 5000000,
    LIMIT_ATTACHED_NODES = 32, /* of a token that is a hyperedge */
    LIMIT_LEXER_RULES = 10000,
    LIMIT_LEXER_MODES = 256,
    LIMIT_LEXER_BYTES = 8 * 1024 * 1024, /* a Flex file; also its patterns, written out in full */
    LIMIT_SCAN_WORK = 30000000,          /* that no match accounts for; see lexer/match/work.h */
    LIMIT_SCAN_WORK_PER_BYTE = 128,      /* more, for each byte of the input */
    LIMIT_SCAN_WORK_PER_RULE = 16384,    /* and for each rule, to build its automaton */
    LIMIT_ACTION_TOKENS = 2000000,       /* of C in all Flex actions, with macros written out */

    LIMIT_LOG_BYTES = 512 * 1024 * 1024,
    LIMIT_NESTED_PARSES = 100, /* in a log; a deeper one counts as the next */

    /* Past these, what actions compute is unknown or cut short; nothing is refused for them. */
    LIMIT_LOOP_WORK = 20000000, /* operations in all the loops and functions of all actions */
    LIMIT_CALL_NESTING = 1000,  /* statements and expressions, through all the calls under way */
    LIMIT_ARGUMENTS = 32,       /* of a call; also the parameters and locals of a function */
    LIMIT_VALUE_BYTES = 512 * 1024 * 1024,
    LIMIT_OUTPUT_BYTES = 64 * 1024 * 1024,
    LIMIT_VALUE_TEXT_BYTES = 1024 * 1024,

    LIMIT_STATES = 200000,
    LIMIT_ITEMS = 40000000, /* in all the states of an automaton */
    LIMIT_LOOKAHEAD_BYTES = 256 * 1024 * 1024,
    LIMIT_TABLE_ACTIONS = 10000000, /* those in an LL(1) table, or in dispute in an LR table */
    LIMIT_STEPS = 30000000,
    LIMIT_DESCENT_STEPS = 10000000, /* each keeps more, since any may be undone */
    LIMIT_GLR_WORK = 10000000,      /* links followed while more than one move is possible */
    LIMIT_CHART_TOKENS = 5000,
    LIMIT_CHART_WORK = 1000000000, /* words of bit sets joined, and rules tried */
    LIMIT_CHART_BYTES = 512 * 1024 * 1024,
    LIMIT_CHART_READINGS = 10000000, /* in the forest that is read out of a chart */
    LIMIT_TRANSFORM_WORK = 10000000, /* symbols copied or compared in all the rewritings */

    /* These bound what is explained; nothing is refused for them. */
    LIMIT_SENTENCE_WORK = 50000000, /* Earley items, to tell whether a rejected input is one */
    LIMIT_EXPLAINED_CAUSES = 200,
    LIMIT_EXAMPLE_NODES = 10000,
    LIMIT_AMBIGUITY_STACK = 48,      /* states on the stack of either parser that seeks two trees */
    LIMIT_AMBIGUITY_STEPS = 3000000, /* for all causes together; likewise the next */
    LIMIT_EXAMPLE_STEPS = 10000000,

    /* A STUDENT program that passes one of these has a run-time error. */
    LIMIT_RUN_STEPS = 1000000000, /* unless --max-steps is given */
    LIMIT_RUN_CALLS = 1000000,
    LIMIT_RUN_STACK_WORDS = 16 * 1024 * 1024,
    LIMIT_RUN_HEAP_BYTES = 512 * 1024 * 1024,
    LIMIT_RUN_TEXT_BYTES = 16 * 1024 * 1024, /* of input, and of output */
    LIMIT_EXCERPT_STEPS = 10000,

    LIMIT_STORY_STEPS = 100000,
    LIMIT_REPEATED_NODES = 1000000, /* in a tree, from a forest or from terms used twice */
    LIMIT_MELT_NODES = 1000000,     /* in a parse tree that melts in a story */
    LIMIT_FIGURE_NODES = 20000,
    LIMIT_FIGURE_FOREST = 1200, /* nodes of a packed forest; also readings */
    LIMIT_FIGURE_STATES = 500,
    LIMIT_FIGURE_ITEMS = 10000,
    LIMIT_FIGURE_RULES = 10000, /* before and after a transformation */
    LIMIT_FIGURE_CELLS = 100000,
    LIMIT_FIGURE_CHART_TOKENS = 100,
    LIMIT_SPEED = 100, /* times faster or slower */
    LIMIT_REST_SECONDS = 3600,

    LIMIT_FRAME_SIDE = 8192,
    LIMIT_PNG_SIDE = 16384, /* a figure grows with its content, and then with --size */
    LIMIT_SMALLEST_FRAME_SIDE = 120,
    LIMIT_FRAME_ASPECT = 4,
    LIMIT_FPS = 240,
    LIMIT_FRAMES = 20000000,
    LIMIT_SLIDES = 10000, /* in a PowerPoint deck */
};
