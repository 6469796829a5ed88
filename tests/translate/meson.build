support_sources += files('outcome.c')

test_programs += {
  'actions': files('test_actions.c'),
  'action-notations': files('test_notations.c'),
  'action-oracles': files('test_oracles.c'),
  'value-story': files('test_story.c'),
}
