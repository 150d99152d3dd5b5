sources += files(
  'clock.c',
  'descendants.c',
  'error.c',
  'fixed_log.c',
  'heap.c',
  'json.c',
  'number.c',
  'parallel.c',
  'random.c',
  'scratch.c',
  'settings.c',
  'suggest.c',
)
