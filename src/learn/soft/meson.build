sources += files(
  'expectation.c',
  'pooling.c',
  'soft.c',
  'training.c',
  'weights.c',
  'windows.c',
)
