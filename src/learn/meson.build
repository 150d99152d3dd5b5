sources += files(
)
subdir('merge')
subdir('ga')
