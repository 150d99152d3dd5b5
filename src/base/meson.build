sources += files(
  'scratch.c',
  'clock.c',
  'error.c',
  'fixed_log.c',
  'number.c',
  'random.c',
  'settings.c',
  'suggest.c',
)
