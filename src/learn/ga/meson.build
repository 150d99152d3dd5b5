sources += files(
  'attempt.c',
  'decode.c',
  'ga.c',
  'kernel/approach.c',
  'kernel/baseline.c',
  'kernel/fitness.c',
  'kernel/lanes.c',
  'kernel/plain.c',
  'kernel/scorer.c',
  'kernel/tape.c',
  'layout.c',
  'local_search.c',
  'mutation.c',
  'population.c',
  'registry.c',
  'rescorer.c',
  'scoring_team.c',
  'sizes.c',
  'table_search.c',
  'trajectory.c',
  'trial.c',
  'trial_queue.c',
)

# The line PART(crossover, graph) in the registry brings in crossover/graph.c.
foreach line : import('fs').read('registry.c').split('\n')
  if line.strip().startswith('PART(')
    part = line.split('(')[1].split(')')[0].split(',')
    sources += files(part[0].strip() / part[1].strip() + '.c')
  endif
endforeach

instruction_sets = {
  'x86_64': {'avx2': ['-mavx2'], 'avx512': ['-mavx512bw']},
  'aarch64': {'neon': []},
}
foreach name, flags : instruction_sets.get(host_machine.cpu_family(), {})
  kernel_libraries += static_library('ga_' + name, 'kernel/vector.c',
    c_args: flags,
    include_directories: source_root,
  )
endforeach
