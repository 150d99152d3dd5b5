sources += files(
  'branch.c',
  'branching.c',
  'choose.c',
  'exact.c',
  'formula.c',
  'sat.c',
  'scout.c',
)
