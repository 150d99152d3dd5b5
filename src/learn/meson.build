sources += files(
)
subdir('merge')
