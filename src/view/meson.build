view_sources = files(
  'tks-feed.c',
  'tks-file-watch.c',
  'tks-job.c',
  'tks-load.c',
  'tks-session.c',
  'tks-settings.c',
)

view_dep = declare_dependency(
  link_with: static_library('tks-view', view_sources, c_pch: gio_pch, dependencies: analysis_dep),
  dependencies: analysis_dep,
)
