test(
  'docs',
  find_program('test-docs'),
  args: yacv,
  protocol: 'tap',
  suite: 'heavy',
  timeout: 300,
)
