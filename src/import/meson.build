import_sources = files(
  'eventlog/tks-cost-centre-import.c',
  'eventlog/tks-damage-log.c',
  'eventlog/tks-digest.c',
  'eventlog/tks-eventlog-import.c',
  'eventlog/tks-heap-import.c',
  'eventlog/tks-info-tables.c',
  'eventlog/tks-program-import.c',
  'eventlog/tks-runtime-import.c',
  'tks-detect.c',
  'tks-loader.c',
)

import_dep = declare_dependency(
  link_with: static_library('tks-import', import_sources, dependencies: model_dep),
  dependencies: model_dep,
)
