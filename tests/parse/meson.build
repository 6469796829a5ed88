test_programs += {
  'parse': files('test_parse.c'),
  'glr': files('test_glr.c'),
  'recovery': files('test_recovery.c'),
  'descent': files('test_descent.c'),
  'glr-bison': files('test_glr_bison.c'),
  'loss': files('test_loss.c'),
  'parse-random': files('test_random.c'),
}
