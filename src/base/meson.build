sources += files(
  'clock.c',
  'cores.c',
  'error.c',
  'fixed_log.c',
  'keeper.c',
  'memory.c',
  'number.c',
  'parallel.c',
  'random.c',
  'scratch.c',
  'settings.c',
  'suggest.c',
)
