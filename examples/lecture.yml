# All that one lecture on LR parsing needs: a deck, Beamer slides, a picture for the course's page
# and an exercise.
#
#   yacv examples/lecture.yml
#
# The files go to examples/out.
defaults:
  grammar: expr
  algorithm: slr1
  make-folders: true
jobs:
  - input: id + id * id
    title: Shift and reduce
    caption:
      9: Why not reduce E + T?
    reason:
      9: "* cannot follow an E, so state 9 shifts. This is how the grammar gives * its precedence."
    rest:
      9: 6
    output: [out/lecture.pptx, out/lecture.tex]
  - input: id + id * id
    size: 720p
    speed: 1.5
    output: out/lecture.gif
  - command: tree
    input: id + id * id
    output: out/lecture-tree.svg
  - command: automaton
    theme: print
    output: out/exercise-automaton.pdf
  - command: table
    theme: print
    blank: true
    output: out/exercise-table.pdf
