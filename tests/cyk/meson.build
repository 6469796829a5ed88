test_programs += {
  'cyk': files('test_cyk.c'),
  'cyk-story': files('test_cyk_story.c'),
}
