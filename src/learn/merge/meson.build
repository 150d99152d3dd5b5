sources += files(
  'blue_fringe.c',
  'edsm.c',
  'fold.c',
  'fold_links.c',
  'fold_rows.c',
  'gig.c',
  'merging.c',
  'meter.c',
  'partition.c',
  'prefix_tree.c',
  'rpni.c',
  'sketch.c',
)
