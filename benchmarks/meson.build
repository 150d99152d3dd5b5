# Each is a script NAME.py on harness.py. Run them with: ./dev benchmark [NAME...]
scripts = [
  'evolve',
  'exact',
  'filtered_dfas',
  'ga',
  'machines',
  'merging',
  'never_worse',
  'report',
  'restarting',
  'runner',
  'samples',
  'thin_samples',
]

# The baseline gets all that the compiler can do for this processor.
textbook_ga = executable('textbook_ga', 'textbook_ga.c',
  c_args: cc.get_supported_arguments('-march=native'),
  include_directories: source_root,
  build_by_default: false,
)

foreach name : scripts
  benchmark(name, python,
    args: ['-B', files(name + '.py')],
    env: {'FSMBENCH_BENCH': bench.full_path(), 'FSMBENCH_TEXTBOOK_GA': textbook_ga.full_path()},
    depends: [bench, textbook_ga],
    timeout: 0,
  )
endforeach

benchmark('restarting_simulator',
  executable('restarting_simulator', 'restarting_simulator.c', '../tests/support/naive_restarting.c',
    include_directories: '../tests',
    dependencies: fsmbench,
    build_by_default: false,
  ),
)
