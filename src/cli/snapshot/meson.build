cli_sources += files(
  'tks-command-retainers.c',
  'tks-command-save.c',
  'tks-snapshot-commands.c',
)
