model_sources = files(
  'tks-heap.c',
  'tks-location.c',
  'tks-problem.c',
  'tks-profile.c',
  'tks-program.c',
  'tks-run.c',
  'tks-runtime.c',
  'tks-stacks.c',
  'tks-track.c',
)

model_dep = declare_dependency(
  link_with: static_library(
    'tks-model',
    model_sources,
    c_pch: gio_pch,
    dependencies: snapshot_dep,
  ),
  dependencies: snapshot_dep,
)
