sources = []
libraries = [cc.find_library('m', required: false)]

# In order of flow: a folder includes only the folders above it.
subdir('base')
subdir('grammar')
subdir('lexer')
subdir('analysis')
subdir('transform')
subdir('trace')
subdir('parse')
subdir('replay')
subdir('explain')
subdir('translate')
subdir('student')
subdir('scene')
subdir('layout')
subdir('story')
subdir('paint')
subdir('output')
subdir('report')
subdir('job')

core_library = static_library(
  'yacv-core',
  sources,
  c_args: strict_arguments,
  dependencies: libraries,
  gnu_symbol_visibility: 'hidden',
)
core = declare_dependency(
  link_with: core_library,
  include_directories: include_directories('.'),
  dependencies: libraries,
)

subdir('api')
subdir('cli')
