sources += files(
  'conclude.c',
)
