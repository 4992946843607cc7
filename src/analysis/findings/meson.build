analysis_sources += files(
  'tks-findings.c',
  'tks-gc-findings.c',
  'tks-memory-findings.c',
  'tks-overhead-findings.c',
  'tks-parallel-findings.c',
)
