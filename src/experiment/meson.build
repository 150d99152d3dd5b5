sources += files(
  'plot_settings.c',
)
