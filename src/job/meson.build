sources += files(
  'commands.c',
  'delivery.c',
  'facts.c',
  'job.c',
  'job_file.c',
  'options.c',
  'parsing.c',
  'pictures.c',
  'plan.c',
  'python_config.c',
  'setting.c',
  'values.c',
)
