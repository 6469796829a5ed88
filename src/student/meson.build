sources += files(
  'arrays.c',
  'code.c',
  'compilation.c',
  'fusion.c',
  'generator.c',
  'operations.c',
  'sketch.c',
  'stage.c',
  'streams.c',
  'symbols.c',
  'syntax.c',
  'types.c',
  'typing.c',
  'vm.c',
)
sources += gnome.compile_resources(
  'grammars',
  'grammar.gresource.xml',
  source_dir: meson.project_source_root() / 'grammars',
  c_name: 'grammars',
)
