sources += files(
  'ambiguity.c',
  'atlas.c',
  'causes.c',
  'check.c',
  'context.c',
  'evidence.c',
  'example.c',
  'structure.c',
  'yields.c',
)
