ui_sources += files(
  'tks-band-links.c',
  'tks-capture-dialog.c',
  'tks-census-page.c',
  'tks-dominators-page.c',
  'tks-growth-page.c',
  'tks-inspector-page.c',
  'tks-retainers-page.c',
  'tks-snapshot-page.c',
  'tks-snapshot-paths.c',
)
