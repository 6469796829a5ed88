outcome_sources = files('outcome.c')
test_programs += {
  'actions': [files('test_actions.c'), outcome_sources],
  'action-notations': [files('test_notations.c'), outcome_sources],
  'action-oracles': [files('test_oracles.c'), outcome_sources],
  'value-story': files('test_story.c'),
}
