sources += files(
  'dfa_seed.c',
  'hoffmann.c',
  'niches.c',
  'parsimony.c',
  'repair.c',
  'restarting.c',
  'restarting_task.c',
  'stage.c',
  'triplets.c',
  'variation.c',
)
