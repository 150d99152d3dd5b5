sources += files(
  'results.c',
  'results_runs.c',
  'merge.c',
  'plan_rows.c',
  'record.c',
  'schema.c',
  'store.c',
)
