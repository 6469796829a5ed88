libraries += dependency('gmp', include_type: 'system')
sources += files(
  'comparison.c',
  'difference.c',
  'gss.c',
  'packed.c',
  'trace.c',
  'trees.c',
)
