support_sources += files('replays.c')

test_programs += {
  'replay-hypergraph': files('test_hypergraph.c'),
  'replay-json': files('test_json.c'),
  'replay-logs': files('test_logs.c'),
}
heavy_test_programs += {
  'replay-generators': files('test_generators.c'),
}
