cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

# Each is one program: FOLDER/test_NAME.c, built as tests/FOLDER_NAME.
suites = [
  'automata/behaviour',
  'automata/circuit',
  'automata/follow',
  'automata/generate',
  'automata/languages',
  'automata/relevant_bits',
  'automata/restarting',
  'automata/sample_checks',
  'base/base',
  'cli/check_predict',
  'cli/circuits',
  'cli/infer',
  'cli/logs',
  'cli/lost_work',
  'cli/machine_commands',
  'cli/options',
  'cli/restarting',
  'cli/waveforms',
  'experiment/faults',
  'experiment/fingerprint',
  'experiment/plan',
  'experiment/run',
  'experiment/stale',
  'experiment/workers',
  'formats/csv',
  'formats/document',
  'formats/dot',
  'formats/interner',
  'formats/kiss2',
  'formats/machine_code',
  'formats/machine_round_trip',
  'formats/restarting',
  'formats/sample_facts',
  'formats/sample_formats',
  'formats/sample_round_trip',
  'formats/targets',
  'formats/waves',
  'learn/beam',
  'learn/cascade',
  'learn/core',
  'learn/command',
  'learn/designed',
  'learn/evolve',
  'learn/exact',
  'learn/fold',
  'learn/ga_methods',
  'learn/ga_parts',
  'learn/merging',
  'learn/quotient',
  'learn/restarting',
  'learn/search',
  'learn/soft',
  'learn/walks',
  'report/contrast',
  'report/statistics',
]

support_sources = files(
  'support/awkward_machine.c',
  'support/facts.c',
  'support/languages.c',
  'support/learning.c',
  'support/machine_text.c',
  'support/naive_restarting.c',
  'support/results.c',
  'support/sample_text.c',
  'support/test.c',
)

support = static_library('support', support_sources,
  include_directories: include_directories('.'),
  dependencies: [fsmbench, cmocka],
  build_by_default: false,
)
test_environment = {
  'FSMBENCH_BENCH': bench.full_path(),
  'FSMBENCH_SOURCE': meson.project_source_root(),
}
foreach suite : suites
  parts = suite.split('/')
  program = executable(parts[0] + '_' + parts[1], parts[0] / 'test_' + parts[1] + '.c',
    include_directories: include_directories('.'),
    dependencies: [fsmbench, cmocka],
    link_with: support,
    build_by_default: false,
  )
  test(suite, program, env: test_environment, depends: bench, timeout: 300)
endforeach

test('learn/ga_kernels',
  executable('learn_ga_kernels', 'learn/ga_kernels.c', dependencies: fsmbench, build_by_default: false),
  timeout: 300,
)

subdir('fuzz')

# Debian's Python modules belong to its own interpreter, which need not be the first on the path.
has_modules = run_command(python, '-c', 'import jsonschema, scipy, yaml', check: false).returncode() == 0
test_python = has_modules ? python : find_program('/usr/bin/python3', 'python3')
foreach script : ['docs/describe', 'docs/install', 'docs/pages', 'experiment/designs', 'experiment/grades', 'experiment/migration',
    'experiment/outside', 'formats/pictures', 'report/damage', 'report/figures', 'report/outputs']
  test(script, test_python,
    args: ['-B', files(script.replace('/', '/test_') + '.py')],
    env: test_environment,
    depends: installed,
    priority: 1, # the longest start first, so that no core idles at the end
    timeout: 300,
  )
endforeach
