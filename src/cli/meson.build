cli_sources = files(
  'main.c',
  'tks-command-diff.c',
  'tks-command-events.c',
  'tks-command-export.c',
  'tks-command-heap.c',
  'tks-command-recipes.c',
  'tks-command-runtime.c',
  'tks-command-slice.c',
  'tks-command-summary.c',
  'tks-command-ticky.c',
  'tks-command-top.c',
  'tks-export-flags.c',
  'tks-export-uses.c',
  'tks-input.c',
  'tks-invocation.c',
  'tks-print-json.c',
  'tks-print-markdown.c',
  'tks-print-text.c',
  'tks-print.c',
  'tks-progress-bar.c',
  'tks-tree-flags.c',
)

subdir('snapshot')

cli = executable(
  'thunkscope-cli',
  cli_sources,
  c_pch: gio_pch,
  dependencies: export_dep,
  install: true,
)
