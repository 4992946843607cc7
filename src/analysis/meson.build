analysis_sources = files(
  'tks-activity.c',
  'tks-advice.c',
  'tks-callers.c',
  'tks-cell.c',
  'tks-event-text.c',
  'tks-functions.c',
  'tks-gc-figures.c',
  'tks-heap-stats.c',
  'tks-outline.c',
  'tks-query.c',
  'tks-report.c',
  'tks-search.c',
  'tks-series.c',
  'tks-summary.c',
  'tks-table.c',
  'tks-time-tree.c',
  'tks-transform.c',
  'tks-tree.c',
  'tks-weighted-stacks.c',
)

analysis_dep = declare_dependency(
  link_with: static_library('tks-analysis', analysis_sources, dependencies: import_dep),
  dependencies: import_dep,
)
