project(
  'yacv',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
gnome = import('gnome')

add_project_arguments(
  '-D_XOPEN_SOURCE=700',
  '-DYACV_VERSION="@0@"'.format(meson.project_version()),
  language: 'c',
)

# There _XOPEN_SOURCE hides flock(), and a file's times have other names.
if host_machine.system() == 'darwin'
  add_project_arguments('-D_DARWIN_C_SOURCE', '-Dst_ctim=st_ctimespec', language: 'c')
endif

# Clang takes a variable that is only there for its cleanup, such as a lock's, for unused.
if cc.get_id() == 'clang'
  add_project_arguments('-Wno-unused-variable', language: 'c')
endif

strict_arguments = []
if get_option('strict')
  strict_arguments = [
    '-Werror',
    '-Wpedantic',
    '-Wshadow',
    '-Wconversion',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wformat=2',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-overlength-strings', # embedded files are long strings
  ]
endif

subdir('src')

yacv = executable(
  'yacv',
  cli_sources,
  c_args: strict_arguments,
  dependencies: core,
  link_whole: core_library, # or two functions of one name could pass for each other
  install: true,
)

libyacv = shared_library(
  'yacv',
  api_sources,
  c_args: strict_arguments,
  include_directories: include_directories('include'),
  dependencies: core,
  gnu_symbol_visibility: 'hidden',
  soversion: 0,
  install: true,
)
yacv_dep = declare_dependency(
  link_with: libyacv,
  include_directories: include_directories('include'),
)
executable(
  'run-job',
  'examples/run-job.c',
  c_args: strict_arguments,
  dependencies: yacv_dep,
)
install_headers('include/yacv/yacv.h', subdir: 'yacv')
import('pkgconfig').generate(
  name: 'yacv',
  description: 'Animates how a grammar parses an input',
  libraries: ['-L${libdir}', '-lyacv'],
)

subdir('share')
if get_option('tests')
  subdir('tests')
endif
