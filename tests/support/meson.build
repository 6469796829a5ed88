support_sources = files(
  'bison.c',
  'brute_force.c',
  'commands.c',
  'derivations.c',
    'earley.c',
  'files.c',
  'floors.c',
  'grammars.c',
  'random_grammars.c',
  'reports.c',
  'runs.c',
  'stories.c',
)

support = declare_dependency(
  link_with: static_library(
    'test-support',
    support_sources,
    include_directories: include_directories('..'),
    dependencies: core,
    build_by_default: false,
  ),
  include_directories: include_directories('..'),
  dependencies: core,
)

# scripts/test-threads compiles this itself. It is only declared, so that the linters know how.
static_library('glib-locks', 'glib_locks.c', dependencies: core, build_by_default: false)
