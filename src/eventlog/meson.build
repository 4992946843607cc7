eventlog_sources = files(
  'tks-batch.c',
  'tks-block.c',
  'tks-coverage.c',
  'tks-encode.c',
  'tks-event-index.c',
  'tks-event-names.c',
  'tks-event-types.c',
  'tks-event.c',
  'tks-layouts.c',
  'tks-read-ahead.c',
  'tks-splitter.c',
)

eventlog_dep = declare_dependency(
  link_with: static_library(
    'tks-eventlog',
    eventlog_sources,
    c_pch: gio_pch,
    dependencies: base_dep,
  ),
  dependencies: base_dep,
)
