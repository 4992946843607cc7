export_sources = files('tks-folded.c')

export_dep = declare_dependency(
  link_with: static_library('tks-export', export_sources, dependencies: analysis_dep),
  dependencies: analysis_dep,
)
