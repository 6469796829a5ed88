test_env = environment()
test_env.set('G_TEST_SRCDIR', meson.project_source_root())
test_env.set('G_TEST_BUILDDIR', meson.project_build_root())
test_env.set(
  'LSAN_OPTIONS',
  'print_suppressions=0:suppressions="@0@"'.format(meson.current_source_dir() / 'support/leaks.txt'),
)

# Each folder adds its programs: 'name': files(...). Helpers go into support_sources.
test_programs = {}
# Those that start LibreOffice, TeX, a browser or compilers, which the sanitizer run leaves out.
heavy_test_programs = {}

subdir('support')
subdir('base')
subdir('grammar')
subdir('lexer')
subdir('analysis')
subdir('transform')
subdir('parse')
subdir('cyk')
subdir('explain')
subdir('abstract')
subdir('student')
subdir('translate')
subdir('picture')
subdir('output')
subdir('slides')
subdir('player')
subdir('report')
subdir('cli')
subdir('replay')
subdir('fuzz')
subdir('docs')
subdir('install')

support = declare_dependency(
  link_with: static_library(
    'test-support',
    support_sources,
    include_directories: include_directories('.'),
    dependencies: core,
    build_by_default: false,
  ),
  include_directories: include_directories('.'),
  dependencies: core,
)

foreach name, test_sources : test_programs + heavy_test_programs
  program = executable(
    'test-' + name,
    test_sources,
    dependencies: [support, yacv_dep],
    override_options: ['optimization=0'], # compiling them takes longer than running them
    build_by_default: false,
  )
  test(
    name,
    program,
    depends: yacv,
    env: test_env,
    protocol: 'tap',
    suite: name in heavy_test_programs ? 'heavy' : 'quick',
    timeout: 300,
  )
endforeach
