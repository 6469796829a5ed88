sources += files(
  'cyk.c',
  'cyk_chart.c',
  'cyk_forest.c',
  'descent.c',
  'driver.c',
  'expected.c',
  'completion.c',
  'glr.c',
  'loss.c',
  'machine.c',
  'parse.c',
  'rejection.c',
)
