replay_sources = [files('replays.c'), program_sources]
test_programs += {
  'replay-hypergraph': [files('test_hypergraph.c'), replay_sources],
  'replay-json': [files('test_json.c'), replay_sources],
  'replay-logs': [files('test_logs.c'), replay_sources],
}
heavy_test_programs += {
  'replay-generators': [files('test_generators.c'), replay_sources],
}
