# The build's description goes into each run's conditions, so it must not name a folder.
build_description = ' '.join([
  'fsmbench', meson.project_version() + ',', cc.get_id(), cc.version() + ',', host_machine.cpu() + ',',
  '-O' + get_option('optimization'),
] + (get_option('b_sanitize') == 'none' ? [] : ['-fsanitize=' + get_option('b_sanitize')])
  + (get_option('b_lto') ? ['-flto'] : []) + get_option('c_args'))

sources += custom_target('source_table',
  input: 'hash_sources.py',
  output: 'source_table.c',
  depfile: 'source_table.d',
  command: [python, '@INPUT@', meson.project_source_root() / 'src', '@OUTPUT@', '@DEPFILE@',
    build_description],
)

sources += vcs_tag(
  command: ['sh', '-c', 'git -C "$0" --git-dir=.git describe --always --dirty --abbrev=40 --exclude=\\* 2>/dev/null',
    meson.project_source_root()],
  fallback: '',
  input: 'identity/build_commit.c.in',
  output: 'build_commit.c',
)

sources += files(
  'cluster/slurm.c',
  'export.c',
  'identity/digest.c',
  'identity/fingerprint.c',
  'identity/identity.c',
  'problems/feedback.c',
  'problems/problem_machines.c',
  'problems/problem_registry.c',
  'problems/problem_restarting.c',
  'read/families.c',
  'read/file_options.c',
  'read/grid.c',
  'read/json_schema.c',
  'read/override.c',
  'read/plan_read.c',
  'read/read_methods.c',
  'read/read_samples.c',
  'read/read_targets.c',
  'read/stored_plan.c',
  'read/target_files.c',
  'read/yaml_tree.c',
  'run/conditions.c',
  'run/harness.c',
  'run/rerun.c',
  'run/runner.c',
  'run/schedule.c',
  'run/survey.c',
  'run/timeline.c',
  'run/worker.c',
)
