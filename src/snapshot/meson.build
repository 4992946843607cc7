snapshot_sources = files(
  'tks-capture.c',
  'tks-closure.c',
  'tks-cost-centres.c',
  'tks-debuggee.c',
  'tks-dominators.c',
  'tks-entry.c',
  'tks-graph.c',
  'tks-image.c',
  'tks-info.c',
  'tks-relay.c',
  'tks-reply.c',
  'tks-snapshot-writer.c',
  'tks-tso.c',
)

snapshot_dep = declare_dependency(
  link_with: static_library(
    'tks-snapshot',
    snapshot_sources,
    c_pch: gio_pch,
    dependencies: eventlog_dep,
  ),
  dependencies: eventlog_dep,
)
