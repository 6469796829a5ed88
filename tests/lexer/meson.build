support_sources += files('random_flex.c', 'scanning.c')

test_programs += {
  'builtin': files('test_builtin.c'),
  'flex': files('test_flex.c'),
  'real-flex': files('test_real_flex.c'),
  'token-rules': files('test_token_rules.c'),
}
