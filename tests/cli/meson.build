program_sources = files('program.c')
test_programs += {
  'abstract-commands': [files('test_abstract.c'), program_sources],
  'api': files('test_api.c'),
  'commands': [files('test_commands.c'), program_sources],
  'compare-and-transform': [files('test_compare_and_transform.c'), program_sources],
  'compile': [files('test_compile.c'), program_sources],
  'cyk-commands': [files('test_cyk_commands.c'), program_sources],
  'glr-commands': [files('test_glr_commands.c'), program_sources],
  'job-files': [files('test_job_files.c'), program_sources],
  'mistakes': [files('test_mistakes.c'), program_sources],
  'picture-options': [files('test_picture_options.c'), program_sources],
  'process': [files('test_process.c'), program_sources],
  'shipped': [files('test_shipped.c'), program_sources],
  'value-commands': [files('test_values.c'), program_sources],
}
