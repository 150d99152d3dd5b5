cli_sources = files(
  'read_options.c',
)
