cli_sources = files(
  'command.c',
  'interrupt.c',
  'main.c',
  'methods.c',
  'registry.c',
  'read_options.c',
)
