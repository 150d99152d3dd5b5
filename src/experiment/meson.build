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
  'conditions.c',
  'digest.c',
  'feedback.c',
  'file_families.c',
  'fingerprint.c',
  'grid.c',
  'harness.c',
  'identity.c',
  'json_schema.c',
  'keys.c',
  'override.c',
  'plan.c',
  'plan_axes.c',
  'plan_read.c',
  'plan_store.c',
  'plot_settings.c',
  'problem_machines.c',
  'problem_registry.c',
  'problem_restarting.c',
  'process.c',
  'read_methods.c',
  'read_targets.c',
  'replay.c',
  'runner.c',
  'schedule.c',
  'slice.c',
  'slurm.c',
  'survey.c',
  'target_files.c',
  'worker.c',
  'yaml_tree.c',
)
