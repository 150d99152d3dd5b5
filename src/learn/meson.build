sources += files(
  'command/answers.c',
  'command/command.c',
  'command/parameters.c',
  'command/program.c',
  'command/symbols.c',
  'command/template.c',
  'meter.c',
  'method.c',
  'registry.c',
  'search.c',
)
subdir('merge')
subdir('soft')
subdir('evolve')
subdir('ga')
subdir('exact')
subdir('restarting')
