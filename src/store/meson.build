sources += files(
  'lookup.c',
  'merge.c',
  'plan_rows.c',
  'record.c',
  'results.c',
  'results_runs.c',
  'schema.c',
  'store.c',
)
