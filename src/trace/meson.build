libraries += dependency('gmp', include_type: 'system')
sources += files(
  'chart.c',
  'comparison.c',
  'descent.c',
  'difference.c',
  'gss.c',
  'lives.c',
  'packed.c',
  'trace.c',
  'trees.c',
)
