cli_sources = files(
  'arguments.c',
  'catalogue.c',
  'completion.c',
  'console.c',
  'crash.c',
  'help.c',
  'interrupt.c',
  'main.c',
  'run.c',
  'schedule.c',
  'task.c',
  'watch.c',
)
