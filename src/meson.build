source_root = include_directories('.')
sources = []
# Static libraries of kernels, each compiled for one instruction set.
kernel_libraries = []

subdir('base')
subdir('automata')
subdir('formats')
subdir('learn')
subdir('plan')
subdir('store')
subdir('experiment')
subdir('report')
subdir('tuning')

fsmbench_library = static_library('fsmbench', sources,
  include_directories: source_root,
  dependencies: libraries,
  link_with: kernel_libraries,
)
fsmbench = declare_dependency(
  link_with: fsmbench_library,
  include_directories: source_root,
  dependencies: libraries,
)

subdir('cli')
