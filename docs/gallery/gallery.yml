# The README's pictures. scripts/gallery makes them.
defaults:
  size: 960x540
jobs:
  - {grammar: calc, input: "1 + 2 * (3 - 4)", steps: 17, output: lr.png}
  - {grammar: expr-ll1, input: "a + b * c", algorithm: ll1, steps: 11, theme: dark, output: ll.png}
  - {command: automaton, grammar: expr, algorithm: slr1, steps: 23, output: automaton.png}
  - {command: check, grammar: dangling-else, steps: 4, output: conflict.png}
  - {grammar: expr-ambiguous, input: "a + b * c", algorithm: glr, steps: 13, output: glr.png}
  - {grammar: english, input: the child saw a dog, algorithm: cyk, steps: 15, theme: chalkboard, output: cyk.png}
  - {command: compare, grammar: expr-ll1, second-grammar: expr, algorithm: [ll1, slr1], input: "a + b * c", steps: 19, output: compare.png}
  - {program: ../../examples/factorial.student, input: 3, stage: run, steps: 30, output: compiler.png}
