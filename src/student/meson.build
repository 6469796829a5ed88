sources += files(
  'code.c',
  'compilation.c',
  'generator.c',
  'sketch.c',
  'stage.c',
  'symbols.c',
  'syntax.c',
  'types.c',
  'typing.c',
)
sources += gnome.compile_resources(
  'grammars',
  'grammar.gresource.xml',
  source_dir: meson.project_source_root() / 'grammars',
  c_name: 'grammars',
)
