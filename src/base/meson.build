base_needs = declare_dependency(
  include_directories: include_directories('..', '../..'),
  dependencies: [
    dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system'),
    dependency('libzstd', include_type: 'system'),
    dependency('threads'),
    cc.find_library('m', required: false),
  ],
)

base_sources = files(
  'tks-byte-reader.c',
  'tks-cache.c',
  'tks-column.c',
  'tks-enum.c',
  'tks-error.c',
  'tks-id-map.c',
  'tks-locale.c',
  'tks-output.c',
  'tks-pipeline.c',
  'tks-publisher.c',
  'tks-ranking.c',
  'tks-sandbox.c',
  'tks-scratch.c',
  'tks-socket.c',
  'tks-spill.c',
  'tks-store.c',
  'tks-strings.c',
  'tks-text.c',
  'tks-units.c',
  'tks-unpacker.c',
)

base_dep = declare_dependency(
  link_with: static_library(
    'tks-base',
    base_sources,
    c_pch: gio_pch,
    dependencies: base_needs,
  ),
  dependencies: base_needs,
)
