sources += files(
  'method.c',
  'registry.c',
  'search.c',
)
subdir('merge')
subdir('ga')
