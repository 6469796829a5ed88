support_sources = files(
  'bison.c',
  'brute_force.c',
  'commands.c',
  'derivations.c',
  'earley.c',
  'files.c',
  'floors.c',
  'grammars.c',
  'program.c',
  'random_grammars.c',
  'reports.c',
  'runs.c',
  'sample_story.c',
  'stories.c',
  'texts.c',
)

# scripts/test-threads compiles this itself. It is only declared, so that the linters know how.
static_library('glib-locks', 'glib_locks.c', dependencies: core, build_by_default: false)
