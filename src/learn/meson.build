sources += files(
  'command/command.c',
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
