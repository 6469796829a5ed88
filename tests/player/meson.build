test(
  'player',
  find_program('run'),
  args: ['tests.js', yacv],
  env: {'BUILD_DIR': meson.project_build_root()},
  protocol: 'tap',
  suite: 'heavy',
  timeout: 300,
)
