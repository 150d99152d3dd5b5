sources += files(
  'document.c',
  'dot/dot.c',
  'dot/label.c',
  'dot/write.c',
  'interner.c',
  'registry.c',
)
