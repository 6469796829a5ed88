test_programs += {
  'parse': files('test_parse.c'),
  'glr': files('test_glr.c'),
  'parse-random': files('test_random.c'),
}
