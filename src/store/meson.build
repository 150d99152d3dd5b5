sources += files(
  'record.c',
  'schema.c',
  'store.c',
)
