sources += files(
  'attempt.c',
  'decode.c',
  'ga.c',
  'layout.c',
  'mutation.c',
  'population.c',
  'registry.c',
  'table_search.c',
  'kernel/fitness.c',
  'kernel/plain.c',
  'kernel/scorer.c',
  'kernel/tape.c',
)

# The line PART(crossover, graph) in the registry brings in crossover/graph.c.
foreach line : import('fs').read('registry.c').split('\n')
  if line.strip().startswith('PART(')
    part = line.split('(')[1].split(')')[0].split(',')
    sources += files(part[0].strip() / part[1].strip() + '.c')
  endif
endforeach
