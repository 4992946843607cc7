test(
  'heap-graphs',
  executable('test-heap-graphs', 'test-heap-graphs.c', dependencies: support_dep),
  suite: 'unit',
  protocol: 'tap',
  env: test_environment,
  timeout: 300,
  priority: priorities['samples'],
)

snapshot_scripts = {
  'snapshot_commands': 'cli',
  'snapshot_decoding': 'cli',
  'snapshot_socket': 'cli',
  'sample_snapshots': 'samples',
}
if get_option('window')
  snapshot_scripts += {'snapshot_pages': 'window'}
endif

foreach name, suite : snapshot_scripts
  test(
    name,
    python,
    args: files('../support/tap.py', 'test_' + name + '.py'),
    depends: programs,
    suite: suite,
    protocol: 'tap',
    env: test_environment,
    timeout: 600,
    priority: priorities.get(suite, 0),
  )
endforeach
