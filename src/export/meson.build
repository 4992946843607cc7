export_sources = files(
  'html/tks-html-comparison.c',
  'html/tks-html-flame.c',
  'html/tks-html-heap.c',
  'html/tks-html-overview.c',
  'html/tks-html-page.c',
  'html/tks-html-run.c',
  'html/tks-html-source.c',
  'html/tks-html-tables.c',
  'html/tks-html-text.c',
  'html/tks-html-timeline.c',
  'tks-chart-json.c',
  'tks-csv.c',
  'tks-export.c',
  'tks-folded.c',
  'tks-formats.c',
  'tks-picture.c',
  'tks-pprof.c',
  'tks-slice-edges.c',
  'tks-slice.c',
  'tks-speedscope.c',
  'tks-target.c',
  'tks-trace.c',
)

report_resources = gnome.compile_resources(
  'tks-report-resources',
  'html/report.gresource.xml',
  source_dir: 'html',
  c_name: 'tks_report',
)

export_dep = declare_dependency(
  link_with: [
    static_library(
      'tks-export',
      export_sources,
      report_resources[1],
      c_pch: gio_pch,
      dependencies: chart_dep,
    ),
    # Generated code is not held to the project's warnings.
    static_library('tks-report', report_resources, dependencies: base_needs, c_args: '-w'),
  ],
  dependencies: chart_dep,
)
