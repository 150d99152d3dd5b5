sources += files(
  'clock.c',
  'cores.c',
  'descendants.c',
  'error.c',
  'fixed_log.c',
  'memory.c',
  'number.c',
  'parallel.c',
  'random.c',
  'scratch.c',
  'settings.c',
  'suggest.c',
)
