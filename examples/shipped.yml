# Videos of the shipped grammars, each with the method that it is there to teach.
#
#   yacv examples/shipped.yml
#
# The files go to examples/out.
defaults:
  make-folders: true
jobs:
  - {grammar: calc, input: "1 + 2 * (3 - 4)", output: out/calc.mp4}
  - {grammar: expr, input: "id * id + id", algorithm: slr1, output: out/expr.mp4}
  - {grammar: expr-four, input: "id + id * id / id - id", output: out/expr-four.mp4}
  - {grammar: expr-ll1, input: "id + id * id", algorithm: ll1, output: out/expr-ll1.mp4}
  - {grammar: backtrack, input: "c a b d", algorithm: rd, output: out/backtrack.mp4}
  - {grammar: recovery, input: "a = 1 + * 2 ; b = 3 ;", expect-error: true, output: out/recovery.mp4}
  - {grammar: expr-ambiguous, input: "id * id + id", output: out/expr-ambiguous.mp4}

  - grammar: dangling-else
    input: if c then if c then go else stop
    title: The dangling else
    output: out/dangling-else.mp4
  - {grammar: matched-else, input: "if c then if c then go else go", output: out/matched-else.mp4}

  # Each method, and what it can do that the one before cannot.
  - grammar: lr0
    input: "(x, (x))"
    algorithm: lr0
    panels: [tree, stack, items, automaton]
    output: out/lr0.mp4
  - {grammar: slr-not-lr0, input: "n + n + n", algorithm: slr1, output: out/slr-not-lr0.mp4}
  - {grammar: lalr-not-slr, input: "* id = id", algorithm: lalr1, output: out/lalr-not-slr.mp4}
  - {grammar: lr1-not-lalr, input: "[ n )", algorithm: lr1, output: out/lr1-not-lalr.mp4}
  - grammar: lr1-not-lalr
    input: "[ n )"
    algorithm: lalr1
    title: LALR(1) loses a sentence
    expect-error: true
    output: out/lalr-loses.mp4
  - {grammar: ll1-not-slr, input: "up down", algorithm: ll1, output: out/ll1-not-slr.mp4}
  - {grammar: not-lr1, input: "id : go", algorithm: lr1, output: out/not-lr1.mp4}
  - grammar: pairs
    input: c c d c d
    algorithm: lr1
    panels: [tree, stack, items, table]
    output: out/pairs.mp4

  # Recursion and the stack.
  - grammar: parentheses
    input: "(())()"
    algorithm: ll1
    panels: [tree, stack, grammar, derivation]
    output: out/parentheses.mp4
  - {grammar: list-left, input: "a, b, c, d", theme: chalkboard, output: out/list-left.mp4}
  - {grammar: list-right, input: "a, b, c, d", theme: chalkboard, output: out/list-right.mp4}

  # Languages.
  - grammar: statements-ll1
    input: "while n do n := n - 1 ; print n end"
    algorithm: ll1
    theme: dark
    output: out/statements-ll1.mp4
  - {grammar: lambda, input: "λf. λx. f (f x)", theme: contrast, output: out/lambda.mp4}
  - {grammar: regex, input: "(a|b)*ab", size: 1440x1080, output: out/regex.mp4}
  - grammar: english
    input: the child saw a dog with a telescope
    panels: [tree]
    output: out/english.mp4
  - grammar: russian
    input: число + ( число + число )
    theme: russian.yml
    output: out/russian.mp4
  - grammar: json
    input-file: course.json
    panels: [tree, stack, source]
    speed: 2
    output: out/json.mp4
  - grammar: small-c
    input-file: gcd.txt
    panels: [tree, stack, source, table]
    collapse-units: true
    speed: 2
    output: out/small-c.mp4
  - {program: factorial.student, input: 3, output: out/student.mp4}
