import_sources = files(
  'eventlog/tks-cost-centre-import.c',
  'eventlog/tks-damage-log.c',
  'eventlog/tks-digest.c',
  'eventlog/tks-eventlog-import.c',
  'eventlog/tks-gc-recorder.c',
  'eventlog/tks-heap-import.c',
  'eventlog/tks-info-tables.c',
  'eventlog/tks-program-import.c',
  'eventlog/tks-runtime-import.c',
  'eventlog/tks-stack-import.c',
  'eventlog/tks-stack-messages.c',
  'eventlog/tks-ticky-import.c',
  'prof/tks-json-prof.c',
  'prof/tks-json-scanner.c',
  'prof/tks-prof-estimate.c',
  'prof/tks-prof-rows.c',
  'prof/tks-text-prof.c',
  'tks-detect.c',
  'tks-hp-import.c',
  'tks-loader.c',
  'tks-snapshot-import.c',
  'tks-text-input.c',
)

import_dep = declare_dependency(
  link_with: static_library('tks-import', import_sources, dependencies: model_dep),
  dependencies: model_dep,
)
