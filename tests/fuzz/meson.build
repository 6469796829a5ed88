# Each target is a file NAME.c that defines fuzz_source().
fuzz_targets = [
  'grammar',
  'lexer',
  'job',
  'student',
  'replay',
  'theme',
  'translate',
]

foreach name : fuzz_targets
  # Without the option they are only declared, so that the linters know how they compile.
  build_target(
    'fuzz-' + name,
    'harness.c',
    name + '.c',
    target_type: get_option('fuzz') ? 'executable' : 'static_library',
    include_directories: include_directories('..'),
    dependencies: core,
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  )
endforeach
