sources += files(
  'driver.c',
  'expected.c',
  'glr.c',
  'machine.c',
  'parse.c',
  'rejection.c',
)
