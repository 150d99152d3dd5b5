cli_sources = files(
  'command.c',
  'convert.c',
  'generate.c',
  'info.c',
  'interrupt.c',
  'main.c',
  'methods.c',
  'read_options.c',
  'registry.c',
)
