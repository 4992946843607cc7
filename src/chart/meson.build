chart_sources = files(
  'tks-area-layout.c',
  'tks-area-paint.c',
  'tks-axis.c',
  'tks-canvas.c',
  'tks-card.c',
  'tks-curve.c',
  'tks-flame-layout.c',
  'tks-flame-paint.c',
  'tks-flame-scene.c',
  'tks-histogram.c',
  'tks-level-row.c',
  'tks-marker-paint.c',
  'tks-palette.c',
  'tks-sequence-layout.c',
  'tks-state-row.c',
  'tks-strip.c',
  'tks-timeline-rows.c',
  'tks-timeline.c',
)

chart_needs = [analysis_dep, dependency('pangocairo', include_type: 'system')]

chart_dep = declare_dependency(
  link_with: static_library(
    'tks-chart',
    chart_sources,
    c_pch: gio_pch,
    dependencies: chart_needs,
  ),
  dependencies: chart_needs,
)
