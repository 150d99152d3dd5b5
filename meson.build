project('fsmbench', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=gnu11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  # The compiler then warns of any call that the oldest GLib lacks.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68', '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68',
  # Fused multiply-adds round differently, and a seed must give the same run on every processor.
  '-ffp-contract=off',
  '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2', '-Wvla', '-Wundef',
  '-Wwrite-strings', '-Wpointer-arith', '-Wno-missing-field-initializers',
  language: 'c',
)

# The lowest versions are those of RHEL 9 or Ubuntu 22.04, whichever is older.
assert(cc.has_function('closefrom'), 'glibc 2.34 or later is needed')
libraries = [
  dependency('glib-2.0', version: '>= 2.68', include_type: 'system'),
  dependency('sqlite3', version: '>= 3.34'),
  dependency('yaml-0.1'),
  dependency('libcgraph', version: '>= 2.42', include_type: 'system'),
  dependency('zlib'),
  dependency('threads'),
  cc.find_library('cadical', has_headers: 'ccadical.h'),
  cc.find_library('stdc++'), # for CaDiCaL
  cc.find_library('m'),
]

python = find_program('python3')

subdir('src')
bench = executable('bench', cli_sources,
  c_args: '-DFSMBENCH_VERSION="@0@"'.format(meson.project_version()),
  dependencies: fsmbench,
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
