record_sources = files(
  'tks-c-stack.c',
  'tks-haskell-stack.c',
  'tks-launch.c',
  'tks-memory.c',
  'tks-own-log.c',
  'tks-plan.c',
  'tks-proc.c',
  'tks-recorder.c',
  'tks-sample-encoder.c',
  'tks-signals.c',
  'tks-subject.c',
  'tks-trigger.c',
  'tks-writer.c',
)

record_dep = declare_dependency(
  link_with: static_library('tks-record', record_sources, c_pch: gio_pch, dependencies: program_dep),
  dependencies: program_dep,
)
