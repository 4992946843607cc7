program_sources = files(
  'tks-address-space.c',
  'tks-code-names.c',
  'tks-dwarf.c',
  'tks-elf.c',
  'tks-ghc-build.c',
  'tks-packages.c',
  'tks-spelling.c',
  'tks-tables.c',
)

program_needs = [
  snapshot_dep,
  dependency('libdw', include_type: 'system'),
  dependency('libelf', include_type: 'system'),
]

program_dep = declare_dependency(
  link_with: static_library('tks-program', program_sources, c_pch: gio_pch, dependencies: program_needs),
  dependencies: program_needs,
)
