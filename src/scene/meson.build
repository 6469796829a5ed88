libraries += [
  dependency('cairo', version: '>=1.16', include_type: 'system'),
  dependency('pangocairo', version: '>=1.50', include_type: 'system'),
  dependency('harfbuzz', include_type: 'system'),
]
sources += files(
  'guide.c',
  'mark.c',
  'scene.c',
  'story.c',
  'text.c',
  'theme.c',
  'theme_reader.c',
  'tween.c',
)
sources += gnome.compile_resources(
  'themes',
  'themes.gresource.xml',
  source_dir: meson.project_source_root() / 'themes',
  c_name: 'themes',
)
