# It compiles the whole project again, so it has both cores to itself.
test(
  'install',
  find_program('test-install'),
  is_parallel: false,
  protocol: 'tap',
  suite: 'heavy',
  timeout: 600,
)

# Built here only so that the linter has its flags.
executable('render', 'render.c', dependencies: yacv_dep, build_by_default: false)
