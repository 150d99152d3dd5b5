sources += files(
  'lookup.c',
  'merge.c',
  'plans.c',
  'record.c',
  'redo.c',
  'results.c',
  'results_runs.c',
  'schema.c',
  'scripts.c',
  'store.c',
)
