chart_sources = files(
  'area/tks-area-content.c',
  'area/tks-area-layout.c',
  'area/tks-area-paint.c',
  'flame/tks-flame-layout.c',
  'flame/tks-flame-paint.c',
  'flame/tks-flame-scene.c',
  'flame/tks-sequence-layout.c',
  'timeline/tks-level-row.c',
  'timeline/tks-state-row.c',
  'timeline/tks-timeline-rows.c',
  'timeline/tks-timeline.c',
  'tks-axis.c',
  'tks-canvas.c',
  'tks-card.c',
  'tks-curve.c',
  'tks-histogram.c',
  'tks-marker-paint.c',
  'tks-palette.c',
  'tks-share-bar.c',
  'tks-sparkline.c',
  'tks-strip.c',
)

chart_needs = [view_dep, dependency('pangocairo', include_type: 'system')]

chart_dep = declare_dependency(
  link_with: static_library(
    'tks-chart',
    chart_sources,
    c_pch: gio_pch,
    dependencies: chart_needs,
  ),
  dependencies: chart_needs,
)
