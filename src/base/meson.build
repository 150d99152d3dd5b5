sources += files(
  'scratch.c',
  'clock.c',
  'error.c',
  'fixed_log.c',
  'number.c',
  'parallel.c',
  'random.c',
  'settings.c',
  'suggest.c',
)
