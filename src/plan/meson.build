sources += files(
  'axes.c',
  'changes.c',
  'keys.c',
  'plan.c',
  'plot_settings.c',
  'slice.c',
  'values.c',
)
