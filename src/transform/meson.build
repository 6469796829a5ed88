sources += files(
  'chomsky.c',
  'factoring.c',
  'normal_form.c',
  'nonempty.c',
  'recursion.c',
  'rewriter.c',
  'transformation.c',
  'writing.c',
)
