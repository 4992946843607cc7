cli_sources = files(
  'main.c',
  'tks-command-diff.c',
  'tks-command-events.c',
  'tks-command-export.c',
  'tks-command-recipes.c',
  'tks-command-record.c',
  'tks-eventlog2html.c',
  'tks-input.c',
  'tks-invocation.c',
  'tks-print-json.c',
  'tks-print-markdown.c',
  'tks-print-text.c',
  'tks-print.c',
  'tks-progress-bar.c',
  'tks-record-answer.c',
  'tune/tks-command-tune.c',
  'tune/tks-trial.c',
  'tune/tks-tune-report.c',
  'tune/tks-tuner.c',
)

subdir('snapshot')

cli = executable(
  'thunkscope-cli',
  cli_sources,
  c_pch: gio_pch,
  dependencies: [export_dep, record_dep],
  install: true,
)
