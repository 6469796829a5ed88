sources += files(
  'driver.c',
  'expected.c',
  'machine.c',
  'parse.c',
  'rejection.c',
)
