libraries += [
  dependency('glib-2.0', version: '>=2.72', include_type: 'system'),
  dependency('gio-2.0', include_type: 'system'),
  dependency('yaml-0.1', include_type: 'system'),
]
sources += files(
  'diagnostic.c',
  'embedded.c',
  'foreign.c',
  'gallop.c',
  'heap.c',
  'source.c',
  'staging.c',
  'suggest.c',
  'workshop.c',
  'writing.c',
  'yaml_file.c',
)
