ui_sources = files(
  'heap/tks-heap-page.c',
  'main.c',
  'overview/tks-overview-page.c',
  'source/tks-project.c',
  'source/tks-source-pane.c',
  'time/tks-time-page.c',
  'tks-application.c',
  'tks-compat.c',
  'tks-document.c',
  'tks-job.c',
  'tks-page.c',
  'tks-recent.c',
  'tks-session.c',
  'tks-welcome.c',
  'tks-window.c',
  'tree/tks-outline-view.c',
  'tree/tks-sandwich-view.c',
  'tree/tks-tree-actions.c',
  'tree/tks-tree-explorer.c',
  'widgets/tks-actions.c',
  'widgets/tks-advice-view.c',
  'widgets/tks-area-view.c',
  'widgets/tks-chart.c',
  'widgets/tks-details.c',
  'widgets/tks-flame-view.c',
  'widgets/tks-range-strip.c',
  'widgets/tks-row-model.c',
  'widgets/tks-section-view.c',
  'widgets/tks-table-cell.c',
  'widgets/tks-table-view.c',
  'widgets/tks-widgets.c',
)

ui_resources = gnome.compile_resources(
  'thunkscope-resources',
  'thunkscope.gresource.xml',
  source_dir: ['.', '../../data'],
)

window = executable(
  'thunkscope',
  ui_sources,
  # Generated code is not held to the project's warnings.
  link_whole: static_library('tks-resources', ui_resources, dependencies: base_needs, c_args: '-w'),
  dependencies: [
    chart_dep,
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('gtksourceview-5', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  ],
  install: true,
)
