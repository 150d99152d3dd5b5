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

sources += files(
  'cluster/slice.c',
  'cluster/slurm.c',
  'identity/digest.c',
  'identity/fingerprint.c',
  'identity/identity.c',
  'plan/file_families.c',
  'plan/grid.c',
  'plan/json_schema.c',
  'plan/keys.c',
  'plan/override.c',
  'plan/plan.c',
  'plan/plan_axes.c',
  'plan/plan_read.c',
  'plan/plan_store.c',
  'plan/plot_settings.c',
  'plan/read_methods.c',
  'plan/read_targets.c',
  'plan/target_files.c',
  'plan/yaml_tree.c',
  'run/conditions.c',
  'run/feedback.c',
  'run/harness.c',
  'run/problem_machines.c',
  'run/problem_registry.c',
  'run/problem_restarting.c',
  'run/process.c',
  'run/replay.c',
  'run/runner.c',
  'run/schedule.c',
  'run/survey.c',
  'run/worker.c',
)
