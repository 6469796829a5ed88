# A lecture on LL and LR parsing, as in docs/tutorial.md. `yacv lecture.yml` writes to out/ what
# slides.tex, handout.tex and index.html need.
defaults:
  grammar: lr.txt
  algorithm: slr1
  input: a + b * c
  make-folders: true
jobs:
  # Slides. With .pptx for .tex, each is a PowerPoint deck.
  - {command: transform, output: out/transform.tex}
  - {command: sets, grammar: ll.txt, steps: 0-, output: out/sets.tex}
  - {command: table, grammar: ll.txt, algorithm: ll1, steps: 0-, output: out/ll-table.tex}
  - {grammar: ll.txt, algorithm: ll1, output: [out/ll.tex, out/ll.html]}
  - {command: automaton, steps: 0-, output: out/states.tex}
  - {command: table, steps: 0-, output: out/lr-table.tex}
  - caption: {9: "Why not reduce E + T?"}
    reason: {9: "* cannot follow an E, so state 9 shifts. That gives * its precedence."}
    output: [out/lr.tex, out/lr.html]
  - command: compare
    grammar: ll.txt
    second-grammar: lr.txt
    algorithm: [ll1, slr1]
    output: out/both.tex

  # The handout.
  - {command: sets, grammar: ll.txt, blank: true, output: out/blank-sets.tex}
  - {command: table, grammar: ll.txt, algorithm: ll1, blank: true, output: out/blank-ll.tex}
  - {command: automaton, theme: print, output: out/automaton.pdf}
  - {command: table, theme: print, blank: true, output: out/blank-lr.pdf}
  - {input: a * b, blank: true, output: out/blank-steps.tex}
