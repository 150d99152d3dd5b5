sources += files(
  'blue_fringe.c',
  'edsm.c',
  'fold.c',
  'merging.c',
  'meter.c',
  'prefix_tree.c',
  'rpni.c',
)
