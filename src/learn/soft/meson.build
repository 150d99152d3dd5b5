sources += files(
  'expectation.c',
  'soft.c',
  'training.c',
  'weights.c',
  'windows.c',
)
