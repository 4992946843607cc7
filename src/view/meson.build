view_sources = files(
  'options/tks-event-options.c',
  'options/tks-heap-options.c',
  'options/tks-input-options.c',
  'options/tks-options-text.c',
  'options/tks-options.c',
  'options/tks-output-options.c',
  'options/tks-record-options.c',
  'options/tks-runtime-options.c',
  'options/tks-snapshot-options.c',
  'options/tks-tree-options.c',
  'reports/tks-heap-report.c',
  'reports/tks-reports.c',
  'reports/tks-tables.c',
  'reports/tks-top-report.c',
  'tks-feed.c',
  'tks-file-watch.c',
  'tks-heap-analysis.c',
  'tks-history.c',
  'tks-job.c',
  'tks-keeper.c',
  'tks-load.c',
  'tks-needs.c',
  'tks-recording.c',
  'tks-run-files.c',
  'tks-session.c',
  'tks-state.c',
  'tks-view.c',
)

view_enums = gnome.mkenums(
  'tks-view-enums',
  sources: files(
    'options/tks-heap-options.h',
    'options/tks-output-options.h',
    'options/tks-record-options.h',
    'options/tks-runtime-options.h',
    'options/tks-snapshot-options.h',
    'options/tks-tree-options.h',
  ),
  kwargs: enum_templates,
)

view_dep = declare_dependency(
  sources: view_enums[1],
  link_with: static_library('tks-view', view_sources, view_enums, c_pch: gio_pch, dependencies: analysis_dep),
  dependencies: analysis_dep,
)
