sources += files(
  'merge.c',
  'plan_rows.c',
  'record.c',
  'schema.c',
  'store.c',
)
