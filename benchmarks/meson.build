# Each is a script NAME.py on harness.py. Run them with: ./dev benchmark [NAME...]
scripts = [
  'evolve',
  'exact',
  'filtered_dfas',
  'ga',
  'machines',
  'merging',
  'report',
  'restarting',
  'runner',
  'samples',
  'sweep',
  'thin_samples',
]

foreach name : scripts
  benchmark(name, python,
    args: ['-B', files(name + '.py')],
    env: {'FSMBENCH_BENCH': bench.full_path()},
    depends: bench,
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
