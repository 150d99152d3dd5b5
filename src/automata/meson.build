sources += files(
  'contradiction.c',
  'sample_order.c',
)
