if cc.get_id() == 'clang'
  executable('fuzz_format', 'fuzz_format.c',
    dependencies: fsmbench,
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  )
endif
