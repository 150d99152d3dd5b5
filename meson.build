project('fsmbench', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  # Fused multiply-adds round differently, and a seed must give the same run on every processor.
  '-ffp-contract=off',
  '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2', '-Wvla', '-Wundef',
  '-Wwrite-strings', '-Wpointer-arith', '-Wno-missing-field-initializers',
  language: 'c',
)

# Only CaDiCaL needs it, and loading it would be a quarter of every command's start-up.
cxx_runtime = cc.find_library('stdc++', static: true, required: false)
libraries = [
  dependency('glib-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('sqlite3'),
  dependency('yaml-0.1'),
  dependency('libcgraph', include_type: 'system'),
  dependency('threads'),
  cc.find_library('cadical'),
  cxx_runtime.found() ? cxx_runtime : cc.find_library('stdc++'),
  cc.find_library('m'),
]

python = find_program('python3')

subdir('src')
bench = executable('bench', cli_sources,
  c_args: '-DFSMBENCH_VERSION="@0@"'.format(meson.project_version()),
  dependencies: fsmbench,
  link_args: cxx_runtime.found() ? cc.get_supported_link_arguments('-static-libgcc') : [],
  install: true,
)

datadir = get_option('datadir')
install_data('README.md', 'CHANGELOG.md', 'LICENSE', install_dir: datadir / 'doc/fsmbench')
foreach folder : ['docs', 'plots']
  install_subdir(folder, install_dir: datadir / 'doc/fsmbench')
endforeach
installed = [bench]
if meson.can_run_host_binaries()
  foreach topic, path : {
    'man': get_option('mandir') / 'man1/bench.1',
    'bash': datadir / 'bash-completion/completions/bench.bash',
    'schema': datadir / 'fsmbench/experiment.schema.json',
  }
    installed += custom_target(
      output: import('fs').name(path),
      command: [bench, 'describe', topic],
      capture: true,
      install: true,
      install_dir: import('fs').parent(path),
    )
  endforeach
endif

subdir('tests')
subdir('benchmarks')
