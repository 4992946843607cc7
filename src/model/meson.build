model_sources = files(
  'tks-heap.c',
  'tks-info-tables.c',
  'tks-location.c',
  'tks-ownership.c',
  'tks-problem.c',
  'tks-profile.c',
  'tks-program.c',
  'tks-run.c',
  'tks-runtime.c',
  'tks-span-message.c',
  'tks-stacks.c',
  'tks-track-reader.c',
  'tks-track.c',
)

model_dep = declare_dependency(
  link_with: static_library(
    'tks-model',
    model_sources,
    c_pch: gio_pch,
    dependencies: program_dep,
  ),
  dependencies: program_dep,
)
